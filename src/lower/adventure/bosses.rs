//! A creature's death, and a boss's fight. No selector finds a dying mob, but an unseen rider can still ask for it.

use twinec_game::{Id, IdOrTag};

use crate::lower::actions::Setting;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context, Output, values};
use crate::model::adventure::Boss;
use crate::model::powers::Creature;
use crate::model::{Entry, Ticks};
use crate::pack::{Selector, snbt};

/// A share of health is counted in these parts.
const PARTS: i32 = 10_000;

fn folder(creature: &Entry<Creature>) -> String {
    format!("internal/creature/{}/fate", creature.id)
}

/// The function to run as a new one, if it needs watching.
pub(crate) fn on_summon(cx: &Context, creature: &Entry<Creature>) -> Option<Id> {
    creature.fate.as_ref().map(|_| cx.id(&format!("{}/begin", folder(creature))))
}

pub(super) fn lower(cx: &Context) -> Output {
    let watched: Vec<_> = cx.model.powers.creatures.entries.iter().filter(|it| it.fate.is_some()).collect();
    let Some(first) = watched.first() else { return Output::default() };
    cx.each(&cx.model.powers.creatures, lower_one).join(Builder::run(cx, &first.span, |builder| {
        builder.functions("adventure/fates", values! { ids: Vec::from_iter(watched.iter().map(|it| &it.id)) });
        let types = vec![IdOrTag::vanilla("item_display")];
        builder.subscribe(Subscription::Active { types, tag: "map.fate", function: cx.id("internal/fate") });
        builder.kills_in_the_end("map.fate");
    }))
}

fn lower_one(builder: &mut Builder, creature: &Entry<Creature>) {
    let (Some(fate), cx, path) = (&creature.fate, builder.cx, folder(creature)) else { return };
    // The nearest comes last, and so has the last word on a player's own values.
    let fighters = |boss: &Boss| {
        Selector::new('a')
            .without("gamemode", "spectator")
            .with("distance", format!("..{}", boss.range))
            .with("sort", "furthest")
    };
    let players = fate.boss.as_ref().map(fighters);
    let setting = Setting { players: players.as_ref(), ..Setting::default() };
    let marks = ["map.fate".into(), format!("map.fate.{}", creature.id), "active".into()];
    let on_death = format!("internal/creature/{}/on_death", creature.id);
    let context = values! {
        path: &path,
        tags: Vec::from_iter(builder.own_tags(marks).filter(|tag| *tag != cx.entity_tag("seen"))),
        is_boss: fate.boss.is_some(),
        on_death: builder.actions_in(Setting { is_dying: true, ..setting }, &on_death, &fate.on_death),
    };
    builder.functions("adventure/fate", context);
    fate.boss.iter().for_each(|boss| lower_fight(builder, creature, boss, setting));
}

fn lower_fight(builder: &mut Builder, creature: &Entry<Creature>, boss: &Boss, setting: Setting) {
    let (cx, path, id) = (builder.cx, folder(creature), &creature.id);
    let minions = cx.entity_tag(&format!("map.minion.{id}"));
    let fighting = Setting { minions: Some(&minions), ..setting };
    let parts = |share: f64| (share * f64::from(PARTS)).round() as i32;
    let [phase_texts, ability_texts] = ["phases", "abilities"].map(|key| format!("creature/{id}/{key}"));
    let (mut phases, mut abilities) = (Vec::new(), Vec::new());
    for ((below, actions), number) in boss.phases.iter().zip(1..) {
        let setting = Setting { event: Some(&phase_texts), ..fighting };
        phases.push((parts(*below), builder.actions_in(setting, &format!("{path}/phase/{number}/do"), actions)));
    }
    for (ability, number) in boss.abilities.iter().zip(1..) {
        let setting = Setting { event: Some(&ability_texts), ..fighting };
        let function = builder.actions_in(setting, &format!("{path}/ability/{number}"), &ability.actions);
        abilities
            .extend(function.map(|function| (builder.constant(ability.every.0), ability.below.map(parts), function)));
    }
    let name = builder.text("entity", id, creature.name.as_deref().unwrap_or_default());
    let context = values! {
        path: &path,
        id,
        name: snbt(&name).to_string(),
        bar: boss.bar,
        range: boss.range,
        parts: builder.constant(PARTS),
        minions: &minions,
        phases,
        abilities,
        on_reset: builder.actions_in(setting, &format!("internal/creature/{id}/on_reset"), &boss.on_reset),
    };
    builder.functions("adventure/boss", context);
    builder.uses(&[Shared::Discard]);
    if boss.bar.is_some() {
        builder.subscribe(Subscription::Load(cx.id(&format!("{path}/add_bar"))));
        builder.subscribe(Subscription::Clock {
            period: Ticks(1),
            function: cx.id(&format!("{path}/bar")),
            as_players: false,
        });
    }
}
