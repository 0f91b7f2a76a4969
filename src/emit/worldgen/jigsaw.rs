//! The files of a jigsaw structure.

use serde_json::{Value, json};
use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;
use twinec_game::nbt::binary::Writer;
use twinec_game::structure::Template;
use twinec_game::{Id, IdOrTag, Version};

use super::pool;
use crate::emit::{Format, object, present, to_bytes};
use crate::pack::{Fit, Structure, Worldgen, snbt};

impl Format {
    /// The file's folder, ending and bytes.
    pub(in crate::emit) fn worldgen(self, id: &Id, part: &Worldgen) -> (&'static str, &'static str, Vec<u8>) {
        let (folder, json) = match part {
            Worldgen::Template(piece) => {
                return (
                    "structure",
                    ".nbt",
                    piece.files[self.0 as usize].get_or_init(|| self.template(&piece.template)).clone(),
                );
            }
            Worldgen::Processors { swaps, spares } => {
                let rules: Value = swaps.iter().map(|(from, to)| self.swap(from, to)).collect();
                let paint = object([("processor_type", "minecraft:rule".into()), ("rules", rules)]);
                let spare =
                    json!({ "processor_type": "minecraft:protected_blocks", "value": IdOrTag::Tag(spares.clone()) });
                ("worldgen/processor_list", object([("processors", vec![paint, spare].into())]))
            }
            Worldgen::Pool { elements, fallback } => {
                return ("worldgen/template_pool", ".json", pool::file(elements, fallback.as_ref()));
            }
            Worldgen::Structure(each) => ("worldgen/structure", structure(id, each)),
            Worldgen::Set { structures, spacing, separation, avoids } => {
                let entry = |(structure, weight): &(Id, i32)| json!({ "structure": structure, "weight": weight });
                let structures: Value = structures.iter().map(entry).collect();
                let (kind, salt) = ("minecraft:random_spread", id.stable_hash());
                let placement = present(json!({
                    "type": kind,
                    "spacing": spacing,
                    "separation": separation,
                    "salt": salt,
                    "exclusion_zone": avoids.as_ref().map(|(set, chunks)| json!({ "other_set": set, "chunk_count": chunks })),
                }));
                ("worldgen/structure_set", json!({ "structures": structures, "placement": placement }))
            }
        };
        (folder, ".json", to_bytes(&json))
    }

    fn swap(self, from: &BlockState, to: &BlockState) -> Value {
        let input = match from.properties.is_empty() {
            true => json!({ "predicate_type": "minecraft:block_match", "block": from.id }),
            false => json!({ "predicate_type": "minecraft:blockstate_match", "block_state": self.block_state(from) }),
        };
        let anywhere = json!({ "predicate_type": "minecraft:always_true" });
        object([("input_predicate", input), ("location_predicate", anywhere), ("output_state", self.block_state(to))])
    }

    fn template(self, template: &Template) -> Vec<u8> {
        let mut out = Writer::root();
        // A template that another game saved keeps its form, so that this one upgrades it.
        let current = self.0.facts().data_version();
        let saved = template.data_version.unwrap_or(current);
        let format = match template.has_old_palette_keys {
            _ if saved == current => self,
            true => Self(Version::V26_1),
            false => Self(Version::V26_3),
        };
        out.field("DataVersion", &saved.into());
        out.ints("size", template.size);
        let palette = |states: &Vec<BlockState>| Nbt::list(states.iter().map(|state| snbt(&format.block_state(state))));
        match &template.palettes[..] {
            [only] => out.field("palette", &palette(only)),
            several => out.field("palettes", &Nbt::list(several.iter().map(palette))),
        }
        out.compounds("blocks", &template.blocks, |out, block| {
            out.ints("pos", block.pos);
            out.field("state", &Nbt::Int(block.state as i32));
            block.nbt.iter().for_each(|nbt| out.field("nbt", nbt));
        });
        out.compounds("entities", &template.entities, |out, (pos, nbt)| {
            out.field("pos", &Nbt::list(*pos));
            out.ints("blockPos", pos.map(|n| n.floor() as i32));
            out.field("nbt", nbt);
        });
        out.gzipped()
    }
}

/// An alias that keeps the start pool by chance, and otherwise empties it.
///
/// A set's `frequency` would not do: by default it gives stripes along z, and its other methods give every set the
/// same chunks. Aliases are drawn from a hash of the place, modulo the total weight, so a total of its own keeps each
/// structure's draws apart from those of all others.
fn by_chance(id: &Id, Structure { start_pool, chance, .. }: &Structure) -> Value {
    let total = 1_000_000 + id.stable_hash() % 1_000_000;
    let weight = ((chance * f64::from(total)).round() as i32).clamp(1, total - 1);
    let targets =
        json!([{ "data": start_pool, "weight": weight }, { "data": "minecraft:empty", "weight": total - weight }]);
    json!({ "type": "minecraft:random", "alias": start_pool, "targets": targets })
}

fn structure(id: &Id, structure: &Structure) -> Value {
    let alias = |(alias, target): &(Id, Id)| json!({ "type": "minecraft:direct", "alias": alias, "target": target });
    let lottery = (structure.chance < 1.0).then(|| by_chance(id, structure));
    let aliases: Vec<_> = lottery.into_iter().chain(structure.aliases.iter().map(alias)).collect();
    let y = &structure.start_y;
    present(json!({
        "type": "minecraft:jigsaw",
        "biomes": IdOrTag::Tag(structure.biome_tag.clone()),
        "step": structure.step,
        "spawn_overrides": {},
        "start_pool": structure.start_pool,
        "pool_aliases": (!aliases.is_empty()).then_some(aliases),
        "size": structure.depth,
        "start_height": if y.start() == y.end() { json!({ "absolute": y.start() }) } else { super::heights(y) },
        "project_start_to_heightmap": structure.heightmap,
        "max_distance_from_center": { "horizontal": structure.reach, "vertical": 4064 },
        "dimension_padding": (structure.clearance > 0).then(|| json!({ "bottom": structure.clearance })),
        "terrain_adaptation": (structure.fit == Fit::OnGround).then_some("beard_thin"),
        "liquid_settings": if structure.fit == Fit::InWater { "apply_waterlogging" } else { "ignore_waterlogging" },
        "use_expansion_hack": false,
    }))
}
