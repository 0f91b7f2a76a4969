//! What Twine costs a server, in counted commands. `docs/figures.md` has the method; `--nocapture` shows the counts.

use crate::support::Folder;

const TICKS: u32 = 1000;

fn cost(twine: &Folder, setup: &str) -> [f64; 2] {
    cost_of(twine, setup, TICKS)
}

/// No mob burns or is crushed, which would add the cost of its wounds.
const CALM: &str = "time set midnight\ngamerule max_entity_cramming 0\n";

/// The commands and entity scans of some ticks with one player, and of `setup` before them.
fn cost_of(twine: &Folder, setup: &str, ticks: u32) -> [f64; 2] {
    let scenario = format!("# @dummy\n# @timeout {ticks}\n# @ground\n{CALM}{setup}await delay {ticks}t");
    twine.write("spec/tests/cost.mcfunction", scenario);
    let report = twine.run("test --filter twine:cost --format json").exits(0).json();
    ["commands", "entity_scans"].map(|key| report["tests"][0][key].as_f64().unwrap())
}

#[test]
fn idling_and_new_zombies_stay_within_their_budgets() {
    let twine = Folder::untested_twine();
    let [idle, scans] = cost(&twine, "");
    // A player who joins looks around for blocks during their first seconds.
    let scans = (scans - cost_of(&twine, "", 100)[1]) / f64::from(TICKS - 100);
    println!("idle: {} commands and {scans} scans a tick", idle / f64::from(TICKS));
    assert!(idle <= f64::from(12 * TICKS) && scans <= 1.0);
    for (difficulty, budget) in [(0, 70.0), (50, 100.0)] {
        let setup = format!("scoreboard players set @s twine.difficulty {difficulty}\n");
        // The 200 stay for the rest of the run, so this also shows that old mobs add nothing.
        let each = (cost(&twine, &(setup + &"summon zombie\n".repeat(200)))[0] - idle) / 200.0;
        println!("a zombie at difficulty {difficulty}: {each} commands");
        assert!(each <= budget);
    }
}

#[test]
fn idle_blocks_cost_nothing_once_the_player_is_away() {
    let twine = Folder::untested_twine();
    let place = |count: i32| {
        let kinds = ["glowing_obsidian", "memory_piston", "redstone_clock", "obsidian_stairs"];
        let one = |n: i32| {
            format!(
                "execute positioned {} 64 {} run function twine:place/{}\n",
                80 + n % 20,
                n / 20,
                kinds[n as usize % 4]
            )
        };
        (0..count).map(one).collect::<String>()
    };
    // Placing is the same for any number of ticks, so the difference is the cost of waiting.
    let waiting = |count| {
        let [longer, shorter] = [TICKS, 100].map(|ticks| cost_of(&twine, &place(count), ticks));
        [0, 1].map(|each| (longer[each] - shorter[each]) / f64::from(TICKS - 100))
    };
    let [commands, scans] = waiting(200);
    println!("idle with 200 blocks 80 away: {commands} commands and {scans} scans a tick");
    assert!(commands <= 12.0 && scans <= 2.0);
    assert_eq!([commands, scans], waiting(1));
}

#[test]
fn the_last_stage_stays_within_its_budget_among_200_mobs() {
    let twine = Folder::untested_twine();
    let mixed = ["zombie", "skeleton", "creeper", "spider", "cow", "sheep", "iron_golem", "wolf", "enderman", "husk"];
    for (name, mobs) in
        [("mixed", &mixed[..]), ("hunters", &["zombie", "zombie", "zombie", "cow"]), ("creepers", &["creeper"])]
    {
        let one = |n: usize| format!("summon {} {} 64 {}\n", mobs[n % mobs.len()], n % 20 * 2 + 3, n / 20 * 4);
        let setup = format!(
            "function twine:stage/set {{stage:6}}\nsetblock 20 66 -4 oak_planks\n{}",
            (0..200).map(one).collect::<String>()
        );
        let [longer, shorter] = [TICKS, 200].map(|ticks| cost_of(&twine, &setup, ticks)[0]);
        let each_tick = (longer - shorter) / f64::from(TICKS - 200);
        println!("stage 6 with 200 mobs, {name}: {each_tick} commands a tick");
        assert!(each_tick <= 100.0);
    }
}

#[test]
#[ignore = "long tier"]
fn a_busy_server_stays_far_below_the_games_limit() {
    let after = |ticks: u32| {
        let (twine, scenario) = (Folder::untested_twine(), include_str!("../cases/busy_server.mcfunction.j2"));
        twine.write("spec/tests/busy.mcfunction.j2", format!("{scenario}await delay {ticks}t\n"));
        twine.run("test --format json").exits(0).json()["tests"][0].clone()
    };
    let (before, later) = rayon::join(|| after(0), || after(400));
    let [commands, scans, reads] = ["commands", "entity_scans", "nbt_reads"]
        .map(|key| (later[key].as_f64().unwrap() - before[key].as_f64().unwrap()) / 400.0);
    println!("a busy server: {commands} commands, {scans} scans and {reads} NBT reads a tick");
    assert!(commands <= 1500.0 && scans <= 60.0 && reads <= 5.0);
}
