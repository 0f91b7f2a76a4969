//! Backpacks, boats, blocks with slots, and the other items of the nomad rules.

mod conservation;
mod items;
mod looks;
mod updates;
