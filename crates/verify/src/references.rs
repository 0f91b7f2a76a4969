//! Decides whether an id is defined, and how much it matters if it is not.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::OnceLock;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};
use twinec_common::memo;
use twinec_game::facts::{Side, noun};
use twinec_game::files::{Entry, Index, Place, is_loadable, side_of};
use twinec_game::nbt::Nbt;
use twinec_game::suggest::{self, Dictionary};
use twinec_game::{Id, IdOrTag, function};
use twinec_report::Diagnostic;

use super::atlases::Atlases;
use super::json;

/// By convention many packs add to these, so having some of their files says nothing of the rest.
const SHARED_NAMESPACES: [&str; 7] = ["c", "common", "forge", "neoforge", "global", "load", "smithed"];

/// No check of another file looks inside these.
const ONLY_NAMED: [&str; 7] = ["recipe", "loot_table", "advancement", "structure", "texture", "lang", "test"];

pub(crate) struct Known<'a> {
    pub index: &'a Index<'a>,
    namespaces: FxHashSet<(Side, &'a str)>,
    translations: FxHashSet<String>,
    sounds: FxHashSet<Id>,
    /// The files that an event plays without `stream`.
    unstreamed: OnceLock<FxHashSet<Id>>,
    /// The paths that the packs define, by registry, whether they are tags, and namespace.
    spellings: OnceLock<FxHashMap<(&'a str, bool, &'a str), Dictionary>>,
    /// For each entry of the index, the arguments that it needs as a macro function.
    macro_arguments: Vec<OnceLock<Vec<String>>>,
    /// The files that have no registry, by namespace and their path from there.
    assets: OnceLock<FxHashMap<Id, &'a [u8]>>,
    pub atlases: Atlases<'a>,
    /// Atlases can make sprites that have no file.
    pub has_atlases: bool,
    pub changes_block_limit: bool,
}

impl<'a> Known<'a> {
    pub(crate) fn new(index: &'a Index<'a>) -> Self {
        let (namespaces, translations, sounds, spellings) = Default::default();
        let macro_arguments = vec![OnceLock::new(); index.entries.len()];
        let mut known = Self {
            index,
            namespaces,
            translations,
            sounds,
            unstreamed: OnceLock::new(),
            spellings,
            macro_arguments,
            assets: OnceLock::new(),
            atlases: Atlases::new(index),
            has_atlases: false,
            changes_block_limit: false,
        };
        let limit = memmem::Finder::new("max_block_modifications");
        for entry in &index.entries {
            let Place::Resource(registry, id) = &entry.place else { continue };
            known.namespaces.insert((side_of(registry), id.namespace()));
            let json = || json::parse(registry, entry.file).unwrap_or(Nbt::EMPTY);
            match *registry {
                "lang" => known.translations.extend(json().fields().map(|(key, _)| key.to_string())),
                "sounds" => known.sounds.extend(json().fields().map(|(key, _)| Id::new(id.namespace(), key))),
                "atlas" => known.has_atlases = true,
                "function" => known.changes_block_limit |= limit.find(&entry.file.bytes).is_some(),
                _ => {}
            }
        }
        known
    }

    /// Whether one of the packs' events plays a sound's file without `stream`. Vanilla's events are not known.
    pub(crate) fn is_read_whole(&self, file: &Id) -> bool {
        let unstreamed = |sound: &Nbt| {
            let may_stream = sound.get("stream").is_some() && sound.flag("stream") != Some(false);
            sound.as_id().or(sound.id("name")).filter(|_| !may_stream && sound.name("type") != Some("event"))
        };
        let of_list = |(_, entry): (_, &Entry)| {
            let events = json::parse("sounds", entry.file).unwrap_or(Nbt::EMPTY);
            Vec::from_iter(events.fields().flat_map(|(_, event)| event.each("sounds")).filter_map(unstreamed))
        };
        self.unstreamed.get_or_init(|| self.index.of_registry("sounds").flat_map(of_list).collect()).contains(file)
    }

    /// All that the check of one file can learn of the others.
    pub(crate) fn fingerprint(&self) -> u64 {
        memo::fingerprint(|hasher| {
            (self.index.facts.data_version(), self.changes_block_limit, BTreeSet::from_iter(&self.translations))
                .hash(hasher);
            for entry in &self.index.entries {
                let is_only_named = match entry.place {
                    Place::Resource("function", _) => memmem::find(&entry.file.bytes, b"$(").is_none(),
                    Place::Resource(registry, _) => ONLY_NAMED.contains(&registry),
                    _ => false,
                };
                (entry.path, (!is_only_named).then_some(&entry.file.bytes)).hash(hasher);
            }
        })
    }

    /// What to report about a reference from a file on the side `from`, if anything.
    pub(crate) fn resolve(&self, registry: &str, target: &IdOrTag, from: Side, is_lenient: bool) -> Option<Diagnostic> {
        let registry = match registry {
            "biome" => "worldgen/biome",
            "entity" => "entity_type",
            "weighed_sound_event" => "sound_event",
            other => other,
        };
        if self.is_defined(registry, target) { None } else { self.unknown(registry, target, from, is_lenient) }
    }

    /// As [`Self::resolve`], for what is known not to be defined.
    pub(crate) fn unknown(&self, registry: &str, target: &IdOrTag, from: Side, is_lenient: bool) -> Option<Diagnostic> {
        let (facts, id, side) = (self.index.facts, target.id(), side_of(registry));
        let can_be_added = is_loadable(facts, registry);
        let is_checkable = match side {
            Side::Data => can_be_added || facts.has_registry(registry),
            // A datapack is often checked without its resource pack.
            Side::Resource => self.namespaces.iter().any(|(side, _)| *side == Side::Resource),
        };
        if !is_checkable {
            return None;
        }
        let is_ours = self.namespaces.contains(&(side, id.namespace())) && !SHARED_NAMESPACES.contains(&id.namespace());
        let is_foreign = !id.is_vanilla() && !is_ours && (can_be_added || target.is_tag());
        let is_only_looks = match registry {
            "translation_key" | "sound_event" | "sound" => true,
            "texture" if id.is_vanilla() => true,
            _ => side == Side::Resource && from == Side::Data,
        };
        let shown = if registry == "translation_key" { id.short().to_string() } else { target.to_string() };
        let message = format!("unknown {}{} `{shown}`", noun(registry), if target.is_tag() { " tag" } else { "" });
        let hint = self.hint(registry, target).or_else(|| {
            is_foreign.then(|| {
                format!("if a pack with the namespace `{}` defines it, check the two together", id.namespace())
            })
        });
        let found = Diagnostic::new(!(is_lenient || is_foreign || is_only_looks), message).maybe_hint(hint);
        Some(Diagnostic { is_about_reference: true, ..found })
    }

    fn is_defined(&self, registry: &str, target: &IdOrTag) -> bool {
        let id = target.id();
        self.index.has(registry, target)
            || match registry {
                "translation_key" => self.translations.contains(id.short()),
                "sound_event" => self.sounds.contains(id),
                "model" => matches!(id.short(), "builtin/generated" | "builtin/missing"),
                // Fonts name their files with the ending.
                "texture" | "font" => id.short().rsplit_once('.').is_some_and(|(stem, ending)| {
                    ending != "png" || self.index.has(registry, &IdOrTag::Id(Id::vanilla(stem)))
                }),
                _ => false,
            }
    }

    /// The bytes of a file that is named with its folder and its ending, such as `t:font/serif.ttf`.
    pub(crate) fn asset(&self, file: &Id) -> Option<&'a [u8]> {
        let all = self.assets.get_or_init(|| {
            let others = self.index.entries.iter().filter(|entry| entry.place == Place::Other);
            let named = others.filter_map(|entry| {
                let (namespace, path) = entry.path.split_once("assets/")?.1.split_once('/')?;
                Some((Id::new(namespace, path), &entry.file.bytes[..]))
            });
            named.collect()
        });
        all.get(file).copied()
    }

    fn hint(&self, registry: &str, target: &IdOrTag) -> Option<String> {
        let (facts, id) = (self.index.facts, target.id());
        let vanilla = if target.is_tag() { format!("tag/{registry}") } else { registry.into() };
        let ours = self.spellings().get(&(registry, target.is_tag(), id.namespace()));
        let near = suggest::nearest(id.path(), ours.into_iter().flat_map(|paths| paths.near(id.path())))
            .map(|path| format!("did you mean `{}`?", Id::new(id.namespace(), path)));
        near.or_else(|| id.is_vanilla().then(|| facts.hint(&vanilla, id)).flatten())
    }

    fn spellings(&self) -> &FxHashMap<(&str, bool, &str), Dictionary> {
        self.spellings.get_or_init(|| {
            let mut paths = FxHashMap::<_, Vec<_>>::default();
            for entry in &self.index.entries {
                let (registry, is_tag, id) = match &entry.place {
                    Place::Resource(registry, id) => (*registry, false, id),
                    Place::Tag(registry, id) => (*registry, true, id),
                    Place::Ignored(..) | Place::InUnreadFolder(..) | Place::Other => continue,
                };
                paths.entry((registry, is_tag, id.namespace())).or_default().push(id.path());
            }
            paths.into_iter().map(|(key, paths)| (key, paths.into_iter().collect())).collect()
        })
    }

    /// The arguments that a function needs; none unless it is a macro function.
    fn macro_arguments(&self, id: &Id) -> &[String] {
        let Some(number) = self.index.number("function", id) else { return &[] };
        self.macro_arguments[number].get_or_init(|| {
            let text = self.index.entries[number].file.text();
            if !text.contains("$(") {
                return Vec::new();
            }
            let lines = function::lines(&text).into_iter().filter(|line| line.is_macro);
            let macros: Vec<_> = lines.filter_map(|line| function::Macro::parse(&line.text).ok()).collect();
            let mut seen = FxHashSet::default();
            macros.iter().flat_map(function::Macro::names).filter(|name| seen.insert(*name)).map(String::from).collect()
        })
    }

    /// The fault in calling a function with these arguments, if it needs others.
    pub(crate) fn check_call(&self, id: &Id, arguments: &Nbt) -> Option<Diagnostic> {
        let missing = self.macro_arguments(id).iter().find(|name| arguments.get(name).is_none())?;
        Some(Diagnostic::new(true, format!("`{id}` needs the macro argument `{missing}`, so this call fails")))
    }
}
