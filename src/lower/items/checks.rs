//! Findings about an item's keys that could never matter, or that are past the game's limits.

use twinec_game::facts::{AttributeFacts, SHARED_BASE};
use twinec_report::{Diagnostic, Span};

use super::events;
use crate::lower::Builder;
use crate::pack::Stack;
use crate::spec::Entry;
use crate::spec::tables::Item;

/// `ItemLore.MAX_LINES`
const MOST_LORE_LINES: usize = 256;

pub fn check(builder: &mut Builder, item: &Entry<Item>, stack: &Stack) {
    check_texts(builder, item);
    check_figures(builder, item);
    check_wear(builder, item, stack);
    check_use(builder, item, stack);
}

fn check_texts(builder: &mut Builder, item: &Entry<Item>) {
    let lines = || item.lore.0.iter().flat_map(|text| text.split('\n').map(|line| (line, &text.span)));
    if let Some((_, span)) = lines().nth(MOST_LORE_LINES) {
        builder.error(span, format!("the game allows an item {MOST_LORE_LINES} lines of lore"));
    }
    for (text, span) in lines().chain(item.name.as_deref().map(|name| (name, &item.span))) {
        builder.check_text(text, span);
    }
}

fn check_figures(builder: &mut Builder, item: &Item) {
    let mut warn = |span: &Span, message: String| builder.report(Diagnostic::warning(span, message));
    let weapon = item.weapon.iter().flat_map(|weapon| {
        [("attack_damage", Some(weapon.damage), &weapon.span), ("attack_speed", weapon.speed, &weapon.span)]
    });
    let armor = (item.armor.iter())
        .flat_map(|armor| [("armor", armor.points, &armor.span), ("armor_toughness", armor.toughness, &armor.span)]);
    for (attribute, figure, span) in weapon.chain(armor) {
        let most = AttributeFacts::of(attribute).map_or(f64::INFINITY, |facts| facts.max);
        if figure.is_some_and(|figure| figure.0 > most) {
            warn(span, format!("the game counts no `{attribute}` above {most}"));
        }
    }
    for (name, amount) in &item.attributes {
        let facts = AttributeFacts::of(name.trim_start_matches("minecraft:"));
        let is_beyond = |facts: &AttributeFacts| amount.value.abs() > facts.max - facts.min;
        if amount.value == 0.0 {
            warn(&name.span, format!("this leaves `{}` as it is", name.value));
        } else if let Some(facts) = facts.filter(|facts| amount.operation == "add_value" && is_beyond(facts)) {
            warn(&name.span, format!("the game keeps `{}` between {} and {}", name.value, facts.min, facts.max));
        }
    }
    if let Some(weapon) = item.weapon.as_ref().filter(|weapon| weapon.speed.is_some_and(|speed| speed.0 == 0.0)) {
        warn(&weapon.span, "at a `speed` of 0 this weapon never charges, and deals a fifth of its damage".into());
    }
    if let Some(tool) = item.tool.as_ref().filter(|tool| tool.tier_and_speed().1 == 0.0) {
        warn(&tool.span, "at a `speed` of 0 this tool never breaks the blocks that it is for".into());
    }
}

fn check_wear(builder: &mut Builder, item: &Item, stack: &Stack) {
    let wears = !item.unbreakable && builder.cx.durability(stack).is_some();
    if let Some(durability) = item.durability.as_ref().filter(|_| item.unbreakable) {
        builder.report(Diagnostic::warning(&durability.span, "`durability` does nothing on an `unbreakable` item"));
    }
    if let Some(material) = item.repair.0.first().filter(|_| !wears) {
        builder.report(Diagnostic::warning(&material.span, "this item never wears, so there is nothing to `repair`"));
    }
    // An enchantment names the items that take it by their ids.
    let is_shared = item.base.is_none() && stack.item.short() == SHARED_BASE;
    if let Some(enchantability) = item.enchantability.as_ref().filter(|_| is_shared) {
        let warning = Diagnostic::warning(&enchantability.span, "no enchantment suits an item without a `base`");
        builder.report(
            warning.hint("give it one such as `iron_sword`, or list it in a tag under `minecraft:enchantable/`"),
        );
    }
}

fn check_use(builder: &mut Builder, item: &Item, stack: &Stack) {
    if let Some(cooldown) = item.cooldown.as_ref().filter(|_| events::cooldown_ticks(item).is_none()) {
        builder.report(Diagnostic::warning(
            &cooldown.span,
            "this `cooldown` is shorter than a tick, which is 0.05 seconds",
        ));
    }
    let base = stack.item.short();
    let ignores_food = matches!(base, "bow" | "crossbow" | "trident" | "spyglass" | "goat_horn");
    if let Some(food) = item.food.as_ref().filter(|_| ignores_food) {
        builder.report(Diagnostic::warning(
            &food.span,
            format!("nobody can eat this, since `{base}` has a use of its own"),
        ));
    }
    let needs_click = item.is_usable() && !item.is_held_to_use(&stack.item) || item.food.is_some();
    let removes_it = |name: &str| matches!(name, "!consumable" | "!minecraft:consumable");
    if let Some(name) = item.components.keys().find(|name| needs_click && removes_it(name)) {
        builder
            .report(Diagnostic::warning(&name.span, "without `consumable` a right-click does nothing with this item"));
    }
}
