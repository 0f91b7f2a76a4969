//! The action `heal`.

use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::lower::values;
use crate::pack::Command;

/// The most health that anything can have.
const MOST_HEALTH: f64 = 1024.0;

pub(super) fn command(builder: &mut Builder, path: &str, points: f64) -> Command {
    builder.uses(&[Shared::Heal, Shared::HealPlayer]);
    let hundredths = (points.min(MOST_HEALTH) * 100.0).round() as i32;
    Command::call(&builder.templated(path, "powers/heal", values! { hundredths }))
}
