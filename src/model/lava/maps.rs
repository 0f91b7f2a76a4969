//! `[lava.map.*]`

use std::sync::Arc;

use rayon::prelude::*;
use twinec_game::block::BlockState;
use twinec_game::{Area, suggest};
use twinec_report::{Diagnostic, Span};

use super::terrain::{self, Arena};
use super::{Flood, blocks};
use crate::model::{Entry, Name, Resolver, SECOND, Spanned, Table, Ticks};
use crate::spec::lava::{self as spec, Position, Times};

pub(crate) struct Map {
    pub name: String,
    pub author: Option<String>,
    pub arena: Arc<Arena>,
    /// By [`Phase`].
    pub lengths: [Ticks; 2],
    pub sources: Vec<Source>,
    /// The placing of its sources, and then its commands.
    pub happenings: Vec<Happening>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Building,
    Flood,
}

pub(crate) struct Source {
    pub placed: Placed,
    pub at: [i32; 3],
    /// After the flood starts.
    pub delay: Ticks,
}

#[derive(Clone)]
pub(crate) enum Placed {
    /// By its id.
    Flood(String),
    Block(BlockState),
}

pub(crate) struct Happening {
    pub phase: Phase,
    pub delay: Ticks,
    pub deed: Deed,
}

pub(crate) enum Deed {
    Say(String),
    Place(Placed, [i32; 3]),
}

pub(super) fn resolve(
    resolver: &mut Resolver,
    maps: Table<spec::Map>,
    floods: &Table<Flood>,
    times: &Times,
) -> Vec<Entry<Map>> {
    let (project, facts) = (resolver.project, resolver.facts);
    let arenas: Vec<_> = maps.entries.par_iter().map(|map| Arena::of(&map.id, map, project, facts)).collect();
    let one = |(entry, arena)| resolver.one(entry, |resolver, written| map(resolver, written, arena, floods, times));
    maps.entries.into_iter().zip(arenas).map(one).collect()
}

fn map(resolver: &mut Resolver, map: spec::Map, arena: Arc<Arena>, floods: &Table<Flood>, times: &Times) -> Map {
    terrain::check(resolver, &map, &arena);
    if map.sources.0.is_empty() {
        resolver.error(&map.sources.span, "a map needs at least one source");
    }
    let usual: Times = crate::spec::defaults();
    let lengths = [[map.phase1, times.phase1, usual.phase1], [map.phase2, times.phase2, usual.phase2]]
        .map(|given| given.into_iter().map(|time| time.ticks).find(|time| time.0 > 0).unwrap_or_default());
    let inside = Area::sized(arena.grid.size);

    let (mut sources, mut due) = (Vec::new(), Vec::<(Span, Happening)>::new());
    for spec::Source { block, at, delay } in &map.sources.0 {
        let Some(placed) = placed(resolver, block, at, inside, floods) else { continue };
        let deed = Deed::Place(placed.clone(), at.0);
        due.push((at.span.clone(), Happening { phase: Phase::Flood, delay: delay.ticks, deed }));
        sources.push(Source { placed, at: at.0, delay: delay.ticks });
    }
    for command in map.commands.0 {
        let span = command.say.as_ref().or(command.place.as_ref()).unwrap_or(&resolver.entry).span.clone();
        let deed = match (command.say, &command.place, &command.at) {
            (Some(text), None, None) => Some(Deed::Say(text.value)),
            (None, Some(block), Some(at)) => {
                placed(resolver, block, at, inside, floods).map(|it| Deed::Place(it, at.0))
            }
            _ => resolver.take(Err(Diagnostic::error(&span, "a command has either `say`, or `place` and `at`"))),
        };
        let phase = if command.phase.0 == 1 { Phase::Building } else { Phase::Flood };
        due.extend(deed.map(|deed| (span, Happening { phase, delay: command.delay.ticks, deed })));
    }
    for (span, late) in due.extract_if(.., |(_, it)| it.delay >= lengths[it.phase as usize]) {
        let [delay, length] = [late.delay, lengths[late.phase as usize]].map(|time| time.0 / SECOND);
        resolver.warn(&span, format!("this never happens: it is due {delay} s into a phase of {length} s"));
    }
    let happenings = due.into_iter().map(|(_, happening)| happening).collect();
    let author = map.author.filter(|author| !author.is_empty());
    Map { name: resolver.title(map.name), author, arena, lengths, sources, happenings }
}

fn placed(
    resolver: &mut Resolver,
    block: &Name,
    at: &Spanned<Position>,
    inside: Area,
    floods: &Table<Flood>,
) -> Option<Placed> {
    let (facts, [x, y, z]) = (resolver.facts, inside.max);
    if !inside.contains(at.0) {
        resolver.error(&at.span, format!("this is outside the map, which runs from [0, 0, 0] to [{x}, {y}, {z}]"));
    }
    if let Some(flood) = floods.entries.iter().find(|flood| flood.codes().any(|it| it.eq_ignore_ascii_case(block))) {
        return Some(Placed::Flood(flood.id.clone()));
    } else if floods.has(block) {
        return None;
    }
    let block = block.with(block.to_lowercase());
    if !block.contains('[') && blocks::parsed(&block, facts).is_none() {
        let known = floods.entries.iter().flat_map(Entry::codes).chain(facts.ids("block").map(|id| -> &str { id }));
        let hint =
            suggest::hint(&block, known).unwrap_or_else(|| format!("a flood needs a `[lava.flood.{}]`", block.value));
        resolver.push(Diagnostic::error(&block.span, format!("unknown flood or block `{}`", block.value)).hint(hint));
        return None;
    }
    blocks::checked(resolver, &block).map(Placed::Block)
}
