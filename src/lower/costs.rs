//! What a pack costs a server while nothing happens, and the entries that are dear by their nature.

use rustc_hash::FxHashMap;
use twinec_game::command::{Clause, Command, Dialect, Filter, Holder, Selector, Start};
use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Report, Span};

use super::{Context, Rendered};
use crate::model::Ticks;
use crate::model::actions::Verb;
use crate::model::events::Occasion;
use crate::model::ores::Deposit;
use crate::pack::{Line, Placed, Resource};

/// More custom blocks than this in each chunk are a warning.
const MOST_ORE_BLOCKS: f64 = 24.0;
/// An event for so many entity types is taken to be for much of a world.
const MANY_KINDS: usize = 5;
/// Deeper calls are not followed.
const DEEPEST: usize = 64;

/// The commands and scans that are sure to run with one player.
#[derive(Clone, Copy, Default)]
struct Cost {
    commands: f64,
    scans: f64,
    /// Whether a hand-written line among them works on every entity there is.
    is_for_all: bool,
}

enum Body<'a> {
    Generated(&'a [Line]),
    Written(&'a Rendered),
}

struct Walk<'a> {
    cx: &'a Context<'a>,
    generated: FxHashMap<&'a Id, &'a [Line]>,
    written: FxHashMap<&'a str, &'a Rendered>,
    known: FxHashMap<Id, Cost>,
    /// The lines that work on every entity.
    for_all: Vec<&'a Span>,
}

/// The line of the build's summary. It follows each clock as far as no condition stands in the way.
pub(super) fn idle(
    cx: &Context,
    clocks: &[(Id, Ticks)],
    resources: &[Placed],
    hand_written: &[Rendered],
    report: &mut Report,
) -> String {
    if clocks.is_empty() {
        return "Idle, it runs no commands".into();
    }
    let generated = resources.iter().filter_map(|each| match &*each.resource {
        Resource::Function(lines) => Some((&each.id, &lines[..])),
        _ => None,
    });
    let written = hand_written.iter().map(|each| (each.path.as_str(), each)).collect();
    let mut walk =
        Walk { cx, generated: generated.collect(), written, known: FxHashMap::default(), for_all: Vec::new() };
    let (mut commands, mut scans) = (0.0, 0.0);
    for (clock, Ticks(period)) in clocks {
        let cost = walk.function(clock, 0);
        commands += cost.commands / f64::from(*period);
        scans += cost.scans / f64::from(*period);
        for span in std::mem::take(&mut walk.for_all).into_iter().filter(|_| *period == 1) {
            let warning = Diagnostic::warning(span, "this works on every loaded entity, on every tick");
            report.push(warning.hint("give `@e` a `type`, a `tag` or a `distance`, or give the event an `every`"));
        }
    }
    let [commands, scans] = [commands, scans].map(|n| (n * 100.0 + 1e-6).floor() / 100.0);
    let plural = |n: f64| if n == 1.0 { "" } else { "s" };
    format!(
        "Idle with one player, it runs at least {commands} command{} and {scans} entity scan{} a tick",
        plural(commands),
        plural(scans)
    )
}

impl<'a> Walk<'a> {
    fn body(&self, id: &Id) -> Option<Body<'a>> {
        let path = || format!("data/{}/function/{}.mcfunction", id.namespace(), id.path());
        let generated = self.generated.get(id).map(|lines| Body::Generated(lines));
        generated.or_else(|| self.written.get(&*path()).map(|file| Body::Written(file)))
    }

    fn function(&mut self, id: &Id, depth: usize) -> Cost {
        if let Some(known) = self.known.get(id) {
            return *known;
        }
        // A function that calls itself counts once.
        self.known.insert(id.clone(), Cost::default());
        let mut cost = Cost::default();
        match self.body(id).filter(|_| depth < DEEPEST) {
            Some(Body::Generated(lines)) => {
                for line in lines {
                    let may_return = self.line(&line.text, &mut cost, depth);
                    self.for_all.extend(std::mem::take(&mut cost.is_for_all).then_some(&line.origin));
                    if may_return {
                        break;
                    }
                }
            }
            Some(Body::Written(written)) => {
                let text = written.file.text();
                let is_command = |line: &&str| !line.is_empty() && !line.starts_with('#');
                // What follows a continued line is no command of its own.
                let mut lines = text.lines().map(str::trim).take_while(|line| !line.ends_with('\\')).filter(is_command);
                lines.find(|line| self.line(line, &mut cost, depth));
            }
            None => {}
        }
        self.known.insert(id.clone(), cost);
        cost
    }

    /// Adds a line's cost, and says whether it may end its function.
    fn line(&mut self, text: &str, cost: &mut Cost, depth: usize) -> bool {
        cost.commands += 1.0;
        let Ok(command) = Command::parse(text, self.cx.facts, Dialect::Function) else {
            return text.contains("return ");
        };
        for clause in &command.clauses {
            for selector in selectors(clause).filter(|selector| selector.start == Start::Entities) {
                cost.scans += 1.0;
                cost.is_for_all |= !is_narrow(selector) && !clause.has("if") && !clause.has("unless");
            }
            if let (["function", ..], Some(IdOrTag::Id(callee))) = (&clause.words[..], clause.get::<&IdOrTag>("name")) {
                let called = self.function(callee, depth + 1);
                cost.commands += called.commands;
                cost.scans += called.scans;
                cost.is_for_all |= called.is_for_all;
            }
            if !is_passed(clause, text) {
                break;
            }
        }
        command.clauses.iter().any(|clause| clause.words[0] == "return")
    }
}

fn selectors(clause: &Clause) -> impl Iterator<Item = &Selector> {
    clause.arguments.iter().filter_map(|argument| match clause.get::<&Holder>(argument.name) {
        Some(Holder::Selector(selector)) => Some(&**selector),
        _ => clause.get::<&Selector>(argument.name),
    })
}

/// Whether it asks for something that few entities have.
fn is_narrow(selector: &Selector) -> bool {
    let is_rare = |(filter, wanted): &(Filter, bool)| *wanted && !matches!(filter, Filter::Nbt(_));
    selector.is_local() || selector.limit == 1 || selector.filters.iter().any(is_rare)
}

/// Whether a stage surely lets the command go on, with every switch on and one player, who is in no game.
fn is_passed(stage: &Clause, line: &str) -> bool {
    let finds_player = |selector: &Selector| {
        matches!(selector.start, Start::Players | Start::Executor)
            && !selector.is_local()
            && selector.filters.is_empty()
    };
    match stage.words[..] {
        ["execute", "unless", "score", ..] => {
            matches!(stage.get::<&Holder>("target"), Some(Holder::Name(name)) if name.starts_with("#off."))
        }
        ["execute", "unless", "predicate"] => {
            line.matches("predicate ").count() == 1 && line.contains(":internal/apart ")
        }
        ["execute", "if" | "unless" | "on", ..] => false,
        _ => selectors(stage).all(finds_player),
    }
}

/// Warns of what is dear in play, though it costs nothing while idle.
pub(super) fn warn_of_entries(cx: &Context, report: &mut Report) {
    for ore in &cx.model.ores.entries {
        let Deposit::Custom { blocks, .. } = &ore.deposit else { continue };
        let count = ore.per_chunk * f64::from(blocks.start() + blocks.end()) / 2.0;
        if count > MOST_ORE_BLOCKS {
            let message =
                format!("this ore puts about {count:.0} custom blocks in each chunk, and those need entities");
            let hint = format!("keep `per_chunk` times the size of a patch to {MOST_ORE_BLOCKS} or less");
            report.push(Diagnostic::warning(&ore.span, message).hint(hint));
        }
    }
    for event in &cx.model.events.entries {
        let Occasion::NewEntity(types) = &event.on else { continue };
        let is_endless = |id: &str| {
            let status = cx.model.statuses.get(id);
            status.is_some_and(|it| it.lasts.is_none() && it.every == Ticks(1) && !it.actions.is_empty())
        };
        for action in event.actions.certain() {
            let Verb::Status(id) = &action.verb else { continue };
            let kinds = types.iter().flat_map(|each| cx.members("entity_type", each));
            if is_endless(id) && kinds.count() >= MANY_KINDS {
                let message =
                    format!("this makes `{id}` act on every such entity, on every tick, for as long as it lives");
                report.push(Diagnostic::warning(&action.span, message).hint("give the status an `every` or a `lasts`"));
            }
        }
    }
}
