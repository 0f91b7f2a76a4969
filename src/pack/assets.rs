//! How items look.

use crate::game::Id;

/// An item model definition.
#[derive(Clone, Debug)]
pub struct ItemLook {
    pub model: Id,
    /// The three stages of a drawn bow.
    pub drawn: Option<[Id; 3]>,
    /// The colour of the first layer until the stack is dyed.
    pub undyed: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub parent: Id,
    pub textures: Vec<(&'static str, Id)>,
}

/// How armour looks when it is worn.
#[derive(Clone, Debug)]
pub struct Equipment {
    /// `humanoid` or `humanoid_leggings`.
    pub body: &'static str,
    pub layers: Vec<EquipmentLayer>,
}

#[derive(Clone, Debug)]
pub struct EquipmentLayer {
    pub texture: Id,
    pub undyed: Option<i32>,
}
