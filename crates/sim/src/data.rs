//! The loaded packs, parsed once and shared by every test.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use twinec_game::command::{Command, Dialect, Use};
use twinec_game::facts::{Facts, Side, noun};
use twinec_game::files::{Entry, File, Files, Index, Place, side_of};
use twinec_game::function::{self, Macro};
use twinec_game::nbt::Nbt;
use twinec_game::{Id, Version};

use super::{Run, Stop, fail, unsupported};

pub struct Data<'a> {
    pub(super) index: Index<'a>,
    /// Sorted by id.
    pub functions: Vec<Function<'a>>,
    pub scenarios: Vec<Function<'a>>,
    numbers: FxHashMap<Id, usize>,
    json: FxHashMap<&'static str, FxHashMap<Id, Nbt>>,
    /// For each trigger, the advancements and names of the criteria that wait for it.
    pub(super) criteria: FxHashMap<String, Vec<(Id, String)>>,
    pub(super) translations: FxHashMap<String, String>,
    /// The packs that `sim update` puts in the place of these.
    pub next: Option<&'a Data<'a>>,
    /// The same packs in the newer game that `sim upgrade` opens the world in.
    pub newer: Option<&'a Data<'a>>,
    /// Whether dummies are as PackTest's, and not as real players.
    pub has_clientless_dummies: bool,
    /// Whether each result holds the commands that ran.
    pub is_traced: bool,
}

pub struct Function<'a> {
    pub id: Id,
    pub file: &'a File,
    pub lines: Vec<Line>,
    /// Its place in [`Data::functions`]; `None` for whatever exists only for tests, which is not measured.
    pub number: Option<usize>,
    pub(super) is_macro: bool,
}

pub struct Line {
    pub number: usize,
    pub text: String,
    pub(super) body: Body,
}

pub(super) enum Body {
    Plain(Command),
    Macro(Macro),
    /// Why it does not parse. The game drops the whole function for it.
    Broken(String),
}

impl<'a> Function<'a> {
    fn parse(id: &Id, entry: &Entry<'a>, number: Option<usize>, facts: &'static Facts) -> Self {
        let line = |line: function::Line| {
            let body = match line.is_macro {
                true => Macro::parse(&line.text).map(Body::Macro).map_err(|error| error.message),
                false => parse_checked(&line.text, facts).map(|(command, _)| Body::Plain(command)),
            };
            Line { number: line.number, text: line.text.into_owned(), body: body.unwrap_or_else(Body::Broken) }
        };
        let lines: Vec<_> = function::lines(&entry.file.text()).into_iter().map(line).collect();
        let is_macro = lines.iter().any(|line| matches!(line.body, Body::Macro(_)));
        Self { id: id.clone(), file: entry.file, lines, number, is_macro }
    }
}

/// Parses a line, and refuses what the game's own parser would.
fn parse_checked(text: &str, facts: &'static Facts) -> Result<(Command, Vec<Use>), String> {
    let command = Command::parse(text, facts, Dialect::Scenario).map_err(|error| error.message)?;
    let (issues, uses) = command.check(text, facts);
    issues.into_iter().find(|issue| issue.refused).map_or(Ok((command, uses)), |issue| Err(issue.message))
}

impl<'a> Data<'a> {
    /// As `parse_checked`, for a command that is made while the packs run. The game looks some ids up as it parses.
    pub(super) fn parse_late(&self, text: &str) -> Result<Command, String> {
        const RESOLVED: [&str; 9] = [
            "predicate",
            "loot_table",
            "item_modifier",
            "dialog",
            "damage_type",
            "enchantment",
            "item",
            "block",
            "worldgen/structure",
        ];
        let (command, uses) = parse_checked(text, self.index.facts)?;
        // A selector holds only the id, and looks it up as it runs.
        let is_in_selector = |used: &Use| text[..used.range.start].trim_end_matches(['!', ' ']).ends_with('=');
        let is_missing = |used: &&Use| {
            RESOLVED.contains(&&*used.registry)
                && !is_in_selector(used)
                // `locate` and `place` look a structure up as they run, and a predicate as it is parsed.
                && (used.registry != "worldgen/structure" || text[..used.range.start].contains('{'))
                && !self.index.has(&used.registry, &used.target)
        };
        uses.iter().find(is_missing).map_or(Ok(command), |used| Err(format!("there is no `{}`", used.target)))
    }

    pub fn load(packs: &'a [Files], version: Version) -> Self {
        let (facts, index) = (version.facts(), Index::new(packs, version.facts()));
        let parse = |registry| -> Vec<_> {
            let is_measured = |entry: &Entry| registry == "function" && !entry.pack.is_for_tests;
            let all = index.all(registry).into_par_iter().enumerate();
            all.map(|(number, (id, entry))| Function::parse(id, entry, is_measured(entry).then_some(number), facts))
                .collect()
        };
        let (functions, scenarios) = (parse("function"), parse("test"));
        let numbers = functions.iter().enumerate().map(|(number, function)| (function.id.clone(), number)).collect();
        let (json, criteria, translations) = Default::default();
        let mut data = Self {
            index,
            functions,
            scenarios,
            numbers,
            json,
            criteria,
            translations,
            next: None,
            newer: None,
            has_clientless_dummies: false,
            is_traced: false,
        };
        for entry in data.index.entries.iter().filter(|entry| entry.path.ends_with(".json")) {
            let Place::Resource(registry, id) = &entry.place else { continue };
            let is_language = *registry == "lang" && id.path() == "en_us";
            let wanted = is_language || side_of(registry) == Side::Data;
            match wanted.then(|| Nbt::from_json(&entry.file.bytes).ok()).flatten() {
                Some(json) if is_language => {
                    data.translations
                        .extend(json.fields().filter_map(|(key, text)| Some((key.into(), text.as_str()?.into()))));
                }
                Some(json) => drop(data.json.entry(registry).or_default().insert(id.clone(), json)),
                None => {}
            }
        }
        let mut criteria = FxHashMap::<_, Vec<_>>::default();
        for (id, advancement) in data.all("advancement") {
            for (name, criterion) in advancement.get("criteria").and_then(Nbt::as_compound).into_iter().flatten() {
                criteria
                    .entry(criterion.name("trigger").unwrap_or_default().into())
                    .or_default()
                    .push((id.clone(), name.clone()));
            }
        }
        Self { criteria, ..data }
    }

    /// The functions that a scenario may run: these packs', then those of [`Self::next`] and of [`Self::newer`].
    pub fn builds(&self) -> Vec<&[Function<'a>]> {
        let later = self.next.into_iter().chain(self.newer).flat_map(Data::builds);
        std::iter::once(&self.functions[..]).chain(later).collect()
    }

    pub(super) fn function(&self, id: &Id) -> Option<&Function<'a>> {
        self.functions.get(*self.numbers.get(id)?)
    }

    /// A pack's file; vanilla's are not here.
    pub(super) fn get(&self, registry: &str, id: &Id) -> Option<&Nbt> {
        self.json.get(registry)?.get(id)
    }

    /// Sorted by id.
    pub(super) fn all(&self, registry: &str) -> Vec<(&Id, &Nbt)> {
        let mut all: Vec<_> = self.json.get(registry).into_iter().flatten().collect();
        all.sort_by_key(|(id, _)| *id);
        all
    }

    /// A pack's file, where vanilla's would be needed but cannot be had.
    pub(super) fn need(&self, registry: &str, id: &Id) -> Run<&Nbt> {
        match self.get(registry, id) {
            Some(json) => Ok(json),
            None if self.index.facts.has(registry, id) => {
                unsupported(format!("vanilla's {} `{}`", noun(registry), id.short()))
            }
            None if self.index.get(registry, id).is_some() => {
                Err(Stop::TestFailed(format!("the {} `{id}` is not valid JSON", noun(registry))))
            }
            None => fail("no pack defines this id"),
        }
    }

    /// A value that is written out, or named by its id.
    pub(super) fn inline<'v>(&'v self, registry: &str, value: &'v Nbt) -> Run<&'v Nbt> {
        value.as_id().map_or(Ok(value), |id| self.need(registry, &id))
    }
}
