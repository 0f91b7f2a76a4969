//! Lines and files that repeat with a number counting up or down are shown once. Nothing is lost: the text says how to
//! write them out.

use super::items::OPEN;

const FEWEST_TURNS: usize = 3;
/// In lines.
const LONGEST_TURN: usize = 16;

/// A line or a file, as its whole numbers and the texts around them.
struct Unit<'a> {
    whole: &'a str,
    texts: Vec<&'a str>,
    numbers: Vec<i64>,
}

impl<'a> Unit<'a> {
    fn new(whole: &'a str) -> Self {
        let (mut texts, mut numbers, mut from, mut at) = (Vec::new(), Vec::new(), 0, 0);
        for run in whole.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let is_plain = run[0].is_ascii_digit() && run.len() < 10 && (run[0] != b'0' || run.len() == 1);
            if is_plain && let Ok(number) = whole[at..at + run.len()].parse() {
                texts.push(&whole[from..at]);
                numbers.push(number);
                from = at + run.len();
            }
            at += run.len();
        }
        texts.push(&whole[from..]);
        Self { whole, texts, numbers }
    }

    /// How much more each number is in the next, if nothing else differs.
    fn steps(&self, next: &Self) -> Option<Vec<i64>> {
        (self.texts == next.texts).then(|| self.numbers.iter().zip(&next.numbers).map(|(a, b)| b - a).collect())
    }
}

struct Repeat {
    /// How many units a turn has.
    length: usize,
    turns: usize,
    /// Those units, with a letter for what counts.
    units: Vec<String>,
    /// Such as `for n = 1 to 6`.
    range: String,
}

/// The shortest that starts at the first unit.
fn repeat(units: &[Unit], longest: usize, letter: char) -> Option<Repeat> {
    (1..=longest.min(units.len() / FEWEST_TURNS)).find_map(|length| {
        let steps = |turn: usize| -> Option<Vec<_>> {
            (turn * length..(turn + 1) * length).map(|at| units[at].steps(units.get(at + length)?)).collect()
        };
        let first = steps(0)?;
        let numbers = units.iter().flat_map(|unit| &unit.numbers);
        let (start, step) = numbers.zip(first.iter().flatten()).find(|(_, step)| **step != 0)?;
        if step.abs() > 1 || first.iter().flatten().any(|other| ![0, *step].contains(other)) {
            return None;
        }
        let turns = 2 + (1..).take_while(|turn| steps(*turn).as_ref() == Some(&first)).count();
        let shown = |(unit, steps): (&Unit, &Vec<i64>)| {
            let numbers = unit.numbers.iter().zip(steps).map(|(number, step)| match (*step != 0, number - start) {
                (false, _) => number.to_string(),
                (true, 0) => format!("{OPEN}{letter}›"),
                (true, more) => format!("{OPEN}{letter}{more:+}›"),
            });
            unit.texts.iter().zip(numbers.chain([String::new()])).map(|(text, it)| format!("{text}{it}")).collect()
        };
        (turns >= FEWEST_TURNS).then(|| Repeat {
            length,
            turns,
            units: units.iter().zip(&first).map(shown).collect(),
            range: format!("for {letter} = {start} to {}", start + step * (turns as i64 - 1)),
        })
    })
}

fn folded(units: &[Unit], longest: usize, letter: char, show: impl Fn(Repeat) -> String) -> String {
    let (mut text, mut rest) = (String::new(), units);
    while let [first, ..] = rest {
        let found = repeat(rest, longest, letter);
        rest = &rest[found.as_ref().map_or(1, |it| it.length * it.turns)..];
        text += &found.map_or_else(|| first.whole.into(), &show);
    }
    text
}

pub(super) fn in_lines(text: &str) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').map(Unit::new).collect();
    folded(&lines, LONGEST_TURN, 'n', |Repeat { length, units, range, .. }| {
        format!("{OPEN}{length} line{} {range}›\n  {}", if length == 1 { "" } else { "s" }, units.join("  "))
    })
}

/// Each file starts with its heading.
pub(super) fn among_files<'a>(files: impl Iterator<Item = &'a str>) -> String {
    folded(&files.map(Unit::new).collect::<Vec<_>>(), 1, 'k', |Repeat { units, range, .. }| {
        units.concat().replacen('\n', &format!("\n{OPEN}this file {range}›\n"), 1)
    })
}

/// One count in the spec gives many repeats. So the greater end of a range is called N, and is stated only where the
/// last N does not serve.
pub(super) fn with_ends_named(text: &str) -> String {
    let mut stated = None;
    let mut named = |line: &str| {
        let (what, range) = line.strip_prefix(OPEN)?.strip_suffix("›\n")?.split_once(" = ")?;
        let ends: [u32; 2] = range.split_once(" to ").and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]))?;
        let most = ends[0].max(ends[1]);
        let (name, note) = match stated.and_then(|stated: u32| stated.checked_sub(most)) {
            Some(0) => ("N", String::new()),
            Some(1) => ("N-1", String::new()),
            _ => ("N", format!(", with N = {}", stated.insert(most))),
        };
        let [first, last] = ends.map(|end| if end == most { name.into() } else { end.to_string() });
        Some(format!("{OPEN}{what} = {first} to {last}{note}›\n"))
    };
    text.split_inclusive('\n').map(|line| named(line).unwrap_or_else(|| line.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_counts_by_one_is_folded() {
        let counted: String = (9..=12).map(|n| format!("a {n} 07\nb{} 5\n", n + 1)).collect();
        assert_eq!(in_lines(&format!("x\n{counted}y\n")), "x\n‹2 lines for n = 9 to 12›\n  a ‹n› 07\n  b‹n+1› 5\ny\n");
        assert_eq!(in_lines("a 3\na 2\na 1\n"), "‹1 line for n = 3 to 1›\n  a ‹n›\n");
        for text in
            ["1 3\n2 2\n3 1\n", "a 1\na 2\n", "a 1\na 1\na 1\n", "a 1\na 3\na 5\n", "01\n02\n03\n", "1 1\n2 1\n3 2\n"]
        {
            assert_eq!(in_lines(text), text);
        }
    }

    #[test]
    fn an_end_is_stated_until_it_changes() {
        let files = |name: &'static str, last| (1..=last).map(move |k| format!("--- {name}/{k}\nsay {k}\n"));
        let all: Vec<_> = files("a", 4).chain(files("b", 3)).chain(files("c", 4)).chain(files("d", 5)).collect();
        let text = with_ends_named(&among_files(all.iter().map(String::as_str)));
        let ranges: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("‹this file for k ")).collect();
        assert_eq!(ranges, ["= 1 to N, with N = 4›", "= 1 to N-1›", "= 1 to N›", "= 1 to N, with N = 5›"]);
        assert!(text.starts_with("--- a/‹k›\n‹this file for k = 1 to N, with N = 4›\nsay ‹k›\n--- b/"));
    }
}
