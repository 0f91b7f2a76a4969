//! `[lava]` and the tables under it. `docs/lava.md` describes them for mapmakers.

mod economy;
mod flood;
mod map;
mod settings;
mod terrain;

pub(crate) use economy::{Levels, Stock, StoreItem};
pub(crate) use flood::{Flood, Mood, Reaction};
pub(crate) use map::{LARGEST_MAP, Map, Piece, Position, Source};
pub(crate) use settings::{MOST_MINUTES, Scoring, ScoringMode, Settings, Times, Tools};
pub(crate) use terrain::{Canyon, Hill, Profile, Shape, Terrain, Trees};

use twinec_report::{Diagnostic, Report};

use super::section::sections;
use super::values::{Name, Spanned};
use super::{Entry, Table, defaults};

sections! {
    pub struct Lava {
        /// The maps, by id, in the order that they are played. The game needs at least one.
        maps: Table<Map> = ("map", "lava map"),
        /// The kinds of flood, by the code that a map's sources name.
        floods: Table<Flood> = ("flood", "flood"),
        /// How destructive the flood is in a round. With none, it destroys nothing.
        moods: Table<Mood> = ("mood", "mood"),
        /// Blocks that the flood turns into others, in every mood.
        reactions: Table<Reaction> = ("reaction", "reaction"),
        /// The experience that each level needs, and its kit. With none, there is one level and no kit.
        levels: Option<Entry<Levels>> = ("levels", "table"),
        /// What coins buy, by the name that players ask for.
        store: Table<StoreItem> = ("store", "store item"),
        /// How long things take.
        times: Option<Entry<Times>> = ("time", "table"),
        /// What winners get.
        scoring: Option<Entry<Scoring>> = ("scoring", "table"),
        /// The reach and life of sponges, doors, armour and teleports.
        tools: Option<Entry<Tools>> = ("tools", "table"),
        /// Messages in place of the built-in ones, by key.
        texts: Table<Name> = ("text", "text"),
        .. settings: Option<Entry<Settings>>
    }
}

impl Lava {
    /// Turns the times that stand for numbers of steps into those numbers.
    pub(super) fn count_steps(&mut self, report: &mut Report) {
        let step = self.times.as_ref().map_or_else(|| defaults::<Times>().step, |times| times.step).ticks;
        if let Some(Spanned { value, span }) = self.times.as_mut().map(|times| &mut times.value.smoulder) {
            report.take(value.count(step, span));
        }
        if let Some(Spanned { value, span }) = self.tools.as_mut().map(|tools| &mut tools.value.sponge_steps) {
            report.take(value.count(step, span));
        }
        for Entry { value: flood, .. } in &mut self.floods.entries {
            for Spanned { value, span } in flood.sides.iter_mut().chain(&mut flood.up) {
                report.take(value.count(step, span));
            }
            if let Some(Spanned { value, span }) = &mut flood.sides_after {
                report.take(value.count(step, span));
            }
            if let Some(Spanned { value: down, span }) = &mut flood.down {
                let ends = [&mut down.min, &mut down.max].map(|end| report.take(end.count(step, span)));
                if ends == [Some(()); 2] && down.min > down.max {
                    report.push(Diagnostic::error(span, "this range runs backwards").hint("swap its ends"));
                }
            }
        }
    }
}
