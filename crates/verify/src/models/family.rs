//! A model with its ancestors (`ResolvedModel`). Of vanilla's models only the names and slots are known.

use std::collections::BTreeSet;

use twinec_game::Id;
use twinec_game::facts::InheritedSlots;
use twinec_game::files::Index;

use super::outline::{Face, Outline, Slot};
use crate::cycles::Links;

/// How many ancestors, and how many steps from slot to slot, are followed. It also ends a loop.
const MOST_STEPS: usize = 64;

/// `ItemModelGenerator.LAYERS`
const LAYERS: [&str; 5] = ["layer0", "layer1", "layer2", "layer3", "layer4"];

/// Vanilla's models that have no elements and fill no slot.
const BARE: [&str; 7] = [
    "block/block",
    "block/thin_block",
    "builtin/generated",
    "item/generated",
    "item/handheld",
    "item/handheld_mace",
    "item/handheld_rod",
];

pub(super) struct Family<'a> {
    /// The model first, each with its place among the index's entries.
    members: Vec<(usize, &'a Outline)>,
    /// The parent of the last member.
    vanilla: Option<&'a Id>,
}

/// A slot that is drawn, with the model that draws it, and its faces if they are known.
pub(super) struct Drawn<'a> {
    pub slot: &'a str,
    pub model: usize,
    pub faces: &'a [Face],
}

pub(super) struct Filling<'a> {
    pub sprite: &'a Id,
    pub is_forced_translucent: bool,
    /// The model and the slot that name the sprite.
    pub slot: (usize, &'a str),
}

impl<'a> Family<'a> {
    /// `None` if an ancestor is missing or cannot be read.
    pub(super) fn of(mut number: usize, index: &Index, links: &[&'a Links]) -> Option<Self> {
        let mut members = Vec::new();
        while members.len() < MOST_STEPS {
            let model = links[number].model.as_deref()?;
            members.push((number, model));
            let Some(parent) = &model.parent else { return Some(Self { members, vanilla: None }) };
            let Some(next) = index.number("model", parent) else {
                let is_vanillas = index.facts.has("model", parent) || BARE.contains(&parent.short());
                return is_vanillas.then_some(Self { members, vanilla: Some(parent) });
            };
            number = next;
        }
        None
    }

    /// What is drawn and leads to no texture, each by the slot where it ends.
    pub(super) fn unfilled(&self) -> Vec<Drawn<'a>> {
        let inherited = self.vanilla.map(InheritedSlots::of).unwrap_or_default();
        let own = |name: &str| {
            Some(match self.members.iter().find_map(|(_, model)| model.slots.get(name))? {
                Slot::SameAs(other) => Some(other.as_str()),
                Slot::Sprite { .. } => None,
            })
        };
        let open = || inherited.open().map(|slot| self.without_faces(slot)).collect();
        let drawn = self.with_faces().unwrap_or_else(open).into_iter();
        drawn.filter_map(|drawn| Some(Drawn { slot: inherited.dead_end(drawn.slot, own)?, ..drawn })).collect()
    }

    /// `TextureSlots.Resolver.resolve`
    pub(super) fn fill(&self, mut name: &'a str) -> Option<Filling<'a>> {
        for _ in 0..MOST_STEPS {
            let (number, slot) = self.members.iter().find_map(|(number, it)| Some((*number, it.slots.get(name)?)))?;
            match slot {
                Slot::SameAs(other) => name = other,
                Slot::Sprite { id, is_forced_translucent: is_forced } => {
                    return Some(Filling { sprite: id, is_forced_translucent: *is_forced, slot: (number, name) });
                }
            }
        }
        None
    }

    /// `None` if the faces are vanilla's.
    fn with_faces(&self) -> Option<Vec<Drawn<'a>>> {
        let (model, faces) = self.members.iter().find_map(|(number, it)| Some((*number, it.faces.as_ref()?)))?;
        Some(faces.iter().map(|(slot, faces)| Drawn { slot, model, faces }).collect())
    }

    fn without_faces(&self, slot: &'a str) -> Drawn<'a> {
        Drawn { slot, model: self.members[0].0, faces: &[] }
    }

    pub(super) fn drawn(&self) -> Vec<Drawn<'a>> {
        if let Some(drawn) = self.with_faces() {
            return drawn;
        }
        let without_faces = |slot| self.without_faces(slot);
        match self.vanilla.map(Id::short) {
            Some(parent) if !parent.starts_with("block/") => {
                LAYERS.into_iter().take_while(|layer| self.fill(layer).is_some()).map(without_faces).collect()
            }
            // Vanilla's shapes name their slots with words. Numbers are what Blockbench leaves behind.
            Some(parent) if !BARE.contains(&parent) => {
                let slots = self.members.iter().flat_map(|(_, model)| model.slots.keys().map(String::as_str));
                let is_drawn = |slot: &&str| *slot != "particle" && !slot.ends_with(|c: char| c.is_ascii_digit());
                slots.filter(is_drawn).collect::<BTreeSet<_>>().into_iter().map(without_faces).collect()
            }
            _ => Vec::new(),
        }
    }
}
