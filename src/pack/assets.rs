//! How items look.

use twinec_game::Id;

/// An item model definition.
#[derive(Clone, Debug)]
pub(crate) enum ItemLook {
    Item {
        model: Id,
        /// The three stages of a drawn bow.
        drawn: Option<[Id; 3]>,
        /// The colour of the first layer until the stack is dyed.
        undyed: Option<i32>,
    },
    /// Each shows while its flag in `custom_model_data` is set.
    Parts(Vec<Id>),
    /// The first string in `custom_model_data` picks one.
    Named { usual: Id, others: Vec<(String, Id)> },
}

impl ItemLook {
    pub(crate) fn plain(model: Id) -> Self {
        Self::Item { model, drawn: None, undyed: None }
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

/// How armour looks when it is worn.
#[derive(Clone, Debug)]
pub(crate) struct Equipment {
    /// `humanoid` or `humanoid_leggings`. The textures of `humanoid_baby` have the same names.
    pub body: &'static str,
    pub layers: Vec<EquipmentLayer>,
}

#[derive(Clone, Debug)]
pub(crate) struct EquipmentLayer {
    pub texture: Id,
    pub undyed: Option<i32>,
}

pub(crate) struct SoundEvent {
    pub name: String,
    pub files: Vec<Id>,
    /// Its key in the languages.
    pub subtitle: Option<String>,
    /// Whether the game reads it as it plays, as a long sound needs.
    pub is_streamed: bool,
}
