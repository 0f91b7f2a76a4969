//! Reads every TOML file of a project into one spec.

use std::sync::Arc;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::read::{Toml, read};
use super::tables::{
    Advancement, BiomeGroup, Condition, Difficulty, Event, Gear, Item, Loot, Mob, Modifier, Ore, PackTable, Recipe,
    Rule, Stat, Status, TagValues, Term,
};
use super::values::Name;
use super::{Entry, Lock, Project, Spec, Table, formula, values};
use crate::game::{Id, Version, suggest};
use crate::report::{Diagnostic, Report, Source, Span};

const KINDS: [&str; 20] = [
    "pack",
    "item",
    "recipe",
    "loot",
    "predicate",
    "tag",
    "advancement",
    "ore",
    "mob",
    "stat",
    "event",
    "difficulty",
    "biome_group",
    "difficulty_term",
    "rule",
    "gear",
    "modifier",
    "modifier_pool",
    "modifier_roll",
    "status",
];

/// What `[tag.<name>]` takes, and the registry that it means.
const TAGGED: [(&str, &str); 7] = [
    ("item", "item"),
    ("block", "block"),
    ("entity", "entity_type"),
    ("biome", "worldgen/biome"),
    ("function", "function"),
    ("enchantment", "enchantment"),
    ("damage_type", "damage_type"),
];

/// An entry as found; the value is `None` where it had errors.
type Found<T> = Vec<Entry<Option<T>>>;

#[derive(Default)]
struct FileContents {
    packs: Found<PackTable>,
    items: Found<Item>,
    recipes: Found<Recipe>,
    loot: Found<Loot>,
    predicates: Found<Condition>,
    tags: [Found<TagValues>; TAGGED.len()],
    advancements: Found<Advancement>,
    ores: Found<Ore>,
    mobs: Found<Mob>,
    stats: Found<Stat>,
    events: Found<Event>,
    difficulty: Found<Difficulty>,
    groups: Found<BiomeGroup>,
    terms: Found<Term>,
    rules: Found<Rule>,
    gear: Found<Gear>,
    modifiers: Found<Modifier>,
    modifier_pools: Found<Condition>,
    modifier_rolls: Found<values::Spanned<formula::Formula>>,
    statuses: Found<Status>,

    report: Report,
}

impl Spec {
    /// Always gives a spec, leaving out what had errors, so that later stages can report theirs too.
    /// `game` overrides the version that the spec names.
    pub fn load(project: &Project, game: Option<Version>, report: &mut Report) -> (Self, Version) {
        let mut files: Vec<_> = project.toml_files().into_par_iter().map(|path| load_file(project, path)).collect();
        files.iter_mut().for_each(|file| report.extend(std::mem::take(&mut file.report)));
        for path in project.stray_files() {
            let warning = Diagnostic::in_file(false, &project.name_of(path), "this file is in no folder that is built");
            report.push(warning.hint(
                "pack files go under `data/` or `assets/`, scenarios under `tests/`, and images under `textures/`",
            ));
        }
        macro_rules! merged {
            ($kind:expr, $($field:tt)+) => {
                merge($kind, files.iter_mut().flat_map(|file| std::mem::take(&mut file.$($field)+)), report)
            };
        }
        let pack = pack_table(merged!("table", packs), project, report);
        let named = pack.game.as_ref().map(|name| name.parse().map_err(|error| Diagnostic::error(&name.span, error)));
        let version = game.or(named.and_then(|named| report.take(named))).unwrap_or_default();
        let spec = Self {
            pack,
            items: merged!("item", items),
            recipes: merged!("recipe", recipes),
            loot: merged!("loot table", loot),
            predicates: merged!("predicate", predicates),
            tags: (0..TAGGED.len()).map(|index| (TAGGED[index].1, merged!("tag", tags[index]))).collect(),
            advancements: merged!("advancement", advancements),
            ores: merged!("ore", ores),
            mobs: merged!("mob page", mobs),
            stats: merged!("stat", stats),
            events: merged!("event", events),
            difficulty: merged!("table", difficulty).entries.pop(),
            groups: merged!("biome group", groups),
            terms: merged!("difficulty term", terms),
            rules: merged!("rule", rules),
            gear: merged!("gear", gear),
            modifiers: merged!("modifier", modifiers),
            modifier_pools: merged!("modifier pool", modifier_pools),
            modifier_rolls: merged!("roll", modifier_rolls),
            statuses: merged!("status", statuses),

            lock: Lock::load(project, version.facts(), report).unwrap_or_default(),
        };
        (spec, version)
    }
}

pub(super) fn syntax_error(error: &toml::de::Error, source: &Arc<Source>) -> Diagnostic {
    let span = source.span(error.span().unwrap_or(0..0));
    let line = span.line();
    let hint = match line.text() {
        text if text.contains(['“', '”', '‘', '’']) => Some("use straight quotes: \"like this\""),
        text if text.contains('\u{a0}') => Some("this line has a no-break space; type a plain one"),
        text if text.contains('\\') && error.message().contains("escape") => {
            Some("write paths with `/`, and a backslash as `\\\\`")
        }
        _ => None,
    };
    Diagnostic::error(&span, error.message().to_string()).maybe_hint(hint.map(Into::into))
}

fn load_file(project: &Project, path: &str) -> FileContents {
    let mut found = FileContents::default();
    let Some(source) = found.report.take(project.source(path)) else { return found };
    let (root, errors) = DeTable::parse_recoverable(&source.text);
    let mut syntax: Vec<_> = errors.iter().map(|error| syntax_error(error, &source)).collect();
    syntax.sort_by_key(|error| error.labels[0].0.range().start);
    syntax.dedup_by_key(|error| error.labels[0].0.line());
    // After a syntax error the ids are still worth having, but the values may be nonsense.
    let mut file = FileReader { source: &source, is_sound: syntax.is_empty(), report: &mut found.report };
    file.report.extend(syntax);
    for (key, value) in root.get_ref() {
        let key = file.name(key);
        match key.as_str() {
            "pack" => found.packs.push(Entry { id: key.value, span: key.span, value: file.value(value) }),
            "item" => found.items.extend(file.entries(&key, value).into_iter().flat_map(expand_item)),
            "recipe" => found.recipes = file.entries(&key, value),
            "loot" => found.loot = file.entries(&key, value),
            "predicate" => found.predicates = file.entries(&key, value),
            "advancement" => found.advancements = file.entries(&key, value),
            "ore" => found.ores = file.entries(&key, value),
            "mob" => found.mobs = file.entries(&key, value),
            "stat" => found.stats = file.entries(&key, value),
            "event" => found.events = file.entries(&key, value),
            "difficulty" => found.difficulty.push(Entry { id: key.value, span: key.span, value: file.value(value) }),
            "biome_group" => found.groups = file.entries(&key, value),
            "difficulty_term" => found.terms = file.entries(&key, value),
            "rule" => found.rules = file.entries(&key, value),
            "gear" => found.gear = file.entries(&key, value),
            "modifier" => found.modifiers = file.entries(&key, value),
            "modifier_pool" => found.modifier_pools = file.entries(&key, value),
            "modifier_roll" => found.modifier_rolls = file.entries(&key, value),
            "status" => found.statuses = file.entries(&key, value),
            "tag" => {
                for (registry, tags) in file.children(&key, value) {
                    match TAGGED.iter().position(|(name, _)| *name == registry.value) {
                        Some(index) => found.tags[index] = file.entries(&registry, tags),
                        None => file.unknown("kind of tag", &registry, &TAGGED.map(|(name, _)| name)),
                    }
                }
            }
            _ => file.unknown("table", &key, &KINDS),
        }
    }
    found
}

fn expand_item(Entry { id, span, value }: Entry<Option<Item>>) -> Found<Item> {
    let Some(value) = value else { return vec![Entry { id, span, value }] };
    let items = Entry { id, span, value }.expand().into_iter();
    items.map(|Entry { id, span, value }| Entry { id, span, value: Some(value) }).collect()
}

struct FileReader<'a> {
    source: &'a Arc<Source>,
    is_sound: bool,
    report: &'a mut Report,
}

impl FileReader<'_> {
    fn name(&self, key: &toml::Spanned<toml::de::DeString>) -> Name {
        Name { value: key.get_ref().to_string(), span: self.source.span(key.span()) }
    }

    fn value<T: DeserializeOwned>(&mut self, value: &Toml) -> Option<T> {
        self.is_sound.then(|| read(value, self.source, self.report)).flatten()
    }

    fn unknown(&mut self, what: &str, key: &Name, known: &[&str]) {
        if self.is_sound {
            let error = Diagnostic::error(&key.span, format!("unknown {what} `{}`", key.value));
            self.report.push(error.maybe_hint(suggest::hint(key, known.iter().copied())));
        }
    }

    fn children<'t, 'i>(&mut self, kind: &Name, value: &'t Toml<'i>) -> Vec<(Name, &'t Toml<'i>)> {
        let Some(table) = value.get_ref().as_table() else {
            let error = Diagnostic::error(&kind.span, format!("`{}` must be a table of entries", kind.value));
            self.report.push(error.hint(format!("write `[{}.my_id]`, with single brackets", kind.value)));
            return Vec::new();
        };
        table.iter().map(|(key, value)| (self.name(key), value)).collect()
    }

    fn entries<T: DeserializeOwned>(&mut self, kind: &Name, value: &Toml) -> Found<T> {
        let children = self.children(kind, value).into_iter();
        children.map(|(id, value)| Entry { id: id.value, span: id.span, value: self.value(value) }).collect()
    }
}

fn merge<T>(kind: &str, found: impl Iterator<Item = Entry<Option<T>>>, report: &mut Report) -> Table<T> {
    let mut table = Table::default();
    for Entry { id, span, value } in found {
        if let Some((first, _)) = table.defined.get(&id) {
            report.push(
                Diagnostic::error(&span, format!("the {kind} `{id}` is defined twice"))
                    .label(first, "first defined here"),
            );
            continue;
        }
        // A tag may be one of another namespace, to add to it.
        let path = if kind == "tag" && Id::parse(&id).is_some() { id.rsplit(':').next().unwrap_or(&id) } else { &id };
        let is_valid =
            report.take(check_id(path, &span, !matches!(kind, "item" | "stat" | "modifier" | "status"))).is_some();
        let value = value.filter(|_| is_valid);
        table.defined.insert(id.clone(), (span.clone(), value.is_some().then_some(table.entries.len())));
        table.entries.extend(value.map(|value| Entry { id, span, value }));
    }
    table
}

fn check_id(id: &str, span: &Span, may_have_folders: bool) -> Result<(), Diagnostic> {
    let is_word = |word: &str| !word.is_empty() && !word.starts_with('.') && word.chars().all(Id::is_namespace_char);
    if is_word(id) || may_have_folders && id.split('/').all(is_word) {
        return Ok(());
    }
    let tidy: String = id.to_lowercase().chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let hint = format!(
        "ids hold only `a-z`, `0-9`, `_` and `-`, as in `{}`",
        Some(tidy.trim_matches('_')).filter(|t| !t.is_empty()).unwrap_or("my_id")
    );
    Err(Diagnostic::error(span, format!("`{id}` is not a valid id")).hint(hint))
}

fn pack_table(mut found: Table<PackTable>, project: &Project, report: &mut Report) -> Entry<PackTable> {
    let file = project.name_of("spec/pack.toml");
    // A syntax error may have hidden it.
    if found.defined.is_empty() && !report.has_errors() {
        report.push(
            Diagnostic::in_file(true, &file, "the spec has no `[pack]` table")
                .hint("add `[pack]`, and under it `id = \"my_pack\"`"),
        );
    }
    let is_usable = |pack: &Entry<PackTable>| {
        let id = &pack.value.id;
        let reserved = matches!(id.as_str(), "minecraft" | "load")
            .then(|| Diagnostic::error(&id.span, format!("the namespace `{}` is taken", id.value)));
        report.take(reserved.map_or_else(|| check_id(id, &id.span, false), Err)).is_some()
    };
    // A stand-in lets the rest of the spec be checked.
    found.entries.pop().filter(is_usable).unwrap_or_else(|| {
        let span = Source::new(file, "").span(0..0);
        let id = Name { value: "pack".into(), span: span.clone() };
        let value = PackTable {
            id,
            name: None,
            description: None,
            version: None,
            game: None,
            icon: None,
            smithed_id: None,
            difficulty: None,
        };
        Entry { id: "pack".into(), span, value }
    })
}
