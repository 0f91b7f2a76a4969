//! Gzipped binary NBT, as in structure files.

use std::io::{Read, Write};
use std::sync::Arc;

use fastnbt::Value;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use twinec_common::memo::Memo;

use super::{Nbt, Number};
use crate::compound;

const MAX_UNPACKED: u64 = 256 << 20;

pub fn read(gzipped: &[u8]) -> Result<Nbt, String> {
    read_as(gzipped, to_nbt)
}

pub fn to_nbt(value: Value) -> Result<Nbt, String> {
    convert(value, 0).ok_or_else(|| "it is nested too deeply".into())
}

/// Reads the file as `T`, which `then` takes apart while there is still stack enough for it.
pub fn read_as<T: DeserializeOwned, U>(gzipped: &[u8], then: impl FnOnce(T) -> Result<U, String>) -> Result<U, String> {
    let mut bytes = Vec::new();
    let unpacked = GzDecoder::new(gzipped).take(MAX_UNPACKED).read_to_end(&mut bytes);
    unpacked.map_err(|error| format!("it is not gzipped NBT ({error})"))?;
    let depth = depth_of(&bytes).ok_or("it is not valid NBT: it is damaged, cut short or nested too deeply")?;
    // A new stack costs more than reading a small file does, so only a deep file gets one.
    let stack = (depth + SPARE_LEVELS) * STACK_PER_LEVEL;
    stacker::maybe_grow(stack, stack, || {
        then(fastnbt::from_bytes(&bytes).map_err(|error| format!("it is not valid NBT ({error})"))?)
    })
}

/// How deeply a file nests, if it is whole.
fn depth_of(mut bytes: &[u8]) -> Option<usize> {
    bytes = bytes.strip_prefix(&[COMPOUND])?;
    skip(&mut bytes, STRING, 0)?;
    skip(&mut bytes, COMPOUND, 0)
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
    bytes.split_off(..count)
}

/// Passes over one value, if it is whole, and gives the greatest depth in it. fastnbt panics on some damage, and
/// recurses as deep as a file nests.
fn skip(bytes: &mut &[u8], kind: u8, depth: usize) -> Option<usize> {
    let length = |bytes: &mut &[u8]| usize::try_from(i32::from_be_bytes(take(bytes, 4)?.try_into().ok()?)).ok();
    let size = match kind {
        _ if depth > super::MAX_DEPTH => return None,
        1 => 1,
        2 => 2,
        INT | 5 => 4,
        4 | 6 => 8,
        7 => length(bytes)?,
        11 => length(bytes)?.checked_mul(4)?,
        12 => length(bytes)?.checked_mul(8)?,
        STRING => u16::from_be_bytes(take(bytes, 2)?.try_into().ok()?).into(),
        LIST => {
            let kind = take(bytes, 1)?[0];
            return (0..length(bytes)?).try_fold(depth, |deepest, _| Some(deepest.max(skip(bytes, kind, depth + 1)?)));
        }
        COMPOUND => {
            let mut deepest = depth;
            while let kind @ 1.. = take(bytes, 1)?[0] {
                skip(bytes, STRING, depth)?;
                deepest = deepest.max(skip(bytes, kind, depth + 1)?);
            }
            return Some(deepest);
        }
        _ => return None,
    };
    take(bytes, size).map(|_| depth)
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

/// Enough to read one level of nesting, even unoptimised.
const STACK_PER_LEVEL: usize = 16 << 10;
/// For the calls around those levels.
const SPARE_LEVELS: usize = 16;

const INT: u8 = 3;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;

/// Writes a file field by field, so that a template's thousands of blocks need no tree of values first.
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn root() -> Self {
        Self(vec![COMPOUND, 0, 0])
    }

    pub fn field(&mut self, key: &str, value: &Nbt) {
        self.key(kind_of(value), key);
        self.value(value);
    }

    pub fn ints(&mut self, key: &str, values: [i32; 3]) {
        self.key(LIST, key);
        self.list(INT, values.len());
        values.iter().for_each(|n| self.0.extend_from_slice(&n.to_be_bytes()));
    }

    /// A list of compounds, whose fields `write` gives.
    pub fn compounds<T>(&mut self, key: &str, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.key(LIST, key);
        self.list(COMPOUND, items.len());
        for item in items {
            write(self, item);
            self.0.push(0);
        }
    }

    pub fn gzipped(mut self) -> Vec<u8> {
        static GZIPPED: Memo<Vec<u8>> = Memo::new();
        self.0.push(0);
        Arc::unwrap_or_clone(GZIPPED.get(&self.0, || {
            let mut gzip = GzEncoder::new(Vec::new(), Compression::new(3));
            // Writing to memory cannot fail.
            gzip.write_all(&self.0).and_then(|()| gzip.finish()).unwrap_or_default()
        }))
    }

    fn key(&mut self, kind: u8, key: &str) {
        self.0.push(kind);
        self.text(key);
    }

    fn list(&mut self, kind: u8, length: usize) {
        self.0.push(kind);
        self.0.extend_from_slice(&(length as i32).to_be_bytes());
    }

    /// In Java's modified UTF-8, and cut to the length that the format can hold.
    fn text(&mut self, text: &str) {
        let start = self.0.len();
        self.0.extend_from_slice(&[0, 0]);
        let is_plain = text.len() < 1 << 15 && text.is_ascii() && !text.contains('\0');
        self.0.extend_from_slice(if is_plain { text.as_bytes() } else { &[] });
        for unit in if is_plain { "" } else { text }.encode_utf16().take(usize::from(u16::MAX) / 3) {
            let tail = |shift: u16| 0x80 | (unit >> shift & 0x3F) as u8;
            match unit {
                1..0x80 => self.0.push(unit as u8),
                0 | 0x80..0x800 => self.0.extend([0xC0 | (unit >> 6) as u8, tail(0)]),
                _ => self.0.extend([0xE0 | (unit >> 12) as u8, tail(6), tail(0)]),
            }
        }
        let length = (self.0.len() - start - 2) as u16;
        self.0[start..start + 2].copy_from_slice(&length.to_be_bytes());
    }

    fn value(&mut self, value: &Nbt) {
        match value {
            Nbt::Byte(n) => self.0.extend(n.to_be_bytes()),
            Nbt::Short(n) => self.0.extend(n.to_be_bytes()),
            Nbt::Int(n) => self.0.extend(n.to_be_bytes()),
            Nbt::Long(n) => self.0.extend(n.to_be_bytes()),
            Nbt::Float(n) => self.0.extend(n.to_be_bytes()),
            Nbt::Double(n) => self.0.extend(n.to_be_bytes()),
            Nbt::String(text) => self.text(text),
            Nbt::Array(_, items) => {
                self.0.extend((items.len() as i32).to_be_bytes());
                items.iter().for_each(|item| self.value(item));
            }
            Nbt::List(items) => {
                let first = items.first().map_or(0, kind_of);
                let kind = if items.iter().all(|item| kind_of(item) == first) { first } else { COMPOUND };
                self.list(kind, items.len());
                for item in items {
                    if kind_of(item) == kind {
                        self.value(item)
                    } else {
                        self.value(&compound! { "" => item.clone() }.into())
                    }
                }
            }
            Nbt::Compound(fields) => {
                fields.iter().for_each(|(key, field)| self.field(key, field));
                self.0.push(0);
            }
        }
    }
}

fn kind_of(value: &Nbt) -> u8 {
    match value {
        Nbt::Byte(_) => 1,
        Nbt::Short(_) => 2,
        Nbt::Int(_) => INT,
        Nbt::Long(_) => 4,
        Nbt::Float(_) => 5,
        Nbt::Double(_) => 6,
        Nbt::Array(Number::Byte, _) => 7,
        Nbt::String(_) => STRING,
        Nbt::List(_) => LIST,
        Nbt::Compound(_) => COMPOUND,
        Nbt::Array(Number::Long, _) => 12,
        Nbt::Array(..) => 11,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back_the_same() {
        let text = r#"{a:[1b,2s,3,4L,5f,6d,"é€😀",[],{b:[B;1B],c:[I;2],d:[L;3L]}],e:[[1],[2.0]]}"#;
        let value = Nbt::from_snbt(text).unwrap();
        let mut out = Writer::root();
        out.field("nul\0", &value);
        assert_eq!(read(&out.gzipped()), Ok(compound! { "nul\0" => value }.into()));
    }

    #[test]
    fn damage_and_endless_nesting_are_errors() {
        let file = |field: &[u8]| Writer([&[COMPOUND, 0, 0], field].concat()).gzipped();
        let ends = file(&[LIST, 0, 1, b'a', 0, 0, 0, 0, 2]);
        assert!(read_as(&ends, |_: serde::de::IgnoredAny| Ok(())).is_err());
        let nested = |depth| file(&[[COMPOUND, 0, 1, b'a'].repeat(depth), vec![0; depth]].concat());
        assert!(read(&nested(500)).is_ok());
        assert!(read(&nested(2_000_000)).is_err());
    }
}
