//! What the game costs a server, in counted commands. `--nocapture` shows the counts.

use std::fmt::Write;

use twinec::compile::generate;
use twinec::project::Project;
use twinec_report::Report;
use twinec_sim::{Data, Status, run_scenario};

use super::{JOIN, MOST_IN_A_TICK, TWINE, game};

/// Twine's island has the flood with the widest front.
fn on_the_island(source: &str, lines: &str) -> Vec<u64> {
    on("island", source, lines)
}

/// The commands of each tick of a scenario with eight players.
fn on(map: &str, source: &str, lines: &str) -> Vec<u64> {
    let folder = game("", &TWINE);
    folder
        .write("spec/lava/maps.toml", folder.text("spec/lava/maps.toml").replace("\"ahl\"", &format!("\"{source}\"")));
    let players: String = (0..8).map(|n| format!("dummy P{n} spawn\n")).collect();
    folder.write(
        "spec/tests/it.mcfunction",
        format!("# @timeout 9000\n{players}function twine:lava/next/{map}\n{JOIN}{lines}"),
    );
    let mut project = Project::default();
    for entry in walkdir::WalkDir::new(folder.path("spec"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let path = entry.path().strip_prefix(folder.path("")).unwrap().to_string_lossy().replace('\\', "/");
        project.files.insert(path, std::fs::read(entry.path()).unwrap());
    }
    let compiled = generate(&project, None, &mut Report::default()).unwrap();
    let data = Data::load(compiled.packs.all(), compiled.version);
    let result = run_scenario(&data, &data.scenarios[0], 0);
    assert_eq!((result.status, result.message), (Status::Passed, None));
    result.commands_by_tick
}

#[test]
fn while_nobody_plays_it_only_unlocks_the_trigger() {
    let folder = game("[lava.map.m]\nsize = [8, 8, 8]\nsources = { block = \"ahl\", at = [0, 7, 0] }", &["floods"]);
    let cost = |ticks: u32| {
        let left = "function twine:lava/end_phase\nawait delay 30t\nfunction twine:lava/leave";
        folder.write(
            "spec/tests/it.mcfunction",
            format!("# @dummy\n# @timeout 2000\n{JOIN}{left}\nawait delay {ticks}t"),
        );
        let report = folder.run("test --format json").exits(0).json();
        ["commands", "entity_scans"].map(|key| report["tests"][0][key].as_u64().unwrap())
    };
    let [[commands, scans], [more_commands, more_scans]] = [cost(2), cost(1002)];
    assert!(more_commands - commands <= 2 * 50 && more_scans == scans, "two commands a second, and no scan");
}

//> L30: on the largest map every kind of flood keeps its pace, within the budgets
#[test]
#[ignore = "long tier"]
fn each_flood_keeps_its_pace_and_its_budget() {
    // The most steps that a cell takes to go down and sideways, and whether it may take fewer.
    let kinds = [
        ("ahl", 5, 5, false),
        ("lta", 4, 8, false),
        ("ltb", 2, 6, false),
        ("ltc", 5, 5, true),
        ("ltd", 3, 5, true),
        ("lava_up", 5, 5, false),
        ("ahw", 1, 1, false),
    ];
    for (code, down, sides, is_ragged) in kinds {
        // The farthest cell above the sea lies 31 below the source, and 78 to the side.
        let (due, block) = (5 * (31 * down + 78 * sides), if code == "ahw" { "water" } else { "lava" });
        let mut lines =
            format!("function twine:lava/mood/wild\nfunction twine:lava/end_phase\nawait delay {}t\n", due - 1);
        if !is_ragged {
            lines += "execute in twine:lava run assert block 0 32 0 light\n";
        }
        write!(lines, "await delay 1t\nexecute in twine:lava run assert block 0 32 0 {block}").unwrap();
        let ticks = on_the_island(code, &lines);
        let worst = ticks.windows(100).map(|window| window.iter().sum::<u64>() / 100).max().unwrap();
        let peak = ticks.into_iter().max().unwrap();
        println!("{code}: {worst} commands a tick in the worst 100 ticks, and {peak} in the worst one");
        assert!(worst <= if code == "ahl" { 900 } else { 3100 } && peak <= MOST_IN_A_TICK);
    }
}

//> L63: eight winners in the largest shelter that counts are scored before the vote is due
#[test]
#[ignore = "long tier"]
fn scoring_stays_within_the_budget() {
    let lines = "function twine:test/lava/room {from:\"2 2 2\",by:\"~29 ~14 ~29\",wall:\"~31 ~16 ~31\",block:\"stone\"}
execute as @a run function twine:test/lava/go {to:\"16 8 16\"}
function twine:lava/end_phase\nfunction twine:lava/end_phase\nawait delay 199t
assert entity @a[name=P7,scores={twine.lava.score=1610}]\nassert score #scoring twine+lava matches 0\nawait delay 600t";
    let peak = on_the_island("ahl", lines).into_iter().max().unwrap();
    println!("scoring and the next map: {peak} commands in the worst tick");
    assert!(peak <= MOST_IN_A_TICK);
}

//> L30, L31: a step that takes several batches and ticks floods each of its cells, and no other
#[test]
fn a_wide_front_keeps_its_shape() {
    // After 24 steps the top eight layers are diamonds, each one smaller than that above it, and clear of the walls.
    let cells: i32 = (17..=24).map(|radius| 2 * radius * (radius + 1) + 1).sum();
    let lines = format!(
        "function twine:lava/end_phase\nawait delay 124t
function twine:test/lava/count {{from:\"0 56 0\",by:\"~63 ~7 ~63\",block:\"water\"}}\nassert score #n t matches {cells}"
    );
    assert!(on_the_island("ahw", &lines).into_iter().max().unwrap() <= MOST_IN_A_TICK);
}

#[test]
#[ignore = "long tier"]
fn no_map_has_a_long_tick_in_a_wild_round() {
    let lines = "function twine:lava/mood/wild\nfunction twine:lava/end_phase\nawait delay 700t
function twine:lava/end_phase\nawait delay 800t";
    for map in ["cube", "lava_geyser", "bouda_metro", "pluto", "vulcano", "passage", "desert_well"] {
        // The quickest lava that destroys.
        let peak = on(map, "ltc", lines).into_iter().max().unwrap();
        println!("{map}: {peak} commands in the worst tick");
        assert!(peak <= MOST_IN_A_TICK);
    }
}
