//! What worn modifiers add to a player is saved with the player. When no modifier changes an attribute any more,
//! nothing else would take the last amount off.

use serde::{Deserialize, Serialize};
use twinec_game::Id;

use crate::lock::{Record, Recorded};
use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::pack::{Command, Selector, Stage};

/// That worn modifiers have changed an attribute of players, by the attribute and the operation: `armor/add_value`.
#[derive(Serialize, Deserialize)]
pub(crate) struct WornAttribute(pub bool);

impl Record for WornAttribute {
    const SECTION: &'static str = "worn_attributes";
}

/// `current` has this build's lines for the lock.
pub(crate) fn lower(builder: &mut Builder, current: &[Recorded]) {
    let (ns, mut former) = (builder.namespace(), builder.recorded::<WornAttribute>());
    current.iter().filter_map(Recorded::key_of::<WornAttribute>).for_each(|key| _ = former.remove(key));
    let removal = |key: &String| {
        let (attribute, operation) = key.split_once('/')?;
        let attribute = Id::parse(attribute).filter(|id| builder.cx.facts.has("attribute", id))?;
        let modifier = Id::parse(&format!("{ns}:worn/{operation}"))?;
        Some(builder.line(Command::remove_modifier(&attribute, &modifier)))
    };
    let lines: Vec<_> = former.keys().filter_map(removal).collect();
    if lines.is_empty() {
        return;
    }
    let function = builder.function("internal/former_attributes/remove", lines);
    let for_all = vec![builder.line(Command::call(&function).after([Stage::As(Selector::new('a'))]))];
    let load = builder.function("internal/former_attributes/load", for_all);
    builder.subscribe(Subscription::Load(load));
    builder.subscribe(Subscription::Join { function: function.clone(), only_first: false });
    builder.subscribe(Subscription::Restore(function));
}
