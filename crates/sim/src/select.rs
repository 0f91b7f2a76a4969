//! Selectors and score holders.

use std::rc::Rc;

use rand::seq::SliceRandom;
use twinec_game::IdOrTag;
use twinec_game::command::{Bounds, Clause, Filter, Holder, Selector, Sort, Start};
use twinec_game::nbt::parse_uuid;

use super::geometry::{Vec3, distance_squared, wrap_degrees};
use super::logic::Context;
use super::physics::Aabb;
use super::world::EntityId;
use super::{OrFail, Run, Sim, Source, fail, unsupported};
use crate::Need;

fn within_arc(bounds: Bounds, angle: f32) -> bool {
    let [min, max] = [bounds.min.unwrap_or(0.0), bounds.max.unwrap_or(359.0)].map(|end| wrap_degrees(end as f32));
    let angle = wrap_degrees(angle);
    if min > max { angle >= min || angle <= max } else { (min..=max).contains(&angle) }
}

impl Sim<'_> {
    pub(super) fn select(&mut self, selector: &Selector, source: &Source) -> Run<Vec<EntityId>> {
        let world = &self.world;
        let candidates = match &selector.start {
            Start::Executor => source.entity.into_iter().collect(),
            Start::Name(name) => {
                world.players().filter(|player| world[*player].name.eq_ignore_ascii_case(name)).collect()
            }
            Start::Uuid(uuid) => world.by_uuid(*uuid).into_iter().collect(),
            Start::Players => world.players().collect(),
            Start::Entities => {
                let visited = world.present.len() as u64;
                self.meter.count(|counts| {
                    counts.entity_scans += 1;
                    counts.entities_visited += visited;
                });
                world.present.clone()
            }
        };
        let origin: Vec3 = std::array::from_fn(|axis| selector.origin[axis].unwrap_or(source.pos[axis]));
        let mut found = Vec::new();
        for id in candidates {
            if selector.sort == Sort::Arbitrary && found.len() == selector.limit {
                break;
            }
            if self.passes(id, selector, source, origin)? && (selector.start == Start::Executor || self.has_arrived(id))
            {
                found.push(id);
            }
        }
        let distance = |id: &EntityId| distance_squared(self.world[*id].pos, origin);
        match selector.sort {
            Sort::Arbitrary => {}
            Sort::Nearest => found.sort_by(|a, b| distance(a).total_cmp(&distance(b))),
            Sort::Furthest => found.sort_by(|a, b| distance(b).total_cmp(&distance(a))),
            Sort::Random => found.shuffle(&mut self.rng),
        }
        found.truncate(selector.limit);
        Ok(found)
    }

    fn passes(&mut self, id: EntityId, selector: &Selector, source: &Source, origin: Vec3) -> Run<bool> {
        let entity = &self.world[id];
        let is_scan = selector.start == Start::Entities;
        let is_elsewhere =
            selector.start != Start::Executor && selector.is_local() && entity.dimension != source.dimension;
        let is_too_far = |bounds: Bounds| !bounds.contains(distance_squared(entity.pos, origin).sqrt());
        if is_elsewhere || is_scan && !entity.is_alive() || selector.distance.is_some_and(is_too_far) {
            return Ok(false);
        }
        if selector.size.iter().any(Option::is_some) {
            let Aabb { min, max } = entity.hitbox();
            let touches = |axis: usize| {
                let size = selector.size[axis].unwrap_or(0.0);
                min[axis] < origin[axis] + size.max(0.0) + 1.0 && max[axis] > origin[axis] + size.min(0.0)
            };
            if !(0..3).all(touches) {
                return Ok(false);
            }
        }
        if is_scan && !self.world.is_visible(id) {
            return Ok(false);
        }
        self.passes_filters(id, selector)
    }

    /// For an assertion that looks for entities by their place.
    pub(super) fn rely_on_places(&mut self, selector: &Selector) -> Run {
        if selector.start == Start::Entities
            && (selector.distance.is_some() || selector.size.iter().any(Option::is_some))
        {
            for id in self.world.present.clone() {
                if self.roams(id) && self.passes_filters(id, selector)? {
                    return unsupported(self.roaming(id));
                }
            }
        }
        Ok(())
    }

    fn passes_filters(&mut self, id: EntityId, selector: &Selector) -> Run<bool> {
        for (filter, wanted) in &selector.filters {
            if self.filter(id, filter)? != Some(*wanted) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` where the filter rejects the entity whether or not it is negated.
    fn filter(&mut self, id: EntityId, filter: &Filter) -> Run<Option<bool>> {
        let entity = &self.world[id];
        let player = entity.player.as_ref();
        Ok(match filter {
            Filter::Type(kind) => Some(self.is_among("entity_type", kind, &entity.kind.clone())),
            Filter::Tag(tag) => Some(if tag.is_empty() { entity.tags.is_empty() } else { entity.tags.contains(tag) }),
            Filter::Team(team) => Some(self.world.scores.team_of(&entity.name).unwrap_or_default() == team),
            Filter::Name(name) => Some(self.plain_text(&self.name_of(id)) == *name),
            Filter::GameMode(mode) => player.map(|player| player.mode == *mode),
            Filter::Level(bounds) => player.map(|player| bounds.contains(player.level)),
            Filter::Pitch(bounds) => Some(within_arc(*bounds, entity.rotation[1])),
            Filter::Yaw(bounds) => Some(within_arc(*bounds, entity.rotation[0])),
            Filter::Score(objective, bounds) => {
                self.world.scores.get(&entity.name, objective).map(|score| bounds.contains(score))
            }
            Filter::Nbt(pattern) => Some(self.entity_matches(id, pattern)?),
            Filter::Advancement(advancement, criterion) if player.is_some() => {
                Some(self.has_earned(id, advancement, criterion.as_deref())?)
            }
            Filter::Advancement(..) => None,
            Filter::Predicate(predicate) if self.data.index.has("predicate", &IdOrTag::Id(predicate.clone())) => {
                let context = Context::at(&self.source_of(id));
                Some(self.test(self.data.need("predicate", predicate)?, &context)?)
            }
            Filter::Predicate(_) => None,
        })
    }

    /// The entities of an argument, of which there must be at least one.
    pub(super) fn entities(&mut self, clause: &Clause, name: &str, source: &Source) -> Run<Vec<EntityId>> {
        let found = self.any_entities(clause, name, source)?;
        if found.is_empty() { fail("no entity was found") } else { Ok(found) }
    }

    pub(super) fn any_entities(&mut self, clause: &Clause, name: &str, source: &Source) -> Run<Vec<EntityId>> {
        let mut found = self.select(clause.need(name)?, source)?;
        if clause.argument(name).is_some_and(|argument| argument.options.starts_with("players")) {
            found.retain(|id| self.world[*id].player.is_some());
        }
        Ok(found)
    }

    pub(super) fn entity(&mut self, clause: &Clause, name: &str, source: &Source) -> Run<EntityId> {
        Ok(self.entities(clause, name, source)?[0])
    }

    /// For commands whose target is the executor unless one is given.
    pub(super) fn entities_or_self(&mut self, clause: &Clause, name: &str, source: &Source) -> Run<Vec<EntityId>> {
        if clause.argument(name).is_some() {
            self.entities(clause, name, source)
        } else {
            Ok(vec![source.entity.or_fail("an entity must run this")?])
        }
    }

    pub(super) fn holders(&mut self, clause: &Clause, name: &str, source: &Source) -> Run<Vec<Rc<str>>> {
        let names = match clause.need::<&Holder>(name)? {
            Holder::All => self.walk_score_holders(),
            Holder::Selector(selector) => {
                self.select(selector, source)?.into_iter().map(|id| self.world[id].name.clone()).collect()
            }
            Holder::Name(name) => {
                let entity =
                    name.contains('-').then(|| parse_uuid(name).and_then(|uuid| self.world.by_uuid(uuid))).flatten();
                vec![entity.map_or_else(|| name.as_str().into(), |id| self.world[id].name.clone())]
            }
        };
        if names.is_empty() { fail("no score holder was found") } else { Ok(names) }
    }
}
