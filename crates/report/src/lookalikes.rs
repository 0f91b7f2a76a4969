//! Characters that pass for plain ones on a screen. Word processors and chat programs put them in.

use super::Span;

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

pub fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

/// Names one that lies in or right beside a fault.
pub(super) fn hint(span: &Span) -> Option<String> {
    let (text, range) = (&span.source.text, span.range());
    let end = text.ceil_char_boundary(span.text().find(['\r', '\n']).map_or(range.end, |at| range.start + at) + 1);
    text.get(text.floor_char_boundary(range.start.saturating_sub(1))..end)?.chars().find_map(|c| match c {
        '“' | '”' | '„' | '‘' | '’' => Some(format!("`{c}` is a curly quote; type a straight one")),
        '–' | '—' | '−' => Some(format!("`{c}` is a dash; type `-`")),
        '\u{feff}' => Some("there is a byte order mark here; save the file as UTF-8 without one".into()),
        _ if is_odd_space(c) => Some(format!("this space is U+{:04X}; type a plain one", u32::from(c))),
        _ if is_invisible(c) => Some(format!("there is an invisible U+{:04X} here; type the line anew", u32::from(c))),
        _ => None,
    })
}
