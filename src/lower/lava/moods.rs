//! `[lava.mood.*]` and `[lava.reaction.*]`

use serde::Serialize;
use serde_json::json;
use twinec_game::IdOrTag;

use super::{Builder, blocks};
use crate::pack::snbt;

#[derive(Serialize)]
pub(super) struct Mood<'a> {
    id: &'a str,
    name: String,
    /// The draws from 0 to 99 that choose it.
    rolls: Option<String>,
    harms: bool,
    one_in: Option<i32>,
    burns: Option<IdOrTag>,
    resists: Vec<Resistance>,
}

#[derive(Serialize)]
struct Resistance {
    blocks: IdOrTag,
    one_in: i32,
}

#[derive(Serialize)]
pub(super) struct Reaction<'a> {
    id: &'a str,
    blocks: IdOrTag,
    becomes: String,
    wakes_one_in: Option<i32>,
}

pub(super) fn moods<'a>(builder: &mut Builder<'a>) -> Vec<Mood<'a>> {
    let (mut all, mut total) = (Vec::new(), 0);
    for mood in &builder.cx.model.lava.moods {
        let rolls = (mood.percent > 0).then(|| format!("{total}..{}", total + mood.percent - 1));
        total += mood.percent;
        let mut name = json!({ "text": mood.name });
        mood.color.iter().for_each(|color| name["color"] = format!("#{:06X}", color.0).into());
        let burns = blocks::test(builder, &format!("moods/{}/burns", mood.id), &mood.burns);
        let resists = mood.resists.iter().zip(1..).filter_map(|((blocks, one_in), number)| {
            let blocks = blocks::test(builder, &format!("moods/{}/resists_{number}", mood.id), blocks)?;
            Some(Resistance { blocks, one_in: *one_in })
        });
        let resists: Vec<_> = resists.collect();
        let harms = mood.one_in.is_some() || burns.is_some() || !resists.is_empty();
        all.push(Mood {
            id: &mood.id,
            name: snbt(&name).to_string(),
            rolls,
            harms,
            one_in: mood.one_in,
            burns,
            resists,
        });
    }
    all
}

pub(super) fn reactions<'a>(builder: &mut Builder<'a>) -> Vec<Reaction<'a>> {
    let reactions = builder.cx.model.lava.reactions.iter().filter_map(|reaction| {
        let blocks = blocks::test(builder, &format!("reactions/{}", reaction.id), &reaction.blocks)?;
        let (becomes, wakes_one_in) = (reaction.becomes.to_string(), reaction.wakes_one_in);
        Some(Reaction { id: &reaction.id, blocks, becomes, wakes_one_in })
    });
    reactions.collect()
}
