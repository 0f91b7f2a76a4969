//! The ids that a text names, found without parsing it, so that those in macro lines and in data count too.

use std::ops::Range;

use super::Id;

/// An id with a namespace. A macro's arguments may stand for any part of it.
#[derive(Clone, Debug)]
pub struct Mention<'a> {
    pub range: Range<usize>,
    /// All of it, or what stands before its first argument.
    pub start: &'a str,
    /// What stands after its last argument, if it has any.
    end: Option<&'a str>,
}

impl<'a> Mention<'a> {
    pub fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        memchr::memchr_iter(b':', text.as_bytes()).filter_map(|colon| {
            let (mut from, mut to) = (colon, colon + 1);
            loop {
                from = text[..from].trim_end_matches(Id::is_namespace_char).len();
                let before = text[..from].strip_suffix(')').map(|open| open.trim_end_matches(is_argument_char));
                let Some(before) = before.and_then(|before| before.strip_suffix("$(")) else { break };
                from = before.len();
            }
            loop {
                to = text.len() - text[to..].trim_start_matches(Id::is_path_char).len();
                let after = text[to..].strip_prefix("$(").map(|open| open.trim_start_matches(is_argument_char));
                let Some(after) = after.and_then(|after| after.strip_prefix(')')) else { break };
                to = text.len() - after.len();
            }
            let whole = &text[from..to];
            let (start, end) = match memchr::memchr(b'$', whole.as_bytes()) {
                Some(first) => (&whole[..first], whole.rsplit_once(')').map(|(_, end)| end)),
                None => (whole, None),
            };
            (from < colon && to > colon + 1).then_some(Self { range: from..to, start, end })
        })
    }

    pub fn is_exact(&self) -> bool {
        self.end.is_none()
    }

    pub fn matches(&self, id: &str) -> bool {
        id.strip_prefix(self.start).is_some_and(|rest| self.end.map_or(rest.is_empty(), |end| rest.ends_with(end)))
    }
}

fn is_argument_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
