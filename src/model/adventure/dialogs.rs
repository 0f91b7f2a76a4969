//! `[dialog.*]`

use rustc_hash::FxHashSet;
use twinec_game::Id;
use twinec_report::Diagnostic;

use super::{HandWritten, Use};
use crate::model::actions::{Actions, Actor, Verb};
use crate::model::conditions::Condition;
use crate::model::texts::Text;
use crate::model::{Name, Resolver, Table, title_case};
use crate::spec::tables as spec;

/// One score has a bit for each.
const MOST_BUTTONS: usize = 30;

pub(crate) struct Dialog {
    pub title: Text,
    pub paragraphs: Vec<Text>,
    pub buttons: Vec<Button>,
}

pub(crate) struct Button {
    pub label: Text,
    pub condition: Option<Condition>,
    pub costs: Vec<(Id, i32)>,
    pub actions: Actions,
    pub dialog: Option<String>,
}

pub(super) fn resolve(resolver: &mut Resolver, dialog: spec::Dialog) -> Option<Dialog> {
    if let Some(extra) = dialog.buttons.0.get(MOST_BUTTONS) {
        let error = Diagnostic::error(&extra.label.span, format!("a dialog can have {MOST_BUTTONS} buttons"));
        resolver.push(error.hint("let one of them open another dialog"));
        return None;
    }
    resolver.event_texts.clear();
    resolver.event_texts.insert("title".into(), String::new());
    let title = dialog.title.unwrap_or_else(|| resolver.name(title_case(&resolver.entry)));
    let paragraphs = dialog.text.0.iter().map(|text| resolver.event_text(text)).collect();
    let labels: Vec<_> = dialog.buttons.0.iter().map(|button| resolver.event_text(&button.label)).collect();
    let title = Text { key: "title".into(), ..resolver.event_text(&title) };
    let buttons = dialog.buttons.0.into_iter().zip(labels).map(|(written, label)| button(resolver, written, label));
    Some(Dialog { title, paragraphs, buttons: buttons.collect() })
}

fn button(resolver: &mut Resolver, button: spec::Button, label: Text) -> Button {
    let mut costs = indexmap::IndexMap::<Id, i32>::new();
    for (name, count) in &button.costs {
        resolver.item_to_take(name).into_iter().for_each(|item| *costs.entry(item).or_default() += count.0);
    }
    let condition = resolver.optional_condition(button.condition);
    condition.iter().for_each(|condition| resolver.check_subject(condition, Actor::Player, &button.label.span));
    Button {
        label,
        condition,
        costs: costs.into_iter().collect(),
        actions: resolver.actions(button.actions, Actor::Player),
        dialog: button.dialog.and_then(|name| resolver.dialog_to_open(&name)),
    }
}

impl Resolver<'_> {
    pub(crate) fn dialog_to_open(&mut self, name: &Name) -> Option<String> {
        self.uses.push(Use::Opens(name.value.clone()));
        self.entry_of("`[dialog]`", name)
    }
}

/// `uses` are those outside all dialogs.
pub(super) fn check_reached(resolver: &mut Resolver, dialogs: &Table<Dialog>, uses: &[Use], written: &HandWritten) {
    let opened = uses.iter().filter_map(|it| if let Use::Opens(id) = it { Some(id) } else { None });
    let called = dialogs.entries.iter().map(|dialog| &dialog.id).filter(|id| written.has(&format!("dialog/{id}")));
    let (mut open, mut reached): (Vec<_>, _) = (opened.chain(called).collect(), FxHashSet::default());
    while let Some(id) = open.pop() {
        for button in dialogs.get(id).filter(|_| reached.insert(id)).into_iter().flat_map(|dialog| &dialog.buttons) {
            let by_actions =
                button.actions.verbs().filter_map(|it| if let Verb::Dialog(id) = it { Some(id) } else { None });
            open.extend(by_actions.chain(&button.dialog));
        }
    }
    for dialog in dialogs.entries.iter().filter(|dialog| !reached.contains(&dialog.id)) {
        let error = Diagnostic::error(&dialog.span, format!("no player can reach the dialog `{}`", dialog.id));
        resolver.push(error.hint(format!("give an NPC, a button or an action `dialog = \"{}\"`", dialog.id)));
    }
}
