//! The files of a jigsaw structure.

use serde_json::{Value, json};

use crate::emit::{Format, present, to_bytes};
use crate::game::block::BlockState;
use crate::game::nbt::Nbt;
use crate::game::nbt::binary::Writer;
use crate::game::structure::Template;
use crate::game::{Id, IdOrTag};
use crate::pack::{Element, Structure, Worldgen, snbt};

impl Format {
    /// The file's folder, ending and bytes.
    pub(in crate::emit) fn worldgen(self, id: &Id, part: &Worldgen) -> (&'static str, &'static str, Vec<u8>) {
        let (folder, json) = match part {
            Worldgen::Template(piece) => {
                return ("structure", ".nbt", piece.file.get_or_init(|| self.template(&piece.template)).clone());
            }
            Worldgen::Processors(swaps) => {
                let rules: Value = swaps.iter().map(|(from, to)| self.swap(from, to)).collect();
                let processor = json!({ "processor_type": "minecraft:rule", "rules": rules });
                ("worldgen/processor_list", json!({ "processors": [processor] }))
            }
            Worldgen::Pool { elements, fallback } => {
                let fallback = fallback.clone().unwrap_or_else(|| Id::vanilla("empty"));
                let elements: Value = elements.iter().map(element).collect();
                ("worldgen/template_pool", json!({ "fallback": fallback, "elements": elements }))
            }
            Worldgen::Structure(each) => ("worldgen/structure", structure(each)),
            Worldgen::Set { structures, spacing, separation, frequency } => {
                let entry = |(structure, weight): &(Id, i32)| json!({ "structure": structure, "weight": weight });
                let structures: Value = structures.iter().map(entry).collect();
                let (kind, salt) = ("minecraft:random_spread", id.stable_hash());
                let placement = present(json!({
                    "type": kind,
                    "spacing": spacing,
                    "separation": separation,
                    "salt": salt,
                    "frequency": (*frequency < 1.0).then_some(frequency),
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
        json!({ "input_predicate": input, "location_predicate": anywhere, "output_state": self.block_state(to) })
    }

    fn template(self, template: &Template) -> Vec<u8> {
        let mut out = Writer::root();
        out.field("DataVersion", &self.0.facts().data_version().into());
        out.ints("size", template.size);
        let palette = template.palettes.iter().flatten().map(|state| snbt(&self.block_state(state)));
        out.field("palette", &Nbt::list(palette));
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

fn element(Element { templates, processors, weight }: &Element) -> Value {
    let processors = processors.clone().unwrap_or_else(|| Id::vanilla("empty"));
    let single = |location| {
        let kind = "minecraft:single_pool_element";
        json!({ "element_type": kind, "location": location, "processors": processors, "projection": "rigid" })
    };
    let element = match &templates[..] {
        [only] => single(only),
        layers => {
            let layers: Value = layers.iter().map(single).collect();
            json!({ "element_type": "minecraft:list_pool_element", "elements": layers, "projection": "rigid" })
        }
    };
    json!({ "weight": weight, "element": element })
}

fn structure(structure: &Structure) -> Value {
    let alias = |(alias, target): &(Id, Id)| json!({ "type": "minecraft:direct", "alias": alias, "target": target });
    let y = &structure.start_y;
    present(json!({
        "type": "minecraft:jigsaw",
        "biomes": IdOrTag::Tag(structure.biome_tag.clone()),
        "step": structure.step,
        "spawn_overrides": {},
        "start_pool": structure.start_pool,
        "pool_aliases": (!structure.aliases.is_empty()).then(|| structure.aliases.iter().map(alias).collect::<Value>()),
        "size": structure.depth,
        "start_height": if y.start() == y.end() { json!({ "absolute": y.start() }) } else { super::heights(y) },
        "project_start_to_heightmap": structure.heightmap,
        "max_distance_from_center": { "horizontal": structure.reach, "vertical": 4064 },
        "dimension_padding": (structure.clearance > 0).then(|| json!({ "bottom": structure.clearance })),
        "liquid_settings": "ignore_waterlogging",
        "use_expansion_hack": false,
    }))
}
