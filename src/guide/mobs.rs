//! The pages of mobs and of the modifiers on their gear.

use indexmap::IndexMap;
use rayon::prelude::*;
use twinec_game::Id;

use super::stats::{Place, Scene, places};
use super::{Card, Cell, Chart, Context, Line, Page, Part, words};
use crate::spec::Entry;
use crate::spec::tables::{Mob, NewMobs, Rule, Stat, title_case};
use crate::spec::values::Name;

pub fn page(cx: &Context) -> Page {
    let (places, spec) = (places(cx), cx.spec);
    let rules: Vec<_> = spec.rules.entries.iter().map(|rule| (rule, cx.members("entity_type", &rule.mobs.0))).collect();
    let mut mobs = IndexMap::new();
    for page in &spec.mobs.entries {
        let own = [page.id_as_name()];
        let types = cx.members("entity_type", if page.types.0.is_empty() { &own } else { &page.types.0 });
        mobs.extend(types.into_iter().map(|mob| (mob, page)));
    }
    mobs.sort_keys();
    let card = |(mob, page): &(Id, &Entry<Mob>)| {
        let own = rules.iter().filter(|(rule, mobs)| rule.mobs.0.is_empty() || mobs.contains(mob));
        card(cx, mob, page, &own.map(|(rule, _)| &rule.value).collect::<Vec<_>>(), &places)
    };
    let intro = "Each curve is the average of an adult with empty hands, by day, before any armour or weapon. \
                 Rules for other cases are listed under the curves.";
    let cards: Vec<_> = Vec::from_iter(mobs).par_iter().map(card).collect();
    let mut page = Page::new("mobs", "Mobs", intro).cards(cards);
    let mut names: Vec<_> = places[1..].iter().map(|place| place.name.clone()).collect();
    names.sort();
    page.chooser = Some(("Biome".into(), names));
    page
}

fn card(cx: &Context, mob: &Id, page: &Mob, rules: &[&Rule], places: &[Place]) -> Card {
    let stats = page.stats.iter().map(|(name, _)| name).chain(rules.iter().flat_map(|rule| rule.stats.keys()));
    let mut attributes = IndexMap::new();
    for name in stats {
        attributes.entry(words::path(Stat::meaning(name, &cx.spec.stats).0)).or_insert(name);
    }
    let chart = |(attribute, stat): (&str, &Name)| {
        let touches = |rule: &&Rule| !rule.stats.is_empty() || !rule.rolls.is_empty();
        let rules: Vec<_> = rules.iter().copied().filter(touches).collect();
        let average = |place: &Place, difficulty| Scene { cx, place, mob, difficulty }.average(attribute, page, &rules);
        // Places that agree at three difficulties share a line.
        let mut alike = IndexMap::<_, Vec<&Place>>::new();
        for place in places {
            let key = [0, 55, 100].map(|difficulty| average(place, difficulty).map(|n| (n * 1e6).round() as i64));
            alike.entry(key).or_default().push(place);
        }
        let line = |(number, alike): (usize, Vec<&Place>)| {
            let points = (0..=100).step_by(5).map(|at| Some((f64::from(at), average(alike[0], at)?)));
            let label = if number == 0 { "Elsewhere".into() } else { label(&alike, places) };
            let choices = alike.iter().map(|place| place.name.clone()).collect();
            Some(Line { label, choices, points: points.collect::<Option<_>>()? })
        };
        let mut lines: Vec<_> = alike.into_values().enumerate().filter_map(line).collect();
        if let [only] = &mut lines[..] {
            only.label = "Everywhere".into();
            let unchanged = cx.facts.entity(mob).base_attribute(attribute);
            if only.points.iter().all(|(_, value)| Some(*value) == unchanged) {
                lines.clear();
            }
        }
        Part::Chart(Chart { title: words::name(stat), x_label: "Difficulty".into(), lines })
    };
    let card = attributes.into_iter().map(chart).fold(Card::new(mob.path(), title_case(mob.path())), Card::with);
    let rows: Vec<_> = rules.iter().filter_map(|rule| row(rule)).collect();
    card.with(Part::Folded(
        format!("Rules ({})", rows.len()),
        Box::new(Part::Table { head: ["Where and when", "Chance", "What happens"].map(Into::into).into(), rows }),
    ))
}

/// The groups that lie wholly among these places, and then the other places.
fn label(alike: &[&Place], all: &[Place]) -> String {
    let is_among = |place: &Place| alike.iter().any(|other| other.name == place.name);
    let is_whole = |group: &&String| all.iter().filter(|place| place.groups.contains(group)).all(is_among);
    // A group is worth naming even where an overlap with another has a line of its own.
    let is_nearly_whole = |place: &Place| all.iter().filter(|other| other.groups == place.groups).all(is_among);
    let name = |place: &&Place| match (place.groups.iter().find(is_whole), &place.groups[..]) {
        (Some(group), _) => (false, title_case(group)),
        (_, [group]) if is_nearly_whole(place) => (false, title_case(group)),
        _ => (true, place.name.clone()),
    };
    let mut names: Vec<_> = alike.iter().map(name).collect();
    names.sort();
    names.dedup();
    names.into_iter().map(|(_, name)| name).collect::<Vec<_>>().join(", ")
}

fn row(rule: &Rule) -> Option<Vec<Cell>> {
    let joined = |parts: Vec<Option<String>>, between| {
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
    };
    let slots: Vec<_> = rule.slots.iter().map(|slot| slot.name()).collect();
    let when = vec![
        rule.group.as_ref().map(|group| words::name(group)),
        rule.tagged.as_ref().map(|tag| format!("marked {}", words::name(tag))),
        rule.data.as_ref().map(|_| "with certain data".into()),
        (!rule.items.0.is_empty()).then(|| format!("with {}", words::any_of(&rule.items))),
        rule.condition.as_ref().map(words::condition),
    ];
    let new = |verb: &str, mobs: &NewMobs| {
        let kind = mobs.mob.as_ref().map_or("of its kind".into(), |mob| words::name(mob));
        format!("{verb} {} {kind}", mobs.count.map_or(1, |count| count.0))
    };
    let mut what = vec![
        rule.equip.as_ref().map(|gear| format!("gets {}", words::name(gear))),
        rule.drops.map(|chance| format!("its gear drops {} of the time", words::percent(chance.0))),
        rule.grow_to.as_ref().map(|_| "grows a size".into()),
        rule.nbt.as_ref().map(|nbt| nbt.value.clone()),
        rule.bring.as_ref().map(|mobs| new("brings", mobs)),
        rule.replace.as_ref().map(|mobs| new("becomes", mobs)),
        (!rule.on_hit.0.is_empty()).then(|| format!("on a hit: {}", words::actions(&rule.on_hit.0))),
        Some(words::actions(&rule.actions.0)),
    ];
    what.extend(rule.stats.iter().map(|(stat, by)| Some(format!("{} {}", words::name(stat), words::amount(*by)))));
    what.extend(rule.rolls.keys().map(|stat| Some(format!("another {} roll", words::name(stat)))));
    what.extend(rule.effects.iter().map(|(effect, level)| Some(format!("{} {}", words::name(effect), level.0))));
    what.extend(rule.enchant.iter().map(|(id, levels)| Some(format!("{} {}", words::name(id), words::range(*levels)))));
    let chance = vec![
        Some(rule.chance.map_or("Always".into(), words::odds)),
        rule.times.map(|times| format!("{} times", times.0)),
        Some(slots.join(", ")),
    ];
    let (when, what) = (joined(when, ", "), joined(what, "; "));
    let when = if when.is_empty() { "Anywhere".into() } else { when };
    (!what.is_empty()).then(|| vec![when.into(), joined(chance, "; ").into(), what.into()])
}

pub fn modifiers(cx: &Context) -> Page {
    let all = &cx.spec.modifiers.entries;
    let cards = all.iter().map(|modifier| {
        let share = |(pool, weight): (&Name, i32)| {
            let rivals = all.iter().filter(|other| other.kind == modifier.kind);
            let total: f64 = rivals.filter_map(|other| other.weights.get(pool)).map(|weight| f64::from(weight.0)).sum();
            vec![words::name(pool).into(), words::percent(f64::from(weight) / total).into()]
        };
        let attributes =
            modifier.attributes.keys().chain(modifier.states.iter().flat_map(|each| each.attributes.keys()));
        let names =
            |names: Vec<&Name>| names.into_iter().map(|name| words::name(name)).collect::<Vec<_>>().join(", ").into();
        Card::new(&modifier.id, modifier.titled(&modifier.prefix))
            .text(modifier.lore.as_ref().map_or("", |lore| lore))
            .facts([
                ("Goes on", words::name(&modifier.kind).into()),
                ("Only", modifier.condition.as_ref().map(words::condition).into()),
                ("Changes", names(attributes.collect())),
                ("Enchants", names(modifier.enchant.keys().collect())),
            ])
            .table(
                ["Pool", "Share of the weights"],
                modifier.weights.iter().map(|(pool, n)| share((pool, n.0))).collect(),
            )
    });
    let intro = "Gear that a mob drops draws one of these. A formula in braces stands for a number that is rolled.";
    Page::new("modifiers", "Modifiers", intro).cards(cards)
}
