//! Damaged input gives an error with a place, or a result, and never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, TestRng, TestRunner};
use twinec::compile::generate;
use twinec::project::Project;
use twinec_game::command::Dialect;
use twinec_report::Report;
use twinec_sim::{Data, Status, run_scenario};
use twinec_verify::verify;

use crate::support::{cases, tree};

const SCRAPS: [&str; 22] = [
    "",
    "",
    "0",
    "-1",
    "2147483647",
    "-2147483648",
    "1e308",
    "nan",
    "\"",
    "[",
    "]",
    "{",
    "}",
    "é",
    "\n",
    "\\",
    "$(",
    "..",
    "#",
    "@e",
    "~",
    "99999",
];

/// Replaces a few words of a case with scraps, then builds, checks and tests it.
fn damage_cases(count: u32) {
    let kinds = ["build", "features", "simulator"];
    let projects: Vec<_> = kinds.into_iter().flat_map(cases).map(|(_, text)| tree(&text)).collect();
    let edits = prop::collection::vec((any::<Index>(), any::<Index>(), prop::sample::select(&SCRAPS[..])), 1..4);
    let config = Config { cases: count, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(config.rng_algorithm);
    let result = TestRunner::new_with_rng(config, rng).run(&(any::<Index>(), edits), |(project, edits)| {
        let mut files = project.get(&projects).clone();
        let paths: Vec<_> = files.keys().filter(|path| str::from_utf8(&files[*path]).is_ok()).cloned().collect();
        for (file, word, scrap) in edits {
            let mut text = String::from_utf8(files[file.get(&paths)].clone()).unwrap();
            let words: Vec<_> =
                regex_lite::Regex::new(r"[\w.-]+|\W").unwrap().find_iter(&text).map(|m| m.range()).collect();
            text.replace_range(words.get(word.index(words.len().max(1))).cloned().unwrap_or_default(), scrap);
            files.insert(file.get(&paths).clone(), text.into_bytes());
        }
        let mut report = Report::default();
        let compiled = generate(&Project { files, ..Project::default() }, None, &mut report);
        prop_assert_eq!(compiled.is_none(), report.has_errors());
        if let Some(compiled) = compiled {
            report.extend(verify(compiled.packs.all(), compiled.version, Dialect::Function));
            let data = Data::load(compiled.packs.all(), compiled.version);
            for result in data.scenarios.iter().map(|scenario| run_scenario(&data, scenario, 0)) {
                prop_assert_eq!(result.status == Status::Passed, result.message.is_none());
            }
        }
        for found in report.into_sorted() {
            prop_assert!(found.render().contains("spec") || found.render().contains("textures"), "{}", found.render());
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn damaged_projects() {
    // The simulator grows its own stack, but the readers expect the main thread's.
    std::thread::Builder::new().stack_size(8 << 20).spawn(|| damage_cases(300)).unwrap().join().unwrap();
}

#[test]
#[ignore = "long tier"]
fn many_damaged_projects() {
    std::thread::Builder::new().stack_size(8 << 20).spawn(|| damage_cases(1000)).unwrap().join().unwrap();
}
