//! Random play with backpacks and ender boats, in which every item is counted after each step.
//!
//> N10, N12, N28: no item is lost or doubled, whatever two players, hoppers and the server do
//> N8, N9, N11: nor by upgrading, dyeing or nesting a backpack

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, tree};

/// The functions of the steps, in the form of a case.
const FUNCTIONS: &str = include_str!("../cases/conservation.txt");
const LENGTH: usize = 30;

/// With their weights. The usual ones are frequent, so that most mishaps find something open.
const STEPS: [(&str, u32); 24] = [
    ("open", 8),
    ("click", 8),
    ("put", 12),
    ("take", 4),
    ("board", 6),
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

fn sequence(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut text = String::from("# @timeout 2000\nfunction twine:step/start\nawait delay 2t\n");
    for _ in 0..LENGTH {
        let who = if random.random_bool(0.7) { "a" } else { "b" };
        let (own, other) = (random.random_range(0..5), random.random_range(0..3));
        let call = |step: &str, arguments: String| format!("execute as {who} at @s run function twine:step/{step}{arguments}");
        let line = match STEPS.choose_weighted(&mut random, |(_, weight)| *weight).unwrap().0 {
            "rejoin" => format!("sim {who} rejoin"),
            "restart" if random.random_bool(0.5) => call("reload", String::new()),
            step @ ("put" | "take" | "dye" | "upgrade") => call(step, format!(" {{own:{own},other:{other}}}")),
            "select" => call("select", format!(" {{slot:{}}}", own + 1)),
            "board" => call("board", format!(" {{sneaking:\"{}\"}}", random.random_bool(0.5))),
            step => call(step, String::new()),
        };
        // Some steps fall in the same tick, and some leave time for the slow clocks.
        let ticks = [0, 0, 1, 1, 1, 2, 2, 21].choose(&mut random).unwrap();
        writeln!(text, "{line}\nawait delay {ticks}t\nfunction twine:step/count").unwrap();
    }
    text + "function twine:step/finish\n"
}

fn project(seeds: std::ops::Range<u64>) -> Folder {
    let nomad = Folder::twine(&["combat", "towers", "lava", "together", "nomad/tests"]);
    tree(FUNCTIONS).iter().filter(|(path, _)| path.contains("/step/")).for_each(|(path, bytes)| nomad.write(path, bytes));
    seeds.for_each(|seed| nomad.write(format!("spec/tests/seed_{seed}.mcfunction"), sequence(seed)));
    nomad
}

fn play(seeds: std::ops::Range<u64>) {
    let count = seeds.clone().count();
    let outcome = project(seeds).run("test");
    let failures: Vec<_> = outcome.out.lines().filter(|line| !line.ends_with("... ok")).take(60).collect();
    assert!(outcome.out.ends_with(&format!("{count} passed, 0 failed\n")), "{}{}", outcome.err, failures.join("\n"));
}

#[test]
fn no_item_is_lost_or_doubled() {
    play(0..200);
}

#[test]
fn the_count_notices_a_pack_that_doubles_items() {
    let broken = project(0..20);
    let copy = "execute as @e[type=chest_minecart] run item replace entity @s container.9 from entity @s container.0";
    broken.write("spec/copier.toml", format!("[event.copier]\non = \"tick\"\ndo = {{ command = \"{copy}\" }}"));
    assert!(broken.run("test").exits(1).out.contains("expected #total t to match"));
}

#[test]
#[ignore = "long tier"]
fn no_item_is_lost_or_doubled_in_ten_thousand_sequences() {
    (1..=10).for_each(|batch| play(batch * 1000..(batch + 1) * 1000));
}
