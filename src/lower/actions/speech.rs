//! The actions `message`, `actionbar` and `title`.

use twinec_game::nbt::Nbt;

use super::Setting;
use crate::lower::Builder;
use crate::lower::adventure::displays;
use crate::model::actions::Actor;
use crate::model::texts::Text;
use crate::pack::{Command, Selector, Stage, snbt};

fn component(builder: &mut Builder, setting: Setting, path: Option<&str>, text: &Text) -> Nbt {
    let (cx, event) = (builder.cx, setting.event.unwrap_or_default().trim_start_matches("internal/"));
    let by_place = path.map(|path| format!("message.{}", path.trim_start_matches("internal/").replace('/', ".")));
    snbt(&builder.worded(("message", event), by_place, text, |variable| cx.shown(variable)))
}

/// The server tells everyone, and each their own values.
fn to_readers(actor: Actor, has_variables: bool, command: impl FnOnce(&Selector) -> Command) -> Command {
    match actor {
        Actor::Server if has_variables => command(&Selector::itself()).after([Stage::As(Selector::new('a'))]),
        Actor::Server => command(&Selector::new('a')),
        _ => command(&Selector::itself()),
    }
}

pub(super) fn message(builder: &mut Builder, setting: Setting, path: &str, text: &Text, actor: Actor) -> Command {
    let words = component(builder, setting, Some(path), text);
    to_readers(actor, !text.variables.is_empty(), |readers| Command::tell(readers, &words))
}

pub(super) fn actionbar(builder: &mut Builder, setting: Setting, path: &str, text: &Text, actor: Actor) -> Command {
    let words = component(builder, setting, Some(path), text);
    let show = |readers: &Selector| Command::title(readers, "actionbar", &words);
    let Some(hush) = displays::hush(builder.cx) else { return to_readers(actor, !text.variables.is_empty(), show) };
    let lines = [show(&Selector::itself()), hush].map(|command| builder.line(command));
    let call = Command::call(&builder.function(&format!("{path}/show"), lines.into()));
    to_readers(actor, true, |_| call)
}

pub(super) fn title(
    builder: &mut Builder,
    setting: Setting,
    path: &str,
    (title, subtitle): &(Text, Option<Text>),
    actor: Actor,
) -> Command {
    // The game would show the last title's subtitle again.
    let subtitle = subtitle.as_ref().map_or("".into(), |text| component(builder, setting, None, text));
    let parts = [("subtitle", subtitle), ("title", component(builder, setting, None, title))];
    let lines = parts.map(|(part, words)| builder.line(Command::title(&Selector::itself(), part, &words)));
    let call = Command::call(&builder.function(&format!("{path}/show"), lines.into()));
    to_readers(actor, true, |_| call)
}
