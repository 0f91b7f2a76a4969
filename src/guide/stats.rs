//! A mob's average stat in a place, at a difficulty. It follows every way in which the rules can turn out for a new
//! adult, in the order in which the pack applies them.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use twinec_game::Id;
use twinec_game::facts::AttributeFacts;

use super::places::{Bearing, Scene, each_test};
use super::{Book, gear};
use crate::model::Amount;
use crate::model::actions::{Action, Actions, Verb};
use crate::model::conditions::{Condition, Test};
use crate::model::mobs::{Equip, Page, Roll, Rule, Slot, Stat};

/// Past this many outcomes, those that differ only in their amounts are averaged, and then the rarest are dropped.
const MOST_OUTCOMES: usize = 500;
/// Amounts are kept in whole parts of this many, so that equal outcomes are found.
const FINE: f64 = 1e9;

/// What effects do to attributes, for each level (`MobEffects`).
const EFFECTS: [(&str, &str, f64, &str); 5] = [
    ("speed", "movement_speed", 0.2, "add_multiplied_total"),
    ("slowness", "movement_speed", -0.15, "add_multiplied_total"),
    ("strength", "attack_damage", 3.0, "add_value"),
    ("weakness", "attack_damage", -4.0, "add_value"),
    ("health_boost", "max_health", 4.0, "add_value"),
];

/// What the game always arms a mob with (`Mob.populateDefaultEquipmentSlots`).
fn own_weapon(mob: &Id) -> Option<Id> {
    Some(Id::vanilla(match mob.short() {
        "skeleton" | "stray" | "bogged" | "parched" | "illusioner" => "bow",
        "wither_skeleton" => "stone_sword",
        "pillager" => "crossbow",
        "vindicator" => "iron_axe",
        "vex" => "iron_sword",
        "piglin_brute" => "golden_axe",
        "zombified_piglin" => "golden_sword",
        _ => return None,
    }))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Outcome {
    bearing: Bearing,
    /// The Base and Cap of each roll.
    rolls: Vec<(i32, i32)>,
    /// The level of each of [`EFFECTS`].
    effects: [i32; 5],
    /// Whether the rule in hand has given its amount, which goes on only once.
    has_amount: bool,
    /// The game's three steps: what is added, the share of that which is added, and the factor.
    total: [i64; 3],
}

impl Outcome {
    fn add(&mut self, amount: Amount, times: f64) {
        let value = amount.value * times;
        match amount.operation {
            "add_value" => self.total[0] = self.total[0].saturating_add((value * FINE).round() as i64),
            "add_multiplied_base" => self.total[1] = self.total[1].saturating_add((value * FINE).round() as i64),
            _ => self.total[2] = (self.total[2] as f64 * (1.0 + value)).round() as i64,
        }
    }
}

/// Each with its chance.
type Outcomes = Vec<(Outcome, f64)>;

fn merged(outcomes: Outcomes) -> Outcomes {
    let mut all = IndexMap::<_, f64, FxBuildHasher>::default();
    outcomes
        .into_iter()
        .filter(|(_, it)| *it > 0.0)
        .for_each(|(outcome, chance)| *all.entry(outcome).or_default() += chance);
    if all.len() <= MOST_OUTCOMES {
        return all.into_iter().collect();
    }
    let mut alike = IndexMap::<_, ([f64; 3], f64), FxBuildHasher>::default();
    for (outcome, chance) in all {
        let total = outcome.total;
        let (sums, sum) = alike.entry(Outcome { total: [0; 3], ..outcome }).or_default();
        (*sums, *sum) = ([0, 1, 2].map(|step| sums[step] + total[step] as f64 * chance), *sum + chance);
    }
    let averaged = |(outcome, (sums, sum)): (Outcome, ([f64; 3], f64))| {
        (Outcome { total: sums.map(|each| (each / sum) as i64), ..outcome }, sum)
    };
    let mut left: Outcomes = alike.into_iter().map(averaged).collect();
    left.sort_by(|a, b| b.1.total_cmp(&a.1));
    left.truncate(MOST_OUTCOMES);
    left
}

/// Each outcome, changed with the chance that `odds` gives and otherwise left.
fn branch(all: Outcomes, odds: impl Fn(&Outcome) -> f64, change: impl Fn(Outcome) -> Outcomes) -> Outcomes {
    let (mut next, mut has_changed) = (Vec::new(), false);
    for (outcome, chance) in all {
        let odds = odds(&outcome);
        if odds > 0.0 {
            next.extend(change(outcome.clone()).into_iter().map(|(changed, share)| (changed, chance * odds * share)));
            has_changed = true;
        }
        next.push((outcome, chance * (1.0 - odds)));
    }
    if has_changed { merged(next) } else { next }
}

/// A kind of mob, with its page and its rules in order.
pub(super) struct Kind<'s, 'a> {
    pub cx: &'s Book<'a>,
    pub mob: &'a Id,
    pub body: Id,
    pub page: &'a Page,
    pub rules: Vec<&'a Rule>,
}

/// One attribute of a kind of mob, with only what can bear on it.
pub(super) struct Reckoning<'s, 'a> {
    kind: &'s Kind<'s, 'a>,
    attribute: &'s str,
    rolls: Vec<(&'a Stat, &'a Roll)>,
    rules: Vec<&'a Rule>,
    /// What those rules ask about.
    marks: BTreeSet<&'a str>,
    slots: [bool; 6],
}

impl<'s, 'a> Kind<'s, 'a> {
    pub(super) fn new(cx: &'s Book<'a>, mob: &'a Id, page: &'a Page) -> Self {
        let rules = cx.model.mobs.rules.entries.iter().filter(|rule| rule.mobs.contains(mob));
        Self { cx, mob, body: cx.model.names.body(mob), page, rules: rules.map(|rule| &rule.value).collect() }
    }

    pub(super) fn is_cube(&self) -> bool {
        self.cx.facts.entity(&self.body).is_cube
    }

    fn newborn(&self) -> Bearing {
        let mut bearing = Bearing { size: self.is_cube().into(), ..Bearing::default() };
        bearing.slots[Slot::Mainhand as usize] = own_weapon(&self.body);
        bearing
    }

    /// Without the pack's pages and rules. `None` if it lacks the attribute.
    pub(super) fn usual(&self, attribute: &str) -> Option<f64> {
        self.base(attribute, self.newborn().size)
    }

    fn base(&self, attribute: &str, size: i32) -> Option<f64> {
        let (given, side) = (self.cx.model.base_attribute(self.mob, attribute)?, f64::from(size + 1));
        let is_own = Some(given) != self.cx.facts.entity(&self.body).base_attribute(attribute);
        // `Slime.setSize`, `MagmaCube.setSize`, `Phantom.updatePhantomSizeInfo`, `WitherSkeleton.finalizeSpawn`
        Some(match (self.body.short(), attribute) {
            _ if is_own => given,
            (_, "max_health") if self.is_cube() => side * side,
            (_, "movement_speed") if self.is_cube() => 0.2 + 0.1 * side,
            (_, "attack_damage") if self.is_cube() => side,
            ("magma_cube", "armor") => 3.0 * side,
            ("phantom", "attack_damage") if size > 0 => 5.0 + side,
            ("wither_skeleton", "attack_damage") => 4.0,
            _ => given,
        })
    }

    /// The chance that no rule puts other mobs in its place.
    pub(super) fn stays(&self, scene: Scene) -> f64 {
        let (bearing, rules) = (self.newborn(), self.rules.iter().filter(|rule| rule.replace.is_some()));
        let tries = rules.flat_map(|rule| rule.slots.iter().map(move |slot| (rule, *slot)));
        let spared: f64 =
            tries.map(|(rule, slot)| (1.0 - odds(scene, rule, slot, &bearing)).powi(rule.times)).product();
        let skipped = self.skipped(scene);
        skipped + (1.0 - skipped) * spared
    }

    fn skipped(&self, scene: Scene) -> f64 {
        self.page.skip_if.as_ref().map_or(0.0, |condition| scene.holds(Some(condition), &self.newborn()))
    }

    pub(super) fn reckoning(&'s self, attribute: &'s str) -> Reckoning<'s, 'a> {
        let lines = self.page.lines.iter().filter(|line| line.stat.attribute.short() == attribute);
        let rolls: Vec<_> = lines.filter_map(|line| Some((&line.stat, line.roll.as_ref()?))).collect();
        let mut all =
            Reckoning { kind: self, attribute, rolls, rules: Vec::new(), marks: BTreeSet::new(), slots: [false; 6] };
        all.rolls.clone().iter().flat_map(|(_, roll)| &roll.condition).for_each(|condition| all.note(condition));
        for rule in self.rules.iter().rev().filter(|rule| rule.replace.is_none()) {
            if all.is_borne_on_by(rule) {
                all.note_rule(rule);
                all.rules.push(rule);
            }
        }
        all.rules.reverse();
        all
    }
}

/// The chance that one roll of a rule succeeds.
fn odds(scene: Scene, rule: &Rule, slot: Slot, bearing: &Bearing) -> f64 {
    let held = bearing.slots[slot as usize].as_ref();
    let applies = rule.data.is_none()
        && rule.group.as_ref().is_none_or(|group| scene.place.groups.contains(group))
        && rule.tagged.as_ref().is_none_or(|word| bearing.marks.contains(word))
        && (rule.items.is_empty() || held.is_some_and(|item| scene.cx.matches(item, &rule.items)));
    if applies { scene.holds(rule.condition.as_ref(), bearing) * rule.chance.at(scene.difficulty) } else { 0.0 }
}

impl<'a> Reckoning<'_, 'a> {
    pub(super) fn has(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|own| std::ptr::eq(*own, rule))
    }

    fn is_borne_on_by(&self, rule: &Rule) -> bool {
        let is_its_effect =
            |id: &Id| EFFECTS.iter().any(|(effect, on, ..)| *effect == id.short() && *on == self.attribute);
        rule.grow_to.is_some()
            || rule.stats.iter().any(|(stat, _)| stat.attribute.short() == self.attribute)
            || self.rolls.iter().any(|(stat, _)| rule.rolls.contains_key(&stat.name))
            || rule.effects.iter().any(|(effect, _)| is_its_effect(effect))
            || rule.equip.is_some() && rule.slots.iter().any(|slot| self.slots[*slot as usize])
            || rule.actions.verbs().any(|verb| matches!(verb, Verb::Tag(word) if self.marks.contains(&**word)))
    }

    fn note_rule(&mut self, rule: &'a Rule) {
        self.marks.extend(rule.tagged.as_deref());
        rule.slots.iter().filter(|_| !rule.items.is_empty()).for_each(|slot| self.slots[*slot as usize] = true);
        let of_actions = rule.actions.nested().into_iter().flat_map(|action| &action.condition);
        rule.condition.iter().chain(of_actions).for_each(|condition| self.note(condition));
    }

    fn note(&mut self, condition: &'a Condition) {
        each_test(self.kind.cx, condition, &mut |test| match test {
            Test::Tagged(words) => self.marks.extend(words.iter().map(String::as_str)),
            Test::Holding(_) | Test::Carrying(_) => self.slots[Slot::Mainhand as usize..].fill(true),
            Test::Wearing(_) => self.slots[..Slot::ARMOR.len()].fill(true),
            _ => {}
        });
    }

    /// Of those that no rule replaces.
    pub(super) fn average(&self, scene: Scene) -> Option<f64> {
        let (kind, limits) = (self.kind, AttributeFacts::of(self.attribute)?);
        let rolls = self.rolls.iter().map(|(_, roll)| (roll.base, roll.cap)).collect();
        let first =
            Outcome { bearing: kind.newborn(), rolls, effects: [0; 5], has_amount: false, total: [0, 0, FINE as i64] };
        let mut all = vec![(first, 1.0)];
        let lines = kind.page.lines.iter().filter(|line| line.stat.attribute.short() == self.attribute);
        for (amount, condition) in lines.filter_map(|line| line.change.as_ref()) {
            let change = |mut outcome: Outcome| {
                outcome.add(*amount, 1.0);
                vec![(outcome, 1.0)]
            };
            all = branch(all, |it| scene.holds(condition.as_ref(), &it.bearing), change);
        }
        for rule in &self.rules {
            all.iter_mut().for_each(|(outcome, _)| outcome.has_amount = false);
            for slot in rule.slots.iter().flat_map(|slot| std::iter::repeat_n(*slot, rule.times as usize)) {
                all = branch(all, |it| odds(scene, rule, slot, &it.bearing), |it| self.apply(scene, rule, slot, it));
            }
        }
        let (mut sum, mut weight) = (0.0, 0.0);
        for (mut outcome, chance) in all {
            for ((_, on, value, operation), level) in EFFECTS.into_iter().zip(outcome.effects) {
                outcome.add(Amount { value, operation }, if on == self.attribute { level.into() } else { 0.0 });
            }
            let base = kind.base(self.attribute, outcome.bearing.size)?;
            for (rolled, share) in self.roll(scene, outcome) {
                let [added, of_base, factor] = rolled.total.map(|step| step as f64 / FINE);
                sum += chance * share * ((base + added) * (1.0 + of_base) * factor).clamp(limits.min, limits.max);
                weight += chance * share;
            }
        }
        let (skipped, stays) = (kind.skipped(scene), kind.stays(scene));
        let untouched = if stays > 0.0 { skipped / stays } else { 0.0 };
        Some(untouched * kind.usual(self.attribute)? + (1.0 - untouched) * sum / weight)
    }

    fn apply(&self, scene: Scene, rule: &Rule, slot: Slot, mut outcome: Outcome) -> Outcomes {
        let amount = rule.stats.iter().find(|(stat, _)| stat.attribute.short() == self.attribute);
        if let Some((_, amount)) = amount.filter(|_| !outcome.has_amount) {
            outcome.add(*amount, 1.0);
            outcome.has_amount = true;
        }
        for ((stat, _), (base, cap)) in self.rolls.iter().zip(&mut outcome.rolls) {
            if let Some(change) = rule.rolls.get(&stat.name) {
                (*base, *cap) = (change.base.map_or(*base, |n| n.0) + change.more.0, change.cap.map_or(*cap, |n| n.0));
            }
        }
        for ((name, ..), held) in EFFECTS.iter().zip(&mut outcome.effects) {
            *held = rule.effects.iter().filter(|(id, _)| id.short() == *name).fold(*held, |most, it| most.max(it.1));
        }
        if rule.grow_to.is_some_and(|most| (i32::from(self.kind.is_cube())..most).contains(&outcome.bearing.size)) {
            outcome.bearing.size += 1;
        }
        let items = match rule.equip.as_deref().filter(|_| self.slots[slot as usize]) {
            None => return self.act(scene, &rule.actions, vec![(outcome, 1.0)]),
            Some(Equip::Nothing) => vec![(None, 1.0)],
            Some(Equip::Gear(id)) => gear::drawn(scene, id, slot, &outcome.bearing),
        };
        let holding = |(item, share)| {
            let mut outcome = outcome.clone();
            outcome.bearing.slots[slot as usize] = item;
            (outcome, share)
        };
        self.act(scene, &rule.actions, items.into_iter().map(holding).collect())
    }

    /// Only the tags that actions add can bear on later rules.
    fn act(&self, scene: Scene, actions: &Actions, all: Outcomes) -> Outcomes {
        let each =
            |all: Outcomes, action| merged(all.into_iter().flat_map(|it| self.act_once(scene, action, it)).collect());
        actions.list.iter().fold(all, each)
    }

    fn act_once(&self, scene: Scene, action: &Action, (outcome, chance): (Outcome, f64)) -> Outcomes {
        let holds = scene.holds(action.condition.as_ref(), &outcome.bearing);
        let (mut done, left) = ((outcome.clone(), chance * holds), vec![(outcome, chance * (1.0 - holds))]);
        let done = match &action.verb {
            Verb::Tag(word) if self.marks.contains(&**word) => {
                done.0.bearing.marks.insert(word.clone());
                vec![done]
            }
            Verb::Do(inner) => self.act(scene, inner, vec![done]),
            Verb::OneOf(options) => {
                let total: f64 = options.list.iter().map(|option| f64::from(option.weight)).sum();
                let drawn =
                    |it: &Action| self.act_once(scene, it, (done.0.clone(), done.1 * f64::from(it.weight) / total));
                options.list.iter().flat_map(drawn).collect()
            }
            _ => vec![done],
        };
        [done, action.otherwise.iter().fold(left, |left, otherwise| self.act(scene, otherwise, left))].concat()
    }

    fn roll(&self, scene: Scene, outcome: Outcome) -> Outcomes {
        let mut all = vec![(outcome, 1.0)];
        for (index, (stat, roll)) in self.rolls.iter().enumerate() {
            let rolled = |outcome: Outcome| {
                let ((base, cap), mut all) = (outcome.rolls[index], Vec::new());
                for (points, chance) in points(base, cap, scene.difficulty).into_iter().enumerate() {
                    all.push((outcome.clone(), chance));
                    all[points].0.add(stat.per_point, points as f64);
                }
                all
            };
            all = branch(all, |it| scene.holds(roll.condition.as_ref(), &it.bearing), rolled);
        }
        all
    }
}

/// The chance of each number of points: the heads in `base` tosses, times the difficulty, rounded down and capped.
fn points(base: i32, cap: i32, difficulty: i32) -> Vec<f64> {
    let of = |heads: i32| (i64::from(heads) * i64::from(difficulty) / 100).min(cap.into()) as usize;
    let (mut log_chance, mut chances) = (f64::from(base) * 0.5_f64.ln(), vec![0.0; of(base) + 1]);
    for heads in 0..=base {
        chances[of(heads)] += log_chance.exp();
        log_chance += (f64::from(base - heads) / f64::from(heads + 1)).ln();
    }
    chances
}
