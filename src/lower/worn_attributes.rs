//! What worn modifiers add to a player is saved with the player. When no modifier changes an attribute any more,
//! nothing else would take the last amount off.

use twinec_game::Id;

use super::Builder;
use super::runtime::Subscription;
use crate::spec::lock::Recorded;
use crate::update::WornAttribute;

/// `current` has this build's lines for the lock.
pub fn lower(builder: &mut Builder, current: &[Recorded]) {
    let (ns, mut former) = (builder.namespace(), builder.recorded::<WornAttribute>());
    current.iter().filter_map(Recorded::key_of::<WornAttribute>).for_each(|key| _ = former.remove(key));
    let removal = |key: &String| {
        let (attribute, operation) = key.split_once('/')?;
        let attribute = Id::parse(attribute).filter(|id| builder.cx.facts.has("attribute", id))?;
        let modifier = Id::parse(&format!("{ns}:worn/{operation}"))?;
        Some(builder.line(format!("attribute @s {attribute} modifier remove {modifier}")))
    };
    let lines: Vec<_> = former.keys().filter_map(removal).collect();
    if lines.is_empty() {
        return;
    }
    let function = builder.function("internal/former_attributes/remove", lines);
    let for_all = vec![builder.line(format!("execute as @a run function {function}"))];
    let load = builder.function("internal/former_attributes/load", for_all);
    builder.subscribe(Subscription::Load(load));
    builder.subscribe(Subscription::Join { function: function.clone(), only_first: false });
    builder.subscribe(Subscription::Restore(function));
}
