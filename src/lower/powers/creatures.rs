//! `[creature.*]`

use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use crate::lower::adventure::bosses;
use crate::lower::mobs::newborn;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, Context, blocks};
use crate::model::Entry;
use crate::model::powers::Creature;
use crate::pack::Command;
use crate::pack::{EntityTest, LootSource, Pool, Resource, Trigger, snbt};

pub(crate) fn lower(builder: &mut Builder, creature: &Entry<Creature>) {
    let (cx, path) = (builder.cx, format!("internal/creature/{}", creature.id));
    let (base, mut nbt) = (&creature.base, creature.nbt.clone());
    let id = cx.id(&creature.id);
    let tag = cx.creature_tag(&id);
    // By the Smithed convention, which also keeps its base's page and stage effects off it.
    let tags = nbt.each("Tags").iter().cloned().chain([tag.as_str().into(), "smithed.entity".into()]);
    // The scan spares a named mob that stays, as one that is older than the pack, unless it is `placed`.
    let page = cx.model.mobs.pages.entries.iter().find(|page| page.mobs.contains(&id));
    let is_staged = || cx.model.stages.iter().flat_map(|it| &it.effects).any(|effect| effect.mobs.contains(&id));
    let is_placed = page.map_or_else(is_staged, |page| page.skip_if.is_none());
    let tags = tags.chain(is_placed.then(|| cx.entity_tag("placed").into()));
    let name = builder.text("entity", &creature.id, creature.name.as_deref().unwrap_or_default());
    nbt.merge(&compound! { "Tags" => Nbt::list(tags), "CustomName" => snbt(&name) }.into());
    let more = own_loot(cx, creature);
    if !more.is_empty() {
        let tables = [Id::vanilla(&format!("entities/{}", base.short()))].into_iter().chain(more);
        let pools = tables.map(|table| Pool::once(vec![LootSource::Table(table).into()]));
        let table = builder.add(&format!("creature/{}", creature.id), Resource::LootTable(pools.collect()));
        nbt.merge(&compound! { "DeathLootTable" => &table }.into());
    }
    let on_hurt = builder.actions(&format!("{path}/on_hurt"), &creature.on_hurt);
    if on_hurt.is_some() {
        builder.on_trigger(&format!("{path}/hurt"), vec![Trigger::Struck(EntityTest::Tagged(tag))]);
    }
    let head = creature.head.as_ref().and_then(|name| head(builder, name, base));
    let lines = newborn::settle(builder, &path, base, &nbt);
    let context = values! {
        id: &creature.id,
        base,
        settle: builder.function(&format!("{path}/settle"), lines),
        attributes: &creature.attributes,
        head,
        fate: bosses::on_summon(cx, creature),
        on_hurt,
        converts: !super::conversions::outcomes(creature).is_empty(),
    };
    builder.functions("powers/creature", context);
}

/// The tables that it drops as well as its base's.
pub(super) fn own_loot(cx: &Context, creature: &Entry<Creature>) -> Vec<Id> {
    let id = cx.id(&creature.id);
    let drops = cx.model.vanilla.drops.entries.iter().filter(|drops| drops.mobs.contains(&id)).map(|it| &it.loot);
    creature.loot.iter().chain(drops).cloned().collect()
}

/// The command that makes one.
pub(crate) fn summon(builder: &mut Builder, id: &str, Creature { base, name, nbt, .. }: &Creature) -> Command {
    match name {
        Some(_) => Command::call(&builder.cx.id(&format!("summon/{id}"))),
        None => {
            let path = format!("internal/unnamed_creature/{id}");
            let lines = newborn::settle(builder, &path, base, nbt);
            Command::call(&builder.function(&path, lines)).run_by_new(base)
        }
    }
}

/// Most mobs do not draw what they wear, so a display rides it, and hangs down over its head.
fn head(builder: &mut Builder, item: &Id, base: &Id) -> Option<impl serde::Serialize + use<>> {
    let (cx, body) = (builder.cx, builder.cx.facts.entity(base));
    let down = ((body.eye_height() - 0.05 - body.height) * 100.0).round() as f32 / 100.0;
    let tags = builder.own_tags(["head", "active"]).filter(|tag| *tag != cx.entity_tag("seen"));
    let nbt = compound! {
        "Tags" => Nbt::list(tags),
        "teleport_duration" => 2,
        "transformation" => blocks::placed([0.0, down, 0.0], [0.7; 3]),
    };
    let types = vec![IdOrTag::vanilla("item_display")];
    builder.subscribe(Subscription::Active { types, tag: "head", function: cx.id("internal/creature_head") });
    builder.kills_in_the_end("head");
    builder.uses(&[Shared::CreatureHead]);
    Some(values! { nbt: Nbt::from(nbt).to_string(), item: cx.stack(item)?.to_argument() })
}
