//! A mob that the pack makes. Only a `summon` with no NBT gets the game's own setup (`Mob.finalizeSpawn`): its weapon,
//! a wither skeleton's damage, a zombie's reinforcements. So the NBT comes after that, and the setup's luck is undone.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};

use crate::lower::Builder;
use crate::lower::values;
use crate::pack::Line;

/// What to run as a mob that `execute summon` has just made.
pub(crate) fn settle(builder: &mut Builder, path: &str, kind: &Id, written: &Nbt) -> Vec<Line> {
    let facts = builder.cx.facts;
    let has = |key: &str| facts.entity_has_key(kind, key);
    // The game lowers this health to the maximum.
    let plain = compound! { "Health" => 1024_f32, "IsBaby" => false, "Age" => 0 };
    let mut nbt = Nbt::from(plain.into_iter().filter(|(key, _)| has(key)).collect::<Compound>());
    nbt.merge(written);
    // The game reads `Passengers` only in a `summon`.
    let riders = nbt.as_compound_mut().and_then(|fields| fields.remove("Passengers"));
    let tag = builder.cx.entity_tag("new_rider");
    let rider = |rider: &Nbt| {
        let fields = rider.as_compound().into_iter().flatten().filter(|(key, _)| *key != "id");
        let mut tagged = Nbt::from(fields.map(|(key, value)| (key.clone(), value.clone())).collect::<Compound>());
        let tags = rider.each("Tags").iter().cloned().chain([tag.as_str().into()]);
        tagged.merge(&compound! { "Tags" => Nbt::list(tags) }.into());
        Some(values! { kind: rider.id("id")?, nbt: tagged.to_string() })
    };
    let may_be_ridden = matches!(kind.short(), "spider" | "strider");
    let context = values! {
        vanish: may_be_ridden.then(|| builder.templated(&format!("{path}/no_rider"), "mobs/vanish", ())),
        is_zombie: facts.entity(kind).base_attribute("spawn_reinforcements").is_some(),
        size: written.int("Size").filter(|_| facts.entity(kind).is_cube),
        slots: written.get("equipment").iter().flat_map(|worn| worn.fields()).map(|(slot, _)| slot).collect::<Vec<_>>(),
        nbt: nbt.to_string(),
        riders: riders.iter().flat_map(Nbt::one_or_many).filter_map(rider).collect::<Vec<_>>(),
    };
    builder.render("mobs/newborn", context)
}
