//! Maze towers.
