//! The guide's page on towers. Each picture is of a tower that the simulator has built from the pack's own files.

use rayon::prelude::*;
use twinec_common::image_file::encode;
use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, Version};
use twinec_sim::{Data, Survey};

use super::{Card, Cell, Context, Page, Picture, words};
use crate::guide::words::Named;
use crate::lower::towers::walk::flaw;
use crate::model::Entry;
use crate::model::towers::{Tier, Tower, Towers};
use crate::picture::Scene;

/// Around a tower that faces north, with its Mini Towers but without the ladders of its road.
const AREA: [[i32; 3]; 2] = [[-52, -64, -16], [52, 319, 52]];

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let Some(all) = &cx.model.towers else { return Vec::new() };
    let towers = &all.types;
    let (data, namespace) = (Data::load(std::slice::from_ref(cx.files.datapack()), cx.facts.version), cx.namespace());
    // The seed turns every tower the same way, and this one puts the entrance in view.
    let faces_north = |seed: &u64| {
        build(&data, namespace, &towers[0].id, *seed).is_some_and(|it| floors(&it).is_some_and(|(_, does)| does))
    };
    let seed = (0..32).find(faces_north).unwrap_or(0);
    let pictures: Vec<_> =
        towers.par_iter().map(|tower| pictures(&build(&data, namespace, &tower.id, seed)?)).collect();
    let types = towers.iter().zip(pictures).map(|(tower, pictures)| {
        let (outside, floors) = pictures.unwrap_or_default();
        card(cx, all, tower).pictures(outside).slides(floors)
    });
    let intro = "Find the key in a tower's mazes, and it opens the Chest Room at the end. No two towers are alike; \
                 each picture shows one that could be.";
    vec![Page::new("towers", "Towers", intro).cards([tiers(cx, all)].into_iter().chain(types))]
}

fn tiers(cx: &Context, towers: &Towers) -> Card {
    let row = |tier: &Entry<Tier>| {
        let mobs: Vec<_> = tier.mobs.iter().map(|(mob, _)| mob.id.name()).collect();
        vec![
            tier.name.as_str().into(),
            words::range(&tier.spawners).into(),
            mobs.join(", ").into(),
            cx.loot(&tier.loot),
        ]
    };
    Card::new("tiers", "Tiers")
        .text("A floor's Level sets its dangers and its Loot sets its chests. Both rise as you go on.")
        .table(["Tier", "Spawners on a floor", "Their mobs", "Chests"], towers.tiers.iter().map(row).collect())
}

fn card(cx: &Context, towers: &Towers, tower: &Entry<Tower>) -> Card {
    let places = tower.found.iter().flat_map(|found| {
        let part = if found.elsewhere { "the rest of the" } else { "all over the" };
        let anywhere = found.listed.is_empty().then(|| format!("{part} {}", towers.sites[found.site].id.name()));
        found.listed.iter().map(Named::name).chain(anywhere)
    });
    Card::new(&tower.id, &tower.name).facts([
        ("Found in", places.collect::<Vec<_>>().join(", ").into()),
        ("First Level", towers.tiers[tower.level].name.as_str().into()),
        ("First Loot", towers.tiers[tower.loot].name.as_str().into()),
        ("Underground", Cell::from((tower.underground > 0.0).then(|| words::percent(tower.underground)))),
        ("Key", cx.item(&tower.key)),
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
