//! The action `command`, which must stay one command on one line.

use twinec_game::command::{Command, Dialect};
use twinec_game::nbt::Nbt;
use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::pack::Line;
use crate::spec::values::Name;

pub fn command(builder: &mut Builder, path: &str, written: &Name) -> Option<String> {
    let is_blank = |c: char| c.is_whitespace() || c.is_control();
    let text = written.trim_matches(is_blank).trim_start_matches('/').trim_start_matches(is_blank);
    let hint = match text.chars().next() {
        Some('#') => "the game would take this for a comment",
        Some('$') => "an action has no macro arguments; put the macro in a function, and call that",
        Some(_) if !text.contains(['\n', '\r']) => {
            return if text.ends_with('\\') {
                through_a_macro(builder, path, text, written)
            } else {
                Some(text.into())
            };
        }
        _ => "put several in a function, and `run` it",
    };
    builder.report(Diagnostic::error(&written.span, "expected one command").hint(hint));
    None
}

/// The game joins a line that ends in a backslash to the next, but leaves a macro's argument as it is.
fn through_a_macro(builder: &mut Builder, path: &str, text: &str, written: &Name) -> Option<String> {
    let parsed = Command::parse(text, builder.cx.facts, Dialect::Function);
    builder.take(parsed.map_err(|error| Diagnostic::error(&written.span, error.message).maybe_hint(error.hint)))?;
    let function = builder.function(path, vec![Line { text: "$$(command)".into(), origin: written.span.clone() }]);
    Some(format!("function {function} {{command:{}}}", Nbt::from(text)))
}
