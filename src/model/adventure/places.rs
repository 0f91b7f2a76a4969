//! `[region.*]` and `[npc.*]`

use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id};

use crate::model::actions::{Actions, Actor};
use crate::model::{Position, Resolver, Ticks};
use crate::spec::tables as spec;

/// In blocks. Each of its chunks is copied within one tick.
const LARGEST_RESTORED: i64 = 1_000_000;

pub(crate) struct Region {
    pub area: Area,
    pub dimension: Id,
    pub on_enter: Actions,
    pub on_leave: Actions,
    pub on_inside: Actions,
    pub every: Ticks,
    pub restore: bool,
}

pub(crate) struct Npc {
    pub base: Id,
    pub at: Position,
    pub dimension: Id,
    pub facing: i32,
    pub name: String,
    pub nbt: Nbt,
    pub dialog: Option<String>,
    pub on_use: Actions,
}

pub(super) fn region(resolver: &mut Resolver, region: spec::Region) -> Option<Region> {
    let area = resolver.area(&region.corners)?;
    let [x, y, z] = area.size().map(i64::from);
    if region.restore && (x.max(z) > 256 || x * y * z > LARGEST_RESTORED) {
        let message = format!("a region that is restored may be 256 blocks across, and hold {LARGEST_RESTORED}");
        resolver.error(&region.corners.span, message);
        return None;
    }
    Some(Region {
        area,
        dimension: resolver.id("dimension", &region.dimension)?,
        on_enter: resolver.actions(region.on_enter, Actor::Player),
        on_leave: resolver.actions(region.on_leave, Actor::Player),
        on_inside: resolver.actions(region.on_inside, Actor::Player).every(region.every.ticks),
        every: region.every.ticks,
        restore: region.restore,
    })
}

pub(super) fn npc(resolver: &mut Resolver, npc: spec::Npc) -> Option<Npc> {
    let base = resolver.id("entity_type", &npc.base)?;
    if !resolver.facts.entity(&base).is_living() || base.short() == "player" {
        resolver.error(&npc.base.span, format!("`{}` is not a mob", base.short()));
    }
    resolver.cell(&npc.at)?;
    Some(Npc {
        base,
        at: npc.at.value,
        dimension: resolver.id("dimension", &npc.dimension)?,
        facing: npc.facing.0,
        name: resolver.title(npc.name),
        nbt: npc.nbt.map_or(Nbt::EMPTY, |text| resolver.compound(&text)),
        dialog: npc.dialog.and_then(|name| resolver.dialog_to_open(&name)),
        on_use: resolver.actions(npc.on_use, Actor::Player),
    })
}
