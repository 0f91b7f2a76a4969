//! Objects that the game refuses wherever in a file they stand, since their fields contradict each other.

use rustc_hash::FxHashSet;
use twinec_game::facts::Facts;
use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_game::suggest;
use twinec_report::Diagnostic;

use crate::json::Faults;

/// What lies under these keys is the author's own data, or data that the game reads leniently.
const FREE_FORM: [&str; 6] = ["custom_data", "entity_data", "block_entity_data", "nbt", "tag", "payload"];

/// `ItemDisplayContext`
const DISPLAY_CONTEXTS: [&str; 10] = [
    "none",
    "thirdperson_lefthand",
    "thirdperson_righthand",
    "firstperson_lefthand",
    "firstperson_righthand",
    "head",
    "gui",
    "ground",
    "fixed",
    "on_shelf",
];

/// The key at fault, and why.
type Refusal = Option<(&'static str, String)>;

pub(super) fn check(json: &Nbt, facts: &Facts) -> Faults {
    let mut found = Faults::new();
    visit(json, facts, &mut Vec::new(), &mut found);
    found
}

fn visit<'a>(value: &'a Nbt, facts: &Facts, path: &mut Vec<Key<&'a str>>, found: &mut Faults) {
    if let Some((key, message)) = value.as_compound().and_then(|_| refusal(value, facts)) {
        let path = path.iter().chain(&[Key::Field(key)]).map(Key::owned).collect();
        found.push((path, Diagnostic::new(true, message)));
    }
    let fields =
        value.fields().filter(|(key, _)| !FREE_FORM.contains(key)).map(|(key, child)| (Key::Field(key), child));
    let items = value.as_list().unwrap_or_default().iter().enumerate().map(|(index, item)| (Key::Index(index), item));
    for (key, child) in fields.chain(items).filter(|(_, child)| matches!(child, Nbt::Compound(_) | Nbt::List(_))) {
        path.push(key);
        visit(child, facts, path, found);
        path.pop();
    }
}

fn refusal(object: &Nbt, facts: &Facts) -> Refusal {
    let kind = ["type", "function", "condition"].iter().find_map(|key| object.name(key))?;
    let in_order = |least, most, may_equal| in_order(object, least, most, may_equal);
    match kind {
        // `IntProviders`, `FloatProviders` and `LevelBasedValue.Clamped`. A loot table's `uniform` has other keys.
        "uniform" | "biased_to_bottom" => in_order("min_inclusive", "max_inclusive", true)
            .or_else(|| in_order("min_inclusive", "max_exclusive", false)),
        "clamped" => in_order("min_inclusive", "max_inclusive", true).or_else(|| in_order("min", "max", false)),
        "clamped_normal" => in_order("min_inclusive", "max_inclusive", true).or_else(|| in_order("min", "max", true)),
        "trapezoid" => in_order("min", "max", true).or_else(|| plateau(object)),
        "entity_position" => (object.float("scale")? != 1.0)
            .then(|| ("scale", "only `in_bounding_box` can have a `scale` other than 1".into())),
        "block_state_property" => block_properties(object, facts),
        "set_stew_effect" => {
            let twice = repeated(object.each("effects").iter().filter_map(|effect| effect.name("type")))?;
            Some(("effects", format!("the effect `{twice}` is listed twice")))
        }
        "select" => cases(object),
        "bitmap" => bitmap(object),
        // A mob in the spawns of a biome or a structure (`MobSpawnSettings.SpawnerData`).
        _ => in_order("minCount", "maxCount", true),
    }
}

/// Numbers are compared as 32-bit floats, as the game does.
fn in_order(object: &Nbt, least: &'static str, most: &str, may_equal: bool) -> Refusal {
    let (low, high) = (object.float(least)? as f32, object.float(most)? as f32);
    let relation = if may_equal { "at most" } else { "less than" };
    (low > high || low == high && !may_equal).then(|| (least, format!("`{least}` must be {relation} `{most}`")))
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = FxHashSet::default();
    names.find(|name| seen.replace(*name).is_some())
}

fn plateau(provider: &Nbt) -> Refusal {
    let [min, max, plateau] = ["min", "max", "plateau"].map(|key| provider.float(key).map(|n| n as f32));
    (plateau? > max? - min?).then(|| ("plateau", "`plateau` must fit between `min` and `max`".into()))
}

/// `LootItemBlockStatePropertyCondition.validate`
fn block_properties(condition: &Nbt, facts: &Facts) -> Refusal {
    let id = condition.id("block")?;
    let block = facts.block(&id)?;
    let is_unknown = |(name, _): &(&str, &Nbt)| block.properties().all(|(known, _)| known != *name);
    let (name, _) = condition.get("properties")?.fields().find(is_unknown)?;
    Some(("properties", format!("`{id}` has no property `{name}`")))
}

/// `SelectItemModelProperty.Type.validateCases`
fn cases(model: &Nbt) -> Refusal {
    let cases = model.get("cases")?.as_list()?;
    if cases.is_empty() {
        return Some(("cases", "`select` needs at least one case".into()));
    }
    let property = model.name("property")?;
    // The value of another component can itself be a list.
    if property == "component" && !matches!(model.name("component")?, "custom_name" | "item_name") {
        return None;
    }
    let whens = || cases.iter().flat_map(|case| case.each("when")).filter_map(Nbt::as_name);
    let listed: &[&str] = match property {
        "charge_type" => &["none", "arrow", "rocket"],
        "display_context" => &DISPLAY_CONTEXTS,
        "main_hand" => &["left", "right"],
        _ => &[],
    };
    if let Some(word) = whens().find(|word| !listed.is_empty() && !listed.contains(word)) {
        return Some(("cases", format!("`{property}` cannot be `{word}`, only {}", suggest::one_of(listed))));
    }
    Some(("cases", format!("more than one case is for `{}`", repeated(whens())?)))
}

/// `BitmapProvider.Definition`
fn bitmap(provider: &Nbt) -> Refusal {
    if provider.int("ascent")? > provider.int("height").unwrap_or(8) {
        return Some(("ascent", "`ascent` must be at most `height`, which is 8 by default".into()));
    }
    let mut widths = provider.each("chars").iter().filter_map(Nbt::as_str).map(|row| row.chars().count());
    let first = widths.next()?;
    (first == 0 || widths.any(|width| width != first))
        .then(|| ("chars", "the rows of `chars` must be equally long, and not empty; pad with `\\u0000`".into()))
}
