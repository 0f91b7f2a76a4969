//! The page of difficulty stages.

use super::words::{self, Named};
use super::{Card, Cell, Context, Page};
use crate::model::Entry;
use crate::model::stages::StageEffect;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let Some(stages) = &cx.model.stages else { return Vec::new() };
    let minutes = words::number(stages.time.seconds() / 60.0);
    let intro =
        format!("A place goes up a stage for every {minutes} minutes spent in it, and keeps what the lower stages do.");
    let card = |stage: i32| {
        let rows: Vec<_> = stages.effects.iter().filter(|effect| effect.from == stage).map(row).collect();
        let card = Card::new(format!("stage-{stage}"), format!("Stage {stage}"));
        card.text(if rows.is_empty() { "Nothing new." } else { "" }).table(["Effect", "What happens"], rows)
    };
    vec![Page::new("stages", "Stages", intro).cards((1..=stages.count).map(card))]
}

fn row(effect: &Entry<StageEffect>) -> Vec<Cell> {
    let changes = effect.attributes.iter().map(|(id, by)| format!("{} {}", id.name(), words::amount(*by)));
    let what = [
        effect.armor.as_ref().map(|armor| format!("gets {} armour", armor.material.name())),
        effect.hunts.as_ref().map(|prey| format!("hunts {}", words::any_of(&prey.kinds))),
        effect.attacks_blocks.as_ref().map(|blocks| format!("blows up {}", words::any_of(&blocks.kinds))),
        effect.sunproof.then(|| "does not burn in the sun".into()),
        Some(words::actions(&effect.actions)).filter(|words| !words.is_empty()),
    ];
    let what: Vec<_> = what.into_iter().flatten().chain(changes).collect();
    let except = (!effect.except.is_empty()).then(|| format!(", but not {}", words::any_of(&effect.except)));
    let who = words::guarded(words::any_of(&effect.listed) + &except.unwrap_or_default(), effect.condition.as_ref());
    vec![effect.name.as_str().into(), format!("{who}: {}", what.join("; ")).into()]
}
