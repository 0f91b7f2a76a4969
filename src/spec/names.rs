//! Resolves the ids that a spec writes. A bare id names the spec's own thing or vanilla's.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::facts::{Facts, noun};
use twinec_game::suggest::{self, Dictionary};
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::Spec;
use super::values::Name;

pub struct Names<'a> {
    pub namespace: &'a str,
    facts: &'static Facts,
    /// The paths that the project defines in its namespace, by registry; tags are under `tag/<registry>`.
    own: FxHashMap<String, Paths>,
}

#[derive(Default)]
struct Paths {
    all: FxHashSet<String>,
    spellings: OnceLock<Dictionary>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemRef {
    /// The id of a spec entry.
    Custom(String),
    Vanilla(Id),
}

impl<'a> Names<'a> {
    pub fn new(spec: &'a Spec, facts: &'static Facts) -> Self {
        let mut names = Self { namespace: &spec.pack.value.id, facts, own: FxHashMap::default() };
        names.define("item", spec.items.ids());
        names.define("block", spec.items.ids().filter(|item| spec.block_of(item).is_some()));
        names.define("sound_event", spec.sounds.ids());
        names.define("recipe", spec.recipes.ids());
        names.define("loot_table", spec.loot.ids());
        names.define("predicate", spec.predicates.ids());
        names.define("advancement", spec.advancements.ids());
        for (registry, tags) in spec.tags.by_registry() {
            names.define(&format!("tag/{registry}"), tags.ids().filter(|id| !id.contains(':')));
        }
        names
    }

    pub fn define(&mut self, registry: &str, paths: impl IntoIterator<Item = impl Into<String>>) {
        let own = self.own.entry(registry.into()).or_default();
        own.all.extend(paths.into_iter().map(Into::into));
        own.spellings.take();
    }

    /// The project's own paths that are worth comparing with a misspelt one.
    pub fn near(&self, registry: &str, wrong: &str) -> Vec<&str> {
        let Some(own) = self.own.get(registry) else { return Vec::new() };
        own.spellings.get_or_init(|| own.all.iter().collect()).near(wrong)
    }

    /// Whether the project defines this path in its namespace.
    pub fn is_own(&self, registry: &str, path: &str) -> bool {
        self.own.get(registry).is_some_and(|own| own.all.contains(path))
    }

    pub fn id(&self, registry: &str, name: &Name) -> Result<Id, Diagnostic> {
        if name.starts_with('#') {
            return Err(Diagnostic::error(&name.span, format!("expected one {}, not a tag", noun(registry))));
        }
        self.resolve(registry, name, name)
    }

    pub fn id_or_tag(&self, registry: &str, name: &Name) -> Result<IdOrTag, Diagnostic> {
        let text = name.trim_end_matches('?');
        match text.strip_prefix('#') {
            Some(tag) => self.resolve(&format!("tag/{registry}"), tag, name).map(IdOrTag::Tag),
            None => self.resolve(registry, text, name).map(IdOrTag::Id),
        }
    }

    /// A list without the ids that end in `?` and that only other versions have. It is never emptied, since an empty
    /// list often means everything.
    pub fn in_this_version<'n>(&self, registry: &str, names: &'n [Name]) -> Vec<&'n Name> {
        let is_absent = |name: &Name| {
            let Some(target) = name.strip_suffix('?').and_then(IdOrTag::parse) else { return false };
            let registry = if target.is_tag() { format!("tag/{registry}") } else { registry.into() };
            let has = |facts: &Facts| facts.has(&registry, target.id());
            !has(self.facts) && self.facts.version.others().any(|other| has(other.facts()))
        };
        let is_any_left = !names.iter().all(is_absent);
        names.iter().filter(|name| !is_any_left || !is_absent(name)).collect()
    }

    pub fn item(&self, name: &Name) -> Result<ItemRef, Diagnostic> {
        let id = self.id("item", name)?;
        Ok(if id.is_vanilla() { ItemRef::Vanilla(id) } else { ItemRef::Custom(id.path().into()) })
    }

    fn resolve(&self, registry: &str, text: &str, name: &Name) -> Result<Id, Diagnostic> {
        let (namespace, path) = text.split_once(':').map_or((None, text), |(namespace, path)| (Some(namespace), path));
        let own = self.own.get(registry).filter(|_| namespace.is_none_or(|given| given == self.namespace));
        let may_be_vanilla = namespace.is_none_or(|given| given == "minecraft");
        let vanilla = Id::vanilla(path);
        let is_vanilla = may_be_vanilla && self.facts.has(registry, &vanilla) && (registry, path) != ("item", "air");
        if own.is_some_and(|own| own.all.contains(path)) != is_vanilla {
            return Ok(if is_vanilla { vanilla } else { Id::new(self.namespace, path) });
        }
        let (mark, what) = match registry.strip_prefix("tag/") {
            Some(registry) => ("#", format!("{} tag", noun(registry))),
            None => ("", noun(registry)),
        };
        if is_vanilla {
            let error = Diagnostic::error(&name.span, format!("both this spec and vanilla have the {what} `{path}`"));
            return Err(error.hint(format!("write `{mark}{}:{path}` or `{mark}{vanilla}`", self.namespace)));
        }
        // Other packs cannot add to these. For the rest, the check of the built packs has the last word.
        let is_fixed = matches!(
            registry,
            "item" | "block" | "entity_type" | "mob_effect" | "attribute" | "data_component_type" | "particle_type"
        );
        if let Some(id) = Id::parse(text).filter(|id| !id.is_vanilla() && !is_fixed) {
            return Ok(id);
        }
        let mut candidates = if own.is_some() { self.near(registry, path) } else { Vec::new() };
        candidates.extend(self.facts.ids_near(registry, path).into_iter().filter(|_| may_be_vanilla));
        candidates.sort_unstable();
        let in_other_version =
            self.facts.version.others().any(|other| may_be_vanilla && other.facts().has(registry, &vanilla));
        let hint = if in_other_version && path != "air" {
            self.facts.hint(registry, &vanilla)
        } else {
            suggest::hint(path, candidates)
        };
        Err(Diagnostic::error(&name.span, format!("unknown {what} `{mark}{text}`")).maybe_hint(hint))
    }
}
