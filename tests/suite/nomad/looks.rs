//! What Twine's resource pack shows of a backpack.

use serde_json::Value;

use crate::support::Folder;

/// `DyedItemColor.LEATHER_COLOR`, without its alpha.
const LEATHER: i64 = 0xA06540;

//> N9: a new backpack is undyed leather brown
#[test]
fn an_undyed_backpack_is_leather_brown() {
    let twine = Folder::alone("nomad");
    twine.run("build").exits(0);
    let files = twine.unzip("out/twine-resourcepack.zip");
    for size in ["small", "large"] {
        let item: Value = serde_json::from_slice(&files[&format!("assets/twine/items/{size}_backpack.json")]).unwrap();
        let tint = &item["model"]["tints"][0];
        assert_eq!(tint["type"], "minecraft:dye");
        assert_eq!(tint["default"].as_i64().unwrap() & 0xFF_FFFF, LEATHER);
    }
}
