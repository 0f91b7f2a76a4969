//! The function `reset`, which puts a map back to its start.

use super::scenery;
use crate::lower::runtime::{Gathered, Shared};
use crate::lower::{Builder, events, values};
use crate::model::events::Occasion;

pub(crate) fn lower(builder: &mut Builder, asked: &Gathered) {
    let (cx, adventure) = (builder.cx, &builder.cx.model.adventure);
    if !cx.model.is_map() {
        return;
    }
    let variables = adventure.variables.entries.iter().map(|variable| &variable.kept);
    let kept = variables.chain(adventure.quests.entries.iter().flat_map(|quest| [&quest.state, &quest.count]));
    // `*` reaches those who are offline too.
    let whose = |score: crate::pack::Score| format!("{} {}", score.holder.as_deref().unwrap_or("*"), score.objective);
    let context = values! {
        path: if cx.model.names.is_own("function", "reset") { "map/reset" } else { "reset" },
        scores: Vec::from_iter(kept.map(|kept| whose(cx.kept(kept)))),
        regions: Vec::from_iter(adventure.regions.entries.iter().map(|region| &region.id)),
        has_dialogs: !adventure.dialogs.entries.is_empty(),
        has_waits: asked.shared.contains(&Shared::Waits) || asked.shared.contains(&Shared::MobWaits),
        scheduled: &asked.scheduled,
        restores: scenery::lower_copies(builder, &asked.scenery),
        events: events::functions(cx, &Occasion::Reset),
    };
    builder.functions("adventure/reset", context);
}
