//! The one meaning of formulas.
//!
//! Decimals are whole numbers with a known scale, and every value has a known range, so that arithmetic which could
//! pass 32 bits is an error here and not a wrong number in the game. What is constant is worked out at once, and the
//! rest becomes steps for the game to take.

use std::collections::BTreeMap;

use twinec_game::suggest;
use twinec_report::{Diagnostic, Span};

pub(crate) use crate::spec::formula::{Assignment, Change, Formula, Function};

/// The greatest exponent of `pow`, and the most tosses of `binomial`.
const MOST_REPEATS: i128 = 1000;
/// A product of constants keeps this many decimals, and no constant grows past as many digits in all.
const CONSTANT_DIGITS: u32 = 18;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Register {
    Variable(String),
    Scratch(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    /// `None` for a constant.
    pub register: Option<Register>,
    /// With the decimal point left out.
    pub range: [i128; 2],
    /// How many of its digits are decimals.
    pub places: u32,
}

impl Value {
    pub(crate) fn constant(n: i128) -> Self {
        Self { register: None, range: [n; 2], places: 0 }
    }
}

/// What the scoreboard can do to one number with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Copy(Register, Value),
    Apply(Register, Operation, Value),
    /// An even draw between two ends.
    Random(usize, [i128; 2]),
    /// The number of successes in so many tries, each with this chance.
    Binomial(usize, i32, f64),
    /// A number from 1 up, by these weights.
    Weighted(usize, Vec<i32>),
}

#[derive(Default)]
pub(crate) struct Evaluator {
    pub variables: BTreeMap<String, Value>,
    /// What the game must do to reach the values given so far.
    pub steps: Vec<Step>,
    scratch: usize,
}

type Outcome = Result<Value, Diagnostic>;

impl Evaluator {
    pub(crate) fn new(variables: BTreeMap<String, Value>) -> Self {
        Self { variables, ..Self::default() }
    }

    pub(crate) fn evaluate(&mut self, formula: &Formula, at: &Span) -> Outcome {
        let (function, arguments) = match formula {
            Formula::Number { digits, places } => {
                return Ok(Value { places: *places, ..Value::constant((*digits).into()) });
            }
            Formula::Variable(name) => {
                let hint = || suggest::hint(name, self.variables.keys().map(String::as_str));
                let unknown = || Diagnostic::error(at, format!("unknown variable `{name}`")).maybe_hint(hint());
                return self.variables.get(name).cloned().ok_or_else(unknown);
            }
            Formula::Call(function, arguments) => (*function, arguments),
        };
        let values = arguments.iter().map(|each| self.evaluate(each, at)).collect::<Result<Vec<_>, _>>()?;
        let whole = |value: &Value, least| {
            let (n, unit) = (value.range[0], 10_i128.checked_pow(value.places)?);
            Some(n / unit).filter(|whole| value.register.is_none() && n % unit == 0 && *whole >= least)
        };
        let repeats = |value: &Value, least| whole(value, least).filter(|n| *n <= MOST_REPEATS);
        let mut binary = |operation, a: &Value, b: &Value| self.apply(operation, a.clone(), b.clone(), at);
        match (function, &values[..]) {
            (Function::Add, [a, b]) => binary(Operation::Add, a, b),
            (Function::Subtract, [a, b]) => binary(Operation::Subtract, a, b),
            (Function::Multiply, [a, b]) => binary(Operation::Multiply, a, b),
            (Function::Divide, [a, b]) => binary(Operation::Divide, a, b),
            (Function::Min, [a, b]) => binary(Operation::Min, a, b),
            (Function::Max, [a, b]) => binary(Operation::Max, a, b),
            (Function::Clamp, [value, low, high]) => {
                binary(Operation::Max, value, low).and_then(|raised| binary(Operation::Min, &raised, high))
            }
            (Function::Floor, [value]) => self.with_places(value.clone(), 0, at),
            (Function::Pow, [base, times]) if let Some(times) = repeats(times, 0) => {
                (0..times).try_fold(Value::constant(1), |power, _| binary(Operation::Multiply, &power, base))
            }
            (Function::Random, [low, high]) => self.random(low.clone(), high.clone(), at),
            (Function::Binomial, [n, p]) if let (Some(n), None) = (repeats(n, 1), &p.register) => {
                let chance = (p.range[0] as f64 / 10_f64.powi(p.places as i32)).clamp(0.0, 1.0);
                Ok(self.drawn([0, n], |scratch| Step::Binomial(scratch, n as i32, chance)))
            }
            (Function::Weighted, all)
                if let Some(weights) = all.iter().map(|it| whole(it, 1)?.try_into().ok()).collect() =>
            {
                Ok(self.drawn([1, all.len() as i128], |scratch| Step::Weighted(scratch, weights)))
            }
            _ => {
                let (name, example) = function.name_and_example();
                let error = Diagnostic::error(at, format!("`{name}` cannot take these arguments"));
                let limit = format!(", with a fixed whole number up to {MOST_REPEATS}");
                let limit = if matches!(function, Function::Pow | Function::Binomial) { &limit } else { "" };
                Err(error.hint(format!("write it as in `{example}`{limit}")))
            }
        }
    }

    /// The value with the target's decimals, rounded down and kept within the target's range.
    pub(crate) fn fitted(&mut self, value: Value, target: &Value, at: &Span) -> Outcome {
        let mut value = self.with_places(value, target.places, at)?;
        let limit = |end: usize| Value { places: target.places, ..Value::constant(target.range[end]) };
        let (is_low, is_high) = (value.range[0] < target.range[0], value.range[1] > target.range[1]);
        if is_low {
            value = self.apply(Operation::Max, value, limit(0), at)?;
        }
        if is_high {
            value = self.apply(Operation::Min, value, limit(1), at)?;
        }
        Ok(value)
    }

    pub(crate) fn with_places(&mut self, value: Value, places: u32, at: &Span) -> Outcome {
        if value.places == places {
            return Ok(value);
        }
        let operation = if places > value.places { Operation::Multiply } else { Operation::Divide };
        let factor = Value::constant(10_i128.saturating_pow(places.abs_diff(value.places)));
        Ok(Value { places, ..self.apply(operation, Value { places: 0, ..value }, factor, at)? })
    }

    fn drawn(&mut self, range: [i128; 2], step: impl FnOnce(usize) -> Step) -> Value {
        self.scratch += 1;
        self.steps.push(step(self.scratch));
        Value { register: Some(Register::Scratch(self.scratch)), range, places: 0 }
    }

    fn random(&mut self, low: Value, high: Value, at: &Span) -> Outcome {
        let (low, high) = (self.with_places(low, 0, at)?, self.with_places(high, 0, at)?);
        let range = [low.range[0], high.range[1]];
        if !(1..1 << 30).contains(&range[1].saturating_sub(range[0])) {
            let message = "`random` needs a low end and then a higher one, at most a billion apart";
            return Err(Diagnostic::error(at, message));
        }
        check_size(&range, at)?;
        if low.register.is_none() && high.register.is_none() {
            return Ok(self.drawn(range, |scratch| Step::Random(scratch, range)));
        }
        let spread = self.apply(Operation::Subtract, high, low.clone(), at)?;
        let spread = self.apply(Operation::Add, spread, Value::constant(1), at)?;
        let spread = self.apply(Operation::Max, spread, Value::constant(1), at)?;
        let draw = self.drawn([range[0], range[1].max(low.range[1])], |it| Step::Random(it, [0, (1 << 30) - 1]));
        let register = Register::Scratch(self.scratch);
        self.steps.push(Step::Apply(register.clone(), Operation::Remainder, spread));
        self.steps.push(Step::Apply(register, Operation::Add, low));
        Ok(draw)
    }

    fn apply(&mut self, operation: Operation, mut a: Value, mut b: Value, at: &Span) -> Outcome {
        let (shared, are_constant) = (a.places.max(b.places), a.register.is_none() && b.register.is_none());
        if operation != Operation::Multiply {
            (a, b) = (self.with_places(a, shared, at)?, self.with_places(b, shared, at)?);
        }
        if operation == Operation::Divide && b.range[0] <= 0 {
            return Err(Diagnostic::error(at, "this could divide by zero, or by a negative number"));
        }
        let (places, compute): (_, fn(i128, i128) -> i128) = match operation {
            Operation::Add => (shared, i128::saturating_add),
            Operation::Subtract => (shared, i128::saturating_sub),
            Operation::Multiply => (a.places + b.places, i128::saturating_mul),
            Operation::Divide => (0, i128::div_euclid),
            Operation::Remainder => (shared, i128::rem_euclid),
            Operation::Min => (shared, i128::min),
            Operation::Max => (shared, i128::max),
        };
        let mut corners = a.range.map(|a| b.range.map(|b| compute(a, b))).concat();
        corners.sort_unstable();
        let range = [corners[0], corners[3]];
        if are_constant {
            return shortened(range[0], places, at);
        }
        check_size(&[range, a.range, b.range].concat(), at)?;
        let target = match a.register {
            Some(scratch @ Register::Scratch(_)) => scratch,
            _ => {
                self.scratch += 1;
                self.steps.push(Step::Copy(Register::Scratch(self.scratch), a));
                Register::Scratch(self.scratch)
            }
        };
        self.steps.push(Step::Apply(target.clone(), operation, b));
        Ok(Value { register: Some(target), range, places })
    }
}

/// A constant without the decimals that would let a long power outgrow 128 bits.
fn shortened(mut digits: i128, mut places: u32, at: &Span) -> Outcome {
    let is_long = |digits: i128, more: u32| digits.unsigned_abs() >= 10_u128.pow(CONSTANT_DIGITS + more);
    while places > CONSTANT_DIGITS || places > 0 && is_long(digits, 0) {
        (digits, places) = (digits.div_euclid(10), places - 1);
    }
    // A whole number may be this long while it is given another's decimals.
    if is_long(digits, CONSTANT_DIGITS + 1) {
        check_size(&[digits], at)?;
    }
    Ok(Value { places, ..Value::constant(digits) })
}

/// Refuses numbers that no score can hold.
pub(crate) fn check_size(numbers: &[i128], at: &Span) -> Result<(), Diagnostic> {
    let Some(end) = numbers.iter().find(|end| i32::try_from(**end).is_err()) else { return Ok(()) };
    let error = Diagnostic::error(at, format!("this arithmetic could reach {end}, past the 32 bits of a score"));
    Err(error.hint("narrow a variable's range, divide sooner, or use fewer decimals"))
}

/// The value of a formula whose one variable is known, rounded down.
pub(super) fn fixed(formula: &Formula, (name, value): (&str, i32), at: &Span) -> Result<i128, Diagnostic> {
    let mut evaluator = Evaluator::new([(name.into(), Value::constant(value.into()))].into());
    let result = evaluator.evaluate(formula, at)?;
    match evaluator.with_places(result, 0, at)? {
        Value { register: None, range: [n, _], .. } => Ok(n),
        _ => Err(Diagnostic::error(at, "this is worked out when the pack is built, so it can draw no random number")),
    }
}
