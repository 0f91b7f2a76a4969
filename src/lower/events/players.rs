//! Events of what players do, and of what befalls them.

use twinec_game::{Id, IdOrTag};

use crate::lower::runtime::{Gathered, Shared, Subscription};
use crate::lower::{Builder, Context, values};
use crate::model::events::Occasion;
use crate::model::{SECOND, Ticks};
use crate::pack::{Command, Selector, Stage, Trigger};

impl Context<'_> {
    pub(crate) fn killed(&self, prey: &[IdOrTag]) -> Trigger {
        if prey.is_empty() { Trigger::KilledAny } else { Trigger::KilledSuch(self.is_any_of(prey)) }
    }
}

pub(super) fn on_trigger(builder: &mut Builder, function: &Id, trigger: Trigger, stages: Vec<Stage>) {
    let run = Command::call(function).after(stages);
    builder.listen(&format!("{}/heard", function.path()), "events/heard", trigger, values! { run });
}

pub(super) fn on_command(builder: &mut Builder, id: &str, function: &Id) {
    let (cx, objective) = (builder.cx, builder.cx.user_score(id).objective);
    let [heard, offer] = ["heard", "offer"].map(|part| cx.id(&format!("{}/{part}", function.path())));
    builder.functions("events/command", values! { path: function.path(), objective: &objective });
    builder.subscribe(Subscription::when_scoring(vec![objective], heard));
    builder.subscribe(Subscription::Join { function: offer.clone(), only_first: false });
    // `trigger … add 0` locks it, and changes nothing that could be seen.
    builder.subscribe(Subscription::Clock { period: Ticks(SECOND), function: offer, as_players: true });
}

pub(crate) fn lower_deaths(builder: &mut Builder, asked: &Gathered) {
    let cx = builder.cx;
    let [deaths, events] = [Occasion::Death, Occasion::Respawn].map(|on| super::functions(cx, &on));
    // The events find the player at their checkpoint.
    let checkpoint = asked.shared.contains(&Shared::Checkpoints).then(|| cx.id("internal/checkpoint/respawned"));
    let respawns: Vec<_> = checkpoint.into_iter().chain(events).collect();
    let has_dialogs = !cx.model.adventure.dialogs.entries.is_empty();
    if deaths.is_empty() && respawns.is_empty() && !has_dialogs {
        return;
    }
    let scoring = |names: &[&str]| Selector::new('a').scoring(&Vec::from_iter(names.iter().map(|it| cx.objective(it))));
    builder.subscribe(Subscription::Poll { players: scoring(&["map.deaths"]), function: cx.id("internal/died") });
    if !respawns.is_empty() {
        let players = scoring(&["map.dead", "alive"]);
        builder.subscribe(Subscription::Poll { players, function: cx.id("internal/respawned") });
    }
    builder.functions("events/deaths", values! { deaths, respawns, has_dialogs });
}
