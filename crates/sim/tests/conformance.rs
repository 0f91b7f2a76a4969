//! Small scenarios whose expected values come from the game's code. Each file in `conformance/` is one area.
//!
//! In such a file, a line `--- name` starts a scenario, and `--- loot_table/a.json` a file of the namespace `t`. A
//! scenario names its class and method in a comment, as in `# Source: ItemEntity.tick`. It must pass on every version,
//! or on those of a comment `# Versions: 26.1 26.2`. With `# Unsupported: text`, it must stop and name that text.
//! With `# Counts: commands=2 displays=1`, the functions that it calls must cost that; only the area `costs` is measured.
//!
//! `CASES=text` runs only the scenarios with that text in `area/name`.

use std::fs;

use rayon::prelude::*;
use twinec_game::facts::Side;
use twinec_game::files::{File, Origin};
use twinec_sim::{Counts, Data, Files, Function, Status, Version, run_scenario};

fn pack(area: &str, text: &str, version: Version) -> Files {
    let mut pack = Files { name: area.into(), is_for_tests: area != "costs", ..Files::default() };
    let mut add = |path: String, name: &str, body: &str| {
        let file = File { bytes: body.into(), origin: Origin::Written(format!("{area}/{name}")) };
        assert!(pack.files.insert(path, file).is_none(), "{area} has `{name}` twice");
    };
    let [format, _] = version.facts().pack_format(Side::Data);
    let meta = format!(r#"{{"pack":{{"description":"","min_format":{format},"max_format":{format}}}}}"#);
    add("pack.mcmeta".into(), "pack.mcmeta", &meta);
    for part in format!("\n{text}").split("\n--- ").skip(1) {
        let (name, body) = part.split_once('\n').unwrap_or((part, ""));
        let path = match name {
            _ if name.starts_with("data/") => name.into(),
            _ if name.contains('.') => format!("data/t/{name}"),
            _ => format!("data/t/test/{name}.mcfunction"),
        };
        add(path, name, body);
    }
    pack
}

fn comment(scenario: &Function, key: &str) -> Option<String> {
    let value = |line: &str| Some(line.strip_prefix("# ")?.strip_prefix(key)?.strip_prefix(": ")?.to_string());
    scenario.file.text().lines().find_map(value)
}

/// What is wrong with a scenario or its result, if anything.
fn fault<'a>(data: &'a Data<'a>, scenario: &'a Function<'a>) -> Option<String> {
    if !comment(scenario, "Source").is_some_and(|source| source.contains('.')) {
        return Some("it names no class and method".into());
    }
    let result = run_scenario(data, scenario, 0);
    let names = Counts::NAMES.map(|name| name.replace(' ', "_")).into_iter().chain(["displays".into()]);
    let values = result.total.values().into_iter().chain([result.displays.at_end]);
    let counted: Vec<_> = names.zip(values).map(|(name, value)| format!("{name}={value}")).collect();
    if comment(scenario, "Counts").is_some_and(|all| all.split(' ').any(|one| !counted.contains(&one.into()))) {
        return Some(format!("it counted {}", counted.join(" ")));
    }
    let message = result.message.unwrap_or_default();
    let is_right = match comment(scenario, "Unsupported") {
        Some(named) => result.status == Status::Unsupported && message.contains(&named),
        None => result.status == Status::Passed,
    };
    (!is_right).then(|| format!("{:?}: {message}", result.status))
}

#[test]
fn the_simulator_does_what_the_games_code_says() {
    let wanted = std::env::var("CASES").unwrap_or_default();
    let paths: Vec<_> = fs::read_dir("tests/conformance").unwrap().map(|entry| entry.unwrap().path()).collect();
    let runs: Vec<_> = paths.iter().flat_map(|path| Version::ALL.map(|version| (path, version))).collect();
    let results: Vec<_> = (runs.par_iter())
        .flat_map_iter(|&(path, version)| {
            let area = path.file_stem().unwrap().to_string_lossy();
            let packs = [pack(&area, &fs::read_to_string(path).unwrap(), version)];
            let data = Data::load(&packs, version);
            let name = |scenario: &Function| format!("{area}/{}", scenario.id.path());
            let applies = |scenario: &&Function| {
                name(scenario).contains(&wanted)
                    && comment(scenario, "Versions").is_none_or(|versions| versions.contains(version.name()))
            };
            let run =
                |scenario| fault(&data, scenario).map(|fault| format!("{} on {version}: {fault}", name(scenario)));
            data.scenarios.iter().filter(applies).map(run).collect::<Vec<_>>()
        })
        .collect();
    let faults: Vec<_> = results.iter().flatten().map(String::as_str).collect();
    assert!(!results.is_empty(), "no scenario has `{wanted}` in its name");
    assert!(faults.is_empty(), "{} of {} runs:\n{}", faults.len(), results.len(), faults.join("\n"));
    println!("{} runs", results.len());
}
