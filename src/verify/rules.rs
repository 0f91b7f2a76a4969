//! What a schema cannot say: rules across the fields of a JSON file, or across files.

use super::references::Known;
use crate::game::facts::Side;
use crate::game::nbt::{Nbt, unprefixed};
use crate::game::schema::Key;
use crate::game::{Id, IdOrTag};
use crate::report::Diagnostic;

type Found = Vec<(Vec<Key>, Diagnostic)>;

fn at(key: &str, diagnostic: Diagnostic) -> (Vec<Key>, Diagnostic) {
    (vec![Key::Field(key.into())], diagnostic)
}

pub fn check(registry: &str, json: &Nbt, known: &Known) -> Found {
    match registry {
        "recipe" => [pattern(json), result(json, known)].concat(),
        "loot_table" => loot_entries(json, known),
        "worldgen/structure" if json.name("type") == Some("jigsaw") => jigsaw(json),
        "worldgen/structure_set" => spacing(json).into_iter().collect(),
        "worldgen/template_pool" => feature_elements(json, known),
        "model" => textures(json, known).chain(atlases(json, known)).collect(),
        _ => Vec::new(),
    }
}

fn pattern(recipe: &Nbt) -> Found {
    let (Some("crafting_shaped"), Some(key)) = (recipe.name("type"), recipe.get("key")) else { return Vec::new() };
    let rows: Vec<_> = recipe.each("pattern").iter().filter_map(Nbt::as_str).collect();
    let letters = rows.concat();
    let mut found = Vec::new();
    if rows.iter().any(|row| row.chars().count() != rows[0].chars().count() || row.chars().count() > 3) {
        found.push(at("pattern", Diagnostic::new(true, "the rows of a pattern must be equally long, and at most 3")));
    }
    if let Some(letter) = letters.chars().find(|c| *c != ' ' && key.get(&c.to_string()).is_none()) {
        found.push(at("pattern", Diagnostic::new(true, format!("`{letter}` is not in the key"))));
    }
    if let Some((unused, _)) = key.fields().find(|(letter, _)| !letters.contains(letter)) {
        found.push(at("key", Diagnostic::new(true, format!("`{unused}` is not in the pattern"))));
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

fn result(recipe: &Nbt, known: &Known) -> Found {
    // These two lay the result's components over the input's, which may supply the stack size.
    let keeps_components = matches!(recipe.name("type"), Some("crafting_transmute" | "smithing_transform"));
    let result = recipe.get("result").filter(|_| !keeps_components);
    let fault = result.and_then(|result| wears_and_stacks(result.id("id"), result.get("components")?, known));
    fault.map(|fault| at("result", fault)).into_iter().collect()
}

fn loot_entries(table: &Nbt, known: &Known) -> Found {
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

fn jigsaw(structure: &Nbt) -> Found {
    let mut found = Vec::new();
    if structure.int("size") == Some(0) {
        found.push(at("size", Diagnostic::new(false, "a jigsaw structure of size 0 places nothing")));
    }
    let reach = structure.get("max_distance_from_center").and_then(|reach| reach.as_i32().or(reach.int("horizontal")));
    if structure.name("terrain_adaptation").is_some_and(|kind| kind != "none") && reach.is_some_and(|reach| reach > 116)
    {
        let message = "with terrain adaptation a structure can reach at most 116 blocks from its centre";
        found.push(at("max_distance_from_center", Diagnostic::new(true, message)));
    }
    found
}

fn spacing(set: &Nbt) -> Option<(Vec<Key>, Diagnostic)> {
    let placement = set.get("placement")?;
    (placement.int("spacing")? <= placement.int("separation")?)
        .then(|| at("placement", Diagnostic::new(true, "`spacing` must be greater than `separation`")))
}

fn feature_elements(pool: &Nbt, known: &Known) -> Found {
    let has_biome_filter = |element: &Nbt| {
        let feature = element.get("element")?.get("feature")?;
        let file = feature.as_id().and_then(|id| known.index.get("worldgen/placed_feature", &id));
        let placed = file.and_then(|entry| Nbt::from_json(&entry.file.bytes).ok());
        placed
            .as_ref()
            .unwrap_or(feature)
            .each("placement")
            .iter()
            .find(|step| step.name("type") == Some("biome"))
            .map(drop)
    };
    let crashing = pool.each("elements").iter().enumerate().filter(|(_, element)| has_biome_filter(element).is_some());
    let message = "a feature in a template pool cannot have the `biome` placement; world generation crashes on it";
    crashing
        .map(|(index, _)| (vec![Key::Field("elements".into()), Key::Index(index)], Diagnostic::new(true, message)))
        .collect()
}

/// To the schema these are plain strings, since one that starts with `#` names another slot.
fn textures<'a>(model: &'a Nbt, known: &'a Known) -> impl Iterator<Item = (Vec<Key>, Diagnostic)> + 'a {
    model.get("textures").into_iter().flat_map(Nbt::fields).filter_map(|(slot, texture)| {
        let fault = known.resolve("texture", &IdOrTag::Id(texture.as_id()?), Side::Resource, false)?;
        Some((vec![Key::Field("textures".into()), Key::Field(slot.into())], fault))
    })
}

fn atlases(model: &Nbt, known: &Known) -> Option<(Vec<Key>, Diagnostic)> {
    let textures = model.get("textures")?.fields().filter(|(slot, _)| *slot != "particle");
    let folders: Vec<_> =
        textures.filter_map(|(_, id)| Some(id.as_id()?.path().split('/').next()?.to_string())).collect();
    let mixes =
        ["item", "block"].iter().all(|atlas| folders.iter().any(|folder| folder == atlas)) && !known.has_atlases;
    mixes.then(|| at("textures", Diagnostic::new(true, "a model cannot mix textures from `item/` and `block/`")))
}
