//! One `[block]` entry.

use serde_json::json;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag, suggest};
use twinec_report::Diagnostic;

use super::base::Base;
use super::history::Placeable;
use super::shapes::Shape;
use super::verbs::{self, Site};
use super::{drops, looks};
use crate::lower::actions::Setting;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, statuses, storage};
use crate::pack::{EntityTest, Predicate, Resource};
use crate::spec::Entry;
use crate::spec::tables::{Block, Facing, Item};

/// What the shared functions need to know of it.
pub struct Kind<'a> {
    pub entry: &'a Entry<Block>,
    pub items: Vec<&'a Entry<Item>>,
    pub shape: Option<Shape>,
    /// That its cell is as its anchor last saw it, but for the shape.
    pub intact: Predicate,
    /// Its base, if it watches that for power.
    pub sensor_base: Option<Id>,
    pub has_handle: bool,
    marks: Vec<Mark>,
    /// All that its anchors are made from, as text.
    pub make: String,
}

impl Kind<'_> {
    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }
}

/// A tag by which the shared functions know what sort of block an anchor stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// It is `on` another block.
    Fixture,
    /// A fixture that keeps its block from being broken.
    Guard,
    /// It has no solid base.
    Loose,
    /// Its clock runs on every tick.
    Wired,
    /// It is mined faster or slower than its base.
    Hard,
    /// A tool that mines an area may take it.
    Plain,
    /// Another block's `push` may move it.
    Movable,
    /// No light gets into its base.
    Shaded,
    /// The spec has no such block any more.
    Retired,
    /// A retired block with no base to break.
    Stranded,
}

impl Mark {
    pub const ALL: [Self; 10] = [
        Self::Fixture,
        Self::Guard,
        Self::Loose,
        Self::Wired,
        Self::Hard,
        Self::Plain,
        Self::Movable,
        Self::Shaded,
        Self::Retired,
        Self::Stranded,
    ];

    pub fn tag(self) -> &'static str {
        match self {
            Self::Fixture => "fixture",
            Self::Guard => "guard",
            Self::Loose => "loose",
            Self::Wired => "wired",
            Self::Hard => "hard",
            Self::Plain => "plain_block",
            Self::Movable => "movable",
            Self::Shaded => "shaded",
            Self::Retired => "retired",
            Self::Stranded => "stranded",
        }
    }
}

/// Obsidian's, from which a block counts as too hard to push.
const ROOTED_HARDNESS: f64 = 50.0;

pub fn lower<'a>(builder: &mut Builder<'a>, block: &'a Entry<Block>) -> Option<Kind<'a>> {
    let path = format!("internal/block/{}", block.id);
    let items = items_of(builder, block)?;
    let (base, on) = match (&block.on, &block.base) {
        (Some(on), None) => (None, Some(builder.block_input(on, true)?)),
        (None, _) => (Some(Base::of(builder, block)?), None),
        (Some(on), Some(_)) => {
            builder.error(&on.span, "a block takes `base` or `on`, not both");
            return None;
        }
    };
    if block.blast_proof && on.is_some() {
        let error = Diagnostic::error(&block.span, "`blast_proof` needs a `base` to put back");
        builder.report(error.hint("a block that is `on` another goes with it, unless it is `unbreakable`"));
    }
    let shape = base.as_ref().and_then(|base| base.shape);
    looks::check(builder, block, shape);
    items.iter().for_each(|item| looks::lower(builder, block, item, shape));

    let every = block.every.map_or(20, |every| every.0);
    let events = block.events().map(|(name, actions)| {
        let site = Site { block, base: base.as_ref(), is_use: name == "on_use" };
        let site = (!matches!(name, "on_step" | "on_inside")).then_some(site);
        let actions = if site.is_none() { statuses::repeated(&actions.0, every) } else { actions.0.clone() };
        (name, json!(builder.actions(&format!("{path}/{name}"), &actions, Setting { site, ..Setting::default() })))
    });
    let sensor = power_sensor(builder, block, base.as_ref());
    let others = builder.resolve_all("block", &block.also);
    let fixed_to = on.as_ref().map(|on| Predicate::BlockAt(on.block.clone(), on.properties.clone(), [0; 3]));
    let stands = fixed_to.or(base.as_ref().map(|base| base.stands(others)))?;
    builder.add(&format!("{path}/stands"), Resource::Predicate(stands.clone()));
    let power_is_known = base.as_ref().zip(sensor).map(|(base, sensor)| {
        let is_powered =
            Predicate::BlockAt(IdOrTag::Id(base.id.clone()), [(sensor.into(), "true".into())].into(), [0; 3]);
        builder.tagged("powered").agrees_with(is_powered)
    });

    let has_clock = lower_clock(builder, block, base.as_ref(), every);
    let speed = mining_speed(builder, block, base.as_ref());
    let has_handle = on.is_some() || !block.on_use.0.is_empty();
    let usual_facing = base.as_ref().map_or(Facing::Wall, Base::usual_facing);
    let facing = block.facing.as_ref().map_or(usual_facing, |facing| facing.value);
    let is_rooted = block.unbreakable || block.hardness.as_ref().is_some_and(|hardness| hardness.0 >= ROOTED_HARDNESS);
    let marks = [
        (Mark::Fixture, on.is_some()),
        (Mark::Guard, on.is_some() && block.unbreakable),
        (Mark::Loose, base.as_ref().is_none_or(|base| !base.is_solid)),
        (Mark::Wired, has_clock && every == 1),
        (Mark::Hard, speed.is_some()),
        (Mark::Plain, speed.is_none() && on.is_none()),
        (Mark::Movable, !is_rooted && base.as_ref().is_some_and(|base| base.is_movable)),
        (Mark::Shaded, base.as_ref().is_some_and(|base| base.facts.light_blocked() >= 15)),
    ];
    let marks: Vec<_> = marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark)).collect();
    let (tags, transformation) = (anchor_tags(builder, block, &marks), Nbt::from(looks::transformation(block)));
    let anchor = compound! { "Tags" => Nbt::list(tags.clone()), "transformation" => transformation.clone() };
    let handle_tags =
        Nbt::list(builder.own_tags(["handle", "new"].into_iter().chain(base.is_some().then_some("yields"))));
    let [drops, tier, experience] = drops::lower(builder, block, &items);
    if let Some(base) = base.as_ref().filter(|_| drops::asks_miner(block)) {
        let criterion = format!("minecraft.mined:minecraft.{}", base.id.short());
        builder.subscribe(Subscription::Counter(format!("mined.{}", block.id), criterion));
    }
    if let Some(slots) = &block.storage {
        storage::lower_kind(builder, &format!("block/{}", block.id), slots, None);
    }
    let context = json!({
        "id": block.id,
        "items": items.iter().map(|item| &item.id).collect::<Vec<_>>(),
        "base": base.as_ref().map_or(json!({ "shape": null, "is_slab": false, "is_door": false, "is_container": false }), |base| json!(base)),
        "on": block.on.as_ref().map(|on| on.trim()),
        "facing": facing,
        "anchor": Nbt::from(anchor).to_string(),
        "tags": tags.iter().filter(|tag| !tag.ends_with(".seen")).collect::<Vec<_>>(),
        "transformation": transformation.to_string(),
        "is_shaded": marks.contains(&Mark::Shaded),
        "pushes": verbs::pushes(block),
        "handle": has_handle.then(|| looks::handle(block, handle_tags)),
        "mimic": block.mimic.then_some(if facing == Facing::Fixed { "~ ~-1 ~" } else { "^ ^ ^-1" }),
        "speed": speed,
        "sensor": sensor,
        "events": serde_json::Value::from_iter(events),
        "unbreakable": block.unbreakable,
        "blast_proof": block.blast_proof,
        "leaves": block.leaves.as_ref().and_then(|name| builder.stack(name)).map(|stack| stack.to_argument()),
        "has_storage": block.storage.is_some(),
        "asks_tool": base.is_some() && drops::asks_tool(block),
        "drops": drops,
        "tier": tier,
        "experience": experience,
    });
    let make = ["items", "on", "anchor", "handle", "mimic", "speed", "has_storage", "pushes"].map(|key| &context[key]);
    let make = json!([make, context["base"]["id"]]).to_string();
    for template in ["kind_placing", "kind", "kind_refitting"] {
        builder.functions(&format!("blocks/{template}"), context.clone());
    }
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
    let sensor_base = sensor.and(base.map(|base| base.id));
    Some(Kind { entry: block, items, shape, intact, sensor_base, has_handle, marks, make })
}

fn items_of<'a>(builder: &mut Builder<'a>, block: &Entry<Block>) -> Option<Vec<&'a Entry<Item>>> {
    let spec = builder.cx.spec;
    let places_it = |item: &&Entry<Item>| spec.block_of(&item.id).is_some_and(|each| each.id == block.id);
    let items: Vec<_> = spec.items.entries.iter().filter(places_it).collect();
    let is_family = || spec.items.entries.iter().any(|item| item.family.as_ref() == Some(&block.id));
    if items.is_empty() && !spec.items.has(&block.id) && !is_family() {
        let near =
            suggest::nearest(&block.id, spec.items.ids_near(&block.id)).map(|near| format!("did you mean `{near}`?"));
        let hint = near.unwrap_or(format!("add `[item.{}]`, with `shape = \"cube\"`", block.id));
        builder.report(
            Diagnostic::error(&block.span, format!("there is no item `{}` to place this block", block.id)).hint(hint),
        );
    }
    for item in items.iter().filter(|item| item.base.is_some() || item.is_usable() || item.food.is_some()) {
        let error = Diagnostic::error(&item.span, "an item that places a block can have no `base`, and no other use");
        builder.report(error.label(&block.span, "it places this"));
    }
    (!items.is_empty()).then_some(items)
}

/// The state of the base that tells whether it is powered, if the block wants to know.
fn power_sensor(builder: &mut Builder, block: &Entry<Block>, base: Option<&Base>) -> Option<&'static str> {
    if block.on_power.0.is_empty() && block.on_unpower.0.is_empty() {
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
fn lower_clock(builder: &mut Builder, block: &Entry<Block>, base: Option<&Base>, period: i32) -> bool {
    let path = format!("internal/block/{}", block.id);
    if block.on_tick.0.is_empty() && block.on_step.0.is_empty() && block.on_inside.0.is_empty() {
        return false;
    }
    match base {
        _ if block.on_step.0.is_empty() => {}
        Some(base) if base.is_solid => {
            let test = Predicate::Entity(EntityTest::SteppingOn(IdOrTag::Id(base.id.clone())));
            builder.add(&format!("{path}/stepped"), Resource::Predicate(test));
        }
        _ => builder.report(Diagnostic::error(&block.span, "nothing can stand on this block").hint("use `on_inside`")),
    }
    let (tag, function) =
        (if period == 1 { "near_wired" } else { "near_blocks" }, builder.cx.id(&format!("{path}/clock")));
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
            Some((own / wanted.0.max(0.05) * 1e4).round() / 1e4 - 1.0).filter(|change| *change != 0.0)
        }
        (None, Some(wanted)) => {
            builder.error(&wanted.span, "`hardness` needs a solid base that takes time to mine");
            None
        }
        _ => None,
    }
}
