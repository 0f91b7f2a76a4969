//! Makes the generated functions cheaper to run, and changes nothing that they do.
//!
//! Hand-written functions stay as they are, and so does every id outside `internal/`, which other packs may call or
//! replace. A line that does not parse is left for `verify` to report.

mod calls;
mod inline;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use twinec_game::Id;
use twinec_game::facts::Facts;

use self::calls::Calls;
use super::{Context, Rendered};
use crate::pack::{Line, Placed, Resource};

pub(super) fn optimize(cx: &Context, resources: &mut Vec<Placed>, hand_written: &[Rendered]) {
    let prefix = format!("{}:internal/", cx.namespace());
    let outside = calls::from_outside(resources, hand_written);
    let mut functions = Functions::of(resources, &prefix, cx.facts);
    let mut calls = Calls::of(&functions, &outside);
    let is_watched = calls.watched(&functions);
    let has_changed = inline::one_liners(&mut functions, is_watched);
    calls.renew(&functions, &has_changed);
    let mut is_live = calls.live(&functions).into_iter();
    resources.retain(|each| !matches!(*each.resource, Resource::Function(_)) || is_live.next().unwrap_or(true));
}

struct Function<'a> {
    id: &'a Id,
    lines: &'a mut Vec<Line>,
    is_internal: bool,
}

struct Functions<'a> {
    all: Vec<Function<'a>>,
    /// The places in `all` of those that only this pack knows of, by id.
    numbers: FxHashMap<&'a str, usize>,
    /// The same, in the order of their ids.
    sorted: Vec<(&'a str, usize)>,
    /// How each of those ids starts.
    prefix: &'a str,
    facts: &'static Facts,
}

impl<'a> Functions<'a> {
    fn of(resources: &'a mut [Placed], prefix: &'a str, facts: &'static Facts) -> Self {
        let function = |Placed { id, resource, .. }: &'a mut Placed| match &mut **resource {
            Resource::Function(lines) => Some(Function { is_internal: id.short().starts_with(prefix), id, lines }),
            _ => None,
        };
        let mut all: Vec<_> = resources.iter_mut().filter_map(function).collect();
        let mut numbers = FxHashMap::default();
        for number in 0..all.len() {
            // Two functions with one id are both kept, so that the clash is reported.
            if let Some(other) =
                all[number].is_internal.then(|| numbers.insert(all[number].id.short(), number)).flatten()
            {
                (all[other].is_internal, all[number].is_internal) = (false, false);
            }
        }
        let mut sorted: Vec<_> = numbers.iter().map(|(id, number)| (*id, *number)).collect();
        sorted.par_sort_unstable();
        Self { all, numbers, sorted, prefix, facts }
    }
}
