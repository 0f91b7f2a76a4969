//! The mapmaker's commands.
