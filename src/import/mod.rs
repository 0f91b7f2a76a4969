//! Turns other programs' files into spec TOML.
