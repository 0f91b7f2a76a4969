//! `[lava.flood.<code>]`, `[lava.mood.<id>]` and `[lava.reaction.<id>]`

use crate::spec::table::table;
use crate::spec::values::{Between, Color, HOUR, InSeconds, Int, Name, PlainChance, Spanned, Steps, Strings, Tables};

type Age = Steps<1, 10_000>;

table! {
    /// One that spreads has `down`. In place of that, it can be a `column` or a `meteor`.
    pub struct Flood {
        /// For the guide. Default: the code.
        pub name: Option<String>,
        /// Other codes for it.
        pub aliases: Strings = none,
        /// `lava` or `water`; a meteor can be any block. Default: `lava`, or for a meteor `magma_block`.
        #[ids = "block"]
        pub block: Option<Name>,
        /// The age, in steps, at which a cell touches the one below. A range is rolled for each cell.
        pub down: Option<Spanned<Between<Age>>>,
        /// The age at which it touches the four sides. Default: as `down`.
        pub sides: Option<Spanned<Age>>,
        /// In place of `sides`, how many steps after `down` that is.
        pub sides_after: Option<Spanned<Steps<0, 10_000>>>,
        /// The age at which it touches the cell above. Default: never.
        pub up: Option<Spanned<Age>>,
        /// Whether it harms the blocks that it touches.
        pub destroys: bool = true,
        /// Fills the air above the source with another flood, a little at a time.
        pub column: Option<Spanned<Column>>,
        /// Falls one block a step, and explodes where it lands.
        pub meteor: Option<Spanned<Meteor>>,
    }
}

table! {
    pub struct Column as "FloodColumn" {
        /// The flood that it is made of.
        pub of: Name,
        /// How many cells it gains at a time.
        pub cells: Int<1, 64>,
        /// Seconds between gains.
        pub every: InSeconds<1, { 24 * HOUR }>,
    }
}

table! {
    pub struct Meteor {
        /// It clears everything within this many blocks but bedrock.
        pub blast: Int<0, 3>,
    }
}

table! {
    pub struct Mood {
        /// Shown to players. Default: the id in title case.
        pub name: Option<String>,
        /// The colour of its name. Default: that of the message.
        pub color: Option<Color>,
        /// A whole percentage. The moods' chances must total 100%.
        pub chance: Spanned<PlainChance>,
        /// The flood destroys one block in each run of this many contacts. Default: none.
        pub one_in: Option<Int<1, 1_000_000>>,
        /// Blocks and block tags that vanish at the first contact.
        #[ids = "block"]
        pub burns: Strings = none,
        /// Blocks whose contacts are counted apart from the rest.
        pub resists: Tables<Resistance> = none,
    }
}

table! {
    pub struct Resistance {
        /// Blocks and block tags.
        #[ids = "block"]
        pub blocks: Strings,
        /// One is destroyed in each run of this many contacts.
        pub one_in: Int<1, 1_000_000>,
    }
}

table! {
    pub struct Reaction {
        /// Blocks and block tags. Water that a player placed never reacts.
        #[ids = "block"]
        pub blocks: Strings,
        /// The block that a contact turns them into.
        #[ids = "block"]
        pub becomes: Name,
        /// One change in each run of this many wakes the flood beside it. Default: none does.
        pub wakes_one_in: Option<Int<1, 1_000_000>>,
    }
}
