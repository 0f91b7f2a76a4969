//! The objectives that worlds hold. One that the spec drops keeps its scores, until the pack is uninstalled.

use twinec_game::reader::is_word_char;

use super::Builder;
use super::runtime::{Gathered, Subscription};
use crate::update::Objective;

pub fn lower(builder: &mut Builder, subscriptions: &[Subscription]) {
    let (ns, mut dropped, mut renewals) = (builder.namespace(), builder.recorded::<Objective>(), Vec::new());
    for (name, criterion) in Gathered::new(subscriptions).objectives {
        let mut criteria = dropped.remove(name).map(|Objective(earlier)| earlier).unwrap_or_default();
        criteria.insert(criterion.into());
        // The game leaves an objective that exists as it is. One that counts a statistic holds nothing of worth.
        if criteria.len() > 1 && criterion != "dummy" {
            renewals.extend([format!("remove {ns}.{name}"), format!("add {ns}.{name} {criterion}")]);
        }
        builder.record(name, &Objective(criteria));
    }
    let is_name = |name: &&String| name.chars().all(is_word_char);
    // Each is added first, since validators take an objective that nothing adds for a slip of the pen.
    let removal = |name| [format!("add {ns}.{name} dummy"), format!("remove {ns}.{name}")];
    let removals = dropped.keys().filter(is_name).flat_map(removal).collect();
    let mut function = |path, commands: Vec<String>| {
        let lines: Vec<_> = commands.iter().map(|it| builder.line(format!("scoreboard objectives {it}"))).collect();
        (!lines.is_empty()).then(|| builder.function(path, lines))
    };
    let renew = function("internal/renew_objectives", renewals).map(Subscription::Load);
    let remove = function("internal/remove_former_objectives", removals).map(Subscription::Uninstall);
    renew.into_iter().chain(remove).for_each(|subscription| builder.subscribe(subscription));
}
