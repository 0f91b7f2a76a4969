//! The tags of a block's anchor.

/// A tag by which the shared functions know what sort of block an anchor stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// It is `on` another block.
    Fixture,
    /// A fixture that keeps its block from being broken.
    Guard,
    /// It has no solid base.
    Loose,
    /// Its clock runs on every tick.
    Wired,
    /// It is mined faster or slower than its base.
    Hard,
    /// A tool that mines an area may take it.
    Plain,
    /// Another block's `push` may move it.
    Movable,
    /// No light gets into its base.
    Shaded,
    /// It is an ore, whose anchor is a marker while nobody can see it.
    Hides,
    /// The spec has no such block any more.
    Retired,
    /// A retired block with no base to break.
    Stranded,
}

impl Mark {
    pub(super) const ALL: [Self; 11] = [
        Self::Fixture,
        Self::Guard,
        Self::Loose,
        Self::Wired,
        Self::Hard,
        Self::Plain,
        Self::Movable,
        Self::Shaded,
        Self::Hides,
        Self::Retired,
        Self::Stranded,
    ];

    pub(super) fn tag(self) -> &'static str {
        match self {
            Self::Fixture => "fixture",
            Self::Guard => "guard",
            Self::Loose => "loose",
            Self::Wired => "wired",
            Self::Hard => "hard",
            Self::Plain => "plain_block",
            Self::Movable => "movable",
            Self::Shaded => "shaded",
            Self::Hides => "hides",
            Self::Retired => "retired",
            Self::Stranded => "stranded",
        }
    }
}
