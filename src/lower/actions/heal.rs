//! The action `heal`.

use serde_json::json;

use crate::lower::Builder;
use crate::lower::runtime::Shared;

/// The most health that anything can have.
const MOST_HEALTH: f64 = 1024.0;

pub fn command(builder: &mut Builder, path: &str, points: f64) -> String {
    builder.uses(&[Shared::Heal, Shared::HealPlayer]);
    builder.objectives(["healing"]);
    let hundredths = (points.min(MOST_HEALTH) * 100.0).round() as i32;
    format!("function {}", builder.templated(path, "powers/heal", json!({ "hundredths": hundredths })))
}
