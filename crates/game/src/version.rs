//! The game versions that twinec targets.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V26_1,
    V26_2,
    #[default]
    V26_3,
}

impl Version {
    /// Oldest first.
    pub const ALL: [Self; 3] = [Self::V26_1, Self::V26_2, Self::V26_3];

    pub fn name(self) -> &'static str {
        match self {
            Self::V26_1 => "26.1",
            Self::V26_2 => "26.2",
            Self::V26_3 => "26.3",
        }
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
