//! The command parser. It follows the version's command tree, and gives each argument a typed value.

mod argument;
mod bounds;
mod check;
mod coordinates;
mod grammar;
mod inputs;
mod selector;

use std::ops::Range;

pub use argument::{FromValue, Holder, Value};
pub use bounds::Bounds;
pub use check::{Issue, Use};
pub use coordinates::{Coordinate, Coordinates};
pub use grammar::Grammar;
use grammar::{Node, Parameter};
pub use inputs::{BlockInput, ComponentTest, ItemInput, ItemTest};
pub use selector::{Filter, GAME_MODES, Selector, Sort, Start};

use super::facts::Facts;
use super::reader::{ParseError, Parsed, Reader};
use super::suggest;

/// Where a command is written, which decides what it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Function,
    /// Adds PackTest's commands and `sim`.
    Scenario,
}

/// Functions run at this permission level.
const FUNCTION_LEVEL: u8 = 2;

#[derive(Clone, Debug)]
pub struct Command {
    /// Never empty. `execute as @a run say hi` is `execute as <targets>` and then `say <message>`.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, Default)]
pub struct Clause {
    /// The literal words, starting with the command's name. Aliases such as `tp` are spelt out.
    pub words: Vec<&'static str>,
    pub arguments: Vec<Argument>,
    /// The permission level needed.
    pub level: u8,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: &'static str,
    /// The game's name for the argument's type, and its options.
    pub parser: &'static str,
    pub options: &'static str,
    pub value: Value,
    pub range: Range<usize>,
}

impl Clause {
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    pub fn get<'a, T: FromValue<'a>>(&'a self, name: &str) -> Option<T> {
        T::from_value(&self.argument(name)?.value)
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }
}

impl Command {
    pub fn parse(text: &str, facts: &'static Facts, dialect: Dialect) -> Parsed<Self> {
        let mut reader = Reader::new(text);
        let mut clauses = Vec::new();
        let (mut name, mut node) = root(&mut reader, facts, dialect)?;
        loop {
            let mut clause = Clause { words: vec![name], ..Clause::default() };
            let end = descend(node, &mut reader, &mut clause, facts)?;
            if end.level > FUNCTION_LEVEL {
                let message = format!("`{name}` needs permission level {}, and functions have level 2", end.level);
                return Err(reader.error_from(0, message));
            }
            // An alias, or the `run` of `execute`, only leads on.
            if end.redirect.is_none() || !matches!(clause.words[..], [_] | ["execute", "run"]) {
                clauses.push(Clause { level: end.level, ..clause });
            }
            match end.redirect {
                Some("") if reader.eat(' ') => (name, node) = root(&mut reader, facts, dialect)?,
                Some(target) if !reader.is_done() => {
                    (name, node) = facts.grammar.root(target, dialect).unwrap_or((name, node))
                }
                _ => return Ok(Self { clauses }),
            }
        }
    }

    /// The clause that does the work.
    pub fn last(&self) -> &Clause {
        &self.clauses[self.clauses.len() - 1]
    }
}

fn root(reader: &mut Reader, facts: &'static Facts, dialect: Dialect) -> Parsed<(&'static str, &'static Node)> {
    let start = reader.at;
    let word = reader.until_space();
    facts.grammar.root(word, dialect).ok_or_else(|| {
        let other = facts.version.others().find(|other| other.facts().grammar.root(word, dialect).is_some());
        let hint = match other {
            _ if word.starts_with("//") => Some("comments start with `#`".into()),
            _ if word.starts_with('/') => Some("commands in a function have no `/`".into()),
            _ if facts.grammar.root(word, Dialect::Scenario).is_some() => Some("it works only in scenarios".into()),
            Some(other) => Some(format!("it exists in {other}, but this is for {}", facts.version)),
            None => suggest::hint(word, facts.grammar.names()),
        };
        reader.error_from(start, format!("unknown command `{word}`")).hint(hint)
    })
}

/// Parses what follows `node`, up to the end of the line or a redirect, and returns the last node.
fn descend(
    node: &'static Node,
    reader: &mut Reader,
    clause: &mut Clause,
    facts: &'static Facts,
) -> Parsed<&'static Node> {
    if reader.is_done() {
        return if node.executable {
            Ok(node)
        } else {
            Err(reader.error("the command ends too early").hint(node.expected()))
        };
    }
    if node.redirect.is_some() {
        return Ok(node);
    }
    reader.at += 1;
    let start = *reader;
    let word = reader.until_space();
    if let Some((literal, child)) = node.literals.iter().find(|(literal, _)| *literal == word) {
        clause.words.push(literal);
        return descend(child, reader, clause, facts);
    }
    let mut furthest = (node.parameters.is_empty()).then(|| unexpected(node, word, reader, start.at));
    for (parameter, child) in &node.parameters {
        let counts = (clause.words.len(), clause.arguments.len());
        *reader = start;
        let error = match read_argument(parameter, reader, facts) {
            Ok(argument) => {
                clause.arguments.push(argument);
                match descend(child, reader, clause, facts) {
                    Ok(end) => return Ok(end),
                    Err(error) => error,
                }
            }
            Err(error) => error,
        };
        clause.words.truncate(counts.0);
        clause.arguments.truncate(counts.1);
        furthest = furthest.filter(|best| best.range.start >= error.range.start).or(Some(error));
    }
    let error = furthest.unwrap_or_else(|| start.error("unexpected text"));
    match suggest::nearest(word, node.literals.iter().map(|(literal, _)| *literal)) {
        Some(meant) if error.range.start == start.at && word.len() > 2 => {
            Err(error.hint(format!("did you mean `{meant}`?")))
        }
        _ => Err(error),
    }
}

fn unexpected(node: &Node, word: &str, reader: &Reader, start: usize) -> ParseError {
    match word {
        "" => reader.error("one space too many"),
        _ if node.literals.is_empty() => reader.error_from(start, "the command should end before this"),
        _ => reader
            .error_from(start, format!("unexpected `{word}`"))
            .hint(suggest::hint(word, node.literals.iter().map(|(l, _)| *l))),
    }
}

fn read_argument(parameter: &Parameter, reader: &mut Reader, facts: &'static Facts) -> Parsed<Argument> {
    let start = reader.at;
    let Parameter { name, parser, options } = *parameter;
    let value = argument::read(reader, parser, options, facts)?;
    if reader.at == start {
        return Err(reader.error(format!("expected <{name}>")));
    }
    if !matches!(reader.peek(), None | Some(' ')) {
        return Err(reader.error(format!("expected a space after <{name}>")));
    }
    Ok(Argument { name, parser, options, value, range: start..reader.at })
}
