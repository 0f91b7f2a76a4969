//! Target selectors, player names and UUIDs.

use super::Bounds;
use crate::facts::Facts;
use crate::nbt::{Nbt, parse_uuid};
use crate::reader::{Parsed, Reader};
use crate::{Id, IdOrTag};

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Executor,
    Players,
    Entities,
    Name(String),
    Uuid(u128),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Arbitrary,
    Nearest,
    Furthest,
    Random,
}

#[derive(Clone, Debug)]
pub struct Selector {
    pub start: Start,
    pub limit: usize,
    pub sort: Sort,
    pub origin: [Option<f64>; 3],
    pub size: [Option<f64>; 3],
    pub distance: Option<Bounds>,
    /// In the order written, each with whether it must pass (`true`) or fail.
    pub filters: Vec<(Filter, bool)>,
}

#[derive(Clone, Debug)]
pub enum Filter {
    Type(IdOrTag),
    Tag(String),
    Team(String),
    Name(String),
    GameMode(&'static str),
    Level(Bounds),
    Pitch(Bounds),
    Yaw(Bounds),
    Nbt(Nbt),
    Predicate(Id),
    Score(String, Bounds),
    /// An advancement, or one criterion of it.
    Advancement(Id, Option<String>),
}

pub const GAME_MODES: [&str; 4] = ["survival", "creative", "adventure", "spectator"];

const OPTIONS: [&str; 21] = [
    "x",
    "y",
    "z",
    "dx",
    "dy",
    "dz",
    "distance",
    "x_rotation",
    "y_rotation",
    "limit",
    "sort",
    "type",
    "tag",
    "team",
    "name",
    "gamemode",
    "level",
    "nbt",
    "predicate",
    "scores",
    "advancements",
];

impl Selector {
    fn new(start: Start, limit: usize, sort: Sort) -> Self {
        Self { start, limit, sort, origin: [None; 3], size: [None; 3], distance: None, filters: Vec::new() }
    }

    pub fn read(reader: &mut Reader, facts: &Facts) -> Parsed<Self> {
        let start = reader.at;
        if !reader.eat('@') {
            let name = reader.string()?;
            return match parse_uuid(&name) {
                Some(uuid) => Ok(Self::new(Start::Uuid(uuid), 1, Sort::Arbitrary)),
                None if (1..=16).contains(&name.len()) => Ok(Self::new(Start::Name(name), 1, Sort::Arbitrary)),
                None => Err(Reader { at: start, ..*reader }.error("expected a selector, a player's name or a UUID")),
            };
        }
        let mut selector = match reader.take() {
            Some('s') => Self::new(Start::Executor, 1, Sort::Arbitrary),
            Some('a') => Self::new(Start::Players, usize::MAX, Sort::Arbitrary),
            Some('p') => Self::new(Start::Players, 1, Sort::Nearest),
            Some('r') => Self::new(Start::Players, 1, Sort::Random),
            Some('e') => Self::new(Start::Entities, usize::MAX, Sort::Arbitrary),
            Some('n') => Self::new(Start::Entities, 1, Sort::Nearest),
            _ => return Err(reader.error_from(start, "expected `@a`, `@e`, `@n`, `@p`, `@r` or `@s`")),
        };
        if reader.eat('[') {
            let mut given = Vec::new();
            reader.entries(']', |reader| selector.read_option(reader, &mut given, facts))?;
        }
        Ok(selector)
    }

    /// `given` holds the options that may not come again.
    fn read_option(&mut self, reader: &mut Reader, given: &mut Vec<&'static str>, facts: &Facts) -> Parsed<()> {
        let start = reader.at;
        let option = reader.choice("selector option", &OPTIONS)?;
        if given.contains(&option) {
            return Err(reader.error_from(start, format!("`{option}` is already given")));
        }
        if matches!((option, &self.start), ("limit" | "sort", Start::Executor) | ("type", Start::Players)) {
            return Err(reader.error_from(start, format!("this selector cannot take `{option}`")));
        }
        reader.expect_spaced('=')?;
        let can_negate = matches!(option, "type" | "tag" | "team" | "name" | "gamemode" | "nbt" | "predicate");
        let wanted = !(can_negate && reader.eat_spaced('!'));
        if wanted && !matches!(option, "tag" | "nbt" | "predicate") && reader.peek() != Some('#') {
            given.push(option);
        }
        let value = reader.at;
        let filter = match option {
            "type" if reader.peek() == Some('#') => Filter::Type(reader.id_or_tag()?),
            "type" => Filter::Type(IdOrTag::Id(facts.read_id(reader, "entity_type")?)),
            "tag" => Filter::Tag(reader.word().into()),
            "team" => Filter::Team(reader.word().into()),
            "name" => Filter::Name(reader.string()?),
            "gamemode" => Filter::GameMode(reader.choice("game mode", &GAME_MODES)?),
            "level" => Filter::Level(Bounds::read(reader, true)?),
            "x_rotation" => Filter::Pitch(Bounds::read_wrapping(reader, false)?),
            "y_rotation" => Filter::Yaw(Bounds::read_wrapping(reader, false)?),
            "nbt" => Filter::Nbt(Nbt::read_compound(reader)?),
            "predicate" => Filter::Predicate(reader.id()?),
            "scores" => return self.read_scores(reader),
            "advancements" => return self.read_advancements(reader),
            _ => return self.read_setting(option, reader, value),
        };
        self.filters.push((filter, wanted));
        Ok(())
    }

    fn read_setting(&mut self, option: &str, reader: &mut Reader, start: usize) -> Parsed<()> {
        match option {
            "limit" => {
                let limit = usize::try_from(reader.int()?).ok().filter(|limit| *limit > 0);
                self.limit = limit.ok_or_else(|| reader.error_from(start, "a limit must be at least 1"))?;
            }
            "sort" => {
                self.sort = match reader.choice("order", &["arbitrary", "nearest", "furthest", "random"])? {
                    "nearest" => Sort::Nearest,
                    "furthest" => Sort::Furthest,
                    "random" => Sort::Random,
                    _ => Sort::Arbitrary,
                }
            }
            "distance" => {
                let bounds = self.distance.insert(Bounds::read(reader, false)?);
                if [bounds.min, bounds.max].iter().flatten().any(|end| *end < 0.0) {
                    return Err(reader.error_from(start, "a distance cannot be negative"));
                }
            }
            _ => {
                let axes = if option.starts_with('d') { &mut self.size } else { &mut self.origin };
                axes["xyz".find(option.trim_start_matches('d')).unwrap_or(0)] = Some(reader.float()?);
            }
        }
        Ok(())
    }

    fn read_scores(&mut self, reader: &mut Reader) -> Parsed<()> {
        reader.expect('{')?;
        reader.entries('}', |reader| {
            let objective = reader.word().into();
            reader.expect_spaced('=')?;
            self.filters.push((Filter::Score(objective, Bounds::read(reader, true)?), true));
            Ok(())
        })
    }

    fn read_advancements(&mut self, reader: &mut Reader) -> Parsed<()> {
        reader.expect('{')?;
        reader.entries('}', |reader| {
            let advancement = reader.id()?;
            reader.expect_spaced('=')?;
            if !reader.eat('{') {
                self.filters.push((Filter::Advancement(advancement, None), reader.boolean()?));
                return Ok(());
            }
            reader.entries('}', |reader| {
                let criterion = Some(reader.word().into());
                reader.expect_spaced('=')?;
                self.filters.push((Filter::Advancement(advancement.clone(), criterion), reader.boolean()?));
                Ok(())
            })
        })
    }

    /// Whether the game takes it where only players are allowed.
    pub fn is_only_players(&self) -> bool {
        let implies_player = |(filter, wanted): &(Filter, bool)| match filter {
            Filter::Type(IdOrTag::Id(id)) => *wanted && id.short() == "player",
            other => matches!(other, Filter::GameMode(_) | Filter::Level(_) | Filter::Advancement(..)),
        };
        !matches!(self.start, Start::Entities | Start::Uuid(_)) || self.filters.iter().any(implies_player)
    }

    /// Whether it looks only in the dimension where it runs.
    pub fn is_local(&self) -> bool {
        self.distance.is_some() || self.origin.iter().chain(&self.size).any(Option::is_some)
    }
}
