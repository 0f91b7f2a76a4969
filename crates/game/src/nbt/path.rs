//! NBT paths, and the edits that `data` makes through them.

use super::Nbt;
use crate::reader::{Parsed, Reader};

#[derive(Clone, Debug, PartialEq)]
pub struct NbtPath(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// `{…}`, only at the start.
    Root(Nbt),
    /// `key`, or `key{…}`.
    Key(String, Option<Nbt>),
    /// `[3]`; negative counts from the end.
    Index(i32),
    /// `[]`, or `[{…}]`.
    Elements(Option<Nbt>),
}

fn passes(value: &Nbt, filter: &Option<Nbt>) -> bool {
    filter.as_ref().is_none_or(|pattern| value.matches(pattern))
}

fn position(index: i32, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { length as i64 + i64::from(index) } else { index.into() }).ok()
}

/// A list's elements, and `value` as that list would hold it: arrays take only numbers.
fn list_taking<'a>(list: &'a mut Nbt, value: &Nbt) -> Option<(&'a mut Vec<Nbt>, Nbt)> {
    match list {
        Nbt::List(items) => Some((items, value.clone())),
        Nbt::Array(kind, items) => Some((items, kind.convert(value)?)),
        _ => None,
    }
}

fn overwrite(slot: &mut Nbt, value: &Nbt) -> usize {
    let changed = slot != value;
    slot.clone_from(value);
    changed.into()
}

impl Step {
    /// What must be created for this step to have something to work on.
    fn empty_parent(&self) -> Nbt {
        if matches!(self, Self::Root(_) | Self::Key(..)) { Nbt::EMPTY } else { Nbt::List(Vec::new()) }
    }

    fn get<'a>(&self, parent: &'a Nbt, found: &mut Vec<&'a Nbt>) {
        let items = parent.as_list().unwrap_or_default();
        match self {
            Self::Root(pattern) => found.extend(parent.matches(pattern).then_some(parent)),
            Self::Key(key, filter) => found.extend(parent.get(key).filter(|child| passes(child, filter))),
            Self::Index(index) => found.extend(position(*index, items.len()).and_then(|at| items.get(at))),
            Self::Elements(filter) => found.extend(items.iter().filter(|item| passes(item, filter))),
        }
    }

    /// Like `get`, making what is missing from `create`.
    fn get_mut<'a>(&self, parent: &'a mut Nbt, create: Option<&Nbt>, found: &mut Vec<&'a mut Nbt>) {
        match (self, parent) {
            (Self::Root(pattern), parent) => found.extend(parent.matches(pattern).then_some(parent)),
            (Self::Key(key, filter), Nbt::Compound(fields)) => {
                if let Some(new) = create.filter(|_| !fields.contains_key(key)) {
                    fields.insert(key.clone(), filter.as_ref().unwrap_or(new).clone());
                }
                found.extend(fields.get_mut(key).filter(|child| passes(child, filter)));
            }
            (Self::Index(index), Nbt::List(items) | Nbt::Array(_, items)) => {
                found.extend(position(*index, items.len()).and_then(|at| items.get_mut(at)));
            }
            (Self::Elements(filter), Nbt::List(items)) => {
                if let Some(new) = create.filter(|_| !items.iter().any(|item| passes(item, filter))) {
                    items.push(filter.as_ref().unwrap_or(new).clone());
                }
                found.extend(items.iter_mut().filter(|item| passes(item, filter)));
            }
            _ => {}
        }
    }

    fn set(&self, parent: &mut Nbt, value: &Nbt) -> usize {
        if let (Self::Key(key, filter), Nbt::Compound(fields)) = (self, &mut *parent) {
            return match fields.get_mut(key) {
                Some(slot) if passes(slot, filter) => overwrite(slot, value),
                None if filter.is_none() => fields.insert(key.clone(), value.clone()).is_none().into(),
                _ => 0,
            };
        }
        let Some((items, value)) = list_taking(parent, value) else { return 0 };
        match self {
            Self::Index(index) => {
                position(*index, items.len()).and_then(|at| items.get_mut(at)).map_or(0, |slot| overwrite(slot, &value))
            }
            Self::Elements(_) if items.is_empty() => {
                items.push(value);
                1
            }
            Self::Elements(filter) => {
                items.iter_mut().filter(|item| passes(item, filter)).map(|slot| overwrite(slot, &value)).sum()
            }
            _ => 0,
        }
    }

    fn remove(&self, parent: &mut Nbt) -> usize {
        match (self, parent) {
            (Self::Key(key, filter), Nbt::Compound(fields)) => {
                (fields.get(key).is_some_and(|child| passes(child, filter)) && fields.remove(key).is_some()).into()
            }
            (Self::Index(index), Nbt::List(items) | Nbt::Array(_, items)) => {
                position(*index, items.len()).filter(|at| *at < items.len()).map(|at| items.remove(at)).is_some().into()
            }
            (Self::Elements(filter), Nbt::List(items) | Nbt::Array(_, items)) => {
                items.extract_if(.., |item| passes(item, filter)).count()
            }
            _ => 0,
        }
    }
}

impl NbtPath {
    pub fn read(reader: &mut Reader) -> Parsed<Self> {
        let mut steps = Vec::new();
        loop {
            steps.push(Self::read_step(reader, steps.is_empty())?);
            if !matches!(reader.peek(), None | Some(' ' | '[' | '{')) {
                reader.expect('.')?;
            }
            if matches!(reader.peek(), None | Some(' ')) {
                return Ok(Self(steps));
            }
        }
    }

    fn read_step(reader: &mut Reader, first: bool) -> Parsed<Step> {
        let filter = |reader: &mut Reader| (reader.peek() == Some('{')).then(|| Nbt::read_compound(reader)).transpose();
        let key = match reader.peek() {
            Some('{') if first => return Nbt::read_compound(reader).map(Step::Root),
            Some('[') => {
                reader.take();
                let listed = matches!(reader.peek(), Some('{' | ']'));
                let step = if listed { Step::Elements(filter(reader)?) } else { Step::Index(reader.int()?) };
                return reader.expect(']').map(|()| step);
            }
            Some('"' | '\'') => reader.string()?,
            _ => reader.take_while(|c| !" \"'[].{}".contains(c)).into(),
        };
        if key.is_empty() {
            return Err(reader.error("expected a key in this NBT path"));
        }
        Ok(Step::Key(key, filter(reader)?))
    }

    /// The top-level keys that the path looks at.
    pub fn top_keys(&self) -> Vec<&str> {
        let mut keys = Vec::new();
        for step in &self.0 {
            match step {
                Step::Root(pattern) => keys.extend(pattern.fields().map(|(key, _)| key)),
                Step::Key(key, _) => return [keys, vec![key]].concat(),
                _ => break,
            }
        }
        keys
    }

    pub fn get<'a>(&self, root: &'a Nbt) -> Vec<&'a Nbt> {
        let (mut current, mut next) = (vec![root], Vec::new());
        for step in &self.0 {
            current.drain(..).for_each(|parent| step.get(parent, &mut next));
            std::mem::swap(&mut current, &mut next);
        }
        current
    }

    /// The values after the first `count` steps. With `last`, missing ones are made on the way.
    fn walk<'a>(&self, root: &'a mut Nbt, count: usize, last: Option<&Nbt>) -> Vec<&'a mut Nbt> {
        let (mut current, mut next) = (vec![root], Vec::new());
        for (index, step) in self.0.iter().enumerate().take(count) {
            let create = last.map(|last| self.0.get(index + 1).map_or_else(|| last.clone(), Step::empty_parent));
            current.drain(..).for_each(|parent| step.get_mut(parent, create.as_ref(), &mut next));
            std::mem::swap(&mut current, &mut next);
        }
        current
    }

    pub fn get_or_create<'a>(&self, root: &'a mut Nbt, default: &Nbt) -> Vec<&'a mut Nbt> {
        self.walk(root, self.0.len(), Some(default))
    }

    /// Returns how many values changed.
    pub fn set(&self, root: &mut Nbt, value: &Nbt) -> usize {
        let Some((last, before)) = self.0.split_last() else { return 0 };
        self.walk(root, before.len(), Some(&Nbt::EMPTY)).into_iter().map(|parent| last.set(parent, value)).sum()
    }

    /// Returns how many values went.
    pub fn remove(&self, root: &mut Nbt) -> usize {
        let Some((last, before)) = self.0.split_last() else { return 0 };
        self.walk(root, before.len(), None).into_iter().map(|parent| last.remove(parent)).sum()
    }

    /// Returns how many lists grew, or `None` if a target is no list or too short.
    pub fn insert(&self, root: &mut Nbt, index: i32, values: &[Nbt]) -> Option<usize> {
        let mut changed = 0;
        for list in self.get_or_create(root, &Nbt::List(Vec::new())) {
            let length = list.as_list()?.len();
            let start = position(index, length + 1).filter(|at| *at <= length)?;
            let mut at = start;
            for value in values {
                if let Some((items, value)) = list_taking(list, value) {
                    items.insert(at, value);
                    at += 1;
                }
            }
            changed += usize::from(at > start);
        }
        Some(changed)
    }
}
