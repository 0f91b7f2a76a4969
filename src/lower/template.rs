//! Renders templates, and remembers which template line made each output line.

use std::sync::{Arc, LazyLock};

use minijinja::value::{Serde, ValueKind, merge_maps};
use minijinja::{Environment, ErrorKind, OutputSpanKind, UndefinedBehavior, Value};
use rust_embed::Embed;
use rustc_hash::FxHashMap;
use serde::Serialize;
use twinec_common::limits;
use twinec_game::Id;
use twinec_report::{Diagnostic, Source, Span};

use super::Builder;
use crate::pack::Line;

/// A template's context that is not worth a type of its own name: a struct with these fields, each as in a struct's
/// literal.
macro_rules! values {
    ($($field:ident $(: $value:expr)?),+ $(,)?) => {{
        #[expect(non_camel_case_types, reason = "each field's type is named after it")]
        struct Values<$($field),+> {
            $($field: $field),+
        }
        #[expect(non_camel_case_types)]
        impl<$($field: serde::Serialize),+> serde::Serialize for Values<$($field),+> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let mut fields = serializer.serialize_map(None)?;
                $(fields.serialize_entry(stringify!($field).trim_start_matches("r#"), &self.$field)?;)+
                fields.end()
            }
        }
        Values { $($field $(: $value)?),+ }
    }};
}
pub(super) use values;

/// A debug build reads these from the checkout, so that editing a template needs no compiling.
#[derive(Embed)]
#[folder = "templates"]
struct Templates;

/// The embedded templates, compiled on first use, and their sources.
static BUILT_IN: LazyLock<(Environment, FxHashMap<String, Arc<Source>>)> = LazyLock::new(|| {
    let files = Templates::iter().filter_map(|path| {
        let name = format!("templates/{path}");
        Some((name.clone(), Source::new(name, str::from_utf8(&Templates::get(&path)?.data).ok()?)))
    });
    let sources: FxHashMap<_, _> = files.collect();
    let (mut environment, loadable) = (environment(), sources.clone());
    environment.set_loader(move |name| Ok(loadable.get(name).map(|source| source.text.clone())));
    (environment, sources)
});

/// Compiles the templates that nearly every pack uses, for a core that is idle while the spec is read.
pub(crate) fn warm_up() {
    let (environment, sources) = &*BUILT_IN;
    let common =
        sources.keys().filter(|name| name.starts_with("templates/server/") || name.starts_with("templates/runtime/"));
    common.for_each(|name| drop(environment.get_template(name)));
}

pub(super) fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // Only so does an error name the value that is undefined.
    environment.set_debug(true);
    environment.set_fuel(Some(limits::TEMPLATE_STEPS));
    environment.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
    let mut syntax = minijinja::syntax::SyntaxConfig::builder();
    if let Ok(syntax) = syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build() {
        environment.set_syntax(syntax);
    }
    // The default is Python's `True`, which the game does not read.
    environment.set_formatter(|out, state, value| match value.kind() {
        ValueKind::Bool => Ok(out.write_str(if value.is_true() { "true" } else { "false" })?),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment
}

/// The text, and for each of its lines the template line that began it.
pub(super) fn render(
    template: &minijinja::Template,
    source: &Arc<Source>,
    context: Value,
) -> Result<(String, Vec<Span>), Diagnostic> {
    let (text, spans) = template.render_with_spans(context).map_err(|error| failure(&error, source))?;
    if text.len() as u64 > limits::TEXT_FILE {
        let message = format!("this template makes more text than the limit of {}", limits::size(limits::TEXT_FILE));
        return Err(Diagnostic::error(&source.span(0..0).line(), message));
    }
    let mut at = 0;
    let origins = text.split_inclusive('\n').map(|line| {
        let span = spans.get(spans.partition_point(|span| span.output_range().end <= at));
        let start = span.map_or(0, |span| match span.kind() {
            OutputSpanKind::Expression => span.source_range().start,
            _ => span.source_range().start + at.saturating_sub(span.output_range().start),
        });
        at += line.len();
        source.span(start..start).line()
    });
    let origins = origins.collect();
    Ok((text, origins))
}

pub(super) fn failure(error: &minijinja::Error, source: &Arc<Source>) -> Diagnostic {
    let message = match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => format!("this template does not finish in {} steps", limits::TEMPLATE_STEPS),
        (ErrorKind::InvalidOperation, Some(detail)) => detail.into(),
        (kind, Some(detail)) => format!("{kind}: {detail}"),
        (kind, None) => kind.to_string(),
    };
    Diagnostic::error(&source.span(error.range().unwrap_or(0..0)), message)
}

impl Builder<'_> {
    /// The commands of `templates/<name>.mcfunction.j2`. The context is a struct, or `()` for none. The
    /// template also sees the namespace and the pack's symbols.
    pub(super) fn render(&mut self, name: &str, context: impl Serialize) -> Vec<Line> {
        self.render_value(name, merge_maps([self.cx.globals.clone(), Serde(context).into()]))
    }

    fn render_value(&mut self, name: &str, context: Value) -> Vec<Line> {
        let (environment, sources) = &*BUILT_IN;
        let name = format!("templates/{name}.mcfunction.j2");
        let source = sources.get(&name).cloned().unwrap_or_else(|| Source::new(&name, ""));
        let template = environment.get_template(&name).map_err(|error| failure(&error, &source));
        let (text, origins) =
            self.take(template.and_then(|template| render(&template, &source, context))).unwrap_or_default();
        let lines = text.lines().zip(origins).filter(|(text, _)| !text.trim().is_empty());
        lines.map(|(text, origin)| Line { text: text.trim().into(), origin }).collect()
    }

    /// Adds the function at `path`, made from a template.
    pub(super) fn templated(&mut self, path: &str, template: &str, context: impl Serialize) -> Id {
        let lines = self.render(template, context);
        self.function(path, lines)
    }
}
