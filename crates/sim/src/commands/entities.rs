//! `summon`, `kill`, `tag`, `teleport`, `rotate`, `ride` and `damage`.

use twinec_game::Id;
use twinec_game::command::{Clause, Coordinate, Coordinates};

use super::execute::turned;
use super::{for_each, some};
use crate::Need;
use crate::geometry::{Vec3, rotation_towards, wrap_degrees};
use crate::logic::Event;
use crate::world::{EntityId, Hit};
use crate::{OrFail, Run, Sim, Source, fail};

const MOST_TAGS: usize = 1024;

impl Sim<'_> {
    pub(super) fn entity_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        match clause.words[0] {
            "summon" => {
                let pos = clause.get("pos").map_or(source.pos, |pos| self.position(pos, source));
                self.spawn(clause.need("entity")?, &Source { pos, ..*source }, clause.get("nbt")).map(|_| 1)
            }
            "kill" => for_each(self.entities_or_self(clause, "targets", source)?, |id| self.kill(id).map(|()| true)),
            "ride" => self.ride(clause, source),
            "rotate" => {
                let id = self.entity(clause, "target", source)?;
                let [yaw, pitch] = self.new_rotation(clause, id, self.world[id].pos, source)?;
                self.world[id].rotation = [yaw, pitch.clamp(-90.0, 90.0)];
                Ok(1)
            }
            _ => {
                let id = self.entity(clause, "target", source)?;
                let mut given = |name| clause.argument(name).map(|_| self.entity(clause, name, source)).transpose();
                let (direct, cause) = (given("entity")?, given("cause")?);
                let kind = clause.get::<&Id>("damageType").cloned().unwrap_or(Id::vanilla("generic"));
                some(
                    self.hurt(
                        id,
                        &Hit { kind, direct, cause: cause.or(direct) },
                        clause.need::<f64>("amount")? as f32,
                    )?,
                    "the target was not hurt",
                )
            }
        }
    }

    pub(super) fn tag_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let targets = self.entities(clause, "targets", source)?;
        let Some(name) = clause.get::<&str>("name") else {
            return Ok(targets
                .iter()
                .flat_map(|id| &self.world[*id].tags)
                .collect::<std::collections::BTreeSet<_>>()
                .len() as i32);
        };
        for_each(targets, |id| {
            let tags = &mut self.world[id].tags;
            Ok(if clause.words[1] == "add" {
                tags.len() < MOST_TAGS && tags.insert(name.into())
            } else {
                tags.remove(name)
            })
        })
    }

    pub(super) fn teleport_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let targets = self.entities_or_self(clause, "targets", source)?;
        let destination = clause
            .argument("destination")
            .map(|_| self.entity(clause, "destination", source))
            .transpose()?
            .map(|id| self.source_of(id));
        for_each(targets, |id| {
            let Source { dimension, pos, rotation, .. } = match destination {
                Some(destination) => destination,
                None => {
                    let pos = self.position(clause.need("location")?, source);
                    Source { pos, rotation: self.new_rotation(clause, id, pos, source)?, ..*source }
                }
            };
            // It keeps its speed along each level axis that is given with `~` or `^`.
            let body = &mut self.world[id].body;
            for axis in 0..3 {
                let is_relative = match clause.get("location") {
                    Some(Coordinates::World(axes)) => axes[axis].resolve(1.0) != axes[axis].resolve(0.0),
                    other => other.is_some(),
                };
                body.motion[axis] = if is_relative && axis != 1 { body.motion[axis] } else { 0.0 };
            }
            body.is_on_ground = true;
            self.teleport(id, dimension, pos, rotation.map(wrap_degrees)).map(|()| true)
        })
    }

    /// The rotation that `teleport` or `rotate` gives an entity that is at `pos`.
    fn new_rotation(&mut self, clause: &Clause, id: EntityId, pos: Vec3, source: &Source) -> Run<[f32; 2]> {
        let from = self.anchor(&Source { entity: Some(id), pos, ..*source });
        Ok(if let Some(rotation) = clause.get::<[Coordinate; 2]>("rotation") {
            turned(rotation, source)
        } else if let Some(location) = clause.get("facingLocation") {
            rotation_towards(from, self.position(location, source))
        } else if clause.argument("facingEntity").is_some() {
            let other = self.entity(clause, "facingEntity", source)?;
            rotation_towards(
                from,
                if clause.get("facingAnchor") == Some("eyes") { self.eyes(other) } else { self.world[other].pos },
            )
        } else {
            self.world[id].rotation
        })
    }

    fn ride(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let id = self.entity(clause, "target", source)?;
        if clause.has("dismount") {
            self.world[id].vehicle.or_fail("it is not riding")?;
            self.world.dismount(id);
            return Ok(1);
        }
        let vehicle = self.entity(clause, "vehicle", source)?;
        let is_loop = std::iter::successors(Some(vehicle), |each| self.world[*each].vehicle).any(|each| each == id);
        let (rider, mount) = (&self.world[id], &self.world[vehicle]);
        if rider.vehicle.is_some()
            || mount.player.is_some()
            || mount.is("marker")
            || is_loop
            || rider.dimension != mount.dimension
        {
            return fail("it cannot ride that");
        }
        self.start_riding(id, vehicle).map(|()| 1)
    }

    pub(super) fn start_riding(&mut self, id: EntityId, vehicle: EntityId) -> Run {
        self.world.mount(id, vehicle);
        self.trigger(id, "started_riding", &Event::default())
    }
}
