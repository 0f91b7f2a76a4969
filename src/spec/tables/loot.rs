//! `[loot.<id>]`

use schemars::{Schema, SchemaGenerator, json_schema};
use twinec_report::Span;

use super::Condition;
use crate::spec::table::table;
use crate::spec::values::{Forms, Int, Interval, Name, Spanned, deserialize_by_forms};

table! {
    /// One pool of weighted entries, with any further pools that are rolled as well.
    pub struct Loot {
        /// How many entries are drawn.
        pub rolls: Spanned<Interval> = 1,
        /// What is drawn from, by weight.
        pub entries: Vec<Spanned<LootEntry>> = none,
        /// It gives nothing unless this holds.
        pub condition as "if": Option<Condition>,
        /// Further tables of this shape, which are rolled as well.
        pub pools: Vec<Loot> = none,
    }
}

table! {
    /// An item, another table, a draw from `one_of`, or with none of these, nothing.
    pub struct LootEntry {
        /// An item.
        #[ids = "item"]
        pub item: Option<Name>,
        /// Another loot table.
        #[ids = "loot_table"]
        pub loot: Option<Name>,
        /// Entries of which one is drawn.
        pub one_of: Option<Vec<Spanned<LootEntry>>>,
        /// Its share of the draws, against the other entries' weights.
        pub weight: Int<1, 1_000_000> = 1,
        /// How many items. Default: 1.
        pub count: Option<Spanned<Interval>>,
        /// The most items that each level of Looting adds.
        pub looting: Option<Int<1, 99>>,
        /// `"random"`, an enchantment, or a range of enchanting table levels.
        #[ids = "enchantment"]
        pub enchant: Option<Enchant>,
        /// It takes part in the draw only if this holds.
        pub condition as "if": Option<Condition>,
    }
}

/// `"random"` for one enchantment, the name of one, or the experience levels of an enchanting table.
#[derive(Clone, Debug)]
pub enum Enchant {
    Random,
    Named(Name),
    Levels(Interval),
}

deserialize_by_forms!([] Enchant);

impl Forms for Enchant {
    const EXPECTED: &str = "\"random\", an enchantment, or a number of levels";

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, Interval::schema(generator)] })
    }

    fn from_text<E: serde::de::Error>(text: &str, span: &Span) -> Result<Self, E> {
        Ok(if text == "random" { Self::Random } else { Self::Named(Name { value: text.into(), span: span.clone() }) })
    }

    fn from_number<E: serde::de::Error>(n: f64) -> Result<Self, E> {
        Interval::from_number(n).map(Self::Levels)
    }

    fn from_list<'de, D: serde::Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Interval::from_list(list).map(Self::Levels)
    }
}
