//! `[armor_set.<id>]`, `[projectile.<id>]` and `[creature.<id>]`

use indexmap::IndexMap;

use super::{Ability, Actions, BarColor, BossPhase, Condition, Spawns};
use crate::spec::table::table;
use crate::spec::values::{HOUR, InSeconds, InTicks, Int, Name, Number, Spanned, Strings, Tables};

table! {
    /// Effects that go by how many of its pieces a player wears.
    pub struct ArmorSet {
        /// The pieces.
        #[ids = "item"]
        pub items: Strings,
        /// Seconds between renewals. Each effect lasts a second longer, so that it has no gap.
        pub seconds: InSeconds<1, HOUR> = 10,
        /// The effects.
        pub bonus: Tables<Bonus>,
    }
}

table! {
    pub struct Bonus {
        /// The effect to give.
        #[ids = "mob_effect"]
        pub effect: Name,
        /// Its level with one, two, three and four pieces; 0 is none.
        pub levels: [Int<0, 256>; 4],
        /// Whether it rises by only one level at each renewal.
        pub gradual: bool = false,
        /// Whether it is given only at full health.
        pub at_full_health: bool = false,
        /// What else must hold for the player.
        pub condition as "if": Option<Condition>,
    }
}

table! {
    /// What some arrows do when they hit.
    pub struct Projectile {
        /// The shots that count; any one will do.
        pub shots: Tables<Shot>,
        /// What it does to an entity that it hits, or on that spot if the hit kills.
        pub on_hit: Actions = none,
        /// What it does after it has stuck in a block. It is then gone.
        pub on_land: Actions = none,
        /// Ticks from landing to `on_land`.
        pub delay: InTicks<0, 1000> = 0,
    }
}

table! {
    pub struct Shot {
        /// The arrow's item. Default: any.
        #[ids = "item"]
        pub ammo: Option<Name>,
        /// The bow or crossbow, or `"dispenser"` for a shot with none. Default: any.
        #[ids = "item"]
        pub from: Option<Name>,
        /// What must hold for the shooter.
        pub condition as "if": Option<Condition>,
    }
}

table! {
    /// A mob of the pack's own, made from a vanilla one by the function `summon/<id>` or the action `summon`.
    pub struct Creature {
        /// The mob whose body and behaviour it has.
        #[ids = "entity_type"]
        pub base: Name,
        /// Shown when a player aims at it, and in death messages. Default: the id in title case.
        pub name: Option<String>,
        /// Where it appears by itself.
        pub spawns: Option<Spawns>,
        /// A compound that is merged into it.
        pub nbt: Option<Name>,
        /// Base values of its attributes. Default: the base mob's.
        pub attributes: IndexMap<Name, Number> = none,
        /// An item whose model covers its head.
        #[ids = "item"]
        pub head: Option<Name>,
        /// A loot table that it drops as well as the base mob's.
        pub loot: Option<Name>,
        /// What happens to it each time that a player hurts it.
        pub on_hurt: Actions = none,
        /// What happens where it dies.
        pub on_death: Actions = none,
        /// The colour of a bar that shows its health. This, `phases` or `abilities` makes it a boss.
        pub boss_bar: Option<BarColor>,
        /// What happens once in a fight, as its health falls.
        pub phases: Tables<BossPhase> = none,
        /// What it does again and again in a fight.
        pub abilities: Tables<Ability> = none,
        /// How near a player must be, in blocks, to be in a boss's fight.
        pub range: Spanned<Int<1, 128>> = 32,
        /// What happens when everyone in the fight has died or left, after the boss is healed and back where it was made.
        pub on_reset: Actions = none,
    }
}

table! {
    /// Damage with an explosion's look, which breaks nothing and spares whoever caused it and their allies.
    pub struct Blast {
        /// In points; 2 are a heart.
        pub damage: Number,
        /// In blocks.
        pub radius: Spanned<Number>,
    }
}
