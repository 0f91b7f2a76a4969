//! `[recipe.*]`

mod checks;
mod conflicts;

use std::sync::Arc;

use serde_json::json;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use super::Output;
use super::items::wear;
use super::{Builder, Context};
use crate::model::Entry;
use crate::model::Spanned;
use crate::model::recipes::{Recipe, Work};
use crate::pack::{self, Advancement, Components, Criterion, ItemTest, Resource, Rewards, Stack, Station, Trigger};

pub(crate) fn lower(cx: &Context) -> Output {
    let (mut output, layouts) = cx.map_each(&cx.model.recipes, lower_recipe);
    output.report.extend(conflicts::find(cx, layouts.into_iter().flatten().collect()));
    output
}

fn lower_recipe<'a>(builder: &mut Builder, entry: &'a Entry<Recipe>) -> Vec<conflicts::Candidate<'a>> {
    let recipes = match &entry.work {
        Work::Dyeing { item, mixes } => dyeing(builder.cx, &entry.id, item, *mixes),
        Work::Making { station, result, count } => {
            making(builder, &entry.id, station, result, count).map(|recipe| vec![(entry.id.clone(), recipe)])
        }
    };
    let recipes = recipes.unwrap_or_default();
    let candidates = recipes.iter().map(|(_, recipe)| conflicts::Candidate::new(builder.cx, entry, recipe)).collect();
    let Some((_, first)) = recipes.first() else { return candidates };
    checks::check(builder, entry, first);
    let unlocking = unlocking_items(builder.cx, &first.station);
    let group = entry.group.clone().or((recipes.len() > 1).then(|| builder.cx.id(&entry.id).to_string()));
    let add = |(path, recipe): (String, _)| {
        builder.add(&path, Resource::Recipe { recipe: Box::new(recipe), group: group.clone() })
    };
    let ids: Vec<_> = recipes.into_iter().map(add).collect();

    let has = unlocking
        .into_iter()
        .zip(1..)
        .map(|(test, number)| Criterion::new(format!("has_{number}"), Trigger::Has(test)));
    let unlock = Advancement {
        parent: Some(Id::vanilla("recipes/root")),
        display: None,
        criteria: has.chain([Criterion::new("has_the_recipe", Trigger::Unlocked(ids[0].clone()))]).collect(),
        rewards: Rewards { recipes: ids, ..Rewards::default() },
    };
    builder.add(&format!("recipes/{}", entry.id), Resource::Advancement(Box::new(unlock)));
    candidates
}

/// Having any of these shows the recipe. Custom ingredients go first, or a stick would reveal every custom tool.
fn unlocking_items(cx: &Context, station: &Station) -> Vec<ItemTest> {
    let mut all: Vec<_> = station.ingredients().into_iter().flatten().cloned().collect();
    all.sort();
    all.dedup();
    let is_custom = |each: &IdOrTag| !each.is_tag() && cx.facts.is_spare_base(each.id());
    if all.iter().any(is_custom) {
        all.retain(is_custom);
    }
    let (tags, items): (Vec<_>, Vec<_>) = all.into_iter().partition(IdOrTag::is_tag);
    let sets = [items].into_iter().filter(|items| !items.is_empty()).chain(tags.into_iter().map(|tag| vec![tag]));
    sets.map(ItemTest::Among).collect()
}

fn making(
    builder: &mut Builder,
    id: &str,
    station: &Station,
    result: &Id,
    count: &Spanned<i32>,
) -> Option<pack::Recipe> {
    let (cx, mut result) = (builder.cx, builder.cx.stack(result)?);
    let stack_size = match result.components.get("minecraft:max_stack_size") {
        Some(size) => size.as_i64().map(|size| size as i32),
        None => builder.cx.facts.default_component(&result.item, "max_stack_size").and_then(|size| size.as_i32()),
    };
    if let Some(size) = stack_size.filter(|size| count.value > *size) {
        builder.error(&count.span, format!("the result stacks only to {size}"));
    }
    if let Some(base) = station.base() {
        result = upgraded(cx, base, result);
        keep_wear(builder, id, base, &mut result);
    }
    let station = station.map(|ingredient| cx.items.as_bases(ingredient));
    // An item that got no base has been reported.
    station.ingredients().iter().all(|slot| !slot.is_empty()).then_some(pack::Recipe {
        station,
        result,
        count: count.value,
    })
}

/// The game lays the result's components over the input's. So the result must undo what only the old item
/// defines.
fn upgraded(cx: &Context, inputs: &[IdOrTag], result: Stack) -> Stack {
    let mut components = (*result.components).clone();
    let own = inputs.iter().filter(|input| !input.is_tag() && !input.id().is_vanilla());
    for key in own.filter_map(|input| cx.items.stacks.get(input.id().path())).flat_map(|old| old.components.keys()) {
        let name = key.trim_start_matches('!').trim_start_matches("minecraft:");
        let (set, removed) = (format!("minecraft:{name}"), format!("!minecraft:{name}"));
        if components.contains_key(&set) || components.contains_key(&removed) || name == "damage" {
            continue;
        }
        let default = match name {
            "rarity" => Some(json!("common")),
            "item_name" => Some(json!({ "translate": vanilla_name(cx, &result.item) })),
            _ => cx.facts.default_component(&result.item, name).as_ref().map(to_json),
        };
        match default {
            Some(value) => components.insert(set, value),
            None if key.starts_with('!') => None,
            None => components.insert(removed, json!({})),
        };
    }
    Stack { item: result.item, components: Arc::new(components) }
}

/// Takes the result's own `damage` out of the recipe, where it would replace the input's.
fn keep_wear(builder: &mut Builder, recipe: &str, inputs: &[IdOrTag], result: &mut Stack) {
    let cx = builder.cx;
    let stacks = |option: &IdOrTag| match option {
        IdOrTag::Id(item) => Vec::from_iter(cx.stack(item)),
        tag => cx.members("item", tag).into_iter().map(Stack::plain).collect(),
    };
    let inputs: Vec<Stack> = inputs.iter().flat_map(stacks).collect();
    // Only a tag can hold an item of ours that is not named here, and that has a spare base.
    let may_wear = |input: &Stack| {
        cx.durability(input).is_some() || input.components.is_empty() && cx.facts.is_spare_base(&input.item)
    };
    if !result.components.contains_key("minecraft:damage") || !inputs.iter().any(may_wear) {
        return;
    }
    Arc::make_mut(&mut result.components).shift_remove("minecraft:damage");
    if !inputs.iter().all(|input| input.components.contains_key("minecraft:damage")) {
        wear::lower_first_wear(builder, recipe, result);
    }
}

pub(super) fn vanilla_name(cx: &Context, item: &Id) -> String {
    let key = format!("item.minecraft.{}", item.short());
    if cx.facts.has("translation_key", &Id::vanilla(&key)) { key } else { format!("block.minecraft.{}", item.short()) }
}

fn to_json(nbt: &Nbt) -> serde_json::Value {
    match nbt {
        Nbt::String(text) => json!(text),
        Nbt::Int(n) => json!(n),
        Nbt::List(items) | Nbt::Array(_, items) => items.iter().map(to_json).collect(),
        Nbt::Compound(fields) => fields.iter().map(|(key, value)| (key, to_json(value))).collect(),
        number => json!(number.as_f64()),
    }
}

/// One recipe that blends dyes, or one for each dye.
fn dyeing(cx: &Context, id: &str, item: &Id, mixes: bool) -> Option<Vec<(String, pack::Recipe)>> {
    let (item, base) = (cx.stack(item)?.item, cx.items.as_bases(&[IdOrTag::Id(item.clone())]));
    if mixes {
        let station = Station::MixDyes { base, dyes: vec![IdOrTag::Tag(Id::vanilla("dyes"))] };
        return Some(vec![(id.into(), pack::Recipe { station, result: Stack::plain(item), count: 1 })]);
    }
    let with_dye = |(dye, rgb): (&str, i32)| {
        let station =
            Station::Transmute { base: base.clone(), addition: vec![IdOrTag::vanilla(&format!("{dye}_dye"))] };
        let components = Arc::new(Components::from_iter([("minecraft:dyed_color".into(), rgb.into())]));
        (format!("{id}/{dye}"), pack::Recipe { station, result: Stack { item: item.clone(), components }, count: 1 })
    };
    Some(DYE_COLORS.map(with_dye).into())
}
