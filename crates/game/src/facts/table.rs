//! Embedded tables: one row a line, its key first, columns between tabs, `-` for none.

use std::str::FromStr;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub struct Table {
    text: &'static str,
    index: OnceLock<FxHashMap<&'static str, Row>>,
}

/// The columns after the key.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row(&'static str);

impl Table {
    pub const fn new(text: &'static str) -> Self {
        Self { text, index: OnceLock::new() }
    }

    pub fn rows(&self) -> impl Iterator<Item = (&'static str, Row)> + use<> {
        let lines = self.text.lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(|line| line.split_once('\t')).map(|(key, rest)| (key, Row(rest)))
    }

    pub fn get(&self, key: &str) -> Option<Row> {
        self.index.get_or_init(|| self.rows().collect()).get(key).copied()
    }
}

impl Row {
    pub fn columns(self) -> impl Iterator<Item = &'static str> {
        self.0.split('\t')
    }

    pub fn text(self, column: usize) -> Option<&'static str> {
        self.columns().nth(column).filter(|text| *text != "-")
    }

    pub fn number<T: FromStr>(self, column: usize) -> Option<T> {
        self.text(column)?.parse().ok()
    }

    /// Two numbers with a comma between.
    pub fn pair<T: FromStr>(self, column: usize) -> Option<(T, T)> {
        let (first, second) = self.text(column)?.split_once(',')?;
        first.parse().ok().zip(second.parse().ok())
    }

    pub fn words(self, column: usize) -> impl Iterator<Item = &'static str> {
        self.text(column).unwrap_or_default().split_ascii_whitespace()
    }
}
