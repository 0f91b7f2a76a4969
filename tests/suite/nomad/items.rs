//! Glowing Obsidian and the Diviner, as Twine's packs define them.

use std::sync::LazyLock;

use crate::emitted::Emitted;
use crate::support::Folder;

static TWINE: LazyLock<Emitted> = LazyLock::new(|| Emitted::of(&Folder::alone("nomad")));

//> N16, N20: Glowing Obsidian is a cube with its own picture, in the hand and placed
#[test]
fn glowing_obsidian_is_a_cube() {
    let [held, placed] = ["item", "block"].map(|kind| TWINE.asset(&format!("models/{kind}/glowing_obsidian")));
    assert_eq!(held["parent"], "minecraft:block/orientable_with_bottom");
    for face in ["top", "bottom", "side", "front"] {
        TWINE.assert_picture(&held["textures"][face], "block/glowing_obsidian", None);
        TWINE.assert_picture(&placed["textures"][face], "block/glowing_obsidian", None);
    }
}

//> N21: a patch has 1 to 4 blocks
#[test]
fn a_patch_of_glowing_obsidian() {
    assert!(TWINE.functions("internal/ore").contains("#patch twine+var run random value 1..4\n"));
}

//> N61: a Diviner is one instrument, which does not stack
#[test]
fn the_diviner() {
    assert_eq!(TWINE.component("diviner", "max_stack_size"), 1);
}
