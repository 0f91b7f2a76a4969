//! `[region.*]`. An advancement notices a player, so no command runs until one is inside.

use super::{quests, scenery};
use crate::lower::actions::Setting;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::actions::{Actions, Actor, Needs, Verb};
use crate::model::adventure::{Goal, Region};
use crate::pack::{EntityTest, Predicate, Resource, Trigger};

pub(super) fn lower(cx: &Context) -> Output {
    let regions = &cx.model.adventure.regions;
    let Some(first) = regions.entries.first() else { return Output::default() };
    cx.each(regions, lower_one).join(Builder::run(cx, &first.span, |builder| {
        let ids: Vec<_> = regions.entries.iter().map(|region| &region.id).collect();
        builder.templated("internal/regions", "adventure/regions", values! { ids });
    }))
}

fn lower_one(builder: &mut Builder, region: &Entry<Region>) {
    let (cx, path) = (builder.cx, format!("internal/region/{}", region.id));
    let inside = Predicate::All(vec![
        Predicate::Within(region.area),
        Predicate::Dimension(region.dimension.clone()),
        Predicate::Entity(EntityTest::Spectator).is(false),
    ]);
    builder.add(&path, Resource::Predicate(inside.clone()));
    builder.on_trigger_if(&path, "inside", Trigger::Tick, Some(inside));

    // A player who logs out is gone at once, but nothing can run as them until they are back.
    let (shared, own) = region.on_leave.list.iter().cloned().partition(|it| it.is_impersonal(&cx.model.names));
    let (shared, own) = (Actions { actor: Actor::Server, list: shared }, Actions { actor: Actor::Player, list: own });
    let needs_life = |verb: &Verb| {
        verb.needs() == Needs::Life
            || matches!(verb, Verb::Give(_) | Verb::Teleport(_) | Verb::Launch(_) | Verb::Dialog(_))
    };
    let event = format!("{path}/on_leave");
    let leaving = Setting { event: Some(&event), ..Setting::default() };
    let context = values! {
        path: &path,
        id: &region.id,
        every: region.every,
        keep: region.restore.then(|| scenery::change(builder, &path, (&region.dimension, region.area), None, |_| None)),
        on_enter: builder.actions(&format!("{path}/on_enter"), &region.on_enter),
        on_inside: builder.actions(&format!("{path}/on_inside"), &region.on_inside),
        on_leave: builder.actions(&event, &region.on_leave),
        shared_part: builder.actions_in(leaving, &format!("{path}/shared_part"), &shared),
        own_part: builder.actions_in(leaving, &format!("{path}/own_part"), &own),
        needs_life: own.verbs().any(needs_life),
        steps: quests::steps_for(cx, &Goal::Reach(region.id.clone())),
    };
    builder.functions("adventure/region", context);
    builder.subscribe(Subscription::Join { function: cx.id(&format!("{path}/join")), only_first: false });
    builder.subscribe(Subscription::Load(cx.id(&format!("{path}/load"))));
    builder.subscribe(Subscription::Scheduled(cx.id(&format!("{path}/clock"))));
}
