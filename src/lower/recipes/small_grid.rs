//! Keeps a plain spawn egg or operator block out of the inventory's own grid. No trigger tells that a player has
//! opened that, but commands can read it.

use serde::Serialize;
use twinec_game::IdOrTag;

use super::{Special, sealing};
use crate::lower::runtime::Shared;
use crate::lower::{Builder, values};
use crate::pack::{Station, Trigger, snbt};

const CELLS: usize = 4;

#[derive(Serialize)]
struct Listed<'a> {
    path: &'a str,
    /// The ingredient whose components the result has.
    kept: Option<IdOrTag>,
}

pub(super) fn lower(builder: &mut Builder, recipes: &[&Special]) {
    let cx = builder.cx;
    let recipes = Vec::from_iter(recipes.iter().filter_map(|special| listed(builder, special)));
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

fn listed<'a>(builder: &mut Builder, special: &'a Special) -> Option<Listed<'a>> {
    let station = special.recipe.by_id.as_ref().filter(|station| special.recipe.is_hidden && may_fit(station))?;
    let kept = station.base().map(|options| match &options[..] {
        [only] => only.clone(),
        _ => IdOrTag::Tag(builder.tag("item", &format!("internal/grid/{}", special.path), options.clone())),
    });
    Some(Listed { path: &special.path, kept })
}

/// Mixing dyes is left out, since that only colours the plain item.
fn may_fit(station: &Station) -> bool {
    matches!(station, Station::Shaped { .. } | Station::Shapeless(_) | Station::Transmute { .. })
        && station.cells().len() <= CELLS
}
