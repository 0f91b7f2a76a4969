//! Structure template files.

use super::block::BlockState;
use super::nbt::{Nbt, binary};

pub struct Template {
    pub data_version: Option<i32>,
    pub size: [i32; 3],
    /// Most files have one palette; with several, the game picks one at random.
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

impl Template {
    pub fn read(gzipped: &[u8]) -> Result<Self, String> {
        let root = binary::read(gzipped)?;
        let triple = |nbt: &Nbt, key: &str| {
            let list = nbt.get(key).filter(|value| matches!(value, Nbt::List(_)));
            list.and_then(Nbt::as_numbers::<3>).ok_or_else(|| format!("`{key}` must be a list of three numbers"))
        };
        let listed: Vec<_> =
            root.get("palette").into_iter().chain(root.each("palettes")).map(Nbt::one_or_many).collect();
        let palettes =
            listed.iter().map(|palette| palette.iter().map(BlockState::from_nbt).collect::<Option<Vec<_>>>());
        let palettes: Vec<_> = palettes.collect::<Option<_>>().ok_or("a palette entry names no block")?;
        let states = palettes.iter().map(Vec::len).min().unwrap_or(0);
        let blocks = root.each("blocks").iter().map(|block| {
            let state = usize::try_from(block.int("state").unwrap_or(0)).ok().filter(|state| *state < states);
            let state = state.ok_or("a block's `state` is not in the palette")?;
            Ok(TemplateBlock { pos: triple(block, "pos")?.map(|n| n as i32), state, nbt: block.get("nbt").cloned() })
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
