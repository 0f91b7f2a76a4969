//! The steps of formulas as scoreboard commands.

mod provider;

use std::collections::BTreeMap;

use twinec_game::Id;
use twinec_report::Span;

use super::Builder;
use super::dice::Choice;
use super::runtime::Subscription;
use crate::model::formula::{self, Evaluator, Formula, Operation, Register, Step, Value};
use crate::pack::{Command, Line, Number, Score, Stage};

/// A score that formulas can read or set, and what is known of it.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub score: Score,
    pub range: [i128; 2],
    /// How many of its digits are decimals.
    pub places: u32,
}

pub(super) type Variables = BTreeMap<String, Variable>;

impl Variable {
    pub(super) fn whole(score: Score, range: [i32; 2]) -> Self {
        Self { score, range: range.map(i128::from), places: 0 }
    }

    fn value(&self, name: &str) -> Value {
        Value { register: Some(Register::Variable(name.into())), range: self.range, places: self.places }
    }
}

/// The commands of one function, as formulas add to them.
pub(super) struct Calculation<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    pub lines: Vec<Line>,
    variables: Variables,
    evaluator: Evaluator,
    path: String,
    origin: Span,
}

impl<'a> Builder<'a> {
    /// Its formulas can also read every shared `[variable]`.
    pub(super) fn calculation<'b>(&'b mut self, path: &str, mut variables: Variables) -> Calculation<'b, 'a> {
        for declared in self.cx.model.adventure.variables.entries.iter().filter(|it| it.kept.is_shared) {
            let range = [*declared.range.start(), *declared.range.end()];
            variables.entry(declared.id.clone()).or_insert(Variable::whole(self.cx.kept(&declared.kept), range));
        }
        self.calculation_of(path, variables)
    }

    pub(super) fn calculation_of<'b>(&'b mut self, path: &str, variables: Variables) -> Calculation<'b, 'a> {
        let evaluator = Evaluator::new(variables.iter().map(|(name, it)| (name.clone(), it.value(name))).collect());
        Calculation {
            origin: self.origin.clone(),
            builder: self,
            lines: Vec::new(),
            variables,
            evaluator,
            path: path.into(),
        }
    }

    /// A score that holds this number.
    pub(super) fn constant(&mut self, n: i32) -> Score {
        let score = self.cx.variable(&n.to_string());
        self.subscribe(Subscription::Variable(score.clone(), n));
        score
    }
}

impl Calculation<'_, '_> {
    pub(super) fn variables(&self) -> &Variables {
        &self.variables
    }

    pub(super) fn define(&mut self, name: &str, variable: Variable) {
        self.evaluator.variables.insert(name.into(), variable.value(name));
        self.variables.insert(name.into(), variable);
    }

    pub(super) fn push(&mut self, command: Command) {
        self.lines.push(Line::new(command, &self.origin));
    }

    pub(super) fn finish(self) -> Id {
        self.builder.function(&self.path, self.lines)
    }

    pub(super) fn value(&mut self, formula: &Formula, origin: &Span) -> Value {
        self.origin = origin.clone();
        self.work_out(|evaluator, at| evaluator.evaluate(formula, at))
    }

    /// Adds the formula's value to a score that has so many decimals, and gives that value.
    pub(super) fn add_to(&mut self, score: &Score, places: u32, formula: &Formula, origin: &Span) -> Value {
        self.origin = origin.clone();
        let value = self.work_out(|evaluator, at| {
            evaluator.evaluate(formula, at).and_then(|value| evaluator.with_places(value, places, at))
        });
        let source = self.score_of(&value);
        self.push(score.apply(Operation::Add, &source));
        value
    }

    /// Sets a whole score to the formula's value, and gives that value. A last draw is stored straight there.
    pub(super) fn set(&mut self, score: &Score, formula: &Formula, origin: &Span) -> Value {
        self.origin = origin.clone();
        let mut draw = None;
        let value = self.work_out(|evaluator, at| {
            let value = evaluator.evaluate(formula, at).and_then(|value| evaluator.with_places(value, 0, at))?;
            let is_value = |scratch: usize| value.register == Some(Register::Scratch(scratch));
            draw = evaluator.steps.pop_if(|step| matches!(step, Step::Random(scratch, _) if is_value(*scratch)));
            Ok(value)
        });
        match draw {
            Some(Step::Random(_, [low, high])) => self.push(score.store(Command::random(low as i32..=high as i32))),
            _ => self.copy(score, &value),
        }
        value
    }

    /// Stores the formula's value with the target's decimals, rounded down and kept within its range.
    pub(super) fn assign(&mut self, target: &Variable, formula: &Formula, origin: &Span) {
        self.origin = origin.clone();
        let value = self.work_out(|evaluator, at| {
            evaluator.evaluate(formula, at).and_then(|value| evaluator.fitted(value, &target.value(""), at))
        });
        self.copy(&target.score, &value);
    }

    /// The formula as a number for `compute`, fitted to a target or else rounded down, and its range. `None` if it
    /// must be worked out by commands, which is also how its errors are reported.
    pub(super) fn number(&mut self, formula: &Formula, target: Option<&Variable>) -> Option<(Number, [i128; 2])> {
        if !self.builder.can_compute() {
            return None;
        }
        let (mut evaluator, at) = (Evaluator::new(self.evaluator.variables.clone()), &self.origin);
        let value = evaluator.evaluate(formula, at).and_then(|value| match target {
            Some(target) => evaluator.fitted(value, &target.value(""), at),
            None => evaluator.with_places(value, 0, at),
        });
        let value = value.ok()?;
        Some((provider::fold(evaluator.steps, &value, &self.variables)?, value.range))
    }

    /// As [`Self::assign`], in one command where the game can. It takes a file, so it is for what runs often.
    pub(super) fn assign_at_once(&mut self, target: &Variable, formula: &Formula, origin: &Span) {
        let Some((number, _)) = self.number(formula, Some(target)) else { return self.assign(target, formula, origin) };
        self.origin = origin.clone();
        let command = self.builder.compute(&self.path, number);
        self.push(target.score.store(command));
    }

    /// Writes a score to a path of the scratch storage, for a macro or an item.
    pub(super) fn store(&mut self, path: &str, score: &Score, places: u32) {
        let (kind, scale) = (if places == 0 { "int" } else { "double" }, 1.0 / 10_f64.powi(places as i32));
        let storage = self.builder.cx.scratch(path);
        self.push(score.get().after([Stage::StoreIn { storage, path: path.into(), kind, scale }]));
    }

    pub(super) fn store_formula(&mut self, path: &str, formula: &Formula, origin: &Span) {
        let value = self.value(formula, origin);
        let score = self.score_of(&value);
        self.store(path, &score, value.places);
    }

    pub(super) fn score_of(&mut self, value: &Value) -> Score {
        match &value.register {
            Some(register) => self.register(register),
            None => self.builder.constant(value.range[0] as i32),
        }
    }

    pub(super) fn copy(&mut self, target: &Score, value: &Value) {
        self.push(match &value.register {
            Some(register) => target.copy(&self.register(register)),
            None => target.set(value.range[0] as i32),
        });
    }

    fn register(&self, register: &Register) -> Score {
        match register {
            Register::Variable(name) => self.variables[name].score.clone(),
            Register::Scratch(number) => self.builder.cx.variable(&format!(".{number}")),
        }
    }

    /// Adds the commands for what `work` asks of the evaluator. After an error the value is 0, so that the rest can
    /// be checked.
    fn work_out(
        &mut self,
        work: impl FnOnce(&mut Evaluator, &Span) -> Result<Value, twinec_report::Diagnostic>,
    ) -> Value {
        let value = work(&mut self.evaluator, &self.origin);
        let value = value.and_then(|value| formula::check_size(&value.range, &self.origin).map(|()| value));
        std::mem::take(&mut self.evaluator.steps).into_iter().for_each(|step| self.take_step(step));
        self.builder.take(value).unwrap_or(Value::constant(0))
    }

    fn take_step(&mut self, step: Step) {
        let path = |scratch: usize| format!("{}/draw/{scratch}", self.path);
        let (scratch, command) = match step {
            Step::Copy(target, value) => return self.copy(&self.register(&target), &value),
            Step::Apply(target, operation, value) => {
                let source = self.score_of(&value);
                return self.push(self.register(&target).apply(operation, &source));
            }
            Step::Random(scratch, [low, high]) => (scratch, Command::random(low as i32..=high as i32)),
            Step::Binomial(scratch, tries, chance) => (scratch, self.builder.binomial(&path(scratch), tries, chance)),
            Step::Weighted(scratch, weights) => {
                let choice = |(weight, number)| Choice { number, weight, condition: None };
                (scratch, self.builder.weighted(&path(scratch), weights.into_iter().zip(1..).map(choice).collect()))
            }
        };
        self.push(self.register(&Register::Scratch(scratch)).store(command));
    }
}
