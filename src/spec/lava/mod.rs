//! `[lava]` and the tables under it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::section::sections;
use super::{Entry, Table};

sections! {
    pub struct Lava {
        /// The maps, by id.
        maps: Table<Map> = ("map", "lava map"),
        .. settings: Option<Entry<Settings>>
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Map {}
