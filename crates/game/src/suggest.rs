//! Hints for misspelt names.

/// The most names that a hint lists.
const MOST_LISTED: usize = 30;

/// How many names a [`Dictionary`] tries, in each of its two orders.
const NEIGHBOURS: usize = 64;

/// The candidate that `wrong` most likely meant.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = plain(wrong);
    let (letters, mut allowed, mut best) = (letters_of(&wrong), (wrong.len() / 3).max(1), None);
    for candidate in candidates {
        if candidate.len().abs_diff(wrong.len()) > allowed {
            continue;
        }
        // An edit brings at most one letter and takes at most one, which rules out most names cheaply.
        let theirs = letters_of(candidate);
        if (letters & !theirs).count_ones().max((theirs & !letters).count_ones()) as usize > allowed {
            continue;
        }
        let distance = strsim::osa_distance(&wrong, &candidate.to_lowercase());
        if distance < allowed || distance == allowed && best.is_none_or(|best| candidate < best) {
            (allowed, best) = (distance, Some(candidate));
        }
    }
    best
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}

/// A bit for each ASCII character that occurs.
fn letters_of(name: &str) -> u128 {
    name.bytes().filter(u8::is_ascii).fold(0, |bits, byte| bits | 1 << byte.to_ascii_lowercase())
}

/// Names of which there may be very many. A slip leaves a name's start or its end as it was, so only the names that
/// sort beside it, forwards or backwards, are tried.
#[derive(Debug, Default)]
pub struct Dictionary {
    forwards: Vec<String>,
    /// Places in `forwards`.
    backwards: Vec<usize>,
}

impl<T: Into<String>> FromIterator<T> for Dictionary {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let mut forwards: Vec<String> = names.into_iter().map(Into::into).collect();
        forwards.sort_unstable();
        let mut backwards = Vec::from_iter(0..forwards.len());
        backwards.sort_unstable_by(|a, b| forwards[*a].bytes().rev().cmp(forwards[*b].bytes().rev()));
        Self { forwards, backwards }
    }
}

impl Dictionary {
    /// The candidates for `wrong`, sorted: all the names, unless they are many.
    pub fn near(&self, wrong: &str) -> Vec<&str> {
        let (wrong, names) = (plain(wrong), &self.forwards);
        let around = |at: usize| {
            let end = (at + NEIGHBOURS / 2).max(NEIGHBOURS).min(names.len());
            end.saturating_sub(NEIGHBOURS)..end
        };
        let by_start = around(names.partition_point(|name| *name < wrong));
        let by_end = around(self.backwards.partition_point(|at| names[*at].bytes().rev().lt(wrong.bytes().rev())));
        let mut places: Vec<_> = by_start.chain(self.backwards[by_end].iter().copied()).collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|at| &*names[at]).collect()
    }
}

/// The nearest name, or else all the valid ones if they are few enough to read.
pub fn hint<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let candidates: Vec<_> = candidates.into_iter().collect();
    match nearest(wrong, candidates.iter().copied()) {
        Some(name) => Some(format!("did you mean `{name}`?")),
        None if (1..=MOST_LISTED).contains(&candidates.len()) => Some(format!("expected {}", one_of(&candidates))),
        None => None,
    }
}

/// "`a`, `b` or `c`".
pub fn one_of(names: &[&str]) -> String {
    match names {
        [] => "nothing".into(),
        [only] => format!("`{only}`"),
        [rest @ .., last] => format!("`{}` or `{last}`", rest.join("`, `")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_at_either_end_is_found_among_thousands() {
        let names: Dictionary = (0..5000).map(|n| format!("room_{n}_door")).chain(["lantern".into()]).collect();
        for (wrong, meant) in [("xantern", "lantern"), ("lanterm", "lantern"), ("boom_4321_door", "room_4321_door")] {
            assert!(names.near(wrong).len() <= 2 * NEIGHBOURS);
            assert_eq!(nearest(wrong, names.near(wrong)), Some(meant));
        }
    }
}
