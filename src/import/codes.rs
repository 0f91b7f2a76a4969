//! What the original's block codes mean.

/// Its floods: the codes of each, and the keys that define it in a project that lacks it.
pub(super) const FLOODS: [(&[&str], &str); 9] = [
    (&["ahl"], "down = 5"),
    (&["lta"], "down = 4\nsides = 8"),
    (&["ltb"], "down = 2\nsides = 6"),
    (&["ltc"], "down = [2, 5]"),
    (&["ltd"], "down = [2, 3]\nsides_after = 2"),
    (&["lava_up", "lavaup"], "down = 5\nup = 5"),
    (&["ahw", "acw"], "block = \"water\"\ndown = 1\ndestroys = false"),
    (&["creeping"], "column = { of = \"ahl\", cells = 2, every = 30 }"),
    (&["meteor"], "meteor = { blast = 2 }"),
];

/// The flood that `creeping` is made of.
pub(super) const STANDARD_FLOOD: &str = "ahl";

/// Classic's names for the blocks that are now called otherwise.
const RENAMED: [(&str, &str); 16] = [
    ("grass", "grass_block"),
    ("wood", "oak_planks"),
    ("plant", "oak_sapling"),
    ("adminium", "bedrock"),
    ("coal", "coal_ore"),
    ("tree", "oak_log"),
    ("leaves", "oak_leaves"),
    ("yellow_flower", "dandelion"),
    ("red_flower", "poppy"),
    ("brown_shroom", "brown_mushroom"),
    ("red_shroom", "red_mushroom"),
    ("gold", "gold_block"),
    ("iron", "iron_block"),
    ("brick", "bricks"),
    ("bookcase", "bookshelf"),
    ("white", "white_wool"),
];

pub(super) fn modern_name(code: &str) -> &str {
    RENAMED.iter().find(|(old, _)| *old == code).map_or(code, |(_, new)| new)
}
