//! `[status.*]`: something that keeps happening to one entity. It rides on the scan for new entities, so it needs
//! no scan of its own, and goes on when its chunk loads again.

use rustc_hash::FxHashMap;
use twinec_game::{Id, IdOrTag};

use super::runtime::Subscription;
use super::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::statuses::Status;

pub(crate) fn lower(cx: &Context) -> Output {
    let statuses = &cx.model.statuses.entries;
    let Some(first) = statuses.first() else { return Output::default() };
    let numbers: FxHashMap<_, _> = statuses.iter().map(|status| &status.id).zip(1..).collect();
    cx.each(&cx.model.statuses, |builder, status| lower_one(builder, status, numbers[&status.id])).join(Builder::run(
        cx,
        &first.span,
        |builder| {
            let ids: Vec<_> = statuses.iter().map(|status| &status.id).collect();
            builder.functions("statuses/all", values! { ids });
            let [function, rest, resume] =
                ["", "/rest", "/resume"].map(|part| cx.id(&format!("internal/statuses{part}")));
            let living = cx.facts.ids("entity_type").map(Id::vanilla).filter(|id| cx.facts.entity(id).is_living());
            let types =
                living.map(IdOrTag::Id).chain(statuses.iter().flat_map(|status| status.types.clone())).collect();
            builder.subscribe(Subscription::Join { function: resume, only_first: false });
            builder.subscribe(Subscription::Statuses { types, function });
            // It is then seen again, so that the rest of the uninstaller finds it.
            builder.subscribe(Subscription::Clean { tag: "busy", function: rest });
        },
    ))
}

fn lower_one(builder: &mut Builder, status: &Entry<Status>, number: usize) {
    let (id, path) = (&status.id, format!("internal/status/{}", status.id));
    let [actions, end] = [("do", &status.actions), ("end", &status.end)]
        .map(|(part, it)| builder.actions(&format!("{path}/{part}"), it));
    builder.functions("statuses/tick", values! { id, number, every: status.every, lasts: status.lasts, actions, end });
}
