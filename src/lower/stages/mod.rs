//! `[stages]`: each player's list of places, and the pulse that hands their stages to mobs.

mod effects;
mod hunting;

use std::collections::BTreeSet;

use serde_json::json;
use twinec_game::IdOrTag;
use twinec_report::Diagnostic;

use super::builder::Output;
use super::runtime::{ROAM_PERIOD, Subscription};
use super::{Builder, Context};
use crate::pack::{EntityTest, Predicate, Resource};

/// Ticks between pulses. With a sample's delay, an effect follows a stage within 100.
const PULSE: i32 = 80;

pub fn lower(cx: &Context) -> Output {
    let Some(stages) = &cx.spec.stages else {
        return cx.each(&cx.spec.stage_effects, |builder, effect| {
            let error = Diagnostic::error(&effect.span, "a stage effect needs a `[stages]` table");
            builder.report(error.hint("add `[stages]`, and under it `count = 6`"));
        });
    };
    Builder::run(cx, &stages.span, |builder| {
        let (count, entries) = (stages.count.0, cx.spec.stage_effects.entries.iter());
        let effects: Vec<_> = entries
            .map(|effect| builder.within(&effect.span, |builder| effects::lower(builder, effect, count)))
            .collect();
        let is_blinding = effects.iter().any(|effect| effect.is_blinding);
        let context = json!({
            "count": count,
            "radius": stages.radius.map_or(16, |radius| radius.0),
            "time": stages.time.map_or(24000, |time| time.0),
            "period": ROAM_PERIOD,
            "pulse": PULSE,
            "is_blinding": is_blinding,
            "lasting": effects.iter().filter(|effect| effect.lasts).map(|effect| &effect.entry.id).collect::<Vec<_>>(),
            "has_bait": effects.iter().any(|effect| !effect.entry.attacks_blocks.0.is_empty()),
            "effects": effects.iter().filter(|effect| effect.is_pulsed).map(|effect| &effect.entry.id).collect::<Vec<_>>(),
        });
        builder.functions("stages/tracking", context.clone());
        builder.objectives(
            (1..=count).flat_map(|stage| ["x", "z", "dimension", "time"].map(|part| format!("stage.{stage}.{part}"))),
        );
        builder.subscribe(Subscription::Switched("stages", Box::new(Subscription::Roam(cx.id("internal/stage/roam")))));
        builder.subscribe(Subscription::Switch { name: "stages".into(), label: "Stages".into(), when_off: None });

        let mobs: BTreeSet<_> =
            effects.iter().filter(|effect| effect.is_pulsed).flat_map(|effect| effect.mobs.clone()).collect();
        if !mobs.is_empty() {
            builder.functions("stages/pulse", context);
            builder.functions("stages/targets", json!({}));
            if is_blinding {
                hunting::lower_letting_go(builder);
            }
            builder.tag("entity_type", "internal/stage/mobs", mobs.into_iter().collect());
            let targeting = |test: Option<EntityTest>| Predicate::Entity(EntityTest::Targeting(test.map(Box::new)));
            let bait = EntityTest::Tagged(format!("{}.bait", builder.namespace()));
            let has_target = Predicate::All(vec![targeting(None), targeting(Some(bait)).is(false)]);
            builder.add("internal/stage/has_target", Resource::Predicate(has_target));
            builder.add("internal/stage/is_young", Resource::Predicate(Predicate::Entity(EntityTest::Flag("is_baby"))));
            builder.subscribe(Subscription::Clock {
                period: PULSE,
                function: cx.id("internal/stage/pulse"),
                as_players: false,
            });
            builder.subscribe(Subscription::Clean { tag: "staged", function: cx.id("internal/stage/clean") });
            builder.objectives(["stage"]);
            builder.scratch(&["area", "anger", "prey"]);
        }
        let at_birth: Vec<_> = effects.iter().filter(|effect| effect.entry.armor.is_some()).collect();
        let types: Vec<IdOrTag> = at_birth.iter().flat_map(|effect| effect.mobs.clone()).collect();
        if !types.is_empty() {
            let effects: Vec<_> = at_birth.iter().map(|effect| json!([effect.entry.id, effect.selector])).collect();
            let function = builder.templated("internal/stage/new_mob", "stages/new_mob", json!({ "effects": effects }));
            let handler = Subscription::NewEntity { types, function };
            builder.subscribe(Subscription::Only(
                "has_stages",
                Box::new(Subscription::Switched("stages", Box::new(handler))),
            ));
        }
    })
}
