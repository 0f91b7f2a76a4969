//! Of two worn items, a crafting grid makes their plain base, with nothing but their curses and the greater durability
//! (`RepairItemRecipe.assemble`). This turns it back into the item.
//!
//! Most items are known by that base and durability, which are looked up. Only the rest need a criterion that sees them
//! go in.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;
use twinec_game::{Id, IdOrTag};
use twinec_report::Span;

use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context, Output, values};
use crate::pack::{Criterion, ItemTest, Predicate, Stack, Trigger, snbt};

const RECIPE: &str = "repair_item";
/// How many items one command stores.
const BATCH: usize = 1000;
/// How many criteria one advancement has. A mending runs a command for each.
const CRITERIA: usize = 128;
/// What a crafting grid leaves of any two stacks.
const BARE: &str = r##"!custom_data,!custom_name,enchantments={}|enchantments~[{enchantments:"#minecraft:curse"}]"##;

/// The items that wear, by base and durability.
type Kinds<'a> = BTreeMap<Id, BTreeMap<i64, Vec<&'a str>>>;

/// A mending whose result does not tell which item it is.
#[derive(Serialize)]
struct Unclear<'a> {
    criterion: String,
    item: &'a str,
    base: &'a Id,
    /// The result's durability.
    most: i64,
    /// How much of the result's damage comes from that being more than the item's.
    excess: i64,
    #[serde(skip)]
    ingredients: Vec<ItemTest>,
}

pub(super) fn lower(cx: &Context) -> Output {
    let kinds = kinds(cx);
    let Some(first) = first_to_wear(cx) else { return Output::default() };
    Builder::run(cx, first, |builder| {
        let bases = builder.tag("item", "internal/mended", kinds.keys().cloned().map(IdOrTag::Id).collect());
        builder.functions("items/mend", ());
        lower_known(builder, &kinds, bases);
        lower_unclear(builder, &kinds);
    })
}

pub(crate) fn first_to_wear<'a>(cx: &Context<'a>) -> Option<&'a Span> {
    let wears = |item: &str| cx.items.stacks.get(item).is_some_and(|stack| cx.durability(stack).is_some());
    cx.model.items.entries.iter().find(|item| wears(&item.id)).map(|item| &item.span)
}

/// The bases of the items that a mended stack may not tell of, each with its own durability.
pub(crate) fn unclear_bases(cx: &Context) -> Vec<(Id, i64)> {
    let unclear = |(base, by_durability): (Id, BTreeMap<i64, Vec<&str>>)| {
        let plain = plain_durability(cx, &base).unwrap_or(0);
        by_durability.iter().any(|(own, items)| items.len() > 1 || *own <= plain).then_some((base, plain))
    };
    let mends = !cx.model.vanilla.removed_recipes.contains_key(&Id::vanilla(RECIPE));
    kinds(cx).into_iter().filter(|_| mends).filter_map(unclear).collect()
}

fn kinds<'a>(cx: &Context<'a>) -> Kinds<'a> {
    let mut kinds = Kinds::new();
    for item in &cx.model.items.entries {
        let Some(stack) = cx.items.stacks.get(&item.id) else { continue };
        let Some(durability) = cx.durability(stack) else { continue };
        // Its stacks go there if another pack has its own base too.
        let shared = cx.items.has_own_base(&item.id).then(|| cx.items.bases.shared(cx, &item.id));
        let second = cx.items.bases.second.get(&item.id).cloned();
        for base in [stack.item.clone()].into_iter().chain(second).chain(shared) {
            kinds.entry(base).or_default().entry(durability).or_default().push(&item.id);
        }
    }
    kinds
}

fn plain_durability(cx: &Context, base: &Id) -> Option<i64> {
    cx.durability(&Stack::plain(base.clone()))
}

fn is_known(items: &[&str], durability: i64, plain: Option<i64>) -> bool {
    items.len() == 1 && plain != Some(durability)
}

fn mended(ingredients: Vec<ItemTest>, by_crafter: bool) -> Trigger {
    Trigger::CraftedFrom { recipe: Id::vanilla(RECIPE), ingredients, by_crafter }
}

fn lower_known(builder: &mut Builder, kinds: &Kinds, bases: Id) {
    let (mut batches, mut plain_ones) = (Vec::new(), Vec::new());
    for (base, by_durability) in kinds {
        let plain = plain_durability(builder.cx, base);
        let named = |(own, items): (&i64, &Vec<&str>)| {
            (format!("d{own}"), json!(if is_known(items, *own, plain) { items[0] } else { "" }))
        };
        let own = plain.into_iter().flat_map(|most| [("plain".into(), json!(most)), (format!("d{most}"), json!(""))]);
        let known = Vec::from_iter(by_durability.iter().map(named).chain(own));
        batches.extend(known.chunks(BATCH).map(|batch| {
            snbt(&json!({ base.to_string(): serde_json::Map::from_iter(batch.iter().cloned()) })).to_string()
        }));
        plain_ones.extend(plain.map(|durability| (base, durability)));
    }
    let ours = ItemTest::Data(json!({ builder.namespace(): {} }).into());
    builder.on_trigger("internal/mend/made", [false, true].map(|by| mended(vec![ours.clone()], by)).into());
    builder.on_trigger("internal/mend/found", vec![Trigger::Has(ItemTest::Among(vec![IdOrTag::Tag(bases)]))]);
    let grindstone = Predicate::Block(IdOrTag::vanilla("grindstone"), 0);
    builder.on_trigger("internal/mend/grinding", vec![Trigger::UsedBlock(grindstone)]);
    builder.functions("items/mend_grindstone", ());
    builder.functions("items/mend_known", values! { batches, plain_ones, bare: BARE });
    builder.subscribe(Subscription::Load(builder.cx.id("internal/mend/load")));
    builder.uses(&[Shared::EachStack]);
}

fn lower_unclear(builder: &mut Builder, kinds: &Kinds) {
    let (cx, mut all) = (builder.cx, Vec::new());
    for (base, by_durability) in kinds {
        let plain = plain_durability(cx, base);
        for (&own, items) in by_durability {
            for item in items {
                // The result has a twentieth of its durability on top of what both had left.
                let mut add = |prefix: &str, most: i64, other: Option<ItemTest>| {
                    let ingredients = [ItemTest::Custom(cx.id(item))].into_iter().chain(other).collect();
                    let (criterion, excess) = ([prefix, &item.replace('/', "+")].concat(), most - own);
                    let excess = excess - (most / 20 - own / 20);
                    all.push(Unclear { criterion, item, base, most, excess, ingredients });
                };
                if !is_known(items, own, plain) {
                    add("", own, None);
                }
                // It would be lost in a plain one that lasts longer.
                if let Some(most) = plain.filter(|most| *most > own) {
                    add("Plain.", most, Some(ItemTest::Plain(base.clone())));
                }
            }
        }
    }
    if all.is_empty() {
        return;
    }
    // An item may be unclear on each of its bases.
    all.sort_by(|a, b| a.criterion.cmp(&b.criterion));
    let alike = Vec::from_iter(all.chunk_by(|a, b| a.criterion == b.criterion));
    for (batch, number) in alike.chunks(CRITERIA).zip(1..) {
        for (way, by_crafter) in [("by_hand", false), ("by_crafter", true)] {
            let criterion = |it: &Unclear| Criterion::new(&it.criterion, mended(it.ingredients.clone(), by_crafter));
            let path = format!("internal/mend/{way}/{number}");
            builder.hidden_advancement(&path, batch.iter().map(|alike| criterion(&alike[0])).collect());
            builder.templated(&path, "items/mend_batch", values! { path: &path, way, batch });
        }
    }
    let bases = BTreeSet::from_iter(all.iter().map(|it| IdOrTag::Id(it.base.clone())));
    let bases = builder.tag("item", "internal/mend/unclear", bases.into_iter().collect());
    let ours = ItemTest::DataAmong(bases, json!({ builder.namespace(): {} }).into());
    builder.on_trigger("internal/mend/has_had", vec![Trigger::Has(ours)]);
    builder.subscribe(Subscription::Load(cx.id("internal/mend/reloaded")));
    builder.on_trigger("internal/mend/note", vec![Trigger::InventoryChanged]);
    builder.functions("items/mend_unclear", values! { bare: BARE });
}
