//! What entities collide with, from the table that `game_facts/shapes.py` describes.

use super::Facts;
use crate::block::BlockState;

impl Facts {
    /// The least and the greatest corner of each box, in blocks from the cell's corner.
    pub fn collision_boxes(&self, state: &BlockState) -> Vec<[[f64; 3]; 2]> {
        let Some(own) = self.shapes.get(state.id.short()) else { return vec![[[0.0; 3], [1.0; 3]]] };
        let row = own.text(0).and_then(|alike| self.shapes.get(alike)).unwrap_or(own);
        let properties = row.text(0).unwrap_or_default().split(',').filter_map(|each| each.split_once('='));
        let index = properties.fold(0, |index, (name, values)| {
            let place = values.split('|').position(|value| state.property(name) == Some(value));
            index * values.split('|').count() + place.unwrap_or(0)
        });
        let corners = |written: &str| {
            let mut ends = written.split(',').map(|end| end.parse().unwrap_or(0.0) / 16.0);
            [(); 2].map(|()| [(); 3].map(|()| ends.next().unwrap_or(0.0)))
        };
        row.words(index + 1).map(corners).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::block::BlockState;
    use crate::{Id, Version};

    fn boxes(name: &str, properties: &[(&str, &str)]) -> Vec<[[f64; 3]; 2]> {
        let properties = properties.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let facts = Version::V26_3.facts();
        facts.collision_boxes(&BlockState { id: Id::vanilla(name), properties }.completed(facts))
    }

    /// `SlabBlock.getShape`, `SnowLayerBlock.getCollisionShape` and `FenceBlock`'s constructor.
    #[test]
    fn a_shape_follows_the_blocks_state() {
        assert_eq!(boxes("stone", &[]), [[[0.0; 3], [1.0; 3]]]);
        assert!(boxes("torch", &[]).is_empty() && boxes("air", &[]).is_empty());
        assert_eq!(boxes("poplar_slab", &[("type", "top")]), [[[0.0, 0.5, 0.0], [1.0; 3]]]);
        assert_eq!(boxes("snow", &[("layers", "3")]), [[[0.0; 3], [1.0, 0.25, 1.0]]]);
        assert_eq!(boxes("oak_fence", &[]), [[[0.375, 0.0, 0.375], [0.625, 1.5, 0.625]]]);
    }
}
