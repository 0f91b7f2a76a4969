//! The one runtime that every system shares: loader, clocks, new-entity scan, player store and uninstaller.

mod loading;
mod scan;
mod shared;
mod subscription;

use std::collections::BTreeMap;

use serde::Serialize;
pub use shared::Shared;
use subscription::Call;
pub use subscription::{Gathered, Subscription};
use twinec_game::Id;
use twinec_game::nbt::quote;

use super::{Builder, values};
use crate::model::Ticks;
use crate::pack::{EntityTest, Line, Predicate, Resource};

/// Stamped on the world. Raise it, with a migration in `load`, when what packs keep there changes shape.
pub const WORLD_FORMAT: i32 = 2;
/// The time between looks at where each player is.
pub const POSITION_PERIOD: Ticks = Ticks(20);

const LEAVE_GAME: &str = "minecraft.custom:minecraft.leave_game";

/// What the templates under `runtime/` see, and those of the retired pack.
#[derive(Serialize)]
struct Runtime<'a> {
    #[serde(flatten)]
    asked: &'a Gathered<'a>,
    name: String,
    version: String,
    status: i32,
    format: i32,
    scans: bool,
    has_joins: bool,
    clocks: Vec<Clock<'a>>,
    /// By the players' tag, and then by period.
    whiles: Vec<(&'a str, Vec<(&'a Ticks, &'a Vec<Call<'a>>)>)>,
    /// The objectives that count logouts.
    leavings: Vec<&'a str>,
    /// The keys that the shared helpers use in the scratch storage.
    scratch: Vec<&'static str>,
}

#[derive(Serialize)]
struct Clock<'a> {
    path: String,
    period: Ticks,
    calls: Vec<Call<'a>>,
}

pub fn lower(builder: &mut Builder, asked: &Gathered) {
    let (cx, scans) = (builder.cx, !asked.watched.is_empty());
    for name in &asked.clashes {
        builder.error(&name.span, "a variable needs a name of `a-z` and `_` that twinec does not use itself");
    }
    let has_joins = !asked.joins.is_empty() || !asked.whiles.is_empty() || !asked.positions.is_empty();
    let mut clocks: BTreeMap<_, _> = asked.clocks.clone();
    if scans || has_joins || !asked.polls.is_empty() {
        clocks.entry(Ticks(1)).or_default();
    }
    let roam = cx.id("internal/roam");
    if !asked.positions.is_empty() {
        builder.templated(roam.path(), "runtime/roam", values! { calls: &asked.positions });
        clocks.entry(POSITION_PERIOD).or_default().push(Call { function: &roam, switch: None, as_players: true });
    }
    let clock = |(period @ Ticks(ticks), calls)| Clock {
        path: if ticks == 1 { "tick".into() } else { format!("internal/clock/{ticks}") },
        period,
        calls,
    };
    let counting = |is_sought: fn(&str) -> bool| {
        asked.objectives.iter().filter(move |(_, criterion)| is_sought(criterion)).map(|(name, _)| *name)
    };
    builder.add("internal/unticked", Resource::Predicate(Predicate::Entity(EntityTest::Unticked)));
    if has_joins {
        let personal: Vec<_> = counting(|criterion| matches!(criterion, "dummy" | "deathCount")).collect();
        builder.functions("runtime/names", values! { personal });
    }
    let mut shared = asked.shared.clone();
    if scans {
        scan::lower(builder, asked);
        shared.extend([Shared::Mobs, Shared::Tameable]);
    }
    let runtime = Runtime {
        asked,
        name: quote(&cx.model.pack.name),
        version: quote(&cx.model.pack.version),
        status: cx.model.pack.version_number,
        format: WORLD_FORMAT,
        scans,
        has_joins,
        clocks: clocks.into_iter().map(clock).collect(),
        whiles: asked.whiles.iter().map(|(tag, periods)| (*tag, periods.iter().collect())).collect(),
        leavings: counting(|it| it == LEAVE_GAME).chain(["left"]).chain(has_joins.then_some("away")).collect(),
        scratch: shared.into_iter().flat_map(|each| each.lower(builder)).copied().collect(),
    };
    for template in ["runtime/clocks", "runtime/load", "runtime/uninstall", "runtime/player", "server/retired"] {
        builder.functions(template, &runtime);
    }
    loading::lantern_load(builder, cx.id("load"));
}

pub fn test_reset(builder: &mut Builder) -> (Id, String) {
    let lines = builder.render("runtime/test_reset", ());
    (builder.cx.id("internal/reset_for_test"), lines.iter().flat_map(|Line { text, .. }| [text, "\n"]).collect())
}
