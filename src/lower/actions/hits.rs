//! `on_hit` of items and modifiers. One listener serves them all, since a stack can be both, and their actions must
//! find the same victim.

use serde::Serialize;
use serde_json::json;
use twinec_game::{Id, IdOrTag};

use super::{Setting, Use};
use crate::lower::Output;
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::actions::{Action, Actions, Actor, Needs, Target, Verb};
use crate::model::conditions::Condition;
use crate::pack::{Advancement, Criterion, EntityTest, ItemTest, Line, Predicate, Resource, Stack, Trigger};
use crate::pack::{Selector, Test};

/// The functions that run for a hit with some weapon.
#[derive(Serialize)]
struct Weapon {
    /// As `execute if items` takes it.
    test: String,
    /// Whether it may be a spear, which hits from the off hand too.
    may_charge: bool,
    /// What its killing blows earn.
    slain: Vec<Id>,
    /// Runs as the player, before the others.
    start: Option<Id>,
    /// Runs as each victim that lives.
    victim: Option<Id>,
    /// Runs as the player, where the victim has died.
    kill: Option<Id>,
    /// Runs as the player, for each entity that is hurt. It settles what asked about a victim that has died.
    spoils: Option<Id>,
    /// Runs as the player, once for a swing.
    player: Option<Id>,
}

pub(crate) fn lower(cx: &Context) -> Output {
    let (modifier_output, modifiers) = cx.map_each(&cx.model.modifiers.all, |builder, modifier| {
        let path = (!modifier.on_hit.is_empty()).then(|| format!("internal/modifier/{}", modifier.id))?;
        let test = ItemTest::Data(json!({ builder.namespace(): { "modifier": modifier.id } }).into());
        let start = Some(cx.id(&format!("{path}/held")));
        Some((Weapon { start, ..weapon(builder, &path, &modifier.on_hit, &test, None) }, test, &modifier.span))
    });
    let (item_output, items) = cx.map_each(&cx.model.items, |builder, item| {
        let id = (!item.on_hit.is_empty()).then(|| cx.id(&item.id))?;
        let (path, test) = (format!("internal/item/{}", item.id), ItemTest::Custom(id.clone()));
        Some((weapon(builder, &path, &item.on_hit, &test, Some(&id)), test, &item.span))
    });
    // An item comes last, for it may use itself up.
    let all: Vec<_> = modifiers.into_iter().chain(items).flatten().collect();
    let Some((.., first)) = all.first() else { return Output::default() };
    Builder::run_onto(modifier_output.join(item_output), cx, first, |builder| {
        let held = all.iter().map(|(weapon, test, _)| wielded(test, weapon.may_charge));
        builder.on_trigger_if("internal/hit", "hit", Trigger::Melee, Some(Predicate::any(held.collect())));
        let weapons: Vec<_> = all.iter().map(|(weapon, ..)| weapon).collect();
        let spears = spears(cx);
        builder.on_trigger("internal/hit/charge", spears.iter().cloned().map(Trigger::Using).collect());
        let spears: Vec<_> = spears.iter().flat_map(ItemTest::to_arguments).collect();
        builder.functions("items/hit", values! { weapons, spears });
    })
}

fn is_made_to_charge(stack: &Stack) -> bool {
    stack.components.contains_key("minecraft:kinetic_weapon")
}

pub(super) fn can_charge(stack: &Stack) -> bool {
    is_made_to_charge(stack) || stack.item.short().ends_with("_spear")
}

/// All that hurts while it is held out.
fn spears(cx: &Context) -> Vec<ItemTest> {
    let own = cx.model.items.entries.iter().filter(|item| cx.items.stacks.get(&item.id).is_some_and(is_made_to_charge));
    let vanilla = ItemTest::Among(vec![IdOrTag::Tag(Id::vanilla("spears"))]);
    [vanilla].into_iter().chain(own.map(|item| ItemTest::Custom(cx.id(&item.id)))).collect()
}

fn wielded(weapon: &ItemTest, may_charge: bool) -> Predicate {
    let hands = ["mainhand"].into_iter().chain(may_charge.then_some("offhand"));
    Predicate::any(hands.map(|hand| Predicate::Entity(EntityTest::Equipped(hand, weapon.clone()))).collect())
}

fn weapon(builder: &mut Builder, path: &str, actions: &Actions, test: &ItemTest, item: Option<&Id>) -> Weapon {
    let stack = item.and_then(|id| builder.cx.items.stacks.get(id.path()));
    let may_charge = stack.is_none_or(can_charge);
    let mut all_slain = Vec::new();
    let (cx, event) = (builder.cx, format!("{path}/on_hit"));
    let setting =
        Setting { item: item.map(|id| (id, Use::Swung)), is_hit: true, event: Some(&event), ..Setting::default() };
    let where_it_died = Setting { is_elsewhere: true, ..setting };
    let [mut on_victim, mut on_kill, mut spoils, mut on_player] = [const { Vec::new() }; 4];
    for action in &actions.list {
        let mut lower = |part, actor| builder.action(setting, &format!("{path}/{part}"), action, actor);
        let about_entity = action.condition.as_ref().filter(|condition| condition.asks_about_entity());
        let (needs, is_the_players) = (action.needs(), action.target.is_none() && action.needs().is_the_players());
        if action.target == Some(Target::Player) || needs == Needs::Item {
            on_player.extend(lower("on_player", Actor::Player));
            continue;
        } else if is_the_players && about_entity.is_none() {
            // A language table may name a text by this path, which goes by the `target` alone.
            on_player.extend(lower("on_victim", Actor::Player));
            continue;
        }
        // A sweep has several victims, and one explosion is enough.
        let bursts = matches!(action.verb, Verb::Blast(_) | Verb::Explode(_));
        let once = |line: Line| if bursts { line.when(Test::Equals(cx.variable("first_victim"), 1)) } else { line };
        on_victim.extend(lower("on_victim", Actor::Victim).map(once));
        match about_entity {
            None if needs == Needs::Place || action.verb.is_group() || action.otherwise.is_some() => {
                let left = action.without_entity();
                on_kill.extend(
                    left.and_then(|it| builder.action(where_it_died, &format!("{path}/on_kill"), &it, Actor::Player)),
                );
            }
            Some(condition) if needs == Needs::Place || is_the_players => {
                let slain = format!("{path}/slain/{}", action.number);
                let slain = note_kills(builder, &slain, condition, wielded(test, may_charge));
                let (part, lines) = if is_the_players { ("on_victim", &mut spoils) } else { ("on_kill", &mut on_kill) };
                let always = Action { condition: None, otherwise: None, ..action.clone() };
                let line = builder.action(setting, &format!("{path}/{part}"), &always, Actor::Player);
                let has_slain = Selector::itself().with("advancements", format!("{{{slain}=true}}"));
                lines.extend(line.map(|line| line.when(Test::Entity(has_slain))));
                all_slain.push(slain);
            }
            _ => {}
        }
    }
    let [victim, kill, spoils, player] =
        [("on_victim", on_victim), ("on_kill", on_kill), ("spoils", spoils), ("on_player", on_player)]
            .map(|(part, lines)| (!lines.is_empty()).then(|| builder.function(&format!("{path}/{part}"), lines)));
    Weapon {
        test: test.to_arguments().concat(),
        may_charge,
        slain: all_slain,
        start: None,
        victim,
        kill,
        spoils,
        player,
    }
}

/// No command can ask about a dead mob, but an advancement can. This one is earned by a killing blow with the weapon,
/// on a victim for which the action's `if` holds.
fn note_kills(builder: &mut Builder, path: &str, condition: &Condition, wielded: Predicate) -> Id {
    let trigger = Trigger::MeleeKill(builder.cx.predicate(condition));
    let criteria = vec![Criterion { name: "slain".into(), trigger, player: Some(wielded) }];
    builder.add(path, Resource::Advancement(Box::new(Advancement { criteria, ..Advancement::default() })))
}
