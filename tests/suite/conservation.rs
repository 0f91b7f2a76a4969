//! Random play with backpacks and ender boats, in which every item is counted after each step.
//!
//> N10, N12, N28: no item is lost or doubled, whatever two players, hoppers and the server do
//> N8, N9, N11: nor by upgrading, dyeing or nesting a backpack

use std::fmt::Write;
use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, tree};

/// The functions of the steps, in the form of a case.
const FUNCTIONS: &str = include_str!("../cases/conservation.txt");
const LENGTH: usize = 25;

/// With their weights. The usual ones are frequent and come in runs, so that most mishaps find something open.
const STEPS: [(&str, u32); 27] = [
    ("hold open click put", 8),
    ("click put put take", 4),
    ("board put take", 4),
    ("open", 3),
    ("click", 3),
    ("put", 4),
    ("take", 2),
    ("board", 2),
    ("select", 1),
    ("drop", 1),
    ("gather", 3),
    ("dye", 1),
    ("upgrade", 1),
    ("die", 1),
    ("respawn", 2),
    ("leave", 1),
    ("rejoin", 2),
    ("nether", 1),
    ("far", 1),
    ("home", 2),
    ("turn", 1),
    ("hopper", 1),
    ("unhopper", 1),
    ("fit", 1),
    ("alight", 1),
    ("wreck", 1),
    ("restart", 1),
];

/// Both players begin with something in a backpack, and one with it open.
const OPENING: &str = "# @timeout 4000
function twine:step/start
await delay 2t
execute as a at @s run function twine:step/click
execute as a run function twine:step/put {own:2,other:0}
execute as b at @s run function twine:step/select {slot:2}
execute as b at @s run function twine:step/open
await delay 2t
execute as b at @s run function twine:step/click
execute as b run function twine:step/put {own:3,other:1}
assert score #put t matches 65
";

fn command(step: &str, who: &str, random: &mut ChaCha8Rng) -> String {
    let (own, other) = (random.random_range(0..5), random.random_range(0..3));
    let call =
        |step: &str, arguments: String| format!("execute as {who} at @s run function twine:step/{step}{arguments}");
    match step {
        "rejoin" => format!("sim {who} rejoin"),
        "restart" if random.random_bool(0.5) => call("reload", String::new()),
        "put" | "take" | "dye" | "upgrade" => call(step, format!(" {{own:{own},other:{other}}}")),
        "hold" => call("select", format!(" {{slot:{}}}", own % 2 + 1)),
        "select" => call(step, format!(" {{slot:{}}}", own + 1)),
        "board" => call(step, format!(" {{sneaking:\"{}\"}}", random.random_bool(0.5))),
        _ => call(step, String::new()),
    }
}

fn sequence(seed: u64) -> String {
    let (mut random, mut text) = (ChaCha8Rng::seed_from_u64(seed), String::from(OPENING));
    for _ in 0..LENGTH {
        let who = if random.random_bool(0.6) { "a" } else { "b" };
        for step in STEPS.choose_weighted(&mut random, |(_, weight)| *weight).unwrap().0.split(' ') {
            let line = command(step, who, &mut random);
            // Some steps fall in the same tick, and some leave time for the slow clocks.
            let ticks = [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 21].choose(&mut random).unwrap();
            writeln!(text, "{line}\nawait delay {ticks}t\nfunction twine:step/count").unwrap();
        }
    }
    text + "function twine:step/finish\n"
}

fn with_sequences(project: Folder, seeds: Range<u64>) -> Folder {
    tree(FUNCTIONS)
        .iter()
        .filter(|(path, _)| path.contains("/step/"))
        .for_each(|(path, bytes)| project.write(path, bytes));
    seeds.for_each(|seed| project.write(format!("spec/tests/seed_{seed}.mcfunction"), sequence(seed)));
    project
}

fn nomad() -> Folder {
    Folder::twine(&["combat", "towers", "lava", "together", "tests", "nomad/tests"])
}

fn play(project: Folder, seeds: Range<u64>) {
    let count = seeds.clone().count();
    let outcome = with_sequences(project, seeds).run("test");
    let failures: Vec<_> = outcome.out.lines().filter(|line| !line.ends_with("... ok")).take(60).collect();
    assert!(outcome.out.ends_with(&format!("\n{count} passed, 0 failed\n")), "{}{}", outcome.err, failures.join("\n"));
}

#[test]
fn no_item_is_lost_or_doubled() {
    play(Folder::untested_twine(), 0..200);
}

#[test]
fn the_count_notices_a_pack_that_doubles_items() {
    let broken = with_sequences(nomad(), 0..20);
    let copy = "execute as @e[type=chest_minecart] run item replace entity @s container.9 from entity @s container.0";
    broken.write("spec/copier.toml", format!("[event.copier]\non = \"tick\"\ndo = {{ command = \"{copy}\" }}"));
    assert!(broken.run("test").exits(1).out.contains("expected #total t to match"));
}

#[test]
#[ignore = "long tier"]
fn no_item_is_lost_or_doubled_in_ten_thousand_sequences() {
    (1..=10).for_each(|batch| play(nomad(), batch * 1000..(batch + 1) * 1000));
}
