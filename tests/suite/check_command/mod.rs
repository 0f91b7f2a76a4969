//! `twinec check` on packs that twinec did not make. Each fault has a correct twin, which must raise nothing.

mod allowed;
mod cycles;
mod items;
mod many_faults;
mod packs;
mod refusals;
mod resources;
mod specs;

use crate::support::Folder;

const META: &str = r#"{"pack":{"description":"","min_format":82,"max_format":999}}"#;

/// The errors and the warnings in a pack of one file.
fn count(path: &str, text: &str, version: &str) -> ([u64; 2], String) {
    let folder = Folder::new(&format!(
        "--- p/pack.mcmeta\n{META}\n--- p/data/t/function/ok.mcfunction\nsay ok\n--- p/{path}\n{text}"
    ));
    let outcome = folder.run(&format!("check p --format json --game {version}"));
    let counts = ["errors", "warnings"].map(|key| outcome.json()[key].as_u64().unwrap());
    assert_eq!(outcome.status, i32::from(counts[0] > 0));
    (counts, outcome.err)
}

/// The text with the first or the second half of each `«wrong|right»`.
fn pick(text: &str, side: usize) -> String {
    let parts = text.split(['«', '»']).enumerate();
    parts.map(|(n, part)| if n % 2 == 1 { part.split('|').nth(side).unwrap() } else { part }).collect()
}

/// Each case is the start of a finding, as `error: …`, and files in which `«wrong|right»` marks its cause.
/// They are those of a project if they lie in `spec/`, and else those of a pack.
fn each_finding(version: &str, cases: &[(&str, &str)]) {
    let check = |files: &str| {
        let meta = if files.starts_with("spec/") { String::new() } else { format!("--- pack.mcmeta\n{META}\n") };
        Folder::new(&format!("{meta}--- {files}")).run(&format!("check . --game {version}"))
    };
    let mut missed = Vec::new();
    for (finding, files) in cases {
        let [wrong, right] = [0, 1].map(|side| check(&pick(files, side)));
        let has_place = regex_lite::Regex::new(r"--> \S+:\d+:\d+").unwrap().is_match(&wrong.err);
        if !wrong.err.contains(finding) || !has_place || wrong.status != i32::from(finding.starts_with("error")) {
            missed.push(format!("expected {finding}, and got:\n{}", wrong.err));
        } else if !right.err.is_empty() {
            missed.push(format!("beside {finding}, expected nothing, and got:\n{}", right.err));
        }
    }
    assert!(missed.is_empty(), "{version}: {}", missed.join("\n"));
}

/// Each case is a path and a text, in which `«wrong|right»` marks the fault.
fn all_found(version: &str, is_error: bool, cases: &[(&str, &str)]) {
    let mut missed = Vec::new();
    for (path, text) in cases {
        for side in [0, 1] {
            let pick = |text| pick(text, side);
            let (counts, printed) = count(&pick(path), &pick(text), version);
            let is_right = match (side, is_error) {
                (0, true) => counts[0] > 0,
                (0, false) => counts[0] == 0 && counts[1] > 0,
                _ => counts == [0, 0],
            };
            if !is_right {
                missed.push(format!("{} {}: {counts:?}\n{printed}", pick(path), pick(text)));
            }
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

fn commands<'a>(lines: &[&'a str]) -> Vec<(&'static str, &'a str)> {
    lines.iter().map(|line| ("data/t/function/f.mcfunction", *line)).collect()
}

#[test]
fn commands_that_the_game_refuses() {
    let faults = commands(&[
        "«sya|say» hi",
        "«/|»say hi",
        "kill @e[«typ|type»=pig]",
        "kill @e[distance=«5..1|1..5»]",
        "data get entity «@e|@n»",
        "give «@e|@a» stone",
        "give @s «stoen|stone»",
        "give @s stone[«rarety|rarity»=rare]",
        "give @s stone[max_stack_size=«100|99»]",
        "give @s stone[max_damage=5«|,max_stack_size=1»]",
        "setblock ~ ~ ~ oak_log[axis=«w|y»]",
        "setblock ^ «~|^» ^ stone",
        "fill 0 0 0 «32|31» 31 31 air",
        "data merge storage t:s {a:«[1,|[1]»}",
        "data get storage t:s a«[|[0]»",
        "data modify entity @«p|n[type=pig]» Health set value 1f",
        "tellraw @a {text:\"a\",color:\"«rde|red»\"}",
        "effect give @s speed 1 «256|255»",
        "execute «if|if entity» @s run say hi",
        "function t:«missing|ok»",
        "gamerule «doMobSpawning|spawn_mobs» false",
        "$say «hi|$(word)»",
        "$«sya|say» $(word)",
        "«assert|execute if» entity @s",
    ]);
    all_found("26.2", true, &faults);
    all_found("26.3", true, &faults);
}

/// `ResourceOrIdArgument.createGrammar` tries an id first.
#[test]
fn a_bare_number_is_no_number_provider() {
    all_found("26.3", true, &commands(&["compute default integer «1|{type:\"uniform\",min:1,max:1}»"]));
}

#[test]
fn files_that_the_game_refuses() {
    let shaped = r#"{"type":"crafting_shaped","pattern":["«XY|XX»"],"key":{"X":"stone"},"result":{"id":"dirt"}}"#;
    let set = r#"{"structures":[{"structure":"igloo","weight":1}],"placement":{"type":"random_spread","salt":1,"spacing":«4|5»,"separation":4}}"#;
    let jigsaw = r#"{"type":"jigsaw","biomes":"plains","step":"surface_structures","spawn_overrides":{},"start_pool":"empty",
        "size":«21|20»,"start_height":{"absolute":0},"max_distance_from_center":80,"use_expansion_hack":false}"#;
    all_found(
        "26.3",
        true,
        &[
            ("data/t/recipe/r.json", shaped),
            ("data/t/tags/item/a.json", r#"{"values":["stone"«,|»]}"#),
            ("data/t/tags/item/a.json", r#"{"values":["«stoen|stone»"]}"#),
            ("data/t/tags/item/a.json", r##"{"values":["#«t:a|logs»"]}"##),
            ("data/t/predicate/p.json", r#"{"«condition|type»":"random_chance","chance":0.5}"#),
            ("data/t/worldgen/structure_set/s.json", set),
            ("data/t/worldgen/structure/s.json", jigsaw),
        ],
    );
    all_found("26.2", true, &[("data/t/predicate/p.json", r#"{"«type|condition»":"random_chance","chance":0.5}"#)]);
}

#[test]
fn what_the_game_ignores_or_another_pack_may_supply() {
    let pool = r#"{"pools":[{"rolls":1,"entries":[],"«conditions|condition»":«[]|{"type":"killed_by_player"}»}]}"#;
    all_found(
        "26.3",
        false,
        &[
            ("data/t/«functions|function»/f.mcfunction", "say hi"),
            ("data/t/function/f.mcfunction", "function «other:f|t:ok»"),
            ("data/t/function/f.mcfunction", "summon pig ~ ~ ~ {«NoAi|NoAI»:1b}"),
            ("data/t/loot_table/l.json", pool),
        ],
    );
}

#[test]
fn references_resolve_across_both_packs() {
    let folder = Folder::new(
        "--- spec/a.toml\n[item.gem]\n--- textures/item/gem.png\n16x16
--- spec/data/t/function/f.mcfunction\ntellraw @a {translate:\"item.t.gem\"}",
    );
    folder.run("build --unpacked").exits(0);
    let check = || folder.run("check out/t-datapack.zip out/t-resourcepack --deny-warnings");
    check().exits(0);
    for (file, named) in
        [("textures/item/gem.png", "texture"), ("items/gem.json", "t:gem"), ("lang/en_us.json", "item.t.gem")]
    {
        let path = format!("out/t-resourcepack/assets/t/{file}");
        let bytes = folder.read(&path);
        std::fs::remove_file(folder.path(&path)).unwrap();
        let printed = check().exits(1).err;
        assert!(printed.contains(named), "{printed}");
        folder.write(path, bytes);
    }
}

#[test]
fn two_packs_that_claim_one_file_or_one_base() {
    let pack = |name: &str| {
        let recipe =
            format!(r#"{{"type":"crafting_shapeless","ingredients":["bat_spawn_egg"],"result":{{"id":"{name}"}}}}"#);
        format!(
            "--- {name}/pack.mcmeta\n{META}\n--- {name}/data/t/function/f.mcfunction\nsay {name}\n--- {name}/data/{name}/recipe/r.json\n{recipe}\n"
        )
    };
    let folder = Folder::new(&(pack("dirt") + &pack("stone")));
    folder.run("check dirt --deny-warnings").exits(0);
    let printed = folder.run("check dirt stone --deny-warnings").exits(1).err;
    assert!(
        printed.contains("both have `data/t/function/f.mcfunction`") && printed.contains("bat_spawn_egg"),
        "{printed}"
    );
}

#[test]
fn a_file_that_is_no_zip_is_an_error() {
    assert!(Folder::new("--- a.zip\nwords").run("check a.zip").exits(1).err.contains("cannot read `a.zip` as a zip"));
}
