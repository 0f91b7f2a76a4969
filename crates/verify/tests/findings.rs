//! The crate as another program uses it.

use twinec_game::files::{File, Origin};
use twinec_verify::{Diagnostic, Dialect, Files, Version, verify};

fn findings(path: &str, text: &str, dialect: Dialect) -> Vec<Diagnostic> {
    let meta = r#"{"pack":{"description":"","min_format":101,"max_format":101}}"#;
    let mut pack = Files { name: "pack".into(), ..Files::default() };
    for (path, text) in [("pack.mcmeta", meta), ("data/a/function/main.mcfunction", "say hi"), (path, text)] {
        pack.files.insert(path.into(), File { bytes: text.into(), origin: Origin::Written(path.into()) });
    }
    verify(&[pack], Version::V26_1, dialect)
}

#[test]
fn a_sound_pack_has_no_finding() {
    assert!(findings("data/a/function/b.mcfunction", "give @a stone", Dialect::Function).is_empty());
}

#[test]
fn a_finding_has_its_place_and_a_hint() {
    let found = findings("data/a/function/b.mcfunction", "say hi\ngive @a stoen", Dialect::Function);
    let [only] = &found[..] else { panic!("{found:?}") };
    assert!(only.is_error() && only.hints.concat().contains("`stone`"), "{only:?}");
    assert_eq!(only.labels[0].0.to_string(), "data/a/function/b.mcfunction:2:9");
}

#[test]
fn a_tag_that_names_a_missing_function_is_an_error() {
    let found = findings("data/minecraft/tags/function/tick.json", r#"{"values":["a:gone"]}"#, Dialect::Function);
    assert!(found.iter().any(|each| each.is_error() && each.message.contains("a:gone")), "{found:?}");
}

#[test]
fn only_a_scenario_may_assert() {
    let errors = |dialect| findings("data/a/function/b.mcfunction", "assert entity @a", dialect).len();
    assert_eq!([Dialect::Function, Dialect::Scenario].map(errors), [1, 0]);
}
