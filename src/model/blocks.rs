//! `[block.*]`

use twinec_game::block::BlockFacts;
use twinec_game::command::BlockInput;
use twinec_game::{Id, IdOrTag, suggest};
use twinec_report::{Diagnostic, Report};

use super::actions::{Actions, Actor, Source, Verb};
use super::art::{Art, Asset};
use super::items::Tier;
use super::storage::Storage;
use super::{Model, Name, Range, Resolver, Spanned, Ticks};
use crate::spec::tables as spec;
pub(crate) use crate::spec::tables::{Facing, Hitbox};

/// Full blocks that drop themselves, by the light that they give. The first is the usual base.
const GLOWING: [(i32, &str); 7] = [
    (0, "polished_andesite"),
    (3, "magma_block"),
    (4, "waxed_oxidized_copper_bulb[lit=true]"),
    (8, "waxed_weathered_copper_bulb[lit=true]"),
    (10, "crying_obsidian"),
    (12, "waxed_exposed_copper_bulb[lit=true]"),
    (15, "shroomlight"),
];

pub(crate) struct Block {
    pub footing: Footing,
    /// Other blocks that may take the base's place without breaking it.
    pub also: Vec<IdOrTag>,
    /// `None` turns it as its base would.
    pub facing: Option<Facing>,
    pub light: Option<i32>,
    pub hardness: Option<Spanned<f64>>,
    pub unbreakable: bool,
    pub blast_proof: bool,
    pub look: Look,
    pub model: Option<Asset>,
    pub mimic: bool,
    pub looks: Vec<(Name, Look)>,
    pub hitbox: Option<Hitbox>,
    pub drops: Drops,
    pub experience: Option<Range>,
    pub tier: Option<Tier>,
    /// An item that the player keeps after placing it.
    pub leaves: Option<Id>,
    pub storage: Option<Spanned<Storage>>,
    /// The height of its seat above the bottom of its cell.
    pub seat: Option<f64>,
    pub turns: bool,
    pub every: Ticks,
    pub on_use: Actions,
    pub on_step: Actions,
    pub on_inside: Actions,
    pub on_tick: Actions,
    pub on_place: Actions,
    pub on_break: Actions,
    pub on_power: Actions,
    pub on_unpower: Actions,
}

/// The vanilla block in a custom block's cell.
pub(crate) struct Footing {
    pub block: BlockInput,
    /// As a command takes it.
    pub text: Name,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The spec has named it as the `base`.
    Base,
    /// It is the base that goes with the block's `light`.
    ChosenBase,
    /// The custom block is `on` it, and places nothing itself.
    Host,
}

/// Whatever it leaves out is as in the block's usual look, or else as in the item's.
pub(crate) struct Look {
    pub texture: Option<Asset>,
    /// By face.
    pub textures: Vec<(Name, Asset)>,
    pub boxes: Vec<Spanned<[f64; 6]>>,
}

pub(crate) enum Drops {
    Itself,
    Nothing,
    /// Silk Touch still drops the block.
    Other {
        item: Id,
        count: Option<Range>,
        fortune: bool,
    },
}

impl Block {
    pub(crate) fn is_fixture(&self) -> bool {
        self.footing.role == Role::Host
    }

    pub(crate) fn events(&self) -> [(&'static str, &Actions); 8] {
        [
            ("on_use", &self.on_use),
            ("on_step", &self.on_step),
            ("on_inside", &self.on_inside),
            ("on_tick", &self.on_tick),
            ("on_place", &self.on_place),
            ("on_break", &self.on_break),
            ("on_power", &self.on_power),
            ("on_unpower", &self.on_unpower),
        ]
    }

    /// Whether one of its events has such a verb.
    pub(crate) fn does(&self, is_sought: fn(&Verb) -> bool) -> bool {
        self.events().iter().flat_map(|(_, actions)| actions.verbs()).any(is_sought)
    }
}

pub(super) fn resolve(resolver: &mut Resolver, block: spec::Block) -> Option<Block> {
    let (footing, drops, every) = (footing(resolver, &block), drops(resolver, &block), block.every.ticks);
    let look = |resolver: &mut Resolver, spec::Look { texture, textures, boxes }| Look {
        texture: texture.map(|name| Art::texture(resolver, name)),
        textures: Art::textures(resolver, textures),
        boxes,
    };
    if let Some(seat) = block.seat.as_ref().filter(|seat| seat.0 > 1.5) {
        let error = Diagnostic::error(&seat.span, "a seat is at most 1.5 blocks high");
        resolver.push(error.hint("it is in blocks, so a slab's top is 0.5"));
    }
    Some(Block {
        also: resolver.ids("block", &block.also),
        facing: block.facing.map(|facing| facing.value),
        light: block.light.map(|light| light.0),
        hardness: block.hardness.map(|hardness| hardness.with(hardness.0)),
        unbreakable: block.unbreakable,
        blast_proof: block.blast_proof,
        look: look(resolver, spec::Look { texture: block.texture, textures: block.textures, boxes: block.boxes }),
        model: block.model.map(|name| Art::model(resolver, name)),
        mimic: block.mimic,
        looks: block.looks.into_iter().map(|(name, written)| (name, look(resolver, written))).collect(),
        hitbox: block.hitbox,
        drops,
        experience: block.experience.map(|points| resolver.amount(&points)),
        tier: block.tier,
        leaves: resolver.optional_id("item", block.leaves),
        storage: block.storage.map(|slots| resolver.storage(slots)),
        seat: block.seat.map(|height| height.0),
        turns: block.turns,
        every,
        on_use: resolver.actions_of(Source::Block, block.on_use, Actor::Player),
        on_step: resolver.actions(block.on_step, Actor::Entity).every(every),
        on_inside: resolver.actions(block.on_inside, Actor::Entity).every(every),
        on_tick: resolver.actions_of(Source::Block, block.on_tick, Actor::Anchor),
        on_place: resolver.actions_of(Source::Block, block.on_place, Actor::Anchor),
        on_break: resolver.actions_of(Source::Block, block.on_break, Actor::Anchor),
        on_power: resolver.actions_of(Source::Block, block.on_power, Actor::Anchor),
        on_unpower: resolver.actions_of(Source::Block, block.on_unpower, Actor::Anchor),
        footing: footing?,
    })
}

fn footing(resolver: &mut Resolver, block: &spec::Block) -> Option<Footing> {
    let (text, role) = match (&block.on, &block.base) {
        (Some(on), Some(_)) => {
            resolver.error(&on.span, "a block takes `base` or `on`, not both");
            return None;
        }
        (Some(on), None) => (on.with(on.trim().into()), Role::Host),
        (None, Some(base)) => (base.clone(), Role::Base),
        (None, None) => (glowing_base(resolver, block)?, Role::ChosenBase),
    };
    if block.blast_proof && role == Role::Host {
        let error = resolver.fault("`blast_proof` needs a `base` to put back");
        resolver.push(error.hint("a block that is `on` another goes with it, unless it is `unbreakable`"));
    }
    let input = resolver.block(&text, role == Role::Host)?;
    let has_fixed_light = role == Role::Base && input.properties.is_empty();
    let given = resolver.facts.block(input.block.id()).filter(|_| has_fixed_light).map(BlockFacts::light_given);
    if let Some((light, given)) = block.light.as_ref().zip(given).filter(|(light, it)| light.0 != i32::from(*it)) {
        let error = Diagnostic::error(&light.span, format!("light comes from the base, and this one gives {given}"));
        resolver.push(error.label(&text.span, "the base").hint("take out `base`, and `light` picks one"));
    }
    Some(Footing { block: input, text, role })
}

fn glowing_base(resolver: &mut Resolver, block: &spec::Block) -> Option<Name> {
    let Some(light) = &block.light else { return Some(resolver.name(GLOWING[0].1)) };
    let base = GLOWING.iter().find(|(level, _)| *level == light.0).map(|(_, base)| resolver.name(*base));
    let error = Diagnostic::error(&light.span, format!("no full block of the game gives light {}", light.0));
    resolver.take(base.ok_or(error.hint("choose 3, 4, 8, 10, 12 or 15, or name a `base` that glows")))
}

fn drops(resolver: &mut Resolver, block: &spec::Block) -> Drops {
    if let Some(name) = block.drops.as_ref().filter(|name| name.value != "nothing") {
        let (count, fortune) = (block.count.as_ref().map(|count| resolver.amount(count)), block.fortune);
        return resolver.id("item", name).map_or(Drops::Nothing, |item| Drops::Other { item, count, fortune });
    } else if block.fortune || block.count.is_some() {
        let message = "`count` and `fortune` need `drops` to name another item, or the block would multiply";
        resolver.push(resolver.fault(message));
    }
    if block.drops.is_some() { Drops::Nothing } else { Drops::Itself }
}

/// Reports a block that no item places, and an item that cannot.
pub(super) fn check(model: &Model, report: &mut Report) {
    let mut placed = rustc_hash::FxHashSet::default();
    for item in model.items.entries.iter().filter(|_| !model.blocks.entries.is_empty()) {
        placed.extend(item.family.as_deref());
        let has_other_use = item.base.is_some() || item.is_usable || item.food.is_some();
        if let Some(block) = model.block_of(&item.id).filter(|_| has_other_use) {
            let error =
                Diagnostic::error(&item.span, "an item that places a block can have no `base`, and no other use");
            report.push(error.label(&block.span, "it places this"));
        }
    }
    for block in model.blocks.entries.iter().filter(|it| !model.items.has(&it.id) && !placed.contains(&*it.id)) {
        let near = suggest::nearest(&block.id, model.names.near("item", &block.id));
        let hint = near.map_or_else(
            || format!("add `[item.{}]`, with `shape = \"cube\"`", block.id),
            |near| format!("did you mean `{near}`?"),
        );
        let message = format!("there is no item `{}` to place this block", block.id);
        report.push(Diagnostic::error(&block.span, message).hint(hint));
    }
}
