//! Collects what one spec entry turns into.

use serde_json::{Value, json};

use super::Context;
use super::runtime::Subscription;
use crate::game::{Id, IdOrTag};
use crate::pack::{Line, Placed, Resource};
use crate::report::{Diagnostic, Report, Span};
use crate::spec::values::{Name, Strings};

#[derive(Default)]
pub struct Output {
    pub resources: Vec<Placed>,
    pub translations: Vec<(String, String)>,
    pub subscriptions: Vec<Subscription>,
    pub report: Report,
}

impl Output {
    pub fn join(mut self, other: Self) -> Self {
        self.resources.extend(other.resources);
        self.translations.extend(other.translations);
        self.subscriptions.extend(other.subscriptions);
        self.report.extend(other.report);
        self
    }
}

pub struct Builder<'a> {
    pub cx: &'a Context<'a>,
    /// The entry being lowered.
    pub origin: &'a Span,
    output: Output,
}

impl<'a> Builder<'a> {
    pub fn run(cx: &'a Context<'a>, origin: &'a Span, lower: impl FnOnce(&mut Self)) -> Output {
        let mut builder = Self { cx, origin, output: Output::default() };
        lower(&mut builder);
        builder.output
    }

    pub fn namespace(&self) -> &'a str {
        self.cx.names.namespace
    }

    /// Adds a resource in the pack's namespace.
    pub fn add(&mut self, path: &str, resource: Resource) -> Id {
        self.add_as(self.cx.id(path), resource)
    }

    pub fn add_as(&mut self, id: Id, resource: Resource) -> Id {
        self.output.resources.push(Placed { id: id.clone(), resource, origin: self.origin.clone() });
        id
    }

    pub fn function(&mut self, path: &str, lines: Vec<Line>) -> Id {
        self.add(path, Resource::Function(lines))
    }

    pub fn tag(&mut self, registry: &'static str, path: &str, members: Vec<IdOrTag>) -> Id {
        self.add(path, Resource::Tag { registry, members, required: true })
    }

    pub fn subscribe(&mut self, subscription: Subscription) {
        self.output.subscriptions.push(subscription);
    }

    /// A text component that a resource pack can translate, and that reads the same without one.
    pub fn text(&mut self, kind: &str, name: &str, text: &str) -> Value {
        // The game rewrites `%d` and `%f` in language files, even after an escaped `%`.
        let is_rewritten = |rest: &str| {
            rest.trim_start_matches(|c: char| c.is_ascii_digit() || ".$".contains(c)).starts_with(['d', 'f'])
        };
        if text.is_empty() || text.split('%').skip(1).any(is_rewritten) {
            return json!({ "text": text });
        }
        let (key, text) = (format!("{kind}.{}.{}", self.namespace(), name.replace('/', ".")), text.replace('%', "%%"));
        self.output.translations.push((key.clone(), text.clone()));
        json!({ "translate": key, "fallback": text })
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.output.report.push(diagnostic);
    }

    pub fn error(&mut self, span: &Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        self.output.report.take(result)
    }

    pub fn resolve(&mut self, registry: &str, name: &Name) -> Option<Id> {
        self.take(self.cx.names.id(registry, name))
    }

    /// The ids and tags that resolve; the others are reported.
    pub fn resolve_all(&mut self, registry: &str, names: &Strings) -> Vec<IdOrTag> {
        names.0.iter().filter_map(|name| self.take(self.cx.names.id_or_tag(registry, name))).collect()
    }
}
