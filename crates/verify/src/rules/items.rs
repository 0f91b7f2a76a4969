//! Recipes, and the stacks that recipes and loot tables make.

use twinec_game::nbt::{Nbt, unprefixed};
use twinec_game::schema::Key;
use twinec_game::{Id, Version};
use twinec_report::Diagnostic;

use super::{at, error_at};
use crate::json::Faults;
use crate::references::Known;

pub(super) fn pattern(recipe: &Nbt) -> Faults {
    let (Some("crafting_shaped"), Some(key)) = (recipe.name("type"), recipe.get("key")) else { return Vec::new() };
    let rows: Vec<_> = recipe.each("pattern").iter().filter_map(Nbt::as_str).collect();
    let letters = rows.concat();
    let mut found = Vec::new();
    if rows.iter().any(|row| row.chars().count() != rows[0].chars().count() || row.chars().count() > 3) {
        found.push(error_at("pattern", "the rows of a pattern must be equally long, and at most 3"));
    }
    if let Some(letter) = letters.chars().find(|c| *c != ' ' && key.get(&c.to_string()).is_none()) {
        found.push(error_at("pattern", format!("`{letter}` is not in the key")));
    }
    if let Some((unused, _)) = key.fields().find(|(letter, _)| !letters.contains(letter)) {
        found.push(error_at("key", format!("`{unused}` is not in the pattern")));
    }
    found
}

fn wears_and_stacks(item: Option<Id>, components: &Nbt, known: &Known) -> Option<Diagnostic> {
    let given = |name: &str| {
        components.fields().find_map(|(key, value)| match key.strip_prefix('!') {
            Some(removed) => (unprefixed(removed) == name).then_some(None),
            None => (key == name).then(|| Some(value.clone())),
        })
    };
    known.index.facts.stacks_and_wears(&item?, given).then(|| {
        Diagnostic::new(true, "an item cannot both stack and have durability").hint("set `max_stack_size` to 1")
    })
}

pub(super) fn result(recipe: &Nbt, known: &Known) -> Faults {
    // These two lay the result's components over the input's, which may supply the stack size.
    let keeps_components = matches!(recipe.name("type"), Some("crafting_transmute" | "smithing_transform"));
    let result = recipe.get("result").filter(|_| !keeps_components);
    let fault = result.and_then(|result| wears_and_stacks(result.id("id"), result.get("components")?, known));
    fault.or_else(|| overfull(result?)).map(|fault| at("result", fault)).into_iter().collect()
}

/// `ItemStackTemplate.validate` gives no item at all in place of such a stack.
fn overfull(stack: &Nbt) -> Option<Diagnostic> {
    let count = stack.int("count").filter(|count| *count > 1)?;
    let mut components = stack.get("components").into_iter().flat_map(Nbt::fields);
    let most = match components.find(|(key, _)| *key == "max_stack_size") {
        Some((_, size)) => size.as_i32()?,
        // The stack sizes of later items are guessed from their names.
        None => Version::V26_1.facts().default_component(&stack.id("id")?, "max_stack_size")?.as_i32()?,
    };
    (count > most).then(|| Diagnostic::new(true, format!("this item stacks to {most}, so the recipe makes nothing")))
}

pub(super) fn loot_entries(table: &Nbt, known: &Known) -> Faults {
    let mut found = Vec::new();
    for (pool_index, pool) in table.each("pools").iter().enumerate() {
        for (index, entry) in pool.each("entries").iter().enumerate() {
            let changes = entry.each("functions").iter().chain(entry.each("modifier"));
            let components = changes.filter_map(|change| change.get("components")).next();
            let path =
                [Key::Field("pools".into()), Key::Index(pool_index), Key::Field("entries".into()), Key::Index(index)];
            let fault = components.and_then(|components| wears_and_stacks(entry.id("name"), components, known));
            found.extend(fault.map(|fault| (path.into(), fault)));
        }
    }
    found
}
