//! `[sound.<id>]` and `[language.<code>]`

use indexmap::IndexMap;

use crate::spec::table::table;
use crate::spec::values::{Name, Strings};

table! {
    /// A sound event, for the action `sound` and for `playsound`.
    pub struct Sound {
        /// Ogg Vorbis files under `sounds/`; the game picks one each time. Default: `<id>.ogg`.
        pub files: Strings = none,
        /// Shown to players who have subtitles on. Default: none.
        pub subtitle: Option<String>,
    }
}

/// Texts by their keys without the pack's id, as in `"item.ruby" = "Rubin"`.
pub(crate) type Language = IndexMap<Name, Name>;
