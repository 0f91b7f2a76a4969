//! Recipes that would destroy what a backpack holds.

use twinec_game::IdOrTag;
use twinec_report::Diagnostic;

use super::backpacks;
use crate::lower::Builder;

/// Only a recipe's `base` passes its components on, and no command sees the other ingredients.
pub fn check(builder: &mut Builder) {
    let cx = builder.cx;
    let backpacks: Vec<_> = backpacks(cx).map(|item| IdOrTag::Id(cx.id(&item.id))).collect();
    for recipe in &cx.spec.recipes.entries {
        let keyed = recipe.key.iter().flat_map(|key| key.values());
        let listed = recipe.ingredients.iter().flat_map(|list| list.iter());
        let single = [&recipe.ingredient, &recipe.addition, &recipe.template].into_iter().flatten();
        for name in keyed.chain(listed).chain(single.map(|each| &each.value)).flat_map(|names| &names.0) {
            if cx.names.id_or_tag("item", name).is_ok_and(|item| backpacks.contains(&item)) {
                builder.report(
                    Diagnostic::warning(&name.span, "this recipe uses up a backpack with all that is in it")
                        .hint("make it the `base` of an `upgrade` or `smithing` recipe, which keeps its contents"),
                );
            }
        }
    }
}
