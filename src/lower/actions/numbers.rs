//! The numbers of an action that are formulas. The game works them out, and a macro puts them in the command.

use twinec_report::Span;

use super::Setting;
use crate::lower::formula::{Variable, Variables};
use crate::lower::{Builder, Context};
use crate::model::adventure::Change;
use crate::model::formula::Formula;
use crate::model::{Figure, Spanned};
use crate::pack::{Command, Line, Score, Stage, Test};

/// A result is kept between 0 and `most`, and at 0 the action does nothing.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub most: i32,
    /// How many decimals it keeps.
    pub places: u32,
    /// What the command's argument has more than the spec's number.
    pub shift: i32,
}

impl Limits {
    pub(super) const fn whole(most: i32) -> Self {
        Self { most, places: 0, shift: 0 }
    }

    pub(super) const fn hundredths(most: i32) -> Self {
        Self { most, places: 2, shift: 0 }
    }
}

struct Pending {
    formula: Spanned<Formula>,
    score: Score,
    limits: Limits,
    /// The macro's name for it, unless the command reads the score.
    argument: Option<String>,
}

pub(super) struct Numbers<'a> {
    cx: &'a Context<'a>,
    borrows: bool,
    pending: Vec<Pending>,
    /// Scores to set before the command.
    fixed: Vec<Command>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(cx: &'a Context<'a>, setting: Setting) -> Self {
        Self { cx, borrows: setting.borrows, pending: Vec::new(), fixed: Vec::new() }
    }

    /// What stands for the number in a command.
    pub(super) fn whole(&mut self, figure: &Figure<i32>, limits: Limits) -> String {
        self.decimal(&figure.clone().map(f64::from), limits)
    }

    pub(super) fn decimal(&mut self, figure: &Figure<f64>, limits: Limits) -> String {
        let formula = match figure {
            Figure::Fixed(n) => return (n + f64::from(limits.shift)).to_string(),
            Figure::Formula(formula) => formula.clone(),
        };
        let name = format!("n{}", self.pending.len());
        let score = self.cx.variable(&format!("map.{name}"));
        self.pending.push(Pending { formula, score, limits, argument: Some(name.clone()) });
        format!("$({name})")
    }

    /// Puts the number in a score before the command runs.
    pub(super) fn hold(&mut self, figure: &Figure<i32>, score: Score, limits: Limits) {
        match figure.clone() {
            Figure::Fixed(n) => self.fixed.push(score.set(n)),
            Figure::Formula(formula) => self.pending.push(Pending { formula, score, limits, argument: None }),
        }
    }

    /// The command, after whatever its numbers need.
    pub(super) fn before(self, builder: &mut Builder, path: &str, mut command: Command, span: &Span) -> Command {
        if self.pending.is_empty() && self.fixed.is_empty() {
            return command;
        }
        let cx = self.cx;
        if self.pending.iter().any(|number| number.argument.is_some()) {
            let line = Line::new(Command::written(format!("${command}")), span);
            let function = builder.function(&format!("{path}/with"), vec![line]);
            command = Command::call_with_storage(&function, &cx.scratch("numbers"), "numbers");
        }
        let variables = self.variables(self.pending.iter().map(|number| &number.formula.value));
        let mut calculation = builder.calculation_of(&format!("{path}/numbers"), variables);
        for Pending { formula, score, limits, argument } in self.pending {
            let most = i128::from(limits.most) * 10_i128.pow(limits.places);
            let target = Variable { score: score.clone(), range: [0, most], places: limits.places };
            calculation.assign(&target, &formula, &formula.span);
            calculation.push(Command::fail().after([Stage::If(Test::Equals(score.clone(), 0))]));
            if limits.shift != 0 {
                calculation.push(score.add(limits.shift));
            }
            argument.into_iter().for_each(|name| calculation.store(&format!("numbers.{name}"), &score, limits.places));
        }
        calculation.lines.extend(self.fixed.into_iter().chain([command]).map(|command| Line::new(command, span)));
        Command::call(&calculation.finish())
    }

    /// The action `set`.
    pub(super) fn assign(self, builder: &mut Builder, path: &str, change: &Change) -> Option<Command> {
        let range = &self.cx.model.adventure.variables.get(&change.variable.word)?.range;
        let target = Variable::whole(self.cx.kept(&change.variable), [*range.start(), *range.end()]);
        // On a `victim` the value is that entity's own, on both sides.
        let borrows = self.borrows && change.variable.is_shared;
        let variables = Self { borrows, ..self }.variables([&change.formula.value].into_iter());
        let mut calculation = builder.calculation_of(&format!("{path}/set"), variables);
        calculation.assign(&target, &change.formula, &change.formula.span);
        Some(Command::call(&calculation.finish()))
    }

    /// Those that the formulas name. If one is unknown, all, so that the error can suggest a name.
    fn variables<'f>(&self, formulas: impl Iterator<Item = &'f Formula>) -> Variables {
        let (cx, declared) = (self.cx, &self.cx.model.adventure.variables);
        let mut names: Vec<_> = formulas.flat_map(Formula::variables).collect();
        if names.iter().any(|name| !declared.has(name)) {
            names.extend(declared.ids());
        }
        let variable = |name: &str| {
            let Some(variable) = declared.get(name) else {
                // Its entry has an error of its own.
                return declared.has(name).then(|| Variable::whole(cx.user_variable(name), [1, 1]));
            };
            let kept = if self.borrows { &variable.kept.borrowed() } else { &variable.kept };
            Some(Variable::whole(cx.kept(kept), [*variable.range.start(), *variable.range.end()]))
        };
        names.into_iter().filter_map(|name| Some((name.into(), variable(name)?))).collect()
    }
}
