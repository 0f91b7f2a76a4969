//! Blocks and items as markers and storage hold them.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};
use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::pack::{Stack, snbt};
use crate::spec::values::Name;

/// A block that a function puts in place, so that it may be one of the spec's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture(pub Id);

impl Fixture {
    pub fn is_custom(&self) -> bool {
        !self.0.is_vanilla()
    }

    pub fn to_nbt(&self) -> Nbt {
        compound! {
            if self.is_custom() { "custom" } else { "block" } => self.0.path(),
            "name" => self.0.path(),
            "state" => "",
        }
        .into()
    }
}

pub fn stack_nbt(stack: &Stack) -> Compound {
    let components = stack.components.iter().map(|(key, value)| (key.clone(), snbt(value))).collect::<Compound>();
    let mut nbt = compound! { "id" => &stack.item, "count" => 1 };
    nbt.extend((!components.is_empty()).then(|| ("components".into(), components.into())));
    nbt
}

impl Builder<'_> {
    pub(super) fn fixture(&mut self, name: &Name) -> Option<Fixture> {
        self.resolve("block", name).map(Fixture)
    }

    /// The first of `kinds` unless another is named. A vanilla block must have a name that ends as one of them does.
    pub(super) fn fixture_of_kind(&mut self, name: &Option<Name>, default: &str, kinds: &[&str]) -> Fixture {
        let found = name.as_ref().and_then(|name| {
            let fixture = self.fixture(name)?;
            if !fixture.is_custom() && !kinds.iter().any(|ending| fixture.0.path().ends_with(ending)) {
                let error = Diagnostic::error(&name.span, format!("`{}` cannot do this job", name.value));
                self.report(error.hint(format!("use a block such as `{default}`, or a custom block")));
            }
            Some(fixture)
        });
        found.unwrap_or_else(|| Fixture(Id::vanilla(default)))
    }

    pub(super) fn custom_fixture(&mut self, name: &Option<Name>) -> Option<Fixture> {
        let (name, fixture) = name.as_ref().and_then(|name| Some((name, self.fixture(name)?)))?;
        if !fixture.is_custom() {
            self.error(&name.span, "expected one of the spec's own blocks");
        }
        Some(fixture)
    }
}
