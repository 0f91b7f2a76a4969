//! The conditions of enchantments and trades. The game refuses one that asks about something that it will not have at
//! hand (`Validatable.validatorForContext`), and the world then does not open.

use twinec_game::Version;
use twinec_game::nbt::{Nbt, unprefixed};
use twinec_game::schema::Key;
use twinec_report::Diagnostic;

use crate::json::Faults;

/// The game's `LootContextParams`.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Entity,
    Attacker,
    OtherEntity,
    Place,
    Block,
    Tool,
    Damage,
    Activity,
    Explosion,
}

use Subject::*;

impl Subject {
    fn name(self) -> &'static str {
        match self {
            Entity => "an entity",
            Attacker => "an attacker",
            OtherEntity => "that entity",
            Place => "a place",
            Block => "a block",
            Tool => "a tool",
            Damage => "a source of damage",
            Activity => "whether an enchantment is active",
            Explosion => "an explosion",
        }
    }
}

/// From `EnchantmentEffectComponents` and `LootContextParamSets`.
fn at_hand(effect: &str) -> Option<&'static [Subject]> {
    Some(match effect {
        "armor_effectiveness"
        | "damage"
        | "damage_immunity"
        | "damage_protection"
        | "equipment_drops"
        | "knockback"
        | "post_attack"
        | "post_piercing_attack"
        | "smash_damage_per_fallen_block" => &[Entity, Place, Damage, Attacker],
        "ammo_use" | "block_experience" | "item_damage" | "projectile_piercing" | "repair_with_xp" => &[Tool],
        "fishing_luck_bonus"
        | "fishing_time_reduction"
        | "mob_experience"
        | "projectile_count"
        | "projectile_spawned"
        | "projectile_spread"
        | "tick"
        | "trident_return_acceleration" => &[Entity, Place],
        "hit_block" => &[Entity, Place, Block],
        "location_changed" => &[Entity, Place, Activity],
        _ => return None,
    })
}

/// From each condition's `getReferencedContextParams`.
fn needs(kind: &str, condition: &Nbt) -> Option<Subject> {
    Some(match kind {
        "entity_properties" | "entity_scores" => match condition.name("entity")? {
            "this" => Entity,
            "attacker" | "direct_attacker" => Attacker,
            _ => OtherEntity,
        },
        "block_state_property" | "match_block" => Block,
        "damage_source_properties" => Damage,
        "enchantment_active_check" => Activity,
        "killed_by_player" => OtherEntity,
        "location_check" => Place,
        "match_tool" | "table_bonus" => Tool,
        "random_chance_with_enchanted_bonus" => Attacker,
        "survives_explosion" => Explosion,
        _ => return None,
    })
}

struct Context<'a> {
    name: &'a str,
    at_hand: &'a [Subject],
    version: Version,
}

impl Context<'_> {
    fn check(&self, condition: &Nbt, path: &[Key], found: &mut Faults) {
        let inside = |key| [path, &[key]].concat();
        for (index, term) in condition.as_list().unwrap_or_default().iter().enumerate() {
            self.check(term, &inside(Key::Index(index)), found);
        }
        for (key, terms) in condition.fields().filter(|(key, _)| matches!(*key, "term" | "terms")) {
            self.check(terms, &inside(Key::Field(key.into())), found);
        }
        let key = self.version.condition_key();
        let Some(kind) = condition.name(key) else { return };
        let message = match needs(kind, condition).filter(|subject| !self.at_hand.contains(subject)) {
            Some(subject) => format!("`{kind}` asks about {}, which {} does not know", subject.name(), self.name),
            None if kind == "reference" => format!("{} cannot refer to a predicate; write it out here", self.name),
            None => return,
        };
        found.push((inside(Key::Field(key.into())), Diagnostic::new(true, message)));
    }
}

pub(super) fn enchantment(file: &Nbt, version: Version) -> Faults {
    let mut found = Faults::new();
    for (key, effects) in file.get("effects").and_then(Nbt::as_compound).into_iter().flatten() {
        let effect = unprefixed(key);
        let Some(at_hand) = at_hand(effect) else { continue };
        let context = Context { name: &format!("the effect `{effect}`"), at_hand, version };
        for (index, each) in effects.as_list().unwrap_or_default().iter().enumerate() {
            let field = |name: &str| Key::Field(name.into());
            let path = [field("effects"), field(key), Key::Index(index), field("requirements")];
            each.get("requirements").into_iter().for_each(|condition| context.check(condition, &path, &mut found));
        }
    }
    found
}

pub(super) fn trade(file: &Nbt, version: Version) -> Faults {
    const KEY: &str = "merchant_predicate";
    let (context, mut found) = (Context { name: "a trade", at_hand: &[Entity, Place], version }, Faults::new());
    file.get(KEY).into_iter().for_each(|condition| context.check(condition, &[Key::Field(KEY.into())], &mut found));
    found
}
