//! The tests by which a display inside an opaque base follows the light around it.

use super::scores;
use crate::lower::Builder;
use crate::pack::{Predicate, Resource};

pub(super) const SIDES: [[i32; 3]; 6] = [[0, 1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1], [0, -1, 0]];

pub(super) fn lower(builder: &mut Builder) {
    let mut add = |name: &str, test| {
        Predicate::Named(builder.add(&format!("internal/block/light/{name}"), Resource::Predicate(test)))
    };
    let sky = add("sky", Predicate::Any(SIDES.map(Predicate::SeesSky).into()));
    let at_least: Vec<_> = (1..=15)
        .map(|level| {
            add(&level.to_string(), Predicate::Any(SIDES.map(|side| Predicate::LightAt(level..=15, side)).into()))
        })
        .collect();
    // The score is one above the level, so that an anchor with no score matches none.
    let shows = |level: usize| {
        let score = level as i32 + 1;
        let reached = level.checked_sub(1).map(|below| at_least[below].clone());
        let not_passed = at_least.get(level).map(|next| next.clone().is(false));
        Predicate::All([scores(builder, "light", score..=score)].into_iter().chain(reached).chain(not_passed).collect())
    };
    let shown = vec![Predicate::Any((0..=15).map(shows).collect()), builder.cx.tagged("under_sky").agrees_with(sky)];
    builder.add("internal/block/light/shown", Resource::Predicate(Predicate::All(shown)));
}
