//! Blocks and items as markers and storage hold them.

use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};

use crate::model::towers::Fixture;
use crate::pack::{Stack, snbt};

impl Fixture {
    pub(super) fn to_nbt(&self) -> Nbt {
        compound! {
            if self.0.is_vanilla() { "block" } else { "custom" } => self.0.path(),
            "name" => self.0.path(),
            "state" => "",
        }
        .into()
    }
}

pub(super) fn stack_nbt(stack: &Stack) -> Compound {
    let components = stack.components.iter().map(|(key, value)| (key.clone(), snbt(value))).collect::<Compound>();
    let mut nbt = compound! { "id" => &stack.item, "count" => 1 };
    nbt.extend((!components.is_empty()).then(|| ("components".into(), components.into())));
    nbt
}
