//! How a pack starts.

use serde_json::json;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::pack::Resource;

/// The pack's version as one number that never falls from release to release.
pub fn load_status(builder: &mut Builder) -> i32 {
    let Some(version) = &builder.cx.spec.pack.version else { return 1_000_000 };
    let numbers = version.split(['-', '+']).next().unwrap_or_default().split('.');
    let parts: Option<Vec<i32>> = numbers.map(|part| part.parse().ok().filter(|n| (0..1000).contains(n))).collect();
    let Some(parts) = parts.filter(|parts| parts.len() <= 3) else {
        let error = Diagnostic::error(&version.span, format!("`{}` is not a version", version.value));
        builder.report(error.hint("write up to three numbers below 1000, as in \"1.2.0\""));
        return 0;
    };
    parts.iter().zip([1_000_000, 1000, 1]).map(|(part, place)| part * place).sum()
}

/// The files of the Lantern Load convention, which lets packs load in a known order and see each other.
pub fn lantern_load(builder: &mut Builder, load: Id) {
    let shared = |path| Id::new("load", path);
    let mut tag = |id, members, required| builder.add_as(id, Resource::Tag { registry: "function", members, required });
    tag(Id::vanilla("load"), vec![IdOrTag::Tag(shared("_private/load"))], true);
    tag(shared("_private/load"), vec![IdOrTag::Tag(shared("_private/init"))], true);
    tag(
        shared("_private/load"),
        ["pre_load", "load", "post_load"].map(|stage| IdOrTag::Tag(shared(stage))).into(),
        false,
    );
    tag(shared("_private/init"), vec![IdOrTag::Id(shared("_private/init"))], true);
    // Optional, so that a fault in this pack cannot stop the others from loading.
    tag(shared("load"), vec![IdOrTag::Id(load)], false);
    let lines = builder.render("runtime/lantern_init", json!({}));
    builder.add_as(shared("_private/init"), Resource::Function(lines));
}
