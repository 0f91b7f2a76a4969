//! Resolves the ids that a spec writes. A bare id names the spec's own thing or vanilla's.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::facts::{Facts, noun};
use twinec_game::files::Place;
use twinec_game::suggest::{self, Dictionary};
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::Name;
use super::tags::Tag;
use crate::project::{Project, RawKind};
use crate::spec::Spec;

pub(crate) struct Names {
    pub namespace: String,
    pub(super) facts: &'static Facts,
    /// The paths that the project defines in its namespace, by registry; tags are under `tag/<registry>`. The spec's
    /// tables that are no registry of the game's are here too, by what messages call one entry.
    own: FxHashMap<String, Paths>,
    /// The art that hand-written files and merged packs add in the game's namespace, each with its registry.
    in_vanilla: FxHashSet<(String, Id)>,
    /// The `base` of each item that has one.
    bases: FxHashMap<String, Name>,
    /// The tools, weapons and armour, which may be given a base that players can get.
    gear: FxHashSet<String>,
    /// The `base` of each creature.
    bodies: FxHashMap<String, Id>,
    pub tags: Vec<Tag>,
    /// The places in `tags` of each id.
    places: FxHashMap<Id, Vec<usize>>,
}

#[derive(Default)]
struct Paths {
    all: FxHashSet<String>,
    spellings: OnceLock<Dictionary>,
}

impl Names {
    pub(super) fn new(spec: &Spec, project: &Project, facts: &'static Facts) -> Self {
        let (namespace, items) = (spec.pack.value.id.value.clone(), &spec.items.entries);
        let bases = items.iter().filter_map(|item| Some((item.id.clone(), item.base.clone()?))).collect();
        let gear = items.iter().filter(|item| item.tool.is_some() || item.weapon.is_some() || item.armor.is_some());
        let bodies =
            spec.creatures.entries.iter().filter_map(|it| Some((it.id.clone(), Id::parse(&it.base)?))).collect();
        let mut names = Self {
            namespace,
            facts,
            own: Default::default(),
            in_vanilla: Default::default(),
            bases,
            gear: gear.map(|item| item.id.clone()).collect(),
            bodies,
            tags: Vec::new(),
            places: Default::default(),
        };
        let is_block = |id: &String| spec.blocks.get(id).is_some();
        let placing = items.iter().filter(|item| is_block(&item.id) || item.family.as_ref().is_some_and(is_block));
        names.define("block", placing.map(|item| &item.id));
        names.define("item", spec.items.ids());
        names.define("sound_event", spec.sounds.ids());
        names.define("recipe", spec.recipes.ids());
        names.define("loot_table", spec.loot.ids());
        names.define("predicate", spec.predicates.ids());
        names.define("advancement", spec.advancements.ids());
        names.define("biome group", spec.groups.ids());
        names.define("creature", spec.creatures.ids());
        names.define("gear", spec.gear.ids());
        names.define("enchantment", spec.enchantments.ids());
        names.define("worldgen/structure", spec.structures.ids());
        names.define("modifier pool", spec.modifier_pools.ids());
        names.define("status", spec.statuses.ids());
        names.define("tier", spec.towers.tiers.ids());
        names.define("site", spec.towers.sites.ids());
        names.define("mood", spec.lava.moods.ids());
        names.define("backpack", items.iter().filter(|item| item.backpack.is_some()).map(|item| &item.id));
        super::adventure::define_names(&mut names, spec);
        names.define("loot_table", spec.paintings.ids().map(|id| format!("painting/{id}")));
        // Hand-written files can be named by a bare id too.
        for raw in project.raw_files(&names.namespace).iter().filter(|raw| raw.kind != RawKind::Test) {
            match Place::of(&raw.path, facts) {
                Place::Resource(registry, id) if id.namespace() == names.namespace => {
                    names.define(registry, [id.path()])
                }
                Place::Tag(registry, id) if id.namespace() == names.namespace => {
                    names.define(&format!("tag/{registry}"), [id.path()]);
                }
                place => names.note_if_in_vanilla(place),
            }
        }
        for path in project.merged.iter().flat_map(|pack| pack.files.keys()) {
            // It may be in an overlay.
            names.note_if_in_vanilla(Place::of(&path[path.find("assets/").unwrap_or(0)..], facts));
        }
        names
    }

    fn note_if_in_vanilla(&mut self, place: Place) {
        if let Place::Resource(registry @ ("model" | "texture" | "equipment"), id) = place
            && id.is_vanilla()
        {
            self.in_vanilla.insert((registry.into(), id));
        }
    }

    pub(super) fn add_tag(&mut self, tag: Tag) {
        self.places.entry(tag.id.clone()).or_default().push(self.tags.len());
        self.tags.push(tag);
    }

    /// The members that the spec gives a tag.
    pub(crate) fn own_members(&self, registry: &str, tag: &Id) -> Option<Vec<IdOrTag>> {
        let entries = self.places.get(tag)?.iter().map(|place| &self.tags[*place]);
        let lists: Vec<_> =
            entries.filter(|entry| entry.registry == registry).map(|entry| &entry.members[..]).collect();
        (!lists.is_empty()).then(|| lists.concat())
    }

    /// The ids that `member` stands for, as far as the spec and vanilla give them.
    pub(crate) fn members(&self, registry: &str, member: &IdOrTag) -> Vec<Id> {
        let (mut open, mut seen, mut members) = (vec![member.clone()], FxHashSet::default(), Vec::new());
        while let Some(member) = open.pop() {
            match member {
                IdOrTag::Id(id) => members.push(id),
                IdOrTag::Tag(tag) if seen.contains(&tag) => {}
                IdOrTag::Tag(tag) => {
                    open.extend(self.own_members(registry, &tag).unwrap_or_default());
                    open.extend(self.facts.tag(registry, &tag).unwrap_or_default());
                    seen.insert(tag);
                }
            }
        }
        members.reverse();
        members
    }

    pub(crate) fn all_members(&self, registry: &str, listed: &[IdOrTag]) -> Vec<Id> {
        listed.iter().flat_map(|member| self.members(registry, member)).collect()
    }

    /// The entity type of a mob or a creature.
    pub(crate) fn body(&self, mob: &Id) -> Id {
        self.bodies.get(mob.path()).filter(|_| !mob.is_vanilla()).unwrap_or(mob).clone()
    }

    pub(super) fn written_base(&self, item: &str) -> Option<&Name> {
        self.bases.get(item)
    }

    /// What a test must ask for in place of `item`. A tag holds only ids, so the spec's own items are named beside it.
    pub(super) fn item_by_item(&self, item: IdOrTag) -> Vec<IdOrTag> {
        if !item.is_tag() || item.id().namespace() != self.namespace {
            return vec![item];
        }
        let members = self.members("item", &item);
        let holds_plain_base = |own: &Id| self.bases.contains_key(own.path()) || self.gear.contains(own.path());
        let is_exact = !members.iter().any(|member| !member.is_vanilla() && holds_plain_base(member));
        let named = members.into_iter().filter(|member| !is_exact || !member.is_vanilla()).map(IdOrTag::Id);
        is_exact.then_some(item).into_iter().chain(named).collect()
    }

    /// That one of the spec's own tables has an entry of this name.
    pub(super) fn entry(&self, what: &str, name: &Name) -> Result<(), Diagnostic> {
        if self.is_own(what, name) {
            return Ok(());
        }
        let error = Diagnostic::error(&name.span, format!("unknown {what} `{}`", name.value));
        Err(error.maybe_hint(suggest::hint(name, self.near(what, name))))
    }

    pub(super) fn define(&mut self, registry: &str, paths: impl IntoIterator<Item = impl Into<String>>) {
        let own = self.own.entry(registry.into()).or_default();
        own.all.extend(paths.into_iter().map(Into::into));
        own.spellings.take();
    }

    /// The project's own paths that are worth comparing with a misspelt one.
    pub(super) fn near(&self, registry: &str, wrong: &str) -> Vec<&str> {
        let Some(own) = self.own.get(registry) else { return Vec::new() };
        own.spellings.get_or_init(|| own.all.iter().collect()).near(wrong)
    }

    /// Whether the project defines this path in its namespace.
    pub(crate) fn is_own(&self, registry: &str, path: &str) -> bool {
        self.own.get(registry).is_some_and(|own| own.all.contains(path))
    }

    pub(crate) fn id(&self, registry: &str, name: &Name) -> Result<Id, Diagnostic> {
        if name.starts_with('#') {
            return Err(Diagnostic::error(&name.span, format!("expected one {}, not a tag", noun(registry))));
        }
        self.resolve(registry, name, name)
    }

    pub(super) fn id_or_tag(&self, registry: &str, name: &Name) -> Result<IdOrTag, Diagnostic> {
        let text = name.trim_end_matches('?');
        match text.strip_prefix('#') {
            Some(tag) => self.resolve(&format!("tag/{registry}"), tag, name).map(IdOrTag::Tag),
            None => self.resolve(registry, text, name).map(IdOrTag::Id),
        }
    }

    /// A list without the ids that end in `?` and that only other versions have. It is never emptied, since an empty
    /// list often means everything.
    pub(super) fn in_this_version<'n>(&self, registry: &str, names: &'n [Name]) -> Vec<&'n Name> {
        let is_absent = |name: &Name| {
            let Some(target) = name.strip_suffix('?').and_then(IdOrTag::parse) else { return false };
            let registry = if target.is_tag() { format!("tag/{registry}") } else { registry.into() };
            let has = |facts: &Facts| facts.has(&registry, target.id());
            !has(self.facts) && self.facts.version.others().any(|other| has(other.facts()))
        };
        let is_any_left = !names.iter().all(is_absent);
        names.iter().filter(|name| !is_any_left || !is_absent(name)).collect()
    }

    fn resolve(&self, registry: &str, text: &str, name: &Name) -> Result<Id, Diagnostic> {
        let (namespace, path) = text.split_once(':').map_or((None, text), |(namespace, path)| (Some(namespace), path));
        let own = self.own.get(registry).filter(|_| namespace.is_none_or(|given| given == self.namespace));
        let may_be_vanilla = namespace.is_none_or(|given| given == "minecraft");
        let vanilla = Id::vanilla(path);
        let is_vanilla = may_be_vanilla && self.facts.has(registry, &vanilla) && (registry, path) != ("item", "air");
        if own.is_some_and(|own| own.all.contains(path)) != is_vanilla {
            return Ok(if is_vanilla { vanilla } else { Id::new(&self.namespace, path) });
        }
        let (mark, what) = match registry.strip_prefix("tag/") {
            Some(registry) => ("#", format!("{} tag", noun(registry))),
            None => ("", noun(registry)),
        };
        if is_vanilla {
            let error = Diagnostic::error(&name.span, format!("both this spec and vanilla have the {what} `{path}`"));
            return Err(error.hint(format!("write `{mark}{}:{path}` or `{mark}{vanilla}`", self.namespace)));
        }
        if registry == "entity_type" && self.is_own("creature", path) && namespace != Some("minecraft") {
            let error = Diagnostic::error(&name.span, format!("`{path}` is a creature"));
            return Err(error.hint("this takes one of the game's own mobs"));
        }
        // Other packs cannot add to these. For the rest, the check of the built packs has the last word.
        let is_fixed = matches!(
            registry,
            "item" | "block" | "entity_type" | "mob_effect" | "attribute" | "data_component_type" | "particle_type"
        );
        if let Some(id) = Id::parse(text).filter(|id| !id.is_vanilla() && !is_fixed) {
            return Ok(id);
        }
        if may_be_vanilla && self.in_vanilla.contains(&(registry.into(), vanilla.clone())) {
            return Ok(vanilla);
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
