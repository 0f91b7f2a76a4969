//! The page of mobs.

use indexmap::IndexMap;
use rayon::prelude::*;
use twinec_game::Id;

use super::page::{Figures, StatFigures};
use super::places::{self, Place, Scene};
use super::stats::Kind;
use super::words::{self, Named};
use super::{Book, Card, Cell, Chart, Context, Line, Page, Part, gear};
use crate::model::Entry;
use crate::model::conditions::Condition;
use crate::model::guide::Described;
use crate::model::mobs::{self, Equip, NewMobs, Rule, Slot, Stuff};

/// Figures are given for each of these steps of difficulty.
const STEP: usize = 10;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let (cx, all): (&Book, _) = (cx, &cx.model.mobs);
    let places = places::places(cx);
    let kinds = places::kinds(cx, &places, conditions(cx));
    let mut mobs: Vec<_> =
        all.pages.entries.iter().flat_map(|page| page.mobs.iter().map(move |mob| (mob, page))).collect();
    mobs.sort_by_cached_key(|(mob, _)| cx.name_of("entity_type", mob));
    let cards: Vec<_> = mobs.par_iter().map(|(mob, page)| card(cx, mob, page, &kinds, &places)).collect();
    let note = "Each figure is the average of a new adult at that difficulty, by day in clear weather, without what \
                its weapon and armour add. Slimes and magma cubes start at medium size. Babies and other special \
                cases are under each mob's rules.";
    let mut page = Page::new("mobs", "Mobs", "How strong each mob is, biome by biome.").note(note).cards(cards);
    let numbered =
        kinds.iter().enumerate().flat_map(|(kind, alike)| alike.iter().map(move |it| (it.name.clone(), kind)));
    page.places = numbered.filter(|(name, _)| !name.is_empty()).collect();
    page.places.sort();
    vec![page, groups(cx), gear::page(cx)]
}

/// All that can make one place differ from another.
pub(super) fn conditions<'a>(cx: &Book<'a>) -> Vec<&'a Condition> {
    let (all, mut found) = (&cx.model.mobs, Vec::new());
    for page in &all.pages.entries {
        found.extend(&page.skip_if);
        found.extend(page.lines.iter().filter_map(|line| line.change.as_ref()?.1.as_ref()));
        found.extend(page.lines.iter().filter_map(|line| line.roll.as_ref()?.condition.as_ref()));
    }
    for rule in &all.rules.entries {
        found.extend(rule.condition.iter().chain(rule.actions.nested().into_iter().flat_map(|it| &it.condition)));
    }
    for gear in &all.gear.entries {
        if let Stuff::Picked { materials, kinds } = &gear.stuff {
            found.extend(materials.iter().chain(kinds).flat_map(|pick| &pick.condition));
        }
    }
    found
}

fn anchor(mob: &Id) -> String {
    if mob.is_vanilla() { mob.path().into() } else { format!("creature-{}", mob.path()) }
}

/// For a mob that has a page.
pub(super) fn link(cx: &Book, mob: &Id) -> Cell {
    Cell::link(cx.name_of("entity_type", mob), "mobs", &anchor(mob))
}

fn card<'a>(cx: &Book<'a>, mob: &'a Id, page: &'a mobs::Page, kinds: &[Vec<&Place>], places: &[Place]) -> Card {
    let rules: Vec<_> = cx.model.mobs.rules.entries.iter().filter(|rule| rule.mobs.contains(mob)).collect();
    let figures = figures(&Kind::new(cx, mob, page), kinds, &Vec::from_iter((0..=100).step_by(STEP)));
    let charts: Vec<_> = figures.stats.iter().map(|stat| Part::Chart(chart(stat, &figures, kinds, places))).collect();
    let rows: Vec<_> = rules.iter().filter_map(|rule| row(cx, rule)).collect();
    let spared = page.skip_if.as_ref().map(|condition| words::sentence(words::condition(cx, condition)));
    Card::new(anchor(mob), cx.name_of("entity_type", mob))
        .with(Part::Figures(figures))
        .folded("Curves", |card| charts.into_iter().fold(card, Card::with))
        .folded(format!("Rules ({})", rows.len()), |card| {
            card.table(["Where and when", "Chance", "What happens"], rows).facts([("Left as it is", spared.into())])
        })
}

pub(super) fn figures(kind: &Kind, kinds: &[Vec<&Place>], difficulties: &[i32]) -> Figures {
    let table = |figure: &dyn Fn(Scene) -> Option<f64>| -> Option<Vec<Vec<f64>>> {
        let at = |place, difficulty| figure(Scene { cx: kind.cx, place, mob: &kind.body, difficulty });
        // Five digits are more than the page shows.
        let rounded = |n: f64| format!("{n:.4e}").parse().ok();
        kinds.iter().map(|alike| difficulties.iter().map(|it| rounded(at(alike[0], *it)?)).collect()).collect()
    };
    let of_rules = kind.rules.iter().flat_map(|rule| &rule.stats).map(|(stat, _)| stat);
    let mut attributes = IndexMap::new();
    for stat in kind.page.lines.iter().map(|line| &line.stat).chain(of_rules) {
        attributes.entry(stat.attribute.short()).or_insert_with(|| stat.name.name());
    }
    // Every mob has health, and so a table that says where it is replaced.
    attributes.entry("max_health").or_insert_with(|| "Health".into());
    // `Creeper.doHurtTarget` deals no damage.
    attributes.retain(|attribute, _| (kind.body.short(), *attribute) != ("creeper", "attack_damage"));
    let stat = |(attribute, name): (&str, String)| {
        let (usual, reckoning) = (kind.usual(attribute)?, kind.reckoning(attribute));
        let averages = table(&|scene| reckoning.average(scene))?;
        let is_changed = averages.iter().flatten().any(|it| (it - usual).abs() > 1e-4 * usual.abs());
        (is_changed || attribute == "max_health").then(|| StatFigures {
            name,
            attribute: attribute.into(),
            usual,
            averages,
        })
    };
    let stats = attributes.into_iter().filter_map(stat).collect();
    Figures { stays: table(&|scene| Some(kind.stays(scene))).unwrap_or_default(), stats }
}

/// Places that agree share a line, and one where the mob never stays has none.
fn chart(stat: &StatFigures, figures: &Figures, kinds: &[Vec<&Place>], places: &[Place]) -> Chart {
    let mut alike = IndexMap::<_, Vec<&Place>>::new();
    for ((averages, stays), kind) in stat.averages.iter().zip(&figures.stays).zip(kinds) {
        if stays.iter().any(|share| *share > 0.0) {
            alike.entry(Vec::from_iter(averages.iter().map(|n| n.to_bits()))).or_default().extend(kind);
        }
    }
    let line = |(averages, alike): (Vec<u64>, Vec<&Place>)| Line {
        label: match alike[0].name.is_empty() {
            true if alike.len() == places.len() => "Everywhere".into(),
            true => "Elsewhere".into(),
            false => places::label(&alike, places),
        },
        choices: alike.iter().map(|place| place.name.clone()).collect(),
        points: (0..=100).step_by(STEP).map(f64::from).zip(averages.into_iter().map(f64::from_bits)).collect(),
    };
    Chart { title: stat.name.clone(), x_label: "Difficulty".into(), lines: alike.into_iter().map(line).collect() }
}

fn slot_name(slot: &Slot) -> String {
    ["head", "chest", "legs", "feet", "hand", "off hand"][*slot as usize].into()
}

fn row(cx: &Book, rule: &Entry<Rule>) -> Option<Vec<Cell>> {
    let described = cx.description(Described::Rule, &rule.id);
    if described == Some("") {
        return None;
    }
    let when = [
        rule.tagged.as_ref().map(|word| words::mark(cx, word)),
        rule.data.as_ref().map(|path| words::nbt(cx, path, "of a certain sort")),
        (!rule.items.is_empty()).then(|| format!("with {}", cx.any_item(&rule.items))),
        rule.condition.as_ref().map(|condition| words::condition(cx, condition)),
    ];
    let when = words::joined(when.into_iter().flatten(), ", ");
    let when = match &rule.group {
        Some(group) => {
            [Cell::link(format!("{} places", group.name()), "biomes", group), when.into()].into_iter().collect()
        }
        None if when.is_empty() => "Anywhere".into(),
        None => words::sentence(when).into(),
    };
    let slots = words::listed(rule.slots.iter().map(slot_name), "and");
    let chance = [
        Some(if rule.chance.is_certain() { "Always".into() } else { words::sentence(words::chance(rule.chance)) }),
        (rule.times > 1).then(|| format!("tried {} times", rule.times)),
        (rule.slots.len() > 1).then(|| format!("for each of {slots}")),
        (rule.slots.len() == 1 && rule.slots != [Slot::Mainhand]).then(|| format!("for the {slots}")),
    ];
    let gets = rule.equip.as_deref().map(|equip| match equip {
        Equip::Nothing => "Has nothing there".into(),
        Equip::Gear(id) => Cell::phrase(["Gets".into(), gear::link(id)]),
    });
    let what = Cell::lines(
        gets.into_iter().chain(changes(cx, rule, described).into_iter().map(|it| words::sentence(it).into())),
    );
    (!what.is_empty()).then(|| vec![when, words::joined(chance.into_iter().flatten(), ", ").into(), what])
}

fn changes(cx: &Book, rule: &Rule, described: Option<&str>) -> Vec<String> {
    let new = |verb: &str, mobs: &NewMobs| {
        let name = mobs.mob.as_ref().map_or("of its kind".into(), |mob| cx.name_of("entity_type", mob));
        let mark = mobs.tag.as_ref().map(|word| words::mark(cx, word)).filter(|words| !words.is_empty());
        format!("{verb} {} {name}{}", mobs.count, mark.map(|mark| format!(" ({mark})")).unwrap_or_default())
    };
    let stats = rule.stats.iter().map(|(stat, by)| format!("{} {}", stat.name.name(), words::amount(*by)));
    let mut all = vec![stats.collect::<Vec<_>>().join(", ")];
    all.extend(rule.rolls.iter().map(|(stat, change)| match (change.base, change.cap) {
        (_, Some(cap)) if cap.0 == 0 => format!("{} does not grow with difficulty", stat.name()),
        (None, None) => format!("{} grows faster with difficulty", stat.name()),
        _ => format!("{} grows differently with difficulty", stat.name()),
    }));
    all.extend(rule.effects.iter().map(|(effect, level)| format!("has {}", words::effect(effect, *level))));
    all.extend(
        rule.enchant.iter().map(|(id, it)| format!("it gets {} {}", cx.name_of("enchantment", id), words::levels(it))),
    );
    all.extend(rule.drops.map(|chance| format!("its chance to drop is {}", words::chance(chance))));
    all.extend(rule.grow_to.map(|_| "grows a size".into()));
    all.extend(rule.bring.as_ref().map(|mobs| new("brings", mobs)));
    all.extend(rule.replace.as_ref().map(|mobs| new("is replaced by", mobs)));
    match described {
        Some(words) => all.push(words.into()),
        None => {
            all.extend(rule.nbt.as_ref().map(|nbt| words::nbt(cx, nbt, "is changed in a special way")));
            let on_hit = Some(words::actions(cx, &rule.on_hit)).filter(|words| !words.is_empty());
            all.extend(on_hit.map(|words| format!("its hit: {words}")));
            all.push(words::actions(cx, &rule.actions));
        }
    }
    all
}

fn groups(cx: &Book) -> Page {
    let cards = cx.model.groups.entries.iter().map(|group| {
        let biomes = cx.model.names.all_members("worldgen/biome", &group.biomes);
        let rules = cx.model.mobs.rules.entries.iter().filter(|rule| rule.group.as_ref() == Some(&group.id));
        let rows = rules.filter_map(|rule| {
            let mobs = if rule.is_for_all { "All".into() } else { rule.mobs.iter().map(|mob| link(cx, mob)).collect() };
            let [Cell::Many(mut when), chance, what] = <[Cell; 3]>::try_from(row(cx, rule)?).ok()? else { return None };
            when[0] = mobs;
            Some(vec![Cell::lines(when), chance, what])
        });
        let rows: Vec<_> = rows.collect();
        Card::new(&group.id, format!("{} places", group.id.name()))
            .facts([
                ("Biomes", biomes.iter().map(|biome| biome.name().into()).collect()),
                ("Only", group.condition.as_ref().map(|it| words::sentence(words::condition(cx, it))).into()),
                ("Comes first", group.exclusive.then_some("No other group counts here").into()),
            ])
            .folded(format!("Rules ({})", rows.len()), |card| card.table(["Mobs", "Chance", "What happens"], rows))
    });
    Page::new("biomes", "Biomes", "The kinds of place in which mobs differ.").cards(cards)
}
