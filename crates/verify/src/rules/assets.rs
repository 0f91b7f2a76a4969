//! Models, and the list of sounds.

use twinec_common::graph::Graph;
use twinec_game::facts::Side;
use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::error_at;
use crate::json::Faults;
use crate::references::Known;

/// To the schema these are plain strings, since one that starts with `#` names another slot.
pub(super) fn textures<'a>(model: &'a Nbt, known: &'a Known) -> impl Iterator<Item = (Vec<Key>, Diagnostic)> + 'a {
    model.get("textures").into_iter().flat_map(Nbt::fields).filter_map(|(slot, texture)| {
        let fault = known.resolve("texture", &IdOrTag::Id(texture.as_id()?), Side::Resource, false)?;
        Some((vec![Key::Field("textures".into()), Key::Field(slot.into())], fault))
    })
}

pub(super) fn atlases(model: &Nbt, known: &Known) -> Option<(Vec<Key>, Diagnostic)> {
    let textures = model.get("textures")?.fields().filter(|(slot, _)| *slot != "particle");
    let folders: Vec<_> =
        textures.filter_map(|(_, id)| Some(id.as_id()?.path().split('/').next()?.to_string())).collect();
    let mixes =
        ["item", "block"].iter().all(|atlas| folders.iter().any(|folder| folder == atlas)) && !known.has_atlases;
    mixes.then(|| error_at("textures", "a model cannot mix textures from `item/` and `block/`"))
}

/// The game overflows its stack in weighing an event that includes itself (`WeighedSoundEvents.getWeight`).
pub(super) fn sound_loops(sounds: &Nbt, namespace: &str) -> Faults {
    let mut links = Vec::new();
    for (name, event) in sounds.fields() {
        let inner = event.each("sounds").iter().filter(|sound| sound.name("type") == Some("event"));
        links.extend(inner.filter_map(|sound| Some((Id::new(namespace, name), sound.id("name")?))));
    }
    let graph = Graph::new(links.iter().map(|(from, to)| (from, to)));
    let fault =
        |((event, _), _): (&(Id, Id), _)| error_at(event.path(), format!("the sound `{event}` includes itself"));
    links.iter().zip(graph.loops()).filter(|(_, on)| on.is_some()).map(fault).collect()
}
