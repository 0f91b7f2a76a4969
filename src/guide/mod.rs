//! The HTML guide to a spec. Each system describes its pages as data, and `html` draws them all alike.

mod chart;
mod html;
mod icons;
mod items;
mod lava;
mod loot;
mod mobs;
mod page;
mod recipes;
mod stages;
mod stats;
mod towers;
pub mod words;

use std::collections::BTreeMap;

pub use page::{Card, Cell, Chart, Line, Page, Part, Picture, href};
use rustc_hash::FxHashMap;
use twinec_game::facts::Facts;
use twinec_game::files::{Files, Index};
use twinec_game::{Id, IdOrTag};
use twinec_report::Report;

use crate::compile::Compiled;
use crate::lower::lower;
use crate::pack::{Pack, Stack};
use crate::spec::tables::title_case;
use crate::spec::values::Name;
use crate::spec::{Lock, Names, Project, Spec};

/// What every system's pages may read.
pub struct Context<'a> {
    pub spec: &'a Spec,
    pub project: &'a Project,
    pub facts: &'static Facts,
    pub names: Names<'a>,
    pub pack: &'a Pack,
    pub files: &'a [Files; 3],
    index: Index<'a>,
    lock: &'a Lock,
    /// PNGs, by the id of the spec's item.
    icons: FxHashMap<String, Vec<u8>>,
}

/// The guide's files, by path. `compiled` is what the project compiles to.
pub fn guide(project: &Project, compiled: &Compiled) -> Result<BTreeMap<String, Vec<u8>>, minijinja::Error> {
    // Whatever there is to report, compiling has reported.
    let (version, mut report) = (compiled.version, Report::default());
    let (spec, _) = Spec::load(project, Some(version), &mut report);
    let lowered = lower(&spec, project, version, &mut report);
    let (facts, files) = (version.facts(), &compiled.packs);
    let index = Index::new(&files[..2], facts);
    let icons = icons::draw(&spec, &index);
    let names = Names::new(&spec, facts);
    let cx =
        Context { spec: &spec, project, facts, names, pack: &lowered.pack, files, index, lock: &lowered.lock, icons };

    let own = [
        items::page(&cx),
        recipes::page(&cx),
        loot::page(&cx),
        mobs::page(&cx),
        mobs::modifiers(&cx),
        stages::page(&cx),
    ];
    let pages = own.into_iter().chain(towers::pages(&cx)).chain(lava::pages(&cx));
    let mut files = html::render(&cx, &pages.filter(|page| !page.cards.is_empty()).collect::<Vec<_>>())?;
    files.extend(cx.icons.into_iter().map(|(item, png)| (icon_path(&item), png)));
    Ok(files)
}

fn icon_path(item: &str) -> String {
    format!("icons/{item}.png")
}

impl Context<'_> {
    /// An item or an item tag as a spec names it. The spec's own items get their icon and a link.
    pub fn item(&self, name: &Name, count: i32) -> Cell {
        match self.names.id_or_tag("item", name) {
            Ok(item) => self.item_by_id(&item, count),
            Err(_) => words::name(name).into(),
        }
    }

    pub fn item_by_id(&self, item: &IdOrTag, count: i32) -> Cell {
        let id = item.id();
        match self.spec.items.get(id.path()).filter(|_| !item.is_tag() && !id.is_vanilla()) {
            Some(own) => Cell::Item {
                name: own.display_name(),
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
        match data.and_then(|data| data[self.names.namespace]["id"].as_str()) {
            Some(own) => Id::new(self.names.namespace, own),
            None => self.behind_base(&stack.item),
        }
    }

    /// The spec's item that has reserved this base, or else the base.
    fn behind_base(&self, base: &Id) -> Id {
        self.lock.bases.get(base).map_or_else(|| base.clone(), |own| Id::new(self.names.namespace, own))
    }

    /// A loot table, with a link to its odds if it is the spec's.
    pub fn loot(&self, name: &Name) -> Cell {
        match self.own_loot(name) {
            Some(own) => Cell::Link { text: title_case(own), href: href("loot", own) },
            None => words::name(name).into(),
        }
    }

    fn own_loot(&self, name: &Name) -> Option<&str> {
        let id = self.names.id("loot_table", name).ok().filter(|id| id.namespace() == self.names.namespace)?;
        Some(&self.spec.loot.get(id.path())?.id)
    }

    /// The ids that names and tags come to.
    pub fn members(&self, registry: &str, names: &[Name]) -> Vec<Id> {
        let members = |name: &Name| match self.names.id_or_tag(registry, name) {
            Ok(IdOrTag::Id(id)) => vec![id],
            Ok(IdOrTag::Tag(tag)) => self.tag_members(registry, &tag),
            // `names` does not know the hand-written tags.
            Err(_) => self.tag_members(registry, &Id::new(self.names.namespace, words::path(name))),
        };
        names.iter().flat_map(members).collect()
    }

    fn tag_members(&self, registry: &str, tag: &Id) -> Vec<Id> {
        self.index.members(registry, tag).into_iter().flatten().collect()
    }
}
