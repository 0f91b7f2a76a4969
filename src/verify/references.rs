//! Decides whether an id is defined, and how much it matters if it is not.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::files::{Index, Place, is_loadable, side_of};
use crate::game::facts::{Side, noun};
use crate::game::nbt::Nbt;
use crate::game::{Id, IdOrTag, function, suggest};
use crate::memo;
use crate::report::Diagnostic;

/// By convention many packs add to these, so having some of their files says nothing of the rest.
const SHARED_NAMESPACES: [&str; 7] = ["c", "common", "forge", "neoforge", "global", "load", "smithed"];

/// No check of another file looks inside these.
const ONLY_NAMED: [&str; 7] = ["recipe", "loot_table", "advancement", "structure", "texture", "lang", "test"];

pub struct Known<'a> {
    pub index: &'a Index<'a>,
    namespaces: FxHashSet<(Side, &'a str)>,
    translations: FxHashSet<String>,
    sounds: FxHashSet<Id>,
    /// Atlases can make sprites that have no file.
    pub has_atlases: bool,
    pub changes_block_limit: bool,
}

impl<'a> Known<'a> {
    pub fn new(index: &'a Index<'a>) -> Self {
        let (namespaces, translations, sounds) = Default::default();
        let mut known =
            Self { index, namespaces, translations, sounds, has_atlases: false, changes_block_limit: false };
        for entry in &index.entries {
            let Place::Resource(registry, id) = &entry.place else { continue };
            known.namespaces.insert((side_of(registry), id.namespace()));
            let json = || Nbt::from_json(&entry.file.bytes).unwrap_or(Nbt::EMPTY);
            match *registry {
                "lang" => known.translations.extend(json().fields().map(|(key, _)| key.to_string())),
                "sounds" => known.sounds.extend(json().fields().map(|(key, _)| Id::new(id.namespace(), key))),
                "atlas" => known.has_atlases = true,
                "function" => known.changes_block_limit |= entry.file.text().contains("max_block_modifications"),
                _ => {}
            }
        }
        known
    }

    /// All that the check of one file can learn of the others.
    pub fn fingerprint(&self) -> u64 {
        memo::fingerprint(|hasher| {
            (self.index.facts.data_version(), self.changes_block_limit, BTreeSet::from_iter(&self.translations))
                .hash(hasher);
            for entry in &self.index.entries {
                let is_only_named = match entry.place {
                    Place::Resource("function", _) => !entry.file.text().contains("$("),
                    Place::Resource(registry, _) => ONLY_NAMED.contains(&registry),
                    _ => false,
                };
                (entry.path, (!is_only_named).then_some(&entry.file.bytes)).hash(hasher);
            }
        })
    }

    /// What to report about a reference from a file on the side `from`, if anything.
    pub fn resolve(&self, registry: &str, target: &IdOrTag, from: Side, is_lenient: bool) -> Option<Diagnostic> {
        let registry = match registry {
            "biome" => "worldgen/biome",
            "entity" => "entity_type",
            "weighed_sound_event" => "sound_event",
            other => other,
        };
        if self.is_defined(registry, target) {
            return None;
        }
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
            "texture" if self.has_atlases || id.is_vanilla() => true,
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
                "model" => id.short().starts_with("builtin/"),
                // Fonts name their files with the ending.
                "texture" | "font" => id.short().rsplit_once('.').is_some_and(|(stem, ending)| {
                    ending != "png" || self.index.has(registry, &IdOrTag::Id(Id::vanilla(stem)))
                }),
                _ => false,
            }
    }

    fn hint(&self, registry: &str, target: &IdOrTag) -> Option<String> {
        let (facts, id) = (self.index.facts, target.id());
        let (ours, vanilla): (Vec<_>, _) = match target {
            IdOrTag::Tag(_) => (self.index.tag_ids(registry).collect(), format!("tag/{registry}")),
            IdOrTag::Id(_) => (self.index.all(registry).into_iter().map(|(id, _)| id).collect(), registry.into()),
        };
        let neighbours = ours.into_iter().filter(|other| other.namespace() == id.namespace()).map(Id::path);
        let near = suggest::nearest(id.path(), neighbours)
            .map(|path| format!("did you mean `{}`?", Id::new(id.namespace(), path)));
        near.or_else(|| id.is_vanilla().then(|| facts.hint(&vanilla, id)).flatten())
    }

    /// The arguments that a function needs; none unless it is a macro function.
    pub fn macro_arguments(&self, id: &Id) -> Vec<String> {
        let Some(entry) = self.index.get("function", id) else { return Vec::new() };
        let text = entry.file.text();
        if !text.contains("$(") {
            return Vec::new();
        }
        let lines = function::lines(&text).into_iter().filter(|line| line.is_macro);
        let macros: Vec<_> = lines.filter_map(|line| function::Macro::parse(&line.text).ok()).collect();
        macros.iter().flat_map(function::Macro::names).map(String::from).collect()
    }

    /// The fault in calling a function with these arguments, if it needs others.
    pub fn check_call(&self, id: &Id, arguments: &Nbt) -> Option<Diagnostic> {
        let missing = self.macro_arguments(id).into_iter().find(|name| arguments.get(name).is_none())?;
        Some(Diagnostic::new(true, format!("`{id}` needs the macro argument `{missing}`, so this call fails")))
    }
}
