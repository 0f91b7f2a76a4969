//! `[painting.*]`

use super::{Name, Resolver};
use crate::spec::tables as spec;

pub(crate) struct Painting {
    pub name: String,
    pub author: Option<String>,
    /// Under `textures/`.
    pub texture: Name,
    /// In blocks. Without one, the picture gives it.
    pub size: Option<[u32; 2]>,
    pub is_random: bool,
}

pub(super) fn resolve(resolver: &mut Resolver, painting: spec::Painting) -> Option<Painting> {
    Some(Painting {
        name: resolver.title(painting.name),
        author: painting.author,
        texture: painting.texture.unwrap_or_else(|| resolver.name(format!("painting/{}.png", resolver.entry.value))),
        size: painting.size.map(|size| size.map(|side| side.0.unsigned_abs())),
        is_random: painting.random,
    })
}
