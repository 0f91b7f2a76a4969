//! Keeps the endless effects that rules give from outliving their mob, or the pack.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use twinec_game::{Id, IdOrTag};

use crate::lower::builder::Output;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context};
use crate::spec::Entry;
use crate::spec::tables::Mob;
use crate::spec::values::Strings;

/// Apart from the rules, since mobs keep their effects when those are switched off.
pub fn lower(cx: &Context) -> Output {
    let first = cx.spec.rules.entries.iter().find(|rule| !rule.effects.is_empty());
    first.map(|first| Builder::run(cx, &first.span, lower_effects)).unwrap_or_default()
}

fn lower_effects(builder: &mut Builder) {
    let (cx, mut bearers) = (builder.cx, BTreeMap::<Id, BTreeSet<Id>>::new());
    let paged =
        |page: &Entry<Mob>| if page.types.0.is_empty() { vec![page.id_as_name()] } else { page.types.0.clone() };
    let all = Strings(cx.spec.mobs.entries.iter().flat_map(paged).collect());
    for rule in &cx.spec.rules.entries {
        for effect in rule.effects.keys().filter_map(|name| cx.names.id("mob_effect", name).ok()) {
            let names = if rule.mobs.0.is_empty() { &all } else { &rule.mobs };
            bearers.entry(effect).or_default().extend(builder.quietly(|builder| builder.mobs_among(names)));
        }
    }
    let creeper = Id::vanilla("creeper");
    let in_clouds: Vec<_> = bearers.keys().filter(|effect| bearers[effect].contains(&creeper)).collect();
    if !in_clouds.is_empty() {
        let function = builder.templated("internal/creeper_cloud", "mobs/cloud", json!({ "effects": in_clouds }));
        builder.subscribe(Subscription::NewEntity { types: vec![IdOrTag::vanilla("area_effect_cloud")], function });
    }
    let with_types = |(effect, mobs): (&Id, &BTreeSet<Id>)| {
        let types = mobs.iter().cloned().map(IdOrTag::Id).collect();
        json!([effect, builder.entity_type(&format!("internal/endless/{}", effect.path()), types)])
    };
    let effects: Vec<_> = bearers.iter().map(with_types).collect();
    if !effects.is_empty() {
        let function =
            builder.templated("internal/forget_effects", "mobs/forget_effects", json!({ "effects": effects }));
        builder.subscribe(Subscription::ForgetEntity(function));
    }
}
