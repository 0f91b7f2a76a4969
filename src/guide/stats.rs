//! A mob's average stat in a place, at a difficulty, worked out from its page and the rules.
//!
//! The mob is an ordinary one: an adult with no marks and empty hands, on dry ground at noon in clear weather.

use std::collections::BTreeMap;

use twinec_game::Id;
use twinec_game::facts::AttributeFacts;

use super::{Context, words};
use crate::spec::tables::{Condition, Mob, Rule, Stat, title_case};
use crate::spec::values::{Amount, Interval, Name, Odds, Strings};

const NOON: i32 = 6000;
const SEA_LEVEL: i32 = 64;
const DAYLIGHT: i32 = 15;

/// A biome, or a group that no biome is in by day.
#[derive(Clone, Default)]
pub struct Place {
    pub name: String,
    biome: Option<Id>,
    dimension: &'static str,
    pub groups: Vec<String>,
}

/// The first is nowhere in particular.
pub fn places(cx: &Context) -> Vec<Place> {
    let nowhere = Place { dimension: "overworld", ..Place::default() };
    let [nether, end] = ["is_nether", "is_end"].map(|tag| cx.tag_members("worldgen/biome", &Id::vanilla(tag)));
    let mut places = vec![nowhere.clone()];
    for biome in cx.facts.ids("worldgen/biome").map(Id::vanilla) {
        let dimension = [(&nether, "the_nether"), (&end, "the_end")].into_iter().find(|(all, _)| all.contains(&biome));
        let dimension = dimension.map_or("overworld", |(_, name)| name);
        places.push(Place { name: title_case(biome.path()), biome: Some(biome), dimension, groups: Vec::new() });
    }
    for group in &cx.spec.groups.entries {
        let biomes = cx.members("worldgen/biome", &group.biomes.0);
        for place in &mut places {
            let scene = Scene { cx, place, mob: &Id::vanilla("pig"), difficulty: 100 };
            let is_listed = biomes.is_empty() || place.biome.as_ref().is_some_and(|biome| biomes.contains(biome));
            if is_listed && scene.holds(group.condition.as_ref()) > 0.0 {
                place.groups.push(group.id.clone());
            }
        }
    }
    let is_exclusive = |id: &&String| cx.spec.groups.get(id).is_some_and(|group| group.exclusive);
    for place in &mut places {
        if let Some(only) = place.groups.iter().find(is_exclusive) {
            place.groups = vec![only.clone()];
        }
    }
    for group in &cx.spec.groups.entries {
        if !places.iter().any(|place| place.groups.contains(&group.id)) {
            places.push(Place { name: title_case(&group.id), groups: vec![group.id.clone()], ..nowhere.clone() });
        }
    }
    places
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub cx: &'a Context<'a>,
    pub place: &'a Place,
    pub mob: &'a Id,
    pub difficulty: i32,
}

impl Scene<'_> {
    fn odds(&self, odds: Option<Odds>) -> f64 {
        match odds {
            None => 1.0,
            Some(Odds { rate, is_scaled: false }) => rate,
            Some(Odds { rate, .. }) => {
                rate.min(1.0) * (f64::from(self.difficulty) / (100.0 / rate.max(1.0)).ceil()).min(1.0)
            }
        }
    }

    /// The chance that the condition holds.
    fn holds(&self, condition: Option<&Condition>) -> f64 {
        self.holds_within(condition, 0)
    }

    fn holds_within(&self, condition: Option<&Condition>, depth: usize) -> f64 {
        // Named predicates may name each other in a loop.
        let Some(c) = condition.filter(|_| depth < 16) else { return 1.0 };
        let inner = |condition| self.holds_within(condition, depth + 1);
        let any = |names: &Strings, test: &dyn Fn(&str) -> bool| {
            names.0.is_empty() || names.0.iter().any(|name| test(words::path(name)))
        };
        let among = |registry, names: &Strings, id: Option<&Id>| {
            names.0.is_empty() || id.is_some_and(|id| self.cx.members(registry, &names.0).contains(id))
        };
        let covers = |range: Option<&Interval>, n| range.is_none_or(|range| (range.min..=range.max).contains(&n));
        let flags = [c.raining, c.night, c.sneaking, c.sprinting, c.on_fire, c.baby, c.in_water, c.riding];
        let is_met = any(&c.group, &|group| self.place.groups.iter().any(|own| own == group))
            && any(&c.dimension, &|dimension| dimension == self.place.dimension)
            && flags.iter().all(|flag| *flag != Some(true))
            && [&c.block, &c.tagged, &c.nbt, &c.holding, &c.wearing, &c.carrying, &c.structure]
                .iter()
                .all(|names| names.0.is_empty())
            && c.variable.is_empty()
            && c.moon.is_empty()
            && covers(c.y.as_deref(), SEA_LEVEL)
            && covers(c.light.as_deref(), DAYLIGHT)
            && covers(c.time.as_deref(), NOON)
            && among("worldgen/biome", &c.biome, self.place.biome.as_ref())
            && among("entity_type", &c.entity, Some(self.mob));
        if !is_met {
            return 0.0;
        }
        let named = c.predicate.as_ref().map(|name| self.cx.spec.predicates.get(words::path(name)));
        let none_of = c.any.iter().map(|each| 1.0 - inner(Some(each))).product::<f64>();
        self.odds(c.chance.as_deref().copied())
            * named.map_or(1.0, |named| named.map_or(0.0, |named| inner(Some(named))))
            * if c.any.is_empty() { 1.0 } else { 1.0 - none_of }
            * c.not.as_ref().map_or(1.0, |not| 1.0 - inner(Some(not)))
    }

    /// The chance that one roll of a rule for this mob succeeds.
    pub fn chance_of(&self, rule: &Rule) -> f64 {
        let is_here = rule.group.as_ref().is_none_or(|group| self.place.groups.contains(group));
        let is_for_others = rule.tagged.is_some() || rule.data.is_some() || !rule.items.0.is_empty();
        if is_here && !is_for_others { self.holds(rule.condition.as_ref()) * self.odds(rule.chance) } else { 0.0 }
    }

    /// `None` if the mob lacks the attribute. `rules` are those for this mob, in order.
    pub fn average(&self, attribute: &str, page: &Mob, rules: &[&Rule]) -> Option<f64> {
        let mut total =
            Total { added: self.cx.facts.entity(self.mob).base_attribute(attribute)?, of_base: 0.0, factor: 1.0 };
        let per_point = |name: &Name| {
            let (own, per_point) = Stat::meaning(name, &self.cx.spec.stats);
            (words::path(own) == attribute).then_some(per_point)
        };
        for (name, line) in &page.stats {
            let Some(point) = per_point(name) else { continue };
            line.change.into_iter().for_each(|change| total.add(change, self.holds(line.change_if.as_ref())));
            if let Some(base) = line.base {
                let points = self.points(name, base.0, line.cap.map_or(base.0, |cap| cap.0), rules);
                total.add(point, points * self.holds(line.roll_if.as_ref()));
            }
        }
        for rule in rules {
            // A rule's modifier goes on once, however often the rule succeeds.
            if let Some((_, amount)) = rule.stats.iter().find(|(name, _)| per_point(name).is_some()) {
                total.add(*amount, 1.0 - (1.0 - self.chance_of(rule)).powi(tries(rule)));
            }
        }
        let limits = AttributeFacts::of(attribute)?;
        Some((total.added * (1.0 + total.of_base) * total.factor).clamp(limits.min, limits.max))
    }

    /// The average points of a roll, over what the rules may make of its Base and Cap.
    fn points(&self, stat: &Name, base: i32, cap: i32, rules: &[&Rule]) -> f64 {
        let mut outcomes = BTreeMap::from([((base, cap), 1.0)]);
        for (rule, change) in rules.iter().filter_map(|rule| Some((rule, rule.rolls.get(stat)?))) {
            let chance = self.chance_of(rule);
            for _ in 0..tries(rule) {
                for ((base, cap), share) in std::mem::take(&mut outcomes) {
                    let more = change.more.map_or(0, |more| more.0);
                    let changed = (change.base.map_or(base, |n| n.0) + more, change.cap.map_or(cap, |n| n.0));
                    *outcomes.entry(changed).or_default() += share * chance;
                    *outcomes.entry((base, cap)).or_default() += share * (1.0 - chance);
                }
                outcomes.retain(|_, share| *share > 1e-6);
            }
        }
        outcomes.into_iter().map(|((base, cap), share)| share * rolled(base, cap, self.difficulty)).sum()
    }
}

fn tries(rule: &Rule) -> i32 {
    rule.times.map_or(1, |times| times.0) * rule.slots.len().max(1) as i32
}

/// The mean of the heads in `base` tosses, times the difficulty, rounded down and capped.
fn rolled(base: i32, cap: i32, difficulty: i32) -> f64 {
    let (mut log_chance, mut mean) = (f64::from(base) * 0.5_f64.ln(), 0.0);
    for heads in 1..=base {
        log_chance += (f64::from(base - heads + 1) / f64::from(heads)).ln();
        mean += log_chance.exp() * f64::from((heads * difficulty / 100).min(cap));
    }
    mean
}

/// The three steps in which the game applies modifiers.
struct Total {
    added: f64,
    of_base: f64,
    factor: f64,
}

impl Total {
    fn add(&mut self, amount: Amount, times: f64) {
        match amount.operation {
            "add_value" => self.added += amount.value * times,
            "add_multiplied_base" => self.of_base += amount.value * times,
            _ => self.factor *= 1.0 + amount.value * times,
        }
    }
}
