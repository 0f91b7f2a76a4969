//! `[lava.map.*]`

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};
use twinec_common::memo::Memo;
use twinec_game::nbt::quote;
use twinec_game::{Area, suggest};
use twinec_report::{Diagnostic, Span};

use super::layout::{self, MIRROR, absolute};
use super::terrain::{self, Arena};
use super::texts::{self, Markup};
use super::{Builder, blocks, building, floods, or_default};
use crate::pack::snbt;
use crate::spec::Entry;
use crate::spec::lava::{Lava, Map, Position};
use crate::spec::values::{Int, Name, Number, Spanned};

const DEFAULT_MINUTES: [f64; 2] = [14.0, 8.0];
pub const MOST_MINUTES: f64 = 1440.0;

pub fn name(map: &Entry<Map>) -> String {
    map.titled(&map.name)
}

/// The lengths of the two phases.
pub fn seconds(lava: &Lava, map: &Map) -> [i32; 2] {
    let times = or_default(&lava.times);
    let given = [[&map.phase1, &times.phase1], [&map.phase2, &times.phase2]];
    [0, 1].map(|phase| {
        let minutes = given[phase].into_iter().flatten().map(|minutes| minutes.0).find(|minutes| *minutes > 0.0);
        (minutes.unwrap_or(DEFAULT_MINUTES[phase]).min(MOST_MINUTES) * 60.0).round().max(1.0) as i32
    })
}

pub(super) fn context(builder: &mut Builder) -> Value {
    static PARTS: Memo<Vec<Vec<String>>> = Memo::new();
    let (cx, lava) = (builder.cx, &builder.cx.spec.lava);
    lava.times.iter().for_each(|times| check_minutes(builder, [&times.phase1, &times.phase2]));
    let build = |map| {
        let arena = Arena::of(map, cx.project, cx.facts);
        (PARTS.get(&arena.grid, || building::parts(&arena.grid)), arena)
    };
    let built: Vec<(Arc<_>, Arc<Arena>)> = lava.maps.entries.par_iter().map(build).collect();
    let largest = [0, 1, 2].map(|axis| built.iter().map(|(_, arena)| arena.grid.size[axis]).max().unwrap_or(1));
    let maps = lava.maps.entries.iter().zip(&built).map(|(map, (parts, arena))| {
        builder.within(&map.span, |builder| {
            terrain::check(builder, map, arena);
            for (part, number) in parts.iter().zip(1..) {
                let lines = part.iter().map(|command| builder.line(command.clone())).collect();
                builder.function(&format!("internal/lava/maps/{}/build/{number}", map.id), lines);
            }
            describe(builder, map, arena, parts.len())
        })
    });
    let settings = or_default(&lava.settings);
    let mut context = layout::context(largest, settings.heaven.then(|| settings.heaven_size.map_or(32, |size| size.0)));
    context["maps"] = maps.collect();
    context["all_slices"] = snbt(&ruins(largest)).to_string().into();
    context
}

/// The boxes to clear, one a tick, to take down a map of this size.
fn ruins(size: [i32; 3]) -> Value {
    let slice = |slice: Area| json!({ "arena": slice.to_string(), "mirror": slice.moved(MIRROR).to_string() });
    layout::slices(building::walled(size)).into_iter().map(slice).collect()
}

fn check_minutes(builder: &mut Builder, phases: [&Option<Spanned<Number>>; 2]) {
    for minutes in phases.into_iter().flatten().filter(|minutes| minutes.0 > MOST_MINUTES) {
        builder.error(&minutes.span, format!("a phase lasts at most {MOST_MINUTES} minutes"));
    }
}

fn describe(builder: &mut Builder, map: &Entry<Map>, arena: &Arena, parts: usize) -> Value {
    let (lava, size) = (&builder.cx.spec.lava, arena.grid.size);
    let (inside, tools, spawn) = (Area::sized(size), or_default(&lava.tools), arena.spawn.unwrap_or_default());
    check_minutes(builder, [&map.phase1, &map.phase2]);
    if map.sources.0.is_empty() {
        builder.error(&map.sources.span, "a map needs at least one source");
    }
    let around_sources = |radius: i32| -> Vec<_> {
        let sources = map.sources.0.iter().filter(|source| inside.contains(source.at.0));
        sources.map(|source| layout::zone(Area::around(source.at.0, radius).within(inside))).collect()
    };
    let name = json!({ "text": name(map) });
    let mut record = json!({
        "id": map.id,
        "name": name,
        "size": absolute(size),
        "spawn": absolute(spawn),
        // The lowest layer whose air counts in full.
        "upper": size[1] / 2 - 1,
        "slices": ruins(size),
    });
    map.author
        .iter()
        .filter(|author| !author.is_empty())
        .for_each(|author| record["author"] = json!({ "text": author }));
    let [building, flood] = seconds(lava, map).map(|seconds| 20 * seconds);
    json!({
        "id": map.id,
        "name": snbt(&name).to_string(),
        "record": snbt(&record).to_string(),
        "scores": {
            "building": building, "flood": flood, "parts": parts, "sea": size[1] / 2,
            "size_x": size[0], "size_y": size[1], "size_z": size[2],
        },
        "box": layout::zone(inside),
        "near_spawn": layout::zone(Area::around(spawn, or_default(&lava.scoring).spawn_radius.0)),
        "guarded": around_sources(tools.source_guard.0),
        "sponge_guarded": around_sources(tools.sponge_guard.0),
        "events": events(builder, map, inside),
    })
}

fn events(builder: &mut Builder, map: &Map, inside: Area) -> Vec<Value> {
    let mut found: Vec<(i32, Option<Int<0>>, &Span, Option<Value>)> = Vec::new();
    for source in &map.sources.0 {
        found.push((2, source.delay, &source.at.span, placing(builder, &source.block, &source.at, inside)));
    }
    for command in &map.commands.0 {
        let span = command.say.as_ref().or(command.place.as_ref()).map_or(builder.origin, |name| &name.span);
        let event = match (&command.say, &command.place, &command.at) {
            (Some(text), None, None) => {
                let text = texts::component(builder.namespace(), text, Markup::Colors, &[]);
                Some(json!({ "say": snbt(&text).to_string() }))
            }
            (None, Some(block), Some(at)) => placing(builder, block, at, inside),
            _ => builder.take(Err(Diagnostic::error(span, "a command has either `say`, or `place` and `at`"))),
        };
        found.push((command.phase.map_or(2, |phase| phase.0), command.delay, span, event));
    }
    let lengths = seconds(&builder.cx.spec.lava, map);
    let timed = found.into_iter().filter_map(|(phase, delay, span, event)| {
        let (delay, length) = (delay.map_or(0, |delay| delay.0), lengths[phase as usize - 1]);
        if delay >= length {
            let message = format!("this never happens: it is due {delay} s into a phase of {length} s");
            builder.report(Diagnostic::warning(span, message));
            return None;
        }
        let event = event?;
        let [say, flood, block, at] = ["say", "flood", "block", "at"].map(|key| &event[key]);
        Some(json!({ "phase": phase, "tick": 20 * delay, "say": say, "flood": flood, "block": block, "at": at }))
    });
    timed.collect()
}

fn placing(builder: &mut Builder, block: &Name, at: &Spanned<Position>, inside: Area) -> Option<Value> {
    let (lava, facts, [x, y, z]) = (&builder.cx.spec.lava, builder.cx.facts, inside.max);
    if !inside.contains(at.0) {
        builder.error(&at.span, format!("this is outside the map, which runs from [0, 0, 0] to [{x}, {y}, {z}]"));
    }
    if let Some(flood) = floods::find(lava, block) {
        return Some(json!({ "flood": flood.id, "at": absolute(at.0) }));
    } else if lava.floods.has(&block.value) {
        return None;
    }
    let block = Name { value: block.to_lowercase(), span: block.span.clone() };
    if !block.contains('[') && blocks::parsed(&block, facts).is_none() {
        let known =
            lava.floods.entries.iter().flat_map(floods::codes).chain(facts.ids("block").map(|id| -> &str { id }));
        let hint =
            suggest::hint(&block, known).unwrap_or_else(|| format!("a flood needs a `[lava.flood.{}]`", block.value));
        builder.report(Diagnostic::error(&block.span, format!("unknown flood or block `{}`", block.value)).hint(hint));
        return None;
    }
    Some(json!({ "block": quote(&blocks::checked(builder, &block)?.to_string()), "at": absolute(at.0) }))
}
