//! `[lava]` and the tables under it. `docs/lava.md` describes them for mapmakers.

mod economy;
mod flood;
mod map;
mod settings;
mod terrain;

pub use economy::{Level, Levels, Stock, StoreItem};
pub use flood::{Column, Flood, Meteor, Mood, Reaction, Resistance};
pub use map::{Command, LARGEST_MAP, Map, Piece, Pieces, Position, Source};
pub use settings::{Scoring, ScoringMode, Settings, Times, Tools};
pub use terrain::{Axis, Canyon, Craters, Hill, Patch, Profile, Sea, Shape, Terrain, Trees, Vein};

use super::section::sections;
use super::values::Name;
use super::{Entry, Table};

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
