//! `[projectile.*]`

use serde::Serialize;
use twinec_game::{Id, IdOrTag};

use crate::lower::Output;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::Entry;
use crate::model::powers::{Launcher, Projectile, Shot};
use crate::pack::{ItemTest, Trigger, snbt};
use crate::pack::{Stage, Test};

pub(super) fn lower(cx: &Context) -> Output {
    let kinds = &cx.model.powers.projectiles.entries;
    let Some(first) = kinds.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let described: Vec<_> =
            kinds.iter().map(|kind| builder.within(&kind.span, |builder| describe(builder, kind))).collect();
        builder.functions("powers/projectiles", values! { kinds: described });
        let types = |names: &[&str]| names.iter().map(|name| IdOrTag::vanilla(name)).collect();
        let function = cx.id("internal/projectile/new");
        builder.subscribe(Subscription::NewEntity { types: types(&["arrow", "spectral_arrow"]), function });
        builder.subscribe(Subscription::Active {
            types: types(&["marker"]),
            tag: "on_arrow",
            function: cx.id("internal/projectile/tick"),
        });
        builder.on_trigger("internal/projectile/struck", vec![Trigger::Attacked]);
        builder.kills_in_the_end("on_arrow");
        builder.uses(&[Shared::Creatures]);
    })
}

fn describe(builder: &mut Builder, kind: &Entry<Projectile>) -> impl Serialize + use<> {
    let (path, mut shooters) = (format!("internal/projectile/{}", kind.id), Vec::new());
    let shot = |(shot, number): (&Shot, i32)| {
        let weapon = shot.from.as_ref().map(|launcher| match launcher {
            Launcher::Dispenser => Stage::Unless(Test::Data("weapon".into())),
            Launcher::Item(item) => holds("weapon", item),
        });
        let shooter = shot.condition.as_ref().map(|condition| {
            let id = builder.predicate_file(&format!("{path}/{number}"), condition);
            shooters.push(id.path().to_string());
            Stage::If(Test::Function(id))
        });
        Vec::from_iter([shot.ammo.as_ref().map(|item| holds("item", item)), weapon, shooter].into_iter().flatten())
    };
    let shots: Vec<_> = kind.shots.iter().zip(1..).map(shot).collect();
    let [on_hit, on_land] = [("on_hit", &kind.on_hit), ("on_land", &kind.on_land)]
        .map(|(name, actions)| builder.actions(&format!("{path}/{name}"), actions));
    values! { id: kind.id.clone(), shots, shooters, on_hit, on_land, delay: kind.delay }
}

/// That the stack under one of the arrow's NBT keys is this item.
fn holds(key: &str, item: &Id) -> Stage {
    Stage::If(Test::Data(match item.is_vanilla() {
        true => format!("{key}{{id:\"{item}\"}}"),
        false => format!("{key}.components.\"minecraft:custom_data\"{}", snbt(&ItemTest::identity(item))),
    }))
}
