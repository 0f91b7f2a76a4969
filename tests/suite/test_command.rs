//! `twinec test`: its verdicts, messages and measurements.

use serde_json::json;

use crate::support::Folder;

#[test]
fn a_failure_shows_the_line_the_values_the_tick_and_the_calls() {
    let folder = Folder::new(
        "--- spec/tests/wrong_value.mcfunction\nscoreboard players set #a t.var 4\nawait delay 3t\nfunction t:outer
--- spec/tests/data/t/function/outer.mcfunction\nfunction t:inner
--- spec/tests/data/t/function/inner.mcfunction\nassert score #a t.var matches 5..
--- spec/tests/too_slow.mcfunction\n# @timeout 7\nawait entity @e[type=pig]
--- spec/tests/not_modelled.mcfunction\nlocate structure igloo
--- spec/tests/bad_macro.mcfunction\nfunction t:macro {what:\"pgi ~\"}
--- spec/data/t/function/macro.mcfunction\n$summon $(what)
--- spec/tests/fine.mcfunction\nsucceed\nfail \"not reached\"",
    );
    insta::assert_snapshot!(folder.run("test").exits(1).out);
    assert!(folder.run("test --filter fine").exits(0).out.ends_with("1 passed, 0 failed\n"));
    assert_eq!(folder.run("test --filter modelled --format json").exits(1).json()["tests"][0]["status"], "unsupported");
}

#[test]
fn a_trace_shows_each_command_with_its_line_executor_place_and_result() {
    let folder = Folder::new(
        "--- spec/a.toml\n[event.count]\non = \"tick\"\nevery = 2\ndo = { command = \"scoreboard players add #n t.var 1\" }
--- spec/data/t/function/mark.mcfunction\n$tag @s add $(word)\ntag @s remove absent\nreturn 7
--- spec/tests/it.mcfunction\nsummon pig 1 64 2\nexecute as @e at @s run function t:mark {word:\"seen\"}
execute as @a run say nobody\nawait score #n t.var matches 1",
    );
    insta::assert_snapshot!(folder.run("test --trace").exits(0).out);
}

#[test]
fn a_failed_assertion_shows_the_whole_of_both_values() {
    let name = "x".repeat(600);
    let folder = Folder::new(&format!(
        "--- spec/tests/block.mcfunction\nsetblock 0 64 0 chest{{CustomName:\"{name}\"}}
assert block 0 64 0 chest[facing=west]{{CustomName:\"other\"}}
--- spec/tests/item.mcfunction\n# @dummy\ngive @s stick[custom_name=\"Wand\"]\nassert items entity @s hotbar.0 apple"
    ));
    let out = folder.run("test").exits(1).out;
    assert!(out.contains("expected the block minecraft:chest[facing=west]{CustomName:\"other\"}, found"), "{out}");
    assert!(out.contains(&name) && out.contains("found 1 stick[custom_name=\"Wand\"]"), "{out}");
}

#[test]
fn every_form_of_assert_can_fail() {
    let lines = [
        "assert block ~ ~ ~ stone",
        "assert not block ~ ~ ~ air",
        "assert entity @e[type=pig]",
        "assert chat nothing",
        "assert data storage t:none a",
        "assert items entity @s weapon *",
        "assert predicate t:never",
        "assert score #unset t.var matches 0",
        "fail \"on purpose\"",
    ];
    let scenario = |(n, line)| format!("--- spec/tests/s{n}.mcfunction\n# @dummy\n{line}\n");
    let scenarios: String = lines.iter().enumerate().map(scenario).collect();
    let outcome = Folder::new(&(scenarios + "--- spec/a.toml\n[predicate.never]\nchance = 0")).run("test").exits(1);
    assert_eq!(outcome.out.matches("FAILED").count(), lines.len(), "{outcome:?}");
}

/// Counted by the rules of `docs/commands.md`: 3 branches, 3 runs of `each`, and the line that returns.
#[test]
fn counts_and_coverage_leave_out_loading_and_the_scenarios_own_lines() {
    let folder = Folder::new(
        "--- p/pack.mcmeta\n{\"pack\":{\"description\":\"\",\"min_format\":121,\"max_format\":121}}
--- p/data/t/function/all.mcfunction\nexecute as @e[type=pig] run function t:each\nreturn 1\nsay never
--- p/data/t/function/each.mcfunction\ndata get entity @s Health
--- p/data/t/test/s.mcfunction\nsummon pig\nsummon pig\nsummon pig\nfunction t:all\nawait delay 2t\nassert entity @e[type=pig]",
    );
    let report = folder.run("test p --format json --coverage").exits(0).json();
    let test = json!({
        "id": "t:s", "status": "passed", "message": null, "ticks": 2,
        "commands": 7, "max_commands_per_tick": 7, "entity_scans": 1, "nbt_reads": 3, "entities_created": 0,
    });
    assert_eq!(report["tests"], json!([test]));
    assert_eq!([&report["coverage"]["lines"], &report["coverage"]["reached"]], [4, 3]);
    insta::assert_snapshot!(folder.run("test p --profile --coverage").exits(0).out);
}

#[test]
fn the_seed_alone_decides_the_randomness() {
    let folder = Folder::new(
        "--- spec/tests/s.mcfunction\nexecute store result score #r t.var run random value 1..999999999\nassert score #r t.var matches 0",
    );
    let [first, again, other] = [1, 1, 2].map(|seed| folder.run(&format!("test --seed {seed}")).exits(1).out);
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn endless_recursion_ends_at_the_command_limit() {
    let folder = Folder::new(
        "--- spec/data/t/function/loop.mcfunction\nscoreboard players add #n t.var 1\nfunction t:loop
--- spec/tests/s.mcfunction\nschedule function t:loop 1t\nawait delay 2t\nassert score #n t.var matches 16384..65536",
    );
    assert!(folder.run("test").exits(0).out.contains("1 passed"));
}

#[test]
fn it_fails_when_it_ran_nothing() {
    let folder = Folder::new("--- spec/a.toml\n");
    for arguments in ["test", "test . --then .", "test --format json"] {
        assert!(folder.run(arguments).exits(1).err.contains("no scenario was run: there is none"));
    }
    folder.write("spec/tests/a.mcfunction", "succeed");
    assert!(folder.run("test --filter b").exits(1).err.contains("no id contains `b`"));
}

#[test]
fn then_runs_the_scenarios_of_both_sides_each_on_its_own_packs() {
    let is = |number| format!("function t:mark\nassert score #build t.var matches {number}");
    let (old, new) = (is(1), is(2));
    let folder = Folder::new(&format!(
        "--- old/spec/pack.toml\n[pack]\nid = \"t\"
--- old/spec/data/t/function/mark.mcfunction\nscoreboard players set #build t.var 1
--- old/spec/tests/only_old.mcfunction\n{old}\nsim update\n{new}
--- old/spec/tests/replaced.mcfunction\nfail \"the new project has a later form of this\"
--- new/spec/pack.toml\n[pack]\nid = \"t\"
--- new/spec/data/t/function/mark.mcfunction\nscoreboard players set #build t.var 2
--- new/spec/tests/replaced.mcfunction\n{new}
--- new/spec/tests/updating.mcfunction\n{old}\nsim update\n{new}
--- new/spec/tests/updating_by_a_call.mcfunction\n{old}\nfunction t:update\n{new}
--- new/spec/tests/data/t/function/update.mcfunction\nsim update"
    ));
    assert!(folder.run("test old --then new").exits(0).out.ends_with("4 passed, 0 failed\n"));
    let alone = folder.run("test new").exits(0);
    assert!(alone.out.ends_with("1 passed, 0 failed\n") && alone.err.contains("`t:updating`, are left out"));
    folder.write("new/spec/tests/broken.mcfunction", old);
    assert!(folder.run("test old --then new").exits(1).out.contains("t:broken ... FAILED"));
}

#[test]
fn then_takes_a_function_that_has_become_a_macro() {
    let folder = Folder::new(
        "--- old/spec/pack.toml\n[pack]\nid = 't'
--- old/spec/data/t/function/first.mcfunction\nfunction t:greet
--- old/spec/data/t/function/greet.mcfunction\nsay hello
--- new/spec/pack.toml\n[pack]\nid = 't'
--- new/spec/data/t/function/greet.mcfunction\n$say $(word)
--- new/spec/tests/greeting.mcfunction\n# @dummy\nfunction t:first\nsim update\nfunction t:greet {word:'again'}\nassert chat 'again'",
    );
    assert!(folder.run("test old --then new").exits(0).out.ends_with("1 passed, 0 failed\n"));
    folder.write("new/spec/tests/wrong.mcfunction", "function t:greet");
    assert!(folder.run("test old --then new").exits(1).err.contains("needs the macro argument `word`"));
}

#[test]
fn counts_and_coverage_go_on_after_an_update() {
    let meta = r#"{"pack":{"description":"","min_format":121,"max_format":121}}"#;
    let folder = Folder::new(&format!(
        "--- old/pack.mcmeta\n{meta}\n--- new/pack.mcmeta\n{meta}
--- old/data/t/function/both.mcfunction\nsay 1\nsay 2\nsay 3\nsay 4
--- new/data/t/function/added.mcfunction\nsay 1
--- new/data/t/function/both.mcfunction\nfunction t:added\nreturn 1\nsay never
--- new/data/t/test/s.mcfunction\nfunction t:both\nsim update\nawait delay 1t\nfunction t:both"
    ));
    let report = folder.run("test old --then new --format json --profile --coverage").exits(0).json();
    let profile = &report["tests"][0]["profile"];
    assert_eq!(profile["commands_by_tick"], json!([4, 3]));
    assert_eq!(["t:both", "t:added"].map(|id| &profile["functions"][id]["commands"]), [6, 1]);
    assert_eq!(report["coverage"], json!({ "lines": 4, "reached": 3 }));
}

#[test]
fn counts_go_on_in_a_newer_game() {
    let folder = Folder::new(
        "--- spec/pack.toml\n[pack]\nid = \"t\"\ngame = [\"26.2\", \"26.3\"]
--- spec/data/t/function/own.mcfunction\nsay 1
--- spec/tests/s.mcfunction\nfunction t:own\nsim upgrade\nfunction t:own",
    );
    let report = folder.run("test --format json --profile").exits(0).json();
    assert_eq!([0, 1].map(|game| &report["tests"][game]["profile"]["functions"]["t:own"]["commands"]), [2, 2]);
}
