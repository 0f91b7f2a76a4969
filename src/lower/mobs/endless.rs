//! Keeps the endless effects that rules give from outliving their mob, or the pack.

use std::collections::{BTreeMap, BTreeSet};

use twinec_game::{Id, IdOrTag};

use crate::lower::Output;
use crate::lower::runtime::Subscription;
use crate::lower::values;
use crate::lower::{Builder, Context};

/// Apart from the rules, since mobs keep their effects when those are switched off.
pub(crate) fn lower(cx: &Context) -> Output {
    let first = cx.model.mobs.rules.entries.iter().find(|rule| !rule.effects.is_empty());
    first.map(|first| Builder::run(cx, &first.span, lower_effects)).unwrap_or_default()
}

fn lower_effects(builder: &mut Builder) {
    let (cx, mut bearers) = (builder.cx, BTreeMap::<Id, BTreeSet<Id>>::new());
    for rule in &cx.model.mobs.rules.entries {
        for (effect, _) in &rule.effects {
            bearers
                .entry(effect.value.clone())
                .or_default()
                .extend(rule.mobs.iter().map(|mob| cx.model.names.body(mob)));
        }
    }
    let creeper = Id::vanilla("creeper");
    let in_clouds: Vec<_> = bearers.keys().filter(|effect| bearers[effect].contains(&creeper)).collect();
    if !in_clouds.is_empty() {
        let function = builder.templated("internal/creeper_cloud", "mobs/cloud", values! { effects: in_clouds });
        builder.subscribe(Subscription::NewEntity { types: vec![IdOrTag::vanilla("area_effect_cloud")], function });
    }
    let with_types = |(effect, mobs): (&Id, &BTreeSet<Id>)| {
        let types = mobs.iter().cloned().map(IdOrTag::Id).collect();
        (effect.clone(), builder.entity_type(&format!("internal/endless/{}", effect.path()), types))
    };
    let effects: Vec<_> = bearers.iter().map(with_types).collect();
    if !effects.is_empty() {
        let function = builder.templated("internal/forget_effects", "mobs/forget_effects", values! { effects });
        builder.subscribe(Subscription::ForgetEntity(function));
    }
}
