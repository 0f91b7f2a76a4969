//! Templates, processors, jigsaw assembly and simple features. There is no terrain: a scenario builds its own.

mod dice;
mod features;
mod jigsaw;
mod pieces;
mod placement;
mod processors;
mod survey;
mod templates;

pub(crate) use jigsaw::Start;
pub use survey::Survey;
pub(crate) use templates::Pose;
use twinec_game::nbt::Nbt;

use self::dice::Dice;
use super::geometry::BlockPos;
use super::world::DimensionId;
use super::{Run, Sim, unsupported};

impl Sim<'_> {
    /// Starts the packs' structures that the game would start in this chunk. Each further time, the chunk is as in a
    /// world with another seed.
    pub(super) fn generate_chunk(&mut self, dimension: DimensionId, chunk: [i32; 2]) -> Run<i32> {
        let earlier = self.world.generations.entry((dimension, chunk)).or_default();
        let (seed, mut started) = ((self.seed ^ earlier.wrapping_mul(0x9E37_79B9_7F4A_7C15)) as i64, 0);
        *earlier += 1;
        for (_, set) in self.data.all("worldgen/structure_set") {
            if !self.starts_in(set.get("placement").unwrap_or(set), seed, chunk, 0)? {
                continue;
            }
            let mut options: Vec<_> = set.each("structures").iter().collect();
            while let Some(index) = self.weighted(options.iter().map(|option| option.int("weight").unwrap_or(1))) {
                let Some(structure) = options.remove(index).id("structure") else { continue };
                if self.start_structure(&structure, dimension, chunk, Some(seed))? {
                    started += 1;
                    break;
                }
            }
        }
        Ok(started)
    }

    /// A seed for what the game draws from the world's running generator, or from one that shows no pattern.
    fn any_seed(&mut self) -> i64 {
        rand::RngExt::random(&mut self.rng)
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

    fn height(&self, provider: Option<&Nbt>, dimension: DimensionId, dice: &mut Dice) -> Run<i32> {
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
            Some("uniform") => min + dice.below(max - min + 1),
            Some("trapezoid") => {
                let slope = (max - min - part("plateau").and_then(Nbt::as_i32).unwrap_or(0)).max(0) / 2;
                min + dice.below(max - min - slope + 1) + dice.below(slope + 1)
            }
            Some(other) => return unsupported(format!("the height provider `{other}`")),
        })
    }
}

fn corner_of([x, z]: [i32; 2], y: i32) -> BlockPos {
    [x << 4, y, z << 4]
}
