//! Structure files, block by block.

use std::collections::{BTreeMap, BTreeSet};

use twinec_game::nbt::{Compound, Nbt, binary};
use twinec_game::structure::Template;

use super::data;

/// Of the blocks that changed in one way, this many are given by position.
const PLACES_SHOWN: usize = 3;

type Blocks = BTreeMap<[i32; 3], String>;

pub(super) fn compare(old: Option<&[u8]>, new: Option<&[u8]>) -> Vec<String> {
    let [Ok(before), Ok(after)] = [old, new].map(|bytes| bytes.map(Template::read).transpose()) else {
        return match [old, new].map(|bytes| bytes.map(binary::read).transpose()) {
            [Ok(before), Ok(after)] => data::compare(before.as_ref(), after.as_ref()),
            _ => super::sizes(old, new),
        };
    };
    let [before, after] = [before, after].map(|template| template.map(take_apart));
    let mut lines = data::compare(before.as_ref().map(|it| &it.0), after.as_ref().map(|it| &it.0));
    let [before, after] = [before, after].map(|parts| parts.map(|(_, blocks)| blocks).unwrap_or_default());
    let mut moves = BTreeMap::<_, Vec<_>>::new();
    for pos in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        if before.get(pos) != after.get(pos) {
            moves.entry((before.get(pos), after.get(pos))).or_default().push(pos);
        }
    }
    let mut moves = Vec::from_iter(moves);
    moves.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
    for (change, places) in moves {
        let shown: Vec<_> = places.iter().take(PLACES_SHOWN).map(|pos| place(pos)).collect();
        let (count, more) = (places.len(), if places.len() > PLACES_SHOWN { ", …" } else { "" });
        let what = match change {
            (Some(from), Some(to)) => format!("~ {count} × {from} → {to}"),
            (None, Some(block)) => format!("+ {count} × {block}"),
            (block, None) => format!("- {count} × {}", block.map_or("", |block| block)),
        };
        lines.push(format!("{what}, at {}{more}", shown.join(", ")));
    }
    lines
}

fn place(pos: &[impl ToString; 3]) -> String {
    pos.each_ref().map(ToString::to_string).join(" ")
}

/// The blocks, and all the rest as one value.
fn take_apart(template: Template) -> (Nbt, Blocks) {
    let name = |state: usize| {
        let options = template.palettes.iter().map(|palette| palette[state].to_string().replace("minecraft:", ""));
        options.collect::<Vec<_>>().join(" or ")
    };
    let names: Vec<_> = (0..template.palettes.iter().map(Vec::len).min().unwrap_or(0)).map(name).collect();
    let mut rest = Compound::from_iter([("size".into(), Nbt::list(template.size))]);
    rest.extend(template.data_version.map(|version| ("DataVersion".into(), version.into())));
    for block in &template.blocks {
        rest.extend(block.nbt.clone().map(|nbt| (format!("block at {}", place(&block.pos)), nbt)));
    }
    for (pos, entity) in template.entities {
        let key = format!("entity at {}", place(&pos));
        let both = rest.remove(&key).map(|first| Nbt::List([first.one_or_many(), entity.one_or_many()].concat()));
        rest.insert(key, both.unwrap_or(entity));
    }
    (rest.into(), template.blocks.iter().map(|block| (block.pos, names[block.state].clone())).collect())
}
