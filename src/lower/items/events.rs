//! `on_use`. It rides on advancement triggers, so an item costs nothing until it is used.

use serde_json::{Value, json};
use twinec_game::Id;
use twinec_game::facts::{Facts, has_own_use, is_held_to_use};
use twinec_report::Diagnostic;

use crate::lower::actions::{Actor, Setting, Use, hits};
use crate::lower::builder::Output;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context, storage};
use crate::pack::{ItemTest, Trigger};
use crate::spec::Entry;
use crate::spec::tables::Item;

impl Item {
    /// Whether using it is eating or drinking it.
    pub fn is_consumed(&self, facts: &Facts, base: &Id) -> bool {
        let by_base = self.base.is_some() && facts.default_component(base, "consumable").is_some();
        self.food.is_some() || self.names_component("consumable") || by_base
    }

    /// Whether it blocks or charges while the button is held.
    pub(super) fn is_held_to_use(&self, base: &Id) -> bool {
        is_held_to_use(base) || self.names_component("blocks_attacks") || self.names_component("kinetic_weapon")
    }

    fn names_component(&self, component: &str) -> bool {
        self.components.keys().any(|name| name.trim_start_matches("minecraft:") == component)
    }
}

/// Whether `on_use` needs a component added for the game to notice a right-click.
pub fn needs_consumable(cx: &Context, item: &Item, base: &Id) -> bool {
    item.is_usable() && !item.is_consumed(cx.facts, base) && !item.is_held_to_use(base)
}

pub(super) fn cooldown_ticks(item: &Item) -> Option<i32> {
    item.cooldown.as_ref().map(|seconds| (seconds.0 * 20.0).round() as i32).filter(|ticks| *ticks > 0)
}

/// The component by which the game itself keeps a player from eating again too soon.
pub fn use_cooldown(cx: &Context, item: &Entry<Item>, base: &Id) -> Option<Value> {
    let ticks = cooldown_ticks(item).filter(|_| item.is_consumed(cx.facts, base))?;
    // The game rounds down to whole ticks.
    Some(json!({ "seconds": (f64::from(ticks) + 0.5) / 20.0, "cooldown_group": cx.id(&item.id) }))
}

pub fn shared(cx: &Context) -> Output {
    hits::lower(cx)
}

pub fn lower(builder: &mut Builder, item: &Entry<Item>, base: &Id) {
    if let Some(cooldown) = item.cooldown.as_ref().filter(|_| item.on_use.0.is_empty()) {
        builder.error(&cooldown.span, "`cooldown` needs an `on_use`");
    }
    if item.on_use.0.is_empty() && item.backpack.is_none() {
        return;
    }
    if let Some(name) = item.base.as_ref().filter(|_| has_own_use(base) && base.short() != "brush") {
        let message = format!("a right-click never reaches this item, since `{}` has a use of its own", name.value);
        builder.report(Diagnostic::warning(&name.span, message).hint("remove `base`, or take another"));
    }
    let (id, path) = (builder.cx.id(&item.id), format!("internal/item/{}", item.id));
    let is_held = !item.is_consumed(builder.cx.facts, base);
    let used = (&id, if is_held { Use::Clicked } else { Use::Eaten });
    let setting = Setting { item: Some(used), ..Setting::of(Actor::Player) };
    let mut on_use = builder.action_lines(&format!("{path}/on_use"), &item.on_use.0, setting);
    if let Some(slots) = &item.backpack {
        storage::lower_kind(builder, &item.id, slots, Some(&id));
        on_use.push(builder.line(format!("function {}", builder.cx.id(&format!("internal/view/{}/open", item.id)))));
    }
    if on_use.is_empty() {
        return;
    }
    let actions = builder.function(&format!("{path}/on_use"), on_use);
    let cooldown = cooldown_ticks(item).filter(|_| is_held);
    let objectives = [is_held.then(|| "held_until".into()), cooldown.map(|_| format!("ready.{}", item.id))];
    objectives.into_iter().flatten().for_each(|name| builder.subscribe(Subscription::Objective(name)));
    let test = ItemTest::Custom(id);
    builder.listen(
        &format!("{path}/use"),
        "items/use",
        if is_held { Trigger::Using(test) } else { Trigger::Consumed(test) },
        json!({ "item": item.id, "is_held": is_held, "cooldown": cooldown, "actions": actions }),
    );
}
