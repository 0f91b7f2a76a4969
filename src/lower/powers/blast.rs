//! The action `blast`.

use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::lower::values;
use crate::model::actions::{Actor, Blast};
use crate::pack::Command;

pub(crate) fn command(builder: &mut Builder, path: &str, blast: &Blast, actor: Actor) -> Command {
    let context = values! {
        path,
        damage: blast.damage.0,
        radius: blast.radius.0,
        is_suffered: matches!(actor, Actor::Victim | Actor::Sufferer),
        culprit: !matches!(actor, Actor::Server | Actor::Sufferer | Actor::Anchor),
    };
    builder.functions("powers/blast", context);
    builder.uses(&[Shared::Blast, Shared::Creatures, Shared::Tameable]);
    Command::call(&builder.cx.id(path))
}
