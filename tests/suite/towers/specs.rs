//! Specs other than Twine's, and its settings.

use std::fs;

use twinec_game::Version;
use twinec_sim::Data;

use super::built::{Pack, TWINE, twine};
use super::floors::floors;
use super::obstacles::rule_of;
use super::placement::heights;
use super::tower::{Tower, files};
use crate::support::{Folder, ROOT};

const LEAST: &str = r#"
[towers]
layouts = 1
[towers.tier.only]
loot = "bread"
[loot.bread]
entries = [{ item = "bread" }]
[tower.mud]
key = "trial_key"
trim = "mud_brick"
"#;

fn project(toml: &str) -> Folder {
    Folder::new(&format!("--- spec/towers.toml{LEAST}{toml}"))
}

#[test]
fn a_second_spec_has_its_own_type_floors_traps_and_spacing_and_its_towers_can_be_won() {
    let starter = Folder::new("");
    for name in ["pack", "tower", "tiers"].map(|name| format!("spec/{name}.toml")) {
        starter.write(&name, fs::read(format!("{ROOT}/starters/towers/{name}")).unwrap());
    }
    let pack = Pack::of(&starter, "my_pack");
    assert!(heights(&pack, "my_pack:tower/cherry").into_keys().eq(3..=5));
    assert_eq!(pack.json("worldgen/structure_set", "my_pack:towers/overworld")["placement"]["spacing"], 20);
    let floors = floors(&pack);
    let traps = floors.iter().flat_map(|floor| floor.marks.iter().filter_map(|mark| rule_of(floor, mark)));
    assert_eq!(std::collections::BTreeSet::from_iter(traps), [77, 78, 79, 82].into());
    let files = files(&pack);
    let data = Data::load(&files, Version::default());
    for (seed, name) in (0..6).zip(["cherry", "cherry_underground"].into_iter().cycle()) {
        assert_eq!(Tower::build(&data, &format!("my_pack:tower/{name}"), seed, 63).fault("cherry_key"), Ok(()));
    }
}

#[test]
fn a_palette_that_would_break_a_tower_is_refused() {
    let cases = [
        ("floor = \"sand\"", "`sand` falls, but a floor must stay in place"),
        ("ceiling = \"red_concrete_powder\"", "`red_concrete_powder` falls"),
        (
            "outer = \"oak_leaves\"",
            "`oak_leaves` is not a whole, firm block, but a wall must stay shut and hold a ladder",
        ),
        ("floor = \"magma_block\"", "hurts whoever touches it"),
        ("floor = \"redstone_block\"", "would open every door"),
        ("outer = \"ice\"", "`ice` melts"),
        ("door = \"oak_door\"", "`oak_door` cannot do this job"),
        ("level = \"onyl\"", "unknown tier `onyl`"),
        ("floors = [0, 3]", "expected a number from 2 to 100"),
        ("beam = \"grene\"", "unknown dye `grene`"),
        ("[towers.trap.arow]", "unknown kind of trap `arow`"),
        ("[towers.site.x]\nspacing = 6\nseparation = 6", "`separation` must be less than `spacing`"),
    ];
    for (line, message) in cases {
        let errors =
            project(&format!("wall = \"mud_bricks\"\nfence = \"mud_brick_wall\"\n{line}")).run("check").exits(1).err;
        assert!(errors.contains(message) && errors.contains("1 error"), "{errors}");
    }
    let errors = project("wall = \"oak_fence\"\nfence = \"torch\"").run("check").exits(1).err;
    assert!(
        errors.contains("hold a ladder")
            && errors.contains("would not keep a player on a bridge")
            && errors.contains("2 errors"),
        "{errors}"
    );
}

//> T67, T68: with the first floor at y 40 under a top of 125, 17 floors become 13, and the Chest Room is at y 118
//> T50: the same spec gives the same files, and the same seed the same tower; another `seed` gives other mazes
#[test]
fn a_fixed_height_and_a_fixed_seed() {
    let spec = "wall = \"mud_bricks\"\nfence = \"iron_bars\"\nfloors = 17\n[towers.site.low]\ny = 40\ntop = 125";
    let pack = Pack::of(&project(spec), "t");
    assert!(pack.0 == Pack::of(&project(spec), "t").0);
    let files = files(&pack);
    let data = Data::load(&files, Version::default());
    let [tower, again] = [7, 7].map(|seed| Tower::build(&data, "t:tower/mud", seed, 0));
    assert_eq!(tower.floors().last(), Some(&(118, "14F Only/Only".into())));
    assert_eq!((tower.fault("minecraft:trial_key"), tower.floors()), (Ok(()), again.floors()));

    let reseeded = project(spec);
    reseeded.write("spec/towers.toml", reseeded.text("spec/towers.toml").replace("layouts", "seed = 9\nlayouts"));
    let names = |pack: &Pack| Vec::from_iter(pack.under("structure/tower/floor/").map(|(name, _)| name.to_string()));
    assert_ne!(names(&pack), names(&Pack::of(&reseeded, "t")));
}

//> T161: settings turn off generation, scanner doors and protection
#[test]
fn settings_and_a_21st_type() {
    let (folder, path) = (twine(), "spec/towers/mazes/settings.toml");
    let off = ["generate", "scanner_doors", "protection"].iter();
    let settings =
        off.fold(folder.text(path), |text, key| text.replace(&format!("{key} = true"), &format!("{key} = false")));
    folder.write(path, settings.replace("layouts = 2", "layouts = 1"));
    let mud = "[tower.mud]\nlevel = \"c\"\nwall = \"mud_bricks\"\ntrim = \"mud_brick\"\nfence = \"mud_brick_wall\"\nkey = \"oak_key\"";
    folder.write("spec/mud.toml", mud);
    let pack = Pack::of(&folder, "twine");
    let has_sets = |pack: &Pack| pack.under("worldgen/structure_set/towers/").count() > 0;
    let has_scanners =
        |floors: &[super::floors::Floor]| floors.iter().any(|floor| floor.of_kind("scanner").count() > 0);
    let protects = |pack: &Pack| {
        pack.under("function/internal/tower/load")
            .any(|(_, text)| !String::from_utf8_lossy(text).contains("set #off.tower_protection twine.var 1"))
    };
    assert_eq!([has_sets(&TWINE), has_scanners(&super::floors::FLOORS), protects(&TWINE)], [true; 3]);
    assert_eq!([has_sets(&pack), has_scanners(&floors(&pack)), protects(&pack)], [false; 3]);
    let files = files(&pack);
    assert_eq!(
        Tower::build(&Data::load(&files, Version::default()), "twine:tower/mud", 0, 63).fault("oak_key"),
        Ok(())
    );
}
