//> L29, L43: a spec that cannot be played is refused, with the place and the reason

use super::game;

const MAP: &str = "[lava.map.m]\nsize = [16, 16, 16]\n";
const SOURCE: &str = "sources = { block = \"ahl\", at = [1, 15, 1] }\n";

#[test]
fn faults_are_named() {
    let after_map = [
        ("spawn = [3, 2, 3]", "a player cannot stand here"),
        ("spawn = [3]", "a spawn is `[x, z]` or `[x, y, z]`"),
        ("spawn = [2147483647, 2147483647, 3]", "a player cannot stand here"),
        ("terrain = { height = 15 }", "no dry ground"),
        ("terrain = { height = 3, sea = { height = 8 } }", "no dry ground"),
        ("terrain = { layers = \"ston\" }", "did you mean `stone`?"),
        ("terrain = { layers = \"ender_chest\" }", "would link the arena to a player's own world"),
        ("structure = \"hut\"", "unknown structure `hut`"),
        ("phase1 = 2000", "from 0t to 1440m"),
        ("commands = { say = \"hi\", place = \"stone\" }", "either `say`, or `place` and `at`"),
        ("commands = { place = \"meteo\", at = [1, 1, 1] }", "did you mean `meteor`?"),
        (
            "commands = { place = \"stone\", at = [1, 16, 1] }",
            "outside the map, which runs from [0, 0, 0] to [15, 15, 15]",
        ),
        ("[lava.mood.a]\nchance = \"60%\"\n[lava.mood.b]\nchance = \"30%\"", "total 90%, and must total 100%"),
        ("[lava.mood.a]\nchance = \"99.5%\"\n[lava.mood.b]\nchance = \"0.5%\"", "a whole percentage"),
        ("[lava]\nfixed_mood = \"cross\"", "unknown mood `cross`"),
        ("[lava]\npalette = [\"chest\"]", "`chest` is more than one plain block"),
        ("[lava]\npalette = [\"iron_block\"]", "a meaning of its own"),
        ("[lava]\ntips = [\"Try `mony`\"]", "did you mean `money`?"),
        ("[lava.text]\nmoney = \"{coin}\"", "did you mean `coins`?"),
        ("[lava.text]\nmony = \"x\"", "unknown text `mony`"),
        ("[lava.tools]\nsponge_halts = 2", "must be more than `sponge_clears`"),
        ("[lava.flood.x]\nsides = 2", "one of `down`, `column` and `meteor`"),
        ("[lava.flood.x]\ndown = [-2147483648, 2147483647]", "from 1 to 10000"),
        ("[lava.flood.x]\ndown = [1, 2]\nup = 3", "has no fixed ages"),
        ("[lava.flood.x]\ndown = 1\naliases = \"ACW\"", "two floods have the code"),
        ("[lava.flood.x]\ncolumn = { of = \"meteor\", cells = 1, every = 1 }", "is no flood that spreads"),
        ("[lava.levels]\ntable = [{ experience = 5 }]", "level 1 must need 0 experience"),
        ("[lava.levels]\ncount = 5\nexperience = \"min(level - 1, 2)\"", "level 4 needs 2 experience"),
        ("[lava.levels]\ncount = 5\nexperience = \"1 / (level - 1)\"", "this is at level 1"),
        ("[lava.levels]\ncount = 5", "either a `table` of rows, or a `count` with formulas"),
        (
            "[lava.store.a]\ngives = \"life\"\nprice = 1\nposition = 1\n[lava.store.b]\ngives = \"door\"\nprice = 1\nposition = 1",
            "two items are at position 1",
        ),
    ];
    let whole = [
        (format!("{MAP}sources = []"), "at least one source"),
        (format!("[lava.map.m]\nsize = [300, 16, 0]\n{SOURCE}"), "from 4 to 256 blocks each way"),
    ];
    let folder = game("", &["floods"]);
    for (toml, message) in
        after_map.map(|(rest, message)| (format!("{MAP}{SOURCE}{rest}"), message)).into_iter().chain(whole)
    {
        folder.write("spec/game.toml", &toml);
        let errors = folder.run("check").exits(1).err;
        assert!(errors.contains(message) && errors.contains("spec/game.toml:"), "{toml}\n{errors}");
    }
}

#[test]
fn a_game_with_no_map_is_left_out() {
    let folder = game("[lava]\nlives = 2", &[]);
    std::fs::remove_dir_all(folder.path("spec/lava")).unwrap();
    assert!(folder.run("build").exits(0).err.contains("the lava game has no map"));
    assert!(folder.unzip("out/twine-datapack.zip").keys().all(|path| !path.contains("lava")));
}
