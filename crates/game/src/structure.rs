//! Structure template files.

use fastnbt::Value;
use serde::Deserialize;

use super::block::BlockState;
use super::nbt::{Nbt, binary};

/// No size or position in a structure is greater: it is the distance to the world's edge.
const FARTHEST: f64 = 30_000_000.0;

pub struct Template {
    pub data_version: Option<i32>,
    pub size: [i32; 3],
    /// There is at least one. With several, the game picks one at random.
    pub palettes: Vec<Vec<BlockState>>,
    /// Whether the palettes use `Name` and `Properties`, which 26.3 renamed.
    pub has_old_palette_keys: bool,
    pub blocks: Vec<TemplateBlock>,
    pub entities: Vec<([f64; 3], Nbt)>,
}

pub struct TemplateBlock {
    pub pos: [i32; 3],
    /// An index that is valid in every palette.
    pub state: usize,
    pub nbt: Option<Nbt>,
}

/// A file's blocks are nearly all of it, so they are read without a map each.
#[derive(Deserialize)]
struct File {
    #[serde(rename = "DataVersion")]
    data_version: Option<Value>,
    size: Option<Value>,
    palette: Option<Value>,
    palettes: Option<Value>,
    entities: Option<Value>,
    #[serde(default)]
    blocks: Vec<FileBlock>,
}

#[derive(Deserialize)]
struct FileBlock {
    #[serde(default)]
    pos: Vec<i32>,
    #[serde(default)]
    state: i32,
    nbt: Option<Value>,
}

impl Template {
    pub fn read(gzipped: &[u8]) -> Result<Self, String> {
        binary::read_as(gzipped, Self::from_file)
    }

    fn from_file(File { data_version, size, palette, palettes, entities, blocks }: File) -> Result<Self, String> {
        let fields = [("DataVersion", data_version), ("size", size), ("palette", palette), ("palettes", palettes)];
        let given =
            fields.into_iter().chain([("entities", entities)]).filter_map(|(key, value)| Some((key.into(), value?)));
        let root = binary::to_nbt(Value::Compound(given.collect()))?;
        let triple = |nbt: &Nbt, key: &str| {
            let list = nbt.get(key).filter(|value| matches!(value, Nbt::List(_)));
            place(key, list.and_then(Nbt::as_numbers))
        };
        // As in `StructureTemplate.load`, `palettes` hides `palette`.
        let listed: Vec<_> = match root.each("palettes") {
            [] => vec![root.each("palette")],
            several => several.iter().map(Nbt::one_or_many).collect(),
        };
        let palettes =
            listed.iter().map(|palette| palette.iter().map(BlockState::from_nbt).collect::<Option<Vec<_>>>());
        let palettes: Vec<_> = palettes.collect::<Option<_>>().ok_or("a palette entry names no block")?;
        let states = palettes.iter().map(Vec::len).min().unwrap_or(0);
        let blocks = blocks.into_iter().map(|block| {
            let state = usize::try_from(block.state).ok().filter(|state| *state < states);
            let state = state.ok_or("a block's `state` is not in the palette")?;
            let pos = place("pos", <[i32; 3]>::try_from(block.pos).ok().map(|pos| pos.map(f64::from)))?;
            let pos = pos.map(|n| n as i32);
            Ok(TemplateBlock { pos, state, nbt: block.nbt.map(binary::to_nbt).transpose()? })
        });
        let entities = root.each("entities").iter().filter_map(|entity| Some((entity, entity.get("nbt")?.clone())));
        Ok(Self {
            data_version: root.int("DataVersion"),
            size: triple(&root, "size")?.map(|n| n as i32),
            has_old_palette_keys: listed.iter().copied().flatten().any(|state| state.get("Name").is_some()),
            blocks: blocks.collect::<Result<_, String>>()?,
            entities: entities.map(|(entity, nbt)| Ok((triple(entity, "pos")?, nbt))).collect::<Result<_, String>>()?,
            palettes,
        })
    }
}

fn place(key: &str, numbers: Option<[f64; 3]>) -> Result<[f64; 3], String> {
    let numbers = numbers.ok_or_else(|| format!("`{key}` must be a list of three numbers"))?;
    let is_near = numbers.iter().all(|n| n.abs() <= FARTHEST);
    is_near.then_some(numbers).ok_or_else(|| format!("`{key}` reaches beyond the edge of any world"))
}
