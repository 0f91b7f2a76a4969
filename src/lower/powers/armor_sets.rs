//! `[armor_set.*]`

use serde::Serialize;

use crate::lower::Output;
use crate::lower::runtime::Subscription;
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::Entry;
use crate::model::Ticks;
use crate::model::actions::is_instant;
use crate::model::powers::{ArmorSet, Bonus};
use crate::pack::ItemTest;
use crate::pack::Trigger;

pub(super) fn lower(cx: &Context) -> Output {
    let sets = &cx.model.powers.armor_sets.entries;
    let Some(first) = sets.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let described: Vec<_> =
            sets.iter().map(|set| builder.within(&set.span, |builder| describe(builder, set))).collect();
        builder.functions("powers/armor_sets", values! { sets: described });
        let pieces = sets.iter().flat_map(|set| set.items.iter().map(ItemTest::from));
        let triggers = pieces.map(Trigger::Has).collect();
        builder.on_trigger("internal/set/worn", triggers);
        builder.subscribe(Subscription::While {
            tag: "set_wearer",
            period: Ticks(1),
            function: cx.id("internal/set/clock"),
            as_players: false,
        });
    })
}

fn describe(builder: &mut Builder, set: &Entry<ArmorSet>) -> impl Serialize + use<> {
    let bonus = |(bonus, number): (&Bonus, i32)| {
        let path = format!("internal/set/{}/{number}", set.id);
        values! {
            number,
            is_instant: is_instant(&bonus.effect),
            effect: bonus.effect.clone(),
            levels: bonus.levels,
            gradual: bonus.gradual,
            at_full_health: bonus.at_full_health,
            condition: bonus.condition.as_ref().map(|condition| builder.predicate_file(&path, condition)),
        }
    };
    let bonuses: Vec<_> = set.bonuses.iter().zip(1..).map(bonus).collect();
    values! { id: set.id.clone(), tests: ItemTest::arguments(&set.items), period: set.period, bonuses }
}
