//! The guide to a spec. Each system describes its pages as data; `html` draws them all alike, and `pocket` makes the
//! texts for the guide in the game.

pub(crate) mod advancements;
pub(crate) mod adventure;
pub(crate) mod averages;
mod book;
mod chart;
pub(crate) mod difficulty;
pub(crate) mod enchantments;
pub(crate) mod events;
mod gear;
pub(crate) mod help;
mod html;
mod icons;
pub(crate) mod items;
pub(crate) mod lava;
pub(crate) mod loot;
pub(crate) mod mobs;
pub(crate) mod modifiers;
pub(crate) mod ores;
mod page;
pub(crate) mod paintings;
mod places;
pub(crate) mod plants;
pub(crate) mod pocket;
mod ranges;
pub(crate) mod recipes;
mod search;
mod sources;
pub(crate) mod spawns;
pub(crate) mod stages;
mod stats;
pub(crate) mod structures;
mod survival;
pub(crate) mod towers;
pub(crate) mod trades;
pub(crate) mod vanilla;
mod words;

use std::collections::BTreeMap;
use std::ops::Deref;

use book::Book;
pub(crate) use icons::GameAssets;
pub(crate) use page::Page;
use page::{Card, Cell, Chart, Line, Part, Picture, href};
use rustc_hash::FxHashMap;
use twinec_game::files::Index;
use twinec_report::Report;

use crate::compile::{Compiled, Packs};
use crate::lower::{Lowered, lower};
use crate::model::Model;
use crate::pack::{LootSource, Pack, Resource, Stack};
use crate::project::Project;
use crate::systems::SYSTEMS;

/// What every system's pages may read: the model, and what it was built into.
pub(crate) struct Context<'a> {
    book: Book<'a>,
    pack: &'a Pack,
    files: &'a Packs,
}

impl<'a> Deref for Context<'a> {
    type Target = Book<'a>;

    fn deref(&self) -> &Book<'a> {
        &self.book
    }
}

/// The guide's files, by path. `compiled` is what the project compiles to. `report` gets what the guide's author
/// should know.
pub(crate) fn guide(
    project: &Project,
    compiled: &Compiled,
    game: &GameAssets,
    report: &mut Report,
) -> Result<BTreeMap<String, Vec<u8>>, minijinja::Error> {
    // Whatever these have to report, compiling has reported.
    let model = Model::load(project, Some(compiled.version), &mut Report::default());
    let Lowered { pack, moved, .. } = lower(&model, project, &mut Report::default());
    let (index, stacks) = (Index::new(compiled.packs.played(), model.facts), stacks(&pack));
    let cx = Context { book: Book::new(&model, &stacks, &moved, Some(&index)), pack: &pack, files: &compiled.packs };

    let pages = SYSTEMS.iter().flat_map(|system| (system.pages)(&cx)).filter(|page| !page.cards.is_empty());
    let mut pages: Vec<_> = pages.collect();
    cx.explain_groups(pages.iter_mut().flat_map(|page| &mut page.cards));
    let files = html::render(&cx, &pages, &icons::draw(&cx, &pages, &index, game))?;
    survival::check(&cx, project, report);
    report.extend(cx.book.into_unsaid());
    Ok(files)
}

/// Each item's stack, from its own loot table.
fn stacks(pack: &Pack) -> FxHashMap<String, Stack> {
    let own = pack.resources.iter().filter_map(|placed| Some((placed.id.path().strip_prefix("item/")?, placed)));
    let stacks = own.filter_map(|(item, placed)| match &*placed.resource {
        Resource::LootTable(pools) => match &pools.first()?.entries.first()?.source {
            LootSource::Item(stack) => Some((item.into(), stack.clone())),
            _ => None,
        },
        _ => None,
    });
    stacks.collect()
}
