//! The action `blast`.

use serde_json::json;

use crate::lower::Builder;
use crate::lower::actions::Actor;
use crate::lower::runtime::Shared;
use crate::spec::tables::Blast;

pub fn command(builder: &mut Builder, path: &str, blast: &Blast, actor: Actor) -> String {
    let context = json!({
        "path": path,
        "damage": blast.damage.0,
        "radius": blast.radius.0,
        "is_suffered": matches!(actor, Actor::Victim | Actor::Sufferer),
        "culprit": !matches!(actor, Actor::Server | Actor::Sufferer | Actor::Anchor),
    });
    builder.functions("powers/blast", context);
    builder.uses(&[Shared::Blast, Shared::Creatures, Shared::Tameable]);
    builder.objectives(["hit_at"]);
    format!("function {}", builder.cx.id(path))
}
