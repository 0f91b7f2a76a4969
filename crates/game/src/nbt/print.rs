//! NBT written as the game writes it.

use std::fmt::{self, Display, LowerExp, Write};

use super::{Nbt, Number};
use crate::reader::is_word_char;

impl Display for Nbt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Byte(n) => write!(f, "{n}b"),
            Self::Short(n) => write!(f, "{n}s"),
            Self::Int(n) => write!(f, "{n}"),
            Self::Long(n) => write!(f, "{n}L"),
            Self::Float(n) => write!(f, "{}f", java_number(*n)),
            Self::Double(n) => write!(f, "{}d", java_number(*n)),
            Self::String(text) => write_quoted(f, text),
            Self::List(items) => write_list(f, "[", items),
            Self::Array(Number::Byte, items) => write_list(f, "[B;", items),
            Self::Array(Number::Long, items) => write_list(f, "[L;", items),
            Self::Array(_, items) => write_list(f, "[I;", items),
            Self::Compound(fields) => {
                f.write_char('{')?;
                for (index, (key, value)) in fields.iter().enumerate() {
                    f.write_str(if index > 0 { "," } else { "" })?;
                    if key.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && key.chars().all(is_word_char) {
                        f.write_str(key)?;
                    } else {
                        write_quoted(f, key)?;
                    }
                    f.write_str(":")?;
                    value.fmt(f)?;
                }
                f.write_char('}')
            }
        }
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, open: &str, items: &[Nbt]) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        item.fmt(f)?;
    }
    f.write_char(']')
}

/// An SNBT string on one line. Like the game, it picks the quote that its first inner quote is not.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    // Writing to a string cannot fail.
    let _ = write_quoted(&mut quoted, text);
    quoted
}

fn write_quoted(out: &mut impl Write, mut text: &str) -> fmt::Result {
    let first = memchr::memchr2(b'"', b'\'', text.as_bytes()).map(|at| text.as_bytes()[at]);
    let mark = if first == Some(b'"') { b'\'' } else { b'"' };
    out.write_char(mark.into())?;
    while let Some(at) = text.bytes().position(|byte| byte < b' ' || byte == mark || byte == b'\\') {
        out.write_str(&text[..at])?;
        match text.as_bytes()[at] {
            b'\n' => out.write_str("\\n"),
            b'\r' => out.write_str("\\r"),
            b'\t' => out.write_str("\\t"),
            byte @ ..b' ' => write!(out, "\\x{byte:02X}"),
            byte => write!(out, "\\{}", char::from(byte)),
        }?;
        text = &text[at + 1..];
    }
    out.write_str(text)?;
    out.write_char(mark.into())
}

/// A float as Java prints it: `1.0`, `0.25`, `1.0E10`.
fn java_number<T: Copy + Into<f64> + Display + LowerExp>(n: T) -> String {
    let size = n.into().abs();
    let plain = size == 0.0 || (1e-3..1e7).contains(&size) || !size.is_finite();
    let text = if plain { n.to_string() } else { format!("{n:e}") };
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, ""));
    let point = if digits.contains('.') || !size.is_finite() { "" } else { ".0" };
    format!("{digits}{point}{}{exponent}", if plain { "" } else { "E" })
}
