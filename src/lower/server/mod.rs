//! What a pack needs on a server that people live in: settings, updates, removal and a self-test.

use super::Builder;
use super::runtime::Gathered;
use crate::pack::{Predicate, Resource};

pub fn lower(builder: &mut Builder, all: &Gathered) {
    let apart = all.apart.iter().map(|dimension| Predicate::Dimension((*dimension).clone()));
    builder.add("internal/apart", Resource::Predicate(Predicate::Any(apart.collect())));
}
