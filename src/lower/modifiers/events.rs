//! What modifiers do in use. All of it starts from advancement triggers, so gear that nobody has costs nothing.

use std::collections::BTreeSet;

use twinec_game::Id;

use super::former::WornAttribute;
use crate::lower::actions::Setting;
use crate::lower::formula::Variables;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, values};
use crate::model::actions::Actions;
use crate::model::events::Occasion;
use crate::model::formula::Operation;
use crate::model::mobs::Slot;
use crate::model::modifiers::Modifier;
use crate::model::{Entry, Model, Ticks};
use crate::pack::{Command, EntityTest, Line, Predicate, Resource, Trigger};

/// The time between checks of what a player wears.
pub(crate) const CHECK_PERIOD: Ticks = Ticks(16);
/// The decimals that a conditional attribute is added up with.
const PLACES: u32 = 3;

type Lowered<'a> = (&'a Entry<Modifier>, Variables);
/// The attributes and operations that some `while` uses.
type Totals = BTreeSet<(Id, &'static str)>;

/// Something that happens to the wearer of a piece.
struct Worn {
    name: &'static str,
    actions: fn(&Modifier) -> &Actions,
    /// `None` for the check, which the clock does.
    trigger: Option<Trigger>,
    /// The kind of `[event]` that runs first.
    first: Option<Occasion>,
}

const WORN: [Worn; 4] = [
    Worn { name: "attacked", actions: |it| &it.on_attacked, trigger: Some(Trigger::Attacked), first: None },
    Worn { name: "check", actions: |it| &it.on_check, trigger: None, first: Some(Occasion::GearCheck) },
    Worn { name: "hurt", actions: |it| &it.on_hurt, trigger: Some(Trigger::Hurt), first: Some(Occasion::GearHurt) },
    Worn { name: "kill", actions: |it| &it.on_kill, trigger: Some(Trigger::KilledAny), first: None },
];

/// Whether any modifier does something while it is worn.
pub(crate) fn has_worn(model: &Model) -> bool {
    model.modifiers.all.entries.iter().any(|modifier| WORN.iter().any(|event| is_handled(modifier, event)))
}

fn is_handled(modifier: &Modifier, event: &Worn) -> bool {
    let is_checked = !modifier.states.is_empty() || !modifier.after_check.is_empty();
    !(event.actions)(modifier).is_empty() || event.trigger.is_none() && is_checked
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, modifiers: &[Lowered<'a>]) {
    let cx = builder.cx;
    for part in ["number", "slot"] {
        builder.templated(&format!("internal/modifier/{part}"), &format!("modifiers/{part}"), ());
    }
    for (entry, variables) in modifiers.iter().filter(|(entry, _)| !entry.on_hit.is_empty()) {
        // The listener in `actions::hits` calls this, and then the actions.
        builder.within(&entry.span, |builder| {
            let lines = [builder.render("modifiers/held", ()), load(builder, variables)].concat();
            builder.function(&format!("internal/modifier/{}/held", entry.id), lines);
        });
    }
    if !has_worn(cx.model) {
        return;
    }
    let mut totals = Totals::new();
    let handled = WORN.map(|event| {
        let handler = |(entry, variables): &Lowered<'a>| {
            let function =
                builder.within(&entry.span, |builder| per_piece(builder, entry, variables, &event, &mut totals));
            values! { id: &entry.id, function }
        };
        let handlers: Vec<_> = modifiers.iter().filter(|(entry, _)| is_handled(entry, &event)).map(handler).collect();
        (event, handlers)
    });
    let after = |(entry, _): &Lowered<'a>| {
        let (id, path) = (&entry.id, format!("internal/modifier/{}/after_check", entry.id));
        let repeated = entry.after_check.every(CHECK_PERIOD);
        let actions = builder.within(&entry.span, |builder| builder.actions(&format!("{path}/do"), &repeated))?;
        Some(values! { id, function: builder.templated(&path, "modifiers/after", values! { id, actions }) })
    };
    let after: Vec<_> = modifiers.iter().filter_map(after).collect();
    for (attribute, operation) in &totals {
        builder.record(&format!("{}/{operation}", attribute.short()), &WornAttribute(true));
    }
    let is_modified = |slot: Slot| Predicate::Entity(EntityTest::Equipped(slot.name(), cx.modified()));
    let wears = Predicate::any(Slot::ARMOR.map(is_modified).into());
    let context = values! {
        ticks: CHECK_PERIOD,
        totals,
        after,
        scale: 1.0 / 10_f64.powi(PLACES as i32),
        wears: builder.add("internal/worn/any", Resource::Predicate(wears.clone())),
    };
    for (Worn { name: event, trigger, first, .. }, handlers) in handled {
        let events = cx.model.events.entries.iter();
        let events = events.filter(|entry| first.as_ref() == Some(&entry.on) && !entry.actions.is_empty());
        let before: Vec<_> = events.map(|entry| cx.id(&format!("internal/event/{}", entry.id))).collect();
        let path = format!("internal/worn/{event}");
        let piece = builder.templated(&format!("{path}/piece"), "modifiers/piece", values! { handlers });
        let slots = Slot::ARMOR.map(Slot::name);
        builder.templated(&format!("{path}/pieces"), "modifiers/pieces", values! { piece, before, slots });
        if let Some(trigger) = trigger {
            builder.listen_if(&path, "modifiers/event", trigger, Some(wears.clone()), values! { event });
        }
    }
    let is_new = Predicate::all(vec![cx.tagged("wearer").is(false), wears]);
    builder.listen_if("internal/worn/put_on", "modifiers/put_on", Trigger::Has(cx.modified()), Some(is_new), &context);
    let [.., load, join, uninstall] = ["clock", "check", "totals", "forget", "forget_all", "join", "uninstall"]
        .map(|part| builder.templated(&format!("internal/worn/{part}"), &format!("modifiers/{part}"), &context));
    builder.subscribe(Subscription::Load(load));
    builder.subscribe(Subscription::Join { function: join, only_first: false });
    builder.subscribe(Subscription::Restore(uninstall));
}

/// Reads the variables from the record of the piece in hand.
fn load(builder: &mut Builder, variables: &Variables) -> Vec<Line> {
    let rolls = variables.iter().map(|(name, roll)| {
        values! { key: super::record_key(name), score: roll.score.to_string(), scale: 10_i64.saturating_pow(roll.places) }
    });
    builder.render("modifiers/load", values! { rolls: Vec::from_iter(rolls) })
}

fn per_piece(
    builder: &mut Builder,
    entry: &Entry<Modifier>,
    variables: &Variables,
    event: &Worn,
    totals: &mut Totals,
) -> Id {
    let (cx, path) = (builder.cx, format!("internal/modifier/{}/on_{}", entry.id, event.name));
    let (is_check, actions) = (event.trigger.is_none(), (event.actions)(entry));
    let mut lines = [load(builder, variables), builder.render("modifiers/summed", values! { id: &entry.id })].concat();
    let mut calculation = builder.calculation(&path, variables.clone());
    let value = calculation.value(&entry.sum, &entry.sum.span);
    let added = cx.shared_score(&entry.id, "sum").apply(Operation::Add, &calculation.score_of(&value));
    calculation.push(cx.user_variable("sum").store(added));
    lines.extend(calculation.lines);
    for (state, number) in entry.states.iter().zip(1..).filter(|_| is_check) {
        let path = format!("{path}/while/{number}");
        let mut calculation = builder.calculation(&path, variables.clone());
        for (attribute, change) in &state.attributes {
            let total = cx.shared_score(&format!("{}/{}", attribute.value, change.operation), "sum");
            calculation.add_to(&total, PLACES, &change.formula, &attribute.span);
            totals.insert((attribute.value.clone(), change.operation));
        }
        let body = calculation.lines;
        lines.extend(builder.guarded(&path, Some(cx.predicate(&state.condition)), body));
    }
    let actions = if is_check { &actions.every(CHECK_PERIOD) } else { actions };
    lines.extend(builder.action_lines(Setting::default(), &path, actions));
    if is_check && !entry.after_check.is_empty() {
        lines.push(builder.line(Command::add_tag(&cx.entity_tag(&format!("wore.{}", entry.id)))));
    }
    builder.function(&path, lines)
}
