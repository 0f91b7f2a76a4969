//! Telling who has logged in, and keeping each account's scores with it.

use serde_json::{Value, json};

use super::Gathered;
use crate::lower::Builder;
use crate::pack::{EntityTest, Predicate, Resource};

const LEAVE_GAME: &str = "minecraft.custom:minecraft.leave_game";

pub fn lower(builder: &mut Builder, all: &Gathered, has_joins: bool, context: &mut Value) {
    let named = |test: fn(&str) -> bool| {
        all.objectives.iter().filter(move |(_, criterion)| test(criterion)).map(|(name, _)| *name)
    };
    let leavings = named(|criterion| criterion == LEAVE_GAME).chain(["left"]).chain(has_joins.then_some("away"));
    context["leavings"] = leavings.collect();
    builder.add("internal/unticked", Resource::Predicate(Predicate::Entity(EntityTest::Unticked)));
    if has_joins {
        let personal: Vec<_> = named(|criterion| matches!(criterion, "dummy" | "deathCount")).collect();
        builder.functions("runtime/names", json!({ "personal": personal }));
    }
}
