//! Takes a plain spawn egg or operator block off a campfire again.

use std::collections::BTreeSet;

use twinec_game::{Id, IdOrTag};

use super::Special;
use crate::lower::runtime::Shared;
use crate::lower::{Builder, values};
use crate::pack::{ItemTest, Station, Trigger};

pub(super) fn lower(builder: &mut Builder, recipes: &[&Special]) {
    let cx = builder.cx;
    let stations = recipes.iter().filter_map(|special| special.recipe.by_id.as_ref());
    let stations = stations.filter(|station| matches!(station, Station::Cooking { kind: "campfire_cooking", .. }));
    let taken = stations.flat_map(Station::ingredients).flatten().flat_map(|option| cx.members("item", option));
    let taken = taken.filter(|base| cx.items.is_reserved(base));
    let bases = BTreeSet::from_iter(taken.chain(cx.items.open_to_other_recipes().cloned()));
    if bases.is_empty() {
        return;
    }
    let put =
        |base: &Id| Trigger::UsedOnBlock(ItemTest::Plain(base.clone()), Some(IdOrTag::Tag(Id::vanilla("campfires"))));
    builder.on_trigger("internal/campfire/used", bases.iter().map(put).collect());
    builder.functions("recipes/campfire", values! { bases });
    builder.uses(&[Shared::HandBack]);
}
