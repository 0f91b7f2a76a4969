//! The objectives that worlds hold. One that the spec drops keeps its scores, until the pack is uninstalled.

use super::Builder;
use super::runtime::{Gathered, Subscription};
use crate::update::Objective;

pub fn lower(builder: &mut Builder, subscriptions: &[Subscription]) {
    let mut dropped = builder.recorded::<Objective>();
    for (name, criterion) in Gathered::new(subscriptions).objectives {
        dropped.remove(name);
        builder.record(name, &Objective(criterion.into()));
    }
    dropped.retain(|name, _| name.chars().all(crate::game::reader::is_word_char));
    if !dropped.is_empty() {
        let remove = |name| builder.line(format!("scoreboard objectives remove {}.{name}", builder.namespace()));
        let lines = dropped.keys().map(remove).collect();
        let function = builder.function("internal/remove_former_objectives", lines);
        builder.subscribe(Subscription::Uninstall(function));
    }
}
