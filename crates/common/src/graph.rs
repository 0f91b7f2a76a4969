//! Loops and chains among things that refer to each other.

use std::hash::Hash;

use indexmap::IndexSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxBuildHasher;

pub struct Graph {
    /// The groups of each edge's two ends. Nodes share a group if each leads to the other, and an edge never leads to a
    /// group with a higher number.
    edges: Vec<(usize, usize)>,
    groups: usize,
}

impl Graph {
    pub fn new<N: Hash + Eq>(edges: impl IntoIterator<Item = (N, N)>) -> Self {
        let mut nodes = IndexSet::<N, FxBuildHasher>::default();
        let mut number = |node| nodes.insert_full(node).0;
        let edges: Vec<_> = edges.into_iter().map(|(from, to)| (number(from), number(to))).collect();
        let groups = kosaraju_scc(&DiGraph::<(), (), usize>::from_edges(&edges));
        let mut group_of = vec![0; nodes.len()];
        for (group, members) in groups.iter().enumerate() {
            members.iter().for_each(|node| group_of[node.index()] = group);
        }
        Self {
            edges: edges.into_iter().map(|(from, to)| (group_of[from], group_of[to])).collect(),
            groups: groups.len(),
        }
    }

    /// For each edge that lies on a loop, a number that it shares with the edges that it is entangled with.
    pub fn loops(&self) -> impl Iterator<Item = Option<usize>> {
        self.edges.iter().map(|(from, to)| (from == to).then_some(*from))
    }

    /// For each edge, the number of edges in the longest chain that starts with it. Loops add nothing.
    pub fn depths(&self) -> impl Iterator<Item = usize> {
        let mut in_order: Vec<_> = self.edges.iter().filter(|(from, to)| from != to).collect();
        in_order.sort_unstable();
        let mut below = vec![0; self.groups];
        in_order.into_iter().for_each(|&(from, to)| below[from] = below[from].max(below[to] + 1));
        self.edges.iter().map(move |(_, to)| below[*to] + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_edges_of_a_loop_are_on_it() {
        let graph = Graph::new([(0, 1), (1, 2), (2, 1), (2, 3), (3, 3), (3, 4)]);
        assert_eq!(Vec::from_iter(graph.loops().map(|on| on.is_some())), [false, true, true, false, true, false]);
    }

    #[test]
    fn a_long_chain_needs_no_stack() {
        let graph = Graph::new((0..50_000).map(|n| (n, n + 1)));
        assert!(graph.depths().eq((1..=50_000).rev()));
    }
}
