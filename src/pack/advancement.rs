//! Advancements, shown or used only for their triggers.

use serde_json::Value;
use twinec_game::{Id, IdOrTag};

use super::{EntityTest, ItemTest, Predicate, Stack};

#[derive(Clone, Debug, Default)]
pub(crate) struct Advancement {
    pub parent: Option<Id>,
    pub display: Option<Display>,
    /// Any one of them earns it.
    pub criteria: Vec<Criterion>,
    pub rewards: Rewards,
}

#[derive(Clone, Debug)]
pub(crate) struct Display {
    pub icon: Stack,
    pub title: Value,
    pub description: Value,
    pub frame: Value,
    pub background: Option<Id>,
    pub hidden: bool,
    pub silent: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Criterion {
    pub name: String,
    pub trigger: Trigger,
    pub player: Option<Predicate>,
}

#[derive(Clone, Debug)]
pub(crate) enum Trigger {
    Never,
    /// Tested once a second.
    Polled,
    Tick,
    PlacedBlock,
    /// A right-click on a block, or on this one, that the item acts on.
    UsedOnBlock(ItemTest, Option<IdOrTag>),
    /// A right-click that does something, on a block for which this holds.
    UsedBlock(Predicate),
    /// A right-click on an entity that does something.
    Clicked(EntityTest),
    /// Any damage that the player does to such an entity.
    Struck(EntityTest),
    Has(ItemTest),
    /// Every tick that the use button is held.
    Using(ItemTest),
    Consumed(ItemTest),
    /// A melee hit by the player.
    Melee,
    /// A melee hit by the player has killed such an entity. It comes just before that hit's `Melee`.
    MeleeKill(Predicate),
    /// A melee hit from such an entity.
    HitBy(EntityTest),
    /// Any damage.
    Hurt,
    /// Damage that some entity is behind.
    Attacked,
    Slept,
    /// Any change to a slot of the inventory, also emptying it.
    InventoryChanged,
    /// A teleport out of this dimension, after the game has closed the player's menu.
    Left(Id),
    KilledAny,
    Killed(IdOrTag),
    KilledSuch(Predicate),
    /// A container is about to be filled from this table.
    Looted(Id),
    Crafted(Id),
    /// Each test passes another of the stacks that went in. A crafter must be near the player, and throw out the result.
    CraftedFrom {
        recipe: Id,
        ingredients: Vec<ItemTest>,
        by_crafter: bool,
    },
    /// A crafter near the player has thrown out what this recipe makes.
    CraftedNearby(Id),
    Unlocked(Id),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rewards {
    pub function: Option<Id>,
    pub recipes: Vec<Id>,
    pub experience: Option<i32>,
}

impl Criterion {
    pub(crate) fn new(name: impl Into<String>, trigger: Trigger) -> Self {
        Self { name: name.into(), trigger, player: None }
    }
}
