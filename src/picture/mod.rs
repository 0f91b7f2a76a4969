//! Draws blocks.
