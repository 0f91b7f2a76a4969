//! `on_use` and `on_hit`. Both ride on advancement triggers, so an item costs nothing until it is used.

use serde_json::json;

use crate::game::Id;
use crate::game::facts::is_held_to_use;
use crate::lower::actions::Setting;
use crate::lower::builder::Output;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context, storage};
use crate::pack::{ItemTest, Trigger};
use crate::spec::Entry;
use crate::spec::tables::{Item, Target};

fn is_consumed(cx: &Context, item: &Item, base: &Id) -> bool {
    let by_name = item.components.keys().any(|name| name.trim_start_matches("minecraft:") == "consumable");
    item.food.is_some() || by_name || item.base.is_some() && cx.facts.default_component(base, "consumable").is_some()
}

/// Whether `on_use` needs a component added for the game to notice a right-click.
pub fn needs_consumable(cx: &Context, item: &Item, base: &Id) -> bool {
    item.is_usable() && !is_consumed(cx, item, base) && !is_held_to_use(base)
}

pub fn shared(cx: &Context) -> Output {
    let items = cx.spec.items.entries.iter().map(|item| (&item.span, &item.on_hit));
    let mut hitters = items.chain(cx.spec.modifiers.entries.iter().map(|modifier| (&modifier.span, &modifier.on_hit)));
    let Some((first, _)) = hitters.find(|(_, actions)| !actions.0.is_empty()) else {
        return Output::default();
    };
    Builder::run(cx, first, |builder| {
        builder.templated("internal/is_victim", "items/is_victim", json!({}));
        builder.objectives(["hit_at", "struck_at"]);
    })
}

pub fn lower(builder: &mut Builder, item: &Entry<Item>, base: &Id) {
    if let Some(cooldown) = item.cooldown.as_ref().filter(|_| item.on_use.0.is_empty()) {
        builder.error(&cooldown.span, "`cooldown` needs an `on_use`");
    }
    if item.on_use.0.is_empty() && item.on_hit.0.is_empty() && item.backpack.is_none() {
        return;
    }
    let id = builder.cx.id(&item.id);
    let (test, path) = (ItemTest::Custom(id.clone()), format!("internal/item/{}", item.id));
    let setting = |target| Setting { item: Some(&id), target, ..Setting::default() };

    let mut on_use = builder.action_lines(&format!("{path}/on_use"), &item.on_use.0, setting(None));
    if let Some(slots) = &item.backpack {
        storage::lower_kind(builder, &item.id, slots, Some(&id));
        on_use.push(builder.line(format!("function {}", builder.cx.id(&format!("internal/view/{}/open", item.id)))));
    }
    if !on_use.is_empty() {
        let actions = builder.function(&format!("{path}/on_use"), on_use);
        let is_held = !is_consumed(builder.cx, item, base);
        let cooldown =
            item.cooldown.as_ref().map(|seconds| (seconds.0 * 20.0).round() as i32).filter(|ticks| *ticks > 0);
        let objectives = [is_held.then(|| "held_until".into()), cooldown.map(|_| format!("ready.{}", item.id))];
        objectives.into_iter().flatten().for_each(|name| builder.subscribe(Subscription::Objective(name)));
        let trigger = if is_held { Trigger::Using(test.clone()) } else { Trigger::Consumed(test.clone()) };
        builder.listen(
            &format!("{path}/use"),
            "items/use",
            trigger,
            json!({ "item": item.id, "is_held": is_held, "cooldown": cooldown, "actions": actions }),
        );
    }
    let on_victim = builder.actions(&format!("{path}/on_victim"), &item.on_hit.0, setting(Some(Target::Victim)));
    let on_player = builder.actions(&format!("{path}/on_player"), &item.on_hit.0, setting(Some(Target::Player)));
    // A hit that kills leaves no victim, but an explosion needs only a place.
    let mut explosions = item.on_hit.0.clone();
    explosions.retain(|action| action.blast.is_some() || action.explode.is_some());
    let on_kill = builder.actions(&format!("{path}/on_kill"), &explosions, setting(Some(Target::Victim)));
    if on_victim.is_some() || on_player.is_some() {
        builder.listen(
            &format!("{path}/hit"),
            "items/hit",
            Trigger::HitWith(test),
            json!({ "first": null, "on_victim": on_victim, "on_kill": on_kill, "on_player": on_player }),
        );
    }
}
