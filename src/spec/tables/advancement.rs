//! `[advancement.<id>]`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actions, Condition};
use crate::spec::values::{Int, Name, Spanned, Strings};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advancement {
    /// Its name on the screen. Default: the id in title case.
    pub title: Option<String>,
    /// The line under its title.
    #[serde(default)]
    pub description: String,
    /// The item that stands for it.
    #[schemars(extend("x-ids" = "item"))]
    pub icon: Name,
    /// The advancement that it follows. Without one, it opens a tab of its own.
    #[schemars(extend("x-ids" = "advancement"))]
    pub parent: Option<Name>,
    /// The texture behind that tab. Default: stone.
    pub background: Option<Name>,
    /// The shape around its icon. Default: `task`.
    pub frame: Option<Frame>,
    /// Whether it is unseen until it is earned.
    #[serde(default)]
    pub hidden: bool,
    /// Whether it comes with no toast and no chat message.
    #[serde(default)]
    pub silent: bool,
    /// What earns it. With only an `if`, that coming true does; with neither, only an action or command.
    pub when: Option<Spanned<Goal>>,
    /// What must hold for the player as well.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// Experience points that it gives. Default: 0.
    pub experience: Option<Int<0>>,
    /// Actions that run as the player who earns it.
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
    #[schemars(extend("x-ids" = "item"))]
    pub has: Strings,
    /// With `true`, any item that has a modifier.
    pub has_modifier: bool,
    /// Items to eat or drink.
    #[schemars(extend("x-ids" = "item"))]
    pub eats: Strings,
    /// Mobs to kill.
    #[schemars(extend("x-ids" = "entity_type"))]
    pub kills: Strings,
    /// Recipes to craft.
    pub crafts: Strings,
}
