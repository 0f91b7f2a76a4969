//! Actions: what every system's events can do.

use std::fmt::Debug;

use schemars::{JsonSchema, SchemaGenerator};
use serde::Deserialize;
use serde::de::MapAccess;

use super::{Blast, Condition};
use crate::spec::formula::Formula;
use crate::spec::table::{Described, MoreKeys, table};
use crate::spec::values::{InTicks, Int, Name, Number, SECOND, Spanned, Tables, WholeSeconds};

/// How a [`Verb`] holds the things that it names: as they are written, or as the model has resolved them.
pub trait Phase {
    /// Something of one of the game's registries.
    type Id: Clone + Debug;
    type Function: Clone + Debug;
    type Effect: Clone + Debug;
    type Stack: Clone + Debug;
    type Entity: Clone + Debug;
    type Particles: Clone + Debug;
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
    Damage("damage": Number),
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
    Message("message": String),
    /// Text to show above the hotbar.
    Actionbar("actionbar": String),
    /// An advancement to grant.
    Advancement("advancement": <P as Phase>::Id),
    /// A `[status]` to start, or to start afresh.
    Status("status": String),
    /// Adds the entity tag `<pack>.<name>`.
    Tag("tag": String),
    /// How many of the item to use up, from the hand first. Of food, the one that is eaten counts.
    Consume("consume": Int<1, 99>),
    /// Points of health to restore.
    Heal("heal": Number),
    /// An explosion that breaks nothing, and spares whoever is behind it and their allies.
    Blast("blast": Blast),
    /// The power of a real explosion; TNT has 4.
    Explode("explode": Number),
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
}

/// The verbs that one action has. The model takes exactly one.
#[derive(Clone, Debug, Default)]
pub struct Verbs(pub Vec<Spanned<Verb<Written>>>);

pub(crate) type Actions = Tables<Action>;

table! {
    /// One verb, with the keys that go with it.
    pub struct Action {
        /// For `effect`, the seconds that it lasts. An instant effect acts once, unless this is given.
        pub seconds: Spanned<WholeSeconds<{ 1_000_000 * SECOND }>> = 10,
        /// For `effect`, its level.
        pub level: Spanned<Int<1, 256>> = 1,
        /// For `give` and `particle`, how many.
        pub count: Spanned<Int<1, 99>> = 1,
        /// In `on_hit`, whom it is done to. Default: `player` for `give`, `message`, `actionbar`,
        /// `advancement` and `consume`, and else `victim`.
        pub target: Option<Spanned<Target>>,
        /// Only if this holds.
        pub condition as "if": Option<Condition>,
        .. pub verbs: Verbs,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Victim,
    Player,
}
