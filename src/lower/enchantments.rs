//! `[enchantment.*]`. The game itself calls an enchantment's functions, so one costs nothing until it acts.

mod strays;

use twinec_game::Id;

use super::actions::Setting;
use super::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::actions::{Actions, Actor, Target};
use crate::model::enchantments::{Enchantment, Occasion, Response};
use crate::pack::{self, Cause, EnchantmentCall, Party, Registered, Resource, Stack, snbt};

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
    let slots = slots(cx, &cx.model.names.all_members("item", &entry.items));
    let (idle_if, take_off) = strays::lower(builder, entry, &slots).unzip();
    let mut enchantment = pack::Enchantment {
        idle_if,
        name: builder.text("enchantment", &entry.id, &entry.name),
        items: builder.tag(
            "item",
            &format!("internal/enchantable/{}", entry.id),
            cx.items.as_lasting_bases(&entry.items),
        ),
        excludes: excludes.map(|others| builder.tag("enchantment", &format!("internal/excludes/{}", entry.id), others)),
        slots,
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
    // Last, since it ends the idleness that holds the others back.
    let last = |function| EnchantmentCall { cause: Cause::Idle, levels: 1..=entry.levels, function };
    enchantment.calls.extend(take_off.flatten().map(last));
    let id = builder.add(&entry.id, Resource::Registered(Box::new(Registered::Enchantment(Box::new(enchantment)))));
    // Vanilla's tags for tables, loot, trades and mobs' gear all hold `non_treasure`.
    let sources: &[_] =
        if entry.is_treasure { &["treasure", "on_random_loot", "tradeable"] } else { &["non_treasure"] };
    for tag in sources.iter().chain(entry.is_curse.then_some(&"curse")) {
        builder.join_tag("enchantment", Id::vanilla(tag), &id);
    }
}

/// Where such items are used: armour does nothing in a hand.
fn slots(cx: &Context, items: &[Id]) -> Vec<&'static str> {
    let slot = |stack: Stack| {
        let own = stack.components.get("minecraft:equippable").map(snbt);
        match own.or_else(|| cx.facts.default_component(&stack.item, "equippable")) {
            _ if stack.item.short() == "shield" => "hand",
            Some(worn) if worn.name("slot") == Some("offhand") => "hand",
            Some(worn) if worn.name("slot") != Some("mainhand") => "armor",
            _ => "mainhand",
        }
    };
    let used: Vec<_> = items.iter().filter_map(|item| cx.stack(item)).map(slot).collect();
    // Only a hand-written tag comes to no items here, and it may hold any.
    let is_used = |name: &&str| used.is_empty() || used.contains(name);
    ["mainhand", "hand", "armor"].into_iter().filter(is_used).collect()
}

/// Where the functions of one response go, and where they would if its numbers did not go by the level. Its texts take
/// their keys from the second, so that each is translated once.
struct Paths {
    own: String,
    written: String,
}

impl Paths {
    fn lower(&self, builder: &mut Builder, part: &str, is_hit: bool, actions: &Actions) -> Option<Id> {
        let event = format!("{}{part}", self.written);
        let setting = Setting { is_hit, event: Some(&event), ..Setting::default() };
        builder.actions_in(setting, &format!("{}{part}", self.own), actions)
    }
}

fn calls(builder: &mut Builder, id: &str, response: &Response, is_melee: bool) -> Vec<EnchantmentCall> {
    let Response { occasion, written_at, levels, actions } = response;
    let path = |level: &i32| format!("internal/enchantment/{id}/{level}/{}", occasion.key());
    let paths = Paths { own: path(levels.start()), written: path(written_at) };
    let hit = |runs_as| Cause::Attack { bearer: Party::Attacker, runs_as, is_direct: is_melee };
    let hurt = |runs_as| Cause::Attack { bearer: Party::Victim, runs_as, is_direct: false };
    let functions = match *occasion {
        Occasion::Hit => {
            let (mut victims, mut hitters) = (actions.clone(), actions.clone());
            victims.list.retain(|action| action.target != Some(Target::Player));
            hitters.list.retain(|action| action.target == Some(Target::Player));
            hitters.actor = Actor::Entity;
            vec![
                (hit(Party::Victim), on_victim(builder, &paths, victims)),
                (hit(Party::Attacker), paths.lower(builder, "/on_player", false, &hitters)),
            ]
        }
        Occasion::Hurt => vec![(hurt(Party::Victim), paths.lower(builder, "", false, actions))],
        Occasion::Retaliate => vec![(hurt(Party::Attacker), paths.lower(builder, "", false, actions))],
        Occasion::Tick(period) => vec![(Cause::Tick(period.0), paths.lower(builder, "", false, actions))],
    };
    let call = |(cause, function): (_, Option<Id>)| {
        Some(EnchantmentCall { cause, levels: levels.clone(), function: function? })
    };
    functions.into_iter().filter_map(call).collect()
}

/// A player's hit is as one with a custom weapon. A mob's has nobody to credit or reward.
fn on_victim(builder: &mut Builder, paths: &Paths, mut actions: Actions) -> Option<Id> {
    let by_player = paths.lower(builder, "/on_victim", true, &actions)?;
    actions.list.retain(|action| action.target.is_some() || !action.verb.is_for_players());
    let by_mob = paths.lower(builder, "/by_mob", false, &actions);
    Some(builder.templated(&paths.own, "enchantments/hit", values! { by_player, by_mob }))
}
