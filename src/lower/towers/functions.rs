//! The functions that finish towers and run them, and the tags and triggers that they use.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt, quote};
use twinec_game::{Id, IdOrTag};

use super::block::{Block, Role};
use super::catalogue::{self, Catalogue, millionths};
use super::former::{self, DroppedTier};
use super::keepers::Shops;
use super::palette::{self, Palette};
use super::rules::Rules;
use super::words::Words;
use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::model::towers::{Spawners, Timing};
use crate::model::{Ticks, blocks};
use crate::pack::Command;
use crate::pack::{Number, Predicate, Resource, Trigger};

const TEMPLATES: [&str; 10] =
    ["clock", "finish", "fixtures", "doors", "traps", "spawners", "rooms", "shops", "protection", "trail"];

const CONTAINERS: &str = "chest trapped_chest barrel #copper_chests";

/// The block tags under `tower/` that need no spec.
const BLOCK_TAGS: [(&str, &str); 10] = [
    // What a trail passes through, and leaves standing.
    (
        "open",
        "#replaceable #flowers #leaves #logs #saplings bamboo cactus sugar_cane sweet_berry_bush brown_mushroom \
         red_mushroom moss_carpet pale_moss_carpet",
    ),
    ("liquids", "water lava seagrass tall_seagrass kelp kelp_plant"),
    // What a trail may cut. No container is among them.
    (
        "soil",
        "#base_stone_overworld #base_stone_nether #mineable/shovel #terracotta #ice #coal_ores #copper_ores #iron_ores \
         #emerald_ores sandstone red_sandstone calcite dripstone_block end_stone",
    ),
    ("spared", "end_portal_frame"),
    ("free", "air cave_air water"),
    ("doors", "#doors #trapdoors"),
    ("switches", "#buttons lever"),
    ("containers", CONTAINERS),
    ("terrain", "#mineable/axe #mineable/hoe #mineable/pickaxe #mineable/shovel glowstone"),
    (
        "fragile",
        "torch wall_torch lantern sea_lantern lever ladder glass glass_pane chest trapped_chest #wool_carpets cobweb \
         bookshelf #flower_pots",
    ),
];

/// What protection puts back besides the neutral blocks.
const MENDED: &str =
    "#doors #trapdoors #buttons #pressure_plates #wall_signs #beacon_base_blocks beacon dispenser sticky_piston";

/// A spawner that waits at least so many ticks can count them in fours.
const LONG_DELAY: i32 = 100;

/// What the templates see.
#[derive(Serialize)]
struct Described<'a> {
    here: String,
    markers: String,
    first_ladder: String,
    /// The paths in storage of the catalogue's entries, and their values.
    stored: Vec<(String, String)>,
    mobs: Vec<(String, Command)>,
    traps: Vec<OwnTrap<'a>>,
    protection: bool,
    repaints: Vec<(String, &'static str, String)>,
    bar: Id,
    button: String,
    plate: String,
    /// A custom plate's base, and the block that takes its place while no player is on its floor.
    resting_plate: Option<[&'a str; 2]>,
    scanners: Option<[String; 2]>,
    prize: Option<Id>,
    blast: i32,
    has_projectiles: bool,
    ticks: &'a Timing,
    spawners: &'a Spawners,
    /// The ticks that a spawner's timer counts at a time.
    spawner_step: i32,
    minis: Minis,
    shops: &'a Shops,
    words: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
struct OwnTrap<'a> {
    id: &'a str,
    actions: Id,
    rest: Ticks,
}

/// Chances are in millionths.
#[derive(Serialize)]
struct Minis {
    carpets: [i32; 3],
    frames: [i32; 3],
    bookshelves: i32,
    night_shops: i32,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, rules: &Rules<'a>, words: &Words, palettes: &[Vec<Palette>]) {
    let (cx, towers, namespace) = (builder.cx, rules.towers, builder.namespace());
    let shops = Shops::new(builder, towers);
    let mut catalogue = Catalogue { rules, words, shops: &shops, mobs: Default::default() };
    let entry = |group: &str, id: &str, nbt: Compound| (format!("{group}.{}", quote(id)), Nbt::from(nbt).to_string());
    let tiers: Vec<_> = (0..towers.tiers.len()).map(|index| catalogue.tier(builder, index)).collect();
    let ids = towers.tiers.iter().map(|tier| tier.id.as_str());
    let mut stored: Vec<_> = ids.clone().zip(&tiers).map(|(id, tier)| entry("rungs", id, tier.clone())).collect();
    for DroppedTier { id, name, table, like } in former::tiers(builder, rules) {
        let mut tier = tiers[like].clone();
        tier.extend(compound! { "name" => name, "table" => &table });
        stored.push(entry("rungs", &id, tier));
    }
    stored.extend(towers.sites.iter().map(|site| entry("sites", &site.id, catalogue.site(builder, site))));
    for (tower, looks) in towers.types.iter().zip(palettes) {
        stored.extend(catalogue.tower(builder, tower).map(|nbt| entry("types", &tower.id, nbt)));
        stored.extend(looks.iter().map(|look| entry("looks", &look.id, catalogue::look(look))));
    }
    let (has_scanners, minis) = (rules.tiers.iter().any(|tier| tier.stock.toll.is_some()), &towers.minis);
    let own_plate = cx.model.own_item(&towers.plate.0).and_then(|item| cx.model.block_of(&item.id));
    let own_plate = own_plate.filter(|plate| plate.footing.role == blocks::Role::Base);
    let spoken = [("tower", &words.tower), ("level", &words.level), ("loot", &words.loot), ("locked", &words.locked)];
    let traps = towers.traps.iter().filter_map(|trap| {
        let path = format!("internal/tower/own_trap/{}", trap.id);
        let actions = builder.within(&trap.span, |builder| builder.actions(&path, &trap.actions))?;
        Some(OwnTrap { id: &trap.id, actions, rest: trap.rest })
    });
    let context = Described {
        traps: traps.collect(),
        here: format!("{namespace}:internal/tower"),
        markers: format!("type=minecraft:marker,tag={}", cx.entity_tag("tower")),
        first_ladder: Nbt::list(ids).to_string(),
        stored,
        mobs: Vec::from_iter(former::mobs(builder, catalogue.mobs)),
        protection: towers.protection,
        repaints: palette::repaints(),
        bar: Block::Bar.neutral().id,
        button: towers.button.to_nbt().to_string(),
        plate: towers.plate.to_nbt().to_string(),
        resting_plate: own_plate.and_then(|plate| Some([&plate.footing.text, plate.also.first()?.id().short()])),
        scanners: towers
            .scanners
            .as_ref()
            .filter(|_| has_scanners)
            .map(|all| all.each_ref().map(|it| it.to_nbt().to_string())),
        prize: towers.prize.as_ref().and_then(|item| builder.one_item("tower/prize", item)),
        blast: towers.blast,
        has_projectiles: !cx.model.powers.projectiles.entries.is_empty(),
        ticks: &towers.timing,
        spawners: &towers.spawners,
        spawner_step: if towers.spawners.delay.min.0 >= LONG_DELAY { 4 } else { 1 },
        minis: Minis {
            carpets: minis.carpets.map(|weight| weight.0),
            frames: minis.frames.map(|chance| millionths(chance.0)),
            bookshelves: millionths(minis.bookshelves.0),
            night_shops: millionths(minis.night_shops.0),
        },
        shops: &shops,
        words: spoken.map(|(name, text)| (name, text.to_string())).into(),
    };
    TEMPLATES.into_iter().for_each(|name| builder.functions(&format!("towers/{name}"), &context));
    block_tags(builder, palettes);
    subscribe(builder, has_scanners);
}

fn listed(text: &str) -> Vec<IdOrTag> {
    text.split(' ').filter_map(IdOrTag::parse).collect()
}

fn block_tags(builder: &mut Builder, palettes: &[Vec<Palette>]) {
    BLOCK_TAGS
        .into_iter()
        .for_each(|(name, members)| drop(builder.tag("block", &format!("tower/{name}"), listed(members))));
    let framed = || Block::painted().into_iter().filter(|block| block.is_in_frame());
    let facts = builder.cx.facts;
    let cubes = Role::ALL.map(Block::Cube).into_iter().filter(|block| block.is_in_frame());
    let painted = palettes.iter().flatten().flat_map(|palette| framed().map(|block| palette.paint(block, facts).id));
    let tags: [(_, BTreeSet<_>, _); 3] = [
        ("neutral_cubes", cubes.map(|block| block.neutral().id).collect(), Vec::new()),
        ("mended", framed().map(|block| block.neutral().id).collect(), listed(MENDED)),
        ("protected", painted.collect(), listed(MENDED)),
    ];
    for (name, ids, more) in tags {
        builder.tag("block", &format!("tower/{name}"), ids.into_iter().map(IdOrTag::Id).chain(more).collect());
    }
}

fn subscribe(builder: &mut Builder, has_scanners: bool) {
    let cx = builder.cx;
    let function = |name: &str| cx.id(&format!("internal/tower/{name}"));
    // The game tests this once a second by itself, so a tower with no player near costs no command.
    let inside = Predicate::Structure(IdOrTag::Tag(cx.id("towers")));
    builder.add("internal/tower/inside", Resource::Predicate(inside.clone()));
    builder.on_trigger_if("internal/tower/approach", "inside", Trigger::Polled, Some(inside));
    builder.on_trigger("internal/tower/placed", vec![Trigger::PlacedBlock]);
    let rolls = Predicate::Between(cx.variable("odds").into(), Number::Uniform(1..=millionths(1.0)), None);
    builder.add("internal/tower/rolls", Resource::Predicate(rolls));
    let is_set = |tag: &str, state: &str| {
        Predicate::BlockAt(IdOrTag::Tag(cx.id(tag)), [(state.into(), "true".into())].into(), [0; 3])
    };
    let is_worked = Predicate::Any(vec![is_set("tower/switches", "powered"), is_set("tower/doors", "open")]);
    builder.add("internal/tower/is_worked", Resource::Predicate(is_worked));
    builder.tag("item", "tower/containers", listed(CONTAINERS));
    builder.tag("function", "protects", vec![IdOrTag::Id(function("protects"))]);

    let types = vec![IdOrTag::vanilla("marker")];
    let clock =
        Subscription::While { tag: "by_tower", period: Ticks(1), function: function("tick"), as_players: false };
    let switch =
        |name: &str, label: &str, when_off| Subscription::Switch { name: name.into(), label: label.into(), when_off };
    if has_scanners {
        builder.subscribe(switch("scanner_doors", "Maze towers' scanner doors", None));
    }
    let subscriptions = [
        Subscription::Load(function("load")),
        Subscription::Switched("towers", Box::new(clock)),
        switch("towers", "Maze towers' doors, traps, spawners and shops", None),
        switch("tower_protection", "Maze towers' Block Protection", Some(function("warn"))),
        Subscription::NewEntity { types, function: function("notice") },
        Subscription::ClockOnceSet("has_placed_towers", Ticks(20), function("look_out")),
        Subscription::Clean { tag: "tower", function: function("clean") },
        Subscription::Uninstall(function("uninstall")),
    ];
    subscriptions.into_iter().for_each(|each| builder.subscribe(each));
    for number in [2, 4, 20, 12000] {
        builder.constant(number);
    }
}
