//! `data`, and reading and writing the NBT of storages, entities and blocks.

use twinec_game::Id;
use twinec_game::command::Clause;
use twinec_game::nbt::{MAX_DEPTH, Nbt, NbtPath, Step};

use super::some;
use crate::Need;
use crate::geometry::BlockPos;
use crate::logic::{Context, Precision};
use crate::world::{DimensionId, EntityId};
use crate::{OrFail, Run, Sim, Source, fail, unsupported};

#[derive(Clone)]
pub(super) enum Target {
    Storage(Id),
    Entity(EntityId),
    Block(DimensionId, BlockPos),
}

const ROOT: NbtPath = NbtPath(Vec::new());

/// Java counts a string in UTF-16 units, and a negative index from its end.
fn substring(value: &Nbt, start: Option<i32>, end: Option<i32>) -> Run<Nbt> {
    let text = match value {
        Nbt::String(text) => text.clone(),
        _ => value.number_kind().map(|_| value.to_string()).or_fail("only a string or a number can be cut")?,
    };
    let units: Vec<_> = text.encode_utf16().collect();
    let index = |n: i32| {
        usize::try_from(if n < 0 { units.len() as i64 + i64::from(n) } else { n.into() }).unwrap_or(usize::MAX)
    };
    units
        .get(start.map_or(0, index)..end.map_or(units.len(), index))
        .map(|part| String::from_utf16_lossy(part).into())
        .or_fail("these are not indices of the string")
}

fn merge_into(target: &mut Nbt, values: &[Nbt]) -> Run<usize> {
    let before = target.clone();
    for value in values {
        target.as_compound().and(value.as_compound()).or_fail("only compounds can be merged")?;
        target.merge(value);
    }
    Ok((*target != before).into())
}

impl Sim<'_> {
    pub(super) fn data_target(&mut self, kind: &str, clause: &Clause, name: &str, source: &Source) -> Run<Target> {
        Ok(match kind {
            "storage" => Target::Storage(clause.need::<&Id>(name)?.clone()),
            "entity" => Target::Entity(self.entity(clause, name, source)?),
            _ => {
                // Before 26.3 a block's argument is `targetPos` or `sourcePos`.
                let name = clause
                    .arguments
                    .iter()
                    .map(|argument| argument.name)
                    .find(|each| each.strip_suffix("Pos").unwrap_or(each) == name);
                let pos = self.loaded_pos(clause, name.unwrap_or_default(), source)?;
                self.world[source.dimension].block_entities.get(&pos).or_fail("this block holds no data")?;
                Target::Block(source.dimension, pos)
            }
        })
    }

    /// Calls `look` with the values at the path.
    pub(super) fn with_data<T>(
        &mut self,
        target: &Target,
        path: &NbtPath,
        look: impl FnOnce(Vec<&Nbt>) -> T,
    ) -> Run<T> {
        let root = match *target {
            Target::Storage(ref id) => return Ok(look(path.get(self.world.storage.get(id).unwrap_or(&Nbt::EMPTY)))),
            Target::Entity(id) => self.read_entity_path(id, path)?,
            Target::Block(dimension, pos) => {
                self.read_block(dimension, pos, path.top_keys())?.or_fail("this block holds no data")?
            }
        };
        Ok(look(path.get(&root)))
    }

    /// `edit` returns how many values it changed, and the data is written back only if there are any.
    pub(super) fn edit_data(&mut self, target: &Target, edit: impl FnOnce(&mut Nbt) -> Run<usize>) -> Run<i32> {
        if let Target::Storage(id) = target {
            return some(edit(self.world.storage.entry(id.clone()).or_insert(Nbt::EMPTY))?, "nothing changed");
        }
        let mut root = self.with_data(target, &ROOT, |found| found[0].clone())?;
        let changed = some(edit(&mut root)?, "nothing changed")?;
        match *target {
            Target::Entity(id) if self.world[id].player.is_some() => return fail("a player's data cannot be changed"),
            Target::Entity(id) => self.load_entity(id, &root)?,
            Target::Block(dimension, pos) => self.world[dimension]
                .block_entities
                .get_mut(&pos)
                .into_iter()
                .for_each(|block| block.load(&root, self.facts)),
            Target::Storage(_) => {}
        }
        Ok(changed)
    }

    fn one_value(&mut self, target: &Target, path: &NbtPath) -> Run<Nbt> {
        self.with_data(target, path, |found| if let [only] = found[..] { Some(only.clone()) } else { None })?
            .or_fail("the path must lead to one value")
    }

    pub(super) fn macro_arguments(&mut self, clause: &Clause, source: &Source) -> Run<Nbt> {
        let target = self.data_target(clause.words[2], clause, "source", source)?;
        Some(self.one_value(&target, clause.get("path").unwrap_or(&ROOT))?)
            .filter(|value| value.as_compound().is_some())
            .or_fail("macro arguments must be a compound")
    }

    pub(super) fn data_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let target = self.data_target(clause.words[2], clause, "target", source)?;
        match (clause.words[1], clause.get::<&NbtPath>("path")) {
            ("get", None) => self.with_data(&target, &ROOT, |_| 1),
            ("get", Some(path)) => {
                let measure = |found: Vec<&Nbt>| match (&found[..], clause.get::<f64>("scale")) {
                    ([number], scale) if number.number_kind().is_some() => {
                        Some((number.as_f64()? * scale.unwrap_or(1.0)).floor() as i32)
                    }
                    ([Nbt::String(text)], None) => Some(text.encode_utf16().count() as i32),
                    ([Nbt::Compound(fields)], None) => Some(fields.len() as i32),
                    ([list], None) => list.as_list().map(|items| items.len() as i32),
                    _ => None,
                };
                self.with_data(&target, path, measure)?.or_fail("the path must lead to one value")
            }
            ("merge", _) => self.edit_data(&target, |root| merge_into(root, std::slice::from_ref(clause.need("nbt")?))),
            ("remove", Some(path)) => self.edit_data(&target, |root| Ok(path.remove(root))),
            _ => self.modify_data(&target, clause, source),
        }
    }

    fn modify_data(&mut self, target: &Target, clause: &Clause, source: &Source) -> Run<i32> {
        let path: &NbtPath = clause.need("targetPath")?;
        let values = match clause.words[4] {
            "value" => vec![clause.need::<&Nbt>("value")?.clone()],
            "compute" => vec![self.compute(clause, source)?],
            kind => {
                let from = self.data_target(clause.words[5], clause, "source", source)?;
                let found: Vec<_> = self.with_data(&from, clause.get("sourcePath").unwrap_or(&ROOT), |found| {
                    found.into_iter().cloned().collect()
                })?;
                let cut = |value: Nbt| {
                    if kind == "string" { substring(&value, clause.get("start"), clause.get("end")) } else { Ok(value) }
                };
                found.into_iter().map(cut).collect::<Run<_>>()?
            }
        };
        let last = values.last().or_fail("nothing is at that path")?;
        if values.iter().any(|value| value.depth() + path.0.len() >= MAX_DEPTH) {
            return fail("the data is nested too deeply");
        }
        self.edit_data(target, |root| match clause.words[3] {
            "set" if matches!(path.0[..], [Step::Root(_)]) => Ok(0),
            "set" => Ok(path.set(root, last)),
            "merge" => path.get_or_create(root, &Nbt::EMPTY).into_iter().map(|each| merge_into(each, &values)).sum(),
            verb => path
                .insert(root, clause.get("index").unwrap_or(if verb == "append" { -1 } else { 0 }), &values)
                .or_fail("the target is no list, or too short"),
        })
    }

    pub(super) fn compute(&mut self, clause: &Clause, source: &Source) -> Run<Nbt> {
        if clause.argument("computePos").or(clause.argument("computeTarget")).is_some() {
            return unsupported("`compute` on a block or an entity");
        }
        let is_int = clause.has("integer");
        let value = self.number(
            clause.need("provider")?,
            &Context::at(source),
            if is_int { Precision::Int } else { Precision::Float },
        )?;
        Ok(if is_int { Nbt::Int(value as i32) } else { Nbt::Float(value as f32) })
    }
}
