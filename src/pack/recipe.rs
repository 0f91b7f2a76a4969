//! Recipes.

use twinec_game::IdOrTag;

use super::Stack;

/// Some items, or one tag.
pub type Ingredient = Vec<IdOrTag>;

#[derive(Clone, Debug)]
pub struct Recipe {
    pub station: Station,
    pub result: Stack,
    pub count: i32,
}

#[derive(Clone, Debug)]
pub enum Station {
    /// Rows of equal length, with a space for an empty cell.
    Shaped {
        pattern: Vec<String>,
        key: Vec<(char, Ingredient)>,
    },
    Shapeless(Vec<Ingredient>),
    /// `ticks` is the time that a player waits with ordinary fuel.
    Cooking {
        kind: &'static str,
        input: Ingredient,
        ticks: i32,
        experience: f64,
    },
    Stonecutting(Ingredient),
    /// These three lay the result's components over those of `base`.
    Smithing {
        template: Option<Ingredient>,
        base: Ingredient,
        addition: Option<Ingredient>,
    },
    Transmute {
        base: Ingredient,
        addition: Ingredient,
    },
    MixDyes {
        base: Ingredient,
        dyes: Ingredient,
    },
}

impl Station {
    pub fn ingredients(&self) -> Vec<&Ingredient> {
        match self {
            Self::Shaped { key, .. } => key.iter().map(|(_, ingredient)| ingredient).collect(),
            Self::Shapeless(ingredients) => ingredients.iter().collect(),
            Self::Cooking { input, .. } | Self::Stonecutting(input) => vec![input],
            Self::Smithing { template, base, addition } => template.iter().chain([base]).chain(addition).collect(),
            Self::Transmute { base, addition } | Self::MixDyes { base, dyes: addition } => vec![base, addition],
        }
    }
}
