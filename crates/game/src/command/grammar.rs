//! The command tree, built for each command from its usage lines when it is first met.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Dialect;
use crate::facts::{Row, Table};

static TEST_COMMANDS: Table = Table::new(include_str!("../../data/test_commands.txt"));

pub struct Grammar {
    usages: Table,
    roots: OnceLock<FxHashMap<&'static str, Root>>,
}

#[derive(Default)]
struct Root {
    /// Words to put before each usage, and the usage.
    usages: Vec<(&'static str, Row)>,
    only_in_scenarios: bool,
    tree: OnceLock<Node>,
}

#[derive(Debug, Default)]
pub(super) struct Node {
    pub literals: Vec<(&'static str, Node)>,
    pub parameters: Vec<(Parameter, Node)>,
    pub executable: bool,
    /// The command whose children follow; empty for any command.
    pub redirect: Option<&'static str>,
    pub level: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Parameter {
    pub name: &'static str,
    pub parser: &'static str,
    pub options: &'static str,
}

impl Grammar {
    pub fn new(usages: &'static str) -> Self {
        Self { usages: Table::new(usages), roots: OnceLock::new() }
    }

    fn roots(&self) -> &FxHashMap<&'static str, Root> {
        self.roots.get_or_init(|| {
            let mut roots = FxHashMap::<_, Root>::default();
            for (name, usage) in self.usages.rows() {
                roots.entry(name).or_default().usages.push(("", usage));
            }
            for (name, usage) in TEST_COMMANDS.rows() {
                let conditions = [("assert", ""), ("assert", "not"), ("await", ""), ("await", "not")];
                for (name, prefix) in if name == "assert" { conditions.into() } else { vec![(name, "")] } {
                    let root = roots.entry(name).or_default();
                    root.only_in_scenarios = true;
                    root.usages.push((prefix, usage));
                }
            }
            roots
        })
    }

    /// Builds the trees that every pack needs.
    pub(crate) fn warm_up(&self) {
        for name in ["execute", "data", "scoreboard"] {
            self.root(name, Dialect::Function);
        }
    }

    pub(super) fn root(&self, name: &str, dialect: Dialect) -> Option<(&'static str, &Node)> {
        let (name, root) = self.roots().get_key_value(name)?;
        (dialect == Dialect::Scenario || !root.only_in_scenarios)
            .then(|| (*name, root.tree.get_or_init(|| build(&root.usages))))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.roots().keys().copied()
    }
}

fn build(usages: &[(&'static str, Row)]) -> Node {
    let mut root = Node::default();
    for (prefix, usage) in usages {
        let mut node = &mut root;
        let mut words = prefix.split_ascii_whitespace().chain(usage.words(1));
        while let Some(word) = words.next() {
            match (word, word.strip_prefix('<').and_then(|word| word.strip_suffix('>'))) {
                ("!", _) => node.executable = true,
                ("->", _) => node.redirect = Some(words.next().unwrap_or_default()),
                (_, None) => node = child(&mut node.literals, word),
                (_, Some(inner)) => {
                    let mut parts = inner.splitn(3, ':');
                    let [name, parser, options] = [(); 3].map(|()| parts.next().unwrap_or_default());
                    node = child(&mut node.parameters, Parameter { name, parser, options });
                }
            }
        }
        node.level = usage.number(0).unwrap_or(0);
    }
    root
}

fn child<K: PartialEq>(children: &mut Vec<(K, Node)>, key: K) -> &mut Node {
    let index = children.iter().position(|(known, _)| *known == key).unwrap_or(children.len());
    if index == children.len() {
        children.push((key, Node::default()));
    }
    &mut children[index].1
}

impl Node {
    pub(super) fn expected(&self) -> Option<String> {
        let literals = self.literals.iter().map(|(word, _)| format!("`{word}`"));
        let all: Vec<_> =
            literals.chain(self.parameters.iter().map(|(parameter, _)| format!("<{}>", parameter.name))).collect();
        (1..=20).contains(&all.len()).then(|| format!("expected {}", all.join(", ")))
    }
}
