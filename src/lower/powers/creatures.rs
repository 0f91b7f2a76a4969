//! `[creature.*]`

use serde_json::{Value, json};
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use crate::lower::actions::{Actor, Setting};
use crate::lower::mobs::newborn;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, blocks};
use crate::pack::{EntityTest, LootSource, Pool, Resource, Trigger, snbt};
use crate::spec::Entry;
use crate::spec::tables::Creature;
use crate::spec::values::{Name, Number};

pub fn lower(builder: &mut Builder, creature: &Entry<Creature>) {
    let (cx, path) = (builder.cx, format!("internal/creature/{}", creature.id));
    let Some(base) = builder.resolve("entity_type", &creature.base) else { return };
    if !cx.facts.entity(&base).is_mob() {
        return builder.error(&creature.base.span, format!("`{}` is not a mob", base.short()));
    }
    let tag = format!("{}.creature.{}", builder.namespace(), creature.id);
    let mut nbt = creature.nbt.as_ref().map_or(Nbt::EMPTY, |text| builder.compound(text));
    // By the Smithed convention, which also keeps stat pages and stages off it.
    let tags = nbt.each("Tags").iter().cloned().chain([tag.as_str().into(), "smithed.entity".into()]);
    let name = builder.text("entity", &creature.id, &creature.titled(&creature.name));
    nbt.merge(&compound! { "Tags" => Nbt::list(tags), "CustomName" => snbt(&name) }.into());
    if let Some(more) = creature.loot.as_ref().and_then(|name| builder.resolve("loot_table", name)) {
        let tables = [Id::vanilla(&format!("entities/{}", base.short())), more];
        let pools = tables.map(|table| Pool::once(vec![LootSource::Table(table).into()]));
        let table = builder.add(&format!("creature/{}", creature.id), Resource::LootTable(pools.into()));
        nbt.merge(&compound! { "DeathLootTable" => &table }.into());
    }
    let attribute = |(name, value): (&Name, &Number)| Some((builder.resolve("attribute", name)?, value.0));
    let attributes: Vec<_> = creature.attributes.iter().filter_map(attribute).collect();
    let on_hurt = builder.actions(&format!("{path}/on_hurt"), &creature.on_hurt.0, Setting::of(Actor::Provoked));
    if on_hurt.is_some() {
        builder.on_trigger(&format!("{path}/hurt"), vec![Trigger::Struck(EntityTest::Tagged(tag))]);
        builder.objectives(["hurt_at"]);
    }
    let head = creature.head.as_ref().and_then(|name| head(builder, name, &base));
    let lines = newborn::settle(builder, &path, &base, &nbt);
    let context = json!({
        "id": creature.id,
        "base": base,
        "settle": builder.function(&format!("{path}/settle"), lines),
        "attributes": attributes,
        "head": head,
        "on_hurt": on_hurt,
    });
    builder.functions("powers/creature", context);
}

/// Most mobs do not draw what they wear, so a display rides it, and hangs down over its head.
fn head(builder: &mut Builder, item: &Name, base: &Id) -> Option<Value> {
    let (cx, body) = (builder.cx, builder.cx.facts.entity(base));
    let down = ((body.eye_height() - 0.05 - body.height) * 100.0).round() as f32 / 100.0;
    let tags = builder.own_tags(["head", "active"]).filter(|tag| !tag.ends_with(".seen"));
    let nbt = compound! {
        "Tags" => Nbt::list(tags),
        "teleport_duration" => 2,
        "transformation" => blocks::placed([0.0, down, 0.0], [0.7; 3]),
    };
    let types = vec![IdOrTag::vanilla("item_display")];
    builder.subscribe(Subscription::Active { types, tag: "head", function: cx.id("internal/creature_head") });
    builder.kills_in_the_end("head");
    builder.uses(&[Shared::CreatureHead]);
    Some(json!({ "nbt": Nbt::from(nbt).to_string(), "item": builder.stack(item)?.to_argument() }))
}
