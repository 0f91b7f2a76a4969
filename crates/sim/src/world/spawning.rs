//! Making entities, and moving them.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::{Nbt, uuid_text};
use twinec_game::slot::Slot;

use super::{DimensionId, Entity, EntityId, Item, Living, ReturnTo};
use crate::geometry::Vec3;
use crate::logic::Event;
use crate::{Run, Sim, Source, fail};

/// What a mob always holds when it is summoned with no NBT. The game's random extras are left out.
const WEAPONS: [(&str, &str); 11] = [
    ("skeleton", "bow"),
    ("stray", "bow"),
    ("bogged", "bow"),
    ("parched", "bow"),
    ("illusioner", "bow"),
    ("wither_skeleton", "stone_sword"),
    ("pillager", "crossbow"),
    ("vindicator", "iron_axe"),
    ("vex", "iron_sword"),
    ("piglin_brute", "golden_axe"),
    ("zombified_piglin", "golden_sword"),
];

impl Sim<'_> {
    /// An entity with its default data, in no world yet.
    pub(crate) fn create(&mut self, kind: &Id, at: &Source) -> EntityId {
        let (facts, uuid) = (self.facts.entity(kind), rand::RngExt::random(&mut self.rng));
        let health = facts.base_attribute("max_health").unwrap_or(0.0) as f32;
        self.meter.count(|counts| counts.entities_created += 1);
        self.world.create(Entity {
            kind: kind.clone(),
            facts,
            uuid,
            name: uuid_text(uuid).into(),
            dimension: at.dimension,
            pos: at.pos,
            rotation: [0.0; 2],
            body: Default::default(),
            tags: Default::default(),
            is_removed: true,
            age: 0,
            strain: 0.0,
            vehicle: None,
            passengers: Vec::new(),
            slots: Default::default(),
            data: super::entity_nbt::default_data(self.facts, kind),
            living: facts.is_living().then(|| Box::new(Living { health, ..Living::default() })),
            player: None,
        })
    }

    /// As `summon` does, with any passengers.
    pub(crate) fn spawn(&mut self, kind: &Id, at: &Source, nbt: Option<&Nbt>) -> Run<EntityId> {
        let [x, y, z] = at.pos.map(f64::abs);
        if matches!(kind.short(), "player" | "fishing_bobber")
            || !self.facts.has("entity_type", kind)
            || x.max(z) > 3e7
            || y > 2e7
        {
            return fail("this cannot be summoned there");
        }
        if self.world.difficulty == 0 && self.is_hostile(kind) {
            return fail("monsters cannot be summoned on Peaceful");
        }
        let id = self.create(kind, at);
        let mut saved = nbt.cloned().unwrap_or(Nbt::EMPTY);
        if nbt.is_none() && self.world[id].is_cube() {
            saved = compound! { "Size" => (1 << self.random_int(0, 2)) - 1 }.into();
        }
        if let Some(uuid) = saved.get("UUID").and_then(Nbt::as_uuid) {
            (self.world[id].uuid, self.world[id].name) = (uuid, uuid_text(uuid).into());
        }
        self.load_entity(id, &saved)?;
        self.world[id].pos = at.pos;
        self.world[id].snap_to_grid();
        if nbt.is_none() {
            let entity = &mut self.world[id];
            WEAPONS
                .iter()
                .filter(|(mob, _)| kind.short() == *mob)
                .for_each(|(_, weapon)| entity.set_item(Slot::Mainhand, Item::new(Id::vanilla(weapon), 1)));
            entity
                .attribute_mut("attack_damage")
                .into_iter()
                .filter(|_| kind.short() == "wither_skeleton")
                .for_each(|damage| damage.base = 4.0);
            // The mean of `Zombie.randomizeReinforcementsChance`.
            entity.attribute_mut("spawn_reinforcements").into_iter().for_each(|chance| chance.base = 0.05);
        }
        if !self.world.add(id) {
            return fail("an entity with this UUID exists already");
        }
        if kind.short() == "item" && self.world[id].slots.is_empty() {
            self.world.remove(id);
        }
        for rider in saved.each("Passengers") {
            if let Some(kind) = rider.id("id") {
                let rider = self.spawn(&kind, at, Some(rider))?;
                self.world.mount(rider, id);
            }
        }
        Ok(id)
    }

    /// Whether Peaceful keeps it out of the world.
    pub(crate) fn is_hostile(&mut self, kind: &Id) -> bool {
        const OTHERS: [&str; 17] = [
            "blaze",
            "breeze",
            "cave_spider",
            "creaking",
            "creeper",
            "elder_guardian",
            "enderman",
            "endermite",
            "ghast",
            "guardian",
            "magma_cube",
            "piglin_brute",
            "silverfish",
            "slime",
            "spider",
            "vex",
            "warden",
        ];
        let is_mount = ["horse", "camel", "nautilus"].iter().any(|mount| kind.short().contains(mount));
        OTHERS.contains(&kind.short())
            || self.is_tagged("entity_type", "raiders", kind)
            || !is_mount && self.is_tagged("entity_type", "undead", kind)
    }

    pub(crate) fn teleport(&mut self, id: EntityId, dimension: DimensionId, pos: Vec3, rotation: [f32; 2]) -> Run {
        let [x, y, z] = pos.map(f64::floor);
        if !((-3e7..3e7).contains(&x) && (-3e7..3e7).contains(&z) && (-2e7..2e7).contains(&y)) {
            return fail("this position is outside the world");
        }
        self.world.dismount(id);
        let from = self.world[id].dimension;
        if from != dimension && self.world[id].player.is_none() {
            return self.cross_dimensions(id, dimension, pos, rotation).map(drop);
        } else if from != dimension {
            // The menus close while the player is still in the old dimension.
            self.close_menus(id, ReturnTo::InventoryButPayments)?;
            self.player(id)?.has_reloaded = true;
        }
        let entity = &mut self.world[id];
        (entity.dimension, entity.pos, entity.rotation) =
            (dimension, pos, [rotation[0], rotation[1].clamp(-90.0, 90.0)]);
        entity.snap_to_grid();
        entity.data.remove("sleeping_pos");
        entity.player.iter_mut().for_each(|player| player.walk = None);
        self.world.carry_passengers(id);
        if from != dimension {
            let ids = vec![("from", self.world[from].id.clone()), ("to", self.world[dimension].id.clone())];
            self.trigger(id, "changed_dimension", &Event { ids, ..Event::default() })?;
        }
        Ok(())
    }

    /// `Entity.teleportCrossDimension`: a copy arrives, and a function that runs as the original is left with that.
    fn cross_dimensions(
        &mut self,
        id: EntityId,
        dimension: DimensionId,
        pos: Vec3,
        rotation: [f32; 2],
    ) -> Run<EntityId> {
        if self.world[id].is_removed {
            return fail("this entity is gone");
        }
        let riders = self.world[id].passengers.clone();
        self.world.take_out(id);
        let rotation = [rotation[0], rotation[1].clamp(-90.0, 90.0)];
        self.meter.count(|counts| {
            counts.entities_created += 1;
            counts.nbt_reads += 1;
            counts.entities_serialised += 1;
        });
        let copy = self.world.create(Entity { dimension, pos, rotation, ..self.world[id].clone() });
        self.world.add(copy);
        for mut rider in riders {
            let rotation = self.world[rider].rotation;
            match self.world[rider].player {
                Some(_) => self.teleport(rider, dimension, pos, rotation)?,
                None => rider = self.cross_dimensions(rider, dimension, pos, rotation)?,
            }
            self.world.mount(rider, copy);
        }
        self.world.carry_passengers(copy);
        Ok(copy)
    }
}
