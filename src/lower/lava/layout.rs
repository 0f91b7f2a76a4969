//! Where things lie in the game's dimension.
//!
//! The *arena* has its corner at 0 0 0, so that a map's coordinates are the world's. Out of sight lies its *mirror*,
//! which only the pack changes: where the two differ, a player or the game's own physics has been at work. Above
//! the mirror lie the *notes*, one for each cell, which say what the block in the arena cannot: that it is flood and
//! of which kind, a player's water, or smouldering. Real lava that flows has no note, and so counts for nothing.

use serde::Serialize;
use twinec_game::{Area, offset};

use crate::model::lava::{DOWN, LARGEST_MAP, SIDES, UP};
use crate::pack::Range;

pub(super) const MIRROR: [i32; 3] = [1024, 0, 0];
pub(super) const NOTES: [i32; 3] = [MIRROR[0], LARGEST_MAP + MARGIN, 0];
pub(super) const HEIGHTS: Range = -MARGIN..=2 * NOTES[1] - 1;
/// How far beyond a map its functions may look.
const MARGIN: i32 = 16;
/// What one `fill` or `clone` can take.
pub(super) const MOST_BLOCKS: i32 = 32_768;
const HEAVEN: [i32; 3] = [0, 32, -512];
const HEAVEN_HEIGHT: i32 = 16;
/// Where the lockers of world format 1 wait, in a chunk that no game loads.
pub(super) const SHELF: [i32; 3] = [-512, 0, 0];
/// A block that counts along with a score, in a chunk that every game loads.
const SEAL: [i32; 3] = [MIRROR[0] - MARGIN, -MARGIN, -MARGIN];

pub(super) fn absolute([x, y, z]: [i32; 3]) -> String {
    format!("{x} {y} {z}")
}

pub(super) fn relative(step: [i32; 3]) -> String {
    step.map(|n| if n == 0 { "~".into() } else { format!("~{n}") }).join(" ")
}

/// The parts of a box that one command can take, from the bottom up.
pub(super) fn slices(area: Area) -> Vec<Area> {
    let [width, _, depth] = area.size();
    let rows = depth.min(MOST_BLOCKS / width);
    let layers = MOST_BLOCKS / (width * rows);
    let slice = |y, z| Area { min: [area.min[0], y, z], max: [area.max[0], y + layers - 1, z + rows - 1] };
    let starts = |axis: usize, step: i32| (area.min[axis]..=area.max[axis]).step_by(step as usize);
    starts(1, layers).flat_map(|y| starts(2, rows).map(move |z| slice(y, z).within(area))).collect()
}

/// A box for templates, which test scores against it, and mask it in the mirror.
#[derive(Serialize)]
pub(super) struct Zone {
    x: String,
    y: String,
    z: String,
    arena: String,
    mirror: String,
    mirror_corner: String,
}

impl From<Area> for Zone {
    fn from(area: Area) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| format!("{}..{}", area.min[axis], area.max[axis]));
        let mirrored = area.moved(MIRROR);
        Self { x, y, z, arena: area.to_string(), mirror: mirrored.to_string(), mirror_corner: absolute(mirrored.min) }
    }
}

#[derive(Serialize)]
pub(super) struct Places {
    /// The ways from a cell to its mirror image and to its note.
    mirror: String,
    note: String,
    mirror_x: i32,
    note_y: i32,
    around: Vec<String>,
    notes_beside_and_above: Vec<String>,
    halves: Vec<Half>,
    most_blocks: i32,
    seal: String,
    /// What is kept loaded, as `forceload` takes it, and a block in each of its chunks.
    areas: Vec<String>,
    chunks: Vec<String>,
    lobby: Room,
    heaven: Option<Room>,
}

/// One half of a box, and the way to the other.
#[derive(Serialize)]
struct Half {
    size: [i32; 3],
    other: String,
}

#[derive(Serialize)]
struct Room {
    r#box: String,
    floor: String,
    spot: String,
}

/// `size` is that of the largest map on each axis; `heaven` is the width of its platform, if there is one.
pub(super) fn places(size: [i32; 3], heaven: Option<i32>) -> Places {
    let field = Area::sized(size).grown(MARGIN);
    let heaven = heaven.map(|width| Area::sized([width, HEAVEN_HEIGHT + 1, width]).moved(HEAVEN));
    let walls = heaven.map(|inside| Area { min: offset(inside.min, [-1, -1, -1]), max: offset(inside.max, [1, 0, 1]) });
    let (mut areas, mut chunks) = (Vec::new(), Vec::new());
    for area in [Some(field), Some(field.moved(MIRROR)), walls].into_iter().flatten() {
        for x in (area.min[0] >> 4..=area.max[0] >> 4).map(|chunk| chunk << 4) {
            areas.push(format!("{x} {} {x} {}", area.min[2], area.max[2]));
            chunks.extend((area.min[2] >> 4..=area.max[2] >> 4).map(|chunk| absolute([x, 0, chunk << 4])));
        }
    }
    // Players wait here while a map is built: beside it, and beyond what a player inside it can reach.
    let lobby = Area { min: [-15, size[1], -15], max: [-9, size[1] + 4, -9] };
    // Halving each axis in turn leads from a cube of 16 to one cell.
    let halves = (0..12).scan([16; 3], |size, turn| {
        size[turn % 3] /= 2;
        let other = relative(std::array::from_fn(|axis| if axis == turn % 3 { size[axis] } else { 0 }));
        Some(Half { size: *size, other })
    });
    let room = |walls: Area, inside: Area| Room {
        r#box: walls.to_string(),
        floor: Area { max: [inside.max[0], inside.min[1], inside.max[2]], ..inside }.to_string(),
        spot: absolute(offset(inside.min, [inside.size()[0] / 2, 1, inside.size()[2] / 2])),
    };
    Places {
        mirror: relative(MIRROR),
        note: relative(NOTES),
        mirror_x: MIRROR[0],
        note_y: NOTES[1],
        around: SIDES.into_iter().chain([DOWN, UP]).map(relative).collect(),
        notes_beside_and_above: SIDES.into_iter().chain([UP]).map(|side| relative(offset(side, NOTES))).collect(),
        halves: halves.collect(),
        most_blocks: MOST_BLOCKS,
        seal: absolute(SEAL),
        areas,
        chunks,
        lobby: room(lobby, lobby),
        heaven: walls.zip(heaven).map(|(walls, inside)| room(walls, inside)),
    }
}
