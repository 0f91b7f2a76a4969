//! How a pack spells its entity tags, scores and storages.

use twinec_game::Id;

use super::Context;
use crate::pack::Score;

impl Context<'_> {
    pub(super) fn entity_tag(&self, name: &str) -> String {
        format!("{}.{name}", self.namespace())
    }

    pub(super) fn objective(&self, name: &str) -> String {
        format!("{}.{name}", self.namespace())
    }

    /// The score of the entity that a command runs as.
    pub(super) fn own_score(&self, objective: &str) -> Score {
        Score { holder: None, objective: self.objective(objective) }
    }

    /// The fake player `#name` of an objective.
    pub(super) fn shared_score(&self, name: &str, objective: &str) -> Score {
        Score { holder: Some(format!("#{name}")), objective: self.objective(objective) }
    }

    pub(super) fn variable(&self, name: &str) -> Score {
        self.shared_score(name, "var")
    }

    /// The storage for what is needed only within one command's work.
    pub(super) fn scratch(&self) -> Id {
        self.id("tmp")
    }

    /// The tag that a spec means by a word.
    pub(super) fn user_tag(&self, word: &str) -> String {
        format!("{}.{word}", self.namespace())
    }

    /// Each player's score for a variable of the spec's.
    pub(super) fn user_score(&self, name: &str) -> Score {
        Score { holder: None, objective: format!("{}.{name}", self.namespace()) }
    }

    /// The fake player for a number that the spec names.
    pub(super) fn user_variable(&self, name: &str) -> Score {
        Score { holder: Some(format!("#{name}")), objective: format!("{}.var", self.namespace()) }
    }
}
