//! What blocks do by themselves: they join, break, fall, flow, burn, grow and carry power.

mod block;
mod command_blocks;
mod connections;
mod crafters;
mod dispensers;
mod doubts;
mod fire;
mod fluids;
mod growth;
mod kinds;
mod machines;
mod pistons;
mod power;
mod rails;
mod schedule;
mod sensors;
mod shape;
mod spot;
mod support;
mod updates;
mod wire;

pub(crate) use block::Block;
pub(crate) use doubts::{Doubt, Extent};
pub(crate) use fluids::{Fluid, Liquid};
pub(crate) use kinds::{Kind, is_listed};
pub(crate) use rails::rail_ends;
pub(crate) use schedule::Agenda;
pub(crate) use spot::{Side, Spot};
pub(crate) use support::Support;
pub(crate) use updates::{Notify, Updates};
