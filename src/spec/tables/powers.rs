//! `[armor_set.<id>]`, `[projectile.<id>]` and `[creature.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Actions, Condition};
use crate::spec::values::{Int, Name, Number, Spanned, Strings, Tables};

/// Effects that go by how many of its pieces a player wears.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArmorSet {
    /// The pieces.
    #[schemars(extend("x-ids" = "item"))]
    pub items: Strings,
    /// Seconds between renewals. Each effect lasts a second longer, so that it has no gap. Default: 10.
    pub seconds: Option<Int<1, 3600>>,
    /// The effects.
    pub bonus: Tables<Bonus>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    /// The effect to give.
    #[schemars(extend("x-ids" = "mob_effect"))]
    pub effect: Name,
    /// Its level with one, two, three and four pieces; 0 is none.
    pub levels: [Int<0, 256>; 4],
    /// Whether it rises by only one level at each renewal. Default: false.
    #[serde(default)]
    pub gradual: bool,
    /// Whether it is given only at full health. Default: false.
    #[serde(default)]
    pub at_full_health: bool,
    /// What else must hold for the player.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}

/// What some arrows do when they hit.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    /// The shots that count; any one will do.
    pub shots: Tables<Shot>,
    /// What it does to an entity that it hits, or on that spot if the hit kills.
    #[serde(default)]
    pub on_hit: Actions,
    /// What it does after it has stuck in a block. It is then gone.
    #[serde(default)]
    pub on_land: Actions,
    /// Ticks from landing to `on_land`. Default: 0.
    pub delay: Option<Int<0, 1000>>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Shot {
    /// The arrow's item. Default: any.
    #[schemars(extend("x-ids" = "item"))]
    pub ammo: Option<Name>,
    /// The bow or crossbow, or `"dispenser"` for a shot with none. Default: any.
    #[schemars(extend("x-ids" = "item"))]
    pub from: Option<Name>,
    /// What must hold for the shooter.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}

/// A mob of the pack's own, made from a vanilla one by the function `summon/<id>` or the action `summon`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    /// The mob whose body and behaviour it has.
    #[schemars(extend("x-ids" = "entity_type"))]
    pub base: Name,
    /// Shown when a player aims at it, and in death messages. Default: the id in title case.
    pub name: Option<String>,
    /// A compound that is merged into it.
    pub nbt: Option<Name>,
    /// Base values of its attributes. Default: the base mob's.
    #[serde(default)]
    pub attributes: IndexMap<Name, Number>,
    /// An item whose model covers its head.
    #[schemars(extend("x-ids" = "item"))]
    pub head: Option<Name>,
    /// A loot table that it drops as well as the base mob's.
    pub loot: Option<Name>,
    /// What happens to it each time that a player hurts it.
    #[serde(default)]
    pub on_hurt: Actions,
}

/// Damage with an explosion's look, which breaks nothing and spares whoever caused it and their allies.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    /// In points; 2 are a heart.
    pub damage: Number,
    /// In blocks.
    pub radius: Spanned<Number>,
}
