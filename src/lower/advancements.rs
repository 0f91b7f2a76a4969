//! `[advancement.*]`

use serde_json::json;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::Builder;
use super::actions::{Actor, Setting};
use crate::pack::{self, Criterion, Display, ItemTest, Resource, Rewards, Trigger};
use crate::spec::tables::{Advancement, Goal, RecipeKind, title_case};
use crate::spec::values::Name;
use crate::spec::{Entry, ItemRef};

pub fn lower(builder: &mut Builder, entry: &Entry<Advancement>) {
    let parent = entry.parent.as_ref().and_then(|name| builder.resolve("advancement", name));
    let player = entry.condition.as_ref().map(|condition| builder.predicate(condition));
    entry.condition.iter().for_each(|condition| builder.check_subject(condition, Actor::Player, &entry.span));
    let triggers = match &entry.when {
        Some(goal) => triggers(builder, goal),
        None if player.is_some() => vec![Trigger::Polled],
        None => vec![Trigger::Never],
    };
    if let Some(goal) = entry.when.as_ref().filter(|goal| {
        !goal.has_modifier && [&goal.has, &goal.eats, &goal.kills, &goal.crafts].iter().all(|names| names.0.is_empty())
    }) {
        builder.report(
            Diagnostic::error(&goal.span, "this names no goal")
                .hint("give `has`, `has_modifier`, `eats`, `kills` or `crafts`"),
        );
    }
    let criterion = |(trigger, number)| Criterion { name: format!("goal_{number}"), trigger, player: player.clone() };
    let criteria = triggers.into_iter().zip(1..).map(criterion).collect();
    let function =
        builder.actions(&format!("internal/advancement/{}", entry.id), &entry.actions.0, Setting::of(Actor::Player));
    let rewards = Rewards { function, recipes: Vec::new(), experience: entry.experience.map(|points| points.0) };
    let display = display(builder, entry);
    builder.add(&entry.id, Resource::Advancement(Box::new(pack::Advancement { parent, display, criteria, rewards })));
}

fn triggers(builder: &mut Builder, goal: &Goal) -> Vec<Trigger> {
    let mut triggers: Vec<_> = builder.item_tests(&goal.has).into_iter().map(Trigger::Has).collect();
    triggers.extend(goal.has_modifier.then(|| Trigger::Has(builder.modified())));
    triggers.extend(builder.item_tests(&goal.eats).into_iter().map(Trigger::Consumed));
    triggers.extend(builder.resolve_all("entity_type", &goal.kills).into_iter().map(Trigger::Killed));
    for name in &goal.crafts.0 {
        triggers.extend(builder.resolve("recipe", name).into_iter().flat_map(|id| crafting(builder, name, &id)));
    }
    check_reachable(builder, goal);
    triggers
}

/// Only a station with a screen tells that it has crafted something.
fn crafting(builder: &mut Builder, name: &Name, recipe: &Id) -> Vec<Trigger> {
    let cx = builder.cx;
    let mut removed = cx.spec.vanilla.iter().flat_map(|table| &table.remove_recipes.0);
    if let Some(removal) = removed.find(|each| Id::parse(each.trim_end_matches('?')).as_ref() == Some(recipe)) {
        let warning = Diagnostic::warning(&name.span, "nobody can craft this recipe");
        builder.report(warning.label(&removal.span, "it is removed here"));
    }
    let own = cx.spec.recipes.get(recipe.path()).filter(|_| recipe.namespace() == cx.names.namespace);
    let row = cx.facts.recipes.get(recipe.path()).filter(|_| recipe.is_vanilla());
    let on_campfire = |items: Vec<IdOrTag>| {
        let (tags, items): (Vec<_>, Vec<_>) = items.into_iter().partition(IdOrTag::is_tag);
        let sets = tags.into_iter().map(|tag| vec![tag]).chain([items]).filter(|set| !set.is_empty());
        let campfire = IdOrTag::Tag(Id::vanilla("campfires"));
        sets.map(|set| Trigger::UsedOnBlock(ItemTest::Among(set), Some(campfire.clone()))).collect()
    };
    let in_grid = |id: Id| [Trigger::Crafted(id.clone()), Trigger::CraftedNearby(id)];
    match (own, own.and_then(|own| own.kind), row.and_then(|row| row.text(0))) {
        (Some(own), Some(RecipeKind::Campfire), _) => {
            on_campfire(own.ingredient.iter().flat_map(|names| builder.quietly(|it| it.bases_of(names))).collect())
        }
        (.., Some("campfire_cooking")) => {
            let options = row.and_then(|row| row.text(3)).unwrap_or_default().split('|');
            on_campfire(options.filter_map(IdOrTag::parse).collect())
        }
        (Some(own), Some(RecipeKind::Dyeing), _) if own.mix.as_deref() != Some(&true) => {
            DYE_COLORS.iter().flat_map(|(dye, _)| in_grid(cx.id(&format!("{}/{dye}", own.id)))).collect()
        }
        _ => in_grid(recipe.clone()).into(),
    }
}

fn check_reachable(builder: &mut Builder, goal: &Goal) {
    let cx = builder.cx;
    for name in &goal.kills.0 {
        let kind = cx.names.id("entity_type", name).ok();
        if kind.is_some_and(|kind| !cx.facts.entity(&kind).is_living()) {
            let message = format!("the game counts no kill of `{}`, which is not alive", name.value);
            builder.report(Diagnostic::warning(&name.span, message));
        }
    }
    for name in &goal.eats.0 {
        let is_edible = match cx.names.item(name) {
            Ok(ItemRef::Vanilla(item)) => cx.facts.default_component(&item, "consumable").is_some(),
            Ok(ItemRef::Custom(id)) => {
                let item = cx.spec.items.get(&id).zip(cx.items.stacks.get(&id));
                item.is_none_or(|(item, stack)| item.is_consumed(cx.facts, &stack.item))
            }
            Err(_) => true,
        };
        if !is_edible {
            builder.report(Diagnostic::warning(&name.span, format!("nobody can eat or drink `{}`", name.value)));
        }
    }
}

fn display(builder: &mut Builder, entry: &Entry<Advancement>) -> Option<Display> {
    let title = entry.title.clone().unwrap_or_else(|| title_case(entry.id.rsplit('/').next().unwrap_or_default()));
    let background = match &entry.background {
        Some(name) if entry.parent.is_some() => {
            builder.error(&name.span, "only an advancement with no `parent` has a background");
            None
        }
        Some(name) => builder.resolve("texture", name),
        None => entry.parent.is_none().then(|| Id::vanilla("gui/advancements/backgrounds/stone")),
    };
    Some(Display {
        title: builder.text("advancements", &format!("{}.title", entry.id), &title),
        description: builder.text("advancements", &format!("{}.description", entry.id), &entry.description),
        frame: json!(entry.frame),
        background,
        hidden: entry.hidden,
        silent: entry.silent,
        icon: builder.stack(&entry.icon)?,
    })
}
