//! The objectives that worlds hold. One that the spec drops keeps its scores, until the pack is uninstalled.

use twinec_game::reader::is_word_char;

use super::Builder;
use super::runtime::{Gathered, Subscription};
use crate::lock::Record;
use crate::pack::Command;

/// Every criterion that a scoreboard objective has had, by its name after the namespace.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Objective(pub std::collections::BTreeSet<String>);

impl Record for Objective {
    const SECTION: &'static str = "objectives";
}

pub fn lower(builder: &mut Builder, subscriptions: &[Subscription]) {
    let (cx, mut dropped, mut renewals) = (builder.cx, builder.recorded::<Objective>(), Vec::new());
    for (name, criterion) in Gathered::new(subscriptions).objectives {
        let mut criteria = dropped.remove(name).map(|Objective(earlier)| earlier).unwrap_or_default();
        criteria.insert(criterion.into());
        // The game leaves an objective that exists as it is. One that counts a statistic holds nothing of worth.
        if criteria.len() > 1 && criterion != "dummy" {
            let name = cx.objective(name);
            renewals.extend([Command::remove_objective(&name), Command::add_objective(&name, criterion)]);
        }
        builder.record(name, &Objective(criteria));
    }
    let is_name = |name: &&String| name.chars().all(is_word_char);
    // Each is added first, since validators take an objective that nothing adds for a slip of the pen.
    let removal = |name: String| [Command::add_objective(&name, "dummy"), Command::remove_objective(&name)];
    let removals = dropped.keys().filter(is_name).map(|name| cx.objective(name)).flat_map(removal).collect();
    let mut function = |path, commands: Vec<Command>| {
        let lines: Vec<_> = commands.into_iter().map(|command| builder.line(command)).collect();
        (!lines.is_empty()).then(|| builder.function(path, lines))
    };
    let renew = function("internal/renew_objectives", renewals).map(Subscription::Load);
    let remove = function("internal/remove_former_objectives", removals).map(Subscription::Uninstall);
    renew.into_iter().chain(remove).for_each(|subscription| builder.subscribe(subscription));
}
