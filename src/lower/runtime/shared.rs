//! Small helpers that several systems use. Each is added once, and only if it is used.

use twinec_game::{Id, IdOrTag};

use crate::lower::Builder;
use crate::pack::{EntityTest, LootChange, Predicate, Resource, Trigger};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shared {
    /// `internal/locate`
    Locate,
    /// `internal/hand_back`
    HandBack,
    /// `look_at_block`, and the block tag `internal/see_through`.
    Ray,
    /// `internal/in_safe_zone`
    SafeZones,
    /// `internal/experience`
    Experience,
    /// `internal/kill`
    Kill,
    /// `internal/refit`
    Refit,
    /// `internal/each_stack`
    EachStack,
    /// `internal/stow`
    Stow,
    /// `internal/heal`
    Heal,
    /// `internal/heal_player`
    HealPlayer,
    /// The functions under `internal/blast`, and the damage types `blast` and `internal/stray_blast`.
    Blast,
    /// The damage type `internal/magic`.
    Magic,
    /// The damage type `internal/dealt_magic`, for damage that has an attacker.
    DealtMagic,
    /// `internal/creature_head`
    CreatureHead,
    /// The function tag `protects`, in which a system says that the block here must stay.
    Protects,
    /// The item modifier `internal/one_less`.
    OneLess,
    /// The predicate `internal/looks_at_own`, for an entity that is tagged `own`.
    LooksAtOwn,
    /// The entity tag `internal/mobs`.
    Mobs,
    /// The entity tag `internal/creatures`, which also holds players.
    Creatures,
    /// The entity tag `internal/tameable`.
    Tameable,
    /// The functions under `internal/wait`, which `actions::lower_shared` adds.
    Waits,
    /// As `Waits`, for entities other than players too.
    MobWaits,
    /// The functions and enchantments under `internal/launch`.
    Launch,
    /// `internal/name_dimension`
    DimensionName,
    /// The functions under `internal/checkpoint`.
    Checkpoints,
    /// The functions under `internal/trail`, which `reset::lower` adds.
    Trail,
    /// `internal/discard`
    Discard,
}

impl Shared {
    pub(crate) fn lower(self, builder: &mut Builder) {
        let facts = builder.cx.facts;
        let is_mob = |kind: &Id| facts.entity(kind).is_mob();
        match self {
            Self::Ray => drop(builder.blocks_where("internal/see_through", |block| {
                facts.block(block).is_some_and(|block| !block.is_solid())
            })),
            Self::Blast => {
                // Of vanilla's explosions, only a firework's damage pushes by itself.
                builder.damage_type("blast", "explosion.player", "fireworks");
                builder.damage_type("internal/stray_blast", "explosion", "explosion");
                builder.functions("powers/blast_sides", ());
            }
            Self::Magic => drop(builder.damage_type("internal/magic", "magic", "magic")),
            Self::DealtMagic => drop(builder.damage_type("internal/dealt_magic", "indirectMagic", "magic")),
            Self::HealPlayer => {
                builder.on_trigger("internal/heal_player/uncap", vec![Trigger::Tick]);
                builder.functions("powers/heal_player", ());
            }
            Self::Protects => drop(builder.tag("function", "protects", Vec::new())),
            Self::OneLess => drop(builder.add("internal/one_less", Resource::ItemModifier(vec![LootChange::More(-1)]))),
            Self::LooksAtOwn => {
                let own = EntityTest::Tagged(builder.cx.entity_tag("own"));
                let test = Predicate::Entity(EntityTest::LookingAt(Box::new(own)));
                builder.add("internal/looks_at_own", Resource::Predicate(test));
            }
            Self::Launch => crate::lower::actions::launch::lower_shared(builder),
            Self::Checkpoints => crate::lower::actions::checkpoint::lower_shared(builder),
            Self::Mobs => drop(builder.types_where("internal/mobs", is_mob)),
            Self::Creatures => {
                builder.types_where("internal/creatures", |kind| is_mob(kind) || kind.short() == "player");
            }
            Self::Tameable => {
                builder.types_where("internal/tameable", |kind| is_mob(kind) && facts.entity_has_key(kind, "Owner"));
            }
            _ => {}
        }
        let template = match self {
            Self::Locate => "locate",
            Self::HandBack => "hand_back",
            Self::Ray => "ray",
            Self::SafeZones => "safe_zones",
            Self::Experience => "experience",
            Self::Kill => "kill",
            Self::Discard => "discard",
            Self::DimensionName => "dimension_name",
            Self::Refit => "refit",
            Self::EachStack => "each_stack",
            Self::Stow => "stow",
            Self::Heal => "heal",
            Self::CreatureHead => "head",
            _ => return,
        };
        builder.functions(&format!("shared/{template}"), ());
    }
}

impl Builder<'_> {
    pub(crate) fn uses(&mut self, helpers: &[Shared]) {
        helpers.iter().for_each(|helper| self.subscribe(super::Subscription::Uses(*helper)));
    }

    /// Has uninstalling, and a retired pack, kill the entities with this tag.
    pub(crate) fn kills_in_the_end(&mut self, tag: &'static str) {
        self.subscribe(super::Subscription::Clean { tag, function: self.cx.id("internal/kill") });
        self.uses(&[Shared::Kill]);
    }

    /// A tag of the game's entity types that pass a test.
    pub(crate) fn types_where(&mut self, path: &str, test: impl Fn(&Id) -> bool) -> IdOrTag {
        self.tag_where("entity_type", path, test)
    }

    pub(crate) fn blocks_where(&mut self, path: &str, test: impl Fn(&Id) -> bool) -> IdOrTag {
        self.tag_where("block", path, test)
    }

    fn tag_where(&mut self, registry: &'static str, path: &str, test: impl Fn(&Id) -> bool) -> IdOrTag {
        let members = self.cx.facts.ids(registry).map(Id::vanilla).filter(test);
        IdOrTag::Tag(self.tag(registry, path, members.map(IdOrTag::Id).collect()))
    }
}
