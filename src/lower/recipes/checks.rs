//! Findings about a recipe that could never be made, or that takes more than it means to.

use twinec_game::facts::SHARED_BASE;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::model::Entry;
use crate::model::recipes::Recipe;
use crate::pack::{self, Ingredient, Station};

pub(super) fn check(builder: &mut Builder, entry: &Entry<Recipe>, recipe: &pack::Recipe) {
    let cx = builder.cx;
    let members = |slot: &Ingredient| slot.iter().flat_map(|each| cx.members("item", each)).collect::<Vec<_>>();
    let slots = recipe.station.ingredients();
    let mut warn = |message: &str| builder.report(Diagnostic::warning(&entry.span, message));

    let shared = IdOrTag::vanilla(SHARED_BASE);
    let is_shared = |stack: &pack::Stack| stack.item == *shared.id();
    if slots.iter().any(|slot| slot.contains(&shared)) && cx.items.stacks.values().any(is_shared) {
        warn("this recipe also takes every item that has no `base`, since those are made of `poisonous_potato`");
    }
    match &recipe.station {
        // The game takes the second of them for another base (`TransmuteRecipe.matches`).
        Station::Transmute { base, addition } => {
            let (bases, additions) = (members(base), members(addition));
            if !additions.is_empty() && additions.iter().all(|item| bases.contains(item)) {
                warn("nobody can make this recipe, since the game cannot tell its `addition` from its `base`");
            } else if recipe.result.components.is_empty() && bases == [recipe.result.item.clone()] {
                warn("nobody can make this recipe, since it would leave its `base` as it is");
            }
        }
        Station::Shaped { .. } | Station::Shapeless(_) => {
            if let Some([first, second]) = pair(&recipe.station) {
                let (first, second) = (members(first), members(second));
                let wears = |item: &Id| cx.facts.default_component(item, "max_damage").is_some();
                if first.iter().any(|item| wears(item) && second.contains(item))
                    && !cx.model.vanilla.removed_recipes.contains_key(&Id::vanilla("repair_item"))
                {
                    warn("the game cannot tell this recipe from mending one tool with another");
                }
            }
        }
        _ => {}
    }
}

/// The ingredients of a crafting recipe that takes two items.
fn pair(station: &Station) -> Option<[&Ingredient; 2]> {
    let cells = match station {
        Station::Shaped { pattern, key } => {
            let ingredient = |letter| key.iter().find(|(known, _)| *known == letter).map(|(_, slot)| slot);
            pattern.iter().flat_map(|row| row.chars()).filter_map(ingredient).collect()
        }
        loose => loose.ingredients(),
    };
    cells.try_into().ok()
}
