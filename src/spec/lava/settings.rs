//! `[lava]`, `[lava.time]`, `[lava.scoring]` and `[lava.tools]`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::spec::values::{Int, Name, Number, Spanned, Strings};

type Seconds = Int<1, 86_400>;
type Points = Int<0, 1_000_000>;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "LavaSettings")]
pub struct Settings {
    /// The game's name in menus. Default: `Lava Survival`.
    pub name: Option<String>,
    /// The lives that a player starts a round with. Default: 3.
    pub lives: Option<Int<1, 1000>>,
    /// The free building blocks, 31 at most; the first four go on the hotbar. Default: stone, planks and glass.
    #[schemars(extend("x-ids" = "block"))]
    pub palette: Strings,
    /// Whether players vote for the next map, which takes more maps than `vote_options`. Default: true.
    pub voting: Option<bool>,
    /// How many maps a vote offers. Default: 3.
    pub vote_options: Option<Int<2, 9>>,
    /// Whether each round rolls its mood. Default: true, unless there is a `fixed_mood`.
    pub roll_mood: Option<bool>,
    /// The mood of every round, if `roll_mood` is false. Default: the likeliest.
    pub fixed_mood: Option<Name>,
    /// Whether a player with no lives goes to heaven, and not among the living as a ghost. Default: false.
    pub heaven: bool,
    /// The width of heaven's platform, in blocks. Default: 32.
    pub heaven_size: Option<Int<4, 40>>,
    /// Shown at random. A command in backticks, such as `` `money` ``, is printed as players must type it.
    pub tips: Vec<Name>,
}

impl Settings {
    pub fn lives(&self) -> i32 {
        self.lives.map_or(3, |lives| lives.0)
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Times {
    /// Minutes for building. Default: 14.
    #[serde(skip_serializing)]
    pub phase1: Option<Spanned<Number>>,
    /// Minutes of flood. Default: 8.
    #[serde(skip_serializing)]
    pub phase2: Option<Spanned<Number>>,
    /// Ticks in one step of the flood. Default: 5.
    pub step: Int<1, 100>,
    /// Steps for which a destroyed block smoulders before it goes. Default: 18.
    pub smoulder: Int<1, 10_000>,
    /// Seconds of immunity after losing a life. Default: 20.
    pub immunity: Seconds,
    /// Seconds into a round at which its mood is announced. Default: 10.
    pub mood_after: Seconds,
    /// Seconds before the flood at which it is announced again. Default: 50.
    pub mood_before: Seconds,
    /// Seconds from the end of a round to the vote. Default: 10.
    pub before_vote: Seconds,
    /// Seconds that a vote lasts. Default: 25.
    pub vote: Seconds,
    /// Seconds from the end of a vote to the next round, in which the map is built. Default: 4.
    pub after_vote: Seconds,
    /// Seconds from one round to the next where there is no vote. Default: 18.
    pub without_vote: Seconds,
    /// Seconds between tips. Default: 210.
    pub tips: Seconds,
}

impl Default for Times {
    fn default() -> Self {
        Self {
            phase1: None,
            phase2: None,
            step: Int(5),
            smoulder: Int(18),
            immunity: Int(20),
            mood_after: Int(10),
            mood_before: Int(50),
            before_vote: Int(10),
            vote: Int(25),
            after_vote: Int(4),
            without_vote: Int(18),
            tips: Int(210),
        }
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

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scoring {
    /// How a winner's score is found. Default: `air`.
    pub mode: ScoringMode,
    /// Points for winning, in air mode. Default: 150.
    pub base: Points,
    /// Points for each life left, in air mode. Default: 20.
    pub per_life: Int<0, 10_000>,
    /// The most points for air. Default: 1400.
    pub air_cap: Int<1, 10_000>,
    /// How many cells of air under sea level make one point. Default: 7.
    pub low_air: Int<1, 100>,
    /// Points for the air of a shelter that the flood has got into. Default: 2.
    pub unsealed_air: Points,
    /// Points for winning, in fixed mode. Default: 500.
    pub reward: Points,
    /// Whether wins in a row raise the score, in air mode. Default: true.
    pub streaks: bool,
    /// Percent that each win in a row adds. Default: 10.
    pub streak_bonus: Int<0, 100>,
    /// The most wins in a row that count. Default: 3.
    pub longest_streak: Int<1, 10>,
    /// A survivor within this many blocks of the spawn, on every axis, wins nothing. Default: 4.
    pub spawn_radius: Int<0, 256>,
    /// How many of the best scores are announced. Default: 6.
    pub announced: Int<1, 20>,
    /// Coins for a winner above sea level, which is half the map's height. Default: 30.
    pub coins: Points,
    /// Coins for any other winner. Default: 25.
    pub coins_below: Points,
    /// What the iron challenge multiplies coins by. Default: 2.
    pub iron_factor: Int<1, 100>,
    /// Coins that failing the iron challenge costs. Default: 30.
    pub iron_penalty: Points,
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            mode: ScoringMode::Air,
            base: Int(150),
            per_life: Int(20),
            air_cap: Int(1400),
            low_air: Int(7),
            unsealed_air: Int(2),
            reward: Int(500),
            streaks: true,
            streak_bonus: Int(10),
            longest_streak: Int(3),
            spawn_radius: Int(4),
            announced: Int(6),
            coins: Int(30),
            coins_below: Int(25),
            iron_factor: Int(2),
            iron_penalty: Int(30),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "LavaTools")]
pub struct Tools {
    /// Players cannot change blocks within this many of a source. Default: 2.
    pub source_guard: Int<0, 15>,
    /// Nor place sponges within this many. Default: 3.
    pub sponge_guard: Int<0, 15>,
    /// A sponge clears the flood within this many blocks. Default: 2.
    pub sponge_clears: Int<1, 4>,
    /// It halts the flood within this many, which must be more. Default: 3.
    pub sponge_halts: Int<2, 5>,
    /// Steps that a sponge lasts. Default: 32.
    pub sponge_steps: Int<1, 100_000>,
    /// Seconds that a door stays open. Default: 4.
    pub door_seconds: Seconds,
    /// Seconds that armour guards against the flood. Default: 45.
    pub armor_seconds: Seconds,
    /// The most teleports that a player can hold. Default: 1.
    pub teleports: Int<1, 1000>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            source_guard: Int(2),
            sponge_guard: Int(3),
            sponge_clears: Int(2),
            sponge_halts: Int(3),
            sponge_steps: Int(32),
            door_seconds: Int(4),
            armor_seconds: Int(45),
            teleports: Int(1),
        }
    }
}

/// So that these tables can be handed to templates as they are.
impl<const MIN: i32, const MAX: i32> Serialize for Int<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.0)
    }
}
