//! Findings about a recipe that could never be made, or that takes more than it means to.

use twinec_game::facts::SHARED_BASE;
use twinec_game::{Id, IdOrTag, Version};
use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::pack::{self, Ingredient, Station};
use crate::spec::Entry;
use crate::spec::tables::Recipe;

pub fn check(builder: &mut Builder, entry: &Entry<Recipe>, recipe: &pack::Recipe) {
    let cx = builder.cx;
    let members = |slot: &Ingredient| slot.iter().flat_map(|each| cx.members("item", each)).collect::<Vec<_>>();
    let slots = recipe.station.ingredients();
    let mut warn = |message: &str| builder.report(Diagnostic::warning(&entry.span, message));

    let shared = IdOrTag::vanilla(SHARED_BASE);
    let is_shared = |stack: &pack::Stack| stack.item == *shared.id();
    if slots.iter().any(|slot| slot.contains(&shared)) && cx.items.stacks.values().any(is_shared) {
        warn("this recipe also takes every item that has no `base`, since those are made of `poisonous_potato`");
    }
    let is_empty_tag = |each: &IdOrTag| {
        let mut tables = cx.spec.tags.by_registry().into_iter().filter(|(registry, _)| *registry == "item");
        let is_own = each.is_tag() && each.id().namespace() == cx.names.namespace;
        is_own && tables.any(|(_, tags)| tags.get(each.id().path()).is_some_and(|tag| tag.is_empty()))
    };
    if slots.iter().any(|slot| slot.iter().any(is_empty_tag)) {
        warn("nobody can make this recipe, since one of its tags is empty");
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
                if first.iter().any(|item| wears(item) && second.contains(item)) && !cx.removes_recipe("repair_item") {
                    warn("the game cannot tell this recipe from mending one tool with another");
                }
            }
        }
        _ => {}
    }
    let has_no_book = matches!(recipe.station, Station::Stonecutting(_) | Station::Smithing { .. });
    if has_no_book && entry.group.is_some() {
        warn("`group` does nothing here, since this station has no recipe book");
    }
    check_cooking_time(builder, entry, &recipe.station);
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

/// Before 26.3 a furnace saves its progress in 16 bits (`AbstractFurnaceBlockEntity.saveAdditional`).
fn check_cooking_time(builder: &mut Builder, entry: &Recipe, station: &Station) {
    if let (Station::Cooking { kind, ticks, .. }, Some(seconds)) = (station, &entry.seconds)
        && *kind != "campfire_cooking"
        && *ticks > i16::MAX.into()
        && builder.cx.facts.version < Version::V26_3
    {
        let message = "a furnace that is saved while it cooks for over 1638 seconds never finishes";
        builder.report(Diagnostic::warning(&seconds.span, message));
    }
}
