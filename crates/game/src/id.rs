//! Resource ids such as `minecraft:stone`.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A valid id. It is held without `minecraft:`, so that both spellings compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(Arc<str>);

/// By character code. Reading ids is a twentieth of a build, and a table is twice as quick as comparing.
static PATH_CHARS: [bool; 256] = {
    let (mut table, mut code) = ([false; 256], 0);
    while code < table.len() {
        table[code] = matches!(code as u8, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/');
        code += 1;
    }
    table
};

/// As `split_once(':')`, which takes longer to start than an id takes to read.
fn halves(id: &str) -> Option<(&str, &str)> {
    id.bytes().position(|byte| byte == b':').map(|colon| (&id[..colon], &id[colon + 1..]))
}

impl Id {
    pub fn parse(text: &str) -> Option<Self> {
        let (namespace, path) = halves(text).unwrap_or(("", text));
        let valid = namespace.bytes().all(|byte| Self::is_namespace_char(byte.into()))
            && path.bytes().all(|byte| Self::is_path_char(byte.into()));
        let is_vanilla = matches!(namespace, "" | "minecraft");
        (valid && !path.is_empty()).then(|| Self(if is_vanilla { path } else { text }.into()))
    }

    /// For parts that are known to be valid.
    pub fn new(namespace: &str, path: &str) -> Self {
        match namespace {
            "" | "minecraft" => Self::vanilla(path),
            _ => Self([namespace, ":", path].concat().into()),
        }
    }

    pub fn vanilla(path: &str) -> Self {
        Self(path.into())
    }

    pub fn is_namespace_char(c: char) -> bool {
        c != '/' && Self::is_path_char(c)
    }

    pub fn is_path_char(c: char) -> bool {
        PATH_CHARS.get(c as usize).is_some_and(|is_valid| *is_valid)
    }

    /// The id without `minecraft:`.
    pub fn short(&self) -> &str {
        &self.0
    }

    pub fn is_vanilla(&self) -> bool {
        halves(&self.0).is_none()
    }

    pub fn namespace(&self) -> &str {
        halves(&self.0).map_or("minecraft", |(namespace, _)| namespace)
    }

    pub fn path(&self) -> &str {
        halves(&self.0).map_or(&self.0, |(_, path)| path)
    }

    /// A non-negative number that is the same in every release (FNV-1a), for salts and for spreading choices.
    pub fn stable_hash(&self) -> i32 {
        (self.0.bytes().fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) >> 1)
            as i32
    }

    /// The same namespace, with text put before the path.
    pub fn prefixed(&self, prefix: &str) -> Self {
        Self::new(self.namespace(), &[prefix, self.path()].concat())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_vanilla() {
            f.write_str("minecraft:")?;
        }
        f.write_str(&self.0)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.is_vanilla() {
            true => serializer.serialize_str(&["minecraft:", &self.0].concat()),
            false => serializer.serialize_str(&self.0),
        }
    }
}

/// One thing, or with `#` all the members of a tag.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum IdOrTag {
    Id(Id),
    Tag(Id),
}

impl IdOrTag {
    pub fn vanilla(path: &str) -> Self {
        Self::Id(Id::vanilla(path))
    }

    pub fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix('#') {
            Some(tag) => Id::parse(tag).map(Self::Tag),
            None => Id::parse(text).map(Self::Id),
        }
    }

    pub fn id(&self) -> &Id {
        let (Self::Id(id) | Self::Tag(id)) = self;
        id
    }

    pub fn is_tag(&self) -> bool {
        matches!(self, Self::Tag(_))
    }
}

impl fmt::Display for IdOrTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_tag() { "#" } else { "" }, self.id())
    }
}

impl Serialize for IdOrTag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
