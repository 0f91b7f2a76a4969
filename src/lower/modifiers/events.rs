//! What modifiers do in use. All of it starts from advancement triggers, so gear that nobody has costs nothing.

use std::collections::BTreeSet;

use serde_json::json;
use twinec_game::Id;

use super::each_change;
use crate::lower::actions::Setting;
use crate::lower::formula::{Value, Variables};
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, statuses};
use crate::pack::{EntityTest, Line, Predicate, Resource, Trigger};
use crate::spec::tables::{Actions, EventKind, Modifier, Slot};
use crate::spec::{Entry, Spec};

/// Ticks between checks of what a player wears.
pub const CHECK_TICKS: i32 = 16;
/// The decimals that a conditional attribute is added up with.
const PLACES: u32 = 3;
const ARMOR: [Slot; 4] = [Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet];

type Lowered<'a> = (&'a Entry<Modifier>, Variables);
/// The attributes and operations that some `while` uses.
type Totals = BTreeSet<(Id, &'static str)>;

/// Something that happens to the wearer of a piece.
struct Worn {
    name: &'static str,
    actions: fn(&Modifier) -> &Actions,
    /// The clock does the check.
    trigger: Option<Trigger>,
    /// The kind of `[event]` that runs first.
    first: Option<EventKind>,
}

const WORN: [Worn; 4] = [
    Worn { name: "attacked", actions: |it| &it.on_attacked, trigger: Some(Trigger::Attacked), first: None },
    Worn { name: "check", actions: |it| &it.on_check, trigger: None, first: Some(EventKind::GearCheck) },
    Worn { name: "hurt", actions: |it| &it.on_hurt, trigger: Some(Trigger::Hurt), first: Some(EventKind::GearHurt) },
    Worn { name: "kill", actions: |it| &it.on_kill, trigger: Some(Trigger::KilledAny), first: None },
];

/// Whether any modifier does something while it is worn.
pub fn has_worn(spec: &Spec) -> bool {
    let acts = |modifier: &Modifier| WORN.iter().any(|event| is_handled(modifier, event));
    spec.modifiers.entries.iter().any(|entry| acts(entry))
}

fn is_handled(modifier: &Modifier, event: &Worn) -> bool {
    let is_checked = !modifier.states.is_empty() || !modifier.after_check.0.is_empty();
    !(event.actions)(modifier).0.is_empty() || event.trigger.is_none() && is_checked
}

pub fn lower<'a>(builder: &mut Builder<'a>, modifiers: &[Lowered<'a>]) {
    for part in ["number", "slot"] {
        builder.templated(&format!("internal/modifier/{part}"), &format!("modifiers/{part}"), json!({}));
    }
    modifiers
        .iter()
        .for_each(|(entry, variables)| builder.within(&entry.span, |builder| on_hit(builder, entry, variables)));
    if !has_worn(builder.cx.spec) {
        return;
    }
    let mut totals = Totals::new();
    let handled = WORN.map(|event| {
        let handler = |(entry, variables): &Lowered<'a>| {
            let function =
                builder.within(&entry.span, |builder| per_piece(builder, entry, variables, &event, &mut totals));
            json!({ "id": entry.id, "function": function })
        };
        let handlers: Vec<_> = modifiers.iter().filter(|(entry, _)| is_handled(entry, &event)).map(handler).collect();
        (event, handlers)
    });
    let after = |(entry, _): &Lowered<'a>| {
        let path = format!("internal/modifier/{}/after_check", entry.id);
        let function = builder.within(&entry.span, |builder| {
            builder.actions(
                &format!("{path}/do"),
                &statuses::repeated(&entry.after_check.0, CHECK_TICKS),
                Setting::default(),
            )
        })?;
        Some(json!({
            "id": entry.id,
            "function": builder.templated(&path, "modifiers/after", json!({ "id": entry.id, "actions": function })),
        }))
    };
    let after: Vec<_> = modifiers.iter().filter_map(after).collect();
    for (attribute, operation) in &totals {
        builder.record(&format!("{}/{operation}", attribute.short()), &crate::update::WornAttribute(true));
    }
    let modified = builder.modified();
    let wears =
        Predicate::any(ARMOR.map(|slot| Predicate::Entity(EntityTest::Equipped(slot.name(), modified.clone()))).into());
    let mut context =
        json!({ "ticks": CHECK_TICKS, "totals": totals, "after": after, "scale": 1.0 / 10_f64.powi(PLACES as i32) });
    context["wears"] = json!(builder.add("internal/worn/any", Resource::Predicate(wears.clone())));
    for (Worn { name: event, trigger, first, .. }, handlers) in handled {
        let events = builder.cx.spec.events.entries.iter();
        let events = events.filter(|entry| first == Some(entry.on) && !entry.actions.0.is_empty());
        let before: Vec<_> = events.map(|entry| builder.cx.id(&format!("internal/event/{}", entry.id))).collect();
        let piece = builder.templated(
            &format!("internal/worn/{event}/piece"),
            "modifiers/piece",
            json!({ "handlers": handlers }),
        );
        builder.templated(
            &format!("internal/worn/{event}/pieces"),
            "modifiers/pieces",
            json!({ "piece": piece, "before": before, "slots": ARMOR.map(Slot::name) }),
        );
        if let Some(trigger) = trigger {
            let (path, context) = (format!("internal/worn/{event}"), json!({ "event": event }));
            builder.listen_if(&path, "modifiers/event", trigger, Some(wears.clone()), context);
        }
    }
    let is_new = Predicate::all(vec![builder.tagged("wearer").is(false), wears]);
    builder.listen_if(
        "internal/worn/put_on",
        "modifiers/put_on",
        Trigger::Has(modified),
        Some(is_new),
        context.clone(),
    );
    let [.., join, uninstall] = ["clock", "check", "totals", "join", "uninstall"]
        .map(|part| builder.templated(&format!("internal/worn/{part}"), &format!("modifiers/{part}"), context.clone()));
    builder.subscribe(Subscription::Join { function: join, only_first: false });
    builder.subscribe(Subscription::Restore(uninstall));
    builder.subscribe(Subscription::Objective("sum".into()));
}

/// Reads the variables from the record of the piece in hand.
fn load(builder: &mut Builder, variables: &Variables) -> Vec<Line> {
    let variables: Vec<_> = variables.iter().map(|(name, value)| (name, 10_i64.saturating_pow(value.places))).collect();
    builder.render("modifiers/load", json!({ "variables": variables }))
}

fn on_hit(builder: &mut Builder, entry: &Entry<Modifier>, variables: &Variables) {
    if entry.on_hit.0.is_empty() {
        return;
    }
    // The listener in `actions::hits` calls this, and then the actions.
    let lines = [builder.render("modifiers/held", json!({})), load(builder, variables)].concat();
    builder.function(&format!("internal/modifier/{}/held", entry.id), lines);
}

fn per_piece(
    builder: &mut Builder,
    entry: &Entry<Modifier>,
    variables: &Variables,
    event: &Worn,
    totals: &mut Totals,
) -> Id {
    let (ns, path) = (builder.namespace(), format!("internal/modifier/{}/on_{}", entry.id, event.name));
    let (is_check, actions) = (event.trigger.is_none(), (event.actions)(entry));
    let mut lines = load(builder, variables);
    let mut calculation = builder.calculation(&path, variables.clone());
    let value = entry.sum.as_ref().map_or(Value::constant(1), |sum| calculation.value(sum, &sum.span));
    let source = calculation.score_of(&value);
    calculation.push(format!(
        "execute store result score #sum {ns}.var run scoreboard players operation #{} {ns}.sum += {source}",
        entry.id
    ));
    lines.extend(calculation.lines);
    for (state, number) in entry.states.iter().zip(1..).filter(|_| is_check) {
        let path = format!("{path}/while/{number}");
        let mut calculation = builder.calculation(&path, variables.clone());
        for (name, change) in each_change(&state.attributes) {
            let Some(attribute) = calculation.builder.resolve("attribute", name) else { continue };
            let total = format!("#{attribute}/{} {ns}.sum", change.operation);
            calculation.add_to(&total, PLACES, &change.formula, &name.span);
            totals.insert((attribute, change.operation));
        }
        let (body, test) = (calculation.lines, builder.predicate(&state.condition));
        lines.extend(builder.guarded(&path, Some(test), body));
    }
    let actions = if is_check { statuses::repeated(&actions.0, CHECK_TICKS) } else { actions.0.clone() };
    lines.extend(builder.action_lines(&path, &actions, Setting::default()));
    lines.extend(
        (is_check && !entry.after_check.0.is_empty())
            .then(|| builder.line(format!("tag @s add {ns}.wore.{}", entry.id))),
    );
    builder.function(&path, lines)
}
