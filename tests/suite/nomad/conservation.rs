//! Random play with backpacks, ender boats and a block with slots, in which every item is counted as time passes.
//!
//! `sim count` leaves out the copies in a view, so one that became real would raise the total.
//!
//> N10, N12, N28: no item is lost or doubled, whatever two players, hoppers, the weather and the server do
//> N8, N9, N11: nor by upgrading, dyeing or nesting a backpack

use std::fmt::Write;
use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, sequences, tree};

/// The block and the functions of the steps, in the form of a case.
const FUNCTIONS: &str = include_str!("../../cases/nomad/conservation.txt");
/// How many runs of steps a sequence has. Most are short, to be cheap; one seed in so many reaches deeper states.
const LENGTHS: [(u64, usize); 3] = [(100, 36), (16, 10), (1, 3)];
/// Ticks after a step, with their weights. Some steps fall in the same tick, and some leave time for the slow clocks.
const WAITS: [(u32, u32); 4] = [(0, 5), (1, 18), (2, 16), (21, 1)];
/// How many scenarios one run of `twinec test` gets.
const BATCH: u64 = 2000;

/// With their weights. The usual ones are frequent and come in runs, so that most mishaps find something open.
const STEPS: [(&str, u32); 41] = [
    ("hold open click put", 10),
    ("click put put take", 4),
    ("board put take", 5),
    ("unlock click put", 3),
    ("open", 2),
    ("click", 3),
    ("put", 4),
    ("take", 2),
    ("board", 2),
    ("grab drag", 2),
    ("grab throw", 1),
    ("swap", 1),
    ("haste", 5),
    ("close", 1),
    ("lend", 1),
    ("select", 1),
    ("drop", 1),
    ("gather", 4),
    ("dye", 1),
    ("upgrade", 1),
    ("die", 1),
    ("respawn", 2),
    ("leave", 1),
    ("rejoin", 2),
    ("nether", 1),
    ("far", 1),
    ("home", 3),
    ("turn", 1),
    ("hopper", 1),
    ("unhopper", 1),
    ("fit", 1),
    ("alight", 1),
    ("wreck", 1),
    ("rebuild", 1),
    ("void", 1),
    ("lightning", 1),
    ("piston", 1),
    ("restart", 1),
    ("new_game", 1),
    ("crash", 2),
    ("uninstall", 1),
];

/// What can follow a click in the same tick, before the pack has seen that click.
const MISHAPS: [&str; 9] = ["drop", "select", "die", "leave", "far", "nether", "alight", "restart", "open"];

/// Between a save and a crash. The game itself loses or doubles what passes between a player's file and a chunk's, so
/// these move stacks only within what one player carries.
const UNSAVED: [&str; 6] =
    ["hold open click put_own", "click take_own", "board_own put_own take_own", "leave", "rejoin", "turn"];

/// Both players begin with something in a backpack, and one with it open.
const OPENING: &str = "# @timeout 4000
# @ground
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

struct Sequence {
    random: ChaCha8Rng,
    text: String,
    who: &'static str,
}

impl Sequence {
    fn write(seed: u64) -> String {
        let mut sequence = Self { random: ChaCha8Rng::seed_from_u64(seed), text: OPENING.into(), who: "a" };
        let (_, length) = LENGTHS.into_iter().find(|(every, _)| seed.is_multiple_of(*every)).unwrap();
        for _ in 0..length {
            sequence.choose_player();
            let run = STEPS.choose_weighted(&mut sequence.random, |(_, weight)| *weight).unwrap().0;
            for step in run.split(' ') {
                sequence.step(step);
                let ticks = WAITS.choose_weighted(&mut sequence.random, |(_, weight)| *weight).unwrap().0;
                // The game tells a pack nothing of these, so the home is a tick behind.
                let is_unseen = matches!(step, "grab" | "drag" | "throw" | "swap" | "close");
                sequence.wait(ticks.max(is_unseen.into()));
                // Nor of a stack that is picked up and put away between two `AbstractContainerMenu.broadcastChanges`.
                if ticks > 0 || is_unseen {
                    sequence.line("function twine:step/count");
                }
            }
        }
        sequence.text + "function twine:step/finish\n"
    }

    fn choose_player(&mut self) {
        self.who = if self.random.random_bool(0.6) { "a" } else { "b" };
    }

    fn line(&mut self, line: &str) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn wait(&mut self, ticks: u32) {
        self.line(&format!("await delay {ticks}t"));
    }

    fn call(&mut self, function: &str) {
        self.line(&format!("execute as {} at @s run function twine:step/{function}", self.who));
    }

    /// Each part is followed by its number of ticks, and nothing is counted in between.
    fn parts(&mut self, parts: &[(&str, u32)]) {
        for (part, ticks) in parts {
            self.step(part);
            self.wait(*ticks);
        }
    }

    fn step(&mut self, step: &str) {
        let (own, other) = (self.random.random_range(0..5), self.random.random_range(0..3));
        let heads = self.random.random_bool(0.5);
        match step {
            "rejoin" => self.line(&format!("sim {} rejoin", self.who)),
            "restart" => self.line(if heads { "reload" } else { "sim restart" }),
            // `ServerFunctionManager.tick` loads the packs before anyone can act in the newer game.
            "new_game" => self.line("sim upgrade\nawait delay 1t"),
            "put" | "take" | "put_own" | "take_own" | "grab" | "swap" | "lend" | "dye" | "upgrade" => {
                self.call(&format!("{step} {{own:{own},other:{other}}}"));
            }
            "hold" => self.call(&format!("select {{slot:{}}}", own % 2 + 1)),
            "select" => self.call(&format!("select {{slot:{}}}", own + 1)),
            "board" | "board_own" => self.call(&format!("{step} {{sneaking:\"{heads}\"}}")),
            "haste" => {
                let mishap = *MISHAPS.choose(&mut self.random).unwrap();
                self.parts(&[("mark", 0), ("grab", 0), (if heads { "drag" } else { "throw" }, 0), (mishap, 2)]);
                self.parts(&[("rejoin", 0), ("respawn", 0), ("go_back", 2)]);
            }
            "void" => self.parts(&[("sink", 2), ("rescue", 0)]),
            "lightning" => self.parts(&[("strike", 1), ("clear_sky", 0)]),
            "piston" => self.parts(&[("push", 4), ("pull", 4)]),
            "rebuild" => self.parts(&[("demolish", 2), ("build", 0)]),
            "uninstall" => self.line("function twine:uninstall\nfunction twine:step/count\nreload\nawait delay 2t"),
            "crash" => self.crash(heads),
            _ => self.call(step),
        }
    }

    fn crash(&mut self, keeps_blocks: bool) {
        self.line("function twine:step/settle\nawait delay 2t\nfunction twine:step/save");
        for _ in 0..3 {
            self.choose_player();
            let run = *UNSAVED.choose(&mut self.random).unwrap();
            run.split(' ').for_each(|step| self.parts(&[(step, 2)]));
        }
        // A hopper's stacks are saved with the blocks, and those that it took them from are not.
        self.line(if keeps_blocks { "function twine:step/crash_late" } else { "sim crash" });
        self.wait(2);
    }
}

fn with_sequences(project: Folder, seeds: Range<u64>) -> Folder {
    tree(FUNCTIONS)
        .iter()
        .filter(|(path, _)| path.contains("/step/") || path.ends_with("crate.toml"))
        .for_each(|(path, bytes)| project.write(path, bytes));
    seeds.for_each(|seed| project.write(format!("spec/tests/seed_{seed}.mcfunction"), Sequence::write(seed)));
    project
}

fn nomad() -> Folder {
    Folder::twine(&["combat", "towers", "lava", "together", "tests", "nomad/tests"])
}

/// Prints the failures, if there are any.
fn holds(project: Folder, seeds: Range<u64>) -> bool {
    let count = seeds.clone().count();
    let project = with_sequences(project, seeds);
    let outcome = project.run("test");
    let has_passed = outcome.out.ends_with(&format!("\n{count} passed, 0 failed\n"));
    if !has_passed {
        let failures: Vec<_> = outcome.out.lines().filter(|line| !line.ends_with("... ok")).take(60).collect();
        let kept = std::mem::ManuallyDrop::new(project).path("");
        println!("{}{}\nthe project is kept in {}", outcome.err, failures.join("\n"), kept.display());
    }
    has_passed
}

#[test]
fn no_item_is_lost_or_doubled() {
    assert!(holds(Folder::untested_twine(), 0..150));
}

#[test]
fn the_count_notices_a_pack_that_doubles_items() {
    // The first makes more copies, which are written home. The second makes a copy real.
    for target in ["@s container.9", "@p container.30"] {
        let broken = with_sequences(nomad(), 0..4);
        let copy =
            format!("execute as @e[type=chest_minecart] run item replace entity {target} from entity @s container.0");
        broken.write("spec/copier.toml", format!("[event.copier]\non = \"tick\"\ndo = {{ command = \"{copy}\" }}"));
        assert!(broken.run("test").exits(1).out.contains("expected #total t to match"));
    }
}

#[test]
#[ignore = "long tier"]
fn no_item_is_lost_or_doubled_in_many_sequences() {
    let count = sequences(4000);
    let batches = (0..count).step_by(BATCH as usize).map(|first| 1000 + first..1000 + count.min(first + BATCH));
    let failed = batches.inspect(|seeds| println!("seeds {seeds:?}")).filter(|seeds| !holds(nomad(), seeds.clone()));
    assert_eq!(failed.collect::<Vec<_>>(), []);
}
