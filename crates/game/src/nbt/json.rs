//! JSON read as NBT, by the game's conversion: each number takes the smallest type that holds it.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Nbt;
use super::json_text::within_rusts_values;

impl Nbt {
    pub fn from_json(bytes: &[u8]) -> serde_json::Result<Self> {
        read(bytes, |text| serde_json::from_str(text))
    }

    /// For the files of which the game reads one value, and nothing that follows it (`GsonHelper.fromJson`).
    pub fn from_leading_json(bytes: &[u8]) -> serde_json::Result<Self> {
        read(bytes, |text| Self::deserialize(&mut serde_json::Deserializer::from_str(text)))
    }
}

fn read(bytes: &[u8], parse: impl Fn(&str) -> serde_json::Result<Nbt>) -> serde_json::Result<Nbt> {
    // The game too reads a malformed byte as U+FFFD.
    let text = encoding_rs::UTF_8.decode_with_bom_removal(bytes).0;
    parse(&text).or_else(|_| parse(&within_rusts_values(&text)))
}

impl<'de> Deserialize<'de> for Nbt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Nbt;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Nbt, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, n: i64) -> Result<Nbt, E> {
        let byte = i8::try_from(n).map(Nbt::Byte);
        Ok(byte.or(i16::try_from(n).map(Nbt::Short)).or(i32::try_from(n).map(Nbt::Int)).unwrap_or(Nbt::Long(n)))
    }

    fn visit_u64<E: serde::de::Error>(self, n: u64) -> Result<Nbt, E> {
        i64::try_from(n).map_or(Ok(Nbt::Double(n as f64)), |n| self.visit_i64(n))
    }

    fn visit_f64<E: serde::de::Error>(self, n: f64) -> Result<Nbt, E> {
        if n as i64 as f64 == n {
            return self.visit_i64(n as i64);
        }
        Ok(if f64::from(n as f32) == n { Nbt::Float(n as f32) } else { Nbt::Double(n) })
    }

    fn visit_str<E>(self, text: &str) -> Result<Nbt, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Nbt, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element::<Option<Nbt>>()? {
            items.extend(item);
        }
        Ok(Nbt::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Nbt, A::Error> {
        let mut fields = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, Option<Nbt>>()? {
            // The game reads `null` as an absent key.
            if let Some(value) = value {
                fields.push((key, value));
            }
        }
        Ok(Nbt::from_fields(fields))
    }
}
