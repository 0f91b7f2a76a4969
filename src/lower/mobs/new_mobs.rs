//! The mobs that a rule brings, or replaces one with.

use indexmap::IndexSet;
use serde_json::json;
use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::newborn;
use crate::lower::Builder;
use crate::pack::Line;
use crate::spec::tables::NewMobs;

/// `makers` are the mobs that the rule is for.
pub fn summon(builder: &mut Builder, path: &str, made: &NewMobs, makers: &[Id]) -> Vec<Line> {
    let mut nbt = Nbt::EMPTY;
    if let Some(text) = &made.nbt {
        nbt.merge(&builder.compound(text));
    }
    // `placed` spares a mob its page's `skip_if`, and `made` stops it from making more.
    let marks =
        ["placed"].into_iter().chain((!made.again).then_some("made")).chain(made.tag.as_ref().map(|tag| tag.as_str()));
    let tags =
        nbt.each("Tags").iter().cloned().chain(marks.map(|mark| format!("{}.{mark}", builder.namespace()).into()));
    nbt.merge(&compound! { "Tags" => Nbt::list(tags) }.into());
    let kinds: Vec<_> =
        made.mob.as_ref().map_or(makers.to_vec(), |name| builder.resolve("entity_type", name).into_iter().collect());
    let facts = builder.cx.facts;
    let way = |kind: &Id| {
        // All that the game's setup would give a cube is a random size.
        let needs_setup = facts.entity(kind).is_mob() && !facts.entity(kind).is_cube;
        let path = format!("{path}/{}", kind.path());
        let lines = needs_setup.then(|| newborn::settle(builder, &path, kind, &nbt));
        json!({ "kind": kind, "settle": lines.map(|lines| builder.function(&path, lines)) })
    };
    let kinds: Vec<_> = kinds.iter().collect::<IndexSet<_>>().into_iter().map(way).collect();
    let context = json!({ "kinds": kinds, "nbt": nbt.to_string(), "up": made.up.map_or(0, |up| up.0) });
    let mut lines = builder.render("mobs/summon", context);
    if made.scatter {
        let summon = builder.function(&format!("{path}/summon"), lines);
        let aside = builder.templated(&format!("{path}/aside"), "mobs/aside", json!({ "summon": summon }));
        lines = builder.render("mobs/scatter", json!({ "aside": aside }));
    }
    vec![lines; made.count.map_or(1, |count| count.0 as usize)].concat()
}
