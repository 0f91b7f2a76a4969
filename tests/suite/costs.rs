//! What Twine costs a server, in counted commands. `docs/figures.md` has the method; `--nocapture` shows the counts.

use crate::support::Folder;

const TICKS: u32 = 1000;

/// The commands and entity scans of `TICKS` ticks with one player, after `setup`.
fn cost(twine: &Folder, setup: &str) -> [f64; 2] {
    let scenario = format!("# @dummy\n# @timeout {TICKS}\nsetblock ~ ~-1 ~ stone\n{setup}await delay {TICKS}t");
    twine.write("spec/tests/cost.mcfunction", scenario);
    let report = twine.run("test --filter twine:cost --format json").exits(0).json();
    ["commands", "entity_scans"].map(|key| report["tests"][0][key].as_f64().unwrap())
}

#[test]
fn idling_and_new_zombies_stay_within_their_budgets() {
    let twine = Folder::twine(&[]);
    let [idle, scans] = cost(&twine, "");
    println!("idle: {} commands and {} scans a tick", idle / f64::from(TICKS), scans / f64::from(TICKS));
    assert!(idle <= f64::from(12 * TICKS) && scans <= f64::from(TICKS));
    for (difficulty, budget) in [(0, 70.0), (50, 100.0)] {
        let setup = format!("scoreboard players set @s twine.difficulty {difficulty}\n");
        // The 200 stay for the rest of the run, so this also shows that old mobs add nothing.
        let each = (cost(&twine, &(setup + &"summon zombie\n".repeat(200)))[0] - idle) / 200.0;
        println!("a zombie at difficulty {difficulty}: {each} commands");
        assert!(each <= budget);
    }
}
