//! The slots of a backpack or a block, and `[boats]`.

use twinec_game::IdOrTag;
use twinec_report::{Diagnostic, Report};

use super::items::ItemMatch;
use super::{Model, Resolver, Spanned};
use crate::spec::tables as spec;
pub(crate) use crate::spec::tables::Holds;
use crate::spec::values::Strings;

pub(crate) struct Storage {
    pub slots: i32,
    pub extra_slots: Vec<i32>,
    pub holds: Holds,
    /// Empty for all.
    pub only: Vec<ItemMatch>,
    pub refuses: Vec<ItemMatch>,
    /// Whether it may take shulker boxes or bundles, since the spec has replaced the list that keeps them out.
    pub may_take_containers: bool,
}

pub(crate) struct Boats {
    pub chests: Vec<ItemMatch>,
    pub ender_chests: Vec<ItemMatch>,
}

impl Resolver<'_> {
    pub(super) fn storage(&mut self, Spanned { value: storage, span }: Spanned<spec::Storage>) -> Spanned<Storage> {
        let value = Storage {
            slots: storage.slots.0,
            extra_slots: storage.extra_slots.iter().map(|slot| slot.0).collect(),
            holds: storage.holds,
            only: self.items(&storage.only),
            may_take_containers: storage.refuses.is_written(),
            refuses: self.items(&Strings(storage.refuses.value)),
        };
        Spanned { value, span }
    }
}

pub(super) fn resolve_boats(resolver: &mut Resolver, boats: spec::Boats) -> Boats {
    Boats { chests: resolver.items(&boats.chests), ender_chests: resolver.items(&boats.ender_chests) }
}

/// Refuses recipes that would destroy what a backpack holds. Only a recipe's `base` passes its components on, and no
/// command sees the other ingredients.
pub(super) fn check(model: &Model, report: &mut Report) {
    if model.items.entries.iter().all(|item| item.backpack.is_none()) {
        return;
    }
    let backpack = |option: &IdOrTag| {
        let mut items = model.names.members("item", option).into_iter();
        items.find_map(|item| model.own_item(&item).filter(|item| item.backpack.is_some()))
    };
    for recipe in &model.recipes.entries {
        if let Some(item) = recipe.used_up().into_iter().flatten().find_map(backpack) {
            let message = format!("this recipe would use up `{}` with all that is in it", item.id);
            let hint = "make the backpack the `base` of an `upgrade` or `smithing` recipe, which keeps its contents";
            report.push(Diagnostic::error(&recipe.span, message).hint(hint));
        }
    }
}
