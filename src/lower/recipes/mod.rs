//! `[recipe.*]`

mod book;
mod by_id;
mod campfires;
mod checks;
mod conflicts;
mod crafters;
mod furnaces;
mod ingredients;
mod own_stations;
mod sealing;
mod small_grid;
mod workbench;

use std::sync::Arc;

pub(super) use by_id::{Narrowed, moved};
use rustc_hash::FxHashSet;
use serde_json::json;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use super::Output;
use super::items::{mending, wear};
use super::{Builder, Context};
use crate::model::recipes::{Recipe, Work};
use crate::model::{Entry, Model, Spanned};
use crate::pack::{self, Advancement, Components, Criterion, ItemTest, Resource, Rewards, Stack, Station, Trigger};

/// A recipe for which ids alone are not enough, or may not be in some world.
struct Special<'a> {
    entry: &'a Entry<Recipe>,
    /// An entry for dyeing has a recipe for each dye.
    path: String,
    recipe: pack::Recipe,
    /// Whether some of its ingredients work only at the pack's own stations.
    is_moved: bool,
}

impl Special<'_> {
    fn place(&self) -> &'static str {
        self.recipe.station.place(self.is_moved)
    }
}

pub(crate) fn lower(cx: &Context) -> Output {
    let (mut output, each) = cx.map_each(&cx.model.recipes, lower_recipe);
    let (layouts, special): (Vec<_>, Vec<_>) = each.into_iter().unzip();
    output.report.extend(conflicts::find(cx, layouts.into_iter().flatten().collect()));
    let special: Vec<Special> = special.into_iter().flatten().collect();
    if !cx.items.reserves_any() && !cx.model.lock.bases.is_empty() {
        output = Builder::run_onto(output, cx, &cx.model.pack.span, sealing::lower_left_over);
    }
    let mended = mending::unclear_bases(cx);
    let reserved = || cx.model.items.entries.iter().find(|item| cx.items.has_own_base(&item.id)).map(|item| &item.span);
    let first_item = || mending::first_to_wear(cx).filter(|_| !mended.is_empty()).or_else(reserved);
    let Some(first) = special.first().map(|first| &first.entry.span).or_else(first_item) else { return output };
    Builder::run_onto(output, cx, first, |builder| {
        if !special.is_empty() {
            book::lower(builder, &special);
        }
        own_stations::lower(builder, &special, &mended);
    })
}

/// Tells the author which recipes are not made where the spec says.
pub(crate) fn notes(model: &Model, moved: &FxHashSet<String>) -> Vec<String> {
    const MOST_NAMED: usize = 8;
    let mut places = indexmap::IndexMap::<_, Vec<_>>::new();
    for recipe in model.recipes.entries.iter().filter(|recipe| moved.contains(&recipe.id)) {
        let station = match &recipe.work {
            Work::Making { station, .. } => station,
            Work::Dyeing { .. } => &Station::Shapeless(Vec::new()),
        };
        if station.place(true) != station.place(false) {
            places.entry(station.place(true)).or_default().push(recipe.id.as_str());
        }
    }
    let note = |(place, ids): (&str, Vec<&str>)| {
        let more = ids.len().saturating_sub(MOST_NAMED);
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        let named = ids[..ids.len() - more].join(", ");
        format!("made in a {place}, since the game's station cannot tell the ingredients apart: {named}{rest}")
    };
    places.into_iter().map(note).collect()
}

fn lower_recipe<'a>(
    builder: &mut Builder,
    entry: &'a Entry<Recipe>,
) -> (Vec<conflicts::Candidate<'a>>, Vec<Special<'a>>) {
    let cx = builder.cx;
    let recipes = match &entry.work {
        Work::Dyeing { item, mixes } => dyeing(cx, &entry.id, item, *mixes),
        Work::Making { station, result, count } => {
            making(builder, &entry.id, station, result, count).map(|recipe| vec![(entry.id.clone(), recipe)])
        }
    };
    let recipes = recipes.unwrap_or_default();
    let by_id = recipes.iter().filter_map(|(_, recipe)| recipe.by_id.as_ref());
    let candidates = by_id.map(|station| conflicts::Candidate::new(cx, entry, station)).collect();
    let is_moved = cx.moved.contains(&entry.id);
    let special = recipes.iter().filter(|(_, recipe)| is_moved || recipe.is_hidden);
    let special =
        special.map(|(path, recipe)| Special { entry, path: path.clone(), recipe: recipe.clone(), is_moved }).collect();
    let unlocking = recipes.first().and_then(|(_, first)| {
        checks::check(builder, entry, first);
        first.by_id.as_ref().map(|station| unlocking_items(cx, station))
    });
    let group = entry.group.clone().or((recipes.len() > 1).then(|| cx.id(&entry.id).to_string()));
    let add = |(path, recipe): (String, _)| {
        builder.add(&path, Resource::Recipe { recipe: Box::new(recipe), group: group.clone() })
    };
    let ids: Vec<_> = recipes.into_iter().map(add).collect();
    if let Some(items) = unlocking {
        lower_unlocking(builder, &entry.id, items, ids);
    }
    (candidates, special)
}

fn lower_unlocking(builder: &mut Builder, entry: &str, items: Vec<ItemTest>, recipes: Vec<Id>) {
    let has =
        items.into_iter().zip(1..).map(|(test, number)| Criterion::new(format!("has_{number}"), Trigger::Has(test)));
    let unlock = Advancement {
        parent: Some(Id::vanilla("recipes/root")),
        display: None,
        criteria: has.chain([Criterion::new("has_the_recipe", Trigger::Unlocked(recipes[0].clone()))]).collect(),
        rewards: Rewards { recipes, ..Rewards::default() },
    };
    builder.add(&format!("recipes/{entry}"), Resource::Advancement(Box::new(unlock)));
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
    let size = cx.stack_size(&result);
    if count.value > size {
        builder.error(&count.span, format!("the result stacks only to {size}"));
    }
    if let Some(base) = station.base() {
        result = upgraded(cx, base, result);
        keep_wear(builder, id, base, &mut result);
    }
    Some(by_id::recipe(cx, station.clone(), result, count.value))
}

/// The game lays the result's components over the input's. So the result must undo what only the old item
/// defines.
fn upgraded(cx: &Context, inputs: &[IdOrTag], result: Stack) -> Stack {
    let mut components = (*result.components).clone();
    let own = cx.model.names.all_members("item", inputs).into_iter().filter(|input| !input.is_vanilla());
    for key in own.filter_map(|input| cx.items.stacks.get(input.path())).flat_map(|old| old.components.keys()) {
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
    let inputs: Vec<Stack> =
        cx.model.names.all_members("item", inputs).iter().filter_map(|item| cx.stack(item)).collect();
    let may_wear = |input: &Stack| cx.durability(input).is_some();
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
    let (item, base) = (cx.stack(item)?.item, vec![IdOrTag::Id(item.clone())]);
    if mixes {
        let station = Station::MixDyes { base, dyes: vec![IdOrTag::Tag(Id::vanilla("dyes"))] };
        return Some(vec![(id.into(), by_id::recipe(cx, station, Stack::plain(item), 1))]);
    }
    let with_dye = |(dye, rgb): (&str, i32)| {
        let station =
            Station::Transmute { base: base.clone(), addition: vec![IdOrTag::vanilla(&format!("{dye}_dye"))] };
        let components = Arc::new(Components::from_iter([("minecraft:dyed_color".into(), rgb.into())]));
        (format!("{id}/{dye}"), by_id::recipe(cx, station, Stack { item: item.clone(), components }, 1))
    };
    Some(DYE_COLORS.map(with_dye).into())
}
