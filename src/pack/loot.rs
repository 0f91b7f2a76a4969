//! Loot tables.

use twinec_game::{Id, IdOrTag};

use super::{Predicate, Range, Stack};
use crate::model::formula::Operation;

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub rolls: Range,
    pub entries: Vec<LootEntry>,
    pub condition: Option<Predicate>,
}

#[derive(Clone, Debug)]
pub(crate) struct LootEntry {
    pub source: LootSource,
    pub weight: i32,
    pub condition: Option<Predicate>,
    pub changes: Vec<LootChange>,
}

#[derive(Clone, Debug)]
pub(crate) enum LootSource {
    Nothing,
    Item(Stack),
    Table(Id),
    Inline(Vec<Pool>),
    /// The first whose condition holds.
    FirstOf(Vec<LootEntry>),
}

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Fixed(i32),
    Uniform(Range),
    /// Boxed, since each predicate has room for three numbers, and each criterion and pool for a predicate.
    Score(Box<super::Score>),
    Binomial(Box<Number>, f64),
    /// A score, or this if it is unset. It and those below are only for 26.3 and later.
    ScoreOr(Box<super::Score>, i32),
    Sum(Vec<Number>),
    Operation(Operation, Box<[Number; 2]>),
    /// The first if the condition holds, and the second if not.
    Either(Box<(Predicate, Number, Number)>),
}

impl Number {
    /// As the scoreboard works it out, which rounds down.
    pub(crate) fn with(self, operation: Operation, other: Self) -> Self {
        Self::Operation(operation, Box::new([self, other]))
    }

    /// The number where the condition holds, and 0 elsewhere.
    pub(crate) fn only_if(self, condition: Option<Predicate>) -> Self {
        match condition {
            Some(condition) => Self::Either(Box::new((condition, self, Self::Fixed(0)))),
            None => self,
        }
    }
}

impl From<super::Score> for Number {
    fn from(score: super::Score) -> Self {
        Self::Score(score.into())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum LootChange {
    Count(Range),
    /// Adds to the count.
    More(i32),
    /// Up to this many more for each level of Looting.
    Looting(i32),
    /// Another item, with the same components.
    Item(Id),
    /// Those of this stack.
    Components(Stack),
    /// Multiplied by Fortune, as diamonds are.
    Fortune,
    /// One more by chance for each level of Fortune, as for carrots.
    CropFortune,
    EnchantRandomly(IdOrTag),
    EnchantWithLevels(Range),
    EnchantByScore(Number),
    /// Whether or not the item could get it otherwise.
    Enchant(Id, Range),
}

impl Pool {
    pub(crate) fn once(entries: Vec<LootEntry>) -> Self {
        Self { rolls: 1..=1, entries, condition: None }
    }
}

impl From<LootSource> for LootEntry {
    fn from(source: LootSource) -> Self {
        Self { source, weight: 1, condition: None, changes: Vec::new() }
    }
}
