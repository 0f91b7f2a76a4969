//! What a pack needs on a server that people live in: settings, updates, removal and a self-test.

pub mod definitions;
pub mod self_test;
pub mod settings;
pub mod updates;

use serde_json::json;

use super::Builder;
use super::runtime::Gathered;

/// The functions that only the retired pack holds.
pub fn lower_retired(builder: &mut Builder, all: &Gathered) {
    let mut context = json!(all);
    context["scans"] = json!(!all.watched.is_empty());
    context["tags"] = json!(all.whiles.keys().collect::<Vec<_>>());
    builder.functions("server/retired", context);
}
