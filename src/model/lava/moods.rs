//! `[lava.mood.*]` and `[lava.reaction.*]`

use twinec_game::IdOrTag;
use twinec_game::block::BlockState;
use twinec_report::Diagnostic;

use super::blocks;
use crate::model::{Color, Entry, Resolver, Table};
use crate::spec::lava as spec;

pub(crate) struct Mood {
    pub name: String,
    pub color: Option<Color>,
    pub percent: i32,
    /// The flood destroys one block in each run of this many contacts.
    pub one_in: Option<i32>,
    pub burns: Vec<IdOrTag>,
    /// Blocks that have a run of their own length.
    pub resists: Vec<(Vec<IdOrTag>, i32)>,
}

pub(crate) struct Reaction {
    pub blocks: Vec<IdOrTag>,
    pub becomes: BlockState,
    pub wakes_one_in: Option<i32>,
}

fn percent(mood: &spec::Mood) -> i32 {
    (mood.chance.0 * 100.0).round() as i32
}

pub(super) fn resolve(resolver: &mut Resolver, moods: Table<spec::Mood>) -> Vec<Entry<Mood>> {
    let total: i32 = moods.entries.iter().map(|mood| percent(mood)).sum();
    let are_all_read = moods.ids().count() == moods.entries.len();
    if let Some((last, others)) = moods.entries.split_last().filter(|_| total != 100 && are_all_read) {
        let error =
            Diagnostic::error(&last.chance.span, format!("the moods' chances total {total}%, and must total 100%"));
        resolver.push(others.iter().fold(error, |error, other| error.label(&other.chance.span, "")));
    }
    resolver.in_turn(moods, |resolver, written| Some(mood(resolver, written))).entries
}

fn mood(resolver: &mut Resolver, mood: spec::Mood) -> Mood {
    if (mood.chance.0 * 100.0 - f64::from(percent(&mood))).abs() > 1e-6 {
        resolver.error(&mood.chance.span, "a mood's chance is a whole percentage");
    }
    Mood {
        percent: percent(&mood),
        name: resolver.title(mood.name),
        color: mood.color,
        one_in: mood.one_in.map(|run| run.0),
        burns: resolver.ids("block", &mood.burns),
        resists: mood.resists.0.iter().map(|group| (resolver.ids("block", &group.blocks), group.one_in.0)).collect(),
    }
}

pub(super) fn reaction(resolver: &mut Resolver, reaction: spec::Reaction) -> Option<Reaction> {
    Some(Reaction {
        blocks: resolver.ids("block", &reaction.blocks),
        becomes: blocks::checked(resolver, &reaction.becomes)?,
        wakes_one_in: reaction.wakes_one_in.map(|run| run.0),
    })
}

pub(super) fn fixed(resolver: &mut Resolver, settings: &spec::Settings, moods: &[Entry<Mood>]) -> Option<String> {
    let named = settings.fixed_mood.as_ref().and_then(|name| resolver.entry_of("mood", name));
    let likeliest = moods.iter().rev().max_by_key(|mood| mood.percent).map(|mood| mood.id.clone());
    let is_rolled = settings.roll_mood.unwrap_or(settings.fixed_mood.is_none());
    named.or(likeliest).filter(|_| !is_rolled)
}
