//! Things that include themselves.

use super::each_finding;
use crate::support::VERSIONS;

/// From 26.3 on these stop the world from opening (`ValidationContext.RecursiveElementReferenceProblem`).
#[test]
fn in_a_spec() {
    let through_a_file = r#"spec/a.toml
        loot.a.entries = [{ loot = "b" }]
--- spec/data/t/loot_table/b.json
        {"pools":[{"rolls":1,"entries":[«{"type":"loot_table","value":"t:a"}|{"type":"item","name":"dirt"}»]}]}"#;
    for version in VERSIONS {
        each_finding(
            version,
            &[
                (
                    "error: the loot table `t:a` includes itself",
                    "spec/a.toml\nloot.a.entries = [{ «loot = 'a'|item = 'dirt'» }]",
                ),
                (
                    "error: the loot table `t:b` includes itself through `t:a`",
                    "spec/a.toml\nloot.a.entries = [{ loot = 'b' }]\nloot.b.entries = [{ one_of = [{ «loot = 'a'|item = 'dirt'» }] }]",
                ),
                ("error: the loot table `t:a` includes itself through `t:b`", through_a_file),
                (
                    "error: the predicate `t:a` includes itself",
                    "spec/a.toml\npredicate.a.not.«predicate = 'a'|night = true»",
                ),
                (
                    "error: the tag `#t:a` includes itself through `#t:b`",
                    "spec/a.toml\n[tag.block]\na = ['#b']\nb = ['«#a|dirt»']",
                ),
                (
                    "error: the advancement `t:a` is its own ancestor",
                    "spec/a.toml\n[advancement]\na = { icon = 'dirt', parent = 'b' }\nb = { icon = 'dirt'«, parent = 'a'|» }",
                ),
            ],
        );
    }
}

#[test]
fn new_entities_that_summon_each_other() {
    let events = "spec/a.toml
        creature.hog.base = 'pig'
        event.a = { on = 'new_entity', types = ['pig', 'sheep'], do.summon = 'cow' }
        event.b = { on = 'new_entity', types = 'cow', do = { summon = 'hog'«|, if.chance = 0.1» } }";
    each_finding("26.3", &[("error: this chain never ends: `cow` makes `pig`", events)]);
}

#[test]
fn in_a_pack() {
    let modifier = r#"data/t/item_modifier/m.json
        {«"function":"reference","name":"t:m"|"function":"set_count","count":1»}"#;
    let only_put_on_a_chest = r#"data/t/loot_table/l.json
        {"pools":[{"rolls":1,"entries":[{«"type":"loot_table","value":"t:l"|"type":"item","name":"chest",
        "functions":[{"function":"set_loot_table","type":"chest","name":"t:l"}]»}]}]}"#;
    let vanillas_own = r#"data/«minecraft|t»/loot_table/entities/pig.json
        {"pools":[{"rolls":1,"entries":[{"type":"loot_table","value":"entities/pig"}]}]}"#;
    let through_vanilla = r##"data/minecraft/tags/block/oak_logs.json
        {"values":[{"id":"#logs","required":«true|false»}]}"##;
    let feature = r#"data/t/worldgen/placed_feature/p.json
        {"feature":"t:f","placement":[]}
--- data/t/worldgen/configured_feature/f.json
        {"type":"simple_random_selector","config":{"features":["«t:p|oak_checked»"]}}"#;
    let density = r#"data/t/worldgen/density_function/d.json
        {«"type":"abs","argument"|"type":"noise","xz_scale":1,"y_scale":1,"noise"»:"t:d"}"#;
    let sounds = r#"assets/t/sounds.json
        {"a":{"sounds":[{"type":"event","name":"t:b"}]},"b":{"sounds":[«{"type":"event","name":"t:a"}|»]}}"#;
    let advancement = r#"data/t/advancement/a.json
        {"parent":"«t:a|story/root»","criteria":{"c":{"trigger":"tick"}}}"#;
    each_finding(
        "26.1",
        &[
            ("error: the item modifier `t:m` includes itself", modifier),
            ("error: the loot table `t:l` includes itself", only_put_on_a_chest),
            ("error: the loot table `minecraft:entities/pig` includes itself", vanillas_own),
            ("error: the tag `#minecraft:oak_logs` includes itself through `#minecraft:logs`", through_vanilla),
            ("error: the placed feature `t:p` includes itself through `t:f`", feature),
            ("error: the density function `t:d` includes itself", density),
            ("error: the advancement `t:a` is its own ancestor", advancement),
            ("error: the model `t:m` is its own ancestor", "assets/t/models/m.json\n{\"parent\":\"«t:m|block/cube»\"}"),
            (
                "error: the font `t:f` includes itself",
                "assets/t/font/f.json\n{\"providers\":[{\"type\":\"reference\",\"id\":\"«t:f|default»\"}]}",
            ),
            ("error: the sound `t:a` includes itself", sounds),
            (
                "warning: `t:f` always calls itself",
                "data/t/function/f.mcfunction\n«|execute if entity @s run return 1\n»function t:f",
            ),
            (
                "warning: `t:f` always calls itself through `#t:all`",
                "data/t/function/f.mcfunction\n«|execute as @p run »function #t:all\n--- data/t/tags/function/all.json\n{\"values\":[\"t:f\"]}",
            ),
        ],
    );
}
