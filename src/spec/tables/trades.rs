//! `[trade.<id>]`

use indexmap::IndexMap;

use crate::spec::table::table;
use crate::spec::values::{Int, Name, Spanned, Strings};

table! {
    /// One more trade among those from which a trader draws its offers.
    pub struct Trade {
        /// Who may offer it: a profession and level such as `toolsmith/1`, or `wandering_trader`.
        pub by: Strings,
        /// The price: one or two items, each with its count.
        #[ids = "item"]
        pub wants: Spanned<IndexMap<Name, Int<1, 99>>>,
        /// The item that the player gets.
        #[ids = "item"]
        pub gives: Name,
        /// How many of it.
        pub count: Spanned<Int<1, 99>> = 1,
        /// Enchantments on it, each with its level. A book becomes an enchanted book.
        #[ids = "enchantment"]
        pub enchant: IndexMap<Name, Int<1, 255>> = none,
        /// How often it can be made before the trader must restock.
        pub uses: Int<1> = 12,
        /// What a villager gains from it towards its next level.
        pub experience: Int<0> = 2,
    }
}
