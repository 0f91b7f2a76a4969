//! Drawings in letters.

use std::collections::{BTreeMap, BTreeSet};

use super::wrap::WIDTH;

const SPARE_LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&*+/:;<=>@^~";
/// For the blocks that are left when the letters run out.
const ANY_OTHER: char = '?';
const GAP: &str = " | ";

/// A letter for each block, from its own name where one is free.
pub(super) struct Legend<'a>(BTreeMap<&'a str, char>);

impl<'a> Legend<'a> {
    pub(super) fn new(blocks: impl IntoIterator<Item = &'a str>) -> Self {
        let mut taken = BTreeSet::new();
        let letter = |block: &'a str| {
            let name = block.split('[').next().unwrap_or(block);
            let own = name.rsplit(['_', ':']).flat_map(str::chars).filter(char::is_ascii_lowercase);
            let wanted = matches!(name, "air" | "cave_air").then_some('.').into_iter();
            let mut all = wanted.chain(own.flat_map(|c| [c, c.to_ascii_uppercase()])).chain(SPARE_LETTERS.chars());
            (block, all.find(|letter| taken.insert(*letter)).unwrap_or(ANY_OTHER))
        };
        Self(BTreeSet::from_iter(blocks).into_iter().map(letter).collect())
    }

    pub(super) fn letter(&self, block: &str) -> char {
        self.0.get(block).copied().unwrap_or(ANY_OTHER)
    }

    pub(super) fn line(&self) -> String {
        let entries: Vec<_> = self.0.iter().map(|(block, letter)| format!("{letter}={block}")).collect();
        entries.join(" ") + "\n"
    }
}

/// A title, and rows.
pub(super) type Panel = (String, Vec<String>);

/// As many beside each other as fit. One that is too wide is cut into strips.
pub(super) fn side_by_side(panels: Vec<Panel>) -> String {
    let width_of = |rows: &[String]| rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let strips = panels.into_iter().flat_map(|(title, rows)| {
        (0..width_of(&rows)).step_by(WIDTH).map(move |from| {
            let title = if from == 0 { title.clone() } else { format!("{title}, from x {from}") };
            let rows = rows.iter().map(|row| row.chars().skip(from).take(WIDTH).collect());
            [title].into_iter().chain(rows).collect::<Vec<_>>()
        })
    });
    let (mut text, mut shelf, mut used) = (String::new(), Vec::new(), 0);
    for strip in strips {
        let width = width_of(&strip);
        if used + width > WIDTH {
            text += &lines(&std::mem::take(&mut shelf));
            used = 0;
        }
        used += width + GAP.len();
        shelf.push((width, strip));
    }
    text + &lines(&shelf)
}

fn lines(shelf: &[(usize, Vec<String>)]) -> String {
    let line = |row: usize| {
        let cells = shelf.iter().map(|(width, rows)| format!("{:width$}", rows.get(row).map_or("", |row| row)));
        cells.collect::<Vec<_>>().join(GAP).trim_end().to_string() + "\n"
    };
    (0..shelf.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0)).map(line).collect()
}
