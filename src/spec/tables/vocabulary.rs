//! Event, condition and action: the words that every system shares.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Int, Interval, Name, Number, Odds, Spanned, Strings, Tables};

/// `[event.<id>]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub on: EventKind,
    /// For `tick` and `player_tick`, the period in ticks. Default: 1.
    pub every: Option<Spanned<Int<1>>>,
    /// For `new_entity`, the entity types and tags to watch.
    #[serde(default)]
    pub types: Strings,
    #[serde(rename = "do")]
    pub actions: Actions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Load,
    Tick,
    PlayerTick,
    Join,
    FirstJoin,
    NewEntity,
    Uninstall,
    /// Before the `on_check` of the pieces that a player wears.
    GearCheck,
    /// Before their `on_hurt`.
    GearHurt,
}

/// `[status.<id>]`
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Status {
    /// Ticks between runs of `do`. Default: 1.
    pub every: Option<Int<1>>,
    /// Ticks from its latest start to its `end`. Default: for ever.
    pub lasts: Option<Int<1>>,
    /// What it may be put on besides living things.
    pub types: Strings,
    #[serde(rename = "do")]
    pub actions: Actions,
    pub end: Actions,
}

/// `[predicate.<id>]`, and every `if`. All the keys given must hold; in a list, any entry will do.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    pub chance: Option<Odds>,
    /// A `[biome_group]`.
    pub group: Strings,
    pub biome: Strings,
    pub dimension: Strings,
    pub y: Option<Interval>,
    /// 0 to 15, counting both sky and block light.
    pub light: Option<Interval>,
    /// Blocks and block tags.
    pub block: Strings,
    /// How many blocks higher `light` and `block` are read.
    pub up: Option<Int<-4096, 4096>>,
    /// Of the Overworld's day, from 0 to 23999.
    pub time: Option<Interval>,
    /// Phases, from 0 for the full moon to 7.
    pub moon: Vec<Int<0, 7>>,
    pub raining: Option<bool>,
    pub night: Option<bool>,
    /// Entity types and tags.
    pub entity: Strings,
    pub sneaking: Option<bool>,
    pub sprinting: Option<bool>,
    pub on_fire: Option<bool>,
    pub baby: Option<bool>,
    pub in_water: Option<bool>,
    pub riding: Option<bool>,
    /// The entity tag `<pack>.<name>`.
    pub tagged: Strings,
    /// Compounds to look for in the entity's NBT.
    pub nbt: Strings,
    /// Fake players of `<pack>.var`, such as a modifier's rolls, and their ranges.
    pub variable: IndexMap<Name, Interval>,
    /// Items in either hand, or `"anything"`.
    pub holding: Strings,
    pub wearing: Strings,
    /// Only in loot that a mob drops.
    pub killed_by_player: Option<bool>,
    /// A named predicate.
    pub predicate: Option<Name>,
    pub any: Vec<Condition>,
    pub not: Option<Box<Condition>>,
}

pub type Actions = Tables<Action>;

/// One verb, with the keys that go with it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Action {
    /// A function.
    pub run: Option<Name>,
    pub command: Option<Name>,
    pub effect: Option<Name>,
    /// Points of magic damage.
    pub damage: Option<Spanned<Number>>,
    pub give: Option<Name>,
    /// A loot table to drop on the spot.
    pub loot: Option<Name>,
    pub summon: Option<Name>,
    pub sound: Option<Name>,
    pub particle: Option<Name>,
    pub message: Option<Name>,
    pub actionbar: Option<Name>,
    pub advancement: Option<Name>,
    /// A `[status]` to start, or to start afresh.
    pub status: Option<Name>,
    /// Adds the entity tag `<pack>.<name>`.
    pub tag: Option<Name>,
    /// How many of the item to use up.
    pub consume: Option<Spanned<Int<1, 99>>>,

    /// For `effect`. Default: 10.
    pub seconds: Option<Spanned<Int<1, 1_000_000>>>,
    /// For `effect`. Default: 1.
    pub level: Option<Spanned<Int<1, 256>>>,
    /// For `give` and `particle`. Default: 1.
    pub count: Option<Spanned<Int<1, 99>>>,
    /// In `on_hit`, whom it is done to. Default: `victim`.
    pub target: Option<Spanned<Target>>,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Victim,
    Player,
}
