//! What players read: the names of types and tiers, and the sign over the entrance.

use std::collections::BTreeMap;
use std::sync::Arc;

use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::block::Block;
use super::grid::{Grid, Side, up};
use super::mark::{Mark, plain, sign};
use super::pieces::Workshop;
use super::shell::SIGN;
use super::sites::Variant;
use super::templates::{Jigsaw, Sheet};
use crate::lower::Builder;
use crate::model::towers::Towers;
use crate::pack::{Piece, snbt};

/// Text components.
pub(super) struct Words {
    pub tower: Nbt,
    pub underground: Nbt,
    pub level: Nbt,
    pub loot: Nbt,
    pub locked: Nbt,
    pub tiers: Vec<Nbt>,
    /// By id.
    pub types: BTreeMap<String, Nbt>,
}

fn joined(parts: impl IntoIterator<Item = Nbt>) -> Nbt {
    compound! { "text" => "", "extra" => Nbt::list(parts) }.into()
}

impl Words {
    pub(super) fn new(builder: &mut Builder, Towers { words: given, tiers, types, .. }: &Towers) -> Self {
        let mut text = |kind: &str, id: &str, text: &str| snbt(&builder.text("tower", &format!("{kind}/{id}"), text));
        Self {
            tower: text("word", "tower", &given.tower),
            underground: text("word", "underground", &given.underground),
            level: text("word", "level", &given.level),
            loot: text("word", "loot", &given.loot),
            locked: text("word", "locked", &given.locked),
            tiers: tiers.iter().map(|tier| text("tier", &tier.id, &tier.name)).collect(),
            types: types.iter().map(|tower| (tower.id.clone(), text("type", &tower.id, &tower.name))).collect(),
        }
    }

    /// The sign, and in it the root marker, which alone knows what tower this is. The last floor is `step` tiers up.
    pub(super) fn label(&self, shop: Workshop, variant: &Variant, step: i32) -> Arc<Piece> {
        let tiers = |word: &Nbt, first: usize| {
            let last = shop.rules.raised(first, step);
            let rise = [plain("-"), self.tiers[last].clone()].into_iter().filter(move |_| last != first);
            [word.clone(), plain(" "), self.tiers[first].clone()].into_iter().chain(rise)
        };
        let name = self.types[&variant.tower.id].clone();
        // A sign has four short lines, so an underground tower's tiers go without their words.
        let lines = match variant.goes_down {
            false => [
                name,
                self.tower.clone(),
                joined(tiers(&self.level, variant.level)),
                joined(tiers(&self.loot, variant.loot)),
            ],
            true => {
                let [level, loot] = [variant.level, variant.loot].map(|first| tiers(&self.level, first).skip(2));
                [self.underground.clone(), name, self.tower.clone(), joined(level.chain([plain(" / ")]).chain(loot))]
            }
        };
        let tower = compound! {
            "type" => variant.tower.id.as_str(),
            "look" => variant.palette.id.as_str(),
            "site" => variant.site.id.as_str(),
            "level" => variant.level as i32,
            "loot" => variant.loot as i32,
            // These two count along the ladder of this build, which a later one may change.
            "ladder" => Nbt::list(shop.rules.towers.tiers.iter().map(|tier| tier.id.as_str())),
        };
        let mut grid = Grid::new(SIGN, up(SIGN, 1));
        grid.set_with(SIGN, Block::Sign(Side::North), sign(lines));
        grid.marks.push(Mark::new("root", SIGN, Side::South).with("tower", tower));
        Sheet::whole(&grid, shop.namespace).jigsaw(Jigsaw::socket(grid.bounds, shop.label_name(step))).finish()
    }
}
