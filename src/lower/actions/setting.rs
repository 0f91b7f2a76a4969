//! Where actions happen, and who takes part.

use twinec_game::Id;

use crate::lower::blocks::verbs::Site;
use crate::spec::Spec;
use crate::spec::tables::{Action, Target};

/// Where some actions happen, which decides what they may do.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    pub actor: Actor,
    /// The item whose event this is, and how it is being used.
    pub item: Option<(&'a Id, Use)>,
    /// Whether this is a weapon's `on_hit`.
    pub is_hit: bool,
    /// The block whose event this is.
    pub site: Option<Site<'a>>,
}

/// What actions run as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Actor {
    /// Any entity, of its own accord.
    #[default]
    Entity,
    Server,
    Player,
    Mob,
    /// A mob that answers the player who has just hurt it.
    Provoked,
    /// An entity that has just been hit. Its attacker is behind the actions.
    Victim,
    /// An entity that the actions befall, with nobody behind them.
    Sufferer,
    /// A block's item display.
    Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Clicked,
    /// The game is about to take one itself.
    Eaten,
    Swung,
}

impl Setting<'_> {
    pub fn of(actor: Actor) -> Self {
        Self { actor, ..Self::default() }
    }

    /// A status that a hit starts befalls its bearer; any other is the bearer's own doing.
    pub fn of_status(spec: &Spec, id: &str, actions: &[Action]) -> Self {
        let hits = (spec.items.entries.iter().map(|item| &item.on_hit))
            .chain(spec.modifiers.entries.iter().map(|modifier| &modifier.on_hit))
            .chain(spec.projectiles.entries.iter().map(|projectile| &projectile.on_hit))
            .chain(spec.rules.entries.iter().map(|rule| &rule.on_hit));
        let inflicts = |action: &Action| {
            action.status.as_ref().is_some_and(|status| status.value == id)
                && action.target.as_deref() != Some(&Target::Player)
        };
        // Only a blast cares, and the search is long.
        let has_blast = actions.iter().any(|action| action.blast.is_some());
        let is_inflicted = has_blast && hits.flat_map(|actions| &actions.0).any(inflicts);
        Self::of(if is_inflicted { Actor::Sufferer } else { Actor::Entity })
    }

    pub(super) fn runs_as(self) -> Actor {
        self.site.map_or(self.actor, |site| if site.is_use { Actor::Player } else { Actor::Anchor })
    }
}

/// Whether the verb does nothing to any entity but a player.
pub fn is_for_players(action: &Action) -> bool {
    [&action.give, &action.message, &action.actionbar, &action.advancement].iter().any(|verb| verb.is_some())
}
