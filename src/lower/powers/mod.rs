//! What gear and mobs can do beyond their stats.

mod area;
mod armor_sets;
pub(super) mod blast;
mod conversions;
pub(super) mod creatures;
mod projectiles;

use super::Context;
use super::Output;

pub(crate) fn lower(cx: &Context) -> Output {
    area::lower(cx)
        .join(armor_sets::lower(cx))
        .join(conversions::lower(cx))
        .join(projectiles::lower(cx))
        .join(cx.each(&cx.model.powers.creatures, creatures::lower))
}
