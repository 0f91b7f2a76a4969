//! Slips in a spec's values, and entries that can never do anything.

use super::{each_finding, pick};
use crate::support::Folder;

#[test]
fn loot_that_gives_nothing() {
    let loot = |keys: &str| format!("spec/a.toml\n[loot.l]\n{keys}");
    let entry = |keys: &str| loot(&format!("entries = [{{ item = 'dirt' }}, {{ {keys} }}]"));
    let heavy = format!(
        "entries = [{}«{{ weight = 483648 }}|{{ weight = 483647 }}»]",
        "{ item = 'dirt', weight = 1000000 },".repeat(2147)
    );
    each_finding(
        "26.3",
        &[
            ("warning: without `entries`", &loot("«|entries = [{ item = 'dirt' }]»")),
            ("warning: without `entries`", &loot("entries = [{ item = 'dirt' }]\npools = [«{}|»]")),
            ("warning: with no rolls", &loot("entries = [{ item = 'dirt' }]\nrolls = «0|[0, 1]»")),
            ("warning: no entry here has", &loot("entries = [{ weight = 2«|, item = 'dirt'» }]")),
            ("warning: this entry gives nothing", &entry("«count|weight» = 2")),
            ("warning: `one_of` is empty", &entry("one_of = [«|{ item = 'egg' }»]")),
            ("warning: this gives no items", &entry("item = 'egg', count = 0«|, looting = 1»")),
            ("warning: `bow` cannot take `sharpness`", &entry("item = '«bow|book»', enchant = 'sharpness'")),
            ("warning: `bow` cannot take `sharpness`", &entry("item = '«bow|iron_axe»', enchant = 'sharpness'")),
            ("error: these entries' weights add up", &loot(&heavy)),
        ],
    );
}

#[test]
fn numbers_and_languages_that_the_game_has_no_use_for() {
    let luck = |amount| format!("spec/a.toml\nitem.a.attributes.luck = {amount}\n--- textures/item/a.png\n16x16");
    each_finding(
        "26.3",
        &[
            ("error: the game has no use for this number", &luck("«1e308|1e2»")),
            ("error: the game has no use for this number", &luck("«nan|1»")),
            ("error: expected a number, or a percentage", &luck("'«1000000000000000000000000000000000000000000|10»%'")),
            ("warning: the game has no language `de`", "spec/a.toml\n[language.«de|de_de»]"),
        ],
    );
}

#[test]
fn a_value_that_lacks_only_quotes_or_brackets_gets_a_hint() {
    for (line, hint) in [
        ("pack.game = «26.3|'26.3'»", "put it in quotes: `\"26.3\"`"),
        ("pack.version = «1.2.3|'1.2.3'»", "put it in quotes: `\"1.2.3\"`"),
        ("pack.optimize = «True|true»", "write `true`"),
        ("pack.optimize = «'no'|false»", "write `false`, without quotes"),
        ("pack.difficulty = «'50'|50»", "leave out the quotes: `50`"),
        ("tag.item.a = «'dirt'|['dirt']»", "put it in brackets: `['dirt']`"),
    ] {
        let check =
            |side| Folder::new(&format!("--- spec/pack.toml\npack.id = 't'\n{}", pick(line, side))).run("check");
        let printed = check(0).exits(1).err;
        assert!(printed.contains(hint) && printed.contains("1 error"), "{printed}");
        check(1).exits(0);
    }
}

#[test]
fn an_entry_is_not_called_empty_for_a_value_that_could_not_be_read() {
    let folder = Folder::new("--- spec/a.toml\nloot.a.entries = [{ item = 5 }]\n--- spec/b.toml\n[loot.b]");
    let printed = folder.run("check").exits(1).err;
    assert!(printed.contains("1 error, 1 warning") && printed.contains("spec/b.toml:1:7"), "{printed}");
}
