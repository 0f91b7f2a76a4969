//! What functions look up as they finish a tower: its type, its look, its site and its tiers, as NBT for storage.

use std::collections::BTreeMap;

use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, IdOrTag};

use super::block::Role;
use super::body::burns;
use super::keepers::Shops;
use super::palette::Palette;
use super::rules::Rules;
use super::words::Words;
use crate::lower::Builder;
use crate::lower::powers::creatures;
use crate::model::Entry;
use crate::model::items::ItemMatch;
use crate::model::towers::{Mob, Site, Special, Tower};
use crate::pack::Command;
use crate::pack::ItemTest;

/// A chance as functions roll it.
pub(super) fn millionths(chance: f64) -> i32 {
    (chance * 1e6).round() as i32
}

pub(super) struct Catalogue<'a> {
    pub rules: &'a Rules<'a>,
    pub words: &'a Words,
    pub shops: &'a Shops,
    /// The type of each mob, and the command that summons it.
    pub mobs: BTreeMap<String, (Id, Command)>,
}

impl Catalogue<'_> {
    pub(super) fn tier(&mut self, builder: &mut Builder, index: usize) -> Compound {
        let tier = &self.rules.towers.tiers[index];
        let mobs = tier.mobs.iter().flat_map(|(mob, weight)| vec![self.mob(builder, mob); *weight]);
        let mut nbt = compound! {
            "mobs" => Nbt::List(mobs.collect()),
            "name" => self.words.tiers[index].clone(),
            "table" => &tier.loot,
            "chest" => tier.chest.to_nbt(),
            "trapped" => tier.trapped_chest.to_nbt(),
            "mineral" => tier.beacon_base.to_nbt(),
            "spawners" => millionths(tier.mini_spawners),
            "gates" => millionths(tier.gates),
            "prizes" => millionths(tier.prizes),
            "trade_level" => tier.trade_level,
            "offers" => Nbt::list(self.shops.odds.iter().map(|odds| odds[index])),
        };
        nbt.extend(tier.ambush.as_ref().map(|ambush| ("ambush".into(), self.mob(builder, &ambush.mob))));
        nbt
    }

    pub(super) fn tower(&mut self, builder: &mut Builder, tower: &Entry<Tower>) -> Option<Compound> {
        let key_test = ItemTest::from(&ItemMatch::Item(IdOrTag::Id(tower.key.clone())));
        let mut nbt = compound! {
            "name" => self.words.types[&tower.id].clone(),
            "door" => tower.door.to_nbt(),
            "trapdoor" => &tower.trapdoor,
            "carpets" => Nbt::list(tower.carpets.iter().map(|dye| format!("minecraft:{dye}_carpet"))),
            "key" => &builder.one_item(&format!("tower/key/{}", tower.id), &tower.key)?,
            "key_test" => key_test.to_arguments().concat(),
            "trades" => Nbt::list(self.shops.key_trades(builder, tower)),
        };
        nbt.extend(tower.lock.as_ref().map(|lock| ("lock".into(), lock.to_nbt())));
        nbt.extend(self.special(builder, &tower.special));
        Some(nbt)
    }

    pub(super) fn site(&mut self, builder: &mut Builder, site: &Site) -> Compound {
        let mobs = site.mobs.iter().map(|[from, to]| {
            self.mob(builder, from);
            (from.id.clone(), self.mob(builder, to))
        });
        let mut nbt = compound! {
            "mobs" => mobs.collect::<Compound>(),
            "timeless" => site.timeless,
            "shops" => millionths(site.shops),
            "hazards" => Compound::from_iter(site.hazards.iter().map(|(from, to)| (from.path().to_string(), to.to_nbt()))),
        };
        nbt.extend(self.special(builder, &site.special));
        nbt
    }

    fn special(&mut self, builder: &mut Builder, special: &Option<Special>) -> Compound {
        special.as_ref().map_or(compound! { "odds" => 0 }, |special| {
            compound! { "special" => self.mob(builder, &special.mob), "odds" => millionths(special.chance) }
        })
    }

    /// The name of its function, and its entity type.
    fn mob(&mut self, builder: &mut Builder, Mob { id, kind, creature }: &Mob) -> Nbt {
        self.mobs.entry(id.clone()).or_insert_with(|| match creature {
            Some(creature) => (kind.clone(), creatures::summon(builder, id, creature)),
            None => (kind.clone(), Command::summon(kind, None)),
        });
        compound! { "id" => id.as_str(), "type" => kind }.into()
    }
}

pub(super) fn look(palette: &Palette) -> Compound {
    let mut nbt = compound! {
        "stairs" => &palette.stairs,
        "slab" => &palette.slab,
        "fence" => &palette.fence,
        "window" => &palette.window(),
        "burns" => [Role::Wall, Role::Floor, Role::Ceiling, Role::Outer].into_iter().any(|role| burns(&palette.cubes[role as usize])),
    };
    nbt.extend(Role::ALL.map(|role| (role.name().into(), Nbt::from(&palette.cubes[role as usize]))));
    nbt
}
