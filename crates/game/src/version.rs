//! The game versions that twinec targets.

use std::fmt;
use std::str::FromStr;

/// The text of the tables in `data/<version>/`.
pub(crate) struct Tables {
    pub blocks: &'static str,
    pub commands: &'static str,
    pub drops: &'static str,
    pub enchantments: &'static str,
    pub entities: &'static str,
    pub features: &'static str,
    pub formats: &'static str,
    pub items: &'static str,
    pub recipes: &'static str,
    pub registries: &'static str,
    pub schema: &'static str,
    pub shapes: &'static str,
    pub songs: &'static str,
    pub tags: &'static str,
    pub trade_sets: &'static str,
    pub trades: &'static str,
}

macro_rules! tables {
    ($folder:literal: $($table:ident)*) => {
        Tables { $($table: include_str!(concat!("../data/", $folder, "/", stringify!($table), ".txt"))),* }
    };
}

macro_rules! versions {
    ($($(#[$attribute:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Version {
            $($(#[$attribute])* $variant,)*
        }

        impl Version {
            /// Oldest first.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }

        static TABLES: [Tables; Version::ALL.len()] = [$(tables!($name:
            blocks commands drops enchantments entities features formats items recipes registries schema shapes songs
            tags
            trade_sets trades
        )),*];
    };
}

// Oldest first. `game_facts/versions.py` has the packages from which each one's tables are made.
versions! {
    V26_1 = "26.1",
    V26_2 = "26.2",
    #[default]
    V26_3 = "26.3",
}

impl Version {
    pub(crate) fn tables(self) -> &'static Tables {
        &TABLES[self as usize]
    }

    pub fn others(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |other| *other != self)
    }

    /// The key that gives a predicate's type.
    pub fn condition_key(self) -> &'static str {
        if self >= Self::V26_3 { "type" } else { "condition" }
    }

    /// The registry, and folder, of configured features.
    pub fn feature_registry(self) -> &'static str {
        if self >= Self::V26_3 { "worldgen/feature" } else { "worldgen/configured_feature" }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|version| version.name() == text).ok_or_else(|| {
            format!("twinec does not know game version `{text}`; it knows {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}
