//! The mobs that a rule brings, or replaces one with.

use indexmap::IndexSet;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, compound};

use super::newborn;
use crate::lower::{Builder, values};
use crate::model::mobs::NewMobs;
use crate::pack::Line;

/// `makers` are the mobs that the rule is for.
pub(super) fn summon(builder: &mut Builder, path: &str, made: &NewMobs, makers: &[Id]) -> Vec<Line> {
    let (cx, mut nbt) = (builder.cx, made.nbt.clone());
    // `placed` spares a mob its page's `skip_if`, and `made` stops it from making more.
    let marks = ["placed"].into_iter().chain((!made.again).then_some("made")).map(|mark| cx.entity_tag(mark));
    let marks = marks.chain(made.tag.as_ref().map(|word| cx.user_tag(word)));
    let tags = nbt.each("Tags").iter().cloned().chain(marks.map(Nbt::from));
    nbt.merge(&compound! { "Tags" => Nbt::list(tags) }.into());
    let kinds: IndexSet<_> = made.mob.as_ref().map_or(makers, std::slice::from_ref).iter().collect();
    let way = |kind: &Id| {
        // All that the game's setup would give a cube is a random size.
        let needs_setup = cx.facts.entity(kind).is_mob() && !cx.facts.entity(kind).is_cube;
        let path = format!("{path}/{}", kind.path());
        let lines = needs_setup.then(|| newborn::settle(builder, &path, kind, &nbt));
        values! { kind: kind.clone(), settle: lines.map(|lines| builder.function(&path, lines)) }
    };
    let kinds: Vec<_> = kinds.into_iter().map(way).collect();
    let mut lines = builder.render("mobs/summon", values! { kinds, nbt: nbt.to_string(), up: made.up });
    if made.scatter {
        let summon = builder.function(&format!("{path}/summon"), lines);
        let aside = builder.templated(&format!("{path}/aside"), "mobs/aside", values! { summon });
        lines = builder.render("mobs/scatter", values! { aside });
    }
    vec![lines; made.count].concat()
}
