"""Derives the tables under crates/game/data/<version>/ from pinned packages."""
