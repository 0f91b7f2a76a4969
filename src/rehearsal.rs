//! Tries the exported scenarios with PackTest's dummies, which have no client to say that the world has loaded.
//! So they cannot be hurt for a while after they spawn, and never after they respawn or change dimension.

use std::collections::BTreeSet;

use rayon::prelude::*;
use twinec_game::files::Files;
use twinec_game::{Id, Version, function};
use twinec_sim::{DEFAULT_TIMEOUT, Data, LOADING_TICKS, Status, run_scenario};

/// Makes a scenario wait for its dummies where that is needed and enough, and takes it out where it is not.
/// One that fails with real players too stays as it is.
pub(crate) fn suit_to_dummies(packs: &[Files], mut tests: Files, version: Version) -> Files {
    let failing = |tests: &Files, only: Option<&BTreeSet<Id>>, has_clientless_dummies| {
        let all = [packs, std::slice::from_ref(tests)].concat();
        let mut data = Data::load(&all, version);
        data.has_clientless_dummies = has_clientless_dummies;
        let wanted = data.scenarios.par_iter().filter(|scenario| only.is_none_or(|only| only.contains(&scenario.id)));
        let results = wanted.map(|scenario| run_scenario(&data, scenario, 0));
        results.filter(|result| result.status != Status::Passed).map(|result| result.id).collect::<BTreeSet<_>>()
    };
    let suspects = failing(&tests, None, true);
    if suspects.is_empty() {
        return tests;
    }
    let hindered = &suspects - &failing(&tests, Some(&suspects), false);
    let path = |id: &Id| format!("data/{}/test/{}.mcfunction", id.namespace(), id.path());
    for id in &hindered {
        if let Some(file) = tests.files.get_mut(&path(id)) {
            file.bytes = with_waits(&file.text()).into_bytes();
        }
    }
    for id in failing(&tests, Some(&hindered), true) {
        tests.files.remove(&path(&id));
        tests.files.remove(&format!("data/{}/test_environment/scenario/{}.json", id.namespace(), id.path()));
    }
    tests
}

fn with_waits(text: &str) -> String {
    let directive = |wanted: &str| function::directives(text).filter(|(name, _)| *name == wanted).last();
    let wait = format!("await delay {}t", LOADING_TICKS + 1);
    let opening = text.lines().take_while(|line| line.starts_with('#')).count();
    let mut body: Vec<_> = directive("dummy").map(|_| wait.as_str()).into_iter().collect();
    for line in text.lines().skip(opening) {
        let words: Vec<_> = line.split_whitespace().collect();
        body.push(line);
        body.extend(matches!(words[..], [.., "dummy", _, "spawn"]).then_some(wait.as_str()));
    }
    let waits = body.iter().filter(|line| **line == wait).count() as u32;
    let timeout = directive("timeout").and_then(|(_, ticks)| ticks.parse().ok()).unwrap_or(DEFAULT_TIMEOUT);
    let timeout = format!("# @timeout {}", timeout.saturating_add(waits * (LOADING_TICKS + 1)));
    text.lines().take(opening).chain([timeout.as_str()]).chain(body).flat_map(|line| [line, "\n"]).collect()
}
