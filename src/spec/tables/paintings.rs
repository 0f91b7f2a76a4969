//! `[painting.<id>]`

use crate::spec::table::table;
use crate::spec::values::{Int, Name};

table! {
    /// A picture that a painting can show.
    pub struct Painting {
        /// Its title. Default: the id in title case.
        pub name: Option<String>,
        /// Shown under the title.
        pub author: Option<String>,
        /// A PNG under `textures/`. Default: `painting/<id>.png`.
        pub texture: Option<Name>,
        /// Its width and height in blocks. Default: a block for each 16 pixels.
        pub size: Option<[Int<1, 16>; 2]>,
        /// Whether a plain painting may come up as this one when it is hung.
        pub random: bool = true,
    }
}
