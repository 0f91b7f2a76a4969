//! Recipes.

use super::Stack;
pub use crate::model::recipes::{Ingredient, Station};

#[derive(Clone, Debug)]
pub struct Recipe {
    pub station: Station,
    pub result: Stack,
    pub count: i32,
}
