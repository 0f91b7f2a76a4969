//! Arithmetic as a spec writes it, such as `min(100, playtime * 0.4)`.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use twinec_game::suggest;
use twinec_report::Span;

use super::values::{Forms, deserialize_by_forms};

const MOST_TOKENS: usize = 200;

#[derive(Clone, Debug)]
pub enum Formula {
    /// `digits` divided by ten to the power of `places`.
    Number {
        digits: i64,
        places: u32,
    },
    Variable(String),
    Call(Function, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    /// Rounds down to a whole number, as the scoreboard does.
    Divide,
    Min,
    Max,
    Clamp,
    Floor,
    Pow,
    Random,
    Binomial,
    Weighted,
}

impl Function {
    /// Each with its sign or name, and an example of its use.
    const ALL: [(Self, &str, &str); 12] = [
        (Self::Add, "+", "a + b"),
        (Self::Subtract, "-", "a - b"),
        (Self::Multiply, "*", "a * b"),
        (Self::Divide, "/", "a / b"),
        (Self::Min, "min", "min(a, b)"),
        (Self::Max, "max", "max(a, b)"),
        (Self::Clamp, "clamp", "clamp(a, low, high)"),
        (Self::Floor, "floor", "floor(a)"),
        (Self::Pow, "pow", "pow(a, 3)"),
        (Self::Random, "random", "random(low, high)"),
        (Self::Binomial, "binomial", "binomial(15, 0.3)"),
        (Self::Weighted, "weighted", "weighted(5, 3, 2)"),
    ];

    /// The error's second line is a hint.
    fn named(name: &str) -> Result<Self, String> {
        Self::ALL.iter().find(|(_, known, _)| *known == name).map(|(function, ..)| *function).ok_or_else(|| {
            let names = Self::ALL.iter().map(|(_, name, _)| *name).filter(|name| name.len() > 1);
            let hint = suggest::hint(name, names).map(|hint| format!("\n{hint}"));
            format!("unknown function `{name}`{}", hint.unwrap_or_default())
        })
    }

    pub fn name_and_example(self) -> (&'static str, &'static str) {
        let (_, name, example) = Self::ALL[self as usize];
        (name, example)
    }
}

/// `name = formula`
#[derive(Clone, Debug)]
pub struct Assignment(pub String, pub Formula);

/// A formula as a change to an attribute. As in an amount, it may end in `%` or `% base`.
#[derive(Clone, Debug)]
pub struct Change {
    pub formula: Formula,
    pub operation: &'static str,
}

/// One change, or a list of them.
#[derive(Clone, Debug)]
pub struct Changes(pub Vec<Change>);

deserialize_by_forms!([] Formula, [] Assignment, [] Change, [] Changes);

impl Forms for Changes {
    const EXPECTED: &str = "a number, a formula or a list of them";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string", "array"], "items": { "type": ["number", "string"] } })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        Ok(Self(vec![Change::from_number(n)?]))
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        Ok(Self(vec![Change::from_text(text, span)?]))
    }

    fn from_list<'de, D: serde::Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        serde::Deserialize::deserialize(list).map(Self)
    }
}

impl Formula {
    pub fn variables(&self) -> Vec<&str> {
        match self {
            Self::Number { .. } => Vec::new(),
            Self::Variable(name) => vec![name],
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::variables).collect(),
        }
    }

    pub fn at_least_one(self) -> Self {
        Self::Call(Function::Max, vec![self, Self::Number { digits: 1, places: 0 }])
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.variables().contains(&variable)
    }
}

impl Forms for Formula {
    const EXPECTED: &str = "a number or a formula";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"] })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        parse(&n.to_string()).map_err(E::custom)
    }

    fn from_text<E: Error>(text: &str, _: &Span) -> Result<Self, E> {
        parse(text).map_err(E::custom)
    }
}

impl Forms for Assignment {
    const EXPECTED: &str = "a step such as \"days = days + 1\"";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        let (name, formula) = text.split_once('=').ok_or_else(|| E::custom(format!("expected {}", Self::EXPECTED)))?;
        Ok(Self(name.trim().into(), Formula::from_text(formula, span)?))
    }
}

impl Forms for Change {
    const EXPECTED: &str = Formula::EXPECTED;

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"] })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        Ok(Self { formula: Formula::from_number(n)?, operation: "add_value" })
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        let (text, operation) = match text.rsplit_once('%').map(|(share, kind)| (share, kind.trim())) {
            Some((share, "base")) => (format!("({share}) * 0.01"), "add_multiplied_base"),
            Some((share, "")) => (format!("({share}) * 0.01"), "add_multiplied_total"),
            _ => (text.into(), "add_value"),
        };
        Ok(Self { formula: Formula::from_text(&text, span)?, operation })
    }
}

type Tokens<'a> = std::iter::Peekable<std::vec::IntoIter<&'a str>>;

pub(crate) fn parse(mut text: &str) -> Result<Formula, String> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        let rest = text.trim_start();
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c)).unwrap_or(rest.len());
        let token;
        (token, text) = rest.split_at(word.max(first.len_utf8()));
        tokens.push(token);
    }
    if tokens.len() > MOST_TOKENS {
        return Err("this formula is too long".into());
    }
    let mut tokens = tokens.into_iter().peekable();
    let formula = operation(&mut tokens, 0)?;
    tokens.next().map_or(Ok(formula), |extra| Err(format!("this formula cannot go on with `{extra}`")))
}

fn operation(tokens: &mut Tokens, rank: usize) -> Result<Formula, String> {
    let Some(signs) = [["+", "-"], ["*", "/"]].get(rank) else { return operand(tokens) };
    let mut left = operation(tokens, rank + 1)?;
    while let Some(sign) = tokens.next_if(|token| signs.contains(token)) {
        left = Formula::Call(Function::named(sign)?, vec![left, operation(tokens, rank + 1)?]);
    }
    Ok(left)
}

fn operand(tokens: &mut Tokens) -> Result<Formula, String> {
    let close =
        |tokens: &mut Tokens, formula| tokens.next_if_eq(&")").map(|_| formula).ok_or("a `)` is missing".into());
    match tokens.next().ok_or("this formula ends too soon")? {
        "-" => Ok(Formula::Call(Function::Subtract, vec![Formula::Number { digits: 0, places: 0 }, operand(tokens)?])),
        "(" => operation(tokens, 0).and_then(|inner| close(tokens, inner)),
        name if name.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            let mut arguments = Vec::new();
            while tokens.next_if_eq(if arguments.is_empty() { &"(" } else { &"," }).is_some() {
                arguments.push(operation(tokens, 0)?);
            }
            match arguments.is_empty() {
                true => Ok(Formula::Variable(name.into())),
                false => close(tokens, Formula::Call(Function::named(name)?, arguments)),
            }
        }
        number => {
            let places = number.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
            let digits = number.replacen('.', "", 1).parse::<i32>().ok().filter(|_| places < 7);
            let digits =
                digits.ok_or_else(|| format!("`{number}` is not a name, or a number that a score can hold"))?;
            Ok(Formula::Number { digits: digits.into(), places })
        }
    }
}
