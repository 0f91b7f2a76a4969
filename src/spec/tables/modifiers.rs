//! `[modifier.<id>]`: what gear rolls when it drops.

use indexmap::IndexMap;

use super::{Actions, Condition};
use crate::spec::formula::{Changes, Formula};
use crate::spec::table::table;
use crate::spec::values::{Int, Name, Spanned};

table! {
    /// `[modifier.<id>]`
    pub struct Modifier {
        /// The kind of gear that it goes on, as gear names it under `modifiers`.
        pub kind: Name,
        /// Its weight in each `[modifier_pool]`.
        pub weights: IndexMap<Name, Int<1, 1_000_000>>,
        /// It is drawn only if this holds, as the pools must, for the closest player.
        pub condition as "if": Option<Condition>,
        /// The word before the item's name. Default: the id in title case.
        pub prefix: Option<String>,
        /// A line of the tooltip. A formula in braces shows its value.
        pub lore: Option<Name>,
        /// Rolls of its own, after those of `[modifier_roll]`.
        pub rolls: IndexMap<Name, Spanned<Formula>> = none,
        /// Formulas for changes to attributes. One may end in `%` or `% base`.
        #[ids = "attribute"]
        pub attributes: IndexMap<Name, Changes> = none,
        /// Enchantments, each with a formula for its level.
        #[ids = "enchantment"]
        pub enchant: IndexMap<Name, Spanned<Formula>> = none,
        /// Attributes that it gives only at the checks where a condition holds.
        pub states as "while": Vec<State> = none,
        /// A formula that is added up over the pieces worn, as the variable `sum`, before each event's actions.
        pub sum: Spanned<Formula> = 1,
        /// Actions for a melee hit with it.
        pub on_hit: Actions = none,
        /// Actions for each worn piece, every 16 ticks.
        pub on_check: Actions = none,
        /// Actions for each worn piece, when the wearer takes any damage.
        pub on_hurt: Actions = none,
        /// Actions for each worn piece, when an entity hurts the wearer.
        pub on_attacked: Actions = none,
        /// Actions for each worn piece, when the wearer kills.
        pub on_kill: Actions = none,
        /// Actions that run once after all pieces, at each check that finds one and at the first that does not.
        pub after_check: Actions = none,
    }
}

table! {
    pub struct State {
        /// What must hold for the wearer.
        pub condition as "if": Condition,
        /// Formulas for changes to attributes.
        #[ids = "attribute"]
        pub attributes: IndexMap<Name, Changes>,
    }
}
