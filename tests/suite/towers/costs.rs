//! What towers cost, in counted commands and in bytes. `--nocapture` shows the figures.

use crate::support::Folder;

/// Each scenario's report, in whole Twine.
fn measure(scenarios: &[(&str, String)]) -> Vec<serde_json::Value> {
    let twine = Folder::twine(&[]);
    for (name, lines) in scenarios {
        twine.write(format!("spec/tests/cost_{name}.mcfunction"), format!("# @dummy\n# @timeout 2000\n{lines}"));
    }
    twine.run("test --filter twine:cost_ --format json").exits(0).json()["tests"].as_array().unwrap().clone()
}

/// The player goes up a new tower while it finishes itself, steps on plates and breaks a wall on each floor.
/// Mobs have a budget of their own, so it is Peaceful.
fn climb(tower: &str) -> String {
    let floor = |number| {
        format!(
            "execute as @e[tag=twine.tower.floor] if data entity @s data{{floor:\"{number}F\"}} at @s run tp @a ~ ~-1.5 ~\n\
             await delay 50t\n\
             execute at @s run dummy @s mine ~1 ~ ~1\n\
             await delay 10t\n\
             execute at @s positioned ~-7 ~ ~-7 at @n[tag=twine.tower.plate,dx=14,dy=0,dz=14] run tp @s ~ ~-0.5 ~\n\
             await delay 10t\n"
        )
    };
    let floors: String = (1..=11).map(floor).collect();
    format!(
        "difficulty peaceful\nfill -20 55 -20 20 63 20 stone\neffect give @s resistance infinite 4\n\
         place structure twine:tower/{tower}\nkill @e[tag=twine.tower.shooter,nbt={{data:{{nbt:{{Item:{{}}}}}}}}]\n{floors}"
    )
}

#[test]
fn a_tower_costs_nothing_until_a_player_is_near_and_then_at_most_150_commands_a_tick() {
    let far = "function twine:test/tower/generate\nfunction twine:internal/clock/has_blocks/start\ntp @s -100 64 -100\nawait delay ";
    // Generating chunks makes ore as well, which custom blocks then look out for.
    let none = "function twine:internal/clock/has_blocks/start\ntp @s -100 64 -100\nawait delay ";
    // A scenario's name seeds it, so the longer run generates the same chunks.
    let idle = |ticks| [("a_none", format!("{none}{ticks}t")), ("b_far", format!("{far}{ticks}t"))];
    let scenarios = [idle(100), [("e_oak", climb("oak")), ("f_bedrock", climb("bedrock"))]].concat();
    let (reports, longer) = (measure(&scenarios), measure(&idle(300)));
    let count = |index: usize, key: &str| reports[index][key].as_u64().unwrap();
    for key in ["commands", "entity_scans"] {
        let [without, with] = [0, 1].map(|index| longer[index][key].as_u64().unwrap() - count(index, key));
        assert_eq!(with, without, "{key}");
    }
    let peaks = [2, 3].map(|index| {
        let (mean, peak) = (count(index, "commands") / count(index, "ticks"), count(index, "max_commands_per_tick"));
        println!("{}: {mean} commands a tick, and at most {peak}", scenarios[index].0);
        peak
    });
    assert!(peaks.iter().all(|peak| *peak <= 150), "{peaks:?}");
}

#[test]
fn the_datapack_is_under_10_mib() {
    let whole = Folder::twine(&[]);
    whole.run("build").exits(0);
    assert!(whole.read("out/twine-datapack.zip").len() < 10 << 20);
}
