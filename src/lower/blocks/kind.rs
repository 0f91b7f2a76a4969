//! One `[block]` entry.

use serde_json::json;

use super::base::Base;
use super::shapes::Shape;
use super::verbs::Site;
use super::{drops, looks};
use crate::compound;
use crate::game::nbt::Nbt;
use crate::game::{Id, IdOrTag, suggest};
use crate::lower::actions::Setting;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, storage};
use crate::pack::{EntityTest, Predicate, Resource};
use crate::report::Diagnostic;
use crate::spec::Entry;
use crate::spec::tables::{Block, Facing, Item};

/// What the shared functions need to know of it.
pub struct Kind<'a> {
    pub entry: &'a Entry<Block>,
    pub items: Vec<&'a Entry<Item>>,
    pub shape: Option<Shape>,
    /// That its cell is as its anchor last saw it, but for the shape.
    pub intact: Predicate,
    /// The items whose dropping may mean that it has been broken.
    pub telltales: Vec<Id>,
    pub has_handle: bool,
    /// Whether it must be looked at on every tick, however far the player is from it.
    pub is_wired: bool,
    pub is_hard: bool,
}

pub fn lower<'a>(builder: &mut Builder<'a>, block: &'a Entry<Block>) -> Option<Kind<'a>> {
    let (cx, path) = (builder.cx, format!("internal/block/{}", block.id));
    let items = items_of(builder, block)?;
    let (base, on) = match (&block.on, &block.base) {
        (Some(on), None) => (None, Some(builder.block_input(on, true)?)),
        (None, _) => (Some(Base::of(builder, block)?), None),
        (Some(on), Some(_)) => {
            builder.error(&on.span, "a block takes `base` or `on`, not both");
            return None;
        }
    };
    let shape = base.as_ref().and_then(|base| base.shape);
    looks::check(builder, block, shape);
    items.iter().for_each(|item| looks::lower(builder, block, item, shape));

    let events = block.events().map(|(name, actions)| {
        let site = Site { block, base: base.as_ref(), is_use: name == "on_use" };
        let site = (!matches!(name, "on_step" | "on_inside")).then_some(site);
        (name, json!(builder.actions(&format!("{path}/{name}"), &actions.0, Setting { site, ..Setting::default() })))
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

    let every = block.every.map_or(20, |every| every.0);
    let has_clock = lower_clock(builder, block, base.as_ref(), every);
    let is_wired = sensor.is_some() || has_clock && every == 1;
    let speed = mining_speed(builder, block, base.as_ref());
    let has_handle = on.is_some() || !block.on_use.0.is_empty();
    let usual_facing = base.as_ref().map_or(Facing::Wall, Base::usual_facing);
    let facing = block.facing.as_ref().map_or(usual_facing, |facing| facing.value);
    let marks = [
        ("fixture", on.is_some()),
        ("guard", on.is_some() && block.unbreakable),
        ("loose", base.as_ref().is_none_or(|base| !base.is_solid)),
        ("wired", is_wired),
        ("hard", speed.is_some()),
        ("plain_block", speed.is_none() && on.is_none()),
    ];
    let anchor = anchor(builder, block, base.as_ref(), &marks);
    let handle_tags =
        Nbt::list(builder.own_tags(["handle", "new"].into_iter().chain(base.is_some().then_some("yields"))));
    let [drops, tier, experience] = drops::lower(builder, block, &items);
    if let Some(base) = base.as_ref().filter(|_| drops::asks_tool(block)) {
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
        "anchor": anchor.to_string(),
        "handle": has_handle.then(|| looks::handle(block, handle_tags)),
        "mimic": block.mimic.then_some(if facing == Facing::Fixed { "~ ~-1 ~" } else { "^ ^ ^-1" }),
        "speed": speed,
        "sensor": sensor,
        "events": serde_json::Value::from_iter(events),
        "unbreakable": block.unbreakable,
        "leaves": block.leaves.as_ref().and_then(|name| builder.stack(name)).map(|stack| stack.to_argument()),
        "has_storage": block.storage.is_some(),
        "asks_tool": base.is_some() && drops::asks_tool(block),
        "drops": drops,
        "tier": tier,
        "experience": experience,
    });
    builder.functions("blocks/kind_placing", context.clone());
    builder.functions("blocks/kind", context);

    let hosts = on.iter().flat_map(|on| cx.members("block", &on.block)).filter(|id| cx.facts.has("item", id));
    let telltales = hosts.chain(base.into_iter().flat_map(|base| base.items)).collect();
    let intact = Predicate::all([stands].into_iter().chain(power_is_known).collect());
    Some(Kind { entry: block, items, shape, intact, telltales, has_handle, is_wired, is_hard: speed.is_some() })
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

/// The display that stands for the block, tagged with each of the marks that holds.
fn anchor(builder: &Builder, block: &Entry<Block>, base: Option<&Base>, marks: &[(&str, bool)]) -> Nbt {
    let own = format!("block.{}", block.id);
    let marks = marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| *mark);
    let tags = builder.own_tags(["block", "mark", &own].into_iter().chain(marks));
    let mut anchor = compound! {
        "Tags" => Nbt::list(tags.chain(["smithed.block".into()])),
        "transformation" => looks::transformation(block),
    };
    // Inside a block that light cannot enter, a display is black.
    if let Some(base) = base.filter(|base| base.facts.light_blocked() >= 15) {
        let glow = block.light.as_ref().map_or(base.facts.light_given().into(), |light| light.0);
        anchor.insert("brightness".into(), compound! { "sky" => 15, "block" => glow }.into());
    }
    anchor.into()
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
