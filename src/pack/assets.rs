//! How items look.

use twinec_game::Id;

/// An item model definition.
#[derive(Clone, Debug)]
pub(crate) enum ItemLook {
    Item {
        model: ItemModel,
        /// The colour of the first layer until the stack is dyed.
        undyed: Option<i32>,
        /// How much further than others it sinks when the hand changes items.
        swap_scale: Option<f64>,
    },
    /// Each shows while its flag in `custom_model_data` is set.
    Parts(Vec<Id>),
    /// The first string in `custom_model_data` picks one.
    Named { usual: Id, others: Vec<(String, Id)> },
}

impl ItemLook {
    pub(crate) fn plain(model: Id) -> Self {
        Self::Item { model: ItemModel::Plain(model), undyed: None, swap_scale: None }
    }
}

/// A model, or a choice between models by a property of the stack or of its holder.
#[derive(Clone, Debug)]
pub(crate) enum ItemModel {
    Plain(Id),
    /// A `shield` or a `trident`, which the game's code draws.
    Special {
        poses: Id,
        kind: &'static str,
    },
    /// It is moved before its pose is applied.
    Moved(Id, Placing),
    /// All show at once.
    Together(Vec<Self>),
    If {
        property: &'static str,
        yes: Box<Self>,
        no: Box<Self>,
    },
    Select {
        property: &'static str,
        cases: Vec<(&'static [&'static str], Self)>,
        fallback: Box<Self>,
    },
    /// Each step shows from its threshold on.
    Range {
        property: &'static str,
        scale: Option<f64>,
        steps: Vec<(f64, Self)>,
        fallback: Box<Self>,
    },
}

/// The first three rows of a matrix, whose last column is in blocks.
pub(crate) type Placing = [[f64; 4]; 3];

/// The two sheets that the game joins the textures of models into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Atlas {
    Blocks,
    Items,
}

impl Atlas {
    /// The one that has a texture of the game's.
    pub(crate) fn with(texture: &Id) -> Option<Self> {
        match texture.path().split_once('/')? {
            ("block", _) => Some(Self::Blocks),
            ("item", _) => Some(Self::Items),
            ("trims", rest) if rest.contains("_trim_") => Some(Self::Items),
            _ => None,
        }
    }

    pub(crate) fn id(self) -> Id {
        Id::vanilla(if self == Self::Blocks { "blocks" } else { "items" })
    }

    /// It takes in every pack's textures under this folder.
    pub(crate) fn folder(self) -> &'static str {
        if self == Self::Blocks { "block" } else { "item" }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Model {
    Child {
        parent: Id,
        textures: Vec<(&'static str, Id)>,
    },
    Boxes {
        textures: Vec<(&'static str, Id)>,
        boxes: Vec<Cuboid>,
    },
    /// As a modelling program has written it.
    Exported(serde_json::Value),
}

#[derive(Clone, Debug)]
pub(crate) struct Cuboid {
    /// The least and the greatest, in sixteenths of a block.
    pub corners: [f64; 6],
    /// The textures of its top, bottom, sides and north face.
    pub faces: [&'static str; 4],
}

/// How an item looks when it is worn: the layers for each kind of wearer or part, such as `humanoid` or `wings`.
#[derive(Default)]
pub(crate) struct Equipment {
    pub layers: Vec<(&'static str, Vec<EquipmentLayer>)>,
    /// Other colours or pictures for some trims, as the game reads them from 26.3.
    pub trim_overrides: Option<serde_json::Value>,
}

#[derive(Clone, Debug)]
pub(crate) struct EquipmentLayer {
    pub texture: Id,
    /// If it takes dye, its colour until then. With none it shows only once dyed.
    pub undyed: Option<Option<i32>>,
    /// Whether a player's cape takes its place.
    pub takes_cape: bool,
}

pub(crate) struct SoundEvent {
    pub name: String,
    pub files: Vec<SoundFile>,
    /// Its key in the languages.
    pub subtitle: Option<String>,
}

pub(crate) struct SoundFile {
    pub id: Id,
    /// Whether the game reads it as it plays, as a long sound needs.
    pub is_streamed: bool,
}
