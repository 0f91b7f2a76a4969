//! Mazes and plans that were drawn from other numbers than the spec's. They keep their ids, and new ones get others.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twinec_game::Id;

use super::tiers::tolls;
use crate::lock::{Lock, Record};
use crate::lower::Builder;
use crate::lower::towers::design::Design;
use crate::lower::towers::floor::Setting;
use crate::lower::towers::outline::Outline;
use crate::lower::towers::pieces::{Made, Workshop};
use crate::lower::towers::plan::Shape;
use crate::lower::towers::rules::Stock;
use crate::lower::towers::spine::Spine;

/// The numbers that some templates are drawn from.
pub(crate) trait Numbers: Clone + PartialEq + Serialize + DeserializeOwned {
    const SECTION: &'static str;

    /// Those of one family give templates of the same names.
    fn family(&self) -> usize;

    /// Whether a spec could have given them. A lock may have been edited.
    fn is_sound(&self) -> bool;

    /// Whether a setting or a shape of this name is drawn from them.
    fn draws(&self, name: &str) -> bool;
}

impl Numbers for Design {
    const SECTION: &'static str = "tower_layouts";

    fn family(&self) -> usize {
        self.tier
    }

    fn draws(&self, name: &str) -> bool {
        Setting::named(name).is_some_and(|setting| setting.tier == self.tier)
    }

    fn is_sound(&self) -> bool {
        let of_all = [self.obstacles, self.panes, self.trapped_chests, self.walled_chests];
        let of_traps = [self.special_shots, self.lingering, self.cobwebs, self.ambush, self.toll_scanners];
        of_all.iter().chain(&of_traps).chain([&self.torches, &self.open_spawners]).all(is_chance)
            && is_within(self.spawners, 0, 5)
            && is_within(self.shots, 1, 1000)
            && self.layouts <= 30
    }
}

impl Numbers for Outline {
    const SECTION: &'static str = "tower_plans";

    fn family(&self) -> usize {
        0
    }

    fn draws(&self, _: &str) -> bool {
        true
    }

    fn is_sound(&self) -> bool {
        [self.passages, self.hidden_passages].iter().all(is_chance)
            && is_within(self.tries, 0, 8)
            && is_within(self.bridge, 5, 10)
            && self.storeys.len() <= 8
            && self.storeys.iter().all(|weight| (0..=1_000_000).contains(weight))
            && self.tier_floors.min(self.from_floor).min(self.from_floor_underground) >= 1
    }
}

fn is_chance(chance: &f64) -> bool {
    (0.0..=1.0).contains(chance)
}

fn is_within([min, max]: [i32; 2], least: i32, most: i32) -> bool {
    least <= min && min <= max && max <= most
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edition<N> {
    numbers: N,
    /// The first of a family has plain ids, which are also those of packs whose lock recorded no towers.
    is_first: bool,
    /// The names of the settings or shapes that it has been built for.
    built: BTreeSet<String>,
}

impl<N: Numbers> Record for Edition<N> {
    const SECTION: &'static str = N::SECTION;
}

/// By the section of their numbers, the settings and shapes of a pack that recorded no numbers. They count as the
/// first edition's.
#[derive(Serialize, Deserialize)]
pub(super) struct Inherited(pub BTreeSet<String>);

impl Record for Inherited {
    const SECTION: &'static str = "tower_templates_of_format_1";
}

fn hash(numbers: &impl Numbers) -> String {
    format!("{:08x}", Id::vanilla(&serde_json::json!(numbers).to_string()).stable_hash())
}

fn suffix(numbers: &impl Numbers, is_first: bool) -> String {
    if is_first { String::new() } else { format!("-{}", hash(numbers)) }
}

/// What ends the ids of the templates that are drawn from each of these.
pub(crate) fn suffixes<N: Numbers>(lock: &Lock, all: &[N]) -> Vec<String> {
    let known = lock.all::<Edition<N>>();
    let families: BTreeSet<_> = known.values().map(|edition| edition.numbers.family()).collect();
    let is_first = |numbers: &N| match known.get(&key(numbers)) {
        Some(edition) => edition.is_first,
        None => !families.contains(&numbers.family()),
    };
    all.iter().map(|numbers| suffix(numbers, is_first(numbers))).collect()
}

fn key(numbers: &impl Numbers) -> String {
    format!("{}_{}", numbers.family(), hash(numbers))
}

/// Records what this build makes: numbers, their suffix and names. Gives the same of what only earlier builds made.
fn record<N: Numbers>(builder: &mut Builder, made: Vec<(&N, &str, BTreeSet<String>)>) -> Vec<(N, String, String)> {
    let mut known = builder.recorded::<Edition<N>>();
    let inherited = builder.recorded::<Inherited>().remove(N::SECTION).map(|names| names.0).unwrap_or_default();
    for (numbers, suffix, names) in made {
        let new = || Edition { numbers: numbers.clone(), is_first: suffix.is_empty(), built: BTreeSet::new() };
        let edition = known.entry(key(numbers)).or_insert_with(new);
        let is_first = edition.is_first;
        edition.built.extend(inherited.iter().filter(|name| is_first && numbers.draws(name)).chain(&names).cloned());
        if !edition.built.is_empty() {
            builder.record(&key(numbers), edition);
        }
        edition.built.retain(|name| !names.contains(name));
    }
    let mut former = Vec::new();
    for (key, Edition { numbers, is_first, built }) in known {
        if numbers.is_sound() {
            former.extend(built.into_iter().map(|name| (numbers.clone(), suffix(&numbers, is_first), name)));
        } else {
            builder.error(builder.origin, format!("the line `{key}` of `[{}]` in the lock is damaged", N::SECTION));
        }
    }
    former
}

/// Records the mazes of these settings, and gives all that earlier builds had besides.
pub(crate) fn mazes(builder: &mut Builder, shop: Workshop, settings: &[Setting]) -> Made {
    let (rungs, tolls) = (&shop.rules.tiers, tolls(builder));
    let names = |tier| settings.iter().filter(|setting| setting.tier == tier).map(|setting| setting.name()).collect();
    let made = rungs.iter().map(|rung| (&rung.design, rung.suffix.as_str(), names(rung.design.tier)));
    let draw = |(design, suffix, name): (Design, String, String)| {
        let rung = rungs.iter().find(|rung| rung.design.tier == design.tier).unwrap_or(&rungs[0]);
        let stock = Stock { toll: tolls.get(&design.tier).cloned(), ..rung.stock.clone() };
        Setting::named(&name).map(|setting| shop.former_decks(&design, &stock, &suffix, setting))
    };
    record(builder, made.collect()).into_par_iter().filter_map(draw).flatten().collect()
}

/// Records the plans of these shapes, and gives all that earlier builds had besides.
pub(crate) fn spines(builder: &mut Builder, shop: Workshop, shapes: &BTreeSet<Shape>) -> Vec<(Id, Spine)> {
    let names = shapes.iter().map(|shape| shape.name_of_all_phases()).collect();
    let draw = |(outline, suffix, name): (Outline, String, String)| {
        let shop = Workshop { outline: &outline, ..shop };
        Vec::from_iter(Shape::named(&name).into_iter().map(|it| (shop.spine_id(it, &suffix), shop.former_spine(it))))
    };
    record(builder, vec![(shop.outline, &shop.rules.suffix, names)]).into_par_iter().flat_map(draw).collect()
}

/// Whether the two locks give the plain ids of some family to different numbers.
pub(super) fn differ_in_first<N: Numbers>(locks: [&Lock; 2]) -> bool {
    let [own, theirs] = locks.map(Lock::all::<Edition<N>>);
    let differ = |own: &Edition<N>, theirs: &Edition<N>| match own.numbers == theirs.numbers {
        true => own.is_first != theirs.is_first,
        false => own.is_first && theirs.is_first && own.numbers.family() == theirs.numbers.family(),
    };
    own.values().any(|own| theirs.values().any(|theirs| differ(own, theirs)))
}
