//! A creature's `spawns`, and creatures in the place of mobs.
//!
//! In a list of mobs, a creature is its id in the pack's namespace. `Names::body` gives its entity type.

use twinec_game::{Id, IdOrTag};

use super::conditions::Condition;
use super::{Model, Name, Resolver};
use crate::spec::tables as spec;
use crate::spec::values::Strings;

#[derive(Clone)]
pub(crate) struct Spawns {
    /// With none, any.
    pub biomes: Vec<IdOrTag>,
    pub replaces: Vec<Id>,
    pub chance: f64,
    pub condition: Option<Condition>,
}

pub(super) fn resolve(resolver: &mut Resolver, spawns: spec::Spawns, base: &Id) -> Spawns {
    let mut replaces = Vec::from_iter(spawns.replaces.0.is_empty().then(|| base.clone()));
    for listed in resolver.spanned_ids("entity_type", &spawns.replaces) {
        for kind in resolver.names.members("entity_type", &listed) {
            match resolver.facts.entity(&kind).is_mob() {
                true => replaces.push(kind),
                false => resolver.error(&listed.span, format!("`{}` is not a mob", kind.short())),
            }
        }
    }
    Spawns {
        biomes: resolver.ids("worldgen/biome", &spawns.biomes),
        replaces,
        chance: spawns.chance.0,
        condition: resolver.optional_condition(spawns.condition),
    }
}

impl Model {
    /// Of a mob or a creature.
    pub(crate) fn base_attribute(&self, mob: &Id, attribute: &str) -> Option<f64> {
        let creature = self.powers.creatures.get(mob.path()).filter(|_| !mob.is_vanilla());
        let own = creature.and_then(|creature| creature.attributes.iter().find(|(id, _)| id.short() == attribute));
        own.map(|(_, value)| *value).or_else(|| self.facts.entity(&self.names.body(mob)).base_attribute(attribute))
    }
}

impl Resolver<'_> {
    /// The creature of this name. Where vanilla has the name too, a bare one is vanilla's.
    pub(super) fn creature(&self, name: &str) -> Option<Id> {
        let namespace = &self.names.namespace;
        let bare = || Some(name).filter(|name| !self.facts.has("entity_type", &Id::vanilla(name)));
        let path = name.strip_prefix(&format!("{namespace}:")).or_else(bare)?;
        self.names.is_own("creature", path).then(|| Id::new(namespace, path))
    }

    /// A creature, or a vanilla mob.
    pub(super) fn mob(&mut self, name: &Name) -> Option<Id> {
        let mob = self.creature(name).or_else(|| self.id("entity_type", name))?;
        if mob.is_vanilla() && !self.facts.entity(&mob).is_mob() {
            self.error(&name.span, format!("`{}` is not a mob", mob.short()));
            return None;
        }
        Some(mob)
    }

    /// The creatures in a list, and its other names.
    pub(super) fn creatures_among(&self, names: &Strings) -> (Vec<Id>, Strings) {
        let others = names.0.iter().filter(|name| self.creature(name).is_none()).cloned().collect();
        (names.0.iter().filter_map(|name| self.creature(name)).collect(), Strings(others))
    }

    /// The entity types and creatures that these names and tags come to.
    pub(super) fn types_and_creatures(&mut self, names: &Strings) -> Vec<Id> {
        let (creatures, others) = self.creatures_among(names);
        [self.entity_types(&others), creatures].concat()
    }
}
