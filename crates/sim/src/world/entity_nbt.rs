//! An entity as NBT, and back.

use std::sync::LazyLock;

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::facts::Facts;
use twinec_game::nbt::{Compound, Nbt, NbtPath, Step};
use twinec_game::slot::Slot;

use super::attributes::Attribute;
use super::{Effect, Entity, EntityId, Item, Modifier, transformation};
use crate::{Run, Sim, unsupported};

/// Keys that the game always saves, for whichever entities have them.
static ALWAYS_SAVED: LazyLock<Nbt> = LazyLock::new(|| {
    let snbt = r#"{Air:300s,Fire:0s,Invulnerable:0b,PortalCooldown:0,
        FallFlying:0b,CanPickUpLoot:0b,PersistenceRequired:0b,LeftHanded:0b,IsBaby:0b,CanBreakDoors:0b,Size:0,size:0,
        wasOnGround:0b,ExplosionRadius:3b,Fuse:30s,fuse:80s,ignited:0b,powered:0b,Age:0,ForcedAge:0,InLove:0,Sheared:0b,
        Color:0b,PatrolLeader:0b,Patrolling:0b,Wave:0,CanJoinRaid:0b,PlayerCreated:0b,Sitting:0b,Xp:0,DespawnDelay:0,Invisible:0b,
        Small:0b,ShowArms:0b,NoBasePlate:0b,DisabledSlots:0,PickupDelay:0s,Fixed:0b,ItemRotation:0b,inGround:0b,
        response:0b,view_range:1f,shadow_radius:0f,shadow_strength:1f,interpolation_duration:0,teleport_duration:0,
        billboard:"fixed",glow_color_override:-1,item_display:"none",line_width:200,alignment:"center",text:"",
        width:0f,height:0f,HasBeenShot:0b,SleepTimer:0s}"#;
    Nbt::from_snbt(snbt).unwrap_or(Nbt::EMPTY)
});

/// Keys that the game leaves out when they are false.
const FLAGS: [&str; 8] =
    ["LeftOwner", "NoAI", "Silent", "NoGravity", "Glowing", "CustomNameVisible", "HasVisualFire", "Marker"];

/// Other keys that the game too leaves out until something sets them.
const OPTIONAL: [&str; 43] = [
    "LoveCause",
    "TileEntityData",
    "last_hurt_by_player_memory_time",
    "id",
    "Tags",
    "Team",
    "CustomName",
    "data",
    "Passengers",
    "RootVehicle",
    "equipment",
    "drop_chances",
    "active_effects",
    "attributes",
    "DeathLootTable",
    "DeathLootTableSeed",
    "leash",
    "home_pos",
    "home_radius",
    "sleeping_pos",
    "respawn",
    "LastDeathLocation",
    "SelectedItem",
    "Item",
    "item",
    "LootTable",
    "LootTableSeed",
    "Owner",
    "Thrower",
    "angry_at",
    "attack",
    "interaction",
    "brightness",
    "RaidId",
    "TicksFrozen",
    "weapon",
    "patrol_target",
    "carriedBlockState",
    "Offers",
    "explosion_power",
    "last_hurt_by_mob",
    "potion_contents",
    "potion_duration_scale",
];

pub(super) fn default_data(facts: &Facts, kind: &Id) -> Compound {
    let has =
        |key: &str| facts.schema.case("entity", kind.short()).and_then(|case| facts.schema.field(case, key)).is_some();
    let mut data: Compound =
        ALWAYS_SAVED.fields().filter(|(key, _)| has(key)).map(|(key, value)| (key.into(), value.clone())).collect();
    data.extend(match kind.short() {
        "item" => compound! { "Age" => 0_i16, "Health" => 5_i16 },
        "experience_orb" => compound! { "Age" => 0_i16, "Health" => 5_i16, "Value" => 0_i16, "Count" => 1 },
        "area_effect_cloud" => compound! {
            "Duration" => -1,
            "WaitTime" => 20,
            "ReapplicationDelay" => 20,
            "DurationOnUse" => 0,
            "Radius" => 3_f32,
            "RadiusOnUse" => 0_f32,
            "RadiusPerTick" => 0_f32,
        },
        "falling_block" => compound! {
            "Time" => 0, "DropItem" => true, "CancelDrop" => false, "HurtEntities" => false,
            "FallHurtAmount" => 0_f32, "FallHurtMax" => 40,
        },
        "firework_rocket" => compound! { "Life" => 0, "LifeTime" => 0, "ShotAtAngle" => false },
        "hopper_minecart" => compound! { "Enabled" => true },
        "tnt_minecart" => compound! { "fuse" => -1 },
        "arrow" | "spectral_arrow" => compound! { "life" => 0_i16, "pickup" => 0_i8, "shake" => 0_i8, "damage" => 2.0 },
        "interaction" => compound! { "width" => 1_f32, "height" => 1_f32 },
        name if name.ends_with("_display") => compound! { "transformation" => transformation::identity() },
        _ => Compound::new(),
    });
    data
}

/// `[{Slot, id, count}]`
pub(super) fn slot_list<'a>(items: impl Iterator<Item = (u8, &'a Item)>) -> Nbt {
    Nbt::list(items.map(|(slot, item)| {
        item.to_nbt().into_iter().chain([("Slot".into(), (slot as i8).into())]).collect::<Compound>()
    }))
}

pub(super) fn read_slot_list<'a>(list: &'a [Nbt], facts: &'a Facts) -> impl Iterator<Item = (u8, Item)> + 'a {
    list.iter().filter_map(|entry| Some((entry.int("Slot").unwrap_or(0) as u8, Item::from_nbt(entry, facts)?)))
}

impl Entity {
    pub(super) fn listed(&self, number: impl Fn(Slot) -> Option<u8>) -> Nbt {
        slot_list(self.slots.iter().filter_map(|(slot, item)| Some((number(*slot)?, item))))
    }

    fn save_items(&self, nbt: &mut Compound) {
        let equipment: Compound = Slot::EQUIPMENT
            .iter()
            .filter_map(|(key, slot)| Some((key.to_string(), self.slots.get(slot)?.to_nbt().into())))
            .collect();
        nbt.extend((!equipment.is_empty()).then(|| ("equipment".into(), equipment.into())));
        if let Some(key) = self.item_key() {
            nbt.extend(self.item(Slot::Container(0)).map(|item| (key.into(), item.to_nbt().into())));
        } else if self.container_size() > 0 {
            let key = if self.player.is_some() { "Inventory" } else { "Items" };
            nbt.insert(
                key.into(),
                self.listed(|slot| if let Slot::Container(number) = slot { Some(number) } else { None }),
            );
        } else if self.own_slot(Slot::MobInventory(0)).is_some() {
            let carried = self.slots.iter().filter(|(slot, _)| matches!(slot, Slot::MobInventory(_)));
            nbt.insert("Inventory".into(), Nbt::list(carried.map(|(_, item)| item.to_nbt())));
        }
    }

    fn load_items(&mut self, nbt: &Nbt, facts: &Facts) {
        self.slots.clear();
        let worn = Slot::EQUIPMENT.into_iter().filter_map(|(key, slot)| Some((slot, nbt.get("equipment")?.get(key)?)));
        let single = self.item_key().and_then(|key| nbt.get(key)).map(|item| (Slot::Container(0), item));
        let carried = (0..8).map(Slot::MobInventory).zip(nbt.each("Inventory"));
        let items =
            worn.chain(single).chain(carried).filter_map(|(slot, item)| Some((slot, Item::from_nbt(item, facts)?)));
        let contained = read_slot_list(nbt.each("Items"), facts).map(|(number, item)| (Slot::Container(number), item));
        items.chain(contained).for_each(|(slot, item)| self.set_item(slot, item));
    }

    fn load_living(&mut self, nbt: &Nbt) {
        if self.is_cube() {
            let size = f64::from(self.int("Size").clamp(0, 126) + 1);
            let bases = [
                ("max_health", size * size),
                ("movement_speed", (0.2 + 0.1 * size as f32).into()),
                ("attack_damage", size),
                ("armor", if self.kind.short() == "magma_cube" { 3.0 * size } else { 0.0 }),
            ];
            bases.into_iter().for_each(|(name, base)| {
                self.attribute_mut(name).into_iter().for_each(|attribute| attribute.base = base)
            });
        }
        for saved in nbt.each("attributes") {
            if let Some(attribute) = saved.name("id").and_then(|name| self.attribute_mut(name)) {
                let modifiers = saved.each("modifiers").iter().filter_map(Modifier::from_nbt).collect();
                *attribute = Attribute { base: saved.float("base").unwrap_or(0.0), modifiers };
            }
        }
        if let Some(living) = &mut self.living {
            living.effects = nbt
                .each("active_effects")
                .iter()
                .filter_map(|each| Some((each.id("id")?, Effect::from_nbt(each))))
                .collect();
            living.absorption = nbt.float("AbsorptionAmount").unwrap_or(0.0) as f32;
            [living.hurt_ticks, living.dead_ticks] = ["HurtTime", "DeathTime"].map(|key| nbt.int(key).unwrap_or(0));
            living.equipment_changed = true;
        }
        self.set_health(nbt.float("Health").map_or(f32::MAX, |health| health as f32));
    }
}

impl Sim<'_> {
    /// As the game saves an entity inside another's data.
    pub(crate) fn save_with_id(&self, id: EntityId) -> Nbt {
        let mut saved = self.save_entity(id);
        saved.merge(&compound! { "id" => &self.world[id].kind }.into());
        saved
    }

    pub(crate) fn save_entity(&self, id: EntityId) -> Nbt {
        let entity = &self.world[id];
        let mut nbt = entity.data.clone();
        nbt.extend(compound! {
            "Pos" => Nbt::list(entity.pos),
            "Rotation" => Nbt::list(entity.rotation),
            "UUID" => Nbt::uuid(entity.uuid),
            "Motion" => Nbt::list(entity.body.motion.map(|speed| speed + 0.0)),
            "OnGround" => entity.body.is_on_ground,
            "fall_distance" => entity.body.fall_distance,
        });
        let riders = entity.passengers.iter().filter(|rider| self.world[**rider].player.is_none());
        let riders = riders.map(|rider| self.save_with_id(*rider));
        let mut lists = vec![("Tags", Nbt::list(entity.tags.iter().cloned())), ("Passengers", Nbt::list(riders))];
        if let Some(living) = &entity.living {
            let attribute = |(name, Attribute { base, modifiers }): (&String, &Attribute)| {
                let mut saved = compound! { "id" => &Id::vanilla(name), "base" => *base };
                saved.extend(
                    (!modifiers.is_empty())
                        .then(|| ("modifiers".into(), Nbt::list(modifiers.iter().map(Modifier::to_nbt)))),
                );
                saved
            };
            lists.push(("attributes", Nbt::list(living.attributes.iter().map(attribute))));
            lists.push(("active_effects", Nbt::list(living.effects.iter().map(|(id, effect)| effect.to_nbt(id)))));
            nbt.extend(compound! {
                "Health" => living.health,
                "AbsorptionAmount" => living.absorption,
                "HurtTime" => living.hurt_ticks as i16,
                "DeathTime" => living.dead_ticks as i16,
            });
            let memory = living.attacking_player.map(|(_, time)| 100 - (self.world.game_time - time));
            let memory = memory.filter(|ticks| *ticks >= 0);
            nbt.extend(memory.map(|ticks| ("last_hurt_by_player_memory_time".into(), Nbt::Int(ticks as i32))));
        }
        nbt.extend(
            lists.into_iter().filter(|(_, list)| list.as_list() != Some(&[])).map(|(key, list)| (key.into(), list)),
        );
        entity.save_items(&mut nbt);
        self.save_attacker(id, &mut nbt);
        self.save_player(id, &mut nbt);
        nbt.into()
    }

    /// The entity's NBT, for a command that looks at `keys` of it.
    pub(crate) fn read_entity<'k>(&mut self, id: EntityId, keys: impl IntoIterator<Item = &'k str>) -> Run<Nbt> {
        self.meter.count(|counts| {
            counts.nbt_reads += 1;
            counts.entities_serialised += 1;
        });
        let (nbt, kind, schema) = (self.save_entity(id), &self.world[id].kind, &self.facts.schema);
        let is_lost = self.roams(id) && self.is_scenarios_line();
        let is_real =
            |key: &str| schema.case("entity", kind.short()).and_then(|case| schema.field(case, key)).is_some();
        // To say "not there" of something that the game would have is the silent kind of wrong.
        let is_unknown =
            |key: &str| nbt.get(key).is_none() && !FLAGS.contains(&key) && !OPTIONAL.contains(&key) && is_real(key);
        let is_place = |key: &str| is_lost && matches!(key, "Pos" | "Motion" | "OnGround" | "Rotation");
        match keys.into_iter().find(|key| is_place(key) || is_unknown(key)) {
            Some(key) if is_place(key) => unsupported(self.roaming(id)),
            Some(key) => unsupported(format!("the NBT key `{key}` of `{}`", kind.short())),
            None => Ok(nbt),
        }
    }

    pub(crate) fn read_entity_path(&mut self, id: EntityId, path: &NbtPath) -> Run<Nbt> {
        if path.top_keys().contains(&"Offers") {
            self.offers_for_saving(id)?;
        }
        let nbt = self.read_entity(id, path.top_keys())?;
        let is_turned = nbt.get("transformation").is_some_and(|parts| parts.get(transformation::TURNED).is_some());
        let wants_rotation =
            !matches!(path.0.get(1), Some(Step::Key(key, _)) if key == "scale" || key == "translation");
        if is_turned && wants_rotation && path.top_keys().contains(&"transformation") {
            unsupported("the rotation of a transformation matrix")
        } else {
            Ok(nbt)
        }
    }

    pub(crate) fn entity_matches(&mut self, id: EntityId, pattern: &Nbt) -> Run<bool> {
        Ok(self.read_entity(id, pattern.fields().map(|(key, _)| key))?.matches(pattern))
    }

    /// As the game does, it keeps only the keys that the entity has, each in its own type.
    pub(crate) fn load_entity(&mut self, id: EntityId, nbt: &Nbt) -> Run {
        const OWN_FIELDS: [&str; 23] = [
            "Motion",
            "OnGround",
            "fall_distance",
            "last_hurt_by_player_memory_time",
            "id",
            "UUID",
            "Pos",
            "Rotation",
            "Tags",
            "Team",
            "Passengers",
            "equipment",
            "attributes",
            "active_effects",
            "AbsorptionAmount",
            "HurtTime",
            "DeathTime",
            "Item",
            "item",
            "Items",
            "Inventory",
            "last_hurt_by_mob",
            "ticks_since_last_hurt_by_mob",
        ];
        self.load_attacker(id, nbt);
        let (facts, entity) = (self.facts, &mut self.world[id]);
        let case = facts.schema.case("entity", entity.kind.short());
        let old_size = entity.int("size").clamp(0, 64);
        entity.data = default_data(facts, &entity.kind);
        for (key, value) in nbt.fields().filter(|(key, _)| !OWN_FIELDS.contains(key)) {
            let Some(kind) = case.and_then(|case| facts.schema.field(case, key)) else { continue };
            let value = match (key, entity.data.get(key).and_then(Nbt::number_kind)) {
                ("Health", _) if entity.living.is_some() => None,
                ("transformation", _) => Some(transformation::decompose(value)?),
                ("data", _) => Some(value.clone()).filter(|data| data.fields().next().is_some()),
                _ if FLAGS.contains(&key) => value.as_bool().filter(|flag| *flag).map(Nbt::from),
                (_, Some(number)) => number.convert(value),
                (_, None) if value.number_kind().is_some() || matches!(value, Nbt::Array(..)) => Some(value.clone()),
                (_, None) => Some(facts.schema.normalize(Some(kind), value)),
            };
            entity.data.extend(value.map(|value| (key.into(), value)));
        }
        if let Some([x, y, z]) = nbt.get("Pos").and_then(Nbt::as_numbers) {
            entity.pos =
                [x.clamp(-30_000_512.0, 30_000_512.0), y.clamp(-2e7, 2e7), z.clamp(-30_000_512.0, 30_000_512.0)];
        }
        let [yaw, pitch] = nbt.get("Rotation").and_then(Nbt::as_numbers).unwrap_or([0.0; 2]).map(|n| n as f32 % 360.0);
        entity.rotation = [yaw, pitch.clamp(-90.0, 90.0)];
        entity.tags = nbt.each("Tags").iter().filter_map(|tag| tag.as_str().map(String::from)).collect();
        // A speed of over 10 is dropped.
        let motion = nbt.get("Motion").and_then(Nbt::as_numbers).unwrap_or([0.0; 3]);
        entity.body.motion = motion.map(|speed| if speed.abs() <= 10.0 { speed } else { 0.0 });
        entity.body.is_on_ground = nbt.flag("OnGround") == Some(true);
        entity.body.fall_distance = nbt.float("fall_distance").unwrap_or(0.0);
        entity.load_items(nbt, facts);
        entity.load_living(nbt);
        let size = entity.int("size").clamp(0, 64);
        if entity.kind.short() == "phantom" && size != old_size {
            entity.attribute_mut("attack_damage").into_iter().for_each(|damage| damage.base = f64::from(6 + size));
        }
        let name = entity.name.clone();
        if let Some(team) = nbt.get("Team").and_then(Nbt::as_str).and_then(|team| self.world.scores.teams.get_mut(team))
        {
            team.members.insert(name);
        }
        // A text display looks up its scores and selectors when its text is set.
        if let Some(text) = self.world[id].data.get("text").cloned() {
            let text = self.resolve_text(&text, &self.source_of(id))?;
            self.world[id].data.insert("text".into(), text);
        }
        Ok(())
    }
}
