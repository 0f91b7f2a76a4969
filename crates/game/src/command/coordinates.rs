//! Positions and rotations as commands write them.

use crate::reader::{Parsed, Reader};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinate {
    pub value: f64,
    /// Written with `~`.
    pub is_relative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coordinates {
    World([Coordinate; 3]),
    /// Written with `^`: left, up and forwards.
    Local([f64; 3]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    /// Absolute numbers must be whole.
    Block,
    /// A whole x or z means the middle of that block.
    Centered,
    Exact,
}

impl Coordinate {
    pub const HERE: Self = Self { value: 0.0, is_relative: true };

    pub fn resolve(self, from: f64) -> f64 {
        if self.is_relative { from + self.value } else { self.value }
    }

    fn read(reader: &mut Reader, precision: Precision) -> Parsed<Self> {
        if reader.peek() == Some('^') {
            return Err(reader.error("`^` cannot be mixed with other coordinates"));
        }
        if reader.eat('~') {
            return Ok(Self { value: offset(reader)?, is_relative: true });
        }
        let start = reader.at;
        let value = if precision == Precision::Block { reader.int()?.into() } else { reader.float()? };
        let centered = precision == Precision::Centered && !reader.text[start..reader.at].contains('.');
        Ok(Self { value: if centered { value + 0.5 } else { value }, is_relative: false })
    }

    pub fn read_pair(reader: &mut Reader, precision: Precision) -> Parsed<[Self; 2]> {
        let first = Self::read(reader, precision)?;
        gap(reader)?;
        Ok([first, Self::read(reader, precision)?])
    }
}

fn offset(reader: &mut Reader) -> Parsed<f64> {
    if matches!(reader.peek(), None | Some(' ')) { Ok(0.0) } else { reader.float() }
}

fn gap(reader: &mut Reader) -> Parsed<()> {
    if reader.eat(' ') { Ok(()) } else { Err(reader.error("expected another coordinate")) }
}

impl Coordinates {
    pub fn read(reader: &mut Reader, precision: Precision) -> Parsed<Self> {
        if reader.peek() == Some('^') {
            let mut local = [0.0; 3];
            for (index, value) in local.iter_mut().enumerate() {
                if index > 0 {
                    gap(reader)?;
                }
                if !reader.eat('^') {
                    return Err(reader.error("`^` cannot be mixed with other coordinates"));
                }
                *value = offset(reader)?;
            }
            return Ok(Self::Local(local));
        }
        let x = Coordinate::read(reader, precision)?;
        gap(reader)?;
        let y = Coordinate::read(reader, if precision == Precision::Centered { Precision::Exact } else { precision })?;
        gap(reader)?;
        Ok(Self::World([x, y, Coordinate::read(reader, precision)?]))
    }

    /// An x and a z.
    pub fn read_column(reader: &mut Reader, precision: Precision) -> Parsed<Self> {
        Coordinate::read_pair(reader, precision).map(|[x, z]| Self::World([x, Coordinate::HERE, z]))
    }
}
