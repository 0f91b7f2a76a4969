//! The action `launch`.

use crate::lower::runtime::Shared;
use crate::lower::{Builder, values};
use crate::model::actions::Launch;
use crate::pack::{Command, Resource};

/// An enchantment's level stands for a speed: this level for none, and each other for so many blocks a tick more.
const STILL: i32 = 128;
const STEP: f64 = 0.04;

pub(super) fn command(builder: &mut Builder, path: &str, Launch { up, forward }: &Launch) -> Command {
    builder.uses(&[Shared::Launch]);
    // As plain decimals, which a template would not write for a tiny number.
    let [up, down, forward] = [*up, -up, *forward].map(|speed| format!("{speed:.3}"));
    Command::call(&builder.templated(&format!("{path}/launch"), "actions/launch", values! { up, down, forward }))
}

pub(crate) fn lower_shared(builder: &mut Builder) {
    let (speeds, then) = ([f64::from(1 - STILL) * STEP, STEP], builder.cx.id("internal/launch/end"));
    for (name, direction) in [("ahead", [0, 0, 1]), ("above", [0, 1, 0])] {
        builder.add(&format!("internal/launch/{name}"), Resource::Impulse { direction, speeds, then: then.clone() });
    }
    builder.functions("actions/launching", values! { still: STILL, per_block: (1.0 / STEP).round() });
}
