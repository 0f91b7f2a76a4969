//! The texture slots of vanilla's models, for a model that builds on one.

use super::{Row, Table};
use crate::Id;

static TEMPLATES: Table = Table::new(include_str!("../../data/model_templates.txt"));

/// How many steps from slot to slot are followed. It also ends a loop.
const MOST_STEPS: usize = 64;

/// What a model inherits from one of vanilla's. The default is for a model with no parent.
#[derive(Clone, Copy, Default)]
pub struct InheritedSlots(Row);

impl InheritedSlots {
    /// A model that is no template counts as setting each slot that any in its folder sets.
    pub fn of(parent: &Id) -> Self {
        let folder = parent.path().split_inclusive('/').next().unwrap_or_default();
        Self(TEMPLATES.get(parent.path()).or(TEMPLATES.get(folder)).unwrap_or_default())
    }

    /// The slots that the parent's faces draw, and that it leaves to a child.
    pub fn open(self) -> impl Iterator<Item = &'static str> {
        self.0.words(0)
    }

    /// Where `slot` ends, if it leads to no texture (`TextureSlots.Resolver.resolve`). For a slot that the child sets,
    /// `own` gives the slot that it names in turn, or `Some(None)` for a texture.
    pub fn dead_end<'a>(self, mut slot: &'a str, own: impl Fn(&str) -> Option<Option<&'a str>>) -> Option<&'a str> {
        for _ in 0..MOST_STEPS {
            let mut inherited = self
                .0
                .words(1)
                .map(|word| word.split_once('=').map_or((word, None), |(name, next)| (name, Some(next))));
            match own(slot).or_else(|| inherited.find(|(name, _)| *name == slot).map(|(_, next)| next)) {
                Some(next) => slot = next?,
                None => break,
            }
        }
        Some(slot)
    }
}
