//! What Twine costs a server, in counted commands. `docs/figures.md` has the method; `--nocapture` shows the counts.

use serde_json::Value;

use crate::support::{Folder, VERSIONS};

const TICKS: u32 = 1000;
const NEWEST: &str = VERSIONS[VERSIONS.len() - 1];

fn cost(twine: &Folder, setup: &str) -> [f64; 2] {
    cost_of(twine, setup, TICKS)
}

/// No mob burns or is crushed, which would add the cost of its wounds.
const CALM: &str = "time set midnight\ngamerule max_entity_cramming 0\n";

/// All the counts of some ticks with one player, and of `setup` before them.
fn counts(folder: &Folder, game: &str, setup: &str, ticks: u32) -> Value {
    let scenario = format!("# @dummy\n# @timeout {ticks}\n# @ground\n{CALM}{setup}await delay {ticks}t");
    folder.write("spec/tests/cost.mcfunction", scenario);
    let report = folder.run(&format!("test --game {game} --filter :cost --profile --format json")).exits(0).json();
    report["tests"][0]["profile"]["total"].clone()
}

/// Their commands and entity scans.
fn cost_of(folder: &Folder, setup: &str, ticks: u32) -> [f64; 2] {
    let counts = counts(folder, NEWEST, setup, ticks);
    ["commands", "entity_scans"].map(|key| counts[key].as_f64().unwrap())
}

/// The cost of a tick, once the player has joined and looked around.
fn settled(folder: &Folder, setup: &str) -> [f64; 2] {
    let [longer, shorter] = [TICKS, 200].map(|ticks| cost_of(folder, setup, ticks));
    [0, 1].map(|each| (longer[each] - shorter[each]) / f64::from(TICKS - 200))
}

/// The commands and scans that the summary of a build gives.
fn promised(folder: &Folder) -> [f64; 2] {
    let said = folder.run("build").exits(0).out;
    let line = said.lines().find(|line| line.contains("Idle")).unwrap();
    let mut numbers = line.split(' ').filter_map(|word| word.parse().ok());
    [(); 2].map(|()| numbers.next().unwrap_or(0.0))
}

#[test]
fn idling_and_statuses_stay_within_their_budgets() {
    let twine = Folder::untested_twine();
    let [idle, [commands, scans], least] = [cost(&twine, ""), settled(&twine, ""), promised(&twine)];
    println!("idle: {} commands and {scans} scans a tick; the build says {least:?}", idle[0] / f64::from(TICKS));
    assert!(idle[0] <= f64::from(5 * TICKS) && scans <= 1.0);
    assert!((0.75 * commands..=commands).contains(&least[0]) && least[1] == scans);
    let herd = "summon cow\n".repeat(20) + "execute as @e[type=cow] run function twine:status/phantom\n";
    let each = (settled(&twine, &herd)[0] - commands) / 20.0;
    println!("an entity with a status: {each} commands a tick");
    assert!(each <= 7.5);
}

#[test]
fn new_zombies_stay_within_their_budgets_and_make_no_entity() {
    let twine = Folder::untested_twine();
    for (game, budgets) in [(NEWEST, [(0, 42.0), (50, 60.0)]), (VERSIONS[0], [(0, 80.0), (50, 135.0)])] {
        let idle = counts(&twine, game, "", 100);
        for (difficulty, budget) in budgets {
            // The 200 stay for the rest of the run, so this also shows that old mobs add nothing.
            let setup = format!("scoreboard players set @s twine.difficulty {difficulty}\n");
            let all = counts(&twine, game, &(setup + &"summon zombie\n".repeat(200)), 100);
            let [commands, created, parses] = ["commands", "entities_created", "macro_parses"]
                .map(|key| (all[key].as_f64().unwrap() - idle[key].as_f64().unwrap()) / 200.0);
            println!("a zombie on {game} at difficulty {difficulty}: {commands} commands, {parses} macro parses");
            assert!(commands <= budget && created == 0.0 && parses <= 0.5);
        }
    }
}

#[test]
fn worn_gear_and_a_changing_sidebar_walk_no_score_holders() {
    let folder = Folder::new(
        r#"--- spec/pack.toml
[pack]
id = "t"
[variable.turns]
shared = true
range = [0, 9999]
show = "sidebar"
[event.count]
on = "tick"
do = { set = "turns = turns + 1" }
[modifier_pool.all]
chance = "100%"
[modifier.warm]
kind = "armor"
weights = { all = 1 }
on_check = { command = "scoreboard players operation #seen t.var = #sum t.var" }
--- spec/tests/worn.mcfunction
# @dummy
item replace entity @s armor.head with iron_helmet[custom_data={t:{modifier:"warm",modified:1b,slot:"head"}}]
await delay 80t
assert score #seen t.var matches 1
"#,
    );
    let report = folder.run("test --profile --format json").exits(0).json();
    assert_eq!(report["tests"][0]["profile"]["total"]["score_holders_walked"], 0);
}

#[test]
fn the_summary_gives_what_the_simulator_counts_where_no_condition_hides_it() {
    let events = r#"[event.a]
on = "tick"
every = 4
do = [{ command = "time add 0" }, { run = "mine" }]
[event.b]
on = "player_tick"
every = "1s"
do = [{ effect = "speed" }, { effect = "haste" }]
[event.c]
on = "new_entity"
types = "pig"
do = { effect = "speed" }"#;
    let mine = "# Two scans.\nkill @e[type=bat]\nexecute as @e[type=cat] run say hi";
    for spec in [events, "[event.a]\non = \"load\"\ndo = { run = \"mine\" }"] {
        let folder = Folder::new(&format!(
            "--- spec/pack.toml\n[pack]\nid = \"t\"\n{spec}\n--- spec/data/t/function/mine.mcfunction\n{mine}"
        ));
        assert_eq!(promised(&folder), settled(&folder, ""));
    }
}

#[test]
fn an_entry_that_is_dear_by_its_nature_is_a_warning_at_its_line() {
    let spec = |per_chunk: u32, selector: &str, every: u32| {
        let text = format!(
            r##"--- spec/pack.toml
[pack]
id = "t"
[item.tin_ore]
shape = "cube"
texture = "minecraft:block/iron_ore"
[block.tin_ore]
base = "stone"
[ore.tin]
block = "tin_ore"
y = [40, 60]
per_chunk = {per_chunk}
blocks = [4, 8]
[event.direct]
on = "tick"
do = {{ command = "effect give {selector} glowing" }}
[event.called]
on = "tick"
do = {{ run = "each" }}
[status.itch]
every = {every}
do = {{ particle = "smoke" }}
[event.born]
on = "new_entity"
types = "#undead"
do = {{ status = "itch" }}
--- spec/data/t/function/each.mcfunction
execute as {selector} run tag @s add seen
"##
        );
        Folder::new(&text).run("build").exits(0).err
    };
    let said = spec(8, "@e[type=!player]", 1);
    for part in
        ["about 48 custom blocks", "pack.toml:8:", "pack.toml:15:", "pack.toml:18:", "pack.toml:25:", "4 warnings"]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert_eq!(spec(4, "@e[type=pig]", 20), "");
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
    let waiting = |count| settled(&twine, &place(count));
    let [commands, scans] = waiting(200);
    println!("idle with 200 blocks 80 away: {commands} commands and {scans} scans a tick");
    assert!(commands <= 7.0 && scans <= 2.0);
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
        let [each_tick, _] = settled(&twine, &setup);
        println!("stage 6 with 200 mobs, {name}: {each_tick} commands a tick");
        assert!(each_tick <= 60.0);
    }
}

#[test]
#[ignore = "long tier"]
fn a_busy_server_stays_far_below_the_games_limit() {
    let after = |ticks: u32| {
        let (twine, scenario) = (Folder::untested_twine(), include_str!("../cases/busy_server.mcfunction.j2"));
        twine.write("spec/tests/busy.mcfunction.j2", format!("{scenario}await delay {ticks}t\n"));
        twine.run("test --profile --format json").exits(0).json()["tests"][0]["profile"]["functions"].clone()
    };
    let (before, later) = rayon::join(|| after(0), || after(400));
    // A tick of the functions whose ids start so.
    let share = |start: &str| {
        let sum = |functions: &Value, key: &str| {
            let own = functions.as_object().unwrap().iter().filter(|(id, _)| id.starts_with(start));
            own.map(|(_, counts)| counts[key].as_f64().unwrap()).sum::<f64>()
        };
        ["commands", "entity_scans", "nbt_reads"].map(|key| (sum(&later, key) - sum(&before, key)) / 400.0)
    };
    let [commands, scans, reads] = share("");
    println!("a busy server: {commands} commands, {scans} scans and {reads} NBT reads a tick");
    assert!(commands <= 700.0 && scans <= 25.0 && reads <= 5.0);
    let [commands, scans, _] = share("twine:internal/lava/");
    println!("the lava game's part: {commands} commands and {scans} scans a tick");
    assert!(commands <= 360.0 && scans <= 3.5);
}
