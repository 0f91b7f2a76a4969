//! Random play through open menus, killed servers, upgrades and uninstalling, with a count after each step.
//!
//> L134: no item is lost or doubled, and nobody is left in the arena

use std::fmt::Write;
use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, Outcome, sequences};

const PROJECT: &str = include_str!("../../cases/lava/conservation.txt");
const LENGTH: usize = 30;
const BATCH: u64 = 500;

/// Each has a dimension and an item of their own.
const PLAYERS: [[&str; 3]; 3] =
    [["Ann", "overworld", "diamond"], ["Bob", "the_nether", "emerald"], ["Cy", "the_end", "quartz"]];

/// With their weights. `WHO` is a player, `HOME` is that player if at home, and `IN` if in the game. `TRY` lets a
/// `sim` command fail. A menu stays open for one step only, since the game itself saves none of its stacks.
const STEPS: [(&str, u32); 24] = [
    // A request that is still unanswered at a logout is granted at the next login, which the ending does not expect.
    ("execute as WHO run trigger t.lava_join\nawait delay 1t", 4),
    ("execute as WHO run function t:lava/join\nawait delay 8t", 8),
    ("execute as @a run function t:lava/join\nawait delay 8t", 3),
    ("execute as HOME TRY @s lend hotbar.0\nENTER", 3),
    ("execute as HOME TRY @s offer hotbar.0\nENTER", 3),
    ("execute as IN TRY @s lend hotbar.1\nexecute as IN run function t:lava/leave", 1),
    ("execute as HOME run function t:spend", 5),
    ("execute as WHO run trigger t.lava_leave", 3),
    ("execute as IN run dummy @s drop all", 1),
    ("execute in overworld run teleport IN 3 66 3", 2),
    ("execute as IN at @s run teleport @s ~ -200 ~", 1),
    ("execute at IN if dimension t:lava run summon lightning_bolt", 1),
    ("kill IN", 2),
    ("execute as @a[nbt={Health:0f}] run dummy @s respawn", 3),
    ("execute as WHO run dummy @s leave", 3),
    ("sim WHO rejoin", 5),
    ("sim WHO rejoin\nsim WHO rename Other\nawait delay 2t\nsim Other rename WHO\nsim WHO rejoin", 1),
    ("sim save", 3),
    ("sim crash", 3),
    ("sim crash blocks", 2),
    ("sim upgrade", 2),
    ("reload", 2),
    ("function t:uninstall", 2),
    ("function t:lava/end_phase", 2),
];

const ENTER: &str = "execute as WHO run function t:lava/join\nawait delay 8t\nexecute as WHO TRY @s close";

fn sequence(seed: u64) -> String {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut text = String::from("# @timeout 3000\n# @ground\nscoreboard objectives add n dummy\n");
    for [name, dimension, item] in PLAYERS {
        let x = random.random_range(-900..900);
        let arguments = format!("{{dimension:\"{dimension}\",x:{x},item:\"{item}\"}}");
        writeln!(text, "dummy {name} spawn\nexecute as {name} run function t:equip {arguments}").unwrap();
    }
    text += "sim save\nexecute as Ann run function t:lava/join\nawait entity @a[tag=t.lava.in]\n";
    for _ in 0..LENGTH {
        let step = STEPS.choose_weighted(random, |(_, weight)| *weight).unwrap().0;
        let words = [
            ("ENTER", ENTER),
            ("HOME", "@a[name=WHO,tag=!t.lava]"),
            ("IN ", "@a[name=WHO,tag=t.lava.in] "),
            (" IN", " @a[name=WHO,tag=t.lava.in]"),
            ("TRY", "store success score #worked n run sim"),
            ("WHO", PLAYERS.choose(random).unwrap()[0]),
        ];
        let lines = words.iter().fold(step.to_string(), |lines, (word, meaning)| lines.replace(word, meaning));
        let ticks = [0, 0, 1, 1, 1, 2, 2, 21].choose(random).unwrap();
        writeln!(text, "{lines}\nawait delay {ticks}t\nfunction t:count").unwrap();
    }
    let logins = PLAYERS.map(|[name, ..]| format!("sim {name} rejoin\n")).concat();
    let all_return = logins
        + "await delay 2t\nexecute as @a[nbt={Health:0f}] run dummy @s respawn
await delay 25t\nassert not entity @a[tag=t.lava]\nfunction t:count\n";
    // Half of the sequences leave it to the retired pack to bring everyone home.
    format!("{text}{}sim update\n{all_return}", if random.random_bool(0.5) { &all_return } else { "" })
}

fn play(project: &Folder, seeds: Range<u64>) -> Outcome {
    project.run("build --retire").exits(0);
    seeds.for_each(|seed| project.write(format!("scenarios/spec/tests/seed_{seed}.mcfunction"), sequence(seed)));
    project.run("test . scenarios --then out/t-retired.zip --then scenarios")
}

fn holds(seeds: Range<u64>) {
    let (count, outcome) = (seeds.clone().count(), play(&Folder::new(PROJECT), seeds));
    let failures: Vec<_> = outcome.out.lines().filter(|line| !line.ends_with("... ok")).take(60).collect();
    assert!(outcome.out.ends_with(&format!("\n{count} passed, 0 failed\n")), "{}{}", outcome.err, failures.join("\n"));
}

#[test]
fn no_item_is_lost_or_doubled() {
    holds(0..60);
}

#[test]
fn the_count_notices_a_pack_that_loses_a_locker() {
    let broken = Folder::new(PROJECT);
    broken.write("spec/thief.toml", "[event.thief]\non = \"join\"\ndo = { command = \"item replace entity @a[tag=t.lava] enderchest.26 with air\" }");
    assert!(play(&broken, 0..10).exits(1).out.contains("n to match"));
}

#[test]
#[ignore = "long tier"]
fn no_item_is_lost_or_doubled_in_many_sequences() {
    let seeds = 100..100 + sequences(1500);
    seeds.clone().step_by(BATCH as usize).for_each(|first| holds(first..seeds.end.min(first + BATCH)));
}
