//! The game offers an enchantment by the item's id (`Enchantment.canEnchant`), so one for custom gear strays onto all
//! else that has that gear's base. There it does nothing, and a player gets it as a book instead.

use std::collections::BTreeSet;

use twinec_game::{Id, IdOrTag};

use crate::lower::runtime::Shared;
use crate::lower::{Builder, values};
use crate::model::Entry;
use crate::model::enchantments::Enchantment;
use crate::pack::{EntityTest, ItemTest, LootChange, Predicate, Resource, Trigger, snbt};

/// Returns a test that its bearer has it on such an item, if there can be one. With `attributes`, which no test can
/// hold back, it also returns a function that takes it off a mob's item.
pub(super) fn lower(
    builder: &mut Builder,
    entry: &Entry<Enchantment>,
    slots: &[&'static str],
) -> Option<(Predicate, Option<Id>)> {
    let cx = builder.cx;
    let named = BTreeSet::from_iter(cx.model.names.all_members("item", &entry.items));
    let (mut bases, mut bearers) = (BTreeSet::new(), Vec::new());
    for item in named.iter().filter(|item| !item.is_vanilla() && !cx.items.has_own_base(item.path())) {
        let Some(stack) = cx.stack(item).filter(|stack| !named.contains(&stack.item)) else { continue };
        bases.insert(IdOrTag::Id(stack.item));
        // A stack may still have an earlier id.
        let earlier = cx.model.own_item(item).into_iter().flat_map(|own| &own.renamed_from);
        bearers.extend(earlier.map(|old| cx.id(old)).chain([item.clone()]));
    }
    if bases.is_empty() {
        return None;
    }
    let (id, path) = (cx.id(&entry.id), format!("internal/enchantment/{}/stray", entry.id));
    let enchanted = ItemTest::Enchanted(builder.tag("item", &path, bases.into_iter().collect()), id.clone());
    let other = |item: &Id| format!(",!custom_data~{}", snbt(&ItemTest::identity(item)));
    let test = format!(
        "{}{}]",
        enchanted.to_arguments().concat().strip_suffix(']')?,
        String::from_iter(bearers.iter().map(other))
    );
    builder.on_trigger(&path, vec![Trigger::Has(enchanted.clone())]);
    let each = |group: &&str| match *group {
        "armor" => &["head", "chest", "legs", "feet"][..],
        "hand" => &["mainhand", "offhand"],
        _ => &["mainhand"],
    };
    let slots = BTreeSet::from_iter(slots.iter().flat_map(each).copied());
    let modifier = (!entry.attributes.is_empty())
        .then(|| builder.add(&path, Resource::ItemModifier(vec![LootChange::Enchant(id.clone(), 0..=0)])));
    let take_off = modifier.as_ref().map(|_| cx.id(&format!("{path}/mob")));
    builder.functions("enchantments/stray", values! { path, test, id, modifier, slots: &slots });
    builder.uses(&[Shared::EachStack]);

    let is_in = |slot: &'static str| {
        let has = |test| Predicate::Entity(EntityTest::Equipped(slot, test));
        let suits = Predicate::any(bearers.iter().cloned().map(ItemTest::Custom).map(has).collect());
        Predicate::All(vec![has(enchanted.clone()), suits.is(false)])
    };
    Some((Predicate::any(slots.into_iter().map(is_in).collect()), take_off))
}
