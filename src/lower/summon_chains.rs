//! Events that answer a new entity by summoning one, and so on without end.

use twinec_common::graph::Graph;
use twinec_game::Id;
use twinec_report::Diagnostic;

use super::builder::Output;
use super::{Builder, Context};
use crate::spec::tables::EventKind;
use crate::spec::values::Name;

pub fn check(cx: &Context) -> Output {
    let mut steps = Vec::new();
    for event in cx.spec.events.entries.iter().filter(|event| event.on == EventKind::NewEntity) {
        let watched = event.types.0.iter().filter_map(|name| cx.names.id_or_tag("entity_type", name).ok());
        let kinds: Vec<_> = watched.flat_map(|each| cx.members("entity_type", &each)).collect();
        let always = event.actions.0.iter().filter(|action| action.condition.is_none());
        for (name, made) in
            always.filter_map(|action| action.summon.as_ref()).filter_map(|name| Some((name, body(cx, name)?)))
        {
            steps.extend(kinds.iter().map(|kind| (kind.clone(), made.clone(), name)));
        }
    }
    let Some((.., first)) = steps.first() else { return Output::default() };
    let graph = Graph::new(steps.iter().map(|(from, to, _)| (from, to)));
    Builder::run(cx, &first.span, |builder| {
        for ((from, to, name), _) in steps.iter().zip(graph.loops()).filter(|(_, on)| on.is_some()) {
            let (from, to) = (from.short(), to.short());
            let message = format!("this chain never ends: `{from}` makes `{to}`, which leads to `{from}` again");
            builder.report(Diagnostic::error(&name.span, message).hint("give the action an `if`"));
        }
    })
}

/// The type of what the action `summon` makes.
fn body(cx: &Context, name: &Name) -> Option<Id> {
    let own = name.strip_prefix(&format!("{}:", cx.names.namespace)).unwrap_or(name);
    cx.names.id("entity_type", cx.spec.creatures.get(own).map_or(name, |creature| &creature.base)).ok()
}
