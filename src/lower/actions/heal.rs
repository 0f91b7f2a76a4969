//! The action `heal`.

use super::numbers::{Limits, Numbers};
use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::lower::values;
use crate::model::Figure;
use crate::pack::Command;

/// The most health that anything can have.
const MOST_HEALTH: i32 = 1024;

pub(super) fn command(builder: &mut Builder, path: &str, points: &Figure<f64>, numbers: &mut Numbers) -> Command {
    builder.uses(&[Shared::Heal, Shared::HealPlayer]);
    let hundredths = points.clone().map(|points| (points.min(MOST_HEALTH.into()) * 100.0).round() as i32);
    if hundredths.formula().is_some() {
        numbers.hold(&hundredths, builder.cx.variable("heal"), Limits::hundredths(MOST_HEALTH));
    }
    Command::call(&builder.templated(path, "powers/heal", values! { hundredths: hundredths.fixed() }))
}
