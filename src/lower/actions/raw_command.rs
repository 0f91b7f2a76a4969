//! The action `command`.

use twinec_game::command::{self, Dialect};
use twinec_game::compound;
use twinec_report::{Diagnostic, Span};

use crate::lower::Builder;
use crate::pack::{Command, Line};

pub(super) fn command(builder: &mut Builder, path: &str, text: &str, span: &Span) -> Option<Command> {
    if !text.ends_with('\\') {
        return Some(Command::written(text));
    }
    // The game joins a line that ends in a backslash to the next, but leaves a macro's argument as it is.
    let parsed = command::Command::parse(text, builder.cx.facts, Dialect::Function);
    builder.take(parsed.map_err(|error| Diagnostic::error(span, error.message).maybe_hint(error.hint)))?;
    let function = builder.function(path, vec![Line::new(Command::written("$$(command)"), span)]);
    Some(Command::call_with(&function, &compound! { "command" => text }.into()))
}
