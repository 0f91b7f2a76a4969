//! World generation.

mod jigsaw;
mod pool;

use serde_json::{Value, json};
use twinec_game::block::BlockState;
use twinec_game::{Id, IdOrTag};

use super::{Format, present};
use crate::pack::{Feature, Placement, Range};

fn int_provider(range: &Range) -> Value {
    let (min, max) = (range.start(), range.end());
    if min == max {
        json!(min)
    } else {
        json!({ "type": "minecraft:uniform", "min_inclusive": min, "max_inclusive": max })
    }
}

fn heights(y: &Range) -> Value {
    let [min, max] = [y.start(), y.end()].map(|y| json!({ "absolute": y }));
    json!({ "type": "minecraft:uniform", "min_inclusive": min, "max_inclusive": max })
}

fn block_filter(blocks: &[IdOrTag], offset: Option<[i32; 3]>) -> Value {
    let test = |block: &IdOrTag| {
        present(match block {
            IdOrTag::Id(id) => json!({ "type": "minecraft:matching_blocks", "blocks": id, "offset": offset }),
            IdOrTag::Tag(tag) => json!({ "type": "minecraft:matching_block_tag", "tag": tag, "offset": offset }),
        })
    };
    let predicate = match blocks {
        [only] => test(only),
        many => json!({ "type": "minecraft:any_of", "predicates": many.iter().map(test).collect::<Value>() }),
    };
    json!({ "predicate": predicate })
}

impl Format {
    /// A structure in every chunk, whose only piece is the feature. Biome files replace each other where
    /// structures add up, so this is the way to generate beside other packs. Returns each file's folder and JSON.
    pub(super) fn chunk_feature(
        self,
        id: &Id,
        feature: &Feature,
        placement: &[Placement],
        biome_tag: &Id,
        biome_y: i32,
        step: &str,
    ) -> Vec<(&'static str, Value)> {
        let placement: Value = placement.iter().map(|step| self.placement(step)).collect();
        let piece = json!({ "element_type": "minecraft:feature_pool_element", "feature": id, "projection": "rigid" });
        let structure = json!({
            "type": "minecraft:jigsaw",
            "biomes": IdOrTag::Tag(biome_tag.clone()),
            "step": step,
            "spawn_overrides": {},
            "start_pool": id,
            "size": 1,
            "start_height": { "absolute": biome_y },
            "max_distance_from_center": 16,
            "use_expansion_hack": false,
        });
        let every_chunk =
            json!({ "type": "minecraft:random_spread", "spacing": 1, "separation": 0, "salt": id.stable_hash() });
        let own = self.feature(feature).map(|json| (self.0.feature_registry(), json));
        let placed = if let Feature::Existing(other) = feature { other } else { id };
        let around = [
            ("worldgen/placed_feature", json!({ "feature": placed, "placement": placement })),
            (
                "worldgen/template_pool",
                json!({ "fallback": "minecraft:empty", "elements": [{ "weight": 1, "element": piece }] }),
            ),
            ("worldgen/structure", structure),
            (
                "worldgen/structure_set",
                json!({ "structures": [{ "structure": id, "weight": 1 }], "placement": every_chunk }),
            ),
        ];
        own.into_iter().chain(around).collect()
    }

    fn block_state(self, state: &BlockState) -> Value {
        let [id, properties] = if self.is_before_26_3() { ["Name", "Properties"] } else { ["id", "properties"] };
        present(json!({ id: state.id, properties: (!state.properties.is_empty()).then_some(&state.properties) }))
    }

    fn state_provider(self, state: &BlockState) -> Value {
        let state = self.block_state(state);
        if self.is_before_26_3() { json!({ "type": "minecraft:simple_state_provider", "state": state }) } else { state }
    }

    /// What would die under a trunk becomes dirt, and any other ground stays.
    fn below_trunk(self) -> Value {
        let dying = ["grass_block", "mycelium", "farmland"].map(Id::vanilla);
        let rule = json!({
            "if_true": { "type": "minecraft:matching_blocks", "blocks": dying },
            "then": self.state_provider(&BlockState::plain(Id::vanilla("dirt"))),
        });
        let kind = if self.is_before_26_3() { "rule_based_state_provider" } else { "rule_based" };
        self.typed("type", kind, json!({ "rules": [rule] }))
    }

    fn tree(self, log: &BlockState, leaves: &BlockState, height: &Range) -> Value {
        json!({
            "trunk_provider": self.state_provider(log),
            "foliage_provider": self.state_provider(leaves),
            "below_trunk_provider": self.below_trunk(),
            "trunk_placer": {
                "type": "minecraft:straight_trunk_placer",
                "base_height": height.start(),
                "height_rand_a": height.end() - height.start(),
                "height_rand_b": 0,
            },
            "foliage_placer": { "type": "minecraft:blob_foliage_placer", "radius": 2, "offset": 0, "height": 3 },
            "minimum_size": { "type": "minecraft:two_layers_feature_size" },
            "decorators": [],
            "ignore_vines": true,
        })
    }

    fn feature(self, feature: &Feature) -> Option<Value> {
        let (kind, config) = match feature {
            Feature::Existing(_) => return None,
            Feature::Block(block) => ("simple_block", json!({ "to_place": self.state_provider(block) })),
            Feature::Tree { log, leaves, height } => ("tree", self.tree(log, leaves, height)),
            Feature::Vein { block, size, replaces } => {
                let rule = |replaced: &IdOrTag| match replaced {
                    IdOrTag::Id(id) => json!({ "predicate_type": "minecraft:block_match", "block": id }),
                    IdOrTag::Tag(tag) => json!({ "predicate_type": "minecraft:tag_match", "tag": tag }),
                };
                let targets: Value = replaces
                    .iter()
                    .map(|each| json!({ "target": rule(each), "state": self.block_state(block) }))
                    .collect();
                ("ore", json!({ "size": size, "discard_chance_on_air_exposure": 0.0, "targets": targets }))
            }
        };
        Some(self.typed("type", kind, if self.is_before_26_3() { json!({ "config": config }) } else { config }))
    }

    fn placement(self, step: &Placement) -> Value {
        let (kind, fields) = match step {
            Placement::Rate(rate) if rate.fract() == 0.0 => ("count", json!({ "count": *rate as i32 })),
            Placement::Rate(rate) => {
                // Divisible by everything up to 12, so that simple fractions and percentages come out exact.
                const WHOLE: i32 = 2_772_000;
                let more = ((rate.fract() * f64::from(WHOLE)).round() as i32).clamp(1, WHOLE - 1);
                let odds = json!([{ "data": *rate as i32, "weight": WHOLE - more }, { "data": *rate as i32 + 1, "weight": more }]);
                ("count", json!({ "count": { "type": "minecraft:weighted_list", "distribution": odds } }))
            }
            Placement::Count(count) => ("count", json!({ "count": int_provider(count) })),
            Placement::AnywhereInChunk => ("in_square", json!({})),
            Placement::OnEveryFloor => ("count_on_every_layer", json!({ "count": 1 })),
            Placement::Height(y) => ("height_range", json!({ "height": heights(y) })),
            Placement::Offset(by) if self.is_before_26_3() => {
                ("random_offset", json!({ "xz_spread": int_provider(by), "y_spread": int_provider(by) }))
            }
            Placement::Offset(by) => {
                ("offset", json!({ "x": int_provider(by), "y": int_provider(by), "z": int_provider(by) }))
            }
            Placement::Scatter(by) if self.is_before_26_3() => {
                ("random_offset", json!({ "xz_spread": int_provider(by), "y_spread": 0 }))
            }
            Placement::Scatter(by) => ("offset", json!({ "x": int_provider(by), "y": 0, "z": int_provider(by) })),
            Placement::Surface => ("heightmap", json!({ "heightmap": "MOTION_BLOCKING_NO_LEAVES" })),
            Placement::OnlyIn(blocks) => ("block_predicate_filter", block_filter(blocks, None)),
            Placement::OnlyOn(blocks) => ("block_predicate_filter", block_filter(blocks, Some([0, -1, 0]))),
        };
        self.typed("type", kind, fields)
    }
}
