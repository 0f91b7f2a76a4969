//! `[lava.map.*]`

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use twinec_common::memo::Memo;
use twinec_game::Area;
use twinec_game::nbt::quote;

use super::layout::{self, MIRROR, Zone, absolute};
use super::{Builder, building, texts};
use crate::model::lava::texts::Markup;
use crate::model::lava::{self, Deed, Happening, Placed};
use crate::model::{Entry, Ticks};
use crate::pack::{Command, snbt};

#[derive(Serialize)]
pub(super) struct Map<'a> {
    id: &'a str,
    name: String,
    /// What storage holds while it is played.
    record: String,
    scores: Scores,
    r#box: Zone,
    near_spawn: Zone,
    guarded: Vec<Zone>,
    sponge_guarded: Vec<Zone>,
    events: Vec<Event<'a>>,
}

/// Each becomes the fake player of its name.
#[derive(Serialize)]
struct Scores {
    building: Ticks,
    flood: Ticks,
    parts: usize,
    sea: i32,
    size_x: i32,
    size_y: i32,
    size_z: i32,
}

#[derive(Default, Serialize)]
struct Event<'a> {
    phase: i32,
    tick: Ticks,
    say: Option<String>,
    flood: Option<&'a str>,
    block: Option<String>,
    at: Option<String>,
}

/// Adds the functions that build each map.
pub(super) fn lower<'a>(builder: &mut Builder<'a>) -> Vec<Map<'a>> {
    static PARTS: Memo<Vec<Vec<Command>>> = Memo::new();
    let maps = &builder.cx.model.lava.maps;
    let built: Vec<_> =
        maps.par_iter().map(|map| PARTS.get(&map.arena.grid, || building::parts(&map.arena.grid))).collect();
    let lowered = maps.iter().zip(built).map(|(map, parts)| {
        builder.within(&map.span, |builder| {
            for (part, number) in parts.iter().zip(1..) {
                let booking = builder.cx.shared_score("work", "lava").add(part.len() as i32);
                let lines = part.iter().cloned().chain([booking]).map(|command| builder.line(command)).collect();
                builder.function(&format!("internal/lava/maps/{}/build/{number}", map.id), lines);
            }
            describe(builder, map, parts.len())
        })
    });
    lowered.collect()
}

/// The boxes to clear, one a tick, to take down a map of this size.
pub(super) fn ruins(size: [i32; 3]) -> Value {
    let slice = |slice: Area| json!({ "arena": slice.to_string(), "mirror": slice.moved(MIRROR).to_string() });
    layout::slices(building::walled(size)).into_iter().map(slice).collect()
}

fn describe<'a>(builder: &mut Builder, map: &'a Entry<lava::Map>, parts: usize) -> Map<'a> {
    let (lava, size @ [size_x, size_y, size_z]) = (&builder.cx.model.lava, map.arena.grid.size);
    let (inside, spawn, [building, flood]) = (Area::sized(size), map.arena.spawn.unwrap_or_default(), map.lengths);
    let around_sources = |radius: i32| -> Vec<_> {
        let sources = map.sources.iter().filter(|source| inside.contains(source.at));
        sources.map(|source| Zone::from(Area::around(source.at, radius).within(inside))).collect()
    };
    let name = json!({ "text": map.name });
    let mut record = json!({
        "id": map.id,
        "name": name,
        "size": absolute(size),
        "spawn": absolute(spawn),
        // The lowest layer whose air counts in full.
        "upper": size_y / 2 - 1,
        "slices": ruins(size),
    });
    map.author.iter().for_each(|author| record["author"] = json!({ "text": author }));
    Map {
        id: &map.id,
        name: snbt(&name).to_string(),
        record: snbt(&record).to_string(),
        scores: Scores { building, flood, parts, sea: size_y / 2, size_x, size_y, size_z },
        r#box: inside.into(),
        near_spawn: Area::around(spawn, lava.scoring.spawn_radius.0).into(),
        guarded: around_sources(lava.tools.source_guard.0),
        sponge_guarded: around_sources(lava.tools.sponge_guard.0),
        events: map.happenings.iter().map(|happening| event(builder, happening)).collect(),
    }
}

fn event<'a>(builder: &mut Builder, Happening { phase, delay, deed }: &'a Happening) -> Event<'a> {
    let due = Event { phase: *phase as i32 + 1, tick: *delay, ..Event::default() };
    match deed {
        Deed::Say(text) => {
            Event { say: Some(snbt(&texts::component(builder.cx, text, Markup::Colors, &[])).to_string()), ..due }
        }
        Deed::Place(Placed::Flood(id), at) => Event { flood: Some(id), at: Some(absolute(*at)), ..due },
        Deed::Place(Placed::Block(block), at) => {
            Event { block: Some(quote(&block.to_string())), at: Some(absolute(*at)), ..due }
        }
    }
}
