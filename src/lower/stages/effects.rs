//! `[stage_effect.*]`

use serde_json::{Value, json};
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::{PULSE, hunting};
use crate::lower::actions::Setting;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, statuses};
use crate::pack::{Predicate, Resource};
use crate::spec::Entry;
use crate::spec::tables::{Slot, StageEffect};
use crate::spec::values::{Amount, Name};

/// How far up and down a creeper looks for a block, and how near it must be to light its fuse.
const CLOSE: i32 = 2;

pub struct Effect<'a> {
    pub entry: &'a Entry<StageEffect>,
    pub mobs: Vec<IdOrTag>,
    /// What a selector's `type` takes for them.
    pub selector: IdOrTag,
    /// Whether it does anything after a mob's birth.
    pub is_pulsed: bool,
    /// Whether it leaves something on a mob that must be taken off again.
    pub lasts: bool,
    /// Whether some of its mobs chase prey in a way that makes them ignore players.
    pub is_blinding: bool,
}

pub fn lower<'a>(builder: &mut Builder, effect: &'a Entry<StageEffect>, count: i32) -> Effect<'a> {
    let path = format!("internal/stage/effect/{}", effect.id);
    if effect.from.0 > count {
        builder.error(&effect.from.span, format!("there are only {count} stages"));
    }
    let (mut mobs, except) = (builder.mobs_among(&effect.mobs), builder.mobs_among(&effect.except));
    mobs.retain(|mob| !except.contains(mob));
    let types: Vec<_> = mobs.iter().cloned().map(IdOrTag::Id).collect();
    let selector = builder.entity_type(&path, types.clone());
    let attribute = |(name, amount): (&Name, &Amount)| {
        Some(json!([builder.resolve("attribute", name)?, amount.value, amount.operation]))
    };
    let attributes: Vec<_> = effect.attributes.iter().filter_map(attribute).collect();
    let (hunt, blocks) = (hunting::lower(builder, effect, &path, &mobs), blocks(builder, effect, &path, &mobs));
    let actions =
        builder.actions(&format!("{path}/do"), &statuses::repeated(&effect.actions.0, PULSE), Setting::default());
    let lasts = !attributes.is_empty() || effect.sunproof;
    let is_pulsed = lasts || hunt.is_some() || blocks.is_some() || actions.is_some();
    if !is_pulsed && effect.armor.is_none() && effect.hunts.0.is_empty() && effect.attributes.is_empty() {
        let error = Diagnostic::error(&effect.span, "this stage effect does nothing");
        builder.report(error.hint("give it `armor`, `hunts`, `attacks_blocks`, `attributes`, `sunproof` or `do`"));
    }
    let spares = effect.spares_safe_zones.unwrap_or(blocks.is_some());
    let nearest_first =
        |reach: i32| [0].into_iter().chain((1..=reach).flat_map(|step| [step, -step])).collect::<Vec<_>>();
    let context = json!({
        "id": effect.id,
        "from": effect.from.0,
        "types": selector,
        "condition": effect.condition.as_ref().map(|condition| builder.predicate_file(&path, condition)),
        "is_pulsed": is_pulsed,
        "attributes": attributes,
        "sunproof": effect.sunproof,
        "shaded": if effect.sunproof { shaded(builder, &path, &mobs) } else { Vec::new() },
        "hunt": hunt,
        "blocks": blocks,
        "steps": nearest_first(effect.within.as_ref().map_or(8, |within| within.0)),
        "heights": nearest_first(CLOSE),
        "bait": bait(builder).to_string(),
        "spares": spares,
        "armor": effect.armor.as_ref().map(|material| armor(builder, material)),
        "actions": actions,
    });
    builder.functions("stages/effect", context);
    if spares {
        builder.uses(&[Shared::SafeZones]);
    }
    if lasts {
        builder.subscribe(Subscription::Clean { tag: "staged", function: builder.cx.id(&format!("{path}/end")) });
    }
    if blocks.is_some() {
        builder.subscribe(Subscription::Clean { tag: "bait", function: builder.cx.id("internal/stage/remove_bait") });
    }
    let label = format!("Stage {}: {}", effect.from.0, effect.titled(&effect.name));
    builder.subscribe(Subscription::Switch { name: format!("stage.{}", effect.id), label, when_off: None });
    Effect {
        entry: effect,
        mobs: types,
        selector,
        is_pulsed,
        lasts,
        is_blinding: hunt.is_some_and(|hunt| hunt.is_blinding),
    }
}

/// The mobs by the slot that keeps the sun off them.
fn shaded(builder: &mut Builder, path: &str, mobs: &[Id]) -> Vec<(&'static str, IdOrTag)> {
    let (mounts, others): (Vec<_>, Vec<_>) =
        mobs.iter().cloned().map(IdOrTag::Id).partition(|mob| builder.cx.facts.is_shaded_by_body(mob.id()));
    let slots = [("head", others), ("body", mounts)].into_iter().filter(|(_, types)| !types.is_empty());
    slots.map(|(slot, types)| (slot, builder.entity_type(&format!("{path}/{slot}"), types))).collect()
}

/// The tag of the blocks. Adds the predicates that look for one.
fn blocks(builder: &mut Builder, effect: &StageEffect, path: &str, mobs: &[Id]) -> Option<IdOrTag> {
    let first = effect.attacks_blocks.0.first()?;
    if mobs.iter().any(|mob| mob.short() != "creeper") {
        builder.error(&first.span, "only a creeper can attack blocks");
    }
    let members = builder.resolve_all("block", &effect.attacks_blocks);
    let tag = IdOrTag::Tag(builder.tag("block", path, members));
    let (near, far) = (|| -CLOSE..=CLOSE, effect.within.as_ref().map_or(8, |within| within.0));
    let cube = near().flat_map(|x| near().flat_map(move |y| near().map(move |z| [x, y, z])));
    let areas: [(_, Vec<_>); 3] = [
        ("beside", cube.filter(|offset| offset.iter().map(|n| n * n).sum::<i32>() <= CLOSE * CLOSE).collect()),
        ("row", (-far..=far).flat_map(|x| near().map(move |y| [x, y, 0])).collect()),
        ("column", near().map(|y| [0, y, 0]).collect()),
    ];
    for (name, offsets) in areas {
        let tests = offsets.into_iter().map(|offset| Predicate::BlockAt(tag.clone(), Default::default(), offset));
        builder.add(&format!("{path}/{name}"), Resource::Predicate(Predicate::Any(tests.collect())));
    }
    Some(tag)
}

/// Resistance keeps it alive, since a mob ignores a target that is `Invulnerable`.
fn bait(builder: &Builder) -> Nbt {
    let effect = |id: &str, amplifier: i8| {
        compound! {
            "id" => id,
            "amplifier" => amplifier,
            "duration" => -1,
            "show_particles" => false,
        }
    };
    let effects = [effect("minecraft:invisibility", 0), effect("minecraft:resistance", 4)];
    let tiny = compound! { "id" => "minecraft:scale", "base" => 0.0625 };
    compound! {
        "Tags" => Nbt::list(builder.own_tags(["bait"])),
        "NoAI" => true,
        "Silent" => true,
        "active_effects" => Nbt::list(effects),
        "attributes" => Nbt::list([tiny]),
    }
    .into()
}

fn armor(builder: &mut Builder, material: &Name) -> Value {
    let piece = |slot: Slot| {
        let name = Name { value: format!("{}_{}", material.value, slot.piece()?), span: material.span.clone() };
        Some(json!([slot.name(), builder.stack(&name)?.to_argument()]))
    };
    [Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet].into_iter().map_while(piece).collect()
}
