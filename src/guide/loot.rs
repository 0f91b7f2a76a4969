//! The page of loot tables, with the exact odds of each item.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use twinec_game::Id;

use super::{Card, Cell, Context, Page, words};
use crate::spec::tables::{Condition, Enchant, Loot, LootEntry, title_case};
use crate::spec::values::{Interval, Name, Spanned};

/// Tables within tables are followed this far, which also ends a loop.
const DEEPEST: usize = 32;

/// An item or another pack's table, and what else is true of it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Prize {
    name: Name,
    is_table: bool,
    notes: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Odds {
    /// Of at least one.
    chance: f64,
    mean: f64,
}

type Prizes = IndexMap<Prize, Odds>;

struct Tables<'a> {
    cx: &'a Context<'a>,
    known: FxHashMap<&'a str, Prizes>,
    depth: usize,
}

pub fn page(cx: &Context) -> Page {
    let mut tables = Tables { cx, known: FxHashMap::default(), depth: 0 };
    let cards = cx.spec.loot.entries.iter().map(|table| {
        let mut prizes = tables.table(&table.id);
        prizes.sort_by(|_, a, _, b| b.chance.total_cmp(&a.chance));
        let row = |(prize, odds): (Prize, Odds)| {
            let what = if prize.is_table { cx.loot(&prize.name) } else { cx.item(&prize.name, 1) };
            let what = Cell::Many(vec![what, prize.notes.join("; ").into()]);
            vec![what, words::percent(odds.chance).into(), words::number(odds.mean).into()]
        };
        let rolls = table.rolls.as_ref().filter(|_| table.pools.is_empty()).map(|rolls| words::range(rolls.value));
        let card = Card::new(&table.id, title_case(&table.id)).facts([("Draws", rolls.into())]);
        card.table(["Item", "Chance", "Average"], prizes.into_iter().map(row).collect())
    });
    let intro = "The chance that one use of a table gives the item at all, and how many it gives on average. \
                 The figures are for no Looting and difficulty 100, with every other condition met.";
    Page::new("loot", "Loot", intro).cards(cards)
}

/// Each table, each item that it can give, and the chance.
pub fn sources<'a>(cx: &'a Context) -> Vec<(&'a str, Id, f64)> {
    let (mut tables, mut found) = (Tables { cx, known: FxHashMap::default(), depth: 0 }, Vec::new());
    for table in &cx.spec.loot.entries {
        let mut best = IndexMap::<Id, f64>::new();
        for (prize, odds) in tables.table(&table.id).iter().filter(|(prize, _)| !prize.is_table) {
            if let Ok(item) = cx.names.id("item", &prize.name) {
                let chance = best.entry(item).or_default();
                *chance = chance.max(odds.chance);
            }
        }
        found.extend(best.into_iter().map(|(item, chance)| (&*table.id, item, chance)));
    }
    found
}

impl<'a> Tables<'a> {
    fn table(&mut self, id: &str) -> Prizes {
        let Some(table) = self.cx.spec.loot.get(id).filter(|_| self.depth < DEEPEST) else { return Prizes::new() };
        if !self.known.contains_key(id) {
            self.depth += 1;
            let prizes = self.pools(table);
            self.depth -= 1;
            self.known.insert(&table.id, prizes);
        }
        self.known[id].clone()
    }

    fn pools(&mut self, loot: &Loot) -> Prizes {
        let rolls = loot.rolls.as_ref().map_or(Interval { min: 1, max: 1 }, |rolls| rolls.value);
        let mut all = self.draw(&loot.entries);
        for odds in all.values_mut() {
            let none = mean_over(rolls, |rolls| (1.0 - odds.chance).powi(rolls));
            *odds = Odds { chance: 1.0 - none, mean: odds.mean * mean_over(rolls, f64::from) };
        }
        for (prize, more) in loot.pools.iter().flat_map(|pool| self.pools(pool)) {
            let odds = all.entry(prize).or_default();
            *odds = Odds { chance: 1.0 - (1.0 - odds.chance) * (1.0 - more.chance), mean: odds.mean + more.mean };
        }
        let (chance, note) = split(loot.condition.as_ref());
        scaled(all, chance, note.into_iter().collect()).collect()
    }

    /// One roll of a pool.
    fn draw(&mut self, entries: &[Spanned<LootEntry>]) -> Prizes {
        let weighed = |entry: &Spanned<LootEntry>| {
            (f64::from(entry.weight.map_or(1, |weight| weight.0)), split(entry.condition.as_ref()).0)
        };
        let mut all = Prizes::new();
        for (entry, share) in entries.iter().zip(shares(&entries.iter().map(weighed).collect::<Vec<_>>())) {
            for (prize, more) in scaled(self.entry(entry), share, notes(entry)) {
                let odds = all.entry(prize).or_default();
                *odds = Odds { chance: odds.chance + more.chance, mean: odds.mean + more.mean };
            }
        }
        all
    }

    /// What an entry gives once it is drawn.
    fn entry(&mut self, entry: &LootEntry) -> Prizes {
        let only = |name: &Name, is_table| {
            Prizes::from([(Prize { name: name.clone(), is_table, notes: Vec::new() }, Odds { chance: 1.0, mean: 1.0 })])
        };
        let mut prizes = match (&entry.item, &entry.loot, &entry.one_of) {
            (Some(item), ..) => only(item, false),
            (_, Some(table), _) => self.cx.own_loot(table).map_or_else(|| only(table, true), |own| self.table(own)),
            (.., Some(options)) => self.draw(options),
            _ => Prizes::new(),
        };
        if let Some(count) = &entry.count {
            for odds in prizes.values_mut() {
                let some = mean_over(count.value, |count| f64::from(count > 0));
                *odds = Odds { chance: odds.chance * some, mean: odds.chance * mean_over(count.value, f64::from) };
            }
        }
        prizes
    }
}

fn mean_over(range: Interval, value: impl Fn(i32) -> f64) -> f64 {
    (range.min..=range.max).map(value).sum::<f64>() / f64::from(range.max - range.min + 1)
}

fn scaled(prizes: Prizes, by: f64, notes: Vec<String>) -> impl Iterator<Item = (Prize, Odds)> {
    prizes.into_iter().map(move |(mut prize, odds)| {
        prize.notes.extend(notes.iter().cloned());
        (prize, Odds { chance: odds.chance * by, mean: odds.mean * by })
    })
}

/// A condition's plain chance, and the rest of it in words.
fn split(condition: Option<&Condition>) -> (f64, Option<String>) {
    let Some(condition) = condition else { return (1.0, None) };
    let rest = words::condition(&Condition { chance: None, ..condition.clone() });
    (
        condition.chance.as_ref().map_or(1.0, |odds| odds.rate.min(1.0)),
        (!rest.is_empty()).then(|| format!("only {rest}")),
    )
}

fn notes(entry: &LootEntry) -> Vec<String> {
    let enchant = entry.enchant.as_ref().map(|enchant| match enchant {
        Enchant::Random => "enchanted at random".into(),
        Enchant::Named(name) => format!("with {}", words::name(name)),
        Enchant::Levels(levels) => format!("enchanted at level {}", words::range(*levels)),
    });
    let looting = entry.looting.map(|most| format!("up to {} more a level of Looting", most.0));
    [enchant, looting, split(entry.condition.as_ref()).1].into_iter().flatten().collect()
}

/// The chance that each entry is drawn, from its weight and its chance of taking part.
///
/// An entry that drops out leaves its share to the others. To avoid going through every subset, the draw is taken as
/// a race in which each entry arrives at a rate of its weight, and integrated over the logarithm of time.
fn shares(entries: &[(f64, f64)]) -> Vec<f64> {
    if entries.iter().all(|(_, chance)| *chance == 1.0) {
        let total: f64 = entries.iter().map(|(weight, _)| weight).sum();
        return entries.iter().map(|(weight, _)| weight / total).collect();
    }
    const STEP: f64 = 0.25;
    let mut shares = vec![0.0; entries.len()];
    for time in (-200..16).map(|step| (f64::from(step) * STEP).exp()) {
        let waiting = |(weight, chance): &(f64, f64)| chance * (-weight * time).exp();
        let not_in = |entry: &(f64, f64)| 1.0 - entry.1 + waiting(entry);
        let none_in: f64 = entries.iter().map(not_in).product();
        for (share, entry) in shares.iter_mut().zip(entries).filter(|_| none_in > 0.0) {
            *share += entry.0 * waiting(entry) * none_in / not_in(entry) * time * STEP;
        }
    }
    shares
}
