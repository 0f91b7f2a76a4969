//! `[towers.mob.<id>]` and `[towers.keeper.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Int, Interval, Name, Spanned, Strings};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mob {
    /// The entity type. Default: the id.
    #[serde(rename = "type")]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub kind: Option<Name>,
    /// NBT that is laid over the new mob. Passages are 1 block wide, so scale wide mobs down.
    pub nbt: Name,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Keeper {
    /// Shown over its trades. Default: its profession.
    pub name: Option<String>,
    /// Its share among shopkeepers. Default: 1.
    pub weight: Option<Int<0, 100>>,
    /// Professions, evenly drawn. Without `offers` it has that profession's own trades. Default: `toolsmith`.
    #[schemars(extend("x-ids" = "villager_profession"))]
    pub profession: Strings,
    /// Makes it the keeper of the last maze floor, who deals in the tower's key and lock. Default: false.
    pub locksmith: bool,
    /// What it may sell. Each is rolled once for each keeper.
    pub offers: Vec<Offer>,
    /// What it sells if no offer came up.
    pub fallback: Option<Offer>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// What is sold.
    #[schemars(extend("x-ids" = "item"))]
    pub item: Name,
    /// In the `currency`, evenly drawn, from 1 to 64.
    pub price: Spanned<Interval>,
    /// The chance in 1000 at each tier, from the lowest up. Default: always.
    pub per_mille: Option<Spanned<Vec<Int<0, 1000>>>>,
}
