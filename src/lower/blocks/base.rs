//! The vanilla block under a custom one, and what follows from it.

use indexmap::IndexSet;
use serde::Serialize;
use twinec_game::block::{BlockFacts, BlockState, Properties};
use twinec_game::facts::Facts;
use twinec_game::pistons::{Push, push};
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::shapes::Shape;
use super::{crops, forms};
use crate::lower::Builder;
use crate::model::blocks::{Block, Facing, Footing, Role};
use crate::model::{Entry, Name};
use crate::pack::Predicate;

#[derive(Serialize)]
pub(crate) struct Base {
    pub id: Id,
    #[serde(skip)]
    pub facts: BlockFacts,
    /// Each height, with the block to set there. A macro's arguments stand for how it was placed.
    states: Vec<(&'static str, String)>,
    nbt: Option<String>,
    pub shape: Option<Shape>,
    /// It, and the blocks that it can turn into without being broken.
    #[serde(skip)]
    pub forms: Vec<Id>,
    /// The tests that find the items that it can drop.
    drops: Vec<String>,
    /// Whether any tool that suits it gets a drop.
    always_drops: bool,
    is_slab: bool,
    is_door: bool,
    pub is_solid: bool,
    pub is_movable: bool,
    falls: bool,
    /// Whether it is a copper bulb that is there for its light.
    pub stays_lit: bool,
    pub is_container: bool,
    /// Whether it has as many slots as any other block.
    holds_any_block: bool,
    is_named: bool,
    needs_floor: bool,
}

impl Base {
    pub(crate) fn of(builder: &mut Builder, block: &Entry<Block>) -> Option<Self> {
        let Footing { block: input, text: name, role } = &block.footing;
        let (id, game) = (input.block.id().clone(), builder.cx.facts);
        let facts = game.block(&id)?;
        if BlockState::plain(id.clone()).is_air() || matches!(id.short(), "water" | "lava") {
            builder.report(
                Diagnostic::error(&name.span, "a base must stay where it is put")
                    .hint("for nothing that can be seen or touched, write \"light[level=0]\""),
            );
        }
        let (mut items, always_drops) = match builder.cx.model.crop_of(&block.id) {
            Some(_) => (vec![Id::vanilla(crops::BASE_DROP)], true),
            None => builder.take(drops_of(game, &id, name))?,
        };
        let forms = forms::of(game, &id);
        items.extend(forms[1..].iter().flat_map(|form| drops_of(game, form, name)).flat_map(|(items, _)| items));
        let shape = Shape::of(&id);
        let is_named = game
            .drops
            .get(&format!("blocks/{}", id.short()))
            .is_some_and(|row| row.columns().any(|drop| drop.contains("custom_name")));
        // The name tells its own drop from the same item among its contents.
        let test = |item: &Id| format!("{item}{}", if is_named { "[minecraft:custom_name]" } else { "" });
        let mut base = Self {
            drops: items.iter().map(test).collect::<IndexSet<_>>().into_iter().collect(),
            forms,
            always_drops,
            facts,
            states: Vec::new(),
            nbt: input.nbt.as_ref().map(|nbt| nbt.to_string()),
            shape,
            is_slab: shape == Some(Shape::Slab),
            is_door: shape == Some(Shape::Door),
            is_solid: facts.is_solid(),
            is_movable: is_movable(game, &id),
            falls: forms::falls(&id),
            stays_lit: *role == Role::ChosenBase && id.short().ends_with("_bulb"),
            holds_any_block: ["chest", "barrel", "shulker_box"].iter().any(|ending| id.short().ends_with(ending))
                && game.block_entity_has_key(&id, "Items"),
            is_container: game.block_entity_has_key(&id, "Items"),
            is_named,
            needs_floor: shape == Some(Shape::Door) || id.short().ends_with("_pressure_plate"),
            id,
        };
        base.states = base.states(input.properties.clone(), block);
        Some(base)
    }

    pub(crate) fn has(&self, property: &str, value: &str) -> bool {
        self.facts.refuses(&self.id, property, value).is_none()
    }

    /// The property that is true while redstone powers it.
    pub(crate) fn sensor(&self) -> Option<&'static str> {
        ["triggered", "powered"]
            .into_iter()
            .find(|name| self.has(name, "true"))
            .or((self.id.short() == "redstone_lamp").then_some("lit"))
    }

    /// Whether setting a property makes it give power that lasts.
    pub(crate) fn gives_power(&self) -> bool {
        matches!(self.id.short(), "target" | "lever" | "tripwire_hook")
    }

    pub(crate) fn usual_facing(&self) -> Facing {
        match self.shape {
            Some(Shape::Stairs | Shape::Door) => Facing::Away,
            _ if self.has("face", "wall") => Facing::Surface,
            _ if matches!(self.id.short(), "tripwire_hook" | "ladder") => Facing::Wall,
            _ if self.has("facing", "up") => Facing::Any,
            _ if self.has("facing", "north") => Facing::Player,
            _ => Facing::Fixed,
        }
    }

    fn states(&self, mut properties: Properties, block: &Block) -> Vec<(&'static str, String)> {
        let facing = block.facing.unwrap_or(self.usual_facing());
        let turns_up = self.has("facing", "up") && matches!(facing, Facing::Any | Facing::Surface);
        let arguments = [
            ("facing", if turns_up { "facing" } else { "side" }, self.has("facing", "north")),
            ("face", "face", self.has("face", "wall")),
            ("half", "half", self.has("half", "top")),
            ("type", "half", self.is_slab),
            ("hinge", "hinge", self.is_door),
            ("powered", "powered", self.gives_power() && self.has("powered", "true")),
            ("power", "power", self.gives_power() && self.has("power", "0")),
        ];
        for (property, argument, _) in arguments.into_iter().filter(|(.., applies)| *applies) {
            properties.entry(property.into()).or_insert(format!("$({argument})"));
        }
        let state = |half: Option<&str>| {
            let mut properties = properties.clone();
            properties.extend(half.map(|half| ("half".into(), half.into())));
            BlockState { id: self.id.clone(), properties }.to_string()
        };
        match self.is_door {
            true => vec![("~", state(Some("lower"))), ("~1", state(Some("upper")))],
            false => vec![("~", state(None))],
        }
    }

    /// That a form of the base, or one of `others`, is in the cell.
    pub(crate) fn stands(&self, others: Vec<IdOrTag>) -> Predicate {
        Predicate::any(self.or_others(others).into_iter().map(|block| Predicate::Block(block, 0)).collect())
    }

    /// The forms of the base, and then `others`.
    pub(crate) fn or_others(&self, others: Vec<IdOrTag>) -> Vec<IdOrTag> {
        self.forms.iter().cloned().map(IdOrTag::Id).chain(others).collect()
    }
}

/// The items that it can drop, and whether it always drops one.
fn drops_of(facts: &Facts, block: &Id, name: &Name) -> Result<(Vec<Id>, bool), Diagnostic> {
    let pools: Vec<_> =
        facts.drops.get(&format!("blocks/{}", block.short())).into_iter().flat_map(|row| row.columns()).collect();
    let choices: Vec<_> =
        pools.iter().filter_map(|pool| pool.split_once(' ')).flat_map(|(_, all)| all.split(" ; ")).collect();
    let is_many =
        |choice: &&str| choice.contains("fortune") || choice.contains("count=") && !choice.contains("type,double");
    if pools.len() > 1 || choices.iter().any(is_many) {
        let error = Diagnostic::error(
            &name.span,
            format!("`{}` can drop several items, which would be left behind", block.short()),
        );
        return Err(error.hint("choose a base that drops one item, or none"));
    }
    let items = choices
        .iter()
        .filter_map(|choice| choice.split(' ').next())
        .map(Id::vanilla)
        .filter(|id| facts.has("item", id));
    let is_sure = |choice: &&str| !["silk", "shears", "chance"].iter().any(|term| choice.contains(term));
    Ok((items.collect(), choices.iter().any(is_sure)))
}

/// Whether a piston moves it whole: not breaking it, and not refusing to.
pub(super) fn is_movable(facts: &Facts, block: &Id) -> bool {
    matches!(push(facts, block), Push::Moves | Push::Slides)
}
