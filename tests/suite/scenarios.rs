//! Runs scenarios: Twine's, those of the compiler's features, and those that pin the simulator.

use serde_json::Value;

use crate::lava;
use crate::support::{Folder, SYSTEMS, VERSIONS, cases};

const MOST_IN_A_TICK: u64 = 10_000;
/// The game's own limit, for a direct call of `tower/finish`.
const MOST_AT_ONCE: u64 = 65_536;
/// For a horde of new mobs, each of which takes twice the commands where the game has no `compute`.
const MOST_WITHOUT_COMPUTE: u64 = 21_000;

/// What went wrong, if anything did.
fn failures(folder: &Folder, arguments: &str) -> Option<String> {
    let outcome = folder.run(arguments);
    let has_passed = outcome.status == 0 && outcome.out.contains("... ok");
    (!has_passed).then(|| format!("twinec {arguments}\n{}{}", outcome.err, outcome.out))
}

#[track_caller]
fn passes(folder: &Folder, arguments: &str) {
    assert_eq!(failures(folder, arguments).inspect(|text| println!("{text}")), None);
}

fn all_pass(kind: &str) {
    let on_each = |(name, text): (String, String)| {
        let folder = Folder::new(&text);
        let failure = VERSIONS.iter().find_map(|version| failures(&folder, &format!("test --game {version}")));
        failure.map(|failure| format!("{name}: {failure}"))
    };
    let failed: Vec<_> = cases(kind).into_iter().filter_map(on_each).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn the_simulator_follows_the_games_rules() {
    all_pass("simulator");
}

#[test]
fn each_feature_of_the_spec_works_in_the_simulator() {
    all_pass("features");
}

/// The report of a run in which all passed.
fn report(folder: &Folder, arguments: &str) -> Value {
    let outcome = folder.run(&format!("test --format json {arguments}"));
    let report = outcome.json();
    let failed: Vec<_> = tests(&report).filter(|test| test["status"] != "passed").collect();
    assert!(outcome.status == 0 && tests(&report).count() > 0, "{}{failed:#?}", outcome.err);
    report
}

fn tests(report: &Value) -> impl Iterator<Item = &Value> {
    report["tests"].as_array().unwrap().iter()
}

#[test]
fn twine_has_no_warning_on_any_version() {
    let said = Folder::shipped_twine().run("check --deny-warnings").exits(0).out;
    assert!(said.ends_with(&format!("{} to {}\n", VERSIONS[0], VERSIONS[VERSIONS.len() - 1])), "{said}");
}

fn passes_with_no_long_tick(game: &str) {
    // Each direct call of `tower/finish` may make one tick long. They are counted by going through this function.
    let twine = Folder::twine(&[]);
    for entry in walkdir::WalkDir::new(twine.path("spec/towers")).into_iter().map(Result::unwrap) {
        let Ok(text) = std::fs::read_to_string(entry.path()) else { continue };
        std::fs::write(entry.path(), text.replace("function twine:tower/finish", "function twine:at_once")).unwrap();
    }
    twine.write("spec/data/twine/function/at_once.mcfunction", "function twine:tower/finish");
    let report = report(&twine, &format!("--profile --game {game}"));
    let is_too_long = |test: &&Value| {
        let (id, profile) = (test["id"].as_str().unwrap().trim_start_matches("twine:"), &test["profile"]);
        // The lava game's own budget is lower. The logins of a rush are not its work.
        let budget = match id {
            "combat/biome_chances" | "combat/rolls" if game < "26.3" => MOST_WITHOUT_COMPUTE,
            _ if id.starts_with("lava/") && id != "lava/rush" => lava::MOST_IN_A_TICK,
            _ => MOST_IN_A_TICK,
        };
        let ticks = profile["commands_by_tick"].as_array().unwrap().iter().map(|tick| tick.as_u64().unwrap());
        let excused = profile["functions"]["twine:at_once"]["commands"].as_u64().unwrap_or(0);
        ticks.clone().filter(|tick| *tick > budget).count() as u64 > excused || ticks.max() > Some(MOST_AT_ONCE)
    };
    let long =
        tests(&report).filter(is_too_long).map(|test| format!("{} {}", test["id"], test["max_commands_per_tick"]));
    assert_eq!(long.collect::<Vec<_>>(), [""; 0], "on {game}");
}

#[test]
fn twine_passes_with_no_long_tick() {
    passes_with_no_long_tick(VERSIONS[VERSIONS.len() - 1]);
}

#[test]
#[ignore = "long tier"]
fn twine_passes_on_the_older_versions() {
    VERSIONS[..VERSIONS.len() - 1].iter().for_each(|version| passes_with_no_long_tick(version));
}

#[test]
fn each_system_of_twine_passes_alone_and_reaches_nine_tenths_of_its_lines() {
    for system in SYSTEMS {
        let alone = Folder::alone(system);
        alone.run("check --deny-warnings").exits(0);
        let coverage = &report(&alone, "--coverage")["coverage"];
        println!("{system}: {coverage}");
        assert!(coverage["reached"].as_f64().unwrap() >= 0.9 * coverage["lines"].as_f64().unwrap(), "{system}");
    }
}

/// Randomness is seeded, so a change of behaviour would show in when a scenario ends, or in what it read and built.
#[test]
#[ignore = "long tier"]
fn twine_does_the_same_with_and_without_the_optimiser() {
    let [with, without] = [true, false].map(|optimize| {
        let twine = Folder::twine(&["tests"]);
        twine.write("spec/pack.toml", format!("{}optimize = {optimize}\n", twine.text("spec/pack.toml")));
        report(&twine, "--profile")
    });
    let doings = |test: &Value| {
        let total = &test["profile"]["total"];
        [&test["id"], &test["ticks"], &total["nbt_reads"], &total["blocks_changed"]].map(Value::to_string)
    };
    tests(&with).zip(tests(&without)).for_each(|(with, without)| assert_eq!(doings(with), doings(without)));
    let [fewer, more] =
        [with, without].map(|run| tests(&run).map(|test| test["commands"].as_u64().unwrap()).sum::<u64>());
    println!("{fewer} commands with the optimiser, and {more} without");
    assert!(fewer < more);
}

#[test]
#[ignore = "long tier"]
fn twines_exported_scenarios_pass_on_its_zips() {
    let twine = Folder::twine(&[]);
    twine.run("build --tests").exits(0);
    passes(&twine, "test out/twine-datapack.zip out/twine-resourcepack.zip out/twine-tests.zip");
}

#[test]
#[ignore = "long tier"]
fn twine_passes_with_another_seed() {
    passes(&Folder::twine(&[]), "test --seed 1");
}
