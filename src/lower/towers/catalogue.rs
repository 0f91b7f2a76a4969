//! What functions look up as they finish a tower: its type, its look, its site and its tiers, as NBT for storage.

use std::collections::BTreeMap;

use serde_json::json;
use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};

use super::block::Role;
use super::body::burns;
use super::keepers::Shops;
use super::palette::Palette;
use super::rules::{Rules, Rung, chance};
use super::words::Words;
use crate::lower::Builder;
use crate::pack::{ItemTest, snbt};
use crate::spec::towers::{Site, Special, Tower};
use crate::spec::values::Name;
use crate::spec::{Entry, ItemRef};

/// A chance as functions roll it.
pub fn millionths(chance: f64) -> i32 {
    (chance * 1e6).round() as i32
}

pub struct Catalogue<'a> {
    pub rules: &'a Rules<'a>,
    pub words: &'a Words,
    pub shops: &'a Shops,
    /// The type of each mob, and the command that summons it.
    pub mobs: BTreeMap<String, (Id, String)>,
}

impl Catalogue<'_> {
    pub fn tier(&mut self, builder: &mut Builder, index: usize) -> Compound {
        let Rung { spec: tier, .. } = self.rules.tiers[index];
        let mut mobs = Vec::new();
        for (name, weight) in &tier.mobs {
            mobs.extend(self.mob(builder, name).into_iter().flat_map(|mob| vec![mob; weight.0 as usize]));
        }
        if tier.mobs.is_empty() {
            mobs.extend(self.mob(builder, &Name { value: "minecraft:zombie".into(), span: tier.span.clone() }));
        }
        let mut nbt = compound! {
            "name" => self.words.tiers[index].clone(),
            "table" => &builder.resolve("loot_table", &tier.loot).unwrap_or(Id::vanilla("empty")),
            "chest" => builder.fixture_of_kind(&tier.chest, "chest", &["chest", "barrel"]).to_nbt(),
            "trapped" => builder.fixture_of_kind(&tier.trapped_chest, "trapped_chest", &["chest", "barrel"]).to_nbt(),
            "mineral" => builder.fixture_of_kind(&tier.beacon_base, "iron_block", &BEACON_BASES).to_nbt(),
            "mobs" => Nbt::List(mobs),
            "spawners" => millionths(chance(tier.mini_spawners, 0.0)),
            "gates" => millionths(chance(tier.gates, 0.0)),
            "prizes" => millionths(chance(tier.prizes, 0.0)),
            "trade_level" => tier.trade_level.map_or(1, |level| level.0),
            "offers" => Nbt::list(self.shops.odds.iter().map(|odds| odds[index])),
        };
        nbt.extend(tier.ambush.as_ref().and_then(|ambush| Some(("ambush".into(), self.mob(builder, &ambush.mob)?))));
        nbt
    }

    pub fn tower(&mut self, builder: &mut Builder, tower: &Entry<Tower>, palette: &Palette) -> Option<Compound> {
        let key_test = match builder.take(builder.cx.names.item(&tower.key))? {
            ItemRef::Vanilla(id) => id.to_string(),
            ItemRef::Custom(id) => {
                format!("*[minecraft:custom_data~{}]", snbt(&ItemTest::identity(&builder.cx.id(&id))))
            }
        };
        let mut nbt = compound! {
            "name" => self.words.types[&tower.id].clone(),
            "door" => builder.fixture_of_kind(&tower.door, "iron_door", &["iron_door"]).to_nbt(),
            "trapdoor" => &palette.trapdoor,
            "carpets" => Nbt::list(palette.carpets.iter().map(|dye| format!("minecraft:{dye}_carpet"))),
            "key" => &builder.one_item(&format!("tower/key/{}", tower.id), &tower.key)?,
            "key_test" => key_test,
            "trades" => Nbt::list(self.shops.key_trades(builder, tower)),
        };
        nbt.extend(builder.custom_fixture(&tower.lock).map(|lock| ("lock".into(), lock.to_nbt())));
        nbt.extend(self.special(builder, &tower.special));
        Some(nbt)
    }

    pub fn site(&mut self, builder: &mut Builder, site: &Site) -> Compound {
        let short = |name: &Name| name.rsplit(':').next().unwrap_or_default().to_string();
        let mobs = site.mobs.iter().filter_map(|(from, to)| {
            self.mob(builder, from)?;
            Some((short(from), self.mob(builder, to)?))
        });
        let mobs: Compound = mobs.collect();
        let hazards = site.hazards.iter().filter_map(|(from, to)| {
            Some((builder.fixture(from)?.0.path().to_string(), builder.fixture(to)?.to_nbt()))
        });
        let mut nbt = compound! {
            "timeless" => site.timeless,
            "shops" => millionths(chance(site.shops, self.rules.settings.minis.shops.0)),
            "mobs" => mobs,
            "hazards" => hazards.collect::<Compound>(),
        };
        nbt.extend(self.special(builder, &site.special));
        nbt
    }

    fn special(&mut self, builder: &mut Builder, special: &Option<Special>) -> Compound {
        let given =
            special.as_ref().and_then(|it| Some((self.mob(builder, &it.mob)?, millionths(chance(it.chance, 1.0)))));
        given.map_or(compound! { "odds" => 0 }, |(mob, odds)| compound! { "special" => mob, "odds" => odds })
    }

    /// The name of its function, and its entity type.
    fn mob(&mut self, builder: &mut Builder, name: &Name) -> Option<Nbt> {
        let (id, kind, command) = match builder.cx.spec.towers.mobs.get(name) {
            Some(own) => {
                let named = own.kind.clone().unwrap_or_else(|| own.id_as_name());
                let kind = builder.resolve("entity_type", &named)?;
                // A mob that is summoned with NBT gets no weapon and no strength, but only so can it get passengers.
                let command = match builder.compound(&own.nbt) {
                    nbt if nbt.get("Passengers").is_some() => format!("summon {kind} ~ ~ ~ {nbt}"),
                    nbt => format!("execute summon {kind} run data merge entity @s {nbt}"),
                };
                (own.id.clone(), kind, command)
            }
            None if builder.cx.spec.towers.mobs.has(&name.value) => return None,
            None if builder.cx.spec.creatures.has(&name.value) => {
                let base = &builder.cx.spec.creatures.get(name)?.base;
                let kind = builder.quietly(|builder| builder.resolve("entity_type", base))?;
                (name.value.clone(), kind, format!("function {}", builder.cx.id(&format!("summon/{}", name.value))))
            }
            None => {
                let kind = builder.resolve("entity_type", name)?;
                (kind.path().into(), kind.clone(), format!("summon {kind}"))
            }
        };
        self.mobs.insert(id.clone(), (kind.clone(), command));
        Some(snbt(&json!({ "id": id, "type": kind })))
    }
}

const BEACON_BASES: [&str; 5] = ["iron_block", "gold_block", "diamond_block", "emerald_block", "netherite_block"];

pub fn look(palette: &Palette) -> Compound {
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
