//! The one scan for new entities. Most are ordinary mobs, so one test sets all the others aside.

use twinec_game::{Id, IdOrTag};

use super::Gathered;
use crate::lower::Builder;
use crate::lower::values;
use crate::pack::{EntityTest, Predicate, Resource};

pub(super) fn lower(builder: &mut Builder, all: &Gathered) {
    let (cx, facts) = (builder.cx, builder.cx.facts);
    builder.tag("entity_type", "internal/watched", all.watched.iter().cloned().collect());
    let (mut for_mobs, mut for_items, mut for_things) = (Vec::new(), Vec::new(), Vec::new());
    let sort_of = |kind: &Id| (facts.entity(kind).is_mob(), kind.short() == "item");
    for handler in &all.handlers {
        let kinds: Vec<_> = handler.types.iter().flat_map(|each| cx.members("entity_type", each)).collect();
        let selector = builder.entity_type(handler.call.function.path(), handler.types.to_vec());
        for (list, sort) in
            [(&mut for_mobs, (true, false)), (&mut for_items, (false, true)), (&mut for_things, (false, false))]
        {
            // A tag of another pack's may hold anything.
            if kinds.is_empty() || kinds.iter().any(|kind| sort_of(kind) == sort) {
                list.push(values! { r#type: selector.clone(), call: &handler.call, only: handler.only });
            }
        }
    }
    let [mobs, tame] = ["internal/mobs", "internal/tameable"].map(|path| IdOrTag::Tag(cx.id(path)));
    let unusual = vec![
        Predicate::Entity(EntityTest::Type(mobs)).is(false),
        Predicate::Entity(EntityTest::Type(tame)),
        Predicate::Named(cx.id("internal/apart")),
        Predicate::Entity(EntityTest::Nbt("{PersistenceRequired:1b}".into())),
    ];
    builder.add("internal/unusual", Resource::Predicate(Predicate::Any(unusual)));
    let context = values! { for_mobs, for_items, for_things, busy: all.busy, actives: &all.actives };
    builder.functions("runtime/scan", context);
}
