//! How the pack notices that something has happened to a block.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use twinec_game::{Id, IdOrTag};

use super::hiding::Hidden;
use super::kind::Kind;
use super::mark::Mark;
use super::{crops, hiding, scores, vanilla};
use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::model::Ticks;
use crate::pack::{EntityTest, Predicate, Resource};

/// What is in a cell on the tick after its block was broken or pushed away.
const VACANT: [&str; 10] = [
    "air",
    "cave_air",
    "void_air",
    "water",
    "bubble_column",
    "lava",
    "fire",
    "soul_fire",
    "moving_piston",
    "piston_head",
];

/// The score `fit` of a broken block that has left nothing to catch, and waits for its turn.
pub(super) const PUT_OFF: i32 = -1;

/// A player's tag, the tag of the anchors that give it, and how near they must be.
type Ring = (&'static str, &'static str, i32);

pub(super) fn lower(builder: &mut Builder, kinds: &[Kind], revision: i32) -> Vec<Ring> {
    let cx = builder.cx;
    let function = |name: &str| cx.id(&format!("internal/block/{name}"));
    let near = |tag, period, name, as_players| Subscription::While {
        tag,
        period: Ticks(period),
        function: function(name),
        as_players,
    };
    builder.tag("entity_type", "internal/block/marks", vanilla(&["item_display", "marker"]));
    lower_disturbed(builder, kinds, revision);
    let mut subscriptions = vec![
        Subscription::ClockOnceSet("has_blocks", Ticks(1), function("sweep")),
        Subscription::ClockOnceSet("has_stranded", Ticks(20), function("retired/clock")),
        Subscription::Load(function("load")),
        Subscription::Join { function: function("join"), only_first: false },
        Subscription::Restore(function("soften")),
    ];
    // From the inside out.
    let mut rings = Vec::new();
    let hard: BTreeSet<_> = kinds.iter().filter(|kind| kind.has(Mark::Hard)).flat_map(|kind| &kind.bases).collect();
    if !hard.is_empty() {
        builder.tag("block", "internal/block/hard_bases", hard.into_iter().cloned().collect());
        rings.push(("near_hard", Mark::Hard.tag(), 12));
        subscriptions.push(near("near_hard", 4, "aim", true));
    }
    if !kinds.is_empty() {
        lower_intact(builder, kinds);
        rings.extend([("by_blocks", "block", 20), ("near_blocks", "block", 40)]);
        subscriptions.extend([
            Subscription::Position(function("position")),
            near("near_blocks", 10, "rest", false),
            near("by_blocks", 1, "close", false),
        ]);
    }
    if kinds.iter().any(|kind| kind.has(Mark::Wired)) {
        rings.push(("near_wired", Mark::Wired.tag(), 40));
    }
    subscriptions.into_iter().for_each(|each| builder.subscribe(each));
    rings
}

/// The test that every loaded anchor takes on every tick. For most it is one look at a block and one at a score.
fn lower_disturbed(builder: &mut Builder, kinds: &[Kind], revision: i32) {
    let vacant = IdOrTag::Tag(builder.tag("block", "internal/block/vacant", vanilla(&VACANT)));
    let (is_vacant, is_fit) = (Predicate::Block(vacant, 0), scores(builder, "fit", revision..=revision));
    let mut signs = vec![is_vacant.clone(), is_fit.clone().is(false)];
    signs.extend(crops::lower(builder, kinds));
    // A drop or a moving block is soon gone. A refit or a new display can wait.
    let mut chores = vec![scores(builder, "fit", revision..=revision + 1).is(false)];
    if let Some(Hidden { is_disturbed, is_intact }) = hiding::lower(builder, kinds) {
        signs.push(is_disturbed);
        chores.push(Predicate::All(vec![is_fit, is_intact]));
    }
    let can_wait = Predicate::All(vec![is_vacant.is(false), Predicate::any(chores)]);
    let can_wait = Predicate::Any(vec![can_wait, scores(builder, "fit", PUT_OFF..=PUT_OFF)]);
    builder.add("internal/block/can_wait", Resource::Predicate(can_wait));
    let sensors: BTreeSet<Id> = kinds.iter().filter_map(|kind| kind.sensor_base.clone()).collect();
    if !sensors.is_empty() {
        let sensors = builder.tag("block", "internal/block/sensors", sensors.into_iter().map(IdOrTag::Id).collect());
        signs.push(Predicate::All(vec![
            Predicate::Block(IdOrTag::Tag(sensors), 0),
            Predicate::Named(builder.cx.id("internal/block/intact")).is(false),
            builder.cx.tagged("retired").is(false),
        ]));
    }
    builder.add("internal/block/disturbed", Resource::Predicate(Predicate::Any(signs)));
}

/// The full test, for anchors near a player. It asks for the base first, since 26.1 writes an entity out to read a tag.
fn lower_intact(builder: &mut Builder, kinds: &[Kind]) {
    let shapes: BTreeSet<_> = kinds.iter().filter_map(|kind| kind.shape).collect();
    let shapes: IndexMap<_, _> = shapes.into_iter().map(|shape| (shape.name(), shape.lower(builder))).collect();
    // Blocks that stand on the same base share a test, so that an anchor gets to its own in few steps.
    let mut alike = IndexMap::<String, (Vec<Predicate>, Vec<String>)>::new();
    for kind in kinds {
        let shown = kind.shape.map(|shape| Predicate::Named(shapes[shape.name()].clone()));
        let tests: Vec<_> = [kind.intact.clone()].into_iter().chain(shown).collect();
        let (_, tags) = alike.entry(format!("{tests:?}")).or_insert((tests, Vec::new()));
        tags.push(builder.cx.entity_tag(&format!("block.{}", kind.entry.id)));
    }
    let test = |(tests, tags)| Predicate::All([tests, vec![Predicate::Entity(EntityTest::AnyTagged(tags))]].concat());
    builder.add("internal/block/intact", Resource::Predicate(Predicate::Any(alike.into_values().map(test).collect())));
}
