//! Actions: what every system's events can do.

use std::fmt::Debug;

use schemars::{JsonSchema, SchemaGenerator};
use serde::Deserialize;
use serde::de::MapAccess;

use super::{Blast, Condition};
use crate::spec::formula::{Assignment, Formula};
use crate::spec::table::{Described, MoreKeys, table};
use crate::spec::values::{Figure, InTicks, Int, Name, Number, Position, SECOND, Spanned, Tables, WholeSeconds};

/// How a [`Verb`] holds the things that it names: as they are written, or as the model has resolved them.
pub trait Phase {
    /// Something of one of the game's registries.
    type Id: Clone + Debug;
    type Function: Clone + Debug;
    type Effect: Clone + Debug;
    type Stack: Clone + Debug;
    type Entity: Clone + Debug;
    type Particles: Clone + Debug;
    type Text: Clone + Debug;
    type Title: Clone + Debug;
    type Assignment: Clone + Debug;
    type Actions: Clone + Debug;
    type Wait: Clone + Debug;
    type Ray: Clone + Debug;
    type Near: Clone + Debug;
    type Teleport: Clone + Debug;
    type Fill: Clone + Debug;
    type Quest: Clone + Debug;
}

#[derive(Clone, Debug)]
pub struct Written;

impl Phase for Written {
    type Id = Name;
    type Function = Name;
    type Effect = Name;
    type Stack = Name;
    type Entity = Name;
    type Particles = Name;
    type Text = String;
    type Title = String;
    type Assignment = Assignment;
    type Actions = Actions;
    type Wait = Figure<InTicks<1>>;
    type Ray = Ray;
    type Near = Near;
    type Teleport = Position;
    type Fill = Name;
    type Quest = Name;
}

/// Defines [`Verb`] from each variant's comment, key and value, and with them how it is read and documented.
macro_rules! verbs {
    ($($(#[doc = $doc:literal])+ $(#[ids = $ids:literal])? $variant:ident($key:literal: $kind:ty),)*) => {
        /// What an action does. To add one, add a variant: the compiler then lists each `match` that lacks it.
        #[derive(Clone, Debug)]
        pub enum Verb<P: Phase> {
            $($(#[doc = $doc])+ $variant($kind),)*
        }

        impl<P: Phase> Verb<P> {
            pub fn key(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $key,)*
                }
            }
        }

        /// The key of each verb.
        pub(crate) const VERBS: &[&str] = &[$($key),*];

        const _: () = {
            type P = Written;

            impl MoreKeys for Verbs {
                const KEYS: &[&str] = VERBS;

                fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, written: &mut A) -> Result<(), A::Error> {
                    $(if key == $key {
                        let Spanned { value, span } = written.next_value()?;
                        self.0.push(Spanned { value: Verb::$variant(value), span });
                    })*
                    Ok(())
                }

                fn describe(schema: &mut Described, generator: &mut SchemaGenerator) {
                    $(schema.key::<Option<$kind>>(generator, $key, concat!($($doc),+), &[$(("x-ids", $ids))?], "");)*
                }
            }
        };
    };
}

verbs! {
    /// A function to run.
    Run("run": <P as Phase>::Function),
    /// One command to run.
    Command("command": String),
    /// An effect to give.
    #[ids = "mob_effect"]
    Effect("effect": <P as Phase>::Effect),
    /// Points of magic damage, which land even right after another hit.
    Damage("damage": Figure<Number>),
    /// An item to give.
    #[ids = "item"]
    Give("give": <P as Phase>::Stack),
    /// A loot table to drop on the spot.
    #[ids = "loot_table"]
    Loot("loot": <P as Phase>::Id),
    /// An entity to summon on the spot.
    #[ids = "entity_type"]
    Summon("summon": <P as Phase>::Entity),
    /// A sound to play.
    #[ids = "sound_event"]
    Sound("sound": <P as Phase>::Id),
    /// A particle to show.
    #[ids = "particle_type"]
    Particle("particle": <P as Phase>::Particles),
    /// Text to show in the chat.
    Message("message": <P as Phase>::Text),
    /// Text to show above the hotbar.
    Actionbar("actionbar": <P as Phase>::Text),
    /// An advancement to grant.
    Advancement("advancement": <P as Phase>::Id),
    /// A `[status]` to start, or to start afresh.
    Status("status": String),
    /// Adds the entity tag `<pack>.<name>`.
    Tag("tag": String),
    /// How many of the item to use up, from the hand first. Of food, the one that is eaten counts.
    Consume("consume": Int<1, 99>),
    /// Points of health to restore.
    Heal("heal": Figure<Number>),
    /// An explosion that breaks nothing, and spares whoever is behind it and their allies.
    Blast("blast": Blast),
    /// The power of a real explosion; TNT has 4.
    Explode("explode": Figure<Number>),
    /// Ticks for which a block gives redstone power.
    Power("power": InTicks<1, 24000>),
    /// The redstone power, from 0 to 15, that a block on a `target` gives from now on. It may use `time` and
    /// `since_noon`, in ticks of the day.
    Signal("signal": Formula),
    /// One of a block's `looks`, or `"usual"`.
    Look("look": String),
    /// With `true`, shows a block's `storage` to the player.
    Open("open": bool),
    /// The most blocks that a block pushes from its front, as a piston does.
    Push("push": Int<1, 64>),
    /// The most of those blocks that it pulls back again.
    Pull("pull": Int<0, 64>),
    /// Gives a `[variable]` a new value, as in `"mana = mana - 20"`.
    Set("set": <P as Phase>::Assignment),
    /// Actions to do in order, under one `if`.
    Do("do": <P as Phase>::Actions),
    /// Actions of which one is drawn, by their `weight`.
    OneOf("one_of": <P as Phase>::Actions),
    /// Ticks until the rest of the list goes on.
    Wait("wait": <P as Phase>::Wait),
    /// An `[event]` with `on = "call"` to run.
    Call("call": String),
    /// A line from the eyes to the first creature or block in its way.
    Ray("ray": <P as Phase>::Ray),
    /// Actions for all who are near.
    Near("near": <P as Phase>::Near),
    /// Actions for each player who is online.
    Everyone("everyone": <P as Phase>::Actions),
    /// A place to move to.
    Teleport("teleport": <P as Phase>::Teleport),
    /// A push.
    Launch("launch": Launch),
    /// With `true`, the player respawns here from now on.
    Checkpoint("checkpoint": bool),
    /// Text to show in the middle of the screen.
    Title("title": <P as Phase>::Title),
    /// An item to take from the player, as far as they have it.
    #[ids = "item"]
    Take("take": <P as Phase>::Stack),
    /// A vanilla block, with any properties, to put here.
    #[ids = "block"]
    SetBlock("set_block": <P as Phase>::Fill),
    /// A vanilla block to fill the `box` with.
    #[ids = "block"]
    Fill("fill": <P as Phase>::Fill),
    /// A custom block to place here.
    Place("place": <P as Phase>::Id),
    /// A `[dialog]` to open.
    Dialog("dialog": String),
    /// A `[quest]` to begin, unless it has begun.
    Quest("quest": <P as Phase>::Quest),
    /// A quest's step, as in `"crypt.levers"`, that gains `count` if it is the current one.
    Progress("progress": <P as Phase>::Quest),
}

/// The verbs that one action has. The model takes exactly one.
#[derive(Clone, Debug, Default)]
pub struct Verbs(pub Vec<Spanned<Verb<Written>>>);

pub(crate) type Actions = Tables<Action>;

table! {
    /// One verb, with the keys that go with it.
    pub struct Action {
        /// For `effect`, the seconds that it lasts. An instant effect acts once, unless this is given.
        pub seconds: Spanned<Figure<WholeSeconds<{ 1_000_000 * SECOND }>>> = 10,
        /// For `effect`, its level.
        pub level: Spanned<Figure<Int<1, 256>>> = 1,
        /// For `give`, `take`, `particle` and `progress`, how many.
        pub count: Spanned<Figure<Int<1, 99>>> = 1,
        /// For `title`, a smaller line under it.
        pub subtitle: Option<Name>,
        /// For `teleport`, the way to face, in degrees: 0 is south and 90 west. Default: as before.
        pub facing: Option<Spanned<Int<-360, 360>>>,
        /// For `fill`, two opposite corners.
        pub corners as "box": Option<Spanned<[Position; 2]>>,
        /// For `fill`, the only block or tag that is replaced. Default: all.
        pub replace: Option<Name>,
        /// Where it happens. Default: where the event is.
        pub at: Option<Spanned<Position>>,
        /// The dimension of a place that is written in numbers.
        #[ids = "dimension"]
        pub dimension as "in": Name = "minecraft:overworld",
        /// In `one_of`, its share of the draws.
        pub weight: Spanned<Int<1, 1000000>> = 1,
        /// In `on_hit`, whom it is done to. Default: `player` for what only a player can have or read, and
        /// else `victim`.
        pub target: Option<Spanned<Target>>,
        /// Only if this holds.
        pub condition as "if": Option<Condition>,
        /// What happens if the `if` does not hold.
        pub otherwise as "else": Actions = none,
        .. pub verbs: Verbs,
    }
}

table! {
    pub struct Ray {
        /// In blocks.
        pub range: Int<1, 128> = 16,
        /// Whether it is aimed at the nearest player, and not where the entity looks.
        pub at_player: bool = false,
        /// A particle that marks its way.
        #[ids = "particle_type"]
        pub particle: Option<Name>,
        /// What it does to the creature that it meets.
        pub on_hit: Actions = none,
        /// What happens just before the block that it meets.
        pub on_block: Actions = none,
    }
}

table! {
    pub struct Near {
        /// In blocks.
        pub radius: Spanned<Number>,
        /// Whom it reaches. The one who does it, and spectators, are left out.
        pub who: Crowd = "all",
        /// What happens to each.
        pub actions as "do": Actions,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Crowd {
    Players,
    Mobs,
    All,
}

table! {
    /// Speeds in blocks a tick, each from -3.5 to 3.5. A jump starts with 0.42.
    pub struct Launch {
        /// Straight up.
        pub up: f64 = 0,
        /// Level, the way that the entity faces.
        pub forward: f64 = 0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Victim,
    Player,
}
