//! Formulas as scoreboard commands. Decimals are whole numbers with a known scale, and every value has a known
//! range, so that arithmetic which could pass 32 bits is an error here and not a wrong number in the game.

use std::collections::BTreeMap;

use twinec_game::{Id, suggest};
use twinec_report::{Diagnostic, Span};

use super::Builder;
use super::runtime::Subscription;
use crate::pack::{Line, LootEntry, LootSource, Number, Pool, Resource};
use crate::spec::formula::Formula;

const FUNCTIONS: [&str; 6] = ["min", "max", "clamp", "random", "binomial", "weighted"];
const USAGE: &str =
    "write min(a, b), max(a, b), clamp(a, low, high), random(low, high), binomial(15, 0.3) or weighted(5, 3, 2)";

pub type Variables = BTreeMap<String, Value>;

#[derive(Clone, Debug)]
pub struct Value {
    /// A holder and an objective, or `None` for a constant.
    pub score: Option<String>,
    pub range: [i64; 2],
    /// How many of its digits are decimals.
    pub places: u32,
}

impl Value {
    pub fn whole(score: String, range: [i64; 2]) -> Self {
        Self { score: Some(score), range, places: 0 }
    }

    pub fn constant(n: i64) -> Self {
        Self { score: None, range: [n; 2], places: 0 }
    }
}

/// The commands of one function, as formulas add to them.
pub struct Calculation<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    pub variables: Variables,
    pub lines: Vec<Line>,
    path: String,
    origin: Span,
    scratch: usize,
}

impl<'a> Builder<'a> {
    /// The fake player `#name`.
    pub fn variable(&self, name: &str) -> String {
        format!("#{name} {}.var", self.namespace())
    }

    pub fn calculation<'b>(&'b mut self, path: &str, variables: Variables) -> Calculation<'b, 'a> {
        Calculation {
            origin: self.origin.clone(),
            builder: self,
            variables,
            lines: Vec::new(),
            path: path.into(),
            scratch: 0,
        }
    }

    /// A command whose result is a number drawn from loot entries. It counts empty stacks, which the game discards.
    pub fn draw(&mut self, path: &str, entries: Vec<LootEntry>) -> String {
        format!("loot spawn ~ -4096 ~ loot {}", self.add(path, Resource::LootTable(vec![Pool::once(entries)])))
    }
}

impl Calculation<'_, '_> {
    pub fn push(&mut self, text: String) {
        self.lines.push(Line { text, origin: self.origin.clone() });
    }

    pub fn finish(self) -> Id {
        self.builder.function(&self.path, self.lines)
    }

    /// After an error the value is 0, so that the rest can be checked.
    pub fn value(&mut self, formula: &Formula, origin: &Span) -> Value {
        self.origin = origin.clone();
        let value = self.evaluate(formula);
        self.builder.take(value).unwrap_or(Value::constant(0))
    }

    /// Adds the formula's value to a score that has so many decimals, and gives that value.
    pub fn add_to(&mut self, score: &str, places: u32, formula: &Formula, origin: &Span) -> Value {
        let value = self.value(formula, origin);
        let value = self.with_places(value, places);
        let value = self.builder.take(value).unwrap_or(Value::constant(0));
        let source = self.score_of(&value);
        self.push(format!("scoreboard players operation {score} += {source}"));
        value
    }

    /// Stores the value with the target's decimals, rounded down and kept within its range.
    pub fn assign(&mut self, target: &Value, value: Value) {
        let fitted = self.with_places(value, target.places).and_then(|mut value| {
            for (sign, limit, passes) in [
                ("max", target.range[0], value.range[0] < target.range[0]),
                ("min", target.range[1], value.range[1] > target.range[1]),
            ] {
                if passes {
                    value = self.apply(sign, value, Value { places: target.places, ..Value::constant(limit) })?;
                }
            }
            Ok(value)
        });
        if let Some((value, score)) = self.builder.take(fitted).zip(target.score.as_ref()) {
            self.copy(score, &value);
        }
    }

    /// Writes the value to a path of the scratch storage, for a macro or an item.
    pub fn store(&mut self, path: &str, value: &Value) {
        let (kind, score) = (if value.places == 0 { "int" } else { "double" }, self.score_of(value));
        let (ns, scale) = (self.builder.namespace(), 1.0 / 10_f64.powi(value.places as i32));
        self.push(format!(
            "execute store result storage {ns}:tmp {path} {kind} {scale} run scoreboard players get {score}"
        ));
    }

    pub fn score_of(&mut self, value: &Value) -> String {
        value.score.clone().unwrap_or_else(|| {
            self.builder.subscribe(Subscription::Constant(value.range[0] as i32));
            self.builder.variable(&value.range[0].to_string())
        })
    }

    fn copy(&mut self, target: &str, value: &Value) {
        self.push(match &value.score {
            Some(score) => format!("scoreboard players operation {target} = {score}"),
            None => format!("scoreboard players set {target} {}", value.range[0]),
        });
    }

    fn new_scratch(&mut self) -> String {
        self.scratch += 1;
        self.builder.variable(&format!(".{}", self.scratch))
    }

    fn error<T>(&self, message: impl Into<String>) -> Result<T, Diagnostic> {
        Err(Diagnostic::error(&self.origin, message))
    }

    fn evaluate(&mut self, formula: &Formula) -> Result<Value, Diagnostic> {
        let (name, arguments) = match formula {
            Formula::Number { digits, places } => return Ok(Value { places: *places, ..Value::constant(*digits) }),
            Formula::Variable(name) => {
                let hint = || suggest::hint(name, self.variables.keys().map(String::as_str));
                let unknown =
                    || Diagnostic::error(&self.origin, format!("unknown variable `{name}`")).maybe_hint(hint());
                return self.variables.get(name).cloned().ok_or_else(unknown);
            }
            Formula::Call(name, arguments) => (name.as_str(), arguments),
        };
        let values = arguments.iter().map(|each| self.evaluate(each)).collect::<Result<Vec<_>, _>>()?;
        let are_constant = values.iter().all(|value| value.score.is_none());
        match (name, &values[..]) {
            ("+" | "-" | "*" | "/" | "min" | "max", [a, b]) => self.apply(name, a.clone(), b.clone()),
            ("clamp", [value, low, high]) => {
                self.apply("max", value.clone(), low.clone()).and_then(|value| self.apply("min", value, high.clone()))
            }
            ("random", [low, high]) => self.random(low.clone(), high.clone()),
            ("binomial", [n, p]) if are_constant && n.places == 0 && (1..=1000).contains(&n.range[0]) => {
                let chance = (p.range[0] as f64 / 10_f64.powi(p.places as i32)).clamp(0.0, 1.0);
                let heads = Number::Binomial(Box::new(Number::Fixed(n.range[0] as i32)), chance);
                Ok(self.drawn(vec![LootSource::Count(heads).into()], [0, n.range[0]]))
            }
            ("weighted", _) if are_constant && values.iter().all(|value| value.places == 0 && value.range[0] > 0) => {
                let entry = |(weight, n): (&Value, _)| LootEntry {
                    weight: weight.range[0] as i32,
                    ..LootSource::Count(Number::Fixed(n)).into()
                };
                Ok(self.drawn(values.iter().zip(1..).map(entry).collect(), [1, values.len() as i64]))
            }
            _ if FUNCTIONS.contains(&name) => {
                self.error(format!("`{name}` cannot take these arguments")).map_err(|error| error.hint(USAGE))
            }
            _ => {
                let error = Diagnostic::error(&self.origin, format!("unknown function `{name}`"));
                Err(error.maybe_hint(suggest::hint(name, FUNCTIONS)))
            }
        }
    }

    fn result_of(&mut self, command: &str, range: [i64; 2]) -> Value {
        let score = self.new_scratch();
        self.push(format!("execute store result score {score} run {command}"));
        Value::whole(score, range)
    }

    fn drawn(&mut self, entries: Vec<LootEntry>, range: [i64; 2]) -> Value {
        let command = self.builder.draw(&format!("{}/{}", self.path, self.scratch), entries);
        self.result_of(&command, range)
    }

    fn random(&mut self, low: Value, high: Value) -> Result<Value, Diagnostic> {
        let (low, high) = (self.with_places(low, 0)?, self.with_places(high, 0)?);
        let range = [low.range[0], high.range[1]];
        if !(1..1 << 30).contains(&(range[1] - range[0])) {
            return self.error("`random` needs a low end and then a higher one, at most a billion apart");
        } else if low.score.is_none() && high.score.is_none() {
            return Ok(self.result_of(&format!("random value {}..{}", range[0], range[1]), range));
        }
        let (start, spread) = (self.score_of(&low), self.apply("-", high, low.clone())?);
        let spread = self.apply("+", spread, Value::constant(1))?;
        let (spread, draw) =
            (self.apply("max", spread, Value::constant(1))?, self.result_of("random value 0..1073741823", range));
        let [spread, score] = [&spread, &draw].map(|value| self.score_of(value));
        self.push(format!("scoreboard players operation {score} %= {spread}"));
        self.push(format!("scoreboard players operation {score} += {start}"));
        Ok(Value { range: [range[0], range[1].max(low.range[1])], ..draw })
    }

    fn with_places(&mut self, value: Value, places: u32) -> Result<Value, Diagnostic> {
        if value.places == places {
            return Ok(value);
        }
        let (sign, factor) =
            (if places > value.places { "*" } else { "/" }, 10_i64.saturating_pow(places.abs_diff(value.places)));
        Ok(Value { places, ..self.apply(sign, Value { places: 0, ..value }, Value::constant(factor))? })
    }

    /// `/` rounds down to a whole number, as the scoreboard does.
    pub fn apply(&mut self, sign: &str, mut a: Value, mut b: Value) -> Result<Value, Diagnostic> {
        let shared = a.places.max(b.places);
        if sign != "*" {
            (a, b) = (self.with_places(a, shared)?, self.with_places(b, shared)?);
        }
        if sign == "/" && b.range[0] <= 0 {
            return self.error("this could divide by zero, or by a negative number");
        }
        let (operator, places, compute): (_, _, fn(i64, i64) -> i64) = match sign {
            "+" => ("+=", shared, i64::saturating_add),
            "-" => ("-=", shared, i64::saturating_sub),
            "*" => ("*=", a.places + b.places, i64::saturating_mul),
            "/" => ("/=", 0, i64::div_euclid),
            "min" => ("<", shared, i64::min),
            _ => (">", shared, i64::max),
        };
        let mut corners = a.range.map(|a| b.range.map(|b| compute(a, b))).concat();
        corners.sort_unstable();
        let range = [corners[0], corners[3]];
        if let Some(end) = range.into_iter().chain(b.range).find(|end| i32::try_from(*end).is_err()) {
            let error = Diagnostic::error(
                &self.origin,
                format!("this arithmetic could reach {end}, past the 32 bits of a score"),
            );
            return Err(error.hint("narrow a variable's range, divide sooner, or use fewer decimals"));
        } else if a.score.is_none() && b.score.is_none() {
            return Ok(Value { score: None, range, places });
        }
        let target = a.score.clone().filter(|score| score.starts_with("#.")).unwrap_or_else(|| {
            let scratch = self.new_scratch();
            self.copy(&scratch, &a);
            scratch
        });
        let source = self.score_of(&b);
        self.push(format!("scoreboard players operation {target} {operator} {source}"));
        Ok(Value { score: Some(target), range, places })
    }
}
