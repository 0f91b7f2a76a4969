//! The one runtime that every system shares: loader, clocks, new-entity scan, player store and uninstaller.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{Builder, pack_name};
use crate::game::nbt::quote;
use crate::game::{Id, IdOrTag};
use crate::pack::{Line, Resource};
use crate::report::Diagnostic;
use crate::spec::Spec;

/// Stamped on the world. Raise it, with a migration in `load`, when what packs keep there changes shape.
const WORLD_FORMAT: i32 = 1;

#[derive(Clone, Debug)]
pub enum Subscription {
    /// A dummy objective, by its name after the namespace.
    Objective(String),
    /// Likewise, with its criterion.
    Statistic(&'static str, &'static str),
    /// Runs every tick, as the players that a selector's filter finds.
    Poll {
        filter: String,
        function: Id,
    },
    /// Runs every tick, in place of the new-entity handlers, as entities of these types that are tagged `busy`.
    Busy {
        types: Vec<IdOrTag>,
        function: Id,
    },
    /// A fake player of `<ns>.var` that is set on every load.
    Variable(String, i32),
    /// The fake player `#<n>`.
    Constant(i32),
    Load(Id),
    Clock {
        period: i32,
        function: Id,
        as_players: bool,
    },
    Join {
        function: Id,
        only_first: bool,
    },
    /// With `is_last`, later subscribers are skipped for those entities.
    NewEntity {
        types: Vec<IdOrTag>,
        function: Id,
        is_last: bool,
    },
    /// Runs on uninstalling, as each loaded entity that the scan has seen.
    ForgetEntity(Id),
    Uninstall(Id),
    /// Gives a player back what the pack holds of theirs. Runs as and at each online player on uninstalling, and in a
    /// retired pack at each join, so it must work with no clock running and do nothing the second time.
    Restore(Id),
    /// Likewise for an entity of the pack's own, as and at each loaded one with this tag after the namespace.
    Clean {
        tag: &'static str,
        function: Id,
    },
    /// A storage after the namespace, and a key in it that uninstalling removes.
    Stored(&'static str, &'static str),
    /// A dimension that belongs to one system, and that the others leave alone.
    Apart(Id),
}

pub fn version_of(spec: &Spec) -> &str {
    spec.pack.version.as_ref().map_or("1.0.0", |version| version)
}

pub fn lower(builder: &mut Builder, subscriptions: &[Subscription]) {
    let (mut objectives, mut polls, mut busy) = (BTreeMap::new(), Vec::new(), None);
    let mut variables = BTreeMap::new();
    let mut clocks = BTreeMap::<i32, Vec<_>>::new();
    let [mut loads, mut joins, mut handlers, mut forgets, mut uninstalls] = [const { Vec::new() }; 5];
    let [mut restores, mut cleans, mut apart] = [const { Vec::new() }; 3];
    let mut stored = BTreeSet::new();
    let mut watched = BTreeSet::new();
    for subscription in subscriptions {
        match subscription {
            Subscription::Objective(name) => drop(objectives.insert(name.as_str(), "dummy")),
            Subscription::Statistic(name, criterion) => drop(objectives.insert(name, criterion)),
            Subscription::Poll { filter, function } => polls.push(json!({ "filter": filter, "function": function })),
            Subscription::Busy { types, function } => {
                watched.extend(types.iter().cloned());
                busy = Some(function);
            }
            Subscription::Variable(name, value) => drop(variables.insert(name.clone(), value)),
            Subscription::Constant(value) => drop(variables.insert(value.to_string(), value)),
            Subscription::Load(function) => loads.push(json!(function)),
            Subscription::Clock { period, function, as_players } => {
                clocks.entry(*period).or_default().push(json!({ "function": function, "as_players": as_players }));
            }
            Subscription::Join { function, only_first } => {
                joins.push(json!({ "function": function, "only_first": only_first }))
            }
            Subscription::NewEntity { types, function, is_last } => {
                watched.extend(types.iter().cloned());
                let kind = builder.entity_type(function.path(), types.clone());
                handlers.push(json!({ "type": kind, "function": function, "is_last": is_last }));
            }
            Subscription::ForgetEntity(function) => forgets.push(json!(function)),
            Subscription::Uninstall(function) => uninstalls.push(json!(function)),
            Subscription::Restore(function) => restores.push(json!(function)),
            Subscription::Clean { tag, function } => cleans.push(json!({ "tag": tag, "function": function })),
            Subscription::Stored(storage, key) => drop(stored.insert((storage, key))),
            Subscription::Apart(dimension) => apart.push(json!(dimension)),
        }
    }
    let (scans, has_joins) = (!watched.is_empty(), !joins.is_empty());
    if scans {
        builder.tag("entity_type", "internal/watched", watched.into_iter().collect());
        builder.templated(
            "internal/new_entity",
            "runtime/new_entity",
            json!({ "handlers": handlers, "busy": busy, "apart": apart }),
        );
    }
    if has_joins {
        builder.templated("internal/join", "runtime/join", json!({ "handlers": joins }));
    }
    if scans || has_joins {
        clocks.entry(1).or_default();
    }
    let clock = |(period, calls): (i32, _)| {
        let path = if period == 1 { "tick".into() } else { format!("internal/clock/{period}") };
        let [scans, has_joins] = [scans, has_joins].map(|wanted| wanted && period == 1);
        let context = json!({ "path": path, "period": period, "calls": calls, "polls": if period == 1 { &polls[..] } else { &[] }, "scans": scans, "has_joins": has_joins });
        json!({ "function": builder.templated(&path, "runtime/clock", context), "period": period })
    };
    let clocks: Vec<_> = clocks.into_iter().map(clock).collect();
    let context = json!({
        "name": quote(&pack_name(builder.cx.spec)),
        "version": quote(version_of(builder.cx.spec)),
        "status": load_status(builder),
        "format": WORLD_FORMAT,
        "objectives": objectives.keys().collect::<Vec<_>>(),
        "criteria": objectives,
        "variables": variables.into_iter().collect::<Vec<_>>(),
        "clocks": clocks,
        "scans": scans,
        "has_joins": has_joins,
        "loads": loads,
        "forgets": forgets,
        "uninstalls": uninstalls,
        "restores": restores,
        "cleans": cleans,
        "stored": stored,
    });
    let load = builder.templated("load", "runtime/load", context.clone());
    builder.templated("internal/refuse", "runtime/refuse", context.clone());
    builder.templated("uninstall", "runtime/uninstall", context);
    lantern_load(builder, load);
    for (path, template) in [("player/load", "load"), ("player/save", "save")] {
        builder.templated(path, "runtime/player_access", json!({ "verb": template }));
    }
    for part in ["identify", "find", "load", "save"] {
        builder.templated(&format!("internal/player/{part}"), &format!("runtime/player_{part}"), json!({}));
    }
}

/// The pack's version as one number that never falls from release to release.
fn load_status(builder: &mut Builder) -> i32 {
    let Some(version) = &builder.cx.spec.pack.version else { return 1_000_000 };
    let numbers = version.split(['-', '+']).next().unwrap_or_default().split('.');
    let parts: Option<Vec<i32>> = numbers.map(|part| part.parse().ok().filter(|n| (0..1000).contains(n))).collect();
    let Some(parts) = parts.filter(|parts| parts.len() <= 3) else {
        let error = Diagnostic::error(&version.span, format!("`{}` is not a version", version.value));
        builder.report(error.hint("write up to three numbers below 1000, as in \"1.2.0\""));
        return 0;
    };
    parts.iter().zip([1_000_000, 1000, 1]).map(|(part, place)| part * place).sum()
}

/// The files of the Lantern Load convention, which lets packs load in a known order and see each other.
fn lantern_load(builder: &mut Builder, load: Id) {
    let shared = |path| Id::new("load", path);
    let mut tag = |id, members, required| builder.add_as(id, Resource::Tag { registry: "function", members, required });
    tag(Id::vanilla("load"), vec![IdOrTag::Tag(shared("_private/load"))], true);
    tag(shared("_private/load"), vec![IdOrTag::Tag(shared("_private/init"))], true);
    tag(
        shared("_private/load"),
        ["pre_load", "load", "post_load"].map(|stage| IdOrTag::Tag(shared(stage))).into(),
        false,
    );
    tag(shared("_private/init"), vec![IdOrTag::Id(shared("_private/init"))], true);
    // Optional, so that a fault in this pack cannot stop the others from loading.
    tag(shared("load"), vec![IdOrTag::Id(load)], false);
    let lines = builder.render("runtime/lantern_init", json!({}));
    builder.add_as(shared("_private/init"), Resource::Function(lines));
}

pub fn test_reset(builder: &mut Builder) -> (Id, String) {
    let lines = builder.render("runtime/test_reset", json!({}));
    (builder.cx.id("internal/reset_for_test"), lines.iter().flat_map(|Line { text, .. }| [text, "\n"]).collect())
}
