//! `[tower.<id>]`, and `[towers]` with the tables under it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::section::sections;
use super::{Entry, Table};

sections! {
    pub struct Towers {
        /// The kinds of trap, by id.
        traps: Table<Trap> = ("trap", "trap"),
        .. settings: Option<Entry<Settings>>
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tower {}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trap {}
