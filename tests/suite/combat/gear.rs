//! The gear of the rulebook, and how it is asked for in a slot.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::model::Place;

pub(super) const ARMOR: [&str; 4] = ["head", "chest", "legs", "feet"];

#[derive(Clone, Default)]
pub(super) struct Stack {
    pub item: String,
    /// In percent. None for what the mob came with.
    pub drops: Option<f64>,
    /// Whether it has been enchanted as at a table, which may have given it anything.
    is_from_table: bool,
    pub enchantments: BTreeMap<&'static str, u32>,
    /// The kind of modifier that it will roll.
    modifiers: Option<&'static str>,
    /// Further tests, as in an item predicate.
    tests: Vec<String>,
}

impl Stack {
    pub(super) fn new(item: &str, drops: Option<f64>) -> Self {
        Self { item: item.into(), drops, ..Self::default() }
    }

    pub(super) fn is_melee(&self) -> bool {
        ["sword", "axe", "shovel"].iter().any(|kind| self.item.ends_with(kind))
    }

    pub(super) fn is_armor(&self) -> bool {
        self.modifiers == Some("armor")
    }

    /// The condition, for `execute`, that the mob has this in the slot.
    pub(super) fn condition(&self, slot: &str) -> String {
        let mut tests = self.tests.clone();
        let each = |format: fn(&str, u32) -> String| self.enchantments.iter().map(move |(name, n)| format(name, *n));
        tests.push(if self.is_from_table {
            let named = each(|name, level| format!(r#",{{enchantments:"{name}",levels:{level}}}"#));
            format!("enchantments~[{{}}{}]", named.collect::<String>())
        } else {
            format!("enchantments={{{}}}", each(|name, level| format!("{name}:{level}")).collect::<Vec<_>>().join(","))
        });
        tests.push(match self.modifiers {
            Some(kind) => format!(r#"custom_data~{{twine:{{rolls:"{kind}"}}}}"#),
            None => "!custom_data~{twine:{gear:{}}}".into(),
        });
        let group = if ARMOR.contains(&slot) { "armor" } else { "weapon" };
        let drops = self.drops.map(|percent| format!(" if data entity @s drop_chances{{{slot}:{}f}}", percent / 100.0));
        format!("if items entity @s {group}.{slot} {}[{}]{}", self.item, tests.join(","), drops.unwrap_or_default())
    }

    /// C101
    fn at_table(self, dice: &mut Dice, percent: f64) -> Self {
        Self { is_from_table: dice.fixed(101, percent), ..self }
    }
}

/// The first option whose chance succeeds.
fn first(dice: &mut Dice, rule: u32, options: &[(&'static str, f64)], otherwise: &'static str) -> &'static str {
    options.iter().find(|(_, percent)| dice.scaled(rule, *percent)).map_or(otherwise, |(name, _)| name)
}

/// C199, C202
pub(super) fn piece(dice: &mut Dice, material: &str, slot: &str) -> Stack {
    let kind = ["helmet", "chestplate", "leggings", "boots"][ARMOR.iter().position(|each| *each == slot).unwrap()];
    let stack = Stack { modifiers: Some("armor"), ..Stack::new(&format!("{material}_{kind}"), Some(8.5)) };
    stack.at_table(dice, 20.0)
}

/// C199, C202
pub(super) fn melee(dice: &mut Dice, item: &str) -> Stack {
    Stack { modifiers: Some("weapon"), ..Stack::new(item, Some(20.0)) }.at_table(dice, 15.0)
}

pub(super) fn bow(dice: &mut Dice) -> Stack {
    Stack::new("bow", Some(20.0)).at_table(dice, 15.0)
}

/// C98
pub(super) fn armor(dice: &mut Dice, place: &Place, slot: &str) -> Stack {
    let options = [("turtle", 65.0), ("diamond", 0.75), ("golden", 15.0), ("iron", 50.0), ("chainmail", 40.0)];
    let may_be_turtle = slot == "head" && place.is_wet;
    let material = first(dice, 98, &options[usize::from(!may_be_turtle)..], "leather");
    piece(dice, material, slot)
}

/// C98
pub(super) fn wither_armor(dice: &mut Dice, slot: &str) -> Stack {
    let material = first(dice, 76, &[("iron", 50.0)], "chainmail");
    piece(dice, material, slot)
}

/// C99, C100
pub(super) fn weapon(dice: &mut Dice, place: &Place) -> Stack {
    let material = first(dice, 99, &[("diamond", 1.0), ("golden", 9.0), ("iron", 22.5), ("stone", 45.0)], "wooden");
    let kind = if place.is_dark && dice.fixed(100, 50.0) {
        "pickaxe"
    } else if dice.scaled(100, 25.0) {
        "axe"
    } else if dice.fixed(100, 33.0) {
        "shovel"
    } else {
        "sword"
    };
    melee(dice, &format!("{material}_{kind}"))
}

/// C90, C91
pub(super) fn leader_armor(dice: &mut Dice, slot: &str) -> Stack {
    let options = [("diamond", 15.0), ("iron", 100.0 * 55.0 / (55.0 + 30.0))];
    let material = options.iter().find(|(_, percent)| dice.fixed(90, *percent)).map_or("golden", |(name, _)| name);
    Stack { drops: Some(50.0), ..piece(dice, material, slot) }
}

/// C90, C91
pub(super) fn leader_weapon(dice: &mut Dice) -> Stack {
    let item = if dice.fixed(90, 100.0 * 45.0 / (45.0 + 65.0)) { "diamond_axe" } else { "diamond_sword" };
    Stack { drops: Some(50.0), ..melee(dice, item) }
}

/// C88, C91
pub(super) fn leader_shield() -> Stack {
    Stack { enchantments: [("unbreaking", 5)].into(), ..Stack::new("shield", Some(75.0)) }
}

/// An effect, its level and its seconds.
pub(super) type Effect = (&'static str, u32, u32);

/// C104. With no effects, they are of Harming.
pub(super) fn arrows(dice: &Dice, [least, most]: [u32; 2], effects: &[Effect]) -> Stack {
    let effect = |(id, level, seconds): &Effect| {
        let amplifier = if *level > 1 { format!("amplifier:{},", level - 1) } else { String::new() };
        format!(r#"{{id:"{id}",{amplifier}duration:{}}}"#, seconds * 20)
    };
    let contents = match effects.iter().map(effect).collect::<Vec<_>>().join(",") {
        list if list.is_empty() => r#"potion_contents={potion:"harming"}"#.into(),
        list => format!("potion_contents={{custom_effects:[{list}]}},potion_duration_scale=1"),
    };
    let tests = vec![format!("count={}", dice.between(least, most)), contents];
    Stack { tests, ..Stack::new("tipped_arrow", Some(25.0)) }
}
