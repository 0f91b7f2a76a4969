//! The page of mobs.

use indexmap::IndexMap;
use rayon::prelude::*;
use twinec_game::Id;

use super::stats::{Place, Scene, places};
use super::{Card, Cell, Chart, Context, Line, Page, Part, words};
use crate::guide::words::Named;
use crate::model::Entry;
use crate::model::mobs::{self, Equip, NewMobs, Rule, Stat};
use crate::model::title_case;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let (places, all) = (places(cx), &cx.model.mobs);
    let pages = all.pages.entries.iter();
    let mut mobs: Vec<_> = pages.flat_map(|page| page.mobs.iter().map(move |mob| (mob, page))).collect();
    mobs.sort_by_key(|(mob, _)| *mob);
    let card = |(mob, page): &(&Id, &Entry<mobs::Page>)| {
        let own = all.rules.entries.iter().filter(|rule| rule.mobs.contains(mob));
        card(cx, mob, page, &own.map(|rule| &rule.value).collect::<Vec<_>>(), &places)
    };
    let intro = "Each curve is the average of an adult with empty hands, by day, before any armour or weapon. \
                 Rules for other cases are listed under the curves.";
    let cards: Vec<_> = mobs.par_iter().map(card).collect();
    let mut page = Page::new("mobs", "Mobs", intro).cards(cards);
    let mut names: Vec<_> = places[1..].iter().map(|place| place.name.clone()).collect();
    names.sort();
    page.chooser = Some(("Biome".into(), names));
    vec![page]
}

fn card(cx: &Context, mob: &Id, page: &mobs::Page, rules: &[&Rule], places: &[Place]) -> Card {
    let of_rules = rules.iter().flat_map(|rule| &rule.stats).map(|(stat, _)| stat);
    let mut attributes = IndexMap::new();
    for stat in page.lines.iter().map(|line| &line.stat).chain(of_rules) {
        attributes.entry(stat.attribute.short()).or_insert(stat);
    }
    let chart = |(attribute, stat): (&str, &Stat)| {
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
            let unchanged = cx.model.base_attribute(mob, attribute);
            if only.points.iter().all(|(_, value)| Some(*value) == unchanged) {
                lines.clear();
            }
        }
        Part::Chart(Chart { title: stat.name.name(), x_label: "Difficulty".into(), lines })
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
    let slots: Vec<_> =
        rule.slots.iter().filter(|_| rule.uses_slots() || rule.slots.len() > 1).map(|it| it.name()).collect();
    let when = vec![
        rule.group.as_ref().map(Named::name),
        rule.tagged.as_ref().map(|tag| format!("marked {}", tag.name())),
        rule.data.as_ref().map(|_| "with certain data".into()),
        (!rule.items.is_empty()).then(|| format!("with {}", words::any_of(&rule.items))),
        rule.condition.as_ref().map(words::condition),
    ];
    let new = |verb: &str, mobs: &NewMobs| {
        format!("{verb} {} {}", mobs.count, mobs.mob.as_ref().map_or("of its kind".into(), Named::name))
    };
    let mut what = vec![
        rule.equip.as_deref().map(|equip| match equip {
            Equip::Nothing => "gets Nothing".into(),
            Equip::Gear(id) => format!("gets {}", id.name()),
        }),
        rule.drops.map(|chance| format!("its gear drops {} of the time", words::chance(chance))),
        rule.grow_to.map(|_| "grows a size".into()),
        rule.nbt.as_ref().map(|nbt| nbt.value.clone()),
        rule.bring.as_ref().map(|mobs| new("brings", mobs)),
        rule.replace.as_ref().map(|mobs| new("becomes", mobs)),
        (!rule.on_hit.is_empty()).then(|| format!("on a hit: {}", words::actions(&rule.on_hit))),
        Some(words::actions(&rule.actions)),
    ];
    what.extend(rule.stats.iter().map(|(stat, by)| Some(format!("{} {}", stat.name.name(), words::amount(*by)))));
    what.extend(rule.rolls.keys().map(|stat| Some(format!("another {} roll", stat.name()))));
    what.extend(rule.effects.iter().map(|(effect, level)| Some(format!("{} {level}", effect.name()))));
    what.extend(rule.enchant.iter().map(|(id, levels)| Some(format!("{} {}", id.name(), words::range(levels)))));
    let chance = vec![
        Some(if rule.chance.is_certain() { "Always".into() } else { words::chance(rule.chance) }),
        (rule.times > 1).then(|| format!("{} times", rule.times)),
        Some(slots.join(", ")),
    ];
    let (when, what) = (joined(when, ", "), joined(what, "; "));
    let when = if when.is_empty() { "Anywhere".into() } else { when };
    (!what.is_empty()).then(|| vec![when.into(), joined(chance, "; ").into(), what.into()])
}
