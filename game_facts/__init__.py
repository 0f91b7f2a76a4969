"""Derives the tables under src/game/data/<version>/ from pinned packages."""
