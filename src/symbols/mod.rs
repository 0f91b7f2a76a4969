//! The entity tags, scores and storage keys that a pack uses for itself, and how they are spelled.
//!
//! A word in a spec becomes `<pack>.<word>`. Whatever of ours such a word could name is spelled `<pack>+<name>` instead,
//! unless the manual shows it.

mod declared;

use std::collections::BTreeSet;
use std::sync::{PoisonError, RwLock};

pub(crate) use declared::{Criterion, LASTING_KEYS, TagKind};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Tag(String),
    Objective(String),
    /// The fake player `#name` of an objective.
    Shared {
        objective: &'static str,
        name: String,
    },
    /// A key at the top of one of the pack's storages.
    Key {
        storage: String,
        key: String,
    },
}

impl Symbol {
    pub(crate) fn variable(name: &str) -> Self {
        Self::Shared { objective: "var", name: name.into() }
    }

    /// Whether it is spelled with `+`. A spec's tag may be any word, but its variables have only `a-z` and `_`.
    pub(crate) fn is_private(&self) -> bool {
        let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        match self {
            Self::Tag(name) => declared::tag(name) != Some(TagKind::Documented),
            Self::Objective(name) => is_plain(name) && !declared::is_documented_objective(name),
            Self::Shared { objective: "var", name } => {
                is_plain(name) && !declared::DOCUMENTED_VARIABLES.contains(&&**name)
            }
            Self::Shared { objective, .. } => Self::Objective((*objective).into()).is_private(),
            Self::Key { .. } => false,
        }
    }

    /// Fake players and storage keys need no declaring: they come to be when they are set.
    pub(crate) fn is_declared(&self) -> bool {
        match self {
            Self::Tag(name) => declared::tag(name).is_some(),
            Self::Objective(name) => declared::objective(name).is_some(),
            Self::Shared { name, .. } | Self::Key { key: name, .. } => !name.is_empty(),
        }
    }

    pub(crate) fn tag_kind(&self) -> Option<TagKind> {
        if let Self::Tag(name) = self { declared::tag(name) } else { None }
    }

    pub(crate) fn criterion(&self) -> Option<Criterion> {
        if let Self::Objective(name) = self { declared::objective(name) } else { None }
    }

    /// As a command writes it.
    pub(crate) fn spelled(&self, namespace: &str) -> String {
        self.joined(namespace, if self.is_private() { "+" } else { "." })
    }

    /// As worlds before format 3 have it.
    pub(crate) fn formerly(&self, namespace: &str) -> String {
        self.joined(namespace, ".")
    }

    fn joined(&self, namespace: &str, joint: &str) -> String {
        match self {
            Self::Tag(name) | Self::Objective(name) => [namespace, joint, name].concat(),
            Self::Shared { objective, name } => ["#", name, " ", namespace, joint, objective].concat(),
            Self::Key { storage, key } => ["storage ", namespace, ":", storage, " ", key].concat(),
        }
    }
}

/// Whether a spec's variable of this name would be an objective that the manual gives another meaning.
pub(crate) fn is_documented_objective(name: &str) -> bool {
    declared::is_documented_objective(name)
}

/// Spells a pack's symbols and notes which it uses. Loading, uninstalling and migrating are derived from that.
pub(crate) struct Symbols {
    namespace: String,
    used: RwLock<FxHashSet<Symbol>>,
}

impl Symbols {
    pub(crate) fn new(namespace: &str) -> Self {
        Self { namespace: namespace.into(), used: RwLock::default() }
    }

    pub(crate) fn spell(&self, symbol: Symbol) -> String {
        let spelled = symbol.spelled(&self.namespace);
        if !self.used.read().unwrap_or_else(PoisonError::into_inner).contains(&symbol) {
            let mut used = self.used.write().unwrap_or_else(PoisonError::into_inner);
            if let Symbol::Shared { objective, .. } = symbol {
                used.insert(Symbol::Objective(objective.into()));
            }
            used.insert(symbol);
        }
        spelled
    }

    /// Those used so far, without the families whose members a macro names in the game.
    pub(crate) fn used(&self) -> BTreeSet<Symbol> {
        let used = self.used.read().unwrap_or_else(PoisonError::into_inner);
        used.iter().filter(|symbol| !symbol.formerly("").contains("$(")).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_manual_shows_or_no_word_can_name_keeps_the_dot() {
        let (tag, objective) = (|it: &str| Symbol::Tag(it.into()), |it: &str| Symbol::Objective(it.into()));
        for (symbol, spelled) in [
            (tag("block"), "p.block"),
            (tag("block.lamp"), "p.block.lamp"),
            (tag("seen"), "p+seen"),
            (tag("lava.part"), "p+lava.part"),
            (objective("difficulty"), "p.difficulty"),
            (objective("timer"), "p+timer"),
            (objective("tower.timer"), "p.tower.timer"),
            (Symbol::variable("sum"), "#sum p.var"),
            (Symbol::variable("level"), "#level p+var"),
            (Symbol::variable("off.mobs"), "#off.mobs p.var"),
        ] {
            assert_eq!(symbol.spelled("p"), spelled);
        }
    }
}
