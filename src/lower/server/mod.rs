//! What a pack needs on a server that people live in: settings, updates, removal and a self-test.

pub(super) mod definitions;
pub(super) mod self_test;
pub(super) mod settings;
mod trade_probes;
pub(crate) mod updates;
