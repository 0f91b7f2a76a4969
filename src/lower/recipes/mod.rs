//! `[recipe.*]`

mod checks;
mod conflicts;
mod inputs;

use std::sync::Arc;

use serde_json::json;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::builder::Output;
use super::items::wear;
use super::{Builder, Context};
use crate::pack::{self, Advancement, Components, Criterion, ItemTest, Resource, Rewards, Stack, Station, Trigger};
use crate::spec::tables::{Recipe, RecipeKind};
use crate::spec::values::{Name, Strings};
use crate::spec::{Entry, ItemRef};

pub fn lower(cx: &Context) -> Output {
    let (mut output, layouts) = cx.map_each(&cx.spec.recipes, lower_recipe);
    output.report.extend(conflicts::find(cx, layouts.into_iter().flatten().collect()));
    output
}

fn lower_recipe<'a>(builder: &mut Builder, entry: &'a Entry<Recipe>) -> Vec<conflicts::Candidate<'a>> {
    let Some(kind) = inputs::kind_of(builder, entry) else { return Vec::new() };
    let recipes = match kind {
        RecipeKind::Dyeing => dyeing(builder, entry),
        _ => single(builder, entry, kind).map(|recipe| vec![(entry.id.clone(), recipe)]),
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

fn single(builder: &mut Builder, entry: &Entry<Recipe>, kind: RecipeKind) -> Option<pack::Recipe> {
    let station = inputs::station(builder, entry, kind);
    let own_name = entry.id_as_name();
    if entry.result.is_none() && builder.cx.names.item(&own_name).is_err() {
        let error = Diagnostic::error(&entry.span, "this recipe needs a `result`");
        builder.report(error.hint(format!("it can be left out only where `{}` names exactly one item", entry.id)));
        return None;
    }
    let mut result = builder.stack(entry.result.as_ref().unwrap_or(&own_name))?;
    let stack_size = match result.components.get("minecraft:max_stack_size") {
        Some(size) => size.as_i64().map(|size| size as i32),
        None => builder.cx.facts.default_component(&result.item, "max_stack_size").and_then(|size| size.as_i32()),
    };
    if let Some((count, size)) = entry.count.as_ref().zip(stack_size).filter(|(count, size)| count.0 > *size) {
        builder.error(&count.span, format!("the result stacks only to {size}"));
    }
    if let Some(base) = &entry.base {
        result = upgraded(builder.cx, base, result);
        keep_wear(builder, &entry.id, base, &mut result);
    }
    Some(pack::Recipe { station: station?, result, count: entry.count.as_ref().map_or(1, |count| count.0) })
}

/// The game lays the result's components over the input's. So the result must undo what only the old item
/// defines.
fn upgraded(cx: &Context, inputs: &Strings, result: Stack) -> Stack {
    let mut components = (*result.components).clone();
    let custom = |name| if let Ok(ItemRef::Custom(id)) = cx.names.item(name) { cx.items.stacks.get(&id) } else { None };
    for key in inputs.0.iter().filter_map(custom).flat_map(|old| old.components.keys()) {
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
fn keep_wear(builder: &mut Builder, recipe: &str, inputs: &Strings, result: &mut Stack) {
    let cx = builder.cx;
    let stacks = |name: &Name| match cx.names.id_or_tag("item", name) {
        Ok(IdOrTag::Id(id)) if !id.is_vanilla() => cx.items.stacks.get(id.path()).cloned().into_iter().collect(),
        Ok(vanilla) => cx.members("item", &vanilla).into_iter().map(Stack::plain).collect(),
        Err(_) => Vec::new(),
    };
    let inputs: Vec<Stack> = inputs.0.iter().flat_map(stacks).collect();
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

fn vanilla_name(cx: &Context, item: &Id) -> String {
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
fn dyeing(builder: &mut Builder, entry: &Entry<Recipe>) -> Option<Vec<(String, pack::Recipe)>> {
    let names = entry.base.as_ref()?;
    let [name] = &names.0[..] else {
        builder.error(&names.span, "a dyeing recipe takes one item");
        return None;
    };
    let (item, base) = (builder.stack(name)?.item, builder.bases_of(names));
    if let Ok(ItemRef::Custom(id)) = builder.cx.names.item(name)
        && builder.cx.spec.items.get(&id).is_some_and(|item| item.dyeable.is_none())
    {
        builder.report(
            Diagnostic::error(&name.span, format!("dye would not show on `{id}`"))
                .hint("give the item `dyeable = \"#A06540\"`"),
        );
    }
    let shows_dye = item.short().starts_with("leather_") || item.short() == "wolf_armor";
    if !shows_dye && matches!(builder.cx.names.item(name), Ok(ItemRef::Vanilla(_))) {
        builder.report(Diagnostic::warning(&name.span, format!("dye would not show on `{}`", item.short())));
    }
    if entry.mix.as_ref().is_some_and(|mix| mix.value) {
        let station = Station::MixDyes { base, dyes: vec![IdOrTag::Tag(Id::vanilla("dyes"))] };
        return Some(vec![(entry.id.clone(), pack::Recipe { station, result: Stack::plain(item), count: 1 })]);
    }
    let with_dye = |(dye, rgb): (&str, i32)| {
        let station =
            Station::Transmute { base: base.clone(), addition: vec![IdOrTag::vanilla(&format!("{dye}_dye"))] };
        let components = Arc::new(Components::from_iter([("minecraft:dyed_color".into(), rgb.into())]));
        (
            format!("{}/{dye}", entry.id),
            pack::Recipe { station, result: Stack { item: item.clone(), components }, count: 1 },
        )
    };
    Some(DYE_COLORS.map(with_dye).into())
}
