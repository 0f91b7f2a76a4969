//! How Rust and templates ask for a pack's entity tags, scores and storage keys.

use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};
use twinec_game::Id;

use super::Context;
use super::runtime::WORLD_FORMAT;
use crate::model::adventure::Kept;
use crate::pack::Score;
use crate::symbols::{Symbol, Symbols};

impl Context<'_> {
    pub(super) fn entity_tag(&self, name: &str) -> String {
        self.symbols.spell(Symbol::Tag(name.into()))
    }

    pub(super) fn objective(&self, name: &str) -> String {
        self.symbols.spell(Symbol::Objective(name.into()))
    }

    /// The score of the entity that a command runs as.
    pub(super) fn own_score(&self, objective: &str) -> Score {
        Score { holder: None, objective: self.objective(objective) }
    }

    /// The fake player `#name` of an objective.
    pub(super) fn shared_score(&self, name: &str, objective: &'static str) -> Score {
        let spelled = self.symbols.spell(Symbol::Shared { objective, name: name.into() });
        Score { holder: Some(format!("#{name}")), objective: spelled[name.len() + "# ".len()..].into() }
    }

    pub(super) fn variable(&self, name: &str) -> Score {
        self.shared_score(name, "var")
    }

    /// The storage for what is needed only within one command's work, for a command that uses `path` in it.
    pub(super) fn scratch(&self, path: &str) -> Id {
        let key = path.split('.').next().unwrap_or(path);
        self.symbols.spell(Symbol::Key { storage: "tmp".into(), key: key.into() });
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

    pub(super) fn kept(&self, kept: &Kept) -> Score {
        if kept.is_shared { self.user_variable(&kept.word) } else { self.user_score(&kept.word) }
    }

    /// The fake player for a number that the spec names.
    pub(super) fn user_variable(&self, name: &str) -> Score {
        Score { holder: Some(format!("#{name}")), objective: format!("{}.var", self.namespace()) }
    }
}

/// What every built-in template sees.
///
/// | Written | Gives |
/// |---|---|
/// | `ns` | `pack` |
/// | `tag.page.first`, `tag.block[id]` | `pack+page.first`, `pack.block.lamp` |
/// | `score.timer` | `pack+timer` |
/// | `var.found`, and lava's `game.phase` | `#found pack+var`, `#phase pack+lava` |
/// | `storage.towers.work`, `tmp.at` | `storage pack:towers work`, `storage pack:tmp at` |
/// | `unless_refused` | A command that ends the function in a world of a newer format |
/// | `refused` | The test for such a world, for a function that must stay scheduled for the newer build |
/// | `vanish` | Commands that remove a scratch entity unheard. Sculk and wardens hear a `kill` (`Entity.kill`) |
pub(super) fn globals(namespace: &str, symbols: &Arc<Symbols>) -> Value {
    let root = |path: &str, symbol| Value::from_object(Path { symbols: symbols.clone(), path: path.into(), symbol });
    let key = |path: &str| {
        let (storage, key) = path.split_once('.').unwrap_or((path, ""));
        Symbol::Key { storage: storage.into(), key: key.into() }
    };
    let refused = format!("score {} matches {}..", symbols.spell(Symbol::variable("format")), WORLD_FORMAT + 1);
    minijinja::context! {
        ns => namespace,
        unless_refused => format!("execute if {refused} run return fail"),
        refused,
        vanish => "teleport @s ~ 9999 ~\nkill @s",
        tag => root("", |path| Symbol::Tag(path.into())),
        score => root("", |path| Symbol::Objective(path.into())),
        var => root("", Symbol::variable),
        game => root("", |path| Symbol::Shared { objective: "lava", name: path.into() }),
        storage => root("", key),
        tmp => root("tmp", key),
    }
}

/// A name that a template builds part by part. It counts as used once it is written out.
struct Path {
    symbols: Arc<Symbols>,
    path: String,
    symbol: fn(&str) -> Symbol,
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.path)
    }
}

impl Object for Path {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let path = if self.path.is_empty() { key.to_string() } else { format!("{}.{key}", self.path) };
        Some(Value::from_object(Self { symbols: self.symbols.clone(), path, symbol: self.symbol }))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.symbols.spell((self.symbol)(&self.path)))
    }
}
