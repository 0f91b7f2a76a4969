//! `[enchantment.*]`. The game itself calls an enchantment's functions, so one costs nothing until it acts.

use twinec_game::Id;

use super::actions::Setting;
use super::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::actions::{Actions, Actor, Target};
use crate::model::enchantments::{Enchantment, Occasion, Response};
use crate::pack::{self, Cause, EnchantmentCall, Party, Registered, Resource};

/// A table with all its shelves reaches this much above the least power.
const TABLE_POWER: i32 = 30;

pub(crate) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.enchantments, lower_one)
}

fn lower_one(builder: &mut Builder, entry: &Entry<Enchantment>) {
    let cx = builder.cx;
    let items: Vec<_> = entry.items.iter().flat_map(|each| cx.members("item", each)).collect();
    // The game credits some projectiles, such as a wind charge, to whatever the thrower holds.
    let is_melee = !items.iter().any(|item| matches!(item.short(), "bow" | "crossbow" | "trident"));
    let excludes = Some(entry.excludes.clone()).filter(|others| !others.is_empty());
    let enchantment = pack::Enchantment {
        name: builder.text("enchantment", &entry.id, &entry.name),
        items: builder.tag("item", &format!("internal/enchantable/{}", entry.id), entry.items.clone()),
        excludes: excludes.map(|others| builder.tag("enchantment", &format!("internal/excludes/{}", entry.id), others)),
        slots: slots(cx, &items),
        levels: entry.levels,
        weight: entry.weight,
        cost: (entry.cost, (TABLE_POWER / entry.levels).max(1)),
        // As in vanilla, the rarer it is, the more an anvil asks.
        anvil_cost: match entry.weight {
            ..=1 => 8,
            2..=4 => 4,
            5..=9 => 2,
            10.. => 1,
        },
        attributes: entry.attributes.iter().map(|(attribute, amount)| (attribute.value.clone(), *amount)).collect(),
        damage: entry.damage,
        protection: entry.protection,
        calls: entry.responses.iter().flat_map(|response| calls(builder, &entry.id, response, is_melee)).collect(),
    };
    let id = builder.add(&entry.id, Resource::Registered(Box::new(Registered::Enchantment(enchantment))));
    // Vanilla's tags for tables, loot, trades and mobs' gear all hold `non_treasure`.
    let sources: &[_] =
        if entry.is_treasure { &["treasure", "on_random_loot", "tradeable"] } else { &["non_treasure"] };
    for tag in sources.iter().chain(entry.is_curse.then_some(&"curse")) {
        builder.join_tag("enchantment", Id::vanilla(tag), &id);
    }
}

/// Where such items are used: armour does nothing in a hand.
fn slots(cx: &Context, items: &[Id]) -> Vec<&'static str> {
    let slot = |item: &Id| match cx.facts.default_component(item, "equippable") {
        _ if item.short() == "shield" => "hand",
        Some(_) => "armor",
        None => "mainhand",
    };
    // Only a hand-written tag comes to no items here, and it may hold any.
    let is_used = |name: &&str| items.is_empty() || items.iter().any(|item| slot(item) == *name);
    ["mainhand", "hand", "armor"].into_iter().filter(is_used).collect()
}

fn calls(builder: &mut Builder, id: &str, response: &Response, is_melee: bool) -> Vec<EnchantmentCall> {
    let Response { occasion, levels, actions } = response;
    let path = format!("internal/enchantment/{id}/{}/{}", levels.start(), occasion.key());
    let hit = |runs_as| Cause::Attack { bearer: Party::Attacker, runs_as, is_direct: is_melee };
    let hurt = |runs_as| Cause::Attack { bearer: Party::Victim, runs_as, is_direct: false };
    let functions = match *occasion {
        Occasion::Hit => {
            let (mut victims, mut hitters) = (actions.clone(), actions.clone());
            victims.list.retain(|action| action.target != Some(Target::Player));
            hitters.list.retain(|action| action.target == Some(Target::Player));
            hitters.actor = Actor::Entity;
            vec![
                (hit(Party::Victim), on_victim(builder, &path, victims)),
                (hit(Party::Attacker), builder.actions(&format!("{path}/on_player"), &hitters)),
            ]
        }
        Occasion::Hurt => vec![(hurt(Party::Victim), builder.actions(&path, actions))],
        Occasion::Retaliate => vec![(hurt(Party::Attacker), builder.actions(&path, actions))],
        Occasion::Tick(period) => vec![(Cause::Tick(period.0), builder.actions(&path, actions))],
    };
    let call = |(cause, function): (_, Option<Id>)| {
        Some(EnchantmentCall { cause, levels: levels.clone(), function: function? })
    };
    functions.into_iter().filter_map(call).collect()
}

/// A player's hit is as one with a custom weapon. A mob's has nobody to credit or reward.
fn on_victim(builder: &mut Builder, path: &str, mut actions: Actions) -> Option<Id> {
    let by_player =
        builder.actions_in(Setting { is_hit: true, ..Setting::default() }, &format!("{path}/on_victim"), &actions)?;
    actions.list.retain(|action| action.target.is_some() || !action.verb.is_for_players());
    let by_mob = builder.actions(&format!("{path}/by_mob"), &actions);
    Some(builder.templated(path, "enchantments/hit", values! { by_player, by_mob }))
}
