//! `[lava.map.<id>]`

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use twinec_report::Span;

use super::Terrain;
use super::settings::Phase;
use crate::spec::table::{defaults_with, table};
use crate::spec::values::{Forms, Int, Name, SECOND, Spanned, Tables, Time, deserialize_by_forms};

/// In blocks, on each axis.
pub(crate) const LARGEST_MAP: i32 = 256;

type Delay = Time<SECOND, 0, { i32::MAX }, SECOND>;

table! {
    pub struct Map as "LavaMap" {
        /// Shown to players. Default: the id in title case.
        pub name: Option<String>,
        /// Shown when a round starts.
        pub author: Option<String>,
        /// `[x, y, z]` in blocks, each from 4 to 256. Default: that of `structure`, or else 64 each way.
        pub size: Option<Spanned<Position>>,
        /// `[x, z]` on the ground, or `[x, y, z]`. Default: dry ground near the middle, away from the sources.
        pub spawn: Option<Spanned<Vec<Int<0>>>>,
        /// Minutes for building; 0 keeps `time.phase1`.
        pub phase1: Phase = 0,
        /// Minutes of flood; 0 keeps `time.phase2`.
        pub phase2: Phase = 0,
        /// Where the flood starts. A map needs at least one.
        pub sources: Spanned<Tables<Source>>,
        /// Things that happen at set times.
        pub commands: Tables<Command> = none,
        /// The landscape. Default: flat grass at half the height, or with a `structure`, none.
        pub terrain: Option<Terrain>,
        /// A file saved in the game, by its name under `data/<pack>/structure/`, or a list of pieces.
        pub structure: Pieces = none,
    }
}

table! {
    pub struct Source as "LavaSource" {
        /// A flood's code, or any block.
        pub block: Name,
        /// `[x, y, z]`, counted from 0 at the map's corner.
        pub at: Spanned<Position>,
        /// Seconds after the flood starts.
        pub delay: Delay = 0,
    }
}

table! {
    /// Has either `say`, or `place` and `at`.
    pub struct Command as "LavaCommand" {
        /// 1 for building, or 2 for the flood.
        pub phase: Int<1, 2> = 2,
        /// Seconds after that phase starts.
        pub delay: Delay = 0,
        /// A message for all players. `%` and a hex digit set the colour, as in `%c` for red.
        pub say: Option<Name>,
        /// A flood's code, or any block.
        pub place: Option<Name>,
        /// Where to place it.
        pub at: Option<Spanned<Position>>,
    }
}

table! {
    pub struct Piece as "MapPiece" {
        /// Its name under `data/<pack>/structure/`, without `.nbt`.
        pub file: Name,
        /// Where its lowest corner goes. The bedrock floor is at height 0.
        pub at: Position = [0, 1, 0],
    }
}

/// One file's name, or pieces.
#[derive(Clone, Debug, Default)]
pub struct Pieces(pub Vec<Piece>);

/// `[x, y, z]`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(pub [i32; 3]);

deserialize_by_forms!([] Pieces, [] Position);

impl Forms for Pieces {
    const EXPECTED: &str = "a structure's name, or a list of pieces";

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<Tables<Piece>>()] })
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        let file = Spanned { value: text.into(), span: span.clone() };
        Ok(Self(vec![Piece { file, ..defaults_with("{ file = '' }") }]))
    }

    fn from_list<'de, D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self)
    }

    fn from_table<'de, D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        Piece::deserialize(table).map(|only| Self(vec![only]))
    }
}

impl Forms for Position {
    const EXPECTED: &str = "`[x, y, z]`";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "integer" }, "minItems": 3, "maxItems": 3 })
    }

    fn from_list<'de, D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        match Vec::<Int<-10_000, 10_000>>::deserialize(list)?[..] {
            [Int(x), Int(y), Int(z)] => Ok(Self([x, y, z])),
            ref other => Err(Error::invalid_length(other.len(), &Self::EXPECTED)),
        }
    }
}
