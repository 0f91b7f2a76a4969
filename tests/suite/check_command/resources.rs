//! Resource packs. Each test names where the game reads what it is about.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};

use super::{META, each_finding, pick};
use crate::support::{Folder, VERSIONS};

const ITEM: &str = "assets/t/items/a.json\n{\"model\":{\"type\":\"model\",\"model\":\"t:a\"}}";
const BLOCK: &str = "assets/minecraft/blockstates/stone.json\n{\"variants\":{\"\":{\"model\":\"t:a\"}}}";
const TEXTURES: &str = "--- assets/t/textures/item/a.png\n16x16\n--- assets/t/textures/block/a.png\n16x16
--- assets/t/textures/entity/a.png\n16x16";

/// The model `t:a`, what shows it, and a texture `a` in each of three folders.
fn shown(by: &str, model: &str) -> String {
    format!("{by}\n{TEXTURES}\n--- assets/t/models/a.json\n{model}")
}

fn flat(texture: &str) -> String {
    format!(r#"{{"parent":"item/generated","textures":{{"layer0":"{texture}"}}}}"#)
}

/// A model of one element, whose slot `0` has the texture.
fn cuboid(texture: &str, element: &str) -> String {
    format!(r#"{{"textures":{{"0":{texture}}},"elements":[{{"from":[0,0,0],{element}}}]}}"#)
}

fn atlas(name: &str, sources: &str) -> String {
    format!("\n--- assets/minecraft/atlases/{name}.json\n{{\"sources\":[{sources}]}}")
}

fn pack(files: &str) -> Folder {
    Folder::new(&format!("--- pack.mcmeta\n{META}\n--- {files}"))
}

#[track_caller]
fn is_clean(files: &str) {
    for version in VERSIONS {
        pack(files).run(&format!("check . --game {version} --deny-warnings")).exits(0);
    }
}

fn see_through(width: u32, height: u32) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    let pixel = |x, y| Rgba([9, 9, 9, if (x, y) == (5, 5) { 254 } else { 255 }]);
    RgbaImage::from_fn(width, height, pixel).write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// `FaceBakery.computeMaterialTransparency`, `SpriteContents.computeTransparency` and `UnbakedCuboidGeometry.bake`
#[test]
fn a_face_that_reaches_past_a_texture_with_transparency() {
    let fails = |files: &str, height| {
        let folder = pack(files);
        folder.write("assets/t/textures/item/glass.png", see_through(16, height));
        let outcome = folder.run("check . --deny-warnings");
        assert_eq!(outcome.status == 1, outcome.err.contains("error: this face reaches past"), "{}", outcome.err);
        outcome.status == 1
    };
    let face = |to: &str, uv: &str| format!(r##""to":{to},"faces":{{"north":{{"texture":"#0"{uv}}}}}"##);
    let (glass, past) = ("\"t:item/glass\"", face("[16,16,16]", r#","uv":[14,4,16.1,10]"#));
    for (texture, element, expected) in [
        (glass, &past, true),
        (glass, &face("[16,16,16]", r#","uv":[4,4,4,-0.1]"#), true),
        (glass, &face("[16,17,16]", ""), true),
        (glass, &face("[16,16,17]", ""), false),
        (glass, &face("[16,16,16]", r#","uv":[16,16,0,0]"#), false),
        (glass, &face("[0,16,16]", r#","uv":[0,0,20,20]"#), false),
        ("\"t:item/a\"", &past, false),
        (r#"{"sprite":"t:item/glass","force_translucent":true}"#, &past, false),
    ] {
        assert_eq!(fails(&shown(ITEM, &cuboid(texture, element)), 16), expected, "{texture} {element}");
    }
    assert!(!fails(&format!("assets/t/models/unused.json\n{}", cuboid(glass, &past)), 16));
    let child = shown(ITEM, r#"{"parent":"t:shape","textures":{"0":"t:item/glass"}}"#);
    assert!(fails(&format!("{child}\n--- assets/t/models/shape.json\n{}", cuboid("\"t:item/a\"", &past)), 16));

    // Below a frame lies the next, but for the last.
    let low = shown(ITEM, &cuboid(glass, &face("[16,16,16]", r#","uv":[0,0,16,20]"#)));
    let animated = |keys| format!("{low}\n--- assets/t/textures/item/glass.png.mcmeta\n{{\"animation\":{{{keys}}}}}");
    assert_eq!(
        ["", r#""frames":[0,1]"#, r#""frames":[0,2]"#].map(|keys| fails(&animated(keys), 48)),
        [true, false, true]
    );
}

#[test]
fn build_refuses_a_hand_written_model_that_the_game_fails() {
    let model = cuboid("\"t:item/glass\"", r##""to":[9,9,9],"faces":{"up":{"texture":"#0","uv":[0,0,20,9]}}"##);
    let folder = Folder::new(&format!("--- spec/{ITEM}\n--- spec/assets/t/models/a.json\n{model}"));
    folder.write("spec/assets/t/textures/item/glass.png", see_through(16, 16));
    assert!(folder.run("build").exits(1).err.contains("spec/assets/t/models/a.json:1:"));
}

/// `SpriteSourceList.list`, with `DirectoryLister`, `SingleFile`, `Unstitcher`, `PalettedPermutations` and `SourceFilter`
#[test]
fn a_models_sprites_come_from_the_atlases() {
    let with = |texture, sources: &str| shown(ITEM, &flat(texture)) + &atlas("items", sources);
    let paletted = r#"{"type":"paletted_permutations","textures":["t:entity/a"],"palette_key":"t:item/a",
        "separator":"-","permutations":{"red":"t:item/a"}}"#;
    let region = r#"{"type":"unstitch","resource":"t:entity/a","regions":[{"sprite":"t:cut","x":0,"y":0,"width":1,"height":1}]}"#;
    let no_atlas = "error: the texture `t:entity/a` is in no atlas";
    each_finding(
        "26.1",
        &[
            (no_atlas, &shown(ITEM, &flat("t:«entity|item»/a"))),
            (no_atlas, &with("t:entity/a", r#"{"type":"directory","source":"entity","prefix":"«|entity/»"}"#)),
            (no_atlas, &with("t:entity/a", r#"{"type":"single","resource":"t:entity/a"«,"sprite":"t:b"|»}"#)),
            ("error: unknown texture `t:entity/a-blue`", &with("t:entity/a-«blue|red»", paletted)),
            ("error: unknown texture `t:uncut`", &with("t:«un|»cut", region)),
            (
                "error: the texture `t:item/a` is in no atlas",
                &with("t:item/a", r#"{"type":"filter","pattern":{"path":"^item/«a|b»"}}"#),
            ),
            ("error: unknown texture `t:item/a.png`", &shown(ITEM, &flat("t:item/a«.png|»"))),
            (
                "error: `source` must name a folder",
                &with("t:item/a", r#"{"type":"directory","source":"x«/|»","prefix":""}"#),
            ),
        ],
    );
    is_clean(&shown(ITEM, &flat("trims/items/boots_trim_copper_darker")));
    is_clean(&shown(BLOCK, r#"{"parent":"block/cube_all","textures":{"all":"entity/bell/bell_body"}}"#));
    let misplaced = pack("assets/t/atlases/items.json\n{\"sources\":[]}").run("check .").exits(0).err;
    assert!(misplaced.contains("it belongs in the namespace `minecraft`"), "{misplaced}");
}

/// `CuboidItemModelWrapper.validateAtlasUsage`, `SimpleModelWrapper.bake` and `MaterialBaker.resolveSlot`
#[test]
fn a_model_draws_from_one_atlas() {
    let two = |first: &str, second: &str| {
        let faces = format!(r##""to":[9,9,9],"faces":{{"up":{{"texture":"#0"}},"down":{{"texture":"#{second}"}}}}"##);
        cuboid(&format!(r#""t:{first}/a","1":"t:block/a""#), &faces)
    };
    for version in VERSIONS {
        each_finding(
            version,
            &[
                ("error: a model cannot mix textures", &shown(ITEM, &two("item", "«1|0»"))),
                ("error: a block's model cannot use `t:item/a`", &shown(BLOCK, &two("«item|block»", "0"))),
                ("error: no texture is given for `#missing`", &shown(ITEM, &two("item", "«missing|0»"))),
                ("warning: no texture is given for `#missing`", &shown(ITEM, &two("block", "«missing|0»"))),
            ],
        );
    }
}

/// `ModelManager.discoverModelDependencies` starts from items and blocks.
#[test]
fn what_a_model_lacks_is_an_error_only_if_it_is_shown() {
    let (orphan, bare) = (r#"{"parent":"«builtin/entity|»"}"#, flat("t:item/«gone|a»"));
    let unused = "assets/t/lang/en_us.json\n{}";
    each_finding(
        "26.3",
        &[
            ("error: unknown model", &shown(ITEM, orphan)),
            ("warning: unknown model", &shown(unused, orphan)),
            ("error: unknown model", &format!("assets/minecraft/models/item/stick.json\n{orphan}")),
            ("error: unknown texture", &shown(ITEM, &bare)),
            ("warning: unknown texture", &shown(unused, &bare)),
        ],
    );
}

/// The deserializers of `CuboidModel`, `CuboidModelElement`, `CuboidFace` and `ItemTransform`
#[test]
fn the_keys_of_a_model() {
    let element = |keys: &str, face: &str| {
        let element = format!(r##"{keys}"to":[9,9,9],"faces":{{"up":{{{face}"texture":"#0"}}}}"##);
        shown(ITEM, &cuboid("\"t:item/a\"", &element))
    };
    let turned = |keys: &str| element(&format!(r#""rotation":{{"origin":[8,8,8]{keys}}},"#), "");
    each_finding(
        "26.1",
        &[
            ("error: a rotation needs", &turned(r#"«|,"x":10,"z":-100.5»"#)),
            ("error: a rotation needs", &turned(r#","axis":"Y"«|,"angle":3»,"rescale":"true""#)),
            ("error: `rotation` must be a multiple of 90", &element("", r#""rotation":«45|-90»,"#)),
            ("warning: unknown side `bottom`", &element("", r#""cullface":"«bottom|»","#)),
            ("error: `t:item/A` is not a valid id", &shown(ITEM, &flat("t:item/«A|a»"))),
            (
                "error: an element needs",
                &shown(ITEM, &cuboid("\"t:item/a\"", r##""to":[9,9,9],"faces":{«|"up":{"texture":"#0"}»}"##)),
            ),
            ("warning: unknown key `hand`", &shown(ITEM, r#"{"display":{"«hand|head»":{"scale":[5,5,5]}}}"#)),
        ],
    );
    is_clean(&shown(ITEM, r#"{"ambientocclusion":"false","display":{"gui":{"translation":[0,99,0]}}} }"#));
}

/// `BlockStateModelDispatcher`, `Condition`, `KeyValueCondition.Terms`, `VariantSelector.predicate` and `Quadrant`
#[test]
fn the_states_of_a_block() {
    let file = |block: &str, text: &str| format!("assets/minecraft/blockstates/{block}.json\n{text}");
    let when = |block, test: &str| {
        file(block, &format!(r#"{{"multipart":[{{"when":{test},"apply":{{"model":"block/stone"}}}}]}}"#))
    };
    let variant = |states: &str, keys: &str| {
        file("oak_log", &format!(r#"{{"variants":{{"{states}":[{{"model":"block/stone"{keys}}}]}}}}"#))
    };
    each_finding(
        "26.2",
        &[
            (
                "error: `oak_fence` has no property `up`",
                &when("oak_fence", r#"{"OR":[{"AND":[{"«up|east»":true}]},{"north":false}]}"#),
            ),
            ("error: `age` cannot be `8`", &when("wheat", r#"{"age":«8|1»}"#)),
            ("error: `axis` cannot be `w`", &when("oak_log", r#"{"axis":"!x|«w|y»"}"#)),
            ("error: `OR` or `AND` must stand alone", &when("oak_log", r#"{"OR":[{"axis":"x"}]«,"axis":"y"|»}"#)),
            ("error: a condition needs", &when("oak_log", r#"{«|"axis":"y"»}"#)),
            ("error: `y` must be a multiple of 90", &variant("axis=x", r#","y":«-45|-90»,"x":450"#)),
            ("warning: `oak_log` has no property `normal`", &variant("«normal|»", "")),
        ],
    );
    is_clean(&file(
        "item_frame",
        r#"{"variants":{"map=true":{"model":"block/stone"}},"multipart":[{"apply":{"model":"block/dirt"}}]}"#,
    ));
    assert!(pack(&file("grass", "{")).run("check .").exits(0).err.contains("there is no block `minecraft:grass`"));
}

/// `ConditionalItemModelProperties`, `SelectItemModelProperties`, `SpecialModelRenderers`, `DataComponentPredicate.Type`
/// and `SelectItemModelProperty.Type.validateCases`
#[test]
fn the_properties_of_an_item_definition() {
    let item =
        |keys: &str| format!("assets/t/items/a.json\n{{\"model\":{{{keys}}}}}").replace('@', r#"{"type":"empty"}"#);
    let test = |keys: &str| item(&format!(r#""type":"condition","on_true":@,"on_false":@,"property":{keys}"#));
    let select = |keys: &str, when: &str| {
        item(&format!(r#""type":"select","property":{keys},"cases":[{{"when":{when},"model":@}}]"#))
    };
    for version in VERSIONS {
        each_finding(
            version,
            &[
                ("error: unknown value `using`", &test(r#""using«|_item»""#)),
                ("error: missing key `component`", &test(r#""has_component"«|,"component":"food"»"#)),
                ("error: unknown predicate `name`", &test(r#""component","predicate":"«|custom_»name","value":{}"#)),
                ("error: unknown value `hand`", &select(r#""«|main_»hand""#, r#""left""#)),
                ("error: `display_context` cannot be `hand`", &select(r#""display_context""#, r#""«hand|head»""#)),
                (
                    "error: more than one case is for `A`",
                    &select(r#""component","component":"custom_name""#, r#"["A","«A|B»"]"#),
                ),
                (
                    "error: unknown value `sheild`",
                    &item(r#""type":"special","base":"item/shield","model":{"type":"«sheild|shield»"}"#),
                ),
            ],
        );
    }
}

/// `BitmapProvider.Definition.load`, `TrueTypeGlyphProviderDefinition.load` and `SpaceProvider.Definition`
#[test]
fn the_files_of_a_font() {
    let font = |provider: &str| {
        format!(
            "assets/t/font/a.json\n{{\"providers\":[{provider}]}}\n{TEXTURES}\n--- assets/t/font/a.ttf\nOTTO\n--- assets/t/font/b.ttf\ntrue"
        )
    };
    let bitmap = |file: &str| font(&format!(r#"{{"type":"bitmap","file":"{file}","ascent":7,"chars":["a"]}}"#));
    each_finding(
        "26.3",
        &[
            ("error: unknown texture `t:item/b`", &bitmap("t:item/«b|a».png")),
            ("error: there is no file `t:item/a`", &bitmap("t:item/a«|.png»")),
            ("error: unknown font `t:c.ttf`", &font(r#"{"type":"ttf","file":"t:«c|b».ttf"}"#)),
            ("error: `t:a.ttf` has PostScript outlines", &font(r#"{"type":"ttf","file":"t:«a|b».ttf"}"#)),
            ("error: each key of `advances`", &font(r#"{"type":"space","advances":{"«ab|\ud83d\ude00»":1}}"#)),
        ],
    );
    is_clean(&font(r#"{"type":"space","advances":{"\ud800":-1e400,"\\":1e999}}"#));
}

/// `Language.loadFromJson` and `FontManager.loadResourceStack` use a lenient Gson; `ClientItemInfoLoader` does not.
#[test]
fn fonts_and_translations_may_have_comments() {
    let lang = "assets/t/lang/en_us.json\n{ // Items\n't.a': 'It\\'s \"a\"'; /* old */ t.b = 1, # end\n\"t.c\": \"a\n// b\"«,|» }
--- data/t/function/f.mcfunction\ntellraw @a [{translate:'t.a'},{translate:'t.b'},{translate:'t.c'}]";
    each_finding(
        "26.3",
        &[
            ("error: this is not valid JSON: trailing comma", lang),
            ("error: this is not valid JSON", "assets/t/«items|font»/a.json\n{\"providers\":[] // none\n}"),
        ],
    );
}

/// `DeprecatedTranslationsInfo.loadFromDefaultResource`
#[test]
fn a_copy_of_the_games_list_of_old_keys_is_no_language() {
    let printed = pack("assets/minecraft/lang/deprecated.json\n{\"removed\":[]}").run("check .").exits(0).err;
    assert!(printed.contains("the game ignores this file"), "{printed}");
}

/// `SoundEventRegistrationSerializer.getSound`, `SoundManager.prepare`, and Gson's reader of maps
#[test]
fn the_events_of_sounds_json() {
    let sounds = |text: &str| format!("assets/t/sounds/a.ogg\n1\n--- assets/t/sounds.json\n{text}");
    each_finding(
        "26.3",
        &[
            (
                "error: `volume` must be more than 0",
                &sounds(r#"{"a":{"sounds":[{"name":"t:a","volume":«0|0.1»,"stream":"true"}]}}"#),
            ),
            ("error: `a` is here twice", &sounds(r#"{"a":{},"«a|b»":{}}"#)),
            ("error: `Boom` is not a valid name", &sounds(r#"{"«B|b»oom":{"sounds":["t:a"]}}"#)),
            ("warning: unknown sound `t:c`", &sounds(r#"{"a":{},"b":{"sounds":[{"name":"t:«c|a»","type":"event"}]}}"#)),
        ],
    );
}

/// `JOrbisAudioStream` and `OpenAlUtil.audioFormatToOpenAl`
#[test]
fn a_sound_is_vorbis_with_one_or_two_channels() {
    let folder = pack("assets/t/sounds/a.ogg\n1");
    let printed = |packet: &[u8]| {
        folder.write("assets/t/sounds/a.ogg", [&b"OggS\0\x02"[..], &[0; 20], b"\x01\x1e", packet].concat());
        folder.run("check .").err
    };
    assert!(printed(b"OpusHead\x01\x01").contains("error: this sound is Ogg Opus"));
    assert!(printed(b"\x01vorbis\0\0\0\0\x06").contains("error: this sound has 6 channels"));
    folder.write("assets/t/sounds/a.ogg", include_bytes!("../../cases/art/floor_0.ogg"));
    assert_eq!(folder.run("check .").err, "");
}

/// `AtlasManager.KNOWN_ATLASES` has smaller copies of the block atlas alone. `NativeImage.read` uses stb_image.
#[test]
fn the_sizes_and_checksums_of_textures() {
    let odd = "assets/t/textures/«block|item»/a.png\n24x16";
    assert!(pack(&pick(odd, 0)).run("check .").exits(0).err.contains("whole block atlas"));
    is_clean(&pick(odd, 1));
    let listed =
        "assets/t/textures/x/a.png\n24x16".to_string() + &atlas("blocks", r#"{"type":"single","resource":"t:x/a"}"#);
    assert!(pack(&listed).run("check .").exits(0).err.contains("whole block atlas"));

    let (folder, mut png) = (pack(&pick(odd, 1)), see_through(16, 16));
    png[29] ^= 1;
    folder.write("assets/t/textures/item/a.png", &png);
    folder.run("check . --deny-warnings").exits(0);
    folder.write("assets/t/textures/item/a.png", &png[..50]);
    assert!(folder.run("check .").exits(1).err.contains("cannot be read as a PNG"));
}

/// `GuiSpriteScaling.NineSlice.validate`
#[test]
fn a_sliced_sprite_needs_a_middle() {
    let meta = r#"{"gui":{"scaling":{"type":"nine_slice","width":16,"height":8,"border":«4|3»}}}"#;
    each_finding(
        "26.3",
        &[("error: the borders must", &format!("assets/t/textures/gui/sprites/a.png.mcmeta\n{meta}"))],
    );
}
