//! All that a pack keeps in a world, worked out from the symbols that it uses.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Gathered;
use crate::lock::Record;
use crate::lower::Builder;
use crate::symbols::{Criterion, LASTING_KEYS, Symbol, TagKind};

/// A line of the lock: every criterion that an objective has had. Its key is what follows `<pack>.`, or starts with `+`.
#[derive(Serialize, serde::Deserialize)]
pub(crate) struct Objective(pub BTreeSet<String>);

impl Record for Objective {
    const SECTION: &'static str = "objectives";
}

#[derive(Serialize)]
pub(super) struct Counted {
    pub name: String,
    pub criterion: String,
    /// Worlds may have it with another criterion, which the game would keep.
    renewed: bool,
}

/// A symbol that worlds before format 3 spell otherwise.
#[derive(Serialize)]
struct Moved {
    from: String,
    to: String,
}

#[derive(Serialize, Default)]
pub(super) struct Inventory {
    objectives: Vec<Counted>,
    /// Those that only earlier builds had. They keep their scores until the pack is uninstalled.
    dropped_objectives: BTreeSet<String>,
    /// The objectives that count logouts.
    leavings: Vec<String>,
    marks: Vec<String>,
    keys: Vec<String>,
    moved_tags: Vec<Moved>,
    moved_objectives: Vec<Moved>,
    moved_variables: Vec<Moved>,
    /// The old spellings of objectives that the game counts, which hold nothing of worth.
    moved_statistics: Vec<String>,
}

/// The objectives that loading adds, with their criteria: those used so far, and the spec's own.
pub(super) fn objectives(builder: &Builder, asked: &Gathered) -> Vec<Counted> {
    let (cx, ns) = (builder.cx, builder.namespace());
    let ours = cx.symbols.used().into_iter().filter_map(|symbol| {
        let criterion = match (symbol.criterion()?, &symbol) {
            (Criterion::Fixed(criterion), _) => criterion,
            (Criterion::FromSpec, Symbol::Objective(name)) => asked.counters.get(&**name)?,
            _ => return None,
        };
        Some((symbol.spelled(ns), criterion))
    });
    let variables = cx.model.difficulty.iter().flat_map(|table| &table.variables);
    // Rolls and constants are in `<pack>.var`, and hand-written functions may count on it.
    let words = variables.map(|(name, _)| name.as_str()).chain(["var"]);
    let theirs = words.map(|word| (cx.user_score(word).objective, "dummy"));
    let declared = cx.model.own_objectives().into_iter();
    let theirs = theirs.chain(declared.map(|(word, criterion)| (cx.user_score(&word).objective, criterion)));
    let counted = |(name, criterion): (_, &str)| Counted { name, criterion: criterion.into(), renewed: false };
    let all: std::collections::BTreeMap<_, _> = ours.chain(theirs).chain([(format!("{ns}+var"), "dummy")]).collect();
    all.into_iter().map(counted).collect()
}

impl Inventory {
    /// Takes stock, and records the objectives in the lock. It comes after all else that uses a symbol.
    pub(super) fn take(builder: &mut Builder, asked: &Gathered) -> Self {
        let ns = builder.namespace();
        let mut all = Self { objectives: objectives(builder, asked), ..Self::default() };
        let mut earlier = builder.recorded::<Objective>();
        for each in &mut all.objectives {
            let key = each.name[ns.len()..].trim_start_matches('.');
            let mut criteria = earlier.remove(key).map(|Objective(criteria)| criteria).unwrap_or_default();
            criteria.insert(each.criterion.clone());
            each.renewed = criteria.len() > 1 && each.criterion != "dummy";
            builder.record(key, &Objective(criteria));
        }
        let names = earlier.keys().filter(|key| key.chars().all(twinec_game::reader::is_word_char));
        all.dropped_objectives =
            names.map(|key| [ns, if key.starts_with('+') { "" } else { "." }, key].concat()).collect();
        builder.cx.symbols.used().iter().for_each(|symbol| all.add(symbol, ns));
        let is_current = |name: &String| all.objectives.iter().any(|each| each.name == *name);
        all.dropped_objectives.retain(|name| !is_current(name));
        all
    }

    fn add(&mut self, symbol: &Symbol, ns: &str) {
        let moved = || Moved { from: symbol.formerly(ns), to: symbol.spelled(ns) };
        if symbol.tag_kind() == Some(TagKind::Mark) {
            self.marks.push(symbol.spelled(ns));
        }
        if symbol.criterion() == Some(Criterion::LOGOUTS) {
            self.leavings.push(symbol.spelled(ns));
        }
        match symbol {
            Symbol::Key { storage, key } if LASTING_KEYS.contains(&(storage, key)) => {}
            Symbol::Key { .. } => self.keys.push(symbol.spelled(ns)),
            _ if !symbol.is_private() => {}
            Symbol::Tag(_) => self.moved_tags.push(moved()),
            Symbol::Objective(_) if symbol.criterion() == Some(Criterion::Fixed("dummy")) => {
                self.dropped_objectives.insert(symbol.formerly(ns));
                self.moved_objectives.push(moved());
            }
            Symbol::Objective(_) => self.moved_statistics.push(symbol.formerly(ns)),
            // These are worked out afresh at every look at a player's gear.
            Symbol::Shared { objective: "sum", .. } => {}
            Symbol::Shared { .. } => self.moved_variables.push(moved()),
        }
    }
}

/// A tag or an objective that is not declared would be missed by loading or by uninstalling.
pub(crate) fn check_declared(builder: &mut Builder) {
    for symbol in builder.cx.symbols.used().iter().filter(|symbol| !symbol.is_declared()) {
        builder
            .error(builder.origin, format!("twinec uses {symbol:?} without declaring it, which is a fault in twinec"));
    }
}
