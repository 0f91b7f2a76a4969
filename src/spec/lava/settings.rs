//! `[lava]`, `[lava.time]`, `[lava.scoring]` and `[lava.tools]`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::spec::table::table;
use crate::spec::values::{HOUR, InMinutes, InTicks, Int, Name, SECOND, Spanned, Steps, Strings, WholeSeconds};

/// The game's clock counts whole seconds.
pub(super) type Seconds = WholeSeconds<{ 24 * HOUR }>;
/// The length of one phase of a round.
pub(super) type Phase = InMinutes<0, { MOST_MINUTES * 60 * SECOND }>;
pub(crate) const MOST_MINUTES: i32 = 1440;
type Points = Int<0, 1_000_000>;

table! {
    pub struct Settings as "LavaSettings" {
        /// The game's name in menus.
        pub name: String = "Lava Survival",
        /// The lives that a player starts a round with.
        pub lives: Int<1, 1000> = 3,
        /// The free building blocks, 31 at most; the first four go on the hotbar.
        #[ids = "block"]
        pub palette: Strings = ["stone", "oak_planks", "glass"],
        /// Whether players vote for the next map, which takes more maps than `vote_options`.
        pub voting: bool = true,
        /// How many maps a vote offers.
        pub vote_options: Int<2, 9> = 3,
        /// Whether each round rolls its mood. Default: true, unless there is a `fixed_mood`.
        pub roll_mood: Option<bool>,
        /// The mood of every round, if `roll_mood` is false. Default: the likeliest.
        pub fixed_mood: Option<Name>,
        /// Whether a player with no lives goes to heaven, and not among the living as a ghost.
        pub heaven: bool = false,
        /// The width of heaven's platform, in blocks.
        pub heaven_size: Int<4, 40> = 32,
        /// Shown at random. A command in backticks, such as `` `money` ``, is printed as players must type it.
        pub tips: Vec<Name> = none,
    }
}

table! {
    #[derive(Serialize)]
    pub struct Times {
        /// Minutes for building.
        pub phase1: Phase = 14,
        /// Minutes of flood.
        pub phase2: Phase = 8,
        /// Ticks in one step of the flood.
        pub step: InTicks<1, 100> = 5,
        /// Steps for which a destroyed block smoulders before it goes.
        pub smoulder: Spanned<Steps<1, 10_000>> = 18,
        /// Seconds of immunity after losing a life.
        pub immunity: Seconds = 20,
        /// Seconds into a round at which its mood is announced.
        pub mood_after: Seconds = 10,
        /// Seconds before the flood at which it is announced again.
        pub mood_before: Seconds = 50,
        /// Seconds from the end of a round to the vote.
        pub before_vote: Seconds = 10,
        /// Seconds that a vote lasts.
        pub vote: Seconds = 25,
        /// Seconds from the end of a vote to the next round, in which the map is built.
        pub after_vote: Seconds = 4,
        /// Seconds from one round to the next where there is no vote.
        pub without_vote: Seconds = 18,
        /// Seconds between tips.
        pub tips: Seconds = 210,
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoringMode {
    /// By the air in the winner's shelter, and the lives left.
    Air,
    /// Every winner scores `reward`.
    Fixed,
    /// Every winner scores 0.
    None,
}

table! {
    #[derive(Serialize)]
    pub struct Scoring {
        /// How a winner's score is found.
        pub mode: ScoringMode = "air",
        /// Points for winning, in air mode.
        pub base: Points = 150,
        /// Points for each life left, in air mode.
        pub per_life: Int<0, 10_000> = 20,
        /// The most points for air.
        pub air_cap: Int<1, 10_000> = 1400,
        /// How many cells of air under sea level make one point.
        pub low_air: Int<1, 100> = 7,
        /// Points for the air of a shelter that the flood has got into.
        pub unsealed_air: Points = 2,
        /// Points for winning, in fixed mode.
        pub reward: Points = 500,
        /// Whether wins in a row raise the score, in air mode.
        pub streaks: bool = true,
        /// Percent that each win in a row adds.
        pub streak_bonus: Int<0, 100> = 10,
        /// The most wins in a row that count.
        pub longest_streak: Int<1, 10> = 3,
        /// A survivor within this many blocks of the spawn, on every axis, wins nothing.
        pub spawn_radius: Int<0, 256> = 4,
        /// How many of the best scores are announced.
        pub announced: Int<1, 20> = 6,
        /// Coins for a winner above sea level, which is half the map's height.
        pub coins: Points = 30,
        /// Coins for any other winner.
        pub coins_below: Points = 25,
        /// What the iron challenge multiplies coins by.
        pub iron_factor: Int<1, 100> = 2,
        /// Coins that failing the iron challenge costs.
        pub iron_penalty: Points = 30,
    }
}

table! {
    #[derive(Serialize)]
    pub struct Tools as "LavaTools" {
        /// Players cannot change blocks within this many of a source.
        pub source_guard: Int<0, 15> = 2,
        /// Nor place sponges within this many.
        pub sponge_guard: Int<0, 15> = 3,
        /// A sponge clears the flood within this many blocks.
        pub sponge_clears: Int<1, 4> = 2,
        /// It halts the flood within this many, which must be more.
        pub sponge_halts: Int<2, 5> = 3,
        /// Steps that a sponge lasts.
        pub sponge_steps: Spanned<Steps<1, 100_000>> = 32,
        /// Seconds that a door stays open.
        pub door_seconds: Seconds = 4,
        /// Seconds that armour guards against the flood.
        pub armor_seconds: Seconds = 45,
        /// The most teleports that a player can hold.
        pub teleports: Int<1, 1000> = 1,
    }
}
