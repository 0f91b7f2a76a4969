//! `[armor_set.*]`

use serde_json::{Value, json};

use crate::lower::builder::Output;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context};
use crate::pack::Trigger;
use crate::spec::Entry;
use crate::spec::tables::{ArmorSet, Bonus};

pub fn lower(cx: &Context) -> Output {
    let sets = &cx.spec.armor_sets.entries;
    let Some(first) = sets.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let described: Vec<_> =
            sets.iter().map(|set| builder.within(&set.span, |builder| describe(builder, set))).collect();
        builder.functions("powers/armor_sets", json!({ "sets": described }));
        let pieces = sets.iter().flat_map(|set| builder.quietly(|builder| builder.item_tests(&set.items)));
        let triggers = pieces.map(Trigger::Has).collect();
        builder.on_trigger("internal/set/worn", triggers);
        builder.subscribe(Subscription::While {
            tag: "set_wearer",
            period: 1,
            function: cx.id("internal/set/clock"),
            as_players: false,
        });
        builder.objectives(["set_due"]);
    })
}

fn describe(builder: &mut Builder, set: &Entry<ArmorSet>) -> Value {
    let bonus = |(bonus, number): (&Bonus, i32)| {
        builder.objectives(bonus.gradual.then(|| format!("set.{}.{number}", set.id)));
        let path = format!("internal/set/{}/{number}", set.id);
        let effect = builder.resolve("mob_effect", &bonus.effect)?;
        Some(json!({
            "number": number,
            "is_instant": crate::lower::statuses::is_instant(&effect),
            "effect": effect,
            "levels": bonus.levels.map(|level| level.0),
            "gradual": bonus.gradual,
            "at_full_health": bonus.at_full_health,
            "condition": bonus.condition.as_ref().map(|condition| builder.predicate_file(&path, condition)),
        }))
    };
    let bonuses: Vec<_> = set.bonus.0.iter().zip(1..).filter_map(bonus).collect();
    builder.objectives(["due", "pieces"].map(|part| format!("set.{}.{part}", set.id)));
    let seconds = set.seconds.map_or(10, |seconds| seconds.0);
    json!({ "id": set.id, "tests": builder.item_arguments(&set.items), "seconds": seconds, "bonuses": bonuses })
}
