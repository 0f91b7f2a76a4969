//! The one runtime that every system shares: loader, clocks, new-entity scan, player store and uninstaller.

mod loading;
mod players;
mod scan;
mod shared;
mod subscription;

use serde_json::json;
pub use shared::Shared;
pub use subscription::{Gathered, Subscription};
use twinec_game::Id;
use twinec_game::nbt::quote;

use super::{Builder, pack_name};
use crate::pack::Line;
use crate::spec::Spec;

/// Stamped on the world. Raise it, with a migration in `load`, when what packs keep there changes shape.
pub const WORLD_FORMAT: i32 = 2;
/// Ticks between looks at where each player is.
pub const ROAM_PERIOD: i32 = 20;

pub fn version_of(spec: &Spec) -> &str {
    spec.pack.version.as_ref().map_or("1.0.0", |version| version)
}

pub fn lower(builder: &mut Builder, all: &Gathered) {
    all.clashes.iter().for_each(|name| builder.check_variable(name, &[name]));
    let scans = !all.watched.is_empty();
    let has_joins = !all.joins.is_empty() || !all.whiles.is_empty() || !all.roams.is_empty();
    let mut context = json!(all);
    (context["scans"], context["has_joins"]) = (json!(scans), json!(has_joins));
    let mut clocks = all.clocks.clone();
    if scans || has_joins || !all.polls.is_empty() {
        clocks.entry(1).or_default();
    }
    let roam = builder.cx.id("internal/roam");
    if !all.roams.is_empty() {
        builder.templated(roam.path(), "runtime/roam", context.clone());
        let call = subscription::Call { function: &roam, switch: None, as_players: true };
        clocks.entry(ROAM_PERIOD).or_default().push(call);
    }
    let clock = |(period, calls): (i32, _)| {
        let path = if period == 1 { "tick".into() } else { format!("internal/clock/{period}") };
        json!({ "path": path, "period": period, "calls": calls })
    };
    context["clocks"] = clocks.into_iter().map(clock).collect();
    let periods = |(tag, periods): (_, &std::collections::BTreeMap<_, _>)| json!([tag, Vec::from_iter(periods)]);
    context["whiles"] = all.whiles.iter().map(periods).collect();
    context["name"] = quote(&pack_name(builder.cx.spec)).into();
    context["version"] = quote(version_of(builder.cx.spec)).into();
    context["status"] = loading::load_status(builder).into();
    context["format"] = WORLD_FORMAT.into();
    players::lower(builder, all, has_joins, &mut context);

    let mut shared = all.shared.clone();
    if scans {
        scan::lower(builder, all);
        shared.extend([Shared::Mobs, Shared::Tameable]);
    }
    context["scratch"] = json!(shared.into_iter().flat_map(|each| each.lower(builder)).collect::<Vec<_>>());
    for template in ["clocks", "load", "uninstall", "player"] {
        builder.functions(&format!("runtime/{template}"), context.clone());
    }
    loading::lantern_load(builder, builder.cx.id("load"));
}

pub fn test_reset(builder: &mut Builder) -> (Id, String) {
    let lines = builder.render("runtime/test_reset", json!({}));
    (builder.cx.id("internal/reset_for_test"), lines.iter().flat_map(|Line { text, .. }| [text, "\n"]).collect())
}
