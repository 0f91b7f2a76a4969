//! `[towers.mob.<id>]` and `[towers.keeper.<id>]`

use crate::spec::table::table;
use crate::spec::values::{Int, Interval, Name, PerMille, Spanned, Strings};

table! {
    pub struct Mob {
        /// The entity type. Default: the id.
        #[ids = "entity_type"]
        pub kind as "type": Option<Name>,
        /// NBT that is laid over the new mob. Passages are 1 block wide, so scale wide mobs down.
        pub nbt: Name,
    }
}

table! {
    pub struct Keeper {
        /// Shown over its trades. Default: its profession.
        pub name: Option<String>,
        /// Its share among shopkeepers.
        pub weight: Int<0, 100> = 1,
        /// Professions, evenly drawn. Without `offers` it has that profession's own trades.
        #[ids = "villager_profession"]
        pub profession: Strings = "toolsmith",
        /// Makes it the keeper of the last maze floor, who deals in the tower's key and lock.
        pub locksmith: bool = false,
        /// What it may sell. Each is rolled once for each keeper.
        pub offers: Vec<Offer> = none,
        /// What it sells if no offer came up.
        pub fallback: Option<Offer>,
    }
}

table! {
    pub struct Offer {
        /// What is sold.
        #[ids = "item"]
        pub item: Name,
        /// In the `currency`, evenly drawn, from 1 to 64.
        pub price: Spanned<Interval>,
        /// The chance in 1000 at each tier, from the lowest up. Default: always.
        pub per_mille: Option<Spanned<Vec<PerMille>>>,
    }
}
