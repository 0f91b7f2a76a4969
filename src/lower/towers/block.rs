//! The neutral blocks that pieces are drawn in. A palette gives some of them another look.

use twinec_game::Id;
use twinec_game::block::BlockState;

use super::grid::Side;

/// What a whole block is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Role {
    Wall,
    Floor,
    Ceiling,
    Outer,
    Accent,
    Foundation,
}

impl Role {
    pub(super) const ALL: [Self; 6] =
        [Self::Wall, Self::Floor, Self::Ceiling, Self::Outer, Self::Accent, Self::Foundation];

    pub(super) fn name(self) -> &'static str {
        ["wall", "floor", "ceiling", "outer", "accent", "foundation"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Slope {
    Up,
    /// Upside down, as a cornice.
    Hanging,
    /// The corner at which a ring of `Up` turns clockwise.
    UpCorner,
    HangingCorner,
}

/// A side is the block's `facing`, except that thin blocks run along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Block {
    Air,
    /// Air, or water in a flooded tower.
    Passage,
    /// Air, or in a flooded tower a sign that holds the water back.
    Dam(Side),
    Cube(Role),
    Stairs(Side, Slope),
    Slab,
    /// With no side, a post.
    Fence(Option<Side>),
    /// Stained glass that is protected.
    Window(Side),
    Pane(Side),
    Door(Side, bool),
    /// An iron trapdoor, shut.
    Hatch,
    /// The type's trapdoor, and whether it is open.
    Trapdoor(Side, bool),
    /// The block that bars the way out of an underground Chest Room.
    Bar,
    Carpet(u8),
    Beam(u8),
    Torch(Side),
    Lantern {
        hanging: bool,
    },
    Ladder(Side),
    /// With no side it stands on the floor.
    Lever(Option<Side>),
    Sign(Side),
    Chest(Side),
    /// With no side it points down.
    Dispenser(Option<Side>),
    Piston(Side),
    Tnt,
    Spawner,
    Cobweb,
    /// Where a marker puts a liquid. Lava could burn the tower down before anyone came near.
    Hazard,
    Beacon,
    Mineral,
}

pub(super) const WALL: Block = Block::Cube(Role::Wall);
pub(super) const FLOOR: Block = Block::Cube(Role::Floor);
pub(super) const CEILING: Block = Block::Cube(Role::Ceiling);
pub(super) const OUTER: Block = Block::Cube(Role::Outer);
pub(super) const ACCENT: Block = Block::Cube(Role::Accent);

pub(super) fn state(id: &str, properties: &[(&str, &str)]) -> BlockState {
    let properties = properties.iter().map(|(name, value)| ((*name).into(), (*value).into())).collect();
    BlockState { id: Id::vanilla(id), properties }
}

impl Block {
    /// Whether it is part of the frame that protection puts back. Markers put back whatever moves.
    pub(super) fn is_in_frame(self) -> bool {
        match self {
            Self::Cube(role) => role != Role::Foundation,
            Self::Stairs(..) | Self::Slab | Self::Fence(_) | Self::Window(_) => true,
            Self::Sign(_) | Self::Dispenser(_) | Self::Piston(_) | Self::Beacon => true,
            _ => false,
        }
    }

    /// Protection repaints these ids wherever it finds them in a tower, so those in frames are ones that players
    /// cannot get or would not build with, and that no terrain holds.
    pub(super) fn neutral(self) -> BlockState {
        let flag = |value: bool| if value { "true" } else { "false" };
        let facing = |id, side: Side| state(id, &[("facing", side.name())]);
        let thin = |id, side: Side| state(id, &[(side.name(), "true"), (side.opposite().name(), "true")]);
        let plain = |id| state(id, &[]);
        match self {
            Self::Air => plain("air"),
            Self::Passage => plain("cave_air"),
            Self::Dam(side) => facing("warped_wall_sign", side),
            Self::Cube(Role::Wall) => plain("infested_stone_bricks"),
            Self::Cube(Role::Floor) => plain("infested_cracked_stone_bricks"),
            Self::Cube(Role::Ceiling) => plain("infested_chiseled_stone_bricks"),
            Self::Cube(Role::Outer) | Self::Bar => plain("infested_mossy_stone_bricks"),
            Self::Cube(Role::Accent) => plain("infested_cobblestone"),
            Self::Cube(Role::Foundation) => plain("waxed_weathered_cut_copper"),
            Self::Stairs(side, slope) => {
                let half = if matches!(slope, Slope::Up | Slope::UpCorner) { "bottom" } else { "top" };
                let shape = if matches!(slope, Slope::Up | Slope::Hanging) { "straight" } else { "outer_right" };
                let properties = [("facing", side.name()), ("half", half), ("shape", shape)];
                state("waxed_weathered_cut_copper_stairs", &properties)
            }
            Self::Slab => plain("petrified_oak_slab"),
            Self::Fence(None) => plain("waxed_weathered_copper_bars"),
            Self::Fence(Some(side)) => thin("waxed_weathered_copper_bars", side),
            Self::Window(side) => thin("waxed_exposed_copper_bars", side),
            Self::Pane(side) => thin("glass_pane", side),
            Self::Door(side, is_upper) => {
                state("iron_door", &[("facing", side.name()), ("half", if is_upper { "upper" } else { "lower" })])
            }
            Self::Hatch => state("iron_trapdoor", &[("facing", "south"), ("half", "top")]),
            Self::Trapdoor(side, is_open) => {
                let properties = [("facing", side.name()), ("half", "top"), ("open", flag(is_open))];
                state("waxed_weathered_copper_trapdoor", &properties)
            }
            Self::Carpet(rarity) => plain(["white_carpet", "gray_carpet", "black_carpet"][usize::from(rarity)]),
            Self::Beam(layer) => {
                plain(["white_stained_glass", "gray_stained_glass", "black_stained_glass"][usize::from(layer)])
            }
            Self::Torch(side) => facing("wall_torch", side),
            Self::Lantern { hanging } => state("lantern", &[("hanging", flag(hanging))]),
            Self::Ladder(side) => facing("ladder", side),
            Self::Lever(Some(side)) => facing("lever", side),
            Self::Lever(None) => state("lever", &[("face", "floor")]),
            Self::Sign(side) => facing("oak_wall_sign", side),
            Self::Chest(side) => facing("chest", side),
            Self::Dispenser(side) => state("dispenser", &[("facing", side.map_or("down", Side::name))]),
            Self::Piston(side) => facing("sticky_piston", side),
            Self::Tnt => plain("tnt"),
            Self::Spawner => plain("spawner"),
            Self::Cobweb => plain("cobweb"),
            Self::Hazard => plain("magma_block"),
            Self::Beacon => plain("beacon"),
            Self::Mineral => plain("iron_block"),
        }
    }

    /// Every block that a palette may change, the commonest first, since the game tries the rules in order.
    pub(super) fn painted() -> Vec<Self> {
        let mut all = vec![Self::Passage];
        all.extend(Role::ALL.map(Self::Cube));
        all.extend([Self::Slab, Self::Fence(None), Self::Cobweb]);
        all.extend((0..3).flat_map(|index| [Self::Carpet(index), Self::Beam(index)]));
        for side in Side::ALL {
            let slopes = [Slope::Up, Slope::Hanging, Slope::UpCorner, Slope::HangingCorner];
            all.extend(slopes.map(|slope| Self::Stairs(side, slope)));
            all.extend([Self::Dam(side), Self::Torch(side)]);
        }
        all.extend(
            [Side::South, Side::West].into_iter().flat_map(|side| [Self::Fence(Some(side)), Self::Window(side)]),
        );
        all.extend([Self::Trapdoor(Side::South, false), Self::Trapdoor(Side::North, true)]);
        all
    }
}
