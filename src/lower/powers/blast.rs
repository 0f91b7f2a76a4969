//! The action `blast`.

use serde_json::json;

use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::spec::tables::Blast;

pub fn command(builder: &mut Builder, path: &str, blast: &Blast) -> String {
    if blast.radius.0 > 64.0 {
        builder.error(&blast.radius.span, "a blast reaches at most 64 blocks");
    }
    let id = builder.cx.id(path);
    builder.functions(
        "powers/blast",
        json!({ "path": path, "path_id": id, "damage": blast.damage.0, "radius": blast.radius.0 }),
    );
    builder.uses(&[Shared::Blast, Shared::Creatures, Shared::Tameable]);
    builder.objectives(["blast_at"]);
    format!("function {id}")
}
