//! `[material.*]`. Its items and recipes are entries like any other by now, so only its pictures are left.

use rustc_hash::FxHashMap;
use twinec_report::Diagnostic;

use super::items::ArmorSlot;
use super::{Color, Resolver, Table};
use crate::spec::tables::{self as spec, Piece};

/// What stands in for a PNG that the project lacks, by its path under `textures/`.
pub(crate) type Drawings = FxHashMap<String, Drawing>;

pub(crate) struct Drawing {
    pub subject: Subject,
    /// `None` leaves it grey, for an item that has a colour of its own.
    pub tint: Option<Color>,
}

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    /// By its name in `drawings.txt`.
    Item(&'static str),
    Worn(ArmorSlot),
}

pub(super) fn resolve(resolver: &mut Resolver, materials: &Table<spec::Material>, items: &spec::Items) -> Drawings {
    let mut drawings = Drawings::default();
    for material in &materials.entries {
        if material.makes.is_empty() {
            resolver.warn(&material.makes.span, "this material makes nothing");
        } else if material.ingredient.is_none() && material.pieces().all(|piece| piece != Piece::Ingot) {
            let warning = Diagnostic::warning(&material.makes.span, "with no ingot, this material has no recipes");
            resolver.push(warning.hint("add \"ingot\", or name the item that it is crafted from as `ingredient`"));
        }
        for piece in material.pieces() {
            let id = piece.id(&material.id);
            let has_own_color = items.get(&id).is_some_and(|item| item.color.is_some() || item.dyeable.is_some());
            let tint = (!has_own_color).then_some(material.color);
            drawings.insert(format!("item/{id}.png"), Drawing { subject: Subject::Item(piece.name()), tint });
            if let Piece::Armor(slot) = piece {
                drawings.insert(format!("equipment/{id}.png"), Drawing { subject: Subject::Worn(slot), tint });
            }
        }
    }
    drawings
}
