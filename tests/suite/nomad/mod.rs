//! Backpacks, boats and blocks with slots.

mod conservation;
mod looks;
mod updates;
