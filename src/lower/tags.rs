//! `[tag.*]`, and the members of a tag as far as the spec and vanilla give them.

use rustc_hash::FxHashSet;
use twinec_game::{Id, IdOrTag};

use super::builder::Output;
use super::{Builder, Context};
use crate::pack::Resource;
use crate::spec::Entry;
use crate::spec::values::{Name, Strings};

pub fn lower(cx: &Context) -> Output {
    let registries = cx
        .spec
        .tags
        .by_registry()
        .into_iter()
        .map(|(registry, tags)| cx.each(tags, |builder, tag| lower_tag(builder, registry, tag)));
    registries.fold(Output::default(), Output::join)
}

fn lower_tag(builder: &mut Builder, registry: &'static str, tag: &Entry<Vec<Name>>) {
    let names = Strings(tag.value.clone());
    let members = if registry == "item" { builder.bases_of(&names) } else { builder.resolve_all(registry, &names) };
    builder.add_as(builder.cx.tag_id(tag), Resource::Tag { registry, members, required: true });
}

impl Context<'_> {
    fn tag_id(&self, tag: &Entry<Vec<Name>>) -> Id {
        Id::parse(&tag.id).filter(|_| tag.id.contains(':')).unwrap_or_else(|| self.id(&tag.id))
    }

    /// The game's ids that `member` stands for; a custom item stands for its bases.
    pub fn members(&self, registry: &str, member: &IdOrTag) -> Vec<Id> {
        if !member.is_tag() && member.id().is_vanilla() {
            return vec![member.id().clone()];
        }
        let (mut open, mut seen, mut members) = (vec![member.clone()], FxHashSet::default(), Vec::new());
        while let Some(member) = open.pop() {
            match member {
                IdOrTag::Id(id) if registry == "item" && !id.is_vanilla() => {
                    members.extend(self.items.bases(id.path()))
                }
                IdOrTag::Id(id) => members.push(id),
                IdOrTag::Tag(tag) if seen.contains(&tag) => {}
                IdOrTag::Tag(tag) => {
                    let tables = self.spec.tags.by_registry().into_iter().filter(|(name, _)| *name == registry);
                    let own = tables.flat_map(|(_, tags)| [tags.get(tag.path()), tags.get(&tag.to_string())]);
                    let own = own.flatten().filter(|entry| self.tag_id(entry) == tag);
                    open.extend(
                        own.flat_map(|entry| entry.iter()).filter_map(|name| self.names.id_or_tag(registry, name).ok()),
                    );
                    open.extend(self.facts.tag(registry, &tag).unwrap_or_default());
                    seen.insert(tag);
                }
            }
        }
        members.reverse();
        members
    }
}
