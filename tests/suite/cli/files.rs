//! Files as people really save them: the same pack as from clean ones, or a message that names the cause.

use std::io::{Cursor, Write};

use serde_json::Value;

use super::has;
use crate::support::{Folder, Tree, tree};

const CLEAN: &str = r#"--- spec/items.toml
# Don’t “mend” this comment
[item.gem]
name = "Tom’s “Gem” – é"
lore = """
one
two"""
texture = "item/ruby.png"
attributes = { luck = -1 }
--- spec/data/t/function/hello.mcfunction
say héllo
say \
  again
--- spec/data/t/function/made.mcfunction.j2
{% if true %}
say {{ ns }}
{% endif %}
--- spec/data/t/tags/item/gems.json
{
  "values": ["emerald"]
}
--- textures/item/ruby.png
16x16"#;

fn folder_of(files: &Tree) -> Folder {
    let folder = Folder::new("");
    files.iter().for_each(|(path, bytes)| folder.write(path, bytes));
    folder
}

fn zips(files: &Tree) -> [Vec<u8>; 2] {
    let folder = folder_of(files);
    assert_eq!(folder.run("build").exits(0).err, "");
    ["datapack", "resourcepack"].map(|kind| folder.read(&format!("out/t-{kind}.zip")))
}

fn with_texts(save: impl Fn(&str) -> Vec<u8>) -> Tree {
    let resave = |(path, bytes): (String, Vec<u8>)| (path, str::from_utf8(&bytes).map_or(bytes.clone(), &save));
    tree(CLEAN).into_iter().map(resave).collect()
}

pub(crate) fn zip_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(super) const META: &[u8] = br#"{"pack":{"description":"","min_format":82,"max_format":999}}"#;

#[test]
fn encodings_and_line_ends_give_the_same_bytes() {
    let clean = zips(&tree(CLEAN));
    let wide = |text: String, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save; 5] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| wide(format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        &|text| wide(format!("\u{feff}{text}"), u16::to_be_bytes),
    ];
    for (number, save) in ways.into_iter().enumerate() {
        assert!(zips(&with_texts(save)) == clean, "way {number}");
    }
    let unmarked = Folder::new("");
    unmarked.write("spec/pack.toml", wide("[pack]\nid = \"t\"".into(), u16::to_le_bytes));
    assert!(unmarked.run("check").exits(1).err.contains("UTF-16 with no byte order mark"));
}

#[test]
fn chat_punctuation_windows_paths_and_case_give_the_same_bytes() {
    let clean = zips(&tree(CLEAN));
    for (old, new) in [
        ("\"Tom’s “Gem” – é\"", "“Tom’s “Gem” – é”"),
        ("\"Tom’s “Gem” – é\"", "‘Tom’s “Gem” – é’"),
        ("\"item/ruby.png\"", "„item\\ruby.png“ # German"),
        ("luck = -1", "luck\u{a0}=\u{2009}\u{200b}−1"),
        ("\"item/ruby.png\"", r#""item\ruby.png""#),
        ("\"item/ruby.png\"", r#""item\\ruby.png""#),
        ("\"item/ruby.png\"", r"'.\textures\item\ruby.png'"),
        ("textures/item/ruby.png", "Textures/Item/Ruby.png"),
        ("[item.gem]", "```toml\n[item.gem]\n```"),
        ("spec/items.toml", "spec/Items.TOML"),
    ] {
        assert!(zips(&tree(&CLEAN.replace(old, new))) == clean, "{new}");
    }
}

#[test]
fn litter_is_passed_over() {
    let mut files = tree(CLEAN);
    let clean = zips(&files);
    let names = [".DS_Store", "._items.toml", "THUMBS.DB", "Desktop.ini", "items.toml~", "#items.toml#", "a.json.bak"];
    for name in names.into_iter().chain(["~$items.toml", "a.mcfunction.orig", "__MACOSX/a.toml", ".git/a.toml"]) {
        files.extend(["spec", "spec/data/t/function", "textures"].map(|at| (format!("{at}/{name}"), b"\0[".to_vec())));
    }
    assert!(zips(&files) == clean);
}

#[test]
fn what_is_ambiguous_gets_a_message_that_names_the_cause() {
    let cases: [(&str, &[u8], &[&str]); 9] = [
        ("spec/items.toml", b"[item.gem]\nname = \"Caf\xe9\"", &["not UTF-8", "items.toml:2:12", "ANSI"]),
        ("spec/items.toml", "[item.gem]\nname = \"Gem”".as_bytes(), &["straight quotes"]),
        ("spec/more.toml.txt", b"", &["ends in `.txt`"]),
        ("spec/data/t/function/f.mcfunction", "tellraw @a “hi”".as_bytes(), &["curly quote"]),
        ("spec/data/t/function/f.mcfunction", "kill\u{a0}@e".as_bytes(), &["U+00A0"]),
        ("spec/data/t/tags/item/gems.json", "{“values”: []}".as_bytes(), &["curly quote"]),
        ("textures/item/ruby.png", b"\xff\xd8\xff\xe0\0\x10JFIF\0", &["is a JPEG image", "renaming is not enough"]),
        ("spec/assets/t/textures/item/a.png", b"RIFF\0\0\0\0WEBPVP8 ", &["is a WEBP image"]),
        ("textures/item/ruby.png", b"version https://git-lfs.github.com/spec/v1", &["git lfs pull"]),
    ];
    for (path, bytes, cause) in cases {
        let folder = Folder::new(CLEAN);
        folder.write(path, bytes);
        has(&folder.run("check --deny-warnings").exits(1).err, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn two_names_that_differ_only_in_case_are_an_error() {
    let folder = Folder::new(&format!("{CLEAN}\n--- textures/item/Ruby.png\n32x32"));
    has(&folder.run("build").exits(1).err, &["differs only in case", "Ruby.png", "ruby.png"]);
}

#[test]
fn textures_and_models_that_harm_an_atlas() {
    let mixed = "[item.a]\nshape = \"cube\"\ntexture = \"a.png\"\ntextures.top = \"minecraft:item/apple\"";
    for (project, cause) in [
        ("--- spec/a.toml\n[item.a]\n--- textures/item/a.png\n24x16", "stretches it to a square"),
        ("--- spec/assets/t/textures/block/a.png\n24x16", "whole block atlas"),
        (
            "--- spec/assets/t/textures/item/a.png\n16x40\n--- spec/assets/t/textures/item/a.png.mcmeta\n{\"animation\":{}}",
            "no whole number of 16x16 frames",
        ),
        (&format!("--- spec/a.toml\n{mixed}\n--- textures/a.png\n16x16"), "cannot mix textures"),
    ] {
        has(&Folder::new(project).run("check --deny-warnings").exits(1).err, &[cause]);
    }
    Folder::new("--- spec/assets/t/textures/gui/a.png\n24x16").run("check --deny-warnings").exits(0);
}

#[test]
fn other_peoples_packs_as_they_zip_them() {
    let (folder, function) = (Folder::new(""), "data/a/function/f.mcfunction");
    let cases: [(&str, &str, &[u8], &str); 4] = [
        ("My Pack/pack.mcmeta", "My Pack/data/a/function/f.mcfunction", b"say hi", "it is inside `My Pack`"),
        ("pack.mcmeta", "data\\a\\function\\f.mcfunction", b"say hi", "PowerShell"),
        ("pack.mcmeta", function, b"\xef\xbb\xbfsay hi", "byte order mark"),
        ("pack.mcmeta", function, b"\xff\xfes\0a\0y\0", "UTF-16"),
    ];
    for (meta, path, bytes, cause) in cases {
        folder.write("a.zip", zip_of([(meta, META), (path, bytes), ("__MACOSX/._x.json", b"\0")]));
        has(&folder.run("check a.zip").exits(1).err, &[cause, "1 error, 0 warnings"]);
    }
    folder.write("download/inner/pack.mcmeta", META);
    has(&folder.run("check download").exits(1).err, &["did you mean", "inner"]);
}

#[test]
fn awkward_names_stay_text_in_commands_json_nbt_and_translations() {
    for name in ["\"a\" 'b'", "back\\slash\\", "50% %s %d", "$(x)", "{{ 6 * 7 }} {% x %}", "two\nlines\r", "🗡 é"] {
        let (toml, snbt) = (Value::from(name), twinec_game::nbt::quote(name));
        let folder = Folder::new(&format!(
            "--- spec/pack.toml\n[pack]\nid = 't'\nname = {toml}\ndescription = {toml}
             [item.odd]\nname = {toml}\ncomponents.custom_data.note = {toml}\non_use.message = {toml}
             [recipe.odd]\ningredients = ['dirt']\n[advancement.odd]\nicon = 'odd'\ntitle = {toml}
--- spec/tests/a.mcfunction\n# @dummy\nfunction t:give/odd\nloot give @s loot t:item/odd
             assert items entity @s hotbar.0 *[count=2,custom_data~{{note:{snbt}}}]
--- textures/item/odd.png\n16x16"
        ));
        folder.run("test").exits(0);
        assert_eq!(folder.run("build").exits(0).err, "");
        let (data, assets) = (folder.unzip("out/t-datapack.zip"), folder.unzip("out/t-resourcepack.zip"));
        let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
        assert_eq!(json(&data["pack.mcmeta"])["pack"]["description"], name);
        // In a translation the game reads `%%` as `%`.
        let shown = |text: &Value| match text["translate"].as_str() {
            Some(key) => {
                assert_eq!(json(&assets["assets/t/lang/en_us.json"])[key], text["fallback"]);
                text["fallback"].as_str().unwrap().replace("%%", "%")
            }
            None => text["text"].as_str().unwrap().into(),
        };
        assert_eq!(shown(&json(&data["data/t/recipe/odd.json"])["result"]["components"]["minecraft:item_name"]), name);
        assert_eq!(shown(&json(&data["data/t/advancement/odd.json"])["display"]["title"]), name);
    }
}
