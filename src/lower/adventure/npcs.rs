//! `[npc.*]`. Each second a loaded post that lacks its NPC gets a new one, and any other is taken away.

use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, compound};

use super::quests;
use crate::lower::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::adventure::{Goal, Npc};
use crate::pack::{Command, EntityTest, Stage, Trigger, snbt};

/// In blocks. The box that takes clicks is this much larger than the body, so that no shears or lead reach that.
const MARGIN: f64 = 0.1;

pub(super) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.adventure.npcs, lower_one)
}

/// The commands that look at each post.
pub(super) fn posts(cx: &Context) -> Vec<Command> {
    let look = |npc: &Entry<Npc>| {
        let there = [Stage::In(npc.dimension.clone()), Stage::Positioned(npc.at.clone())];
        Command::call(&cx.id(&format!("internal/npc/{}", npc.id))).after(there)
    };
    cx.model.adventure.npcs.entries.iter().map(look).collect()
}

fn lower_one(builder: &mut Builder, npc: &Entry<Npc>) {
    let (cx, path) = (builder.cx, format!("internal/npc/{}", npc.id));
    let still = compound! {
        "NoAI" => true, "PersistenceRequired" => true, "immovable" => true, "hide_description" => true,
        "IsImmuneToZombification" => true,
    };
    let mut body =
        Nbt::from(still.into_iter().filter(|(key, _)| cx.facts.entity_has_key(&npc.base, key)).collect::<Compound>());
    let shown = compound! {
        "CustomName" => snbt(&builder.text("npc", &npc.id, &npc.name)),
        "CustomNameVisible" => true,
        "Invulnerable" => true,
        "NoGravity" => true,
        "Rotation" => Nbt::list([npc.facing as f32, 0.0]),
    };
    body.merge(&shown.into());
    body.merge(&npc.nbt);

    // An NPC of another definition is not this one.
    let revision = format!("map.post.{:x}", Id::vanilla(&format!("{} {} {body}", npc.id, npc.base)).stable_hash());
    let clicked = format!("map.npc.{}", npc.id);
    let tags: Vec<_> = builder.own_tags(["map.post", "map.claimed", &revision, &clicked]).map(Nbt::from).collect();
    let more = npc.nbt.each("Tags").iter().cloned().chain([cx.user_tag(&format!("npc.{}", npc.id)).into()]);
    body.merge(&compound! { "Tags" => Nbt::list(tags.iter().cloned().chain(more)) }.into());
    let size = cx.facts.entity(&npc.base);
    let handle = compound! {
        "Tags" => Nbt::list(tags),
        "width" => (size.width + MARGIN) as f32,
        "height" => (size.height + MARGIN) as f32,
        "response" => true,
    };
    builder.on_trigger(&format!("{path}/clicked"), vec![Trigger::Clicked(EntityTest::Tagged(cx.entity_tag(&clicked)))]);
    let context = values! {
        path: &path,
        base: &npc.base,
        revision: cx.entity_tag(&revision),
        body: body.to_string(),
        handle: Nbt::from(handle).to_string(),
        steps: quests::steps_for(cx, &Goal::Talk(npc.id.clone())),
        on_use: builder.actions(&format!("{path}/on_use"), &npc.on_use),
        dialog: &npc.dialog,
    };
    builder.functions("adventure/npc", context);
}
