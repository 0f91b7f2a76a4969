//! Predicates.

use twinec_game::block::Properties;
use twinec_game::{Area, Id, IdOrTag};

use super::{Number, Range};
use crate::model::items::ItemMatch;

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Not(Box<Predicate>),
    Named(Id),
    Chance(f64),
    Biome(IdOrTag),
    Dimension(Id),
    Height(Range),
    /// With how many blocks higher it is read.
    Light(Range, i32),
    /// The light this far away.
    LightAt(Range, [i32; 3]),
    /// Whether the cell this far away has full sky light.
    SeesSky([i32; 3]),
    Block(IdOrTag, i32),
    /// A block with some of its properties, this far away.
    BlockAt(IdOrTag, Properties, [i32; 3]),
    InWater,
    /// The place lies in one of these blocks.
    Within(Area),
    Structure(IdOrTag),
    /// The tool that a block is mined with has Silk Touch.
    SilkTouch,
    /// A chance, and what each level of the killer's Looting adds to it.
    LootingChance(f64, f64),
    /// A number, and its least and greatest value.
    Between(Number, Number, Option<Number>),
    Raining,
    /// The Overworld's time, within a period of this many days.
    Time(Range, i32),
    KilledByPlayer,
    /// The game is this version or a later one.
    Since(twinec_game::Version),
    Entity(EntityTest),
}

#[derive(Clone, Debug)]
pub(crate) enum EntityTest {
    Type(IdOrTag),
    /// Such as `is_sneaking`.
    Flag(&'static str),
    /// An equipment slot, and what is in it.
    Equipped(&'static str, ItemTest),
    Tagged(String),
    AnyTagged(Vec<String>),
    Nbt(String),
    /// A range of slots such as `container.*`, and what is in one of them.
    Carrying(&'static str, ItemTest),
    SteppingOn(IdOrTag),
    /// What a mob's AI is after, or with no test, anything.
    Targeting(Option<Box<EntityTest>>),
    LookingAt(Box<EntityTest>),
    Riding,
    Spectator,
    Earned(Id),
    Living,
    /// Its age in ticks is a multiple of this.
    Every(i32),
    /// It has not ticked since it was made or loaded, which for a player is at each login.
    Unticked,
}

#[derive(Clone, Debug)]
pub(crate) enum ItemTest {
    Anything,
    /// Some items, or one tag.
    Among(Vec<IdOrTag>),
    /// A custom item, whatever its base.
    Custom(Id),
    /// A vanilla item that looks like itself, as no custom item does.
    Plain(Id),
    /// One of a tag, with an enchantment.
    Enchanted(Id, Id),
    /// Part of its `custom_data`. Boxed, since a large pack has tens of thousands of the other tests.
    Data(Box<serde_json::Value>),
    /// As `Data`, for one of a tag.
    DataAmong(Id, Box<serde_json::Value>),
}

impl Predicate {
    pub(crate) fn all(mut terms: Vec<Self>) -> Self {
        if terms.len() == 1 { terms.remove(0) } else { Self::All(terms) }
    }

    pub(crate) fn any(mut terms: Vec<Self>) -> Self {
        if terms.len() == 1 { terms.remove(0) } else { Self::Any(terms) }
    }

    /// That both hold or neither does.
    pub(crate) fn agrees_with(self, other: Self) -> Self {
        let both = |wanted| Self::All(vec![self.clone().is(wanted), other.clone().is(wanted)]);
        Self::Any(vec![both(true), both(false)])
    }

    /// The predicate, or its opposite.
    pub(crate) fn is(self, wanted: bool) -> Self {
        if wanted { self } else { Self::Not(Box::new(self)) }
    }
}

impl From<&ItemMatch> for ItemTest {
    fn from(item: &ItemMatch) -> Self {
        match item {
            ItemMatch::Anything => Self::Anything,
            ItemMatch::Item(IdOrTag::Id(own)) if !own.is_vanilla() => Self::Custom(own.clone()),
            ItemMatch::Item(vanilla) => Self::Among(vec![vanilla.clone()]),
        }
    }
}

impl ItemTest {
    /// The tests of a list, each as `execute if items` takes it.
    pub(crate) fn arguments(items: &[ItemMatch]) -> Vec<String> {
        items.iter().flat_map(|item| Self::from(item).to_arguments()).collect()
    }

    /// As `clear` takes it. A vanilla item's test leaves out the pack's own items that are built on it.
    pub(crate) fn exactly(item: &Id, namespace: &str) -> String {
        match item.is_vanilla() {
            true => format!("{item}[!minecraft:custom_data~{}]", super::snbt(&serde_json::json!({ namespace: {} }))),
            false => Self::Custom(item.clone()).to_arguments().concat(),
        }
    }

    /// The `custom_data` that marks a custom item. Stacks in worlds carry it, so its shape must not change.
    pub(crate) fn identity(item: &Id) -> serde_json::Value {
        serde_json::json!({ item.namespace(): { "id": item.path() } })
    }

    /// As `execute if items` takes it. An item passes if it passes any of them.
    pub(crate) fn to_arguments(&self) -> Vec<String> {
        let data = |data| vec![format!("*[minecraft:custom_data~{}]", super::snbt(data))];
        match self {
            Self::Anything => vec!["*".into()],
            Self::Among(items) => items.iter().map(IdOrTag::to_string).collect(),
            Self::Custom(item) => data(&Self::identity(item)),
            Self::Plain(item) => vec![format!("{item}[minecraft:item_model=\"{item}\"]")],
            Self::Enchanted(tag, id) => vec![format!("#{tag}[minecraft:enchantments~[{{enchantments:\"{id}\"}}]]")],
            Self::DataAmong(tag, part) => vec![format!("#{tag}[minecraft:custom_data~{}]", super::snbt(part))],
            Self::Data(part) => data(part),
        }
    }
}
