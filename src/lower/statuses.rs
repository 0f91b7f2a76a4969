//! `[status.*]`: something that keeps happening to one entity. It rides on the scan for new entities, so it needs
//! no scan of its own, and goes on when its chunk loads again.

use twinec_game::{Id, IdOrTag};

use super::runtime::Subscription;
use super::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::statuses::Status;

pub(crate) fn lower(cx: &Context) -> Output {
    let statuses = &cx.model.statuses.entries;
    let Some(first) = statuses.first() else { return Output::default() };
    cx.each(&cx.model.statuses, lower_one).join(Builder::run(cx, &first.span, |builder| {
        let ids: Vec<_> = statuses.iter().map(|status| &status.id).collect();
        let function = builder.templated("internal/statuses", "statuses/all", values! { ids });
        let forget = builder.templated("internal/end_statuses", "statuses/end_all", ());
        let living = cx.facts.ids("entity_type").map(Id::vanilla).filter(|id| cx.facts.entity(id).is_living());
        let types = living.map(IdOrTag::Id).chain(statuses.iter().flat_map(|status| status.types.clone())).collect();
        let resume = builder.templated("internal/resume_statuses", "statuses/resume", ());
        builder.subscribe(Subscription::Join { function: resume, only_first: false });
        builder.subscribe(Subscription::Statuses { types, function });
        builder.subscribe(Subscription::Clean { tag: "busy", function: forget });
    }))
}

fn lower_one(builder: &mut Builder, status: &Entry<Status>) {
    let (id, path) = (&status.id, format!("internal/status/{}", status.id));
    let [actions, end] = [("do", &status.actions), ("end", &status.end)]
        .map(|(part, it)| builder.actions(&format!("{path}/{part}"), it));
    builder.constant(status.every.0);
    let context = values! { id, every: status.every, lasts: status.lasts, actions, end };
    builder.templated(&format!("status/{id}"), "statuses/start", &context);
    builder.templated(&path, "statuses/tick", &context);
}
