//! The guide's page on towers. Each picture is of a tower that the simulator has built from the pack's own files.

use rayon::prelude::*;
use twinec_common::image_file::encode;
use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, Version};
use twinec_sim::{Data, Survey};

use super::{Card, Cell, Context, Page, Picture, words};
use crate::lower::towers::walk::flaw;
use crate::picture::Scene;
use crate::spec::Entry;
use crate::spec::towers::{Tier, Tower};
use crate::spec::values::Name;

/// Around a tower that faces north, with its Mini Towers but without the ladders of its road.
const AREA: [[i32; 3]; 2] = [[-52, -64, -16], [52, 319, 52]];

pub fn pages(cx: &Context) -> Vec<Page> {
    let towers = &cx.spec.tower_types.entries;
    if towers.is_empty() {
        return Vec::new();
    }
    let (data, namespace) = (Data::load(&cx.files[..1], cx.facts.version), cx.names.namespace);
    // The seed turns every tower the same way, and this one puts the entrance in view.
    let faces_north = |seed: &u64| {
        build(&data, namespace, &towers[0].id, *seed).is_some_and(|it| floors(&it).is_some_and(|(_, does)| does))
    };
    let seed = (0..32).find(faces_north).unwrap_or(0);
    let pictures: Vec<_> =
        towers.par_iter().map(|tower| pictures(&build(&data, namespace, &tower.id, seed)?)).collect();
    let types = towers.iter().zip(pictures).map(|(tower, pictures)| {
        let (outside, floors) = pictures.unwrap_or_default();
        card(cx, tower).pictures(outside).slides(floors)
    });
    let intro = "Find the key in a tower's mazes, and it opens the Chest Room at the end. No two towers are alike; \
                 each picture shows one that could be.";
    vec![Page::new("towers", "Towers", intro).cards([tiers(cx)].into_iter().chain(types))]
}

fn tier_name(tier: &Entry<Tier>) -> String {
    tier.titled(&tier.name)
}

fn tiers(cx: &Context) -> Card {
    let row = |tier: &Entry<Tier>| {
        let mobs: Vec<_> = tier.mobs.keys().map(|mob| words::name(mob)).collect();
        let spawners = tier.spawners.as_ref().map_or("0".into(), |count| words::range(count.value));
        vec![tier_name(tier).into(), spawners.into(), mobs.join(", ").into(), cx.loot(&tier.loot)]
    };
    Card::new("tiers", "Tiers")
        .text("A floor's Level sets its dangers and its Loot sets its chests. Both rise as you go on.")
        .table(
            ["Tier", "Spawners on a floor", "Their mobs", "Chests"],
            cx.spec.towers.tiers.entries.iter().map(row).collect(),
        )
}

fn card(cx: &Context, tower: &Entry<Tower>) -> Card {
    let ladder = &cx.spec.towers.tiers;
    let tier = |name: &Option<Name>| name.as_ref().map_or(ladder.entries.first(), |name| ladder.get(name));
    let places = tower.found.0.iter().flat_map(|found| {
        let site = found.site.as_ref().map_or("overworld", |site| site.as_str());
        let anywhere = found.biomes.0.is_empty().then(|| {
            format!("{} {}", if found.elsewhere { "the rest of the" } else { "all over the" }, words::name(site))
        });
        found.biomes.0.iter().map(|biome| words::name(biome)).chain(anywhere)
    });
    Card::new(&tower.id, tower.titled(&tower.name)).facts([
        ("Found in", places.collect::<Vec<_>>().join(", ").into()),
        ("First Level", tier(&tower.level).map(tier_name).into()),
        ("First Loot", tier(&tower.loot).map(tier_name).into()),
        ("Underground", Cell::from(tower.underground.map(|chance| words::percent(chance.0)))),
        ("Key", cx.item(&tower.key, 1)),
    ])
}

fn build(data: &Data, namespace: &str, id: &str, seed: u64) -> Option<Survey> {
    let commands = [
        "setblock 0 63 0 stone".into(),
        format!("place structure {namespace}:tower/{id} 0 64 0"),
        "setblock 0 63 0 air".into(),
        format!("kill @e[tag={namespace}.tower.footing]"),
        format!("function {namespace}:tower/finish"),
    ];
    Survey::after(data, seed, &commands, AREA).ok()
}

/// The height and the name of each floor, from the first on, and whether the entrance faces north.
fn floors(survey: &Survey) -> Option<(Vec<(i32, &str)>, bool)> {
    let is_floor = |tag: &Nbt| tag.as_str().is_some_and(|tag| tag.ends_with(".tower.floor"));
    let markers = survey.entities.iter().filter(|(_, nbt)| nbt.each("Tags").iter().any(is_floor));
    let named =
        markers.clone().filter_map(|(pos, nbt)| Some((pos[1].floor() as i32 - 2, nbt.get("data")?.name("floor")?)));
    let mut floors: Vec<_> = named.collect();
    let first = floors.iter().find(|(_, name)| *name == "1F")?.0;
    floors.sort_by_key(|(y, _)| y.abs_diff(first));
    Some((floors, markers.map(|(_, nbt)| nbt.each("Rotation").first()?.as_f64()).next()? == Some(0.0)))
}

/// From outside, and floor by floor.
fn pictures(survey: &Survey) -> Option<(Vec<Picture>, Vec<Picture>)> {
    let (floors, _) = floors(survey)?;
    let blocks = || survey.blocks.iter().map(|(pos, state)| (*pos, &**state));
    // The foundation is meant to be buried.
    let lowest = floors.iter().map(|(y, _)| *y).min()?.min(floors[0].0 - 2);
    let scene: Scene = blocks().filter(|([_, y, _], _)| *y >= lowest).collect();
    let outside = Picture { caption: "From outside".into(), png: encode(&scene.isometric(4)) };
    // Walls are white on a plan, since many a tower has walls and floors of one block.
    let (facts, white) = (Version::default().facts(), BlockState::plain(Id::vanilla("white_concrete")));
    let plan = |(floor, name): &(i32, &str)| {
        let storey = blocks().filter(|([_, y, _], _)| (*floor..=floor + 2).contains(y));
        let is_wall = |y, state: &BlockState| y > *floor && flaw(&state.id, facts).is_none();
        let scene: Scene =
            storey.map(|(pos, state)| (pos, if is_wall(pos[1], state) { &white } else { state })).collect();
        Picture { caption: (*name).into(), png: encode(&scene.plan(10)) }
    };
    Some((vec![outside], floors.iter().map(plan).collect()))
}
