//! Templates, processors, jigsaw assembly and simple features. There is no terrain: a scenario builds its own.

mod features;
mod jigsaw;
mod pieces;
mod processors;
mod survey;
mod templates;

pub use jigsaw::Start;
pub use survey::Survey;
pub use templates::Pose;

use super::geometry::BlockPos;
use super::world::DimensionId;
use super::{Run, Sim, unsupported};
use crate::game::nbt::Nbt;

impl Sim<'_> {
    /// Starts the packs' structures that the game would start in this chunk.
    pub(super) fn generate_chunk(&mut self, dimension: DimensionId, chunk: [i32; 2]) -> Run<i32> {
        let mut started = 0;
        for (id, set) in self.data.all("worldgen/structure_set") {
            let placement = set.get("placement").unwrap_or(set);
            if placement.name("type") != Some("random_spread") || placement.get("exclusion_zone").is_some() {
                return unsupported(format!("the placement of the structure set `{id}`"));
            }
            if !self.is_candidate(placement, chunk) || !self.chance(placement.float("frequency").unwrap_or(1.0)) {
                continue;
            }
            let mut options: Vec<_> = set.each("structures").iter().collect();
            while let Some(index) = self.weighted(options.iter().map(|option| option.int("weight").unwrap_or(1))) {
                let Some(structure) = options.remove(index).id("structure") else { continue };
                if self.place_structure(&structure, dimension, chunk, true)? {
                    started += 1;
                    break;
                }
            }
        }
        Ok(started)
    }

    /// One chunk in each square of `spacing`, by the seed. It is not the one that the game would pick.
    fn is_candidate(&self, placement: &Nbt, chunk: [i32; 2]) -> bool {
        let spacing = placement.int("spacing").unwrap_or(1).max(1);
        let room = (spacing - placement.int("separation").unwrap_or(0)).max(1);
        let [x, z] = chunk.map(|n| n.div_euclid(spacing) as u64);
        let seed = self.seed
            ^ x.wrapping_mul(341_873_128_712)
            ^ z.wrapping_mul(132_897_987_541)
            ^ placement.int("salt").unwrap_or(0) as u64;
        let mut rng = <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(seed);
        chunk.iter().all(|n| n.rem_euclid(spacing) == rand::RngExt::random_range(&mut rng, 0..room))
    }

    fn int_provider(&mut self, provider: Option<&Nbt>) -> Run<i32> {
        let Some(provider) = provider else { return Ok(0) };
        let (min, max) = (provider.int("min_inclusive").unwrap_or(0), provider.int("max_inclusive").unwrap_or(0));
        Ok(match provider.name("type") {
            None => provider.as_i32().unwrap_or(0),
            Some("constant") => provider.int("value").unwrap_or(0),
            Some("uniform") => self.random_int(min, max),
            Some("weighted_list") => {
                let options = provider.each("distribution");
                let drawn = self.weighted(options.iter().map(|option| option.int("weight").unwrap_or(1)));
                self.int_provider(drawn.and_then(|index| options[index].get("data")))?
            }
            Some(other) => return unsupported(format!("the int provider `{other}`")),
        })
    }

    fn height(&mut self, provider: Option<&Nbt>, dimension: DimensionId) -> Run<i32> {
        let heights = self.world[dimension].heights.clone();
        let anchor = |anchor: Option<&Nbt>| {
            let from = |key, base: i32, sign: i32| Some(base + sign * anchor?.int(key)?);
            from("absolute", 0, 1)
                .or(from("above_bottom", heights.start, 1))
                .or(from("below_top", heights.end - 1, -1))
                .unwrap_or(0)
        };
        let part = |key| provider.and_then(|provider| provider.get(key));
        let (min, max) = (anchor(part("min_inclusive")), anchor(part("max_inclusive")));
        Ok(match part("type").and_then(Nbt::as_name) {
            None => anchor(provider),
            Some("constant") => anchor(part("value")),
            Some("uniform") => self.random_int(min, max),
            Some("trapezoid") => {
                let slope = (max - min - part("plateau").and_then(Nbt::as_i32).unwrap_or(0)).max(0) / 2;
                min + self.random_int(0, max - min - slope) + self.random_int(0, slope)
            }
            Some(other) => return unsupported(format!("the height provider `{other}`")),
        })
    }
}

fn corner_of([x, z]: [i32; 2], y: i32) -> BlockPos {
    [x << 4, y, z << 4]
}
