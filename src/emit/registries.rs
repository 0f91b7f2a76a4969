//! Enchantments, paintings, songs and trades.

use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use super::{Format, bounds, present};
use crate::model::Amount;
use crate::pack::{Cause, Enchantment, EnchantmentCall, EntityTest, Party, Predicate, Registered, Trade};

/// How far above its least enchanting power a level is still offered, as for most of vanilla's.
const COST_WINDOW: i32 = 50;
/// How strongly demand and reputation move a price, as for vanilla's everyday goods.
const PRICE_MULTIPLIER: f64 = 0.05;

impl Format {
    /// The file's folder and content.
    pub(super) fn registered(self, id: &Id, entry: &Registered) -> (&'static str, Value) {
        match entry {
            Registered::Enchantment(enchantment) => ("enchantment", self.enchantment(id, enchantment)),
            Registered::Painting { size: [width, height], title, author } => (
                "painting_variant",
                present(json!({ "asset_id": id, "width": width, "height": height, "title": title, "author": author })),
            ),
            Registered::Song { sound, title, seconds } => (
                "jukebox_song",
                json!({
                    "sound_event": { "sound_id": sound },
                    "description": title,
                    "length_in_seconds": seconds,
                    "comparator_output": 15,
                }),
            ),
            Registered::Trade(trade) => ("villager_trade", self.trade(trade)),
        }
    }

    fn trade(self, Trade { wants, gives: (goods, count), changes, uses, experience }: &Trade) -> Value {
        let price = |number: usize| wants.get(number).map(|(stack, count)| stack.to_json(*count));
        let modifier = (!changes.is_empty()).then(|| self.item_modifier(changes));
        let (key, modifier) = match self.is_before_26_3() {
            true => ("given_item_modifiers", modifier.map(|only| json!([only]))),
            false => ("given_item_modifier", modifier),
        };
        present(json!({
            "wants": price(0),
            "additional_wants": price(1),
            "gives": goods.to_json(*count),
            key: modifier,
            "max_uses": uses,
            "xp": experience,
            "reputation_discount": PRICE_MULTIPLIER,
        }))
    }

    fn enchantment(self, id: &Id, enchantment: &Enchantment) -> Value {
        let modifier = |(attribute, Amount { value, operation }): &(Id, Amount)| {
            let id = id.prefixed("enchantment/");
            json!({ "id": id, "attribute": attribute, "amount": for_each_level(*value), "operation": operation })
        };
        let suits = |bearer| {
            let mut test = self.predicate(&enchantment.idle_if.clone()?.is(false));
            if matches!(bearer, Party::Attacker) {
                ask_of_attacker(&mut test);
            }
            Some(test)
        };
        let adds = |points, mut terms: Vec<Value>| {
            let all = || self.typed("condition", "all_of", json!({ "terms": terms }));
            let requirements = if terms.len() > 1 { Some(all()) } else { terms.pop() };
            let effect = json!({ "type": "minecraft:add", "value": for_each_level(points) });
            present(json!({ "effect": effect, "requirements": requirements }))
        };
        let hurts = |points| adds(points, Vec::from_iter(suits(Party::Attacker)));
        let protects = |points| {
            // As Protection, it is no help against the void or `/kill`.
            let tag = if self.is_before_26_3() { "" } else { "#" }.to_string() + "minecraft:bypasses_invulnerability";
            let can_help = self.damage_test(json!({ "tags": [{ "id": tag, "expected": false }] }));
            adds(points, [can_help].into_iter().chain(suits(Party::Victim)).collect())
        };
        let call = |call: &EnchantmentCall| match call.cause {
            Cause::Attack { bearer, .. } => self.call(call, suits(bearer)),
            Cause::Tick(_) => self.call(call, suits(Party::Victim)),
            Cause::Idle => self.call(call, enchantment.idle_if.as_ref().map(|test| self.predicate(test))),
        };
        let (ticks, attacks): (Vec<_>, Vec<_>) =
            enchantment.calls.iter().partition(|call| matches!(call.cause, Cause::Tick(_) | Cause::Idle));
        let lists: [(_, Vec<_>); 5] = [
            ("minecraft:attributes", enchantment.attributes.iter().map(modifier).collect()),
            ("minecraft:damage", enchantment.damage.into_iter().map(hurts).collect()),
            ("minecraft:damage_protection", enchantment.protection.into_iter().map(protects).collect()),
            ("minecraft:post_attack", attacks.into_iter().map(call).collect()),
            ("minecraft:tick", ticks.into_iter().map(call).collect()),
        ];
        let (least, step) = enchantment.cost;
        present(json!({
            "description": enchantment.name,
            "supported_items": IdOrTag::Tag(enchantment.items.clone()),
            "exclusive_set": enchantment.excludes.clone().map(IdOrTag::Tag),
            "slots": enchantment.slots,
            "max_level": enchantment.levels,
            "weight": enchantment.weight,
            "min_cost": { "base": least, "per_level_above_first": step },
            "max_cost": { "base": least + COST_WINDOW, "per_level_above_first": step },
            "anvil_cost": enchantment.anvil_cost,
            "effects": lists.into_iter().filter(|(_, list)| !list.is_empty()).collect::<Value>(),
        }))
    }

    fn call(self, EnchantmentCall { cause, levels, function }: &EnchantmentCall, suits: Option<Value>) -> Value {
        let level = json!({ "type": "minecraft:enchantment_level", "amount": for_each_level(1.0) });
        let (kind, key) = if self.is_before_26_3() { ("value_check", "range") } else { ("float_value_check", "test") };
        let mut terms = vec![self.typed("condition", kind, json!({ "value": level, key: bounds(levels) }))];
        let mut call = json!({ "effect": { "type": "minecraft:run_function", "function": function } });
        match *cause {
            Cause::Attack { bearer, runs_as, is_direct } => {
                (call["enchanted"], call["affected"]) = (json!(bearer), json!(runs_as));
                terms.extend(is_direct.then(|| self.damage_test(json!({ "is_direct": true }))));
            }
            Cause::Tick(period) => terms.push(self.predicate(&Predicate::Entity(EntityTest::Every(period)))),
            Cause::Idle => {}
        }
        terms.extend(suits);
        call["requirements"] = self.typed("condition", "all_of", json!({ "terms": terms }));
        call
    }

    fn damage_test(self, test: Value) -> Value {
        self.typed("condition", "damage_source_properties", json!({ "predicate": test }))
    }
}

/// In a test of a blow, `this` is its victim.
fn ask_of_attacker(test: &mut Value) {
    match test {
        Value::Object(fields) if fields.contains_key("entity") => fields["entity"] = "attacker".into(),
        Value::Object(fields) => fields.values_mut().for_each(ask_of_attacker),
        Value::Array(terms) => terms.iter_mut().for_each(ask_of_attacker),
        _ => {}
    }
}

fn for_each_level(amount: f64) -> Value {
    json!({ "type": "minecraft:linear", "base": amount, "per_level_above_first": amount })
}
