//! What a piston does to each block. No package has this, so it is kept by hand, from `Blocks` of 26.1.

use std::sync::LazyLock;

use super::Id;
use super::block::block_entity_type;
use super::facts::Facts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Push {
    Moves,
    /// It is pushed, but never pulled, and sticks to nothing.
    Slides,
    Breaks,
    Refuses,
}

const REFUSING: &str = "obsidian crying_obsidian respawn_anchor reinforced_deepslate piston_head anvil chipped_anvil \
    damaged_anvil grindstone lodestone";

/// Of the blocks that can be stood on; the others break unless they are rails.
const BREAKING: &str = "suspicious_sand suspicious_gravel ladder snow cactus pumpkin carved_pumpkin jack_o_lantern \
    melon repeater comparator lily_pad dragon_egg cocoa chorus_plant chorus_flower turtle_egg sea_pickle bamboo \
    scaffolding bell lantern soul_lantern budding_amethyst amethyst_cluster pointed_dripstone azalea flowering_azalea \
    moss_block pale_moss_block big_dripleaf decorated_pot flower_pot pitcher_crop";

const BREAKING_ENDINGS: &str = "_leaves _bed _door shulker_box _skull _head cake candle copper_lantern _amethyst_bud \
    moss_carpet copper_golem_statue";

/// For a piston, while it is not extended.
pub fn push(facts: &Facts, block: &Id) -> Push {
    static LISTS: LazyLock<[Vec<&str>; 3]> =
        LazyLock::new(|| [REFUSING, BREAKING, BREAKING_ENDINGS].map(|names| names.split_whitespace().collect()));
    let [refusing, breaking, endings] = &*LISTS;
    let (name, known) = (block.short(), facts.block(block).unwrap_or_default());
    let is_brittle =
        breaking.contains(&name) || endings.iter().any(|ending| name.ends_with(ending)) || name.starts_with("potted_");
    if known.hardness() < 0.0 || refusing.contains(&name) {
        Push::Refuses
    } else if is_brittle {
        Push::Breaks
    } else if block_entity_type(facts, block).is_some() {
        Push::Refuses
    } else if name.ends_with("_glazed_terracotta") {
        Push::Slides
    } else if known.is_solid() || name.ends_with("rail") || name.ends_with("_carpet") {
        Push::Moves
    } else {
        Push::Breaks
    }
}
