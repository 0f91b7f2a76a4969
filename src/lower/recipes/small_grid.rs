//! Keeps a plain spawn egg or operator block out of the inventory's own grid. No trigger tells that a player has
//! opened that, but commands can read it.

use serde::Serialize;

use super::{Special, sealing};
use crate::lower::runtime::Shared;
use crate::lower::{Builder, values};
use crate::pack::{Ingredient, Station, Trigger, snbt};

const CELLS: usize = 4;

#[derive(Serialize)]
struct Listed<'a> {
    path: &'a str,
    /// The ids of the ingredient whose components the result has.
    kept: Option<&'a Ingredient>,
}

pub(super) fn lower(builder: &mut Builder, recipes: &[&Special]) {
    let cx = builder.cx;
    let recipes = Vec::from_iter(recipes.iter().copied().filter_map(listed));
    if !recipes.is_empty() {
        let crafted = recipes.iter().map(|recipe| Trigger::Crafted(cx.id(recipe.path)));
        builder.on_trigger("internal/grid/crafted", crafted.collect());
        builder.uses(&[Shared::EachStack, Shared::OneLess]);
    }
    let text =
        "Recipes take the custom item, and not the plain one that it is made from. You have your ingredients back.";
    let message = snbt(&builder.text("recipes", "undone", text)).to_string();
    builder.functions("recipes/small_grid", values! { recipes, message, plain: sealing::any_impostor(cx) });
    builder.uses(&[Shared::HandBack]);
}

fn listed<'a>(special: &'a Special) -> Option<Listed<'a>> {
    let station = special.recipe.by_id.as_ref().filter(|station| special.recipe.is_hidden && may_fit(station))?;
    Some(Listed { path: &special.path, kept: station.base() })
}

/// Mixing dyes is left out, since that only colours the plain item.
fn may_fit(station: &Station) -> bool {
    matches!(station, Station::Shaped { .. } | Station::Shapeless(_) | Station::Transmute { .. })
        && station.cells().len() <= CELLS
}
