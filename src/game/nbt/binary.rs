//! Gzipped binary NBT, as in structure files.

use std::io::Read;

use fastnbt::Value;
use flate2::read::GzDecoder;

use super::{Nbt, Number};

const MAX_UNPACKED: u64 = 256 << 20;

pub fn read(gzipped: &[u8]) -> Result<Nbt, String> {
    let mut bytes = Vec::new();
    let unpacked = GzDecoder::new(gzipped).take(MAX_UNPACKED).read_to_end(&mut bytes);
    unpacked.map_err(|error| format!("it is not gzipped NBT ({error})"))?;
    // fastnbt recurses once a level, and a file may nest as deep as it is long.
    let stack = (1 << 20) + bytes.len().min(1 << 20) * 400;
    stacker::grow(stack, || {
        let value = fastnbt::from_bytes(&bytes).map_err(|error| format!("it is not valid NBT ({error})"))?;
        convert(value, 0).ok_or_else(|| "it is nested too deeply".into())
    })
}

fn convert(value: Value, depth: usize) -> Option<Nbt> {
    if depth > super::MAX_DEPTH {
        return None;
    }
    Some(match value {
        Value::Byte(n) => n.into(),
        Value::Short(n) => n.into(),
        Value::Int(n) => n.into(),
        Value::Long(n) => n.into(),
        Value::Float(n) => n.into(),
        Value::Double(n) => n.into(),
        Value::String(text) => text.into(),
        Value::ByteArray(items) => Nbt::Array(Number::Byte, items.iter().map(|&n| n.into()).collect()),
        Value::IntArray(items) => Nbt::int_array(items.iter().copied()),
        Value::LongArray(items) => Nbt::Array(Number::Long, items.iter().map(|&n| n.into()).collect()),
        Value::List(items) => Nbt::List(items.into_iter().map(|item| convert(item, depth + 1)).collect::<Option<_>>()?),
        // A list of mixed types wraps each element in a compound under the empty key.
        Value::Compound(mut fields) if fields.len() == 1 && fields.contains_key("") => {
            convert(fields.remove("")?, depth + 1)?
        }
        Value::Compound(fields) => Nbt::Compound(
            fields.into_iter().map(|(key, field)| Some((key, convert(field, depth + 1)?))).collect::<Option<_>>()?,
        ),
    })
}
