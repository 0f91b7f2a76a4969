//! The steps of a formula as one number provider, for `compute`.

use std::collections::BTreeMap;

use super::Variables;
use crate::model::formula::{Register, Step, Value};
use crate::pack::Number;

/// A provider repeats each value that its steps use twice, so a larger one is left as commands.
const MOST_PARTS: usize = 64;

#[derive(Clone)]
struct Part {
    number: Number,
    size: usize,
    is_drawn: bool,
}

struct Parts<'a> {
    variables: &'a Variables,
    scratch: BTreeMap<usize, Part>,
}

/// `None` if no provider gives the same.
pub(super) fn fold(steps: Vec<Step>, result: &Value, variables: &Variables) -> Option<Number> {
    let mut parts = Parts { variables, scratch: BTreeMap::new() };
    let drawn = |number| Part { number, size: 1, is_drawn: true };
    for step in steps {
        let (target, part) = match step {
            Step::Copy(Register::Scratch(target), value) => (target, parts.read(&value)?),
            Step::Apply(Register::Scratch(target), operation, value) => {
                let (b, a) = (parts.read(&value)?, parts.scratch.remove(&target)?);
                let (size, is_drawn) = (a.size + b.size + 1, a.is_drawn || b.is_drawn);
                (target, Part { number: a.number.with(operation, b.number), size, is_drawn })
            }
            Step::Random(target, [low, high]) => (target, drawn(Number::Uniform(low as i32..=high as i32))),
            Step::Binomial(target, tries, chance) => {
                (target, drawn(Number::Binomial(Box::new(Number::Fixed(tries)), chance)))
            }
            Step::Copy(..) | Step::Apply(..) | Step::Weighted(..) => return None,
        };
        parts.scratch.insert(target, Some(part).filter(|part| part.size <= MOST_PARTS)?);
    }
    Some(parts.read(result)?.number)
}

impl Parts<'_> {
    /// What is drawn can be read only once, since a copy of it would be drawn again.
    fn read(&mut self, value: &Value) -> Option<Part> {
        let number = match &value.register {
            None => Number::Fixed(value.range[0].try_into().ok()?),
            Some(Register::Variable(name)) => self.variables[name].score.clone().into(),
            Some(Register::Scratch(n)) if self.scratch.get(n)?.is_drawn => return self.scratch.remove(n),
            Some(Register::Scratch(n)) => return self.scratch.get(n).cloned(),
        };
        Some(Part { number, size: 1, is_drawn: false })
    }
}
