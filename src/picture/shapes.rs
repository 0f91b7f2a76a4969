//! A block's shape, roughly, as boxes.

use twinec_game::block::BlockState;

/// The least and the greatest corner, in sixteenths of a block.
pub(super) type Cuboid = [[u8; 3]; 2];

pub(super) const CUBE: Cuboid = [[0; 3], [16; 3]];

const SIDES: [&str; 4] = ["north", "east", "south", "west"];

/// A box that is drawn for north, turned to another side.
fn turned(cuboid: Cuboid, side: &str) -> Cuboid {
    let turns = SIDES.iter().position(|each| *each == side).unwrap_or(0);
    (0..turns).fold(cuboid, |[[x0, y0, z0], [x1, y1, z1]], _| [[16 - z1, y0, x0], [16 - z0, y1, x1]])
}

/// From the back to the front, as the isometric view has them.
pub(super) fn of(state: &BlockState) -> Vec<Cuboid> {
    let name = state.id.short();
    let is = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let has = |property, value| state.property(property) == Some(value);
    let facing = |cuboid| vec![turned(cuboid, state.property("facing").unwrap_or("north"))];
    let post = |radius: u8, height| [[8 - radius, 0, 8 - radius], [8 + radius, height, 8 + radius]];
    let joined = |radius, arm: Cuboid| {
        let sides = SIDES.into_iter().filter(|side| matches!(state.property(side), Some("true" | "low" | "tall")));
        sides.map(|side| turned(arm, side)).chain([post(radius, 16)]).collect()
    };
    let [half, rest] = if has("half", "top") || has("type", "top") { [[8, 16], [0, 8]] } else { [[0, 8], [8, 16]] };
    let slab = [[0, half[0], 0], [16, half[1], 16]];
    let mut shape = match name {
        _ if is(&["_slab"]) && !has("type", "double") => vec![slab],
        _ if is(&["_stairs"]) => [vec![slab], facing([[0, rest[0], 0], [16, rest[1], 8]])].concat(),
        _ if is(&["_fence"]) => joined(2, [[7, 6, 0], [9, 15, 6]]),
        _ if is(&["_wall"]) => joined(4, [[5, 0, 0], [11, 14, 4]]),
        _ if is(&["_pane", "_bars"]) => joined(1, [[7, 0, 0], [9, 16, 7]]),
        _ if is(&["_trapdoor"]) && !has("open", "true") => {
            vec![if has("half", "top") { [[0, 13, 0], [16, 16, 16]] } else { [[0, 0, 0], [16, 3, 16]] }]
        }
        _ if is(&["door", "ladder"]) => facing([[0, 0, 13], [16, 16, 16]]),
        _ if is(&["_wall_sign"]) => facing([[0, 4, 14], [16, 12, 16]]),
        _ if is(&["wall_torch", "_button", "lever"]) => facing([[6, 4, 11], [10, 13, 16]]),
        _ if is(&["carpet", "_plate", "rail", "lily_pad"]) || name == "snow" => vec![post(8, 1)],
        _ if is(&["chest"]) => vec![post(7, 14)],
        "lantern" | "soul_lantern" | "flower_pot" => vec![post(3, 9)],
        _ if is(&["torch", "_rod", "_sign", "_sapling"]) || name.starts_with("potted_") => vec![post(2, 12)],
        "short_grass" | "fern" | "dead_bush" | "dandelion" | "poppy" | "red_mushroom" | "brown_mushroom" => {
            vec![post(3, 8)]
        }
        _ => vec![CUBE],
    };
    shape.sort_by_key(|[from, to]| {
        let middle = |axis: usize| i32::from(from[axis] + to[axis]);
        4 * middle(1) - middle(0) - middle(2)
    });
    shape
}
