//! Finds a value's place in JSON text. It runs only when there is something to report.

use std::ops::Range;

use crate::game::reader::Reader;
use crate::game::schema::Key;

/// The range of the last step of `path` that the text has: a key with its value if that is short, or an element.
pub fn in_json(text: &str, path: &[Key]) -> Range<usize> {
    let mut reader = Reader::new(text);
    reader.take_while(|c| c.is_whitespace() || c == '\u{feff}');
    let mut found = reader.at..reader.at + 1;
    for step in path {
        let Some(start) = enter(&mut reader, step) else { break };
        let mut end = reader;
        if matches!(end.peek(), Some('{' | '[')) {
            end.take();
        } else {
            skip_value(&mut end);
        }
        found = start..end.at;
    }
    found
}

/// Moves from the start of an object or list to the start of one child's value, and returns where that child starts.
fn enter(reader: &mut Reader, step: &Key) -> Option<usize> {
    reader.take().filter(|open| matches!((open, step), ('{', Key::Field(_)) | ('[', Key::Index(_))))?;
    for index in 0.. {
        reader.skip_spaces();
        let start = reader.at;
        let is_wanted = match step {
            Key::Index(wanted) => index == *wanted,
            Key::Field(wanted) => {
                skip_value(reader);
                let key = serde_json::from_str::<String>(&reader.text[start..reader.at]).ok()?;
                reader.eat_spaced(':') && key == *wanted
            }
        };
        if is_wanted {
            return Some(start);
        }
        skip_value(reader);
        reader.eat_spaced(',').then_some(())?;
    }
    None
}

fn skip_value(reader: &mut Reader) {
    let mut values = serde_json::Deserializer::from_str(reader.rest()).into_iter::<serde::de::IgnoredAny>();
    values.next();
    reader.at += values.byte_offset();
}
