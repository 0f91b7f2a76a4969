//! What a block needs in order to stay where it is: each class's `canSurvive`.

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::facts::Facts;

use super::Side::{Down, Up};
use super::shape::Face;
use super::{Block, Kind, Liquid, Side, Spot, is_listed};
use crate::Sim;

/// A side is where the block that it needs lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    Nothing,
    WholeFace(Side),
    Middle(Side),
    /// The edge of the top below, as a cauldron has.
    Rim,
    Solid(Side),
    /// Any block below.
    NoAir,
    /// A block of this tag.
    Soil(Side, &'static str),
    /// More of the same plant, or else a whole face or a block of the tag. It breaks a tick after it loses that.
    Stalk(Side, Option<&'static str>),
}

/// For plants whose tag is not `supports_` and their name.
const SOILS: [(&str, &str); 9] = [
    ("supports_crops", "wheat carrots potatoes beetroots torchflower_crop pitcher_crop *melon_stem *pumpkin_stem"),
    ("supports_dry_vegetation", "dead_bush *_dry_grass"),
    ("supports_azalea", "*azalea"),
    ("supports_bamboo", "bamboo_sapling"),
    ("supports_wither_rose", "wither_rose"),
    ("supports_warped_roots", "warped_roots crimson_roots warped_fungus crimson_fungus nether_sprouts"),
    ("supports_nether_wart", "nether_wart"),
    ("soul_fire_base_blocks", "soul_fire"),
    (
        "supports_vegetation",
        "*_sapling *_tulip *bush *dandelion *_eyeblossom *fern short_grass tall_grass poppy blue_orchid allium \
        azure_bluet oxeye_daisy cornflower lily_of_the_valley torchflower sunflower lilac peony pitcher_plant \
        pink_petals wildflowers red_shrub",
    ),
];

impl Support {
    pub(super) fn of(state: &BlockState, kind: Kind, facts: &Facts) -> Self {
        let (name, value) = (state.id.short(), |property| state.property(property).unwrap_or_default());
        let (is, behind) = (|names| is_listed(name, names), Side::named(value("facing")).unwrap_or(Up).opposite());
        let soil = SOILS.iter().find(|(tag, names)| is(names) && facts.has("tag/block", &Id::vanilla(tag)));
        match (kind, soil) {
            _ if name.starts_with("potted_") || value("half") == "upper" || is("*_wall_hanging_sign") => Self::Nothing,
            (_, Some((tag, _))) => Self::Soil(Down, tag),
            _ if value("face") == "floor" && name != "grindstone" => Self::WholeFace(Down),
            _ if value("face") == "ceiling" && name != "grindstone" || is("hanging_roots") => Self::WholeFace(Up),
            (Kind::Lever | Kind::Button | Kind::Hook, _) => Self::WholeFace(behind),
            (Kind::Door | Kind::Wire, _) => Self::WholeFace(Down),
            (Kind::Rail | Kind::Repeater | Kind::Comparator, _) => Self::Rim,
            _ if is("*wall_torch ladder *_wall_fan amethyst_cluster *_amethyst_bud") => Self::WholeFace(behind),
            _ if is("*_coral *_coral_fan leaf_litter *seagrass snow *_mushroom") && !is("shelf_mushroom") => {
                Self::WholeFace(Down)
            }
            _ if is("*_hanging_sign spore_blossom") || value("attachment") == "ceiling" => Self::Middle(Up),
            _ if value("attachment") == "floor" => Self::WholeFace(Down),
            _ if value("attachment") == "single_wall" => Self::WholeFace(behind.opposite()),
            _ if name.ends_with("lantern") && value("hanging") == "true" => Self::Middle(Up),
            _ if is("*torch *candle *_pressure_plate sea_pickle")
                || name.ends_with("lantern") && !value("hanging").is_empty() =>
            {
                Self::Middle(Down)
            }
            _ if is("*_wall_sign *_wall_banner") => Self::Solid(behind),
            _ if is("*_sign *_banner *cake") => Self::Solid(Down),
            _ if is("*_carpet") => Self::NoAir,
            _ if is("cocoa") => Self::Soil(behind.opposite(), "supports_cocoa"),
            _ if is("lily_pad") => Self::Soil(Down, "supports_lily_pad"),
            _ if is("cactus") => Self::Stalk(Down, Some("supports_cactus")),
            _ if is("sugar_cane") => Self::Stalk(Down, Some("supports_sugar_cane")),
            _ if is("bamboo") => Self::Stalk(Down, Some("supports_bamboo")),
            _ if name.starts_with("big_dripleaf") => Self::Stalk(Down, Some("supports_big_dripleaf")),
            _ if name.starts_with("kelp") || name.starts_with("twisting_vines") => Self::Stalk(Down, None),
            _ if name.starts_with("weeping_vines") || name.starts_with("cave_vines") => Self::Stalk(Up, None),
            _ => Self::Nothing,
        }
    }

    pub(crate) fn side(self) -> Option<Side> {
        match self {
            Self::Nothing => None,
            Self::Rim | Self::NoAir => Some(Down),
            Self::WholeFace(side) | Self::Middle(side) | Self::Solid(side) => Some(side),
            Self::Soil(side, _) | Self::Stalk(side, _) => Some(side),
        }
    }

    /// Most blocks look again only when their support changes. Plants and carpets look after any change.
    pub(super) fn minds(self, changed: Side) -> bool {
        self.side() == Some(changed) || matches!(self, Self::NoAir | Self::Soil(Down, _) | Self::Stalk(_, Some(_)))
    }
}

/// The name that a plant's tip and its body share.
pub(super) fn plant_of(block: &Block) -> &str {
    block.name().trim_end_matches("_plant").trim_end_matches("_stem")
}

impl Sim<'_> {
    pub(crate) fn can_stay(&mut self, spot: Spot, block: &Block) -> bool {
        if block.kind == Kind::Fire {
            return self.world[spot.down()].is_sturdy(Up) || self.is_beside_fuel(spot);
        }
        let Some(side) = block.support.side() else { return true };
        let base = self.world[spot.side(side)].clone();
        let face = base.bearing(side.opposite());
        let has_rim = face.with(Face::patch(2..14, 2..14)) == Face::FULL;
        let mut is_tagged = |tag| self.is_tagged("block", tag, &base.state.id);
        match block.support {
            Support::Nothing => true,
            _ if block.is("snow") && is_tagged("cannot_support_snow_layer") => false,
            _ if block.is("snow") => {
                is_tagged("support_override_snow_layer") || base.shape.is_cube || face == Face::FULL
            }
            _ if block.is("lily_pad") && base.fluid.is_some_and(|it| it.liquid == Liquid::Water && it.is_source) => {
                true
            }
            Support::WholeFace(_) => face == Face::FULL || block.kind == Kind::Wire && base.kind == Kind::Hopper,
            Support::Middle(_) => face.covers(Face::patch(7..9, 7..9)) || block.kind == Kind::Plate && has_rim,
            Support::Rim => has_rim,
            Support::Solid(_) => base.is_solid,
            Support::NoAir => !base.is_air,
            Support::Soil(_, "supports_crops") if !block.name().ends_with("_stem") => {
                is_tagged("supports_crops") && self.raw_light(spot) >= 8
            }
            Support::Soil(_, tag) => is_tagged(tag),
            Support::Stalk(_, tag) => {
                let is_stacked = plant_of(&base) == plant_of(block);
                let is_held = is_stacked || tag.map_or(face == Face::FULL, is_tagged);
                let beside = |spot: Spot| Side::AROUND.map(|side| &self.world[spot.side(side)]);
                let holds = |it: &Block, liquid| it.fluid.is_some_and(|fluid| fluid.liquid == liquid);
                match block.name() {
                    "cactus" => is_held && !beside(spot).iter().any(|it| it.is_solid || holds(it, Liquid::Lava)),
                    "sugar_cane" if !is_stacked => {
                        is_held && beside(spot.down()).iter().any(|it| holds(it, Liquid::Water))
                    }
                    _ => is_held,
                }
            }
        }
    }

    /// Whether a block that is placed or falls here takes its place.
    pub(crate) fn is_replaceable(&mut self, spot: Spot) -> bool {
        let block = self.world[spot].clone();
        block.is_air || self.is_tagged("block", "replaceable", &block.state.id) && block.int("layers") <= 1
    }
}
