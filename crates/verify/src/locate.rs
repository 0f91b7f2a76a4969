//! Finds values' places in JSON text. It runs only when there is something to report.

use std::ops::Range;

use rustc_hash::FxHashMap;
use twinec_game::reader::Reader;
use twinec_game::schema::Key;

/// Where a child of an object or list starts, and where its value does.
type Children = FxHashMap<Key, (usize, usize)>;

/// Reads each object or list once, however many faults lie in it.
pub(crate) struct Locator<'a> {
    text: &'a str,
    /// By the start of their parent.
    children: FxHashMap<usize, Children>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, children: FxHashMap::default() }
    }

    /// The range of the last step of `path` that the text has: a key with its value if that is short, or an element.
    pub(crate) fn find(&mut self, path: &[Key]) -> Range<usize> {
        let mut reader = Reader::new(self.text);
        reader.take_while(|c| c.is_whitespace() || c == '\u{feff}');
        let mut start = reader.at;
        for step in path {
            let children = self.children.entry(reader.at).or_insert_with(|| children(reader));
            let Some(child) = children.get(step) else { break };
            (start, reader.at) = *child;
        }
        if matches!(reader.peek(), Some('{' | '[')) {
            reader.take();
        } else {
            skip_value(&mut reader);
        }
        start..reader.at
    }
}

fn children(mut reader: Reader) -> Children {
    let mut found = Children::default();
    let Some(open @ ('{' | '[')) = reader.take() else { return found };
    for index in 0.. {
        reader.skip_spaces();
        let (start, mut key) = (reader.at, Key::Index(index));
        if open == '{' {
            skip_value(&mut reader);
            let Ok(name) = serde_json::from_str(&reader.text[start..reader.at]) else { break };
            key = Key::Field(name);
            reader.eat_spaced(':');
        }
        found.insert(key, (start, reader.at));
        skip_value(&mut reader);
        if !reader.eat_spaced(',') {
            break;
        }
    }
    found
}

fn skip_value(reader: &mut Reader) {
    let mut values = serde_json::Deserializer::from_str(reader.rest()).into_iter::<serde::de::IgnoredAny>();
    values.next();
    reader.at += values.byte_offset();
}
