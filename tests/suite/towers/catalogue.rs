//! The items and blocks that the rulebook names, and the one build that their tests share.

use std::sync::LazyLock;

use crate::emitted::Emitted;
use crate::support::Folder;

pub(super) const RULES: &str = include_str!("../../../docs/rules/towers.md");

pub(super) static TWINE: LazyLock<Emitted> = LazyLock::new(|| {
    Emitted::of(&Folder::twine(&["combat", "nomad", "lava", "together", "tests", "towers/mazes", "towers/tests"]))
});

/// T163 to T166: each shape, with the materials that vanilla lacks it in.
pub(super) const BUILDING: [(&str, &str); 4] = [
    ("wall", "packed_ice prismarine_brick quartz end_stone purpur obsidian bedrock"),
    ("stairs", "packed_ice mycelium obsidian bedrock"),
    ("slab", "packed_ice mycelium obsidian bedrock"),
    ("door", "prismarine_brick quartz end_stone_brick purpur obsidian bedrock"),
];

/// T167
pub(super) const MINERALS: [&str; 4] = ["iron", "gold", "diamond", "spectrite"];

/// The cells of a rule that is a row of a table.
pub(super) fn row(rule: u32) -> Vec<&'static str> {
    let line = RULES.lines().find(|line| line.starts_with(&format!("| **T{rule}** |"))).unwrap();
    line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

/// T5 to T24: each tower type's id and colour.
pub(super) fn types() -> impl Iterator<Item = (String, u32)> {
    (5..=24).map(row).map(|cells| (cells[1].to_lowercase().replace(' ', "_"), hex(&cells[7][1..])))
}

/// The colour of a chest or a door, from the rulebook's table of looks.
pub(super) fn tint(material: &str) -> Option<u32> {
    let line = RULES.lines().find(|line| line.starts_with("| Tints |")).unwrap();
    let (_, rest) = line.split_once(&format!(" {} #", material.replace('_', " ")))?;
    Some(hex(&rest[..6]))
}

fn hex(digits: &str) -> u32 {
    u32::from_str_radix(digits, 16).unwrap()
}

/// The vanilla block that a building material is.
pub(super) fn block_of(material: &str) -> String {
    match material {
        "quartz" | "purpur" => format!("{material}_block"),
        _ => material.replace("_brick", "_bricks"),
    }
}

/// A material's vanilla textures: top, bottom and side.
pub(super) fn faces_of(material: &str) -> [String; 3] {
    match material {
        "mycelium" => ["mycelium_top", "dirt", "mycelium_side"].map(String::from),
        "quartz" => ["quartz_block_side"; 3].map(String::from),
        _ => [0; 3].map(|_| block_of(material)),
    }
    .map(|name| format!("minecraft:block/{name}"))
}

/// Each chest's id, its pictures for the top, side and front, and their tint.
pub(super) fn chests() -> impl Iterator<Item = (String, [String; 3], Option<u32>)> {
    MINERALS.into_iter().flat_map(|mineral| {
        let start = if mineral == "spectrite" { "block/spectrite_chest" } else { "block/chest" };
        ["", "_trapped"].map(|form| {
            let pictures = [format!("{start}_top"), format!("{start}_side"), format!("{start}{form}_front")];
            (format!("{mineral}{form}_chest"), pictures, tint(mineral))
        })
    })
}
