//! `[tag.*]`

use twinec_game::IdOrTag;

use super::{Builder, Context, Output};
use crate::model::spawns::as_creature;
use crate::pack::Resource;

pub(crate) fn lower(cx: &Context) -> Output {
    cx.model.names.tags.iter().fold(Output::default(), |output, tag| {
        let members = match tag.registry {
            "item" => {
                // A shared base would bring in every item that has it.
                let is_kept = |member: &&IdOrTag| member.is_tag() || !cx.items.shares_base(cx, member.id());
                cx.items.as_lasting_bases(&Vec::from_iter(tag.members.iter().filter(is_kept).cloned()))
            }
            "entity_type" => tag.members.iter().filter(|kind| as_creature(kind).is_none()).cloned().collect(),
            _ => tag.members.clone(),
        };
        let resource = Resource::Tag { registry: tag.registry, members, required: true };
        Builder::run_onto(output, cx, &tag.span, |builder| drop(builder.add_as(tag.id.clone(), resource)))
    })
}
