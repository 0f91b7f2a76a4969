//! Thousands of faults at once. `bench/faults.py` measures how time and memory grow with them.

use crate::support::Folder;

fn with_function(text: &str) -> Folder {
    Folder::new(&format!("--- spec/data/t/function/f.mcfunction\n{text}"))
}

#[test]
fn a_repeated_fault_is_reported_once_with_a_count() {
    let folder = with_function(&format!("{}give @s stoen", "setblock ~ ~ ~ stoen\n".repeat(10_000)));
    let outcome = folder.run("check --format json").exits(1);
    assert_eq!(outcome.err.matches("error: ").count(), 2, "{}", outcome.err);
    assert!(outcome.err.contains("10000 times in all; also at spec/data/t/function/f.mcfunction:2:16,"));
    let report = outcome.json();
    let first = &report["diagnostics"][0];
    let figures = [&report["errors"], &first["count"], &first["line"], &first["repeats"][9998]["line"]];
    assert_eq!(figures, [10_001, 10_000, 1, 10_000]);
}

#[test]
fn a_few_repeats_each_show_their_line() {
    let printed = with_function(&"setblock ~ ~ ~ stoen\n".repeat(3)).run("check").exits(1).err;
    assert_eq!(printed.matches("error: unknown block").count(), 3, "{printed}");
}

#[test]
fn each_fault_of_a_long_list_keeps_its_place() {
    let toml: String = (0..1000).map(|n| format!("{{ item = 'dirt', weight = 'x{n}' }},\n")).collect();
    let values: Vec<_> = (0..1000).map(|n| format!("\"é_{n}\"")).collect();
    for (path, text) in [
        ("spec/a.toml", format!("loot.l.entries = [\n{toml}]")),
        ("spec/data/t/tags/item/a.json", format!("{{\"values\":[\n{}]}}", values.join(",\n"))),
    ] {
        let report = Folder::new(&format!("--- {path}\n{text}")).run("check --format json").exits(1).json();
        let found = report["diagnostics"].as_array().unwrap().iter();
        let places = found.flat_map(|each| [each].into_iter().chain(each["repeats"].as_array().unwrap()));
        assert!(places.map(|each| each["line"].as_u64().unwrap()).eq(2..1002), "{path}");
    }
}

/// `StructureTemplate.placeInWorld`
#[test]
fn a_structure_without_a_palette_places_nothing() {
    let test = "--- spec/tests/a.mcfunction\nexecute store success score #placed t.var run place template t:s
assert score #placed t.var matches 0";
    let structure = r#"{"DataVersion":4700,"size":[1,1,1],"blocks":[],"entities":[]}"#;
    let outcome = Folder::new(&format!("--- spec/data/t/structure/s.nbt\n{structure}\n{test}")).run("test").exits(0);
    assert!(outcome.out.contains("1 passed"));
}

#[test]
fn a_fault_far_along_a_line_keeps_its_column() {
    let values = "\"dirt\",".repeat(5000);
    let folder = Folder::new(&format!("--- spec/data/t/tags/item/a.json\n{{\"values\":[{values}\"stoen\"]}}"));
    let printed = folder.run("check").exits(1).err;
    assert!(printed.contains("a.json:1:35012\n") && printed.contains("\"stoen\"") && printed.len() < 2000, "{printed}");
}
