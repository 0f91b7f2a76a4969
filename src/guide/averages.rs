//! The figures of the page of mobs, for `diff` to compare.

use indexmap::IndexMap;
use rayon::prelude::*;
use twinec_game::Id;

use super::places::{self, Place};
use super::stats::Kind;
use super::{Book, mobs};
use crate::model::Model;

pub(crate) struct Averages {
    places: Vec<Place>,
    /// By mob and attribute. One that stays as the game has it is left out.
    pub stats: IndexMap<(Id, String), Average>,
}

pub(crate) struct Average {
    pub stat: String,
    /// Without the pack.
    pub usual: f64,
    /// By the place's name, which is empty for nowhere in particular. `None` where other mobs always replace it.
    pub places: IndexMap<String, Option<Local>>,
}

#[derive(Clone)]
pub(crate) struct Local {
    /// At each difficulty.
    pub figures: Vec<f64>,
    /// The ids of those that can bear on them.
    pub rules: Vec<String>,
}

impl Averages {
    pub(crate) fn of(model: &Model, difficulties: &[i32]) -> Self {
        let (stacks, moved) = Default::default();
        let cx = &Book::new(model, &stacks, &moved, None);
        let places = places::places(cx);
        let kinds = places::kinds(cx, &places, mobs::conditions(cx));
        let of_mob = |(mob, page)| {
            let kind = Kind::new(cx, mob, page);
            let figures = mobs::figures(&kind, &kinds, difficulties);
            let stats = figures.stats.into_iter().map(|stat| {
                let reckoning = kind.reckoning(&stat.attribute);
                let rules: Vec<_> = model.mobs.rules.entries.iter().filter(|rule| reckoning.has(rule)).collect();
                let mut places = IndexMap::new();
                for ((alike, averages), stays) in kinds.iter().zip(stat.averages).zip(&figures.stays) {
                    let here = rules.iter().filter(|rule| rule.group.iter().all(|it| alike[0].groups.contains(it)));
                    let local = Local { figures: averages, rules: here.map(|rule| rule.id.to_string()).collect() };
                    let local = stays.iter().any(|share| *share > 0.0).then_some(local);
                    places.extend(alike.iter().map(|place| (place.name.clone(), local.clone())));
                }
                let average = Average { stat: stat.name.to_lowercase().replace(' ', "_"), usual: stat.usual, places };
                ((kind.mob.clone(), stat.attribute.clone()), average)
            });
            stats.collect::<Vec<_>>()
        };
        let pages = model.mobs.pages.entries.iter();
        let mobs: Vec<_> = pages.flat_map(|page| page.mobs.iter().map(move |mob| (mob, &page.value))).collect();
        let stats: Vec<_> = mobs.into_par_iter().flat_map_iter(of_mob).collect();
        Self { stats: stats.into_iter().collect(), places }
    }

    /// Such as `Snowy places, Plains`. It is empty if this spec has none of them.
    pub(crate) fn label(&self, names: &[&String]) -> String {
        let alike: Vec<_> = self.places.iter().filter(|place| names.contains(&&place.name)).collect();
        places::label(&alike, &self.places)
    }
}
