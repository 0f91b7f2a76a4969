//! Mobs that the spawners of old towers name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use twinec_game::Id;

use super::own_id;
use crate::lock::Record;
use crate::lower::Builder;
use crate::pack::Command;

/// The entity type, by the name of the mob's function.
#[derive(Serialize, Deserialize)]
pub(super) struct MobRecord(pub String);

impl Record for MobRecord {
    const SECTION: &'static str = "tower_mobs";
}

/// Records the mobs, each with its type and its command, and gives the commands of those and of all earlier ones. A
/// mob that is gone becomes a plain one of its type.
pub(crate) fn mobs(builder: &mut Builder, current: BTreeMap<String, (Id, Command)>) -> BTreeMap<String, Command> {
    let mut commands = BTreeMap::new();
    for (name, MobRecord(kind)) in builder.recorded() {
        let kind = Id::parse(&kind).filter(|kind| builder.cx.facts.has("entity_type", kind));
        commands
            .extend(kind.filter(|_| own_id(builder, &name).is_some()).map(|kind| (name, Command::summon(&kind, None))));
    }
    for (name, (kind, command)) in current {
        builder.record(&name, &MobRecord(kind.to_string()));
        commands.insert(name, command);
    }
    commands
}
