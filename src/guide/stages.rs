//! The page of difficulty stages.

use super::{Card, Cell, Context, Page, words};
use crate::spec::Entry;
use crate::spec::tables::StageEffect;
use crate::spec::values::Strings;

pub fn page(cx: &Context) -> Page {
    let Some(stages) = &cx.spec.stages else { return Page::new("stages", "Stages", "") };
    let minutes = words::number(f64::from(stages.time.map_or(24000, |ticks| ticks.0)) / 1200.0);
    let intro =
        format!("A place goes up a stage for every {minutes} minutes spent in it, and keeps what the lower stages do.");
    let card = |stage: i32| {
        let effects = cx.spec.stage_effects.entries.iter().filter(|effect| effect.from.0 == stage);
        let rows: Vec<_> = effects.map(row).collect();
        let card = Card::new(format!("stage-{stage}"), format!("Stage {stage}"));
        card.text(if rows.is_empty() { "Nothing new." } else { "" }).table(["Effect", "What happens"], rows)
    };
    Page::new("stages", "Stages", intro).cards((1..=stages.count.0).map(card))
}

fn row(effect: &Entry<StageEffect>) -> Vec<Cell> {
    let listed =
        |verb: &str, names: &Strings| (!names.0.is_empty()).then(|| format!("{verb} {}", words::any_of(names)));
    let changes = effect.attributes.iter().map(|(name, by)| format!("{} {}", words::name(name), words::amount(*by)));
    let what = [
        effect.armor.as_ref().map(|material| format!("gets {} armour", words::name(material))),
        listed("hunts", &effect.hunts),
        listed("blows up", &effect.attacks_blocks),
        effect.sunproof.then(|| "does not burn in the sun".into()),
        Some(words::actions(&effect.actions.0)).filter(|words| !words.is_empty()),
    ];
    let what: Vec<_> = what.into_iter().flatten().chain(changes).collect();
    let who = words::any_of(&effect.mobs) + &listed(", but not", &effect.except).unwrap_or_default();
    let who = words::guarded(who, effect.condition.as_ref());
    vec![effect.titled(&effect.name).into(), format!("{who}: {}", what.join("; ")).into()]
}
