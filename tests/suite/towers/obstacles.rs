//! The doors and traps of every maze floor that Twine has.

use std::collections::{BTreeMap, BTreeSet};

use twinec::walk::Mechanism;
use twinec_game::nbt::Nbt;

use super::built::{Tally, is_tagged, row};
use super::floors::{FLOORS, Floor};

/// The rule of the obstacle that a marker is the heart of.
pub(super) fn rule_of(floor: &Floor, (mark, nbt): &(Mechanism, Nbt)) -> Option<u32> {
    let opens = |kind| floor.of_kind(kind).any(|(opener, _)| opener.target == Some(mark.pos));
    Some(match &*mark.kind {
        "door" if is_tagged(nbt, "held") => return None,
        "door" if opens("plate") => 77,
        "door" if opens("lever") => 78,
        "door" if opens("scanner") => 85,
        "door" => 80,
        "shooter" if opens("plate") => 79,
        "bounce" => 81,
        "hole" if is_tagged(nbt, "sealed") => 83,
        "hole" => 82,
        "hazard" => 84,
        _ => return None,
    })
}

fn all(rule: u32) -> impl Iterator<Item = (&'static Floor, &'static Mechanism, &'static Nbt)> {
    let of_floor = move |floor: &'static Floor| {
        floor
            .marks
            .iter()
            .filter(move |mark| rule_of(floor, mark) == Some(rule))
            .map(move |(mark, nbt)| (floor, mark, nbt))
    };
    assert!(FLOORS.iter().flat_map(of_floor).next().is_some(), "there is no obstacle of T{rule}");
    FLOORS.iter().flat_map(of_floor)
}

fn data(marker: &Nbt) -> &Nbt {
    marker.get("data").unwrap()
}

fn liquid(marker: &Nbt) -> &str {
    data(marker)
        .get("fixture")
        .unwrap()
        .name("name")
        .unwrap()
        .trim_start_matches("chaotic_")
        .trim_end_matches("_bucket")
}

//> T75, T76: 2 in 7 straight runs of 4 blocks or more hold an obstacle, and none that has the start
//> T76: on a dry upward middle floor the kinds of L 0 weigh 11 and those of L 6 weigh 16, and are drawn by weight
#[test]
fn how_many_there_are() {
    let (mut runs, mut found) = (0, BTreeMap::new());
    for floor in &*FLOORS {
        let (long, at_start): (Vec<_>, Vec<_>) =
            floor.runs().into_iter().partition(|run| !run.contains(&floor.start()));
        runs += long.iter().filter(|run| run.len() >= 3).count();
        for (rule, mark) in floor.marks.iter().filter_map(|mark| Some((rule_of(floor, mark)?, &mark.0))) {
            let holds = |run: &Vec<[i32; 2]>| {
                let [[x0, z0], [x1, z1]] = [run[0], run[run.len() - 1]];
                (x0..=x1).contains(&mark.pos[0]) && (z0..=z1).contains(&mark.pos[2])
            };
            assert!(rule == 79 || !at_start.iter().any(holds) && long.iter().any(|run| run.len() >= 3 && holds(run)));
            *found.entry((floor.name.starts_with("up/").then_some(floor.level), rule)).or_insert(0) += 1;
        }
    }
    let (mut tally, total) = (Tally::default(), found.values().sum::<usize>());
    (0..runs).for_each(|run| tally.add(2.0 / 7.0, run < total));
    tally.is_as_expected();

    let weight = |rule| row(rule)[1].parse::<i32>().unwrap();
    let kinds_up_to = |level| {
        BTreeSet::from_iter(found.keys().filter(|(at, _)| at.is_some_and(|at| at <= level)).map(|(_, rule)| *rule))
    };
    assert_eq!([1, 7].map(|level| kinds_up_to(level).into_iter().map(weight).sum::<i32>()), [11, 16]);
    // These two fit in the same places.
    let mut falls = Tally::default();
    [82, 83].into_iter().for_each(|rule| all(rule).for_each(|_| falls.add(0.75, rule == 82)));
    falls.is_as_expected();
}

//> T77, T78, T79, T80, T81, T82, T83, T84, T85: each kind is only where the table allows it
//> T86: an underground fall trap is a pit of its Level's liquids, and an upward one never is; each can be jumped
#[test]
fn where_each_is_allowed() {
    for rule in 77..=85 {
        for (floor, mark, nbt) in all(rule) {
            let (level, goes_down) = (floor.level, floor.is("down"));
            let is_lowest = floor.is(if goes_down { "last" } else { "first" });
            let is_allowed = match rule {
                78 => level >= 2,
                81 => !is_lowest,
                82 | 83 if goes_down => level >= 3 && !floor.is("deep"),
                82 | 83 => !is_lowest,
                84 => level >= 6 && !is_lowest && !floor.is("flooded"),
                85 => level >= 4,
                _ => true,
            };
            assert!(is_allowed, "T{rule} in {}", floor.name);
            if matches!(rule, 82..=84) {
                let ([x, _, z], is_floor) = (mark.pos, |cell| floor.is_solid(cell, 0) && !floor.is_solid(cell, 1));
                assert!(
                    [[1, 0], [0, 1]].iter().any(|[dx, dz]| is_floor([x - dx, z - dz]) && is_floor([x + dx, z + dz]))
                );
                assert_eq!(is_tagged(nbt, "pit"), goes_down && rule != 84);
            }
            let liquids = match (rule, level) {
                (84, 6) | (82 | 83, 4) => "lava water",
                (84, 7) | (82 | 83, 5 | 6) => "lava",
                (84, 9) => "sludge",
                _ => "lava sludge",
            };
            assert!(
                data(nbt).get("fixture").is_none() || liquids.contains(liquid(nbt)),
                "{} in {}",
                liquid(nbt),
                floor.name
            );
        }
    }
}

//> T77, T72: a plate door has a plate on each side, and every other door a button on its far side
//> T78: levers are in high openings, or on the walls of passages
//> T80: a gauntlet's dispensers signal each other 6, 4 or 2 ticks apart
//> T83: TNT has one plate, and two from L 8
#[test]
fn openers() {
    let count = |floor: &Floor, kind, mark: &Mechanism| {
        floor.of_kind(kind).filter(|(it, _)| it.target == Some(mark.pos)).count()
    };
    for (rule, kind, wanted) in [(77, "plate", 2), (78, "button", 1), (80, "button", 2), (85, "button", 1)] {
        assert!(all(rule).all(|(floor, door, _)| count(floor, kind, door) == wanted), "T{rule}");
    }
    let levers = FLOORS.iter().flat_map(|floor| floor.of_kind("lever").map(|(lever, _)| lever.pos));
    assert_eq!(BTreeSet::from_iter(levers.map(|[x, y, z]| (y, (x + z) % 2))), [(3, 0), (3, 1)].into());
    for (floor, door, _) in all(80) {
        let next = |mark: &Mechanism| floor.of_kind("shooter").find(|(it, _)| Some(it.pos) == mark.target);
        let row: Vec<_> = std::iter::successors(next(door), |(mark, _)| next(mark)).collect();
        let delay = [6, 6, 4, 4, 4, 2, 2, 2, 2, 2][floor.level];
        assert!(
            row.len() >= 2 && row.iter().all(|(mark, nbt)| mark.pos[1] == 4 && data(nbt).int("delay") == Some(delay))
        );
    }
    for (floor, hole, _) in all(83) {
        assert_eq!(
            (floor.block([hole.pos[0], hole.pos[2]], 0), count(floor, "plate", hole)),
            ("tnt", 1 + floor.level / 8)
        );
    }
}

//> T87: a dispenser is locked and holds 1 to 9 shots, and L - 3 more, so 5 to 13 at L 7; they are special never up to
//> L 2, then 20%, 50% and 80% of the time, and always from L 6
//> T88: a special shot is one of entries L to L + 3, and a potion lingers 1 time in 10 - L
#[test]
fn shots() {
    let list = [
        "harming",
        "long_slowness",
        "long_weakness",
        "long_poison",
        "strong_poison",
        "explosive_arrow",
        "strong_poison",
        "strong_harming",
    ];
    let (mut special, mut lingering, mut extremes) = (Tally::default(), Tally::default(), BTreeSet::new());
    for (floor, (mark, nbt)) in FLOORS.iter().flat_map(|floor| floor.of_kind("shooter").map(move |mark| (floor, mark)))
    {
        let (level, shot) = (floor.level, data(nbt).get("nbt").unwrap().to_string());
        assert!(floor.block_data(mark.pos).is_some_and(|block| block.get("lock").is_some()));
        extremes.insert(data(nbt).int("shots").unwrap() - level.saturating_sub(3) as i32);
        special.add([0.0, 0.0, 0.0, 0.2, 0.5, 0.8, 1.0, 1.0, 1.0, 1.0][level], shot != "{}");
        let is_listed =
            |entry: usize| [':', '"'].iter().any(|start| shot.contains(&format!("{start}{}\"", list[entry - 3])));
        assert!(shot == "{}" || (level..=10.min(level + 3)).any(is_listed), "{shot} at L {level}");
        if let Some(kind) = data(nbt).name("entity").unwrap().strip_suffix("_potion") {
            lingering.add(1.0 / (10 - level) as f64, kind == "lingering");
        }
    }
    assert_eq!(extremes, (1..=9).collect());
    [special, lingering].iter().for_each(Tally::is_as_expected);
}

//> T81, T89: a bounce trap has a cobweb L times in 10, which has a spider L - 1 times in 10
#[test]
fn cobwebs() {
    let (mut webs, mut spiders) = (Tally::default(), Tally::default());
    for (floor, Mechanism { pos: [x, _, z], .. }, nbt) in all(81) {
        let has_web = floor.block([*x, *z], 3) == "cobweb";
        webs.add(floor.level as f64 / 10.0, has_web);
        spiders.add(if has_web { (floor.level - 1) as f64 / 10.0 } else { 0.0 }, is_tagged(nbt, "ambush"));
    }
    [webs, spiders].iter().for_each(Tally::is_as_expected);
}

//> T85, T90: a sign names the Level's item, as an anagram from L 7; a chest nearer the start holds it; the scanner is
//> gold (L - 4)/(L - 3) of the time
#[test]
fn scanners() {
    let mut gold = Tally::default();
    for (floor, (scanner, nbt)) in
        FLOORS.iter().flat_map(|floor| floor.of_kind("scanner").map(move |mark| (floor, mark)))
    {
        let ([x, _, z], item) = (scanner.pos, ["Gold Ingot", "Diamond", "Spectrite Gem"][floor.level / 2 - 2]);
        let lines = floor.block_data([x, 2, z]).unwrap().get("front_text").unwrap().each("messages");
        let written = lines.iter().map(|line| line.name("text").unwrap()).collect::<Vec<_>>().join(" ");
        let letters = |text: &str| {
            let mut letters: Vec<_> = text.trim().to_uppercase().chars().collect();
            letters.sort_unstable();
            letters
        };
        assert_eq!((letters(&written), written.trim().eq_ignore_ascii_case(item)), (letters(item), floor.level < 7));
        let table = super::built::TWINE.json("loot_table", scanner.toll.as_ref().unwrap()).to_string();
        assert!(table.contains(&super::built::id(item)));
        assert!(floor.of_kind("chest").any(|(chest, _)| chest.toll == scanner.toll));
        gold.add((floor.level - 4) as f64 / (floor.level - 3) as f64, is_tagged(nbt, "keeps"));
    }
    gold.is_as_expected();
}
