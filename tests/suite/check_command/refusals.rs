//! Files that fit their schema, and that the game refuses all the same. Each test names where it does so.

use super::{META, each_finding};
use crate::support::{Folder, VERSIONS};

/// `MappedRegistry.register` refuses an object that it has already, and these types are `MapCodec.unit` of one.
#[test]
fn two_files_that_are_one_object() {
    let twice = |folder: &str, key: &str, kind: &str, other: &str| {
        let first = format!("data/a/{folder}/x.json\n{{\"{key}\":\"minecraft:{kind}\"}}");
        format!("{first}\n--- data/b/{folder}/x.json\n{{\"{key}\":«\"{kind}\"|{other}»}}")
    };
    let found = |version, folder, key, kinds: &[&str], other| {
        for kind in kinds {
            let finding = format!("error: only one file can be of the type `{kind}`, and `a:x` is");
            each_finding(version, &[(&finding, &twice(folder, key, kind, other))]);
        }
    };
    let (conditions, chance) = (["killed_by_player", "survives_explosion"], r#""random_chance","chance":1"#);
    let (density, constant) = ("worldgen/density_function", r#""constant","argument":1"#);
    found("26.1", "predicate", "condition", &conditions, chance);
    found("26.3", "predicate", "type", &conditions, chance);
    found("26.1", density, "type", &["beardifier", "blend_alpha", "blend_offset", "end_islands"], constant);
    found("26.3", density, "type", &["beardifier", "end_outer_islands"], constant);
    found("26.3", "slot_source", "type", &["empty"], r#""group","terms":[]"#);
    found("26.3", "worldgen/material_rule", "type", &["bandlands"], r#""sequence","sequence":[]"#);
    let kinds = ["above_preliminary_surface", "hole", "steep", "temperature"];
    found("26.3", "worldgen/material_condition", "type", &kinds, r#""biome","biome_is":[]"#);
}

#[test]
fn one_object_in_two_packs_unless_one_file_hides_the_other() {
    let pack = |name, id| {
        format!(
            "--- {name}/pack.mcmeta\n{META}\n--- {name}/data/t/predicate/{id}.json\n{{\"type\":\"killed_by_player\"}}\n"
        )
    };
    let folder = Folder::new(&[pack("a", "x"), pack("b", "y"), pack("c", "x")].concat());
    assert!(folder.run("check a b").exits(1).err.contains("b/data/t/predicate/y.json:1:2"));
    folder.run("check a c").exits(0);
}

/// `RegistryDataLoader.RELOADABLE_REGISTRIES` has recipes from 26.3 on, and vanilla has one of this type.
#[test]
fn a_second_repair_recipe() {
    let file = "data/minecraft/recipe/«stick|repair_item».json\n{\"type\":\"crafting_special_repairitem\"}";
    let finding =
        "error: only one file can be of the type `crafting_special_repairitem`, and `minecraft:repair_item` is";
    each_finding("26.3", &[(finding, file)]);
    let folder = Folder::new(&format!("--- pack.mcmeta\n{META}\n--- {}", super::pick(file, 0)));
    folder.run("check . --game 26.2 --deny-warnings").exits(0);
}

/// `FeatureSorter.buildFeaturesPerStep`
#[test]
fn biomes_that_disagree_on_the_order_of_features() {
    let biome = |id: &str, ores: &str| {
        let rest = r##""has_precipitation":true,"temperature":0.5,"downfall":0.5,"effects":{"water_color":"#3f76e4"},
            "carvers":[],"spawners":{},"spawn_costs":{}"##;
        format!("data/{id}.json\n{{\"features\":[[],[],[],[],[],[],[{ores}]],{rest}}}")
    };
    let (plains, reversed) = ("minecraft/worldgen/biome/plains", r#""ore_gravel","ore_dirt""#);
    let against_vanilla = biome(plains, &format!(r#"«{reversed}|"ore_dirt","ore_gravel"»"#));
    let only_once_in_a_dimension = biome("«minecraft|t»/worldgen/biome/plains", reversed);
    let finding = "error: `minecraft:ore_gravel` comes before `minecraft:ore_dirt` here, and after it in";
    let twice = biome("t/worldgen/biome/b", r#""ore_dirt","ore_gravel"«,"ore_dirt"|»"#);
    each_finding(
        "26.1",
        &[(finding, &against_vanilla), (finding, &only_once_in_a_dimension), ("error: this step lists", &twice)],
    );
}

/// `PackFormat.validateHolderList`
#[test]
fn overlays_that_make_the_game_drop_a_pack() {
    let meta = |entries: &str| {
        let pack = r#""pack":{"description":"","min_format":101,"max_format":999}"#;
        format!("data/t/function/f.mcfunction\n--- pack.mcmeta\n{{{pack},\"overlays\":{{\"entries\":[{entries}]}}}}")
    };
    let one = |keys: &str| meta(&format!(r#"{{"directory":"a",{keys}}}"#));
    let mixed = r#"{"directory":"a","formats":[71,81]},{"directory":"b","min_format":88,"max_format":101«|,"formats":[88,101]»}"#;
    each_finding(
        "26.1",
        &[
            ("error: a pack with anything for format 81 or older needs", &meta(mixed)),
            ("error: give both", &one(r#""min_format":88«|,"max_format":88»"#)),
            ("error: `min_format` is greater", &one(r#""min_format":[88,1],"max_format":«[88,0]|88»"#)),
            ("error: `formats` is allowed only", &one(r#""min_format":82,"max_format":90«,"formats":[82,90]|»"#)),
            ("error: `formats` does not agree", &one(r#""min_format":71,"max_format":90,"formats":[71,«80|81»]"#)),
            ("error: formats past 81 need", &one(r#""formats":{"min_inclusive":71,"max_inclusive":«82|81»}"#)),
            ("error: `min_format` must be a whole number", &one(r#""min_format":«"88"|88»,"max_format":88"#)),
            ("error: an overlay needs a `directory`", &meta(r#"{"directory":"a«/|-»b","formats":71}"#)),
        ],
    );
}

/// `Validatable.validatorForContext`, with `EnchantmentEffectComponents` and `LootContextParamSets`
#[test]
fn conditions_that_ask_about_what_is_not_at_hand() {
    let enchantment = |effect: &str, condition: &str| {
        let cost = r#"{"base":1,"per_level_above_first":1}"#;
        let effect =
            format!(r#""minecraft:{effect}":[{{"effect":{{"type":"add","value":1}},"requirements":{condition}}}]"#);
        format!(
            r#"data/t/enchantment/e.json
            {{"description":"","supported_items":"stick","weight":1,"max_level":1,"min_cost":{cost},"max_cost":{cost},
            "anvil_cost":1,"slots":["any"],"effects":{{{effect}}}}}"#
        )
    };
    for (version, key) in [("26.1", "condition"), ("26.3", "type")] {
        let tool = format!(r#"{{"{key}":"inverted","term":{{"{key}":"match_tool","predicate":{{}}}}}}"#);
        let attacker = format!(r#"{{"{key}":"entity_properties","entity":"attacker","predicate":{{}}}}"#);
        let trade = format!(
            r#"data/t/villager_trade/v.json
            {{"wants":{{"id":"emerald"}},"gives":{{"id":"dirt"}},"merchant_predicate":{}}}"#,
            attacker.replace("attacker", "«attacker|this»")
        );
        each_finding(
            version,
            &[
                ("error: `match_tool` asks about a tool", &enchantment("«damage|item_damage»", &tool)),
                (
                    "error: `entity_properties` asks about an attacker",
                    &enchantment("«mob_experience|damage»", &attacker),
                ),
                ("error: `entity_properties` asks about an attacker, which a trade", &trade),
            ],
        );
    }
    let reference = r#"{"condition":«"reference","name":"t:p"|"random_chance","chance":1»}"#;
    let files = enchantment("damage", reference) + "\n--- data/t/predicate/p.json\n[]";
    each_finding("26.1", &[("error: the effect `damage` cannot refer to a predicate", &files)]);
}

/// `UniformInt`, `TrapezoidInt`, `UniformFloat`, `MinMaxBounds`, `SetStewEffectFunction`,
/// `LootItemBlockStatePropertyCondition`, `ItemStackTemplate.validate`
#[test]
fn values_that_contradict_themselves() {
    let count = |provider: &str| {
        let placement = format!(r#"[{{"type":"count","count":{provider}}}]"#);
        format!("data/t/worldgen/placed_feature/p.json\n{{\"feature\":\"oak\",\"placement\":{placement}}}")
    };
    let uniform = count(r#"{"type":"uniform","min_inclusive":«4|3»,"max_inclusive":3}"#);
    let trapezoid = count(r#"{"type":"trapezoid","min":1,"max":3,"plateau":«3|2»}"#);
    let light = r#"data/t/predicate/p.json
        {"condition":"location_check","predicate":{"light":{"light":{"min":«8|7»,"max":7}}}}"#;
    let time = r#"data/t/predicate/p.json
        {"condition":"entity_scores","entity":"this","scores":{"a":{"min":«8|7»,"max":7}}}"#;
    let stew = r#"data/t/item_modifier/m.json
        {"function":"set_stew_effect","effects":[{"type":"speed","duration":1},{"type":"«speed|luck»","duration":2}]}"#;
    let property = r#"data/t/predicate/p.json
        {"condition":"block_state_property","block":"oak_log","properties":{"«facing|axis»":"x"}}"#;
    let recipe = r#"data/t/recipe/r.json
        {"type":"crafting_shapeless","ingredients":["dirt"],"result":{"id":"egg","count":«17|16»}}"#;
    each_finding(
        "26.1",
        &[
            ("error: `min_inclusive` must be at most `max_inclusive`", &uniform),
            ("error: `plateau` must fit", &trapezoid),
            ("error: `min` is greater than `max`", light),
            ("warning: `min` is greater than `max`", time),
            ("error: the effect `speed` is listed twice", stew),
            ("error: `minecraft:oak_log` has no property `facing`", property),
            ("error: this item stacks to 16", recipe),
        ],
    );
}

/// `AdvancementRequirements.validate`, `CommonDialogData`, `TextInput`, `NumberRangeInput`, `SingleOptionInput`
#[test]
fn advancements_and_dialogs() {
    let advancement = |keys: &str| format!("data/t/advancement/a.json\n{{{keys}}}");
    let requiring = |groups: &str| {
        advancement(&format!(
            r#""criteria":{{"a":{{"trigger":"tick"}},"b":{{"trigger":"tick"}}}},"requirements":{groups}"#
        ))
    };
    let dialog = |keys: &str| format!("data/t/dialog/d.json\n{{\"type\":\"notice\",\"title\":\"\",{keys}}}");
    let input = |keys: &str| dialog(&format!(r#""inputs":[{{"key":"k","label":"",{keys}}}]"#));
    let options = r#""type":"single_option","options":[{"id":"a","initial":true},{"id":"b","initial":«true|false»}]"#;
    for version in VERSIONS {
        each_finding(
            version,
            &[
                ("error: an advancement needs at least", &advancement(r#""criteria":{«|"a":{"trigger":"tick"}»}"#)),
                ("error: `requirements` must name the criterion `b`", &requiring(r#"[["a"«|,"b"»]]"#)),
                ("error: there is no criterion `c`", &requiring(r#"[["a"],["b"«,"c"|»]]"#)),
                ("error: a dialog that stays open", &dialog(r#""after_action":"none"«|,"pause":false»"#)),
                ("error: an input's `key`", &dialog(r#""inputs":[{"type":"boolean","key":"a«-|_»b","label":""}]"#)),
                ("error: `initial` is longer", &input(r#""type":"text","initial":"abc","max_length":«2|3»"#)),
                ("error: `initial` must lie", &input(r#""type":"number_range","start":5,"end":1,"initial":«6|5»"#)),
                ("error: only one option", &input(options)),
            ],
        );
    }
}

/// `DimensionType`, `NoiseSettings.guardY`, `WorldPreset.requireOverworld`, `FlatLevelGeneratorSettings.validateHeight`,
/// `KeyframeTrack`, `Timeline.validateInternal`
#[test]
fn heights_presets_and_timelines() {
    let kind = |heights: &str| {
        format!(
            r##"data/t/dimension_type/d.json
            {{{heights},"has_skylight":true,"has_ceiling":false,"has_ender_dragon_fight":false,"coordinate_scale":1,
            "ambient_light":0,"infiniburn":"#infiniburn_end","monster_spawn_light_level":0,"monster_spawn_block_light_limit":0}}"##
        )
    };
    let flat = r#"{"type":"overworld","generator":{"type":"flat","settings":{"biome":"plains",
        "structure_overrides":[],"layers":[{"block":"stone","height":4000},{"block":"dirt","height":HEIGHT}]}}}"#;
    let dimension = format!("data/t/dimension/d.json\n{}", flat.replace("HEIGHT", "«65|64»"));
    let stems = format!(r#"{{"dimensions":{{"«t|minecraft»:overworld":{}}}}}"#, flat.replace("HEIGHT", "1"));
    let timeline =
        |keys: &str| format!("data/t/timeline/l.json\n{{\"clock\":\"overworld\",\"period_ticks\":100,{keys}}}");
    let track = |first: &str, second: &str| {
        let frames = format!(r#"[{{"ticks":{first},"value":0}},{{"ticks":{second},"value":1}}]"#);
        timeline(&format!(r#""tracks":{{"minecraft:visual/star_brightness":{{"keyframes":{frames}}}}}"#))
    };
    let noise = "data/t/worldgen/noise_settings/n.json\n{\"noise\":{\"min_y\":0,\"height\":«100|96»}}";
    each_finding(
        "26.1",
        &[
            ("error: `min_y` must be a multiple", &kind(r#""min_y":«-60|-64»,"height":64,"logical_height":64"#)),
            ("error: `logical_height` must be", &kind(r#""min_y":0,"height":64,"logical_height":«65|64»"#)),
            ("error: `min_y` and `height` must add", &kind(r#""min_y":0,"height":«2048|2032»,"logical_height":64"#)),
            ("error: `height` must be a multiple", noise),
            ("error: the layers come to more than 4064", &dimension),
            ("error: a world preset needs", &format!("data/t/worldgen/world_preset/w.json\n{stems}")),
            ("error: a marker must come before", &timeline(r#""time_markers":{"t:m":«100|99»}"#)),
            ("error: keyframes must be in the order", &track("«60|40»", "50")),
            ("error: a keyframe must come no later", &track("0", "«101|100»")),
        ],
    );
}

/// `SelectItemModelProperty.Type.validateCases`, `BitmapProvider.Definition`
#[test]
fn item_definitions_and_fonts() {
    let select = r#"assets/t/items/i.json
        {"model":{"type":"select","property":"main_hand","cases":[
        {"when":["left"«,"right"|»],"model":{"type":"empty"}},{"when":"right","model":{"type":"empty"}}]}}"#;
    let font = |keys: &str| {
        format!("assets/t/font/f.json\n{{\"providers\":[{{\"type\":\"bitmap\",\"file\":\"font/ascii.png\",{keys}}}]}}")
    };
    each_finding(
        "26.3",
        &[
            ("error: more than one case is for `right`", select),
            ("error: `ascent` must be at most", &font(r#""ascent":«9|8»,"chars":["a"]"#)),
            ("error: the rows of `chars`", &font(r#""ascent":7,"chars":["ab","«c|cé»"]"#)),
        ],
    );
}

/// The `world_version` in 26.1.2's `version.json` is 4790, and 26.2's is 4903.
#[test]
fn a_structure_of_a_patch_release_is_not_too_new() {
    let check = |saved| {
        let structure =
            format!(r#"{{"DataVersion":{saved},"size":[1,1,1],"blocks":[],"palette":[{{"Name":"stone"}}]}}"#);
        Folder::new(&format!("--- spec/data/t/structure/s.nbt\n{structure}")).run("check --game 26.1").exits(0).err
    };
    assert_eq!(check(4790), "");
    assert!(check(4903).contains("saved by a newer game"));
}

/// `PackFormat.IntermediaryFormat.validateNewFormat`
#[test]
fn formats_that_make_the_game_call_a_pack_incompatible() {
    let meta = |keys: &str| {
        format!(
            "data/t/function/f.mcfunction\n--- pack.mcmeta\n{{\"pack\":{{\"description\":\"\",\"max_format\":999,{keys}}}}}"
        )
    };
    let old = r#""min_format":48,"supported_formats":[48,81]"#;
    each_finding(
        "26.3",
        &[
            ("warning: `supported_formats` is allowed only", &meta(r#""min_format":88«,"supported_formats":88|»"#)),
            (
                "warning: a pack with anything for format 81",
                &meta(&format!(r#"«"min_format":48|{old}»,"pack_format":48"#)),
            ),
            ("warning: `pack_format` must be from 48", &meta(&format!(r#"{old}«|,"pack_format":48»"#))),
            ("warning: `pack_format` must be from 88", &meta(r#""min_format":88,"pack_format":«48|88»"#)),
        ],
    );
}

/// `ServerFunctionLibrary.readLines` ends a line at a lone carriage return too.
#[test]
fn every_kind_of_line_end_in_a_pack() {
    for end in ["\n", "\r\n", "\r"] {
        let function = ["# a comment", "say \\", "on", "sya hi"].join(end);
        let folder = Folder::new(&format!("--- pack.mcmeta\n{META}\n--- data/t/function/f.mcfunction\n{function}"));
        let printed = folder.run("check .").exits(1).err;
        assert!(printed.contains("f.mcfunction:4:1\n") && printed.contains("1 error"), "{printed}");
    }
}

#[test]
fn json_with_a_comment_or_a_fence_gets_a_hint() {
    for (text, hint) in [("{\n// mine\n\"values\":[]}", "no comments"), ("```json\n{\"values\":[]}\n```", "backticks")]
    {
        let printed = Folder::new(&format!("--- pack.mcmeta\n{META}\n--- data/t/tags/item/a.json\n{text}"))
            .run("check .")
            .exits(1)
            .err;
        assert!(printed.contains(hint), "{printed}");
    }
}
