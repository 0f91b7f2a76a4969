//! Breaks long lines at places that their text decides, so that a change in one part moves no break after it.

use std::cmp::Reverse;

/// In characters.
pub(super) const WIDTH: usize = 200;
/// Starts the rest of a line.
pub(super) const CONTINUED: char = '↪';
const SHORTEST_PART: usize = 110;
/// How many characters after a place decide how good it is.
const LOOKED_AT: usize = 24;

pub(super) fn wrapped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.len() <= WIDTH {
            out += line;
            continue;
        }
        let line: Vec<_> = line.trim_end_matches('\n').chars().collect();
        let (mut rest, mut room) = (&line[..], WIDTH);
        while rest.len() > room {
            let (part, after) = rest.split_at(best_break(rest, room));
            out.extend(part.iter().chain(&['\n', ' ', ' ', CONTINUED]));
            (rest, room) = (after, WIDTH - 3);
        }
        out.extend(rest.iter().chain(&['\n']));
    }
    out
}

/// Between the largest things, then at a text's own line break, and among equals by the letters that follow. Numbers have no say.
fn best_break(line: &[char], room: usize) -> usize {
    let (mut depth, mut places) = (0, Vec::new());
    for at in 1..=room {
        let before = line[at - 1];
        depth += i32::from("[{".contains(before)) - i32::from("]}".contains(before));
        // An element that took several lines ends its last, so that the next starts afresh whatever its length.
        if line[..at].ends_with(&['"', '}', ',']) && line[at] == '{' && depth < 0 {
            return at;
        }
        let is_new_line = line[..at].ends_with(&['\\', 'n']);
        if at >= SHORTEST_PART && (is_new_line || before != ' ' && (matches!(before, ',' | '|') || line[at] == ' ')) {
            let letters = line[at..].iter().take(4 * LOOKED_AT).filter(|c| c.is_alphabetic()).take(LOOKED_AT);
            let luck = letters.fold(0_u32, |hash, c| (hash ^ *c as u32).wrapping_mul(16_777_619));
            places.push((depth, !is_new_line, luck, Reverse(at)));
        }
    }
    places.into_iter().min().map_or(room, |(.., Reverse(at))| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_text_moves_no_break_in_the_elements_after_it() {
        let line = |first: usize| {
            let card = |words: usize| format!("{{b:\"{}\"}}", "word ".repeat(words));
            wrapped(&format!("[{},{},{}]\n", card(first), card(70), card(90)))
        };
        let rest = |text: String| text[text.find("↪{").unwrap()..].to_string();
        assert!((51..90).all(|words| rest(line(words)) == rest(line(50))));
    }

    #[test]
    fn a_line_of_any_kind_fits_and_loses_nothing() {
        for line in ["é".repeat(999), "a, ".repeat(400) + "z", "[".repeat(600), "x".repeat(WIDTH + 1)] {
            let text = wrapped(&format!("{line}\n"));
            assert!(text.lines().all(|part| part.chars().count() <= WIDTH));
            assert_eq!(text.replace("\n  ↪", ""), line + "\n");
        }
    }
}
