//! JSON resources: syntax, keys and values, and the ids that they use.

use std::sync::Arc;

use twinec_game::files::{Entry, File, side_of};
use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_game::{Id, Version};
use twinec_report::{Diagnostic, Source};

use super::cycles::{self, Link, Links, Spot};
use super::locate::Locator;
use super::models::{Outline, Use};
use super::references::Known;
use super::{lenient, rules};

/// Blockbench keeps these in every model that it exports, and the game is meant to ignore them.
const BLOCKBENCH_KEYS: [&str; 7] = ["credit", "name", "groups", "texture_size", "format_version", "color", "locked"];

/// Each fault with the path to its value.
pub(crate) type Faults = Vec<(Vec<Key>, Diagnostic)>;

/// The game has three ways to read JSON.
pub(crate) fn parse(registry: &str, file: &File) -> serde_json::Result<Nbt> {
    match registry {
        "model" | "sounds" | "texture_meta" => Nbt::from_leading_json(&file.bytes),
        "font" | "lang" => {
            Nbt::from_json(&file.bytes).or_else(|_| Nbt::from_json(lenient::to_strict(&file.text()).as_bytes()))
        }
        _ => Nbt::from_json(&file.bytes),
    }
}

pub(crate) fn read(entry: &Entry, registry: &str) -> Result<Nbt, Diagnostic> {
    parse(registry, entry.file).map_err(|error| syntax_error(entry.file, entry.source(), &error))
}

pub(crate) fn syntax_error(file: &File, source: &Arc<Source>, error: &serde_json::Error) -> Diagnostic {
    let line: usize = source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = line + error.column().saturating_sub(1);
    let reason = error.to_string();
    let reason = reason.split(" at line ").next().unwrap_or_default();
    let span = source.span(at..at + 1);
    let hint = match span.text() {
        "/" | "#" => Some("JSON has no comments".into()),
        "`" => Some("leave out the lines of backticks, which come from a chat message".into()),
        _ => None,
    };
    file.blame(Some(span), Diagnostic::new(true, format!("this is not valid JSON: {reason}")).maybe_hint(hint))
}

pub(crate) fn blame(entry: &Entry, faults: Faults) -> Vec<Diagnostic> {
    if faults.is_empty() {
        return Vec::new();
    }
    let mut locator = Locator::new(&entry.source().text);
    faults.into_iter().map(|(path, fault)| entry.blame(Some(locator.find(&path)), fault)).collect()
}

pub(crate) fn check(entry: &Entry, registry: &str, id: &Id, known: &Known, links: &mut Links) -> Vec<Diagnostic> {
    let mut json = match read(entry, registry) {
        Ok(json) => json,
        Err(error) => return vec![error],
    };
    if registry == "model" {
        // The game takes an empty parent for none.
        if json.name("parent") == Some("") {
            json.as_compound_mut().and_then(|keys| keys.remove("parent"));
        }
        links.model = Some(Outline::of(&json).into());
    }
    let facts = known.index.facts;
    let mut found = facts.check(facts.schema.root(registry), &json);
    let is_editors = |key: &Key| matches!(key, Key::Field(name) if BLOCKBENCH_KEYS.contains(&name.as_str()));
    found
        .problems
        .retain(|problem| problem.refused || registry != "model" || !problem.path.last().is_some_and(is_editors));
    let written_for = facts.version.others().filter(|_| !found.problems.is_empty()).find(|other| {
        let root = other.facts().schema.root(registry);
        root.is_some() && other.facts().check(root, &json).problems.is_empty()
    });
    let mut faults = rules::check(entry, registry, id, &json, known);
    for problem in found.problems {
        let other = written_for.map(|other| format!("this file is in the format of {other}, not {}", facts.version));
        faults
            .push((problem.path, Diagnostic::new(problem.refused, problem.message).maybe_hint(other.or(problem.hint))));
    }
    for mut each in found.references {
        if registry == "sounds" && names_an_event(&json, &each.path) {
            each.registry = "sound_event".into();
        }
        if each.registry == "model" {
            links.shows.extend(use_of(registry, &each.path).map(|how| (each.target.id().clone(), how)));
        }
        // What a model lacks matters more if it is shown, which `models` works out.
        if registry != "model" {
            let is_lenient = each.is_lenient || is_passed_over(&each.registry, known);
            let fault = known.resolve(&each.registry, &each.target, side_of(registry), is_lenient).or_else(|| {
                (each.registry == "function").then(|| known.check_call(each.target.id(), &Nbt::EMPTY)).flatten()
            });
            faults.extend(fault.map(|fault| (each.path.clone(), fault)));
        }
        let is_in_packs = each.target.is_tag() || known.index.get(&each.registry, each.target.id()).is_some();
        if is_in_packs && cycles::includes(registry, &each.path, &each.registry) {
            links.all.push(Link { registry: each.registry, target: each.target, spot: Spot::Json(each.path) });
        }
    }
    if cycles::WITHOUT_SCHEMA.contains(&registry) {
        cycles::links_by_name(registry, &json, &mut Vec::new(), links);
    }
    blame(entry, faults)
}

fn use_of(from: &str, path: &[Key]) -> Option<Use> {
    match (from, path.last()?) {
        ("block_definition", _) => Some(Use::Block),
        ("item_definition", Key::Field(key)) => Some(if key == "base" { Use::Base } else { Use::Item }),
        _ => None,
    }
}

/// Whether the game may well get by when JSON names something of this registry that has no file.
fn is_passed_over(registry: &str, known: &Known) -> bool {
    match registry {
        // It takes a missing template for an empty one, and vanilla itself names one.
        "structure" => true,
        // `ServerPlayer.awardRecipesByKey`. From 26.3 on recipes are a registry.
        "recipe" => known.index.facts.version < Version::V26_3,
        "texture" => known.has_atlases,
        _ => false,
    }
}

/// To the schema, every `name` in `sounds.json` is that of a file.
fn names_an_event(sounds: &Nbt, path: &[Key]) -> bool {
    let [Key::Field(event), _, Key::Index(index), _] = path else { return false };
    let sound = sounds.get(event).and_then(|event| event.each("sounds").get(*index));
    sound.is_some_and(|sound| sound.name("type") == Some("event"))
}
