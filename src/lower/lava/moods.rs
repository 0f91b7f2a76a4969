//! `[lava.mood.*]` and `[lava.reaction.*]`

use serde_json::{Value, json};
use twinec_report::Diagnostic;

use super::{Builder, blocks, or_default};
use crate::pack::snbt;
use crate::spec::lava::Mood;

fn percent(mood: &Mood) -> i32 {
    (mood.chance.0 * 100.0).round() as i32
}

pub fn context(builder: &mut Builder) -> Value {
    let lava = &builder.cx.spec.lava;
    let (mut moods, mut total) = (Vec::new(), 0);
    for mood in &lava.moods.entries {
        if (mood.chance.0 * 100.0 - f64::from(percent(mood))).abs() > 1e-6 {
            builder.error(&mood.chance.span, "a mood's chance is a whole percentage");
        }
        let rolls = (percent(mood) > 0).then(|| format!("{total}..{}", total + percent(mood) - 1));
        total += percent(mood);
        let mut name = json!({ "text": mood.titled(&mood.name) });
        mood.color.iter().for_each(|color| name["color"] = format!("#{:06X}", color.0).into());
        let burns = blocks::test(builder, &format!("moods/{}/burns", mood.id), &mood.burns);
        let resists = mood.resists.0.iter().zip(1..).filter_map(|(group, number)| {
            let blocks = blocks::test(builder, &format!("moods/{}/resists_{number}", mood.id), &group.blocks)?;
            Some(json!({ "blocks": blocks, "one_in": group.one_in }))
        });
        let resists: Vec<_> = resists.collect();
        moods.push(json!({
            "id": mood.id,
            "name": snbt(&name).to_string(),
            "rolls": rolls,
            "harms": mood.one_in.is_some() || burns.is_some() || !resists.is_empty(),
            "one_in": mood.one_in,
            "burns": burns,
            "resists": resists,
        }));
    }
    let are_all_read = lava.moods.ids().count() == moods.len();
    if let Some((last, others)) = lava.moods.entries.split_last().filter(|_| total != 100 && are_all_read) {
        let error =
            Diagnostic::error(&last.chance.span, format!("the moods' chances total {total}%, and must total 100%"));
        builder.report(others.iter().fold(error, |error, other| error.label(&other.chance.span, "")));
    }
    let reactions = lava.reactions.entries.iter().filter_map(|reaction| {
        let blocks = blocks::test(builder, &format!("reactions/{}", reaction.id), &reaction.blocks);
        let becomes = blocks::checked(builder, &reaction.becomes)?.to_string();
        Some(json!({ "id": reaction.id, "blocks": blocks?, "becomes": becomes, "wakes_one_in": reaction.wakes_one_in }))
    });
    let reactions: Vec<_> = reactions.collect();
    json!({ "moods": moods, "reactions": reactions, "fixed_mood": fixed(builder) })
}

fn fixed(builder: &mut Builder) -> Option<String> {
    let lava = &builder.cx.spec.lava;
    let settings = or_default(&lava.settings);
    let named = settings.fixed_mood.as_ref().and_then(|name| {
        builder.own_entry("mood", &lava.moods, name, "")?;
        lava.moods.get(name)
    });
    let likeliest = lava.moods.entries.iter().rev().max_by_key(|mood| percent(mood));
    let is_rolled = settings.roll_mood.unwrap_or(settings.fixed_mood.is_none());
    named.or(likeliest).filter(|_| !is_rolled).map(|mood| mood.id.clone())
}
