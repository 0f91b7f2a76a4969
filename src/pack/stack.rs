//! Item stacks.

use std::fmt::Write;
use std::sync::Arc;

use serde_json::Value;
use twinec_game::Id;
use twinec_game::nbt::Nbt;

/// By full id. A key that starts with `!` removes a default.
pub(crate) type Components = serde_json::Map<String, Value>;

#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub item: Id,
    pub components: Arc<Components>,
}

impl Stack {
    pub(crate) fn plain(item: Id) -> Self {
        Self { item, components: Arc::default() }
    }

    /// As recipes, trades and icons take it.
    pub(crate) fn to_json(&self, count: i32) -> Value {
        let fields = [
            ("id", self.item.to_string().into()),
            ("count", (count > 1).then_some(count).into()),
            ("components", self.components_json()),
        ];
        fields.into_iter().filter(|(_, value): &(_, Value)| !value.is_null()).collect()
    }

    /// `null` for a plain item.
    pub(crate) fn components_json(&self) -> Value {
        fn has_number(value: &Value) -> bool {
            match value {
                Value::Array(items) => items.iter().any(has_number),
                Value::Object(fields) => fields.values().any(has_number),
                other => other.is_number(),
            }
        }
        let mut components = (*self.components).clone();
        // The game reads a JSON 1 as a byte, which would not match the int that `give` makes of it.
        if let Some(data) = components.get_mut("minecraft:custom_data").filter(|data| has_number(data)) {
            *data = snbt(data).to_string().into();
        }
        if components.is_empty() { Value::Null } else { components.into() }
    }

    /// As `give` and `item` take it.
    pub(crate) fn to_argument(&self) -> String {
        let mut text = self.item.to_string();
        for (number, (key, value)) in self.components.iter().enumerate() {
            text.extend([if number == 0 { "[" } else { "," }, key]);
            if !key.starts_with('!') {
                // Writing to a string cannot fail.
                let _ = write!(text, "={}", snbt(value));
            }
        }
        text + if self.components.is_empty() { "" } else { "]" }
    }
}

/// JSON as NBT whose whole numbers are ints, as someone typing a command would write them.
pub(crate) fn snbt(value: &Value) -> Nbt {
    match value {
        Value::Null => Nbt::EMPTY,
        Value::Bool(value) => (*value).into(),
        Value::Number(n) => match n.as_i64() {
            Some(n) => i32::try_from(n).map_or(Nbt::Long(n), Nbt::Int),
            None => Nbt::Double(n.as_f64().unwrap_or_default()),
        },
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => Nbt::list(items.iter().map(snbt)),
        Value::Object(fields) => Nbt::Compound(fields.iter().map(|(key, value)| (key.clone(), snbt(value))).collect()),
    }
}
