//! Event, condition and action: the words that every system shares.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Blast;
use crate::spec::formula::Formula;
use crate::spec::values::{Chance, Int, Interval, Name, Number, Odds, Spanned, Strings, Tables};

/// `[event.<id>]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// When the actions run.
    pub on: EventKind,
    /// For `tick` and `player_tick`, the period in ticks. Default: 1.
    pub every: Option<Spanned<Int<1>>>,
    /// For `new_entity`, the entity types and tags to watch.
    #[serde(default)]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub types: Strings,
    /// The actions, in order.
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
    #[schemars(extend("x-ids" = "entity_type"))]
    pub types: Strings,
    /// Actions that run as the entity while it lasts.
    #[serde(rename = "do")]
    pub actions: Actions,
    /// Actions that run as the entity when it ends.
    pub end: Actions,
}

/// `[predicate.<id>]`, and every `if`. All the keys given must hold; in a list, any entry will do.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    /// A chance. With a `*` after it, as in `"40%*"`, it is scaled by the entity's difficulty.
    pub chance: Option<Spanned<Odds>>,
    /// In a mob's loot, what each level of Looting adds to the `chance`. Default: 0.
    pub per_looting: Option<Spanned<Chance>>,
    /// A `[biome_group]`.
    pub group: Strings,
    /// Biomes and biome tags.
    #[schemars(extend("x-ids" = "worldgen/biome"))]
    pub biome: Strings,
    /// Dimensions.
    #[schemars(extend("x-ids" = "dimension"))]
    pub dimension: Strings,
    /// A range of heights, in blocks.
    pub y: Option<Spanned<Interval>>,
    /// A range of light levels from 0 to 15, counting both sky and block light.
    pub light: Option<Spanned<Interval>>,
    /// Blocks and block tags.
    #[schemars(extend("x-ids" = "block"))]
    pub block: Strings,
    /// How many blocks higher `light` and `block` are read. Default: 0.
    pub up: Option<Spanned<Int<-4096, 4096>>>,
    /// A range of the Overworld's day, in ticks from 0 to 23999.
    pub time: Option<Spanned<Interval>>,
    /// Phases, from 0 for the full moon to 7.
    pub moon: Vec<Int<0, 7>>,
    /// Whether it is raining.
    pub raining: Option<bool>,
    /// Whether it is between dusk and dawn.
    pub night: Option<bool>,
    /// Entity types and tags.
    #[schemars(extend("x-ids" = "entity_type"))]
    pub entity: Strings,
    /// Whether the entity is sneaking.
    pub sneaking: Option<bool>,
    /// Whether the entity is sprinting.
    pub sprinting: Option<bool>,
    /// Whether the entity is burning.
    pub on_fire: Option<bool>,
    /// Whether the entity is a baby.
    pub baby: Option<bool>,
    /// Whether the entity is in water.
    pub in_water: Option<bool>,
    /// Whether the entity rides another.
    pub riding: Option<bool>,
    /// The entity tag `<pack>.<name>`.
    pub tagged: Strings,
    /// Compounds to look for in the entity's NBT.
    pub nbt: Strings,
    /// Fake players of `<pack>.var`, such as a modifier's rolls, and their ranges.
    pub variable: IndexMap<Name, Interval>,
    /// Items in either hand, or `"anything"`.
    #[schemars(extend("x-ids" = "item"))]
    pub holding: Strings,
    /// Items in any armour slot.
    #[schemars(extend("x-ids" = "item"))]
    pub wearing: Strings,
    /// Items anywhere in a player's inventory or hands.
    #[schemars(extend("x-ids" = "item"))]
    pub carrying: Strings,
    /// Structures and structure tags that the place lies in.
    pub structure: Strings,
    /// Whether a player made the kill. Only in loot that a mob drops.
    pub killed_by_player: Option<Spanned<bool>>,
    /// A named predicate.
    pub predicate: Option<Name>,
    /// Conditions of which one must hold.
    pub any: Vec<Condition>,
    /// A condition that must not hold.
    pub not: Option<Spanned<Box<Condition>>>,
}

pub type Actions = Tables<Action>;

/// One verb, with the keys that go with it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Action {
    /// A function to run.
    pub run: Option<Name>,
    /// One command to run.
    pub command: Option<Name>,
    /// An effect to give.
    #[schemars(extend("x-ids" = "mob_effect"))]
    pub effect: Option<Name>,
    /// Points of magic damage, which land even right after another hit.
    pub damage: Option<Spanned<Number>>,
    /// An item to give.
    #[schemars(extend("x-ids" = "item"))]
    pub give: Option<Name>,
    /// A loot table to drop on the spot.
    #[schemars(extend("x-ids" = "loot_table"))]
    pub loot: Option<Name>,
    /// An entity to summon on the spot.
    #[schemars(extend("x-ids" = "entity_type"))]
    pub summon: Option<Name>,
    /// A sound to play.
    #[schemars(extend("x-ids" = "sound_event"))]
    pub sound: Option<Name>,
    /// A particle to show.
    #[schemars(extend("x-ids" = "particle_type"))]
    pub particle: Option<Name>,
    /// Text to show in the chat.
    pub message: Option<Name>,
    /// Text to show above the hotbar.
    pub actionbar: Option<Name>,
    /// An advancement to grant.
    pub advancement: Option<Name>,
    /// A `[status]` to start, or to start afresh.
    pub status: Option<Name>,
    /// Adds the entity tag `<pack>.<name>`.
    pub tag: Option<Name>,
    /// How many of the item to use up, from the hand first. Of food, the one that is eaten counts.
    pub consume: Option<Spanned<Int<1, 99>>>,
    /// Points of health to restore.
    pub heal: Option<Spanned<Number>>,
    /// An explosion that breaks nothing, and spares whoever is behind it and their allies.
    pub blast: Option<Spanned<Blast>>,
    /// The power of a real explosion; TNT has 4.
    pub explode: Option<Spanned<Number>>,
    /// Ticks for which a block gives redstone power.
    pub power: Option<Spanned<Int<1, 24000>>>,
    /// The redstone power, from 0 to 15, that a block on a `target` gives from now on. It may use `time` and
    /// `since_noon`, in ticks of the day.
    pub signal: Option<Spanned<Formula>>,
    /// One of a block's `looks`, or `"usual"`.
    pub look: Option<Name>,
    /// With `true`, shows a block's `storage` to the player.
    pub open: Option<Spanned<bool>>,
    /// The most blocks that a block pushes from its front, as a piston does.
    pub push: Option<Spanned<Int<1, 64>>>,
    /// The most of those blocks that it pulls back again.
    pub pull: Option<Spanned<Int<0, 64>>>,

    /// For `effect`, the seconds that it lasts. Default: 10.
    pub seconds: Option<Spanned<Int<1, 1_000_000>>>,
    /// For `effect`, its level. Default: 1.
    pub level: Option<Spanned<Int<1, 256>>>,
    /// For `give` and `particle`, how many. Default: 1.
    pub count: Option<Spanned<Int<1, 99>>>,
    /// In `on_hit`, whom it is done to. Default: `player` for `give`, `message`, `actionbar`,
    /// `advancement` and `consume`, and else `victim`.
    pub target: Option<Spanned<Target>>,
    /// Only if this holds.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Victim,
    Player,
}
