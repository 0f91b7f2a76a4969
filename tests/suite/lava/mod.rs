//! Lava survival.
