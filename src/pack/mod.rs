//! Typed resources that mean the same in every game version. `emit` gives them each version's format.

mod advancement;
mod assets;
mod command;
mod dialog;
mod loot;
mod predicate;
mod recipe;
mod registries;
mod stack;
mod worldgen;

pub(crate) use advancement::{Advancement, Criterion, Display, Rewards, Trigger};
pub(crate) use assets::*;
pub(crate) use command::{Command, Score, Selector, Stage, Test};
pub(crate) use dialog::{Button, Dialog, Input, Menu, Paragraph, Press};
pub(crate) use loot::{LootChange, LootEntry, LootSource, Number, Pool};
pub(crate) use predicate::{EntityTest, ItemTest, Predicate};
pub(crate) use recipe::{Ingredient, Recipe, Station};
pub(crate) use registries::{Cause, Enchantment, EnchantmentCall, Party, Registered, Trade};
pub(crate) use stack::{Components, Stack, snbt};
use twinec_game::{Id, IdOrTag};
use twinec_report::Span;
pub(crate) use worldgen::{Element, Feature, Fit, Piece, Placement, Structure, Worldgen};

pub(crate) use crate::model::Range;

pub(crate) struct Pack {
    pub namespace: String,
    pub description: String,
    pub icon: Option<Vec<u8>>,
    pub smithed_id: Option<String>,
    /// The `[pack]` table.
    pub origin: Span,
    pub resources: Vec<Placed>,
}

pub(crate) struct Placed {
    pub id: Id,
    /// Boxed, because a large spec has a hundred thousand of these to move from list to list.
    pub resource: Box<Resource>,
    /// The spec entry that it was made for.
    pub origin: Span,
}

pub(crate) enum Resource {
    Function(Vec<Line>),
    /// Tags with one id are merged. A member that is not `required` may be missing.
    Tag {
        registry: &'static str,
        members: Vec<IdOrTag>,
        required: bool,
    },
    Predicate(Predicate),
    LootTable(Vec<Pool>),
    ItemModifier(Vec<LootChange>),
    /// For `compute`, which 26.3 has brought.
    Provider(Number),
    Recipe {
        recipe: Box<Recipe>,
        group: Option<String>,
    },
    /// Takes the place of a recipe, so that whatever names it still loads.
    NoRecipe,
    Advancement(Box<Advancement>),
    /// A feature that is placed in every chunk of some biomes, with no biome file changed.
    ChunkFeature {
        feature: Feature,
        placement: Vec<Placement>,
        biome_tag: Id,
        biome_y: i32,
        /// The step of generation, such as `underground_ores`.
        step: &'static str,
    },
    Dialog(Box<Dialog>),
    Menu(Box<Menu>),
    /// An empty dimension in lasting daylight. Its heights start and end on a multiple of 16 blocks.
    VoidDimension {
        heights: Range,
    },
    /// What a kind of damage is called in death messages. It does not scale with the difficulty.
    DamageType {
        message: &'static str,
    },
    /// An enchantment that, worn as a saddle, pushes its wearer on their next tick and then runs a function.
    Impulse {
        /// Left, up and ahead, as the wearer looks.
        direction: [i32; 3],
        /// The speed at level 1, and what each further level adds.
        speeds: [f64; 2],
        then: Id,
    },
    Worldgen(Worldgen),
    Registered(Box<Registered>),
    ItemLook(ItemLook),
    Model(Model),
    Equipment(Equipment),
    Texture {
        png: Vec<u8>,
        /// Its `.mcmeta`.
        meta: Option<serde_json::Value>,
    },
    /// Adds a texture to the atlas of this id, under another name.
    Sprite {
        texture: Id,
        name: Id,
    },
    Language(Vec<(String, String)>),
    /// An Ogg Vorbis file.
    Sound(Vec<u8>),
    /// Of its id, only the namespace counts.
    SoundList(Vec<SoundEvent>),
}

/// A command, and the spec value or template line that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub text: String,
    pub origin: Span,
}

impl Line {
    pub(crate) fn new(command: Command, origin: &Span) -> Self {
        Self { text: command.into_text(), origin: origin.clone() }
    }

    /// The line as the end of an `execute` with these stages.
    pub(crate) fn after(self, stages: impl IntoIterator<Item = Stage>) -> Self {
        Self { text: Command::written(self.text).after(stages).into_text(), ..self }
    }

    pub(crate) fn when(self, test: Test) -> Self {
        self.after([Stage::If(test)])
    }
}
