//! How a pack starts.

use twinec_game::{Id, IdOrTag};

use crate::lower::Builder;
use crate::pack::Resource;

/// The files of the Lantern Load convention, which lets packs load in a known order and see each other.
pub(super) fn lantern_load(builder: &mut Builder, load: Id) {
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
    let lines = builder.render("runtime/lantern_init", ());
    builder.add_as(shared("_private/init"), Resource::Function(lines));
}
