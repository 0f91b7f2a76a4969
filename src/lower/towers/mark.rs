//! The marker entities by which functions find what a template cannot hold.

use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};

use super::grid::{Pos, Side, sub};
use super::walk::Mechanism;
use crate::symbols::Symbol;

/// It stands in the middle of a block, and faces as the player would who placed the thing that it stands for.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub pos: Pos,
    pub facing: Side,
    pub looks_down: bool,
    /// Each becomes `<ns>.tower.<tag>`. The first is its kind, which names the functions that handle it.
    tags: Vec<&'static str>,
    pub data: Compound,
}

impl Mark {
    pub(super) fn new(kind: &'static str, pos: Pos, facing: Side) -> Self {
        Self { pos, facing, looks_down: false, tags: vec![kind, "new"], data: compound! { "kind" => kind } }
    }

    /// A kind that signals can be sent to.
    pub(super) fn actor(kind: &'static str, pos: Pos, facing: Side) -> Self {
        let acts_as = if matches!(kind, "hatch" | "lock") { "door" } else { kind };
        Self::new(kind, pos, facing).tagged("actor").with("acts", acts_as)
    }

    pub(super) fn tagged(mut self, tag: &'static str) -> Self {
        self.tags.push(tag);
        self
    }

    /// Left alone until another marker decides that it is wanted.
    pub(super) fn waiting(mut self) -> Self {
        self.tags[1] = "waiting";
        self
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<Nbt>) -> Self {
        self.data.insert(key.into(), value.into());
        self
    }

    /// Its signal goes to the actor there. The offset is in local coordinates, so it holds in any rotation.
    pub(super) fn linked(self, target: Pos) -> Self {
        let [left, up, ahead] = self.facing.unturn(sub(target, self.pos));
        self.with("link", compound! { "left" => left, "up" => up, "ahead" => ahead })
    }

    pub(super) fn mechanism(&self) -> Option<Mechanism> {
        Mechanism::new(self.pos, self.facing, &self.data, self.tags.contains(&"gate"))
    }

    pub(super) fn to_nbt(&self, namespace: &str) -> Nbt {
        let own = self.tags.iter().map(|tag| format!("{namespace}.tower.{tag}"));
        // Only the root needs the scan for new entities.
        let seen = (self.tags[0] != "root").then(|| Symbol::Tag("seen".into()).spelled(namespace));
        let shared = [format!("{namespace}.tower"), "smithed.entity".into(), "smithed.strict".into()];
        let rotation = [90.0 * f32::from(self.facing as u8), if self.looks_down { 90.0 } else { 0.0 }];
        Nbt::from(compound! {
            "id" => "minecraft:marker",
            "Tags" => Nbt::list(shared.into_iter().chain(seen).chain(own)),
            "Rotation" => Nbt::list(rotation),
            "data" => self.data.clone(),
        })
    }
}

/// The data of a sign that cannot be edited.
pub(super) fn sign(lines: impl IntoIterator<Item = Nbt>) -> Nbt {
    let lines = lines.into_iter().chain(std::iter::repeat(plain(""))).take(4);
    let text = compound! { "messages" => Nbt::list(lines), "color" => "black", "has_glowing_text" => false };
    compound! { "id" => "minecraft:sign", "front_text" => text, "is_waxed" => true }.into()
}

/// The data of a dispenser that only a barrier opens, which no survival player holds.
pub(super) fn locked_dispenser() -> Nbt {
    compound! { "id" => "minecraft:dispenser", "lock" => compound! { "items" => "minecraft:barrier" } }.into()
}

pub(super) fn plain(text: &str) -> Nbt {
    compound! { "text" => text }.into()
}
