//! `[advancement.*]`

use serde_json::json;

use super::Builder;
use super::actions::Setting;
use crate::game::Id;
use crate::pack::{self, Criterion, Display, Resource, Rewards, Trigger};
use crate::report::Diagnostic;
use crate::spec::Entry;
use crate::spec::tables::{Advancement, Goal, title_case};

pub fn lower(builder: &mut Builder, entry: &Entry<Advancement>) {
    let parent = entry.parent.as_ref().and_then(|name| builder.resolve("advancement", name));
    check_ancestry(builder, entry);
    let player = entry.condition.as_ref().map(|condition| builder.predicate(condition));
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
    let function = builder.actions(&format!("internal/advancement/{}", entry.id), &entry.actions.0, Setting::default());
    let rewards = Rewards { function, recipes: Vec::new(), experience: entry.experience.map(|points| points.0) };
    let display = display(builder, entry);
    builder.add(&entry.id, Resource::Advancement(Box::new(pack::Advancement { parent, display, criteria, rewards })));
}

/// The game drops advancements that descend from themselves.
fn check_ancestry(builder: &mut Builder, entry: &Entry<Advancement>) {
    let (cx, table) = (builder.cx, &builder.cx.spec.advancements);
    let parent_of = |child: &&Entry<Advancement>| {
        let parent = cx.names.id("advancement", child.parent.as_ref()?).ok()?;
        table.get(parent.path()).filter(|_| parent.namespace() == cx.names.namespace)
    };
    if std::iter::successors(Some(entry), parent_of)
        .skip(1)
        .take(table.entries.len())
        .any(|ancestor| ancestor.id == entry.id)
    {
        builder.error(&entry.span, format!("the advancement `{}` is its own ancestor", entry.id));
    }
}

fn triggers(builder: &mut Builder, goal: &Goal) -> Vec<Trigger> {
    let mut triggers: Vec<_> = builder.item_tests(&goal.has).into_iter().map(Trigger::Has).collect();
    triggers.extend(goal.has_modifier.then(|| Trigger::Has(builder.modified())));
    triggers.extend(builder.item_tests(&goal.eats).into_iter().map(Trigger::Consumed));
    triggers.extend(builder.resolve_all("entity_type", &goal.kills).into_iter().map(Trigger::Killed));
    triggers.extend(goal.crafts.0.iter().filter_map(|name| builder.resolve("recipe", name)).map(Trigger::Crafted));
    triggers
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
