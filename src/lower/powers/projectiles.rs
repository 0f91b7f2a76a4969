//! `[projectile.*]`

use serde_json::{Value, json};
use twinec_game::IdOrTag;

use crate::lower::actions::{Actor, Setting};
use crate::lower::builder::Output;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context};
use crate::pack::{ItemTest, Trigger, snbt};
use crate::spec::tables::{Projectile, Shot};
use crate::spec::values::Name;
use crate::spec::{Entry, ItemRef};

pub fn lower(cx: &Context) -> Output {
    let kinds = &cx.spec.projectiles.entries;
    let Some(first) = kinds.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let described: Vec<_> =
            kinds.iter().map(|kind| builder.within(&kind.span, |builder| describe(builder, kind))).collect();
        builder.functions("powers/projectiles", json!({ "kinds": described }));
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
        builder.objectives(["timer"]);
        builder.uses(&[Shared::Creatures]);
    })
}

fn describe(builder: &mut Builder, kind: &Entry<Projectile>) -> Value {
    let (path, mut shooters) = (format!("internal/projectile/{}", kind.id), Vec::new());
    let shot = |(shot, number): (&Shot, i32)| {
        let ammo = shot.ammo.as_ref().map(|name| holds(builder, "item", name));
        let weapon = shot.from.as_ref().map(|name| match name.as_str() {
            "dispenser" => "unless data entity @s weapon ".into(),
            _ => holds(builder, "weapon", name),
        });
        let shooter = shot.condition.as_ref().map(|condition| {
            let id = builder.predicate_file(&format!("{path}/{number}"), condition);
            shooters.push(id.path().to_string());
            format!("if function {id} ")
        });
        [ammo, weapon, shooter].into_iter().flatten().collect::<String>()
    };
    let shots: Vec<_> = kind.shots.0.iter().zip(1..).map(shot).collect();
    let [on_hit, on_land] = [("on_hit", &kind.on_hit), ("on_land", &kind.on_land)]
        .map(|(name, actions)| builder.actions(&format!("{path}/{name}"), &actions.0, Setting::of(Actor::Victim)));
    let delay = kind.delay.map_or(0, |delay| delay.0);
    json!({ "id": kind.id, "shots": shots, "shooters": shooters, "on_hit": on_hit, "on_land": on_land, "delay": delay })
}

/// A test that the stack under one of the arrow's NBT keys is this item.
fn holds(builder: &mut Builder, key: &str, name: &Name) -> String {
    match builder.take(builder.cx.names.item(name)) {
        Some(ItemRef::Vanilla(id)) => format!("if data entity @s {key}{{id:\"{id}\"}} "),
        Some(ItemRef::Custom(id)) => {
            let identity = snbt(&ItemTest::identity(&builder.cx.id(&id)));
            format!("if data entity @s {key}.components.\"minecraft:custom_data\"{identity} ")
        }
        None => String::new(),
    }
}
