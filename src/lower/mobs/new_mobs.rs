//! The mobs that a rule brings, or replaces one with.

use indexmap::IndexSet;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, compound};

use super::newborn;
use crate::lower::{Builder, spawns, values};
use crate::model::mobs::NewMobs;
use crate::pack::Line;

/// How one kind of mob is made.
#[derive(serde::Serialize)]
struct Way {
    kind: Id,
    settle: Option<Id>,
    /// The selector options that a maker of this kind passes.
    test: String,
}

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
        if !kind.is_vanilla() {
            let lines = spawns::settle(builder, kind, &nbt);
            let settle = Some(builder.function(&format!("{path}/creature/{}", kind.path()), lines));
            return Way { kind: cx.model.names.body(kind), settle, test: format!("tag={}", cx.creature_tag(kind)) };
        }
        // All that the game's setup would give a cube is a random size.
        let needs_setup = cx.facts.entity(kind).is_mob() && !cx.facts.entity(kind).is_cube;
        let path = format!("{path}/{}", kind.path());
        let lines = needs_setup.then(|| newborn::settle(builder, &path, kind, &nbt));
        // A creature has its base's type, and must not make that mob as well as its own kind.
        let creatures = makers.iter().filter(|maker| !maker.is_vanilla() && cx.model.names.body(maker) == *kind);
        let others: String = creatures.map(|creature| format!(",tag=!{}", cx.creature_tag(creature))).collect();
        Way {
            kind: kind.clone(),
            settle: lines.map(|lines| builder.function(&path, lines)),
            test: format!("type={kind}{others}"),
        }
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
