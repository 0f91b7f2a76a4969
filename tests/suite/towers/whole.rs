//! Twine's towers, each assembled and walked whole.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use twinec::walk::Pos;
use twinec_game::Version;
use twinec_sim::Data;

use super::built::{TWINE, id, row};
use super::tower::{Tower, files};

/// Where a type may go underground, every second tower does. Gives the rotations that each type was met in.
fn prove(each: impl Fn(bool) -> u64 + Sync) -> BTreeMap<String, BTreeSet<i32>> {
    let files = files(&TWINE);
    let data = Data::load(&files, Version::default());
    let of_type = |rule| {
        let (name, may_go_down) = (id(row(rule)[0]), row(rule)[3] != "0");
        let check = |number| {
            let structure =
                format!("twine:tower/{name}{}", if may_go_down && number % 2 == 1 { "_underground" } else { "" });
            let seed = 1000 * u64::from(rule) + number;
            let tower = Tower::build(&data, &structure, seed, 63);
            assert_eq!(tower.fault(&format!("{name}_key")), Ok(()), "{structure} with seed {seed}");
            tower.turns()
        };
        (name.clone(), (0..each(may_go_down)).into_par_iter().map(check).collect())
    };
    (5..=24).into_par_iter().map(of_type).collect()
}

//> T72, T114, T115, T144: one key, the Locksmith and every opener can be reached before they are needed, and the lock is
//> the only way into the Chest Room
//> T113, T120, T125: that room has 4 chests and a way out, and no exit can be used in reverse
//> T139: the beacon's beam is clear
//> T71: the entrance is on any side
#[test]
fn a_tower_of_each_type_can_be_won() {
    let turns = prove(|may_go_down| 1 + u64::from(may_go_down));
    assert_eq!(BTreeSet::from_iter(turns.into_values().flatten()).len(), 4);
}

#[test]
#[ignore = "long tier"]
fn fifty_towers_of_each_type_can_be_won_in_every_rotation() {
    assert!(prove(|_| 50).values().all(|turns| turns.len() == 4));
}

#[test]
fn the_check_fails_on_towers_that_are_broken_on_purpose() {
    let swap = |from: &str, to: &str| {
        let (test, anywhere) =
            (format!(r#"{{"predicate_type":"block_match","block":"{from}"}}"#), r#"{"predicate_type":"always_true"}"#);
        format!(
            r#""rules":[{{"input_predicate":{test},"location_predicate":{anywhere},"output_state":{{"id":"{to}"}}}},"#
        )
    };
    let (rules, palette) = (r#""rules":["#, "worldgen/processor_list/tower/oak.json");
    let function = |name| format!("function/internal/tower/{name}.mcfunction");
    let cases = [
        (
            palette.into(),
            rules,
            swap("ladder", "air"),
            ["the key cannot be reached before the lock", "there is no locksmith before the lock"].as_slice(),
        ),
        (
            palette.into(),
            rules,
            swap("waxed_exposed_copper_bars", "glass_pane"),
            &["there is a way into the Chest Room besides the lock"],
        ),
        (function("root/hide_key"), "limit=1]", "limit=2]".into(), &["it has not exactly one key"]),
        (
            function("vendor/summon"),
            "minecraft:villager",
            "minecraft:pig".into(),
            &["there is no locksmith before the lock"],
        ),
        (function("plate/finish"), "run return 0", "run kill @s".into(), &["there is no way out"]),
        (
            "worldgen/template_pool/tower/of/oak/up/0_0.json".into(),
            "core/",
            "pad/up\",\"was\":\"".into(),
            &["a maze is missing or repeated"],
        ),
    ];
    cases.into_par_iter().for_each(|(path, old, new, faults)| {
        let mut files = files(&TWINE);
        let bytes = &mut files[0].files.get_mut(&format!("data/twine/{path}")).unwrap().bytes;
        *bytes = String::from_utf8_lossy(bytes).replace(old, &new).into_bytes();
        let fault = Tower::build(&Data::load(&files, Version::default()), "twine:tower/oak", 0, 63).fault("oak_key");
        assert!(fault.is_err_and(|fault| faults.contains(&fault)), "{path}: {fault:?}");
    });
}

//> T2, T3, T122, T123: the worked examples of tiers, floor by floor
//> T67, T124: a tower that would pass the top or the bottom of the world has fewer floors, or is left out
//> T46: Prismarine's passages are water with air on top, and its Chest Room is dry
//> T113: the carpet is rare in the middle 2 by 2, uncommon in the 8 by 8 and common beyond
//> T68: the entrance is up three steps from the ground
#[test]
fn worked_examples() {
    let mut files = files(&TWINE);
    for (pool, shape) in [
        ("oak/overworld_up", "up/11_0"),
        ("jungle/overworld_up", "up/10_1"),
        ("purpur/end_up", "up/12_2"),
        ("bedrock/overworld_up", "up/20_3"),
        ("stone_brick/overworld_down", "down/7_4"),
        ("bedrock/overworld_down", "down/10_0"),
    ] {
        let bytes = &mut files[0]
            .files
            .get_mut(&format!("data/twine/worldgen/template_pool/tower/of/{pool}/spines.json"))
            .unwrap()
            .bytes;
        let mut pool: serde_json::Value = serde_json::from_slice(bytes).unwrap();
        pool["elements"]
            .as_array_mut()
            .unwrap()
            .retain(|it| it["element"]["location"] == format!("twine:tower/spine/{shape}"));
        *bytes = pool.to_string().into_bytes();
    }
    let data = Data::load(&files, Version::default());
    let build = |name: &str, ground| Tower::build(&data, &format!("twine:tower/{name}"), 0, ground);
    let examples: [(_, &[_]); 6] = [
        ("oak", &[(64, "1F D/D"), (88, "5F D/D"), (94, "6F D+/D+"), (124, "11F C/C")]),
        ("jungle", &[(124, "11F C/C")]),
        ("purpur", &[(130, "12F S/A+")]),
        ("bedrock", &[(148, "15F S/S"), (154, "16F S+/S+"), (184, "21F S+/S+")]),
        (
            "stone_brick_underground",
            &[(64, "1F B+/B+"), (40, "B4F B+/B+"), (34, "B5F A/A"), (28, "B6F A/A"), (22, "B7F A/A")],
        ),
        ("bedrock_underground", &[(4, "B10F S+/S")]),
    ];
    examples.into_par_iter().for_each(|(name, wanted)| {
        let floors = build(name, 61).floors();
        assert!(wanted.iter().all(|(y, title)| floors.contains(&(*y, (*title).into()))), "{name}: {floors:?}");
    });
    [("ice", 270, 2..=5), ("obsidian_underground", -40, 2..=3)].into_par_iter().for_each(|(name, ground, floors)| {
        let tower = build(name, ground);
        assert!(floors.contains(&(tower.floors().len() - 1)), "{name}: {:?}", tower.floors());
        assert_eq!(tower.fault(&format!("{}_key", name.trim_end_matches("_underground"))), Ok(()));
    });
    assert!(build("ice", 300).markers.is_empty());

    let tower = build("prismarine", 61);
    let count = |y: i32, name: &str| {
        tower.survey.blocks.iter().filter(|(pos, state)| pos[1] == y && state.id.short() == name).count()
    };
    let room = tower.floors().pop().unwrap().0;
    assert!(
        count(71, "water") > 70 && count(72, "water") > 70 && count(73, "water") == 0 && count(room + 1, "water") == 0
    );
    let centre = tower.tagged("floor").next().unwrap().0.pos;
    let in_room = |name: &str| {
        let is_inside =
            |pos: &Pos| pos[1] == room + 1 && (pos[0] - centre[0]).abs().max((pos[2] - centre[2]).abs()) <= 7;
        tower.survey.blocks.iter().filter(|(pos, state)| is_inside(pos) && state.id.short() == name).count()
    };
    // Less the four chests and the two ladders.
    assert_eq!(in_room("purple_carpet"), 4);
    assert!(
        (55..=56).contains(&in_room("green_carpet")) && in_room("green_carpet") + in_room("cyan_carpet") == 196 - 4 - 6
    );
}
