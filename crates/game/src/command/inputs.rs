//! Blocks and items as commands write them, and the tests on them.

use crate::block::Properties;
use crate::facts::Facts;
use crate::nbt::Nbt;
use crate::reader::{Parsed, Reader};
use crate::{Id, IdOrTag};

/// A block to place, or with a tag also a test on one.
#[derive(Clone, Debug)]
pub struct BlockInput {
    pub block: IdOrTag,
    pub properties: Properties,
    pub nbt: Option<Nbt>,
}

#[derive(Clone, Debug)]
pub struct ItemInput {
    pub id: Id,
    /// `None` removes a default component.
    pub components: Vec<(Id, Option<Nbt>)>,
}

#[derive(Clone, Debug)]
pub struct ItemTest {
    /// `None` for `*`.
    pub item: Option<IdOrTag>,
    /// Every group needs one test whose result equals its flag.
    pub groups: Vec<Vec<(ComponentTest, bool)>>,
}

#[derive(Clone, Debug)]
pub enum ComponentTest {
    Present(Id),
    Equals(Id, Nbt),
    Matches(Id, Nbt),
}

fn id_or_tag(reader: &mut Reader, facts: &Facts, registry: &str, allow_tag: bool) -> Parsed<IdOrTag> {
    match reader.peek() {
        Some('#') if allow_tag => reader.id_or_tag(),
        Some('#') => Err(reader.error(format!("expected one {registry}, not a tag"))),
        _ => facts.read_id(reader, registry).map(IdOrTag::Id),
    }
}

impl BlockInput {
    pub fn read(reader: &mut Reader, facts: &Facts, allow_tag: bool) -> Parsed<Self> {
        let block = id_or_tag(reader, facts, "block", allow_tag)?;
        let known = facts.block(block.id()).filter(|_| !block.is_tag());
        let mut properties = Properties::new();
        if reader.eat('[') {
            reader.entries(']', |reader| {
                let start = reader.at;
                let name = reader.string()?;
                reader.expect_spaced('=')?;
                let value = reader.string()?;
                if value.is_empty() {
                    return Err(reader.error(format!("expected a value for `{name}`")));
                }
                if let Some((message, hint)) = known.and_then(|known| known.refuses(block.id(), &name, &value)) {
                    return Err(reader.error_from(start, message).hint(hint));
                }
                properties
                    .insert(name, value)
                    .map_or(Ok(()), |_| Err(reader.error_from(start, "this property is already given")))
            })?;
        }
        let nbt = (reader.peek() == Some('{')).then(|| Nbt::read_compound(reader)).transpose()?;
        Ok(Self { block, properties, nbt })
    }
}

impl ItemInput {
    pub fn read(reader: &mut Reader, facts: &Facts) -> Parsed<Self> {
        let id = id_or_tag(reader, facts, "item", false)?.id().clone();
        let mut components = Vec::<(Id, _)>::new();
        if reader.eat('[') {
            reader.entries(']', |reader| {
                let removed = reader.eat_spaced('!');
                let start = reader.at;
                let component = facts.read_id(reader, "data_component_type")?;
                if components.iter().any(|(known, _)| *known == component) {
                    return Err(reader.error_from(start, "this component is already given"));
                }
                let value = (!removed).then(|| reader.expect_spaced('=').and_then(|()| Nbt::read(reader)));
                components.push((component, value.transpose()?));
                Ok(())
            })?;
        }
        if reader.peek() == Some('{') {
            let hint = "since 1.20.5 items take components, as in `stick[custom_data={…}]`";
            return Err(reader.error("an item cannot have NBT after its id").hint(hint.to_string()));
        }
        Ok(Self { id, components })
    }
}

impl ItemTest {
    pub fn read(reader: &mut Reader, facts: &Facts) -> Parsed<Self> {
        let item = if reader.eat('*') { None } else { Some(id_or_tag(reader, facts, "item", true)?) };
        let mut groups = Vec::new();
        if reader.eat('[') {
            reader.entries(']', |reader| {
                let mut group = Vec::new();
                while group.is_empty() || reader.eat_spaced('|') {
                    let wanted = !reader.eat_spaced('!');
                    group.push((ComponentTest::read(reader, facts)?, wanted));
                }
                groups.push(group);
                Ok(())
            })?;
        }
        Ok(Self { item, groups })
    }
}

impl ComponentTest {
    fn read(reader: &mut Reader, facts: &Facts) -> Parsed<Self> {
        let mut start = *reader;
        let id = reader.id()?;
        let is_match = reader.eat_spaced('~');
        if id.short() != "count" && !(is_match && facts.has("data_component_predicate_type", &id)) {
            facts.read_id(&mut start, "data_component_type")?;
        }
        Ok(match is_match {
            true => Self::Matches(id, Nbt::read(reader)?),
            false if reader.eat_spaced('=') => Self::Equals(id, Nbt::read(reader)?),
            false => Self::Present(id),
        })
    }
}
