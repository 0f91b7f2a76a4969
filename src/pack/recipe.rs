//! Recipes.

use super::Stack;
pub(crate) use crate::model::recipes::{Ingredient, Station};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub station: Station,
    pub result: Stack,
    pub count: i32,
}
