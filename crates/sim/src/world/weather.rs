//! Where it rains, and when the sun is up.

use twinec_game::nbt::Nbt;

use super::{DimensionId, OVERWORLD, Weather};
use crate::Sim;
use crate::blocks::{Spot, is_listed};

/// Vanilla's biomes where it snows, or where nothing falls. Model-read in their files, for 26.1.
const RAINLESS: &str = "*badlands desert *savanna savanna_plateau the_void the_end end_barrens end_highlands end_midlands \
    small_end_islands basalt_deltas crimson_forest nether_wastes soul_sand_valley warped_forest frozen_ocean frozen_peaks \
    frozen_river grove ice_spikes jagged_peaks snowy_beach snowy_plains snowy_slopes snowy_taiga";
/// The ticks of the day at which monsters stop and start to burn.
const NIGHT: std::ops::Range<i64> = 12542..23460;

impl Sim<'_> {
    pub(crate) fn is_day(&self, dimension: DimensionId) -> bool {
        dimension == OVERWORLD && !NIGHT.contains(&self.world.time_of_day().rem_euclid(24000))
    }

    /// `Level.isRainingAt`
    pub(crate) fn is_raining_on(&self, spot: Spot) -> bool {
        let (level, [x, y, z]) = (&self.world[spot.dimension], spot.pos);
        let is_rainy =
            |own: &Nbt| own.flag("has_precipitation") == Some(true) && own.float("temperature") >= Some(0.15);
        self.world.weather != Weather::Clear
            && level.has_weather
            && (self.data.get("worldgen/biome", level.biome(spot.pos)))
                .map_or(!is_listed(level.biome(spot.pos).short(), RAINLESS), is_rainy)
            && level
                .cells
                .stack([x, z])
                .all(|(height, block)| height < y || !block.is_obstacle() && block.fluid.is_none())
    }
}
