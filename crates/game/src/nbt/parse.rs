//! SNBT, the text form of NBT.

use super::{MAX_DEPTH, Nbt, Number};
use crate::reader::{Parsed, Reader};

impl Nbt {
    pub fn from_snbt(text: &str) -> Parsed<Self> {
        Reader::whole(text, Self::read)
    }

    pub fn read(reader: &mut Reader) -> Parsed<Self> {
        value(reader, 0)
    }

    pub fn read_compound(reader: &mut Reader) -> Parsed<Self> {
        compound(reader, 0)
    }
}

fn value(reader: &mut Reader, depth: usize) -> Parsed<Nbt> {
    if depth > MAX_DEPTH {
        return Err(reader.error(format!("NBT cannot be nested more than {MAX_DEPTH} deep")));
    }
    reader.skip_spaces();
    match reader.peek() {
        Some('{') => compound(reader, depth),
        Some('[') => list(reader, depth),
        Some('"' | '\'') => quoted(reader).map(Nbt::String),
        Some('0'..='9' | '-' | '+' | '.') => number(reader, Number::Int),
        _ => word(reader, depth),
    }
}

fn compound(reader: &mut Reader, depth: usize) -> Parsed<Nbt> {
    reader.expect('{')?;
    let mut fields = Vec::new();
    reader.entries('}', |reader| {
        let key = if matches!(reader.peek(), Some('"' | '\'')) { quoted(reader)? } else { reader.word().into() };
        if key.is_empty() {
            return Err(reader.error("expected a key"));
        }
        reader.expect_spaced(':')?;
        fields.push((key, value(reader, depth + 1)?));
        Ok(())
    })?;
    Ok(Nbt::from_fields(fields))
}

fn list(reader: &mut Reader, depth: usize) -> Parsed<Nbt> {
    reader.expect_spaced('[')?;
    let mut ahead = *reader;
    let kind = match ahead.take() {
        Some('B') => Some(Number::Byte),
        Some('I') => Some(Number::Int),
        Some('L') => Some(Number::Long),
        _ => None,
    };
    let mut items = Vec::new();
    let Some(kind) = kind.filter(|_| ahead.eat_spaced(';')) else {
        reader.entries(']', |reader| value(reader, depth + 1).map(|item| items.push(item)))?;
        return Ok(Nbt::List(items));
    };
    *reader = ahead;
    reader.entries(']', |reader| {
        let start = reader.at;
        let item = number(reader, kind)?;
        let fits = item.number_kind().is_some_and(|found| found as u8 <= kind as u8);
        items.push(
            kind.convert(&item).filter(|_| fits).ok_or_else(|| reader.error_from(start, "too wide for this array"))?,
        );
        Ok(())
    })?;
    Ok(Nbt::Array(kind, items))
}

fn word(reader: &mut Reader, depth: usize) -> Parsed<Nbt> {
    let start = reader.at;
    let word = reader.word();
    if word.is_empty() {
        return Err(reader.error("expected a value"));
    }
    if reader.eat('(') {
        let argument = value(reader, depth + 1)?;
        reader.skip_spaces();
        reader.expect(')')?;
        let result = match word {
            "bool" => argument.as_bool().map(Nbt::from),
            "uuid" => argument.as_str().and_then(parse_uuid).map(Nbt::uuid),
            _ => None,
        };
        return result.ok_or_else(|| reader.error_from(start, "expected `bool(number)` or `uuid(string)`"));
    }
    Ok(match word {
        _ if word.eq_ignore_ascii_case("true") => true.into(),
        _ if word.eq_ignore_ascii_case("false") => false.into(),
        _ => word.into(),
    })
}

fn quoted(reader: &mut Reader) -> Parsed<String> {
    let quote = reader.take().map_or(b'"', |quote| quote as u8);
    let mut text = String::new();
    loop {
        let rest = reader.rest().as_bytes();
        let plain = reader.take_bytes(memchr::memchr2(b'\\', quote, rest).unwrap_or(rest.len()));
        match reader.take() {
            None => return Err(reader.error("this string is never closed")),
            Some('\\') => {
                text.push_str(plain);
                text.push(escape(reader)?);
            }
            Some(_) => return Ok(if text.is_empty() { plain.into() } else { text + plain }),
        }
    }
}

fn escape(reader: &mut Reader) -> Parsed<char> {
    let start = reader.at - 1;
    let digits = match reader.take() {
        Some(c @ ('\\' | '"' | '\'')) => return Ok(c),
        Some('b') => return Ok('\u{8}'),
        Some('f') => return Ok('\u{c}'),
        Some('n') => return Ok('\n'),
        Some('r') => return Ok('\r'),
        Some('s') => return Ok(' '),
        Some('t') => return Ok('\t'),
        // We carry no table of Unicode names.
        Some('N') if reader.eat('{') => {
            reader.take_while(|c| c != '}');
            return reader.expect('}').map(|()| char::REPLACEMENT_CHARACTER);
        }
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        _ => return Err(reader.error_from(start, "unknown escape")),
    };
    let code = reader.rest().get(..digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    let code = code.ok_or_else(|| reader.error(format!("expected {digits} hex digits")))?;
    reader.at += digits;
    Ok(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}

fn number(reader: &mut Reader, plain: Number) -> Parsed<Nbt> {
    let start = reader.at;
    let word = reader.word();
    let mut text = word.to_ascii_lowercase();
    text.retain(|c| c != '_');
    integer(&text, plain).or_else(|| float(&text)).ok_or_else(|| {
        let hint = "a number must fit its type and have no leading zero; put text in quotes";
        reader.error_from(start, format!("`{word}` is not a valid number")).hint(hint.to_string())
    })
}

fn integer(text: &str, plain: Number) -> Option<Nbt> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest));
    let (radix, text) = match text.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0b", rest)) if !rest.is_empty() => (2, rest),
        _ => (10, text),
    };
    let (digits, suffix) = text.split_at(text.find(|c: char| !c.is_digit(radix)).unwrap_or(text.len()));
    if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
        return None;
    }
    let (signed, kind) = match suffix.split_at_checked(1) {
        Some((signedness @ ("s" | "u"), kind)) if !kind.is_empty() => (signedness == "s", kind),
        _ => (radix == 10, suffix),
    };
    let kind = match kind {
        "" => plain,
        "b" => Number::Byte,
        "s" => Number::Short,
        "i" => Number::Int,
        "l" => Number::Long,
        _ => return None,
    };
    let n = sign * i128::from_str_radix(digits, radix).ok()?;
    let bits = 8 << kind as u8;
    let range = if signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1_i128 << bits };
    range.contains(&n).then_some(match kind {
        Number::Byte => Nbt::Byte(n as i8),
        Number::Short => Nbt::Short(n as i16),
        Number::Int => Nbt::Int(n as i32),
        _ => Nbt::Long(n as i64),
    })
}

fn float(text: &str) -> Option<Nbt> {
    if let Some(digits) = text.strip_suffix('f') {
        return digits.parse::<f32>().ok().filter(|n| n.is_finite()).map(Nbt::Float);
    }
    let digits = text.strip_suffix('d').or(text.contains(['.', 'e']).then_some(text))?;
    digits.parse::<f64>().ok().filter(|n| n.is_finite()).map(Nbt::Double)
}

/// Five groups of hex digits; as in Java, leading zeros may be left out.
pub fn parse_uuid(text: &str) -> Option<u128> {
    let groups: [&str; 5] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
    groups.into_iter().zip([32, 16, 16, 16, 48]).try_fold(0, |uuid, (group, bits)| {
        Some(uuid << bits | u128::from(u64::from_str_radix(group, 16).ok()?) & ((1 << bits) - 1))
    })
}

pub fn uuid_text(uuid: u128) -> String {
    let hex = format!("{uuid:032x}");
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
}
