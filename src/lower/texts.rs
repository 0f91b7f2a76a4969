//! Texts that may show variables, as translatable components.

use serde_json::{Value, json};

use super::runtime::Subscription;
use super::{Builder, Context};
use crate::model::adventure::Kept;
use crate::model::texts::Text;

/// How a language table may name and write a text.
#[derive(Clone, Debug)]
pub(crate) struct Wording {
    pub key: String,
    /// A key that goes by an action's place in its list.
    pub by_place: Option<String>,
    pub variables: Vec<String>,
}

impl Wording {
    /// The text as a language file has it. Its `%` becomes the last argument, since the game rewrites some.
    pub(crate) fn format(&self, text: &str) -> String {
        let signed = text.replace('%', &format!("%{}$s", self.variables.len() + 1));
        let numbered = self.variables.iter().zip(1..);
        numbered.fold(signed, |text, (name, number)| text.replace(&format!("{{{name}}}"), &format!("%{number}$s")))
    }
}

impl Builder<'_> {
    /// Its key is `<kind>.<pack>.<owner>.<the text's own>`. `value` gives what stands for a variable.
    pub(super) fn worded(
        &mut self,
        (kind, owner): (&str, &str),
        by_place: Option<String>,
        text: &Text,
        value: impl Fn(&Kept) -> Value,
    ) -> Value {
        let name = format!("{}.{}", owner.replace('/', "."), text.key);
        let variables = text.variables.iter().map(|variable| variable.word.clone()).collect();
        let wording = Wording { key: format!("{kind}.{}.{name}", self.namespace()), by_place, variables };
        let component = if text.variables.is_empty() {
            self.text(kind, &name, &text.written)
        } else {
            let mut component = self.translation(kind, &name, wording.format(&text.written));
            component["with"] = text.variables.iter().map(value).chain([json!("%")]).collect();
            component
        };
        self.subscribe(Subscription::Wording(wording));
        component
    }
}

impl Context<'_> {
    /// A component that shows the number, in a command that resolves its text.
    pub(super) fn shown(&self, kept: &Kept) -> Value {
        let score = self.kept(kept);
        json!({ "score": { "name": score.holder.as_deref().unwrap_or("@s"), "objective": score.objective } })
    }
}
