//! Damage that lands even while its victim recovers from a hit.

use twinec_game::{Id, IdOrTag};

use super::Setting;
use crate::lower::runtime::Shared;
use crate::lower::{Builder, Context};
use crate::model::actions::Actor;
use crate::pack::{Command, Resource, Selector};

impl Builder<'_> {
    /// Adds a damage type that has the tags of the vanilla type `like`. It also ignores the ten ticks after a hit in
    /// which the game drops any weaker one.
    ///
    /// `message` is the end of a `death.attack.` key. With an attacker the game may add `.item` to it, and without one
    /// `.player`, so it must be a key that has that form too.
    pub(crate) fn damage_type(&mut self, path: &str, message: &'static str, like: &str) -> Id {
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

impl Setting<'_> {
    /// Whoever is behind a hit on the actor.
    pub(super) fn dealer(self, cx: &Context, actor: Actor) -> Option<Selector> {
        let striker = || Selector::new('a').with("tag", cx.entity_tag("striker")).with("limit", 1);
        self.caster.cloned().or_else(|| (self.is_hit && actor == Actor::Victim).then(striker))
    }
}

/// As a player's, the damage has their Looting, hurts the dragon and sends no enderman away.
pub(super) fn command(builder: &mut Builder, points: &str, dealer: Option<Selector>) -> Command {
    let (helper, kind) = match dealer {
        Some(_) => (Shared::DealtMagic, "internal/dealt_magic"),
        None => (Shared::Magic, "internal/magic"),
    };
    builder.uses(&[helper]);
    Command::damage(points, &builder.cx.id(kind), dealer)
}
