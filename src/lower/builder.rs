//! Collects what one spec entry turns into.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Report, Span};

use super::Context;
use super::runtime::Subscription;
use crate::lock::{Record, Recorded};
use crate::pack::{Advancement, Command, Criterion, Line, Placed, Predicate, Range, Resource, Rewards, Trigger};

#[derive(Default)]
pub(crate) struct Output {
    pub(super) resources: Vec<Placed>,
    pub(super) translations: Vec<(String, String)>,
    pub(super) subscriptions: Vec<Subscription>,
    pub(super) records: Vec<Recorded>,
    pub(super) report: Report,
}

impl Output {
    pub(crate) fn join(mut self, other: Self) -> Self {
        self.resources.extend(other.resources);
        self.translations.extend(other.translations);
        self.subscriptions.extend(other.subscriptions);
        self.records.extend(other.records);
        self.report.extend(other.report);
        self
    }

    /// Gives an operator a switch for a system's clocks and its handlers of new entities.
    pub(crate) fn switched(mut self, name: &'static str, label: &str) -> Self {
        let stops = |each: &Subscription| matches!(each, Subscription::Clock { .. } | Subscription::NewEntity { .. });
        if self.subscriptions.iter().any(stops) {
            let wrap = |each| if stops(&each) { Subscription::Switched(name, Box::new(each)) } else { each };
            self.subscriptions = self.subscriptions.into_iter().map(wrap).collect();
            self.subscriptions.push(Subscription::Switch { name: name.into(), label: label.into(), when_off: None });
        }
        self
    }
}

pub(super) struct Builder<'a> {
    pub cx: &'a Context<'a>,
    /// The entry being lowered.
    pub origin: &'a Span,
    output: Output,
}

impl<'a> Builder<'a> {
    pub(super) fn run(cx: &'a Context<'a>, origin: &'a Span, lower: impl FnOnce(&mut Self)) -> Output {
        Self::run_onto(Output::default(), cx, origin, lower)
    }

    pub(super) fn run_onto(
        output: Output,
        cx: &'a Context<'a>,
        origin: &'a Span,
        lower: impl FnOnce(&mut Self),
    ) -> Output {
        let mut builder = Self { cx, origin, output };
        lower(&mut builder);
        builder.output
    }

    /// Lowers another entry, so that its resources and errors point at it.
    pub(super) fn within<T>(&mut self, origin: &'a Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let result = lower(self);
        self.origin = outer;
        result
    }

    /// Looks something up whose errors are reported elsewhere.
    pub(super) fn quietly<T>(&self, look: impl FnOnce(&mut Self) -> T) -> T {
        look(&mut Self { cx: self.cx, origin: self.origin, output: Output::default() })
    }

    pub(super) fn line(&self, command: Command) -> Line {
        Line::new(command, self.origin)
    }

    /// What a selector's `type` takes for these: the only one, or a new tag.
    pub(super) fn entity_type(&mut self, path: &str, types: Vec<IdOrTag>) -> IdOrTag {
        if let [only] = &types[..] { only.clone() } else { IdOrTag::Tag(self.tag("entity_type", path, types)) }
    }

    /// A hidden advancement whose reward is the template, which revokes it again.
    pub(super) fn listen(&mut self, path: &str, template: &str, trigger: Trigger, context: impl Serialize) {
        self.listen_if(path, template, trigger, None, context);
    }

    pub(super) fn listen_if(
        &mut self,
        path: &str,
        template: &str,
        trigger: Trigger,
        player: Option<Predicate>,
        context: impl Serialize,
    ) {
        #[derive(Serialize)]
        struct Listener<T> {
            #[serde(flatten)]
            context: T,
            advancement: Id,
        }
        self.templated(path, template, Listener { context, advancement: self.cx.id(path) });
        self.on_trigger_if(path, path.rsplit('/').next().unwrap_or(path), trigger, player);
    }

    /// The tags of an entity that only the pack should touch, and that the scan for new entities passes over.
    pub(super) fn own_tags<T: AsRef<str>, I: IntoIterator<Item = T>>(&self, names: I) -> std::vec::IntoIter<String> {
        let mut tags: Vec<_> = names.into_iter().map(|name| self.cx.entity_tag(name.as_ref())).collect();
        tags.extend([self.cx.entity_tag("seen"), "smithed.entity".into(), "smithed.strict".into()]);
        tags.into_iter()
    }

    /// A command whose result is a number in the range. The game's `random` refuses a range of one.
    pub(super) fn roll(&mut self, range: Range) -> Command {
        if range.start() < range.end() { Command::random(range) } else { self.constant(*range.start()).get() }
    }

    pub(super) fn namespace(&self) -> &'a str {
        self.cx.model.namespace()
    }

    /// Adds a resource in the pack's namespace.
    pub(super) fn add(&mut self, path: &str, resource: Resource) -> Id {
        self.add_as(self.cx.id(path), resource)
    }

    pub(super) fn add_as(&mut self, id: Id, resource: Resource) -> Id {
        self.output.resources.push(Placed {
            id: id.clone(),
            resource: Box::new(resource),
            origin: self.origin.clone(),
        });
        id
    }

    pub(super) fn function(&mut self, path: &str, lines: Vec<Line>) -> Id {
        self.add(path, Resource::Function(lines))
    }

    /// Adds the functions of a template that holds several. A line `== path` starts each.
    pub(super) fn functions(&mut self, template: &str, context: impl Serialize) {
        let mut lines = self.render(template, context).into_iter().peekable();
        while let Some(heading) = lines.next() {
            let body = std::iter::from_fn(|| lines.next_if(|line| !line.text.starts_with("== "))).collect();
            self.function(heading.text.strip_prefix("== ").unwrap_or(&heading.text), body);
        }
    }

    /// An advancement that nobody sees. It calls the function of its own path, which revokes it again.
    pub(super) fn on_trigger(&mut self, path: &str, triggers: Vec<Trigger>) {
        let criterion = |(trigger, number): (_, i32)| Criterion::new(number.to_string(), trigger);
        self.hidden_advancement(path, triggers.into_iter().zip(1..).map(criterion).collect());
    }

    /// A hidden advancement like that of [`Self::on_trigger`], for players who pass a test.
    pub(super) fn on_trigger_if(&mut self, path: &str, name: &str, trigger: Trigger, player: Option<Predicate>) {
        self.hidden_advancement(path, vec![Criterion { name: name.into(), trigger, player }]);
    }

    pub(super) fn hidden_advancement(&mut self, path: &str, criteria: Vec<Criterion>) {
        let rewards = Rewards { function: Some(self.cx.id(path)), ..Rewards::default() };
        self.add(path, Resource::Advancement(Box::new(Advancement { criteria, rewards, ..Advancement::default() })));
    }

    pub(super) fn tag(&mut self, registry: &'static str, path: &str, members: Vec<IdOrTag>) -> Id {
        self.add(path, Resource::Tag { registry, members, required: true })
    }

    /// Adds to a tag of the game's, which merges it with every other pack's additions.
    pub(super) fn join_tag(&mut self, registry: &'static str, tag: Id, member: &Id) {
        self.add_as(tag, Resource::Tag { registry, members: vec![IdOrTag::Id(member.clone())], required: true });
    }

    pub(super) fn subscribe(&mut self, subscription: Subscription) {
        self.output.subscriptions.push(subscription);
    }

    /// Notes in the lock that worlds may have this from now on. It replaces the line of the same key.
    pub(super) fn record<T: Record>(&mut self, key: &str, value: &T) {
        self.take(self.cx.model.lock.get::<T>(key));
        let line = self.take(Recorded::new(key, value, self.origin));
        self.output.records.extend(line);
    }

    /// What earlier builds recorded, whether or not the spec still has it.
    pub(super) fn recorded<T: Record>(&mut self) -> BTreeMap<String, T> {
        self.cx.model.lock.rows().filter_map(|row| self.take(row)).collect()
    }

    /// A text component that a resource pack can translate, and that reads the same without one.
    pub(super) fn text(&mut self, kind: &str, name: &str, text: &str) -> Value {
        // The game rewrites `%d` and `%f` in language files, even after an escaped `%`.
        let is_rewritten = |rest: &str| {
            rest.trim_start_matches(|c: char| c.is_ascii_digit() || ".$".contains(c)).starts_with(['d', 'f'])
        };
        if text.is_empty() || text.split('%').skip(1).any(is_rewritten) {
            return json!({ "text": text });
        }
        self.translation(kind, name, text.replace('%', "%%"))
    }

    /// `text` is in the form of a language file, where `%s` stands for an argument.
    pub(super) fn translation(&mut self, kind: &str, name: &str, text: String) -> Value {
        let key = format!("{kind}.{}.{}", self.namespace(), name.replace('/', "."));
        self.output.translations.push((key.clone(), text.clone()));
        json!({ "translate": key, "fallback": text })
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.output.report.push(diagnostic);
    }

    pub(super) fn error(&mut self, span: &Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    pub(super) fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        self.output.report.take(result)
    }
}
