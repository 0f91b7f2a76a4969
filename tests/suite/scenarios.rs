//! Runs scenarios: Twine's, those of the compiler's features, and those that pin the simulator.

use crate::support::{Folder, VERSIONS, cases};

const SYSTEMS: [&str; 4] = ["combat", "nomad", "towers", "lava"];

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
    let on_both = |(name, text): (String, String)| {
        let folder = Folder::new(&text);
        let failure = VERSIONS.iter().find_map(|version| failures(&folder, &format!("test --game {version}")));
        failure.map(|failure| format!("{name}: {failure}"))
    };
    let failed: Vec<_> = cases(kind).into_iter().filter_map(on_both).collect();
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

#[test]
fn twine_passes_on_both_versions_with_no_warning() {
    let twine = Folder::twine(&[]);
    for version in VERSIONS {
        twine.run(&format!("check --deny-warnings --game {version}")).exits(0);
        passes(&twine, &format!("test --game {version}"));
    }
}

#[test]
fn each_system_of_twine_passes_alone() {
    for system in SYSTEMS {
        let others: Vec<_> = SYSTEMS.into_iter().filter(|other| *other != system).chain(["together"]).collect();
        let alone = Folder::twine(&others);
        alone.run("check --deny-warnings").exits(0);
        passes(&alone, "test");
    }
}

#[test]
fn twines_exported_scenarios_pass_on_its_zips() {
    let twine = Folder::twine(&[]);
    twine.run("build --tests").exits(0);
    passes(&twine, "test out/twine-datapack.zip out/twine-resourcepack.zip out/twine-tests.zip");
}

#[test]
#[ignore = "long tier"]
fn twine_passes_with_other_seeds() {
    let twine = Folder::twine(&[]);
    (1..=3).for_each(|seed| passes(&twine, &format!("test --seed {seed}")));
}
