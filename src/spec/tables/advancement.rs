//! `[advancement.<id>]`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actions, Condition};
use crate::spec::values::{Int, Name, Spanned, Strings};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advancement {
    /// Default: the id in title case.
    pub title: Option<String>,
    #[serde(default)]
    pub description: String,
    pub icon: Name,
    /// Without one, the advancement opens a tab of its own.
    pub parent: Option<Name>,
    /// The texture behind that tab. Default: stone.
    pub background: Option<Name>,
    /// Default: `task`.
    pub frame: Option<Frame>,
    /// Whether it is unseen until it is earned.
    #[serde(default)]
    pub hidden: bool,
    /// Whether it comes with no toast and no chat message.
    #[serde(default)]
    pub silent: bool,
    /// What earns it. With only an `if`, that coming true does; with neither, only an action or command.
    pub when: Option<Spanned<Goal>>,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    pub experience: Option<Int<0>>,
    #[serde(rename = "do", default)]
    pub actions: Actions,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    Task,
    Goal,
    Challenge,
}

/// Any one of those given earns the advancement.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Goal {
    /// Items to have in the inventory.
    pub has: Strings,
    /// With `true`, any item that has a modifier.
    pub has_modifier: bool,
    /// Items to eat or drink.
    pub eats: Strings,
    /// Mobs to kill.
    pub kills: Strings,
    /// Recipes to craft.
    pub crafts: Strings,
}
