//! The places that actions and tables name, and the blocks that actions put there.

use twinec_game::{Area, Id};
use twinec_report::Diagnostic;

use crate::model::{Name, Position, Resolver, Spanned};
use crate::spec::tables as spec;

/// The game rule `max_block_modifications`, unless a world has changed it.
const MOST_FILLED: usize = 32_768;

#[derive(Clone, Debug)]
pub struct Spot {
    pub position: Position,
    /// Only an absolute position has one.
    pub dimension: Option<Id>,
}

#[derive(Clone, Debug)]
pub struct Teleport {
    pub to: Spot,
    pub facing: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Fill {
    /// As a command takes it.
    pub block: String,
    pub replaces: Option<String>,
    pub extent: Extent,
}

#[derive(Clone, Debug)]
pub enum Extent {
    Here,
    Relative([Position; 2]),
    Fixed(Id, Area),
}

impl Resolver<'_> {
    pub(super) fn spot(&mut self, position: &Position, dimension: &Name) -> Option<Spot> {
        let dimension = if position.cell().is_some() { Some(self.id("dimension", dimension)?) } else { None };
        Some(Spot { position: position.clone(), dimension })
    }

    /// The block of a place that must be written in numbers.
    pub(crate) fn cell(&mut self, position: &Spanned<Position>) -> Option<[i32; 3]> {
        let error = Diagnostic::error(&position.span, "this place has nothing to be relative to");
        self.take(position.cell().ok_or(error.hint("write it in numbers, as in `[10, 64, 0]`")))
    }

    pub(crate) fn area(&mut self, corners: &Spanned<[Position; 2]>) -> Option<Area> {
        Some(Area::new(self.cell(&corners.with(corners[0].clone()))?, self.cell(&corners.with(corners[1].clone()))?))
    }

    pub(super) fn fill(&mut self, block: &Name, keys: &spec::Action, has_box: bool) -> Option<Fill> {
        if self.names.is_own("block", block) {
            let error = Diagnostic::error(&block.span, format!("`{}` is a custom block", block.value));
            self.push(error.hint("the action `place` puts one in the world"));
            return None;
        }
        self.block(block, false)?;
        keys.replace.iter().try_for_each(|filter| self.block(filter, true).map(drop))?;
        let extent = match &keys.corners {
            _ if !has_box => Extent::Here,
            Some(corners) if corners.iter().all(|it| it.cell().is_none()) => Extent::Relative(corners.value.clone()),
            Some(corners) => {
                let area = self.area(corners)?;
                if area.size().iter().map(|n| *n as u128).product::<u128>() > MOST_FILLED as u128 {
                    self.error(&corners.span, format!("the game fills at most {MOST_FILLED} blocks at once"));
                    return None;
                }
                Extent::Fixed(self.id("dimension", &keys.dimension)?, area)
            }
            None => {
                let error = Diagnostic::error(&block.span, "`fill` needs a `box`");
                self.push(error.hint("add `box = [[0, 64, 0], [2, 66, 0]]`"));
                return None;
            }
        };
        Some(Fill { block: block.value.clone(), replaces: keys.replace.as_ref().map(|it| it.value.clone()), extent })
    }

    pub(super) fn custom_block(&mut self, name: &Name) -> Option<Id> {
        let block = self.id("block", name)?;
        if block.is_vanilla() {
            let error = Diagnostic::error(&name.span, format!("`{}` is a vanilla block", block.short()));
            self.push(error.hint("the action `set_block` puts one in the world"));
        }
        Some(block).filter(|block| !block.is_vanilla())
    }

    /// An item that a player can give up without losing what is in it.
    pub(crate) fn item_to_take(&mut self, name: &Name) -> Option<Id> {
        let item = self.id("item", name)?;
        if !item.is_vanilla() && self.names.is_own("backpack", item.path()) {
            self.error(&name.span, "a backpack cannot be taken, since its contents would be lost");
        }
        Some(item)
    }
}
