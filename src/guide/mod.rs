//! The HTML guide to a spec. Each system describes its pages as data, and `html` draws them all alike.

pub(crate) mod adventure;
mod chart;
pub(crate) mod enchantments;
mod html;
mod icons;
pub(crate) mod items;
pub(crate) mod lava;
pub(crate) mod loot;
pub(crate) mod mobs;
pub(crate) mod modifiers;
mod page;
pub(crate) mod paintings;
pub(crate) mod plants;
pub(crate) mod recipes;
pub(crate) mod spawns;
pub(crate) mod stages;
mod stats;
pub(crate) mod structures;
pub(crate) mod towers;
pub(crate) mod trades;
mod words;

use std::collections::BTreeMap;

pub(crate) use page::Page;
use page::{Card, Cell, Chart, Line, Part, Picture, href};
use rustc_hash::FxHashMap;
use twinec_game::facts::Facts;
use twinec_game::files::Index;
use twinec_game::{Id, IdOrTag};
use twinec_report::Report;
use words::Named;

use crate::compile::{Compiled, Packs};
use crate::lock::Lock;
use crate::lower::lower;
use crate::model::{Model, title_case};
use crate::pack::{Pack, Stack};
use crate::project::Project;
use crate::systems::SYSTEMS;

/// What every system's pages may read.
pub(crate) struct Context<'a> {
    model: &'a Model,
    facts: &'static Facts,
    pack: &'a Pack,
    files: &'a Packs,
    index: Index<'a>,
    lock: &'a Lock,
    /// PNGs, by the id of the spec's item.
    icons: FxHashMap<String, Vec<u8>>,
}

/// The guide's files, by path. `compiled` is what the project compiles to.
pub(crate) fn guide(project: &Project, compiled: &Compiled) -> Result<BTreeMap<String, Vec<u8>>, minijinja::Error> {
    // Whatever there is to report, compiling has reported.
    let mut report = Report::default();
    let model = Model::load(project, Some(compiled.version), &mut report);
    let lowered = lower(&model, project, &mut report);
    let (facts, files) = (model.facts, &compiled.packs);
    let index = Index::new(files.played(), facts);
    let icons = icons::draw(&model, &index);
    let cx = Context { model: &model, facts, pack: &lowered.pack, files, index, lock: &lowered.lock, icons };

    let pages = SYSTEMS.iter().flat_map(|system| (system.pages)(&cx));
    let mut files = html::render(&cx, &pages.filter(|page| !page.cards.is_empty()).collect::<Vec<_>>())?;
    files.extend(cx.icons.into_iter().map(|(item, png)| (icon_path(&item), png)));
    Ok(files)
}

fn icon_path(item: &str) -> String {
    format!("icons/{item}.png")
}

impl Context<'_> {
    fn namespace(&self) -> &str {
        self.model.namespace()
    }

    fn item(&self, item: &Id) -> Cell {
        self.item_by_id(&IdOrTag::Id(item.clone()), 1)
    }

    /// The spec's own items get their icon and a link.
    fn item_by_id(&self, item: &IdOrTag, count: i32) -> Cell {
        let id = item.id();
        match self.model.items.get(id.path()).filter(|_| !item.is_tag() && !id.is_vanilla()) {
            Some(own) => Cell::Item {
                name: own.name.clone(),
                icon: self.icons.contains_key(&own.id).then(|| icon_path(&own.id)),
                href: Some(href("items", &own.id)),
                count,
            },
            None => {
                let name = format!("{}{}", if item.is_tag() { "Any " } else { "" }, title_case(id.path()));
                Cell::Item { name, icon: None, href: None, count }
            }
        }
    }

    /// The spec's item that a stack is, or else its vanilla item.
    fn identify(&self, stack: &Stack) -> Id {
        let data = stack.components.get("minecraft:custom_data");
        match data.and_then(|data| data[self.namespace()]["id"].as_str()) {
            Some(own) => Id::new(self.namespace(), own),
            None => self.behind_base(&stack.item),
        }
    }

    /// The spec's item that has reserved this base, or else the base.
    fn behind_base(&self, base: &Id) -> Id {
        self.lock.bases.get(base).map_or_else(|| base.clone(), |own| Id::new(self.namespace(), own))
    }

    /// A loot table, with a link to its odds if it is the spec's.
    fn loot(&self, table: &Id) -> Cell {
        match self.own_loot(table) {
            Some(own) => Cell::Link { text: title_case(own), href: href("loot", own) },
            None => table.name().into(),
        }
    }

    fn own_loot(&self, table: &Id) -> Option<&str> {
        self.model.loot.get(table.path()).filter(|_| table.namespace() == self.namespace()).map(|own| &*own.id)
    }

    /// Whether the list has the id, or a tag that holds it. The built packs know the hand-written tags too.
    fn is_among(&self, registry: &str, id: &Id, listed: &[IdOrTag]) -> bool {
        listed.iter().any(|each| match each {
            IdOrTag::Id(other) => other == id,
            IdOrTag::Tag(tag) => self.tag_members(registry, tag).contains(id),
        })
    }

    fn tag_members(&self, registry: &str, tag: &Id) -> Vec<Id> {
        self.index.members(registry, tag).into_iter().flatten().collect()
    }
}
