//! World generation.

use super::Range;
use crate::game::IdOrTag;
use crate::game::block::BlockState;

#[derive(Clone, Debug)]
pub enum Feature {
    Block(BlockState),
    Vein { block: BlockState, size: i32, replaces: Vec<IdOrTag> },
}

/// Each step turns a position into none, one or several.
#[derive(Clone, Debug)]
pub enum Placement {
    /// This many on average: the whole part always, and one more by chance.
    Rate(f64),
    Count(Range),
    AnywhereInChunk,
    Height(Range),
    /// Moves by this much on each axis.
    Offset(Range),
    OnlyIn(Vec<IdOrTag>),
}
