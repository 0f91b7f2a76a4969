//! The settings that shape floors and plans, with their names resolved.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::design::{Design, Obstacle};
use super::fixture::{Fixture, stack_nbt};
use super::former;
use super::outline::Outline;
use crate::lower::Builder;
use crate::pack::{LootSource, Pool, Resource, snbt};
use crate::spec::tables::title_case;
use crate::spec::towers::{Settings, Tier};
use crate::spec::values::{Chance, Interval, Name, Spanned};
use crate::spec::{Entry, ItemRef};

const OBSTACLES: [(&str, Obstacle); 9] = [
    ("plate_door", Obstacle::PlateDoor),
    ("lever_door", Obstacle::LeverDoor),
    ("arrow", Obstacle::Arrow),
    ("gauntlet", Obstacle::Gauntlet),
    ("bounce", Obstacle::Bounce),
    ("fall", Obstacle::Fall),
    ("tnt", Obstacle::Tnt),
    ("hazard", Obstacle::Hazard),
    ("scanner_door", Obstacle::ScannerDoor),
];

pub struct Rules<'a> {
    pub settings: &'a Settings,
    pub tiers: Vec<Rung<'a>>,
    pub outline: Outline,
    /// What ends the ids of spines.
    pub suffix: String,
    pub exit_word: Nbt,
    /// Everything that floors and plans are made from.
    pub memo_key: String,
}

pub struct Rung<'a> {
    pub spec: &'a Entry<Tier>,
    pub design: Design,
    /// What ends the ids of its mazes.
    pub suffix: String,
    pub stock: Stock,
}

/// What a tier's traps are filled with. It moves no wall.
#[derive(Clone, Debug)]
pub struct Stock {
    pub specials: Vec<Shot>,
    pub hazards: Vec<Fixture>,
    pub pits: Vec<Fixture>,
    /// A loot table that gives the item.
    pub toll: Option<Id>,
    pub gauntlet_ticks: i32,
    pub double_plates: bool,
}

#[derive(Clone, Debug)]
pub enum Shot {
    Potion(Id),
    Arrow(Nbt),
}

impl Shot {
    /// The entity and its NBT.
    pub fn projectile(&self, lingers: bool) -> (&'static str, Nbt) {
        match self {
            Self::Arrow(stack) => ("minecraft:arrow", compound! { "item" => stack.clone() }.into()),
            Self::Potion(potion) => {
                let id = if lingers { "minecraft:lingering_potion" } else { "minecraft:splash_potion" };
                let components = compound! { "minecraft:potion_contents" => compound! { "potion" => potion } };
                (id, compound! { "Item" => compound! { "id" => id, "count" => 1, "components" => components } }.into())
            }
        }
    }
}

/// Each thing that is made has its own randomness, so that adding a tower type changes no other.
pub fn rng(seed: i32, name: &str) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64((seed as u64) << 32 | Id::vanilla(name).stable_hash() as u64)
}

pub fn chance(given: Option<Chance>, default: f64) -> f64 {
    given.map_or(default, |chance| chance.0)
}

pub fn range(given: &Option<Spanned<Interval>>, default: i32) -> RangeInclusive<i32> {
    given.as_ref().map_or(default..=default, |interval| interval.min..=interval.max)
}

impl<'a> Rules<'a> {
    /// `numbers` has that of each tier.
    pub fn new(builder: &mut Builder<'a>, settings: &'a Settings, numbers: &[usize]) -> Self {
        let (spec, minis) = (&builder.cx.spec.towers, &settings.minis);
        let has_scanners = settings.scanner_doors && settings.scanner.is_some();
        let obstacles = spec.traps.entries.iter().filter_map(|trap| {
            let Some((_, kind)) = OBSTACLES.iter().find(|(name, _)| *name == trap.id) else {
                let error = Diagnostic::error(&trap.span, format!("unknown kind of trap `{}`", trap.id));
                builder.report(error.maybe_hint(suggest::hint(&trap.id, OBSTACLES.map(|(name, _)| name))));
                return None;
            };
            Some((*kind, trap.weight.map_or(1, |weight| weight.0 as u16), builder.tier(&trap.from)))
        });
        let obstacles: Vec<_> = obstacles.filter(|(_, weight, _)| *weight > 0).collect();
        let rung = |(level, tier): (usize, &'a Entry<Tier>)| {
            let traps = obstacles.iter().filter(|(.., from)| *from <= level).map(|(kind, weight, _)| (*kind, *weight));
            let (stock, toll) = stock(builder, tier, has_scanners);
            (Design::new(numbers[level], settings, tier, traps.collect(), toll), stock)
        };
        let (designs, stocks): (Vec<_>, Vec<_>) = spec.tiers.entries.iter().enumerate().map(rung).unzip();
        let (lock, outline) = (&builder.cx.spec.lock, Outline::new(settings));
        let suffixes = former::suffixes(lock, &designs);
        let suffix = former::suffixes(lock, std::slice::from_ref(&outline)).concat();
        let rungs = spec.tiers.entries.iter().zip(designs).zip(suffixes).zip(stocks);
        let tiers: Vec<_> =
            rungs.map(|(((spec, design), suffix), stock)| Rung { spec, design, suffix, stock }).collect();
        builder.limit(&minis.tries, 0..=8);
        builder.limit(&minis.bridge, 5..=10);
        builder.limit(&settings.spawners.delay, 1..=1_000_000);
        let weights = &outline.storeys;
        if let Some(list) = minis.storeys.as_ref().filter(|_| weights.len() > 8 || weights.iter().all(|n| *n == 0)) {
            builder.error(&list.span, "expected up to 8 weights, and one above 0");
        }
        let exit_word = snbt(&builder.text("tower", "word/exit", settings.words.exit.as_deref().unwrap_or("Exit")));

        let spans = spec.tiers.entries.iter().map(|tier| &tier.span);
        let spans = spans.chain(spec.traps.entries.iter().map(|trap| &trap.span));
        let mut files: Vec<_> =
            spans.chain(spec.settings.iter().map(|all| &all.span)).map(|at| &*at.source.text).collect();
        files.dedup();
        let resolved: Vec<_> = tiers.iter().map(|tier| (&tier.design, &tier.suffix, &tier.stock)).collect();
        let memo_key = format!("{} {} {resolved:?} {}", builder.namespace(), builder.cx.facts.version, files.concat());
        Self { settings, tiers, outline, suffix, exit_word, memo_key }
    }

    pub fn raised(&self, tier: usize, steps: i32) -> usize {
        (tier + steps as usize).min(self.tiers.len() - 1)
    }
}

/// With the name of the tier's toll.
fn stock(builder: &mut Builder, tier: &Entry<Tier>, has_scanners: bool) -> (Stock, Option<String>) {
    builder.limit(&tier.floors, 2..=100);
    builder.limit(&tier.spawners, 0..=5);
    builder.limit(&tier.shots, 1..=1000);
    let shot = |name: &Name| match Id::parse(name).filter(|id| builder.cx.facts.has("potion", id)) {
        Some(potion) => Some(Shot::Potion(potion)),
        None => builder.stack(name).map(|stack| Shot::Arrow(stack_nbt(&stack).into())),
    };
    let specials = tier.specials.0.iter().filter_map(shot).collect();
    let [hazards, pits] =
        [&tier.hazards, &tier.pits].map(|names| names.0.iter().filter_map(|name| builder.fixture(name)).collect());
    let toll = tier.toll.as_ref().filter(|_| has_scanners).and_then(|item| {
        let table = builder.one_item(&format!("tower/toll/{}", tier.id), item)?;
        let name = match builder.take(builder.cx.names.item(item))? {
            ItemRef::Vanilla(id) => title_case(id.path()),
            ItemRef::Custom(id) => builder.cx.spec.items.get(&id)?.display_name(),
        };
        Some((table, name))
    });
    let ((toll, name), gauntlet_ticks) = (toll.unzip(), tier.gauntlet_ticks.map_or(5, |ticks| ticks.0));
    (Stock { specials, hazards, pits, toll, gauntlet_ticks, double_plates: tier.double_plates }, name)
}

impl Builder<'_> {
    /// Its place on the ladder; the lowest if there is no name, or after an error.
    pub(super) fn tier(&mut self, name: &Option<Name>) -> usize {
        let tiers = &self.cx.spec.towers.tiers;
        let found = name.as_ref().filter(|name| self.own_entry("tier", tiers, name, "tier").is_some());
        found.and_then(|name| tiers.entries.iter().position(|tier| tier.id == name.value)).unwrap_or(0)
    }

    pub(super) fn limit(&mut self, given: &Option<Spanned<Interval>>, limits: RangeInclusive<i32>) {
        if let Some(given) = given.as_ref().filter(|given| !limits.contains(&given.min) || !limits.contains(&given.max))
        {
            self.error(&given.span, format!("expected a number from {} to {}", limits.start(), limits.end()));
        }
    }

    /// Adds a loot table that gives one of the item.
    pub(super) fn one_item(&mut self, path: &str, item: &Name) -> Option<Id> {
        let pool = Pool::once(vec![LootSource::Item(self.stack(item)?).into()]);
        Some(self.add(path, Resource::LootTable(vec![pool])))
    }
}
