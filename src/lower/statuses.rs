//! `[status.*]`: something that keeps happening to one entity. It rides on the scan for new entities, so it needs
//! no scan of its own, and goes on when its chunk loads again.

use serde_json::json;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::actions::Setting;
use super::builder::Output;
use super::runtime::Subscription;
use super::{Builder, Context};
use crate::spec::tables::Action;
use crate::spec::values::{Int, Spanned};

/// Night Vision flashes while it has no more than this left (`GameRenderer.getNightVisionScale`).
const FLASHING_SECONDS: i32 = 10;

/// For these the game takes the time as a number of ticks, and acts on each (`EffectCommands.giveEffect`).
pub fn is_instant(effect: &Id) -> bool {
    matches!(effect.short(), "instant_health" | "instant_damage" | "saturation")
}

/// The actions for something that runs every `period` ticks. Night Vision that would last from one time to the next
/// is given for long enough never to flash.
pub fn repeated(actions: &[Action], period: i32) -> Vec<Action> {
    let gap = period / 20 + 1;
    let steady = |action: &Action| {
        let seconds = action.seconds.as_ref().map_or(FLASHING_SECONDS, |seconds| seconds.0);
        let is_night_vision = |name: &&Spanned<String>| name.trim_start_matches("minecraft:") == "night_vision";
        match action.effect.as_ref().filter(is_night_vision) {
            Some(name) if seconds * 20 >= period => {
                let value = Int(seconds.max(FLASHING_SECONDS + gap).min(1_000_000));
                Action { seconds: Some(Spanned { value, span: name.span.clone() }), ..action.clone() }
            }
            _ => action.clone(),
        }
    };
    actions.iter().map(steady).collect()
}

pub fn lower(cx: &Context) -> Output {
    let Some(first) = cx.spec.statuses.entries.first() else { return Output::default() };
    let each = cx.each(&cx.spec.statuses, |builder, status| {
        let path = format!("internal/status/{}", status.id);
        let [every, lasts] = [status.every, status.lasts].map(|ticks| ticks.map(|ticks| ticks.0));
        let [actions, end] = [("do", &repeated(&status.actions.0, every.unwrap_or(1))), ("end", &status.end.0)].map(
            |(part, actions)| {
                builder.actions(&format!("{path}/{part}"), actions, Setting::of_status(cx.spec, &status.id, actions))
            },
        );
        let context =
            json!({ "id": status.id, "every": every.unwrap_or(1), "lasts": lasts, "actions": actions, "end": end });
        builder.templated(&format!("status/{}", status.id), "statuses/start", context.clone());
        builder.templated(&path, "statuses/tick", context);
        builder.subscribe(Subscription::Objective(format!("status.{}", status.id)));
        builder.subscribe(Subscription::Constant(every.unwrap_or(1)));
        builder.objectives((actions.is_some() && every > Some(1)).then(|| format!("beat.{}", status.id)));
        if end.is_some() && actions.is_none() && lasts.is_none() {
            builder.report(Diagnostic::warning(
                &status.span,
                "without `lasts` or `do`, this status never reaches its `end`",
            ));
        }
    });
    each.join(Builder::run(cx, &first.span, |builder| {
        let statuses = &cx.spec.statuses.entries;
        let ids: Vec<_> = statuses.iter().map(|status| &status.id).collect();
        let function = builder.templated("internal/statuses", "statuses/all", json!({ "ids": ids }));
        let forget = builder.templated("internal/end_statuses", "statuses/end_all", json!({}));
        let living = cx.facts.ids("entity_type").map(Id::vanilla).filter(|id| cx.facts.entity(id).is_living());
        let mut types: Vec<_> = living.map(IdOrTag::Id).collect();
        statuses.iter().for_each(|status| types.extend(builder.resolve_all("entity_type", &status.types)));
        let resume = builder.templated("internal/resume_statuses", "statuses/resume", json!({}));
        builder.subscribe(Subscription::Join { function: resume, only_first: false });
        builder.subscribe(Subscription::Busy { types, function });
        builder.subscribe(Subscription::Clean { tag: "busy", function: forget });
    }))
}
