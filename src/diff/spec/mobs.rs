//! How the averages of new mobs change, as the guide reckons them.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use twinec_game::{Id, Version};
use twinec_report::Report;

use super::entries::EntryChange;
use crate::guide::averages::{Average, Averages, Local};
use crate::model::Model;
use crate::project::Project;

/// Where a difficulty that grows is looked at.
const DIFFICULTIES: [i32; 2] = [50, 100];

pub(super) struct StatChange {
    /// All that change alike.
    pub mobs: Vec<Id>,
    pub shift: Shift,
}

#[derive(Clone, PartialEq)]
pub(super) struct Shift {
    pub stat: String,
    pub figures: Vec<Figure>,
    /// `None` for every place that no other shift of the stat names.
    pub places: Option<String>,
    /// The changed rules that can bear on it there.
    pub rules: Vec<String>,
    /// Whether it is only what the shift without places comes to there.
    pub is_minor: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Figure {
    /// `None` if each side has a fixed one, and they differ.
    pub difficulty: Option<i32>,
    pub old: f64,
    pub new: f64,
}

pub(super) fn compare(old: (&Project, Version), new: (&Project, Version), entries: &[EntryChange]) -> Vec<StatChange> {
    // Building has reported the real faults, and an outline's empty pictures are none.
    let models = [old, new].map(|(project, version)| Model::load(project, Some(version), &mut Report::default()));
    let fixed = models.each_ref().map(|model| model.difficulty.is_none().then_some(model.pack.difficulty));
    let difficulties = match fixed {
        [Some(old), Some(new)] => vec![(old == new).then_some(new)],
        _ => DIFFICULTIES.map(Some).into(),
    };
    let sides = [0, 1].map(|side| {
        Averages::of(&models[side], &Vec::from_iter(difficulties.iter().filter_map(|it| fixed[side].or(*it))))
    });
    let rules: BTreeSet<_> = entries.iter().filter(|it| it.table == "rule").filter_map(|it| it.id.as_ref()).collect();

    let mut stats = Vec::from_iter(sides.iter().flat_map(|side| side.stats.keys()).collect::<IndexSet<_>>());
    stats.sort_by_key(|(mob, _)| mob);
    let mut changes = Vec::<StatChange>::new();
    for key in stats {
        for shift in shifts(&sides, key, &difficulties, &rules) {
            match changes.iter_mut().find(|change| change.shift == shift) {
                Some(change) => change.mobs.push(key.0.clone()),
                None => changes.push(StatChange { mobs: vec![key.0.clone()], shift }),
            }
        }
    }
    changes
}

/// One for each set of places in which a stat changes alike.
fn shifts(
    sides: &[Averages; 2],
    key: &(Id, String),
    difficulties: &[Option<i32>],
    changed_rules: &BTreeSet<&String>,
) -> Vec<Shift> {
    let averages = sides.each_ref().map(|side| side.stats.get(key));
    let Some(Average { stat, usual, .. }) = averages[1].or(averages[0]) else { return Vec::new() };
    let usual = Local { figures: vec![*usual; difficulties.len()], rules: Vec::new() };
    let shift_in = |place: &str| {
        let [old, new] = averages.map(|average| match average {
            Some(Average { places, .. }) => places.get(place).or(places.get(""))?.as_ref(),
            None => Some(&usual),
        });
        let (old, new) = (old?, new?);
        let figures = difficulties.iter().zip(&old.figures).zip(&new.figures);
        let figures =
            figures.map(|((at, old), new)| Figure { difficulty: *at, old: rounded(*old), new: rounded(*new) });
        let figures: Vec<_> = figures.filter(|figure| figure.old != figure.new).collect();
        let rules = changed_rules.iter().filter(|rule| old.rules.contains(rule) || new.rules.contains(rule));
        let rules = rules.map(|rule| (*rule).clone()).collect();
        (!figures.is_empty()).then(|| Shift { stat: stat.clone(), figures, places: None, rules, is_minor: false })
    };

    let (general, mut others) = (shift_in(""), Vec::<(Shift, Vec<_>)>::new());
    let places: IndexMap<_, _> = averages.iter().flatten().flat_map(|average| &average.places).collect();
    for place in places.into_keys() {
        let Some(shift) = shift_in(place).filter(|shift| Some(shift) != general.as_ref()) else { continue };
        match others.iter_mut().find(|(other, _)| *other == shift) {
            Some((_, alike)) => alike.push(place),
            None => others.push((shift, vec![place])),
        }
    }
    let placed = others.into_iter().map(|(shift, names)| Shift {
        places: sides.iter().rev().map(|side| side.label(&names)).find(|label| !label.is_empty()),
        is_minor: general.as_ref().is_some_and(|general| general.rules == shift.rules),
        ..shift
    });
    general.iter().cloned().chain(placed).collect()
}

/// To three digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
