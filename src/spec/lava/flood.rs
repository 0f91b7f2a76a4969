//! `[lava.flood.<code>]`, `[lava.mood.<id>]` and `[lava.reaction.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Chance, Color, Int, Interval, Name, Spanned, Strings, Tables};

type Age = Int<1, 10_000>;

/// One that spreads has `down`. In place of that, it can be a `column` or a `meteor`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Flood {
    /// For the guide. Default: the code.
    pub name: Option<String>,
    /// Other codes for it.
    #[serde(default)]
    pub aliases: Strings,
    /// `lava` or `water`; a meteor can be any block. Default: `lava`, or for a meteor `magma_block`.
    #[schemars(extend("x-ids" = "block"))]
    pub block: Option<Name>,
    /// The age, in steps, at which a cell touches the one below. A range is rolled for each cell.
    pub down: Option<Spanned<Interval>>,
    /// The age at which it touches the four sides. Default: as `down`.
    pub sides: Option<Spanned<Age>>,
    /// In place of `sides`, how many steps after `down` that is.
    pub sides_after: Option<Spanned<Int<0, 10_000>>>,
    /// The age at which it touches the cell above. Default: never.
    pub up: Option<Spanned<Age>>,
    /// Whether it harms the blocks that it touches. Default: true.
    pub destroys: Option<bool>,
    /// Fills the air above the source with another flood, a little at a time.
    pub column: Option<Spanned<Column>>,
    /// Falls one block a step, and explodes where it lands.
    pub meteor: Option<Spanned<Meteor>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "FloodColumn")]
pub struct Column {
    /// The flood that it is made of.
    pub of: Name,
    /// How many cells it gains at a time.
    pub cells: Int<1, 64>,
    /// Seconds between gains.
    pub every: Int<1, 86_400>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Meteor {
    /// It clears everything within this many blocks but bedrock.
    pub blast: Int<0, 3>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mood {
    /// Shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// The colour of its name. Default: that of the message.
    pub color: Option<Color>,
    /// A whole percentage. The moods' chances must total 100%.
    pub chance: Spanned<Chance>,
    /// The flood destroys one block in each run of this many contacts. Default: none.
    pub one_in: Option<Int<1, 1_000_000>>,
    /// Blocks and block tags that vanish at the first contact.
    #[serde(default)]
    #[schemars(extend("x-ids" = "block"))]
    pub burns: Strings,
    /// Blocks whose contacts are counted apart from the rest.
    #[serde(default)]
    pub resists: Tables<Resistance>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resistance {
    /// Blocks and block tags.
    #[schemars(extend("x-ids" = "block"))]
    pub blocks: Strings,
    /// One is destroyed in each run of this many contacts.
    pub one_in: Int<1, 1_000_000>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// Blocks and block tags. Water that a player placed never reacts.
    #[schemars(extend("x-ids" = "block"))]
    pub blocks: Strings,
    /// The block that a contact turns them into.
    #[schemars(extend("x-ids" = "block"))]
    pub becomes: Name,
    /// One change in each run of this many wakes the flood beside it. Default: none does.
    pub wakes_one_in: Option<Int<1, 1_000_000>>,
}
