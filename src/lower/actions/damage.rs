//! Damage that lands even while its victim recovers from a hit.

use twinec_game::{Id, IdOrTag};

use super::{Actor, Setting};
use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::pack::Resource;

impl Builder<'_> {
    /// Adds a damage type that has the tags of the vanilla type `like`. It also ignores the ten ticks after a hit in
    /// which the game drops any weaker one.
    ///
    /// `message` is the end of a `death.attack.` key. With an attacker the game may add `.item` to it, and without one
    /// `.player`, so it must be a key that has that form too.
    pub fn damage_type(&mut self, path: &str, message: &'static str, like: &str) -> Id {
        let (facts, like) = (self.cx.facts, IdOrTag::vanilla(like));
        let id = self.add(path, Resource::DamageType { message });
        let holds_it = |tag: &Id| facts.tag("damage_type", tag).is_some_and(|members| members.contains(&like));
        let tags = facts.ids("tag/damage_type").map(Id::vanilla).filter(holds_it);
        for tag in tags.chain([Id::vanilla("bypasses_cooldown")]) {
            let members = vec![IdOrTag::Id(id.clone())];
            self.add_as(tag, Resource::Tag { registry: "damage_type", members, required: true });
        }
        id
    }
}

pub fn command(builder: &mut Builder, points: f64, setting: Setting) -> String {
    let ns = builder.namespace();
    // As the player's, it has their Looting, hurts the dragon and sends no enderman away.
    if setting.is_hit && setting.actor == Actor::Victim {
        builder.uses(&[Shared::DealtMagic]);
        return format!("damage @s {points} {ns}:internal/dealt_magic by @a[tag={ns}.striker,limit=1]");
    }
    builder.uses(&[Shared::Magic]);
    format!("damage @s {points} {ns}:internal/magic")
}
