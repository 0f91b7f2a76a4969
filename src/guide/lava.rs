//! The guide's pages on the lava game: how to play it, and its maps.

mod flooding;

use rayon::prelude::*;
use twinec_game::facts::Facts;

use super::{Card, Cell, Context, Page, words};
use crate::lower::lava::terrain::Arena;
use crate::lower::lava::texts::{self, Markup};
use crate::lower::lava::{commands, floods, levels, maps, or_default};
use crate::spec::lava::{Flood, Lava, Map, Mood, ScoringMode};
use crate::spec::values::Strings;
use crate::spec::{Entry, Project};

const COMMANDS: [(&str, &str); 18] = [
    ("join", "Enters the game. Your own things are kept safe."),
    ("leave", "Takes you back to where you were."),
    ("menu", "Opens the menu, as does the star on your hotbar."),
    ("store", "Shows the store."),
    ("vote", "Shows the maps to vote for."),
    ("water", "Turns the blocks that you place into water, until you repeat it."),
    ("door", "Turns them into steel doors."),
    ("hammer", "Fills the box between the next two blocks that you place."),
    ("tp", "Lists the players to jump to."),
    ("ironman", "Takes the challenge to lose no life, for more coins."),
    ("status", "Shows the mood and the time left."),
    ("position", "Says whether you are above sea level, and far enough from the spawn."),
    ("items", "Shows your stock."),
    ("money", "Shows your coins."),
    ("score", "Shows your best score and your experience."),
    ("look", "Shows your card, and lists the other players."),
    ("alive", "Lists the players who have lives left."),
    ("tips", "Shows all the tips."),
];

pub fn pages(cx: &Context) -> Vec<Page> {
    let (lava, ns) = (&cx.spec.lava, cx.names.namespace);
    if lava.maps.entries.is_empty() {
        return Vec::new();
    }
    let (name, project, facts) = (texts::game_name(lava), cx.project, cx.facts);
    let intro = "Build a shelter before the flood comes, and be alive when it ends.";
    let cards = [playing(lava, ns), scoring(lava), flood(lava), level_table(lava), store(cx)];
    let maps: Vec<_> = lava.maps.entries.par_iter().map(|each| map(lava, each, project, facts)).collect();
    let about_maps = "Each map as it starts, and as a flood that destroys nothing fills it.";
    vec![
        Page::new("lava", &name, intro).cards(cards.into_iter().filter(|card| !card.parts.is_empty())),
        Page::new("lava_maps", format!("{name} maps"), about_maps).cards(maps),
    ]
}

fn cell(value: impl ToString) -> Cell {
    value.to_string().into()
}

fn clock(seconds: i32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn playing(lava: &Lava, ns: &str) -> Card {
    let settings = or_default(&lava.settings);
    let rows = COMMANDS.map(|(name, effect)| vec![cell(format!("/{}", commands::spelling(ns, name))), effect.into()]);
    let tips = settings.tips.iter().map(|tip| vec![cell(texts::plain(ns, tip, Markup::Commands))]);
    Card::new("playing", "Playing")
        .facts([
            ("Lives", cell(settings.lives())),
            ("Safe after losing one", cell(format!("{} s", or_default(&lava.times).immunity.0))),
            ("With none left", cell(if settings.heaven { "You go to heaven" } else { "You are a ghost" })),
        ])
        .table(["Command", "What it does"], rows.into())
        .table(["Tips"], tips.collect())
}

fn scoring(lava: &Lava) -> Card {
    let rules = or_default(&lava.scoring);
    let by_air = rules.mode == ScoringMode::Air;
    let score = match rules.mode {
        ScoringMode::Air => format!("{} + air + {} for each life left", rules.base.0, rules.per_life.0),
        ScoringMode::Fixed => rules.reward.0.to_string(),
        ScoringMode::None => "0".into(),
    };
    let air = format!(
        "1 for each cell of your sealed shelter, or for every {} below sea level, up to {}",
        rules.low_air.0, rules.air_cap.0
    );
    let streak = format!("+{}% for each win in a row, up to {}", rules.streak_bonus.0, rules.longest_streak.0);
    Card::new("winning", "Winning").facts([
        ("To win", cell(format!("End alive, more than {} blocks from the spawn", rules.spawn_radius.0))),
        ("Score", score.into()),
        ("Air", by_air.then_some(air).into()),
        ("Streak", (by_air && rules.streaks).then_some(streak).into()),
        ("Coins", cell(format!("{} above sea level, {} below", rules.coins.0, rules.coins_below.0))),
        (
            "Iron challenge",
            cell(format!("Coins ×{}, or {} lost with a life", rules.iron_factor.0, rules.iron_penalty.0)),
        ),
    ])
}

fn flood_name(flood: &Entry<Flood>) -> String {
    flood.name.clone().unwrap_or_else(|| flood.id.clone())
}

fn flood(lava: &Lava) -> Card {
    let step = f64::from(or_default(&lava.times).step.0) / 20.0;
    let kind = |flood: &Entry<Flood>| {
        let quicker = flood.down.as_ref().map_or(0, |down| down.max - down.min);
        let toward = |direction: [i32; 3]| {
            let age =
                floods::turns(flood).into_iter().find(|(_, sides)| sides.contains(&direction)).map(|(age, _)| age);
            let seconds = |age: i32| words::number(f64::from(age) * step);
            cell(match age {
                Some(age) if quicker > 0 => format!("{} to {} s", seconds(age - quicker), seconds(age)),
                Some(age) => format!("{} s", seconds(age)),
                None => "never".into(),
            })
        };
        vec![flood_name(flood).into(), toward([0, -1, 0]), toward([1, 0, 0]), toward([0, 1, 0])]
    };
    let listed = |names: &Strings| if names.0.is_empty() { String::new() } else { words::any_of(names) };
    let mood = |mood: &Entry<Mood>| {
        let usual = mood.one_in.map_or("none".into(), |run| format!("1 in {}", run.0));
        let others = mood.resists.0.iter().map(|group| format!("; {}, 1 in {}", listed(&group.blocks), group.one_in.0));
        let name = mood.titled(&mood.name);
        vec![
            name.into(),
            words::percent(mood.chance.0).into(),
            cell(usual + &others.collect::<String>()),
            listed(&mood.burns).into(),
        ]
    };
    let reactions =
        lava.reactions.entries.iter().map(|each| vec![listed(&each.blocks).into(), words::name(&each.becomes).into()]);
    let spreading = lava.floods.entries.iter().filter(|flood| flood.down.is_some());
    Card::new("flood", "The flood")
        .table(["Kind", "One block down", "Sideways", "Up"], spreading.map(kind).collect())
        .table(
            ["Mood", "Chance", "Contacts that destroy", "Burns at once"],
            lava.moods.entries.iter().map(mood).collect(),
        )
        .table(["A contact turns", "Into"], reactions.collect())
}

fn level_table(lava: &Lava) -> Card {
    let all = levels::all(lava).ok().filter(|_| lava.levels.is_some()).unwrap_or_default();
    let rows = all.iter().zip(1..).map(|(level, number)| {
        [number, level.experience, level.water, level.hammer, level.door, level.sponge].map(cell).into()
    });
    Card::new("levels", "Levels").table(["Level", "Experience", "Water", "Hammer", "Door", "Sponge"], rows.collect())
}

fn store(cx: &Context) -> Card {
    let rows = commands::on_sale(cx.spec).into_iter().map(|item| {
        let about = item.description.as_ref().map(|text| texts::plain(cx.names.namespace, text, Markup::Commands));
        vec![
            cell(item.name.as_ref().unwrap_or(&item.id)),
            cell(commands::amount(item)),
            cell(item.price.0),
            about.into(),
        ]
    });
    Card::new("store", "Store").table(["Item", "Amount", "Coins", "What it is"], rows.collect())
}

fn map(lava: &Lava, map: &Entry<Map>, project: &Project, facts: &'static Facts) -> Card {
    let (arena, [building, flooding]) = (Arena::of(map, project, facts), maps::seconds(lava, map));
    let joined = |numbers: [i32; 3], by| numbers.map(|n| n.to_string()).join(by);
    let sources = map.sources.0.iter().map(|source| {
        let name = floods::find(lava, &source.block).map_or_else(|| words::name(&source.block), flood_name);
        vec![name.into(), joined(source.at.0, ", ").into(), clock(source.delay.map_or(0, |delay| delay.0)).into()]
    });
    Card::new(&map.id, maps::name(map))
        .slides(flooding::slides(lava, map, &arena.grid, flooding, facts))
        .facts([
            ("Author", map.author.clone().into()),
            ("Size", joined(arena.grid.size, " × ").into()),
            ("Spawn", arena.spawn.map(|spawn| joined(spawn, ", ")).into()),
            ("Above sea level from", cell(format!("y {}", arena.grid.size[1] / 2 + 1))),
            ("Time to build", clock(building).into()),
            ("Time to hold out", clock(flooding).into()),
        ])
        .table(["Source", "At", "Starts after"], sources.collect())
}
