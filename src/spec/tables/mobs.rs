//! `[mob.<id>]` and `[stat.<id>]`

use std::fmt;

use schemars::JsonSchema;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::Condition;
use crate::spec::table::table;
use crate::spec::values::{Amount, Int, Name, Strings};

/// A stat page. Every key but `types` and `skip_if` names a stat.
#[derive(Clone, Debug, Default, JsonSchema)]
pub struct Mob {
    /// Mobs and entity tags. Default: the mob with the page's id.
    #[schemars(default)]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub types: Strings,
    /// Mobs that are left as they are, unless a rule made them.
    pub skip_if: Option<Condition>,
    #[schemars(flatten, with = "indexmap::IndexMap<String, StatLine>")]
    pub stats: Vec<(Name, StatLine)>,
}

table! {
    pub struct StatLine {
        /// An amount that is applied in full at every difficulty: `2` adds, `"15%"` scales the total, and `"15% base"` adds
        /// a share of the base.
        pub change: Option<Amount>,
        /// The roll is the number of heads in this many coin tosses, scaled by the difficulty.
        pub base: Option<Int<1, 1000>>,
        /// The most points that the roll can give. Default: the base.
        pub cap: Option<Int<0, 1000>>,
        /// `change` applies only if this holds.
        pub change_if: Option<Condition>,
        /// The roll applies only if this holds.
        pub roll_if: Option<Condition>,
    }
}

table! {
    /// Defines a stat, or changes a built-in one.
    pub struct Stat {
        /// The attribute that it changes. Default: the built-in stat's, or the attribute with the stat's id.
        #[ids = "attribute"]
        pub attribute: Option<Name>,
        /// The amount that one rolled point gives.
        pub per_point: Amount,
    }
}

impl Stat {
    /// Short names for the usual stats. Any attribute's own name works too.
    pub const BUILT_IN: [(&str, &str); 5] = [
        ("health", "max_health"),
        ("damage", "attack_damage"),
        ("speed", "movement_speed"),
        ("armor", "armor"),
        ("toughness", "armor_toughness"),
    ];
}

impl<'de> Deserialize<'de> for Mob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Mob {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(key) = table.next_key::<Name>()? {
            match key.as_str() {
                "types" => self.types = table.next_value()?,
                "skip_if" => self.skip_if = Some(table.next_value()?),
                _ => self.stats.push((key, table.next_value()?)),
            }
        }
        Ok(self)
    }
}
