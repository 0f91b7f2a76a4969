//! A block's own data and items.

use std::collections::BTreeMap;

use twinec_game::facts::Facts;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, Version, compound};

use super::Item;
use super::entity_nbt::{read_slot_list, slot_list};
use crate::geometry::BlockPos;

/// What a new block entity of this kind saves.
fn default_data(kind: &Id, version: Version) -> Compound {
    let timers = ["cooking_time_spent", "cooking_total_time", "lit_time_remaining", "lit_total_time"];
    let face = || compound! { "messages" => Nbt::list([""; 4]), "color" => "black", "has_glowing_text" => false };
    match kind.short() {
        "furnace" | "blast_furnace" | "smoker" => {
            let is_old = version < Version::V26_3;
            let mut data = compound! { "RecipesUsed" => Nbt::EMPTY };
            data.extend(timers.map(|key| (key.into(), if is_old { 0_i16.into() } else { 0.into() })));
            data.extend((!is_old).then(|| ("speed_multiplier".into(), 1_f32.into())));
            data
        }
        "brewing_stand" if version < Version::V26_3 => compound! { "BrewTime" => 0_i16, "Fuel" => 0_i8 },
        "sign" | "hanging_sign" => compound! { "front_text" => face(), "back_text" => face(), "is_waxed" => false },
        "hopper" => compound! { "TransferCooldown" => -1 },
        "comparator" => compound! { "OutputSignal" => 0 },
        "command_block" => compound! {
            "Command" => "", "auto" => false, "powered" => false, "conditionMet" => false, "SuccessCount" => 0,
            "TrackOutput" => true, "UpdateLastExecution" => true,
        },
        "mob_spawner" => compound! {
            "MinSpawnDelay" => 200_i16, "MaxSpawnDelay" => 800_i16, "SpawnCount" => 4_i16, "SpawnRange" => 4_i16,
            "MaxNearbyEntities" => 6_i16, "RequiredPlayerRange" => 16_i16,
        },
        _ => Compound::new(),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BlockEntity {
    pub kind: Id,
    pub items: BTreeMap<u8, Item>,
    pub data: Compound,
}

impl BlockEntity {
    pub(crate) fn new(kind: &Id, version: Version) -> Self {
        Self { kind: kind.clone(), items: BTreeMap::new(), data: default_data(kind, version) }
    }

    pub(crate) fn int(&self, key: &str) -> i32 {
        self.data.get(key).and_then(Nbt::as_i32).unwrap_or(0)
    }

    pub(crate) fn set_int(&mut self, key: &str, value: i32) {
        let kind = self.data.get(key).and_then(Nbt::number_kind);
        self.data.insert(key.into(), kind.map_or(value.into(), |kind| kind.cast(value.into())));
    }

    pub(crate) fn size(&self) -> u8 {
        match self.kind.short() {
            "chest" | "trapped_chest" | "barrel" | "shulker_box" => 27,
            "dispenser" | "dropper" | "crafter" => 9,
            "chiseled_bookshelf" => 6,
            "hopper" | "brewing_stand" => 5,
            "furnace" | "blast_furnace" | "smoker" | "shelf" => 3,
            "decorated_pot" | "jukebox" => 1,
            _ => 0,
        }
    }

    fn single_item_key(&self) -> Option<&'static str> {
        [("decorated_pot", "item"), ("jukebox", "RecordItem")]
            .into_iter()
            .find(|(kind, _)| *kind == self.kind.short())
            .map(|(_, key)| key)
    }

    pub(crate) fn to_nbt(&self, [x, y, z]: BlockPos) -> Nbt {
        let mut nbt = self.data.clone();
        nbt.extend(compound! { "id" => &self.kind, "x" => x, "y" => y, "z" => z });
        if let Some(key) = self.single_item_key() {
            nbt.extend(self.items.get(&0).map(|item| (key.into(), item.to_nbt().into())));
        } else if self.size() > 0 && !self.data.contains_key("LootTable") {
            nbt.insert("Items".into(), slot_list(self.items.iter().map(|(slot, item)| (*slot, item))));
        }
        nbt.into()
    }

    pub(crate) fn load(&mut self, nbt: &Nbt, facts: &Facts) {
        let (size, case) = (self.size(), facts.schema.case("block_entity", self.kind.short()));
        let single = self.single_item_key().and_then(|key| Item::from_nbt(nbt.get(key)?, facts)).map(|item| (0, item));
        self.items = read_slot_list(nbt.each("Items"), facts).chain(single).filter(|(slot, _)| *slot < size).collect();
        let is_own = |key: &str| {
            !matches!(key, "id" | "x" | "y" | "z") && (size == 0 || !matches!(key, "Items" | "item" | "RecordItem"))
        };
        let defaults = default_data(&self.kind, facts.version);
        let known = nbt.fields().filter(|(key, _)| is_own(key)).filter_map(|(key, value)| {
            let kind = case.and_then(|case| facts.schema.field(case, key));
            let value = match defaults.get(key).and_then(Nbt::number_kind) {
                Some(number) => number.convert(value)?,
                None if value.number_kind().is_some() => value.clone(),
                None => facts.schema.normalize(kind, value),
            };
            // The schemas do not list a sign's two faces.
            (kind.is_some() || matches!(key, "components" | "front_text" | "back_text")).then(|| (key.into(), value))
        });
        let mut data = Nbt::from(defaults.clone());
        data.merge(&Nbt::Compound(known.collect()));
        self.data = data.as_compound().cloned().unwrap_or_default();
        // It saves its stacks as a container does, though it is none (`CampfireBlockEntity.saveAdditional`).
        if self.kind.short() == "campfire" && self.data.contains_key("Items") {
            let food = BTreeMap::from_iter(read_slot_list(nbt.each("Items"), facts));
            self.data.insert("Items".into(), slot_list(food.iter().map(|(slot, item)| (*slot, item))));
        }
    }
}
