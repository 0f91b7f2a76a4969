//! One `[block]` entry.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::base::Base;
use super::history::Placeable;
use super::mark::Mark;
use super::shapes::Shape;
use super::verbs::{self, Site};
use super::{crops, drops, furniture, hiding, looks};
use crate::lower::actions::Setting;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, storage};
use crate::model::Entry;
use crate::model::Ticks;
use crate::model::actions::Actor;
use crate::model::blocks::{Block, Facing};
use crate::model::crops::Crop;
use crate::model::items::Item;
use crate::pack::{EntityTest, Predicate, Resource};

/// What the shared functions need to know of it.
pub(super) struct Kind<'a> {
    pub entry: &'a Entry<Block>,
    pub items: Vec<&'a Entry<Item>>,
    pub shape: Option<Shape>,
    /// That its cell is as its anchor last saw it, but for the shape.
    pub intact: Predicate,
    /// Its base, if it watches that for power.
    pub sensor_base: Option<Id>,
    pub has_handle: bool,
    /// What may be in its cell while it stands on a base.
    pub bases: Vec<IdOrTag>,
    marks: Vec<Mark>,
    /// All that its anchors are made from, as text.
    pub make: String,
}

impl Kind<'_> {
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }
}

/// All that its anchors are made from, besides the id of its base.
#[derive(Serialize)]
struct Make<'a> {
    items: Vec<&'a str>,
    on: Option<&'a str>,
    anchor: String,
    handle: Option<looks::Handle>,
    /// Where the block that it looks like lies.
    mimic: Option<&'static str>,
    speed: Option<f64>,
    has_storage: bool,
    pushes: bool,
}

/// What its own templates see.
#[derive(Serialize)]
struct Described<'a> {
    id: &'a str,
    #[serde(flatten)]
    make: &'a Make<'a>,
    base: Footing<'a>,
    facing: Facing,
    tags: Vec<String>,
    transformation: String,
    is_shaded: bool,
    hides: bool,
    sensor: Option<&'static str>,
    events: BTreeMap<&'static str, Option<Id>>,
    unbreakable: bool,
    blast_proof: bool,
    leaves: Option<String>,
    asks_tool: bool,
    /// The loot table of a ripe crop.
    harvest: Option<Id>,
    ripe: usize,
    #[serde(flatten)]
    furniture: furniture::Furniture,
    #[serde(flatten)]
    yields: drops::Yield,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Footing<'a> {
    Base(&'a Base),
    /// What templates ask even of a block that has no base.
    Fixture {
        shape: Option<Shape>,
        is_slab: bool,
        is_door: bool,
        is_container: bool,
    },
}

impl Footing<'_> {
    const FIXTURE: Self = Self::Fixture { shape: None, is_slab: false, is_door: false, is_container: false };
}

/// Obsidian's, from which a block counts as too hard to push.
const ROOTED_HARDNESS: f64 = 50.0;

pub(super) fn lower<'a>(builder: &mut Builder<'a>, block: &'a Entry<Block>) -> Option<Kind<'a>> {
    let path = format!("internal/block/{}", block.id);
    let items = items_of(builder, block)?;
    let (cx, on) = (builder.cx, block.is_fixture().then_some(&block.footing.block));
    let base = if on.is_some() { None } else { Some(Base::of(builder, block)?) };
    let shape = base.as_ref().and_then(|base| base.shape);
    looks::check(builder, block, shape);
    let crop = cx.model.crop_of(&block.id);
    for item in &items {
        match crop {
            Some(crop) => crops::lower_look(builder, crop, item),
            None => looks::lower(builder, block, item, shape),
        }
    }

    let every = block.every;
    let events = block.events().map(|(name, actions)| {
        let site = Some(Site { block, base: base.as_ref(), is_use: actions.actor == Actor::Player });
        (name, builder.actions_in(Setting { site, ..Setting::default() }, &format!("{path}/{name}"), actions))
    });
    let sensor = power_sensor(builder, block, base.as_ref());
    let fixed_to = on.as_ref().map(|on| Predicate::BlockAt(on.block.clone(), on.properties.clone(), [0; 3]));
    let stands = fixed_to.or(base.as_ref().map(|base| base.stands(block.also.clone())))?;
    builder.add(&format!("{path}/stands"), Resource::Predicate(stands.clone()));
    let power_is_known = base.as_ref().zip(sensor).map(|(base, sensor)| {
        let is_powered =
            Predicate::BlockAt(IdOrTag::Id(base.id.clone()), [(sensor.into(), "true".into())].into(), [0; 3]);
        builder.cx.tagged("powered").agrees_with(is_powered)
    });

    let has_clock = lower_clock(builder, block, base.as_ref(), every);
    let speed = mining_speed(builder, block, base.as_ref());
    let has_handle = on.is_some() || !block.on_use.is_empty() || block.seat.is_some() || block.turns;
    let usual_facing = base.as_ref().map_or(Facing::Wall, Base::usual_facing);
    let facing = block.facing.unwrap_or(if block.turns && usual_facing == Facing::Fixed {
        Facing::Player
    } else {
        usual_facing
    });
    let is_rooted =
        block.unbreakable || block.hardness.as_ref().is_some_and(|hardness| hardness.value >= ROOTED_HARDNESS);
    let marks = [
        (Mark::Fixture, on.is_some()),
        (Mark::Guard, on.is_some() && block.unbreakable),
        (Mark::Loose, base.as_ref().is_none_or(|base| !base.is_solid)),
        (Mark::Wired, has_clock && every == Ticks(1)),
        (Mark::Hard, speed.is_some()),
        (Mark::Plain, speed.is_none() && on.is_none()),
        (Mark::Movable, !is_rooted && base.as_ref().is_some_and(|base| base.is_movable)),
        (Mark::Shaded, base.as_ref().is_some_and(|base| base.facts.light_blocked() >= 15)),
        (Mark::Hides, base.as_ref().is_some_and(|base| hiding::suits(cx.model, block, base))),
    ];
    let marks: Vec<_> = marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark)).collect();
    let (tags, transformation) = (anchor_tags(builder, block, &marks), Nbt::from(looks::transformation(block)));
    let anchor = compound! { "Tags" => Nbt::list(tags.clone()), "transformation" => transformation.clone() };
    let habits = [base.is_some().then_some("yields"), block.turns.then_some("turns")].into_iter().flatten();
    let handle_tags = Nbt::list(builder.own_tags(["handle", "new"].into_iter().chain(habits)));
    let yields = drops::lower(builder, block, &items);
    if let Some(base) = base.as_ref().filter(|_| drops::asks_miner(cx.model, block)) {
        let criterion = format!("minecraft.mined:minecraft.{}", base.id.short());
        builder.subscribe(Subscription::Counter(format!("mined.{}", block.id), criterion));
    }
    if let Some(slots) = &block.storage {
        storage::lower_kind(builder, &format!("block/{}", block.id), slots, None);
    }
    let make = Make {
        items: items.iter().map(|item| item.id.as_str()).collect(),
        on: on.map(|_| block.footing.text.as_str()),
        anchor: Nbt::from(anchor).to_string(),
        handle: has_handle.then(|| looks::handle(block, handle_tags)),
        mimic: block.mimic.then_some(if facing == Facing::Fixed { "~ ~-1 ~" } else { "^ ^ ^-1" }),
        speed,
        has_storage: block.storage.is_some(),
        pushes: verbs::pushes(block),
    };
    let context = Described {
        id: &block.id,
        make: &make,
        base: base.as_ref().map_or(Footing::FIXTURE, Footing::Base),
        facing,
        tags: tags.into_iter().filter(|tag| *tag != cx.entity_tag("seen")).collect(),
        transformation: transformation.to_string(),
        is_shaded: marks.contains(&Mark::Shaded),
        hides: marks.contains(&Mark::Hides),
        sensor,
        events: events.into(),
        unbreakable: block.unbreakable,
        blast_proof: block.blast_proof,
        leaves: block.leaves.as_ref().and_then(|item| cx.stack(item)).map(|stack| stack.to_argument()),
        asks_tool: base.is_some() && drops::asks_tool(block),
        harvest: crop.map(|crop| crops::lower_harvest(builder, crop)),
        ripe: Crop::RIPE_AGE,
        furniture: furniture::of(builder, block, base.as_ref(), facing),
        yields,
    };
    for template in ["kind_placing", "kind", "kind_refitting"] {
        builder.functions(&format!("blocks/{template}"), &context);
    }
    let Make { items: ids, on, anchor, handle, mimic, speed, has_storage, pushes } = make;
    let make =
        [json!([ids, on, anchor, handle, mimic, speed, has_storage, pushes]), json!(base.as_ref().map(|it| &it.id))];
    let make = json!(make).to_string();
    for item in &items {
        let base = base.as_ref().map(|base| base.id.short().into());
        builder.record(&item.id, &Placeable { block: block.id.clone(), base });
    }
    let standing = match base.as_ref().filter(|base| base.stays_lit) {
        Some(base) => {
            builder.tag("block", &format!("{path}/forms"), base.forms.iter().cloned().map(IdOrTag::Id).collect());
            Predicate::BlockAt(IdOrTag::Id(base.id.clone()), [("lit".into(), "true".into())].into(), [0; 3])
        }
        None => stands,
    };
    let intact = Predicate::all([standing].into_iter().chain(power_is_known).collect());
    let bases = base.as_ref().map(|base| base.or_others(block.also.clone())).unwrap_or_default();
    let sensor_base = sensor.and(base.map(|base| base.id));
    Some(Kind { entry: block, items, shape, intact, sensor_base, has_handle, bases, marks, make })
}

fn items_of<'a>(builder: &Builder<'a>, block: &Entry<Block>) -> Option<Vec<&'a Entry<Item>>> {
    let model = builder.cx.model;
    let places_it = |item: &&Entry<Item>| model.block_of(&item.id).is_some_and(|each| each.id == block.id);
    Some(Vec::from_iter(model.items.entries.iter().filter(places_it))).filter(|items| !items.is_empty())
}

/// The state of the base that tells whether it is powered, if the block wants to know.
fn power_sensor(builder: &mut Builder, block: &Entry<Block>, base: Option<&Base>) -> Option<&'static str> {
    if block.on_power.is_empty() && block.on_unpower.is_empty() {
        return None;
    }
    let sensor = base.and_then(Base::sensor);
    if sensor.is_none() {
        let error = Diagnostic::error(&block.span, "this block's base cannot tell when it is powered");
        builder.report(error.hint("use a `base` such as `dropper`, `note_block` or `redstone_lamp`"));
    }
    sensor
}

fn anchor_tags(builder: &Builder, block: &Entry<Block>, marks: &[Mark]) -> Vec<String> {
    let own = format!("block.{}", block.id);
    let tags = builder.own_tags(["block", "mark", &own].into_iter().chain(marks.iter().map(|mark| mark.tag())));
    tags.chain(["smithed.block".into()]).collect()
}

/// True if the block has a clock.
fn lower_clock(builder: &mut Builder, block: &Entry<Block>, base: Option<&Base>, period: Ticks) -> bool {
    let path = format!("internal/block/{}", block.id);
    if block.on_tick.is_empty() && block.on_step.is_empty() && block.on_inside.is_empty() {
        return false;
    }
    match base {
        _ if block.on_step.is_empty() => {}
        Some(base) if base.is_solid => {
            let test = Predicate::Entity(EntityTest::SteppingOn(IdOrTag::Id(base.id.clone())));
            builder.add(&format!("{path}/stepped"), Resource::Predicate(test));
        }
        _ => builder.report(Diagnostic::error(&block.span, "nothing can stand on this block").hint("use `on_inside`")),
    }
    let (tag, function) =
        (if period == Ticks(1) { "near_wired" } else { "near_blocks" }, builder.cx.id(&format!("{path}/clock")));
    builder.subscribe(Subscription::While { tag, period, function, as_players: false });
    builder.uses(&[Shared::Creatures]);
    true
}

/// The change to a player's mining speed that makes the base feel as hard as the block.
fn mining_speed(builder: &mut Builder, block: &Block, base: Option<&Base>) -> Option<f64> {
    let own = base.filter(|base| base.is_solid).map(|base| base.facts.hardness()).filter(|hardness| *hardness > 0.0);
    match (own, &block.hardness) {
        (Some(_), _) if block.unbreakable => Some(-1.0),
        (Some(own), Some(wanted)) => {
            Some((own / wanted.max(0.05) * 1e4).round() / 1e4 - 1.0).filter(|change| *change != 0.0)
        }
        (None, Some(wanted)) => {
            builder.error(&wanted.span, "`hardness` needs a solid base that takes time to mine");
            None
        }
        _ => None,
    }
}
