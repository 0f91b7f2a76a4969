//! `[quest.*]`

use serde_json::{Value, json};
use twinec_game::Id;

use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context, Output, values};
use crate::model::adventure::{DONE, Goal, Quest, Step};
use crate::model::{Entry, Ticks};
use crate::pack::{Command, ItemTest, snbt};

/// The time between looks at what players carry, and where they are.
const PERIOD: Ticks = Ticks(5);

pub(super) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.adventure.quests, lower_one)
}

/// The functions that count one for each step with this goal. The last come first, so that one deed does not finish
/// two steps in a row.
pub(super) fn steps_for(cx: &Context, goal: &Goal) -> Vec<Id> {
    let all =
        cx.model.adventure.quests.entries.iter().flat_map(|quest| quest.steps.iter().rev().map(move |it| (quest, it)));
    all.filter(|(_, step)| step.goal == *goal)
        .map(|(quest, step)| cx.id(&format!("quest/{}/{}", quest.id, step.id)))
        .collect()
}

pub(super) fn step_text(builder: &mut Builder, quest: &Entry<Quest>, step: &Entry<Step>) -> Value {
    builder.text("quest", &format!("{}.{}", quest.id, step.id), &step.text)
}

fn lower_one(builder: &mut Builder, quest: &Entry<Quest>) {
    let (cx, path) = (builder.cx, format!("internal/quest/{}", quest.id));
    let name = builder.text("quest", &quest.id, &quest.name);
    let mut notice = |key: &str, format: &str| {
        let mut text = builder.translation("map", key, format.into());
        (text["with"], text["color"]) = (json!([name]), "gold".into());
        snbt(&text).to_string()
    };
    let (begun, finished) = (notice("quest_begun", "New quest: %s"), notice("quest_done", "Quest done: %s"));
    let mut steps = Vec::new();
    for step in &quest.steps {
        let (carry, reach) = match &step.goal {
            Goal::Carry(item) => (Some(ItemTest::exactly(item, cx.namespace())), None),
            Goal::Reach(region) => (None, Some(cx.objective(&format!("map.region.{region}")))),
            Goal::Kill(prey) => {
                let run = Command::call(&cx.id(&format!("{path}/{}/kill", step.id)));
                builder.listen(&format!("{path}/{}/heard", step.id), "events/heard", cx.killed(prey), values! { run });
                (None, None)
            }
            Goal::Talk(_) | Goal::Other => (None, None),
        };
        steps.push(values! {
            id: &step.id,
            code: step.code,
            count: step.count,
            text: snbt(&step_text(builder, quest, step)).to_string(),
            is_kill: matches!(step.goal, Goal::Kill(_)),
            carry,
            reach,
            actions: builder.actions(&format!("{path}/{}/do", step.id), &step.actions),
        });
    }
    if steps.iter().any(|step| step.carry.is_some() || step.reach.is_some()) {
        let function = cx.id(&format!("{path}/look"));
        builder.subscribe(Subscription::Clock { period: PERIOD, function, as_players: !quest.state.is_shared });
    }
    let reward = builder.actions(&format!("{path}/reward"), &quest.reward);
    let context = values! {
        path: &path,
        id: &quest.id,
        state: cx.kept(&quest.state),
        count: cx.kept(&quest.count),
        is_shared: quest.state.is_shared,
        automatic: quest.automatic,
        done: DONE,
        begun,
        finished,
        steps,
        reward: reward.map(|reward| builder.once_alive(&format!("{path}/pay"), &reward)),
    };
    builder.functions("adventure/quest", context);
}
