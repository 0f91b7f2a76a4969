//! An item's components.

use serde_json::{Value, json};
use twinec_game::facts::SHARED_BASE;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::{Catalogue, events, worn};
use crate::lower::server::definitions;
use crate::lower::{Builder, Context, blocks};
use crate::model::Amount;
use crate::model::Entry;
use crate::model::items::{ArmorSlot, Component, Food, Item, Tool};
use crate::pack::{Components, ItemTest, snbt};

/// What a bare hand has, and a weapon's modifiers are added to.
const HAND_DAMAGE: f64 = 1.0;
const HAND_SPEED: f64 = 4.0;

struct Patch(Components);

/// A component's key in a patch that sets it, and in one that removes it.
fn keys(name: &str) -> [String; 2] {
    ["minecraft:", "!minecraft:"].map(|prefix| [prefix, name].concat())
}

impl Patch {
    fn set(&mut self, name: &str, value: impl Into<Value>) {
        let [set, removed] = keys(name);
        self.0.shift_remove(&removed);
        self.0.insert(set, value.into());
    }

    fn set_some(&mut self, name: &str, value: Option<impl Into<Value>>) {
        value.into_iter().for_each(|value| self.set(name, value));
    }

    fn remove(&mut self, name: &str) {
        let [set, removed] = keys(name);
        self.0.shift_remove(&set);
        self.0.insert(removed, json!({}));
    }

    /// `Some(None)` where the component is removed.
    fn get(&self, name: &str) -> Option<Option<Nbt>> {
        let [set, removed] = keys(name);
        self.0.get(&set).map(|value| Some(snbt(value))).or_else(|| self.0.contains_key(&removed).then_some(None))
    }
}

/// What keeps a base that twinec has chosen from acting or looking as itself, and makes it place the item's block.
pub(super) fn hiding(cx: &Context, item: &Entry<Item>, base: &Id) -> Components {
    let mut patch = Patch(Components::new());
    match base.short() {
        _ if item.base.is_some() || is_gear(cx, base) => {}
        SHARED_BASE => ["food", "consumable"].into_iter().for_each(|name| patch.remove(name)),
        egg if egg.ends_with("_spawn_egg") => patch.remove("entity_data"),
        _ => patch.set("rarity", "common"),
    }
    patch.set_some("entity_data", blocks::placer(cx, &item.id, base));
    patch.0
}

fn is_gear(cx: &Context, base: &Id) -> bool {
    cx.facts.default_component(base, "max_damage").is_some()
}

/// The vanilla item whose figures it has, where its keys give none. Gear that was put on another tier's base gets them
/// as components. No base that twinec has chosen makes an item wear.
fn like(cx: &Context, item: &Item, base: &Id, patch: &mut Patch) -> Id {
    let Some((tier, piece)) = item.gear().filter(|_| is_gear(cx, base)) else { return base.clone() };
    let (like, name) = (tier.piece(piece), tier.name_and_speed().0);
    if like != *base {
        let materials = match ArmorSlot::is_piece(piece) {
            true => format!("#minecraft:repairs_{name}_armor"),
            false => format!("#minecraft:{name}_tool_materials"),
        };
        patch.set("repairable", json!({ "items": materials }));
    }
    if !item.wears() {
        ["max_damage", "damage"].into_iter().for_each(|name| patch.remove(name));
    }
    like
}

pub(super) fn of(builder: &mut Builder, item: &Entry<Item>, base: &Id, catalogue: &Catalogue) -> Components {
    let (id, facts) = (builder.cx.id(&item.id), builder.cx.facts);
    let mut patch = Patch(Components::new());
    let mut identity = ItemTest::identity(&id);
    patch.set("item_name", builder.text("item", &item.id, &item.name));
    patch.set("item_model", id.to_string());
    if item.base.is_none() {
        // The Smithed convention, which asks other packs not to take it for its base.
        identity["smithed"] = json!({ "ignore": { "functionality": true, "crafting": true } });
    }
    patch.0.extend(hiding(builder.cx, item, base));
    if builder.cx.model.block_of(&item.id).is_some() {
        identity[builder.namespace()]["block"] = true.into();
    }
    let like = like(builder.cx, item, base, &mut patch);
    patch.set("custom_data", identity);
    let lore = item.lore.iter().zip(1..).map(|(line, number)| {
        let mut text = builder.text("item", &format!("{}.lore.{number}", item.id), line);
        (text["color"], text["italic"]) = ("gray".into(), false.into());
        text
    });
    patch.set_some("lore", Some(lore.collect::<Vec<_>>()).filter(|lines| !lines.is_empty()));
    patch.set_some("rarity", item.rarity.map(|rarity| json!(rarity)));
    patch.set_some("enchantment_glint_override", item.glint);
    patch.set_some("jukebox_playable", item.song.as_ref().map(|_| id.to_string()));
    patch.set_some("enchantable", item.enchantability.as_ref().map(|value| json!({ "value": value.value })));
    patch.set_some("unbreakable", item.unbreakable.then(|| json!({})));
    patch.set_some("repairable", repairable(builder, item, catalogue));

    let is_single = item.backpack.is_some()
        || item.song.is_some()
        || item.durability.is_some()
        || item.tool.is_some()
        || item.weapon.is_some()
        || item.armor.is_some();
    let stacks_by_default = facts.default_component(base, "max_stack_size") != Some(Nbt::Int(1));
    patch.set_some(
        "max_stack_size",
        item.stack_size.as_ref().map(|size| size.value).or((is_single && stacks_by_default).then_some(1)),
    );
    patch.set_some("max_damage", item.durability);
    // Without `damage` the game never wears an item down.
    patch.set_some(
        "damage",
        (item.durability.is_some() && facts.default_component(base, "damage").is_none()).then_some(0),
    );

    patch.set_some("attribute_modifiers", attribute_modifiers(builder, item, &like, like != *base));
    patch.set_some("tool", item.tool.as_ref().map(tool));
    let is_weapon_already = || {
        facts
            .default_component(base, "attribute_modifiers")
            .is_some_and(|all| all.one_or_many().iter().any(|each| each.name("slot") == Some("mainhand")))
    };
    let wear_per_hit = if item.tool.is_some() { Some(2) } else { item.weapon.as_ref().map(|_| 1) };
    patch.set_some(
        "weapon",
        wear_per_hit.filter(|_| !is_weapon_already()).map(|wear| json!({ "item_damage_per_attack": wear })),
    );
    patch.set_some("equippable", worn::equippable(builder, item));
    if let Some(food) = &item.food {
        edible(&mut patch, food);
    } else if events::needs_consumable(builder.cx, item) {
        // It is "eaten" for ever and at no cost, which is how a pack sees a right-click.
        patch.set(
            "consumable",
            json!({ "consume_seconds": 1_000_000, "animation": "none", "has_consume_particles": false }),
        );
        patch.set("use_effects", json!({ "can_sprint": true, "speed_multiplier": 1.0 }));
    }
    patch.set_some("use_cooldown", events::use_cooldown(builder.cx, item));
    item.components.iter().for_each(|component| by_name(builder, &mut patch, component));
    if let Some(backpack) = &item.backpack {
        let has_model_data = patch.get("custom_model_data").is_some();
        if has_model_data || item.stack_size.as_ref().is_some_and(|size| size.value > 1) {
            builder.error(&backpack.span, "a backpack cannot stack, and keeps its key in `custom_model_data`");
        }
    }
    if facts.stacks_and_wears(base, |name| patch.get(name)) {
        let span = item.stack_size.as_ref().map_or(&item.span, |size| &size.span);
        builder.report(Diagnostic::error(span, "an item with durability cannot stack").hint("set `stack_size = 1`"));
    }
    let revision = definitions::revision(base, &patch.0);
    patch.0["minecraft:custom_data"][builder.namespace()]["rev"] = revision.into();
    patch.0
}

fn edible(patch: &mut Patch, food: &Food) {
    patch.set(
        "food",
        json!({ "nutrition": food.nutrition.0, "saturation": food.saturation.0, "can_always_eat": food.always }),
    );
    let mut consumable = json!({ "consume_seconds": food.seconds.seconds() });
    if food.drink {
        consumable["animation"] = "drink".into();
        consumable["sound"] = "minecraft:entity.generic.drink".into();
        consumable["has_consume_particles"] = false.into();
    }
    patch.set("consumable", consumable);
}

fn tool(tool: &Tool) -> Value {
    let (tier, speed) = tool.tier_and_speed();
    json!({ "rules": [
        { "blocks": format!("#minecraft:incorrect_for_{tier}_tool"), "correct_for_drops": false },
        { "blocks": format!("#minecraft:mineable/{}", tool.kind.0.name()), "speed": speed, "correct_for_drops": true },
    ] })
}

fn repairable(builder: &mut Builder, item: &Item, catalogue: &Catalogue) -> Option<Value> {
    let materials = item.repair.as_ref()?;
    match &catalogue.as_lasting_bases(materials)[..] {
        [] => None,
        [only] => Some(json!({ "items": only })),
        many if many.iter().any(IdOrTag::is_tag) => {
            builder.error(&materials.span, "`repair` takes one tag, or a list of items");
            None
        }
        many => Some(json!({ "items": many })),
    }
}

/// The component replaces the base's whole, so the base's modifiers are carried over unless the item sets them.
/// `is_moved` says that the stack is made from another item than `base`.
fn attribute_modifiers(builder: &mut Builder, item: &Entry<Item>, base: &Id, is_moved: bool) -> Option<Vec<Value>> {
    if item.weapon.is_none() && item.armor.is_none() && item.attributes.is_empty() && !is_moved {
        return None;
    }
    let inherited = builder.cx.facts.default_component(base, "attribute_modifiers").unwrap_or(Nbt::EMPTY);
    let inherited = inherited.as_list().unwrap_or_default();
    let worn = item.armor.as_ref().map(|armor| armor.slot.names());
    let base_slot = builder.cx.facts.default_component(base, "equippable");
    let slot =
        worn.map(|(slot, _)| slot).or(base_slot.as_ref().and_then(|worn| worn.name("slot"))).unwrap_or("mainhand");
    let modifier = |attribute: &Id, id: Id, amount: Amount, slot: &str| {
        json!({
            "type": attribute,
            "id": id,
            "amount": amount.value,
            "operation": amount.operation,
            "slot": slot,
        })
    };
    // With vanilla's own ids the tooltip shows totals, as on a vanilla weapon.
    let like_vanilla = |attribute: &str, id: &str, amount: f64, slot| {
        modifier(&Id::vanilla(attribute), Id::vanilla(id), Amount::add((amount * 1e6).round() / 1e6), slot)
    };
    let mut own = Vec::new();
    if let Some(weapon) = &item.weapon {
        own.push(like_vanilla("attack_damage", "base_attack_damage", weapon.damage.0 - HAND_DAMAGE, "mainhand"));
        let inherits_speed = inherited.iter().any(|each| each.name("type") == Some("attack_speed"));
        let speed = weapon.speed.map(|speed| speed.0).or((!inherits_speed).then_some(1.6));
        own.extend(
            speed.map(|speed| like_vanilla("attack_speed", "base_attack_speed", speed - HAND_SPEED, "mainhand")),
        );
    }
    if let Some((armor, (slot, piece))) = item.armor.as_ref().zip(worn) {
        // A base that twinec has chosen lends no protection.
        let points = armor.points.or(item.gear().map(|_| 0.0));
        for (attribute, amount) in [("armor", points), ("armor_toughness", armor.toughness)] {
            own.extend(amount.map(|amount| like_vanilla(attribute, &format!("armor.{piece}"), amount, slot)));
        }
    }
    for (attribute, amount) in &item.attributes {
        own.push(modifier(attribute, builder.cx.id(&format!("item/{}", item.id)), *amount, slot));
    }
    if own.is_empty() && !is_moved {
        return None;
    }
    let kept = inherited.iter().filter_map(|each| {
        let amount = (each.float("amount")? * 1e4).round() / 1e4;
        Some(modifier(&each.id("type")?, each.id("id")?, Amount::add(amount), each.name("slot")?))
    });
    let kept: Vec<_> =
        kept.filter(|old| !own.iter().any(|new| new["type"] == old["type"] && new["id"] == old["id"])).collect();
    Some([kept, own].concat())
}

fn by_name(builder: &mut Builder, patch: &mut Patch, Component { id, value }: &Component) {
    let (facts, name) = (builder.cx.facts, id.short());
    let Some(value) = value else { return patch.remove(name) };
    if name == "custom_data" {
        // The item's identity lives here too, and must survive.
        let mut data = value.value.clone();
        let namespace = builder.namespace();
        for (key, ours) in patch.0["minecraft:custom_data"].as_object().into_iter().flatten() {
            match data.get_mut(key) {
                Some(Value::Object(theirs)) if key == namespace => {
                    theirs.extend(ours.as_object().cloned().unwrap_or_default())
                }
                Some(_) if key != namespace => {}
                _ => data[key] = ours.clone(),
            }
        }
        return patch.set(name, data);
    }
    for problem in facts.check(facts.schema.component(name), &snbt(value)).problems {
        builder.report(
            Diagnostic::error(&value.span, format!("in `{name}`: {}", problem.message)).maybe_hint(problem.hint),
        );
    }
    patch.set(name, value.value.clone());
}
