//! The one runtime that every system shares: loader, clocks, new-entity scan, player store and uninstaller.

mod inventory;
mod loading;
mod scan;
mod shared;
mod subscription;

use std::collections::BTreeMap;

use inventory::Inventory;
pub(crate) use inventory::{Objective, check_declared};
use serde::Serialize;
pub(super) use shared::Shared;
use subscription::Call;
pub(super) use subscription::{Gathered, Subscription};
use twinec_game::Id;
use twinec_game::nbt::quote;

use super::{Builder, values};
use crate::model::Ticks;
use crate::pack::{EntityTest, Line, Predicate, Resource};

/// Stamped on the world. Raise it, with a migration in `load`, when what packs keep there changes shape.
pub(super) const WORLD_FORMAT: i32 = 3;
/// The time between looks at where each player is.
pub(super) const POSITION_PERIOD: Ticks = Ticks(20);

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
    whiles: Vec<(&'a str, Vec<Beat<'a>>)>,
    #[serde(flatten)]
    inventory: Inventory,
}

/// A period, and what runs at it.
type Beat<'a> = (&'a Ticks, &'a Vec<Call<'a>>);

#[derive(Serialize)]
struct Clock<'a> {
    path: String,
    period: Ticks,
    calls: Vec<Call<'a>>,
    /// The fake player that must be 1 for it to run.
    flag: Option<&'a str>,
    has_bells: bool,
}

/// Gives the clocks that always run.
pub(super) fn lower(builder: &mut Builder, asked: &Gathered) -> Vec<(Id, Ticks)> {
    let (cx, scans) = (builder.cx, !asked.watched.is_empty());
    let has_joins = !asked.joins.is_empty() || !asked.whiles.is_empty() || !asked.positions.is_empty();
    let mut clocks: BTreeMap<_, _> = asked.clocks.clone();
    if scans || has_joins || !asked.polls.is_empty() {
        clocks.entry(Ticks(1)).or_default();
    }
    let bell_period = asked.bell_period.map(|period| if clocks.contains_key(&Ticks(1)) { Ticks(1) } else { period });
    if let Some(period) = bell_period {
        clocks.entry(period).or_default();
    }
    let positions = cx.id("internal/positions");
    if !asked.positions.is_empty() {
        builder.templated(positions.path(), "runtime/positions", values! { calls: &asked.positions });
        clocks.entry(POSITION_PERIOD).or_default().push(Call { function: &positions, switch: None, as_players: true });
    }
    let clock = |(period @ Ticks(ticks), calls)| Clock {
        path: if ticks == 1 { "tick".into() } else { format!("internal/clock/{ticks}") },
        period,
        calls,
        flag: None,
        has_bells: bell_period == Some(period),
    };
    let mut clocks: Vec<_> = clocks.into_iter().map(clock).collect();
    let always = clocks.iter().map(|clock| (cx.id(&clock.path), clock.period)).collect();
    clocks.extend(asked.flagged.iter().map(|((flag, period), calls)| Clock {
        path: format!("internal/clock/{flag}"),
        period: *period,
        calls: calls.clone(),
        flag: Some(flag),
        has_bells: false,
    }));
    builder.add("internal/unticked", Resource::Predicate(Predicate::Entity(EntityTest::Unticked)));
    let mut shared = asked.shared.clone();
    if scans {
        scan::lower(builder, asked);
        shared.extend([Shared::Mobs, Shared::Tameable]);
    }
    shared.into_iter().for_each(|each| each.lower(builder));
    let mut runtime = Runtime {
        asked,
        name: quote(&cx.model.pack.name),
        version: quote(&cx.model.pack.version),
        status: cx.model.pack.version_number,
        format: WORLD_FORMAT,
        scans,
        has_joins,
        clocks,
        whiles: asked.whiles.iter().map(|(tag, periods)| (*tag, periods.iter().collect())).collect(),
        inventory: Inventory::default(),
    };
    for template in ["runtime/clocks", "runtime/player"] {
        builder.functions(template, &runtime);
    }
    if has_joins {
        // A player's id is looked up by their UUID.
        let shared = [cx.objective("id"), cx.variable("format").objective, cx.user_variable("sum").objective];
        let all = inventory::objectives(builder, asked).into_iter().filter(|each| !shared.contains(&each.name));
        let personal = all.filter(|each| matches!(&*each.criterion, "dummy" | "deathCount")).map(|each| each.name);
        builder.functions("runtime/names", values! { personal: Vec::from_iter(personal) });
    }
    runtime.inventory = Inventory::take(builder, asked);
    for template in ["runtime/load", "runtime/upgrade", "runtime/uninstall", "server/retired"] {
        builder.functions(template, &runtime);
    }
    loading::lantern_load(builder, cx.id("load"));
    always
}

pub(super) fn test_reset(builder: &mut Builder) -> (Id, String) {
    let lines = builder.render("runtime/test_reset", ());
    (builder.cx.id("internal/reset_for_test"), lines.iter().flat_map(|Line { text, .. }| [text, "\n"]).collect())
}
