//! `[status.<id>]`

use super::Actions;
use crate::spec::table::table;
use crate::spec::values::{InTicks, Strings};

table! {
    /// `[status.<id>]`
    pub struct Status {
        /// Ticks between runs of `do`.
        pub every: InTicks<1> = 1,
        /// Ticks from its latest start to its `end`. Default: for ever.
        pub lasts: Option<InTicks<1>>,
        /// What it may be put on besides living things.
        #[ids = "entity_type"]
        pub types: Strings = none,
        /// Actions that run as the entity while it lasts.
        pub actions as "do": Actions = none,
        /// Actions that run as the entity when it ends.
        pub end: Actions = none,
    }
}
