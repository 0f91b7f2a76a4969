//! Variables and quests on the action bar, the sidebar and boss bars.

use serde::Serialize;
use serde_json::{Value, json};

use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context, values};
use crate::model::adventure::{Kept, Quest, Shown};
use crate::model::{Entry, Ticks};
use crate::pack::{Command, Score, snbt};

const PERIOD: Ticks = Ticks(4);
/// An action's own text stays on the action bar for so many periods.
const HUSHED_PERIODS: i32 = 10;

#[derive(Serialize)]
struct Row {
    /// A text component.
    text: String,
    is_shared: bool,
    /// A score and the value at which the row shows.
    only: Option<(Score, i32)>,
}

/// What keeps the variables off a player's action bar for a while, if any are shown there.
pub(crate) fn hush(cx: &Context) -> Option<Command> {
    let is_used = cx.model.adventure.variables.entries.iter().any(|it| it.show == Some(Shown::Actionbar));
    is_used.then(|| cx.own_score("map.hushed").set(HUSHED_PERIODS))
}

/// All players see one sidebar, so a row that is one player's starts with their name.
fn row(mut parts: Vec<Value>, is_shared: bool, only: Option<(Score, i32)>) -> Row {
    if !is_shared {
        parts.splice(0..0, [json!({ "selector": "@s", "color": "gray" }), json!(" ")]);
    }
    Row { text: snbt(&json!({ "text": "", "extra": parts })).to_string(), is_shared, only }
}

fn quest_rows(builder: &mut Builder, quest: &Entry<Quest>) -> Vec<Row> {
    let cx = builder.cx;
    let each = quest.steps.iter().map(|step| {
        let mut parts = vec![super::quests::step_text(builder, quest, step)];
        if step.count > 1 {
            parts.extend([json!(" "), cx.shown(&quest.count), json!(format!("/{}", step.count))]);
        }
        row(parts, quest.state.is_shared, Some((cx.kept(&quest.state), step.code)))
    });
    each.collect()
}

pub(super) fn lower(builder: &mut Builder) {
    let (cx, adventure) = (builder.cx, &builder.cx.model.adventure);
    let (mut hud, mut rows, mut bars, mut watched) = (Vec::new(), Vec::new(), Vec::new(), Vec::<&Kept>::new());
    for (variable, place) in adventure.variables.entries.iter().filter_map(|it| Some((it, it.show?))) {
        let (kept, range) = (&variable.kept, &variable.range);
        let parts = vec![builder.text("variable", &variable.id, &variable.name), json!(": "), cx.shown(kept)];
        match place {
            Shown::Actionbar => hud.extend((!hud.is_empty()).then(|| json!("   ")).into_iter().chain(parts)),
            Shown::Sidebar => rows.push(row(parts, kept.is_shared, None)),
            Shown::BossBar => bars.push(values! {
                id: &variable.id,
                text: row(parts, true, None).text,
                score: cx.kept(kept),
                is_shared: kept.is_shared,
                least: builder.constant(*range.start()),
                size: range.end() - range.start(),
                color: variable.color,
            }),
        }
        watched.extend((place != Shown::Actionbar).then_some(kept));
    }
    for quest in adventure.quests.entries.iter().filter(|quest| quest.show) {
        rows.extend(quest_rows(builder, quest));
        watched.extend([&quest.state, &quest.count]);
    }
    if hud.is_empty() && watched.is_empty() {
        return;
    }
    let watch = |kept: &Kept| {
        let name = format!("map.shown.{}", kept.word);
        (cx.kept(kept), if kept.is_shared { cx.variable(&name) } else { cx.own_score(&name) }, kept.is_shared)
    };
    let context = values! {
        hud: (!hud.is_empty()).then(|| row(hud, true, None).text),
        heading: snbt(&builder.text("map", "name", &cx.model.pack.name)).to_string(),
        rows,
        bars,
        watched: Vec::from_iter(watched.into_iter().map(watch)),
    };
    builder.functions("adventure/displays", context);
    builder.subscribe(Subscription::Clock { period: PERIOD, function: cx.id("internal/map/show"), as_players: false });
}
