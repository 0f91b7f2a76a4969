//! The page of recipes, each as its station shows it.

use twinec_game::{Id, IdOrTag};

use super::{Card, Cell, Context, Page, Part, words};
use crate::model::title_case;
use crate::pack::{Ingredient, Recipe, Resource, Station};

pub(super) struct Listed<'a> {
    pub id: &'a Id,
    pub recipe: &'a Recipe,
    /// Whether it stands for one recipe for each dye.
    is_for_each_dye: bool,
}

pub(super) fn all<'a>(cx: &Context<'a>) -> Vec<Listed<'a>> {
    let recipes = cx.pack.resources.iter().filter_map(|placed| match &*placed.resource {
        Resource::Recipe { recipe, .. } => Some((&placed.id, &**recipe)),
        _ => None,
    });
    let listed = |(id, recipe): (&'a Id, &'a Recipe)| {
        let entry = id.path().rsplit_once('/').and_then(|(entry, dye)| Some((cx.model.recipes.get(entry)?, dye)));
        let dye = entry.filter(|_| cx.model.recipes.get(id.path()).is_none()).map(|(_, dye)| dye);
        dye.is_none_or(|dye| dye == "white").then_some(Listed { id, recipe, is_for_each_dye: dye.is_some() })
    };
    recipes.filter_map(listed).collect()
}

impl Listed<'_> {
    fn result(&self, cx: &Context) -> Cell {
        cx.item_by_id(&IdOrTag::Id(cx.identify(&self.recipe.result)), self.recipe.count)
    }

    pub(super) fn title(&self, cx: &Context) -> String {
        let name = self.result(cx).words();
        match &self.recipe.station {
            Station::MixDyes { .. } => format!("{name}, dyed"),
            _ if self.is_for_each_dye => format!("{name}, dyed"),
            Station::Cooking { kind, .. } => format!("{name}, by {}", kind.replace('_', " ")),
            Station::Stonecutting(_) => format!("{name}, by stonecutting"),
            _ => name,
        }
    }

    fn card(&self, cx: &Context) -> Card {
        let slot = |ingredient: &Ingredient| {
            let one = |item: &IdOrTag| match item {
                IdOrTag::Id(base) => cx.item_by_id(&IdOrTag::Id(cx.behind_base(base)), 1),
                tag => cx.item_by_id(tag, 1),
            };
            let mut options: Vec<_> = ingredient.iter().map(one).collect();
            // An item may have had several bases.
            options.dedup();
            Cell::Many(options)
        };
        let in_a_row = vec![self.recipe.station.ingredients().into_iter().map(slot).collect::<Vec<_>>()];
        let (mut grid, station) = match &self.recipe.station {
            Station::Shaped { pattern, key } => {
                let cell = |letter| key.iter().find(|(own, _)| *own == letter).map(|(_, each)| slot(each)).into();
                (pattern.iter().map(|row| row.chars().map(cell).collect()).collect(), "Crafting table".into())
            }
            Station::Shapeless(_) => {
                (in_a_row[0].chunks(3).map(<[_]>::to_vec).collect(), "Crafting, in any arrangement".into())
            }
            Station::Cooking { kind, ticks, experience, .. } => {
                let (seconds, experience) = (words::number(f64::from(*ticks) / 20.0), words::number(*experience));
                (in_a_row, format!("{}: {seconds} s, {experience} experience", title_case(kind)))
            }
            Station::Stonecutting(_) => (in_a_row, "Stonecutter".into()),
            Station::Smithing { .. } => (in_a_row, "Smithing table; keeps the name, enchantments and wear".into()),
            Station::Transmute { .. } => (in_a_row, "Crafting; keeps the name, enchantments and wear".into()),
            Station::MixDyes { .. } => (in_a_row, "Crafting; dyes blend".into()),
        };
        if self.is_for_each_dye {
            grid[0][1] = cx.item_by_id(&IdOrTag::Tag(Id::vanilla("dye")), 1);
        }
        if matches!(self.recipe.station, Station::Shaped { .. } | Station::Shapeless(_)) {
            grid.resize(3, Vec::new());
            grid.iter_mut().for_each(|row| row.resize(3, Cell::EMPTY));
        }
        let several = grid.iter().flatten().filter_map(|cell| match cell {
            Cell::Many(options) if options.len() > 1 => {
                Some((format!("For {}", options[0].words()), options[1..].iter().cloned().collect()))
            }
            _ => None,
        });
        let mut others: Vec<(String, Cell)> = several.collect();
        others.sort_by(|a, b| a.0.cmp(&b.0));
        others.dedup();
        let card = Card::new(self.id.path(), self.title(cx));
        let card = card.with(Part::Recipe { grid, result: self.result(cx), station });
        card.heading(if others.is_empty() { "" } else { "These will do as well" }).facts(others)
    }
}

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let cards = all(cx).into_iter().map(|listed| listed.card(cx));
    vec![Page::new("recipes", "Recipes", "Holding an ingredient adds the recipe to the recipe book.").cards(cards)]
}
