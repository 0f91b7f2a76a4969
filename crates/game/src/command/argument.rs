//! One reader for each of the game's argument types.

use super::coordinates::Precision;
use super::selector::GAME_MODES;
use super::{BlockInput, Bounds, Coordinate, Coordinates, ItemInput, ItemTest, Selector};
use crate::facts::Facts;
use crate::nbt::{Nbt, NbtPath, parse_uuid};
use crate::reader::{Parsed, Reader};
use crate::slot::Slot;
use crate::{Id, IdOrTag, TEXT_COLORS, suggest};

#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Int(i32),
    Float(f64),
    Text(String),
    Id(IdOrTag),
    Selector(Box<Selector>),
    Holder(Holder),
    Position(Coordinates),
    Rotation([Coordinate; 2]),
    Bounds(Bounds),
    /// Also a predicate, loot table or the like, written inline or as the string of its id.
    Nbt(Nbt),
    Path(NbtPath),
    Block(BlockInput),
    Item(ItemInput),
    ItemTest(ItemTest),
    Slots(Vec<Slot>),
    /// Rows of the player's slots, for `sim … craft`.
    Grid(Vec<Vec<Option<Slot>>>),
}

#[derive(Clone, Debug)]
pub enum Holder {
    /// `*`
    All,
    Name(String),
    Selector(Box<Selector>),
}

pub trait FromValue<'a>: Sized {
    fn from_value(value: &'a Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($kind:ty: $pattern:pat => $result:expr;)*) => {
        $(impl<'a> FromValue<'a> for $kind {
            fn from_value(value: &'a Value) -> Option<Self> {
                if let $pattern = value { Some($result) } else { None }
            }
        })*
    };
}

from_value! {
    bool: Value::Bool(value) => *value;
    i32: Value::Int(value) => *value;
    f64: Value::Float(value) => *value;
    &'a str: Value::Text(value) => value;
    &'a Id: Value::Id(value) => value.id();
    &'a IdOrTag: Value::Id(value) => value;
    &'a Selector: Value::Selector(value) => value;
    &'a Holder: Value::Holder(value) => value;
    Coordinates: Value::Position(value) => *value;
    [Coordinate; 2]: Value::Rotation(value) => *value;
    Bounds: Value::Bounds(value) => *value;
    &'a Nbt: Value::Nbt(value) => value;
    &'a NbtPath: Value::Path(value) => value;
    &'a BlockInput: Value::Block(value) => value;
    &'a ItemInput: Value::Item(value) => value;
    &'a ItemTest: Value::ItemTest(value) => value;
    &'a [Slot]: Value::Slots(value) => value;
    &'a [Vec<Option<Slot>>]: Value::Grid(value) => value;
}

/// The words of an argument type that is a plain choice.
fn choices(parser: &str) -> Option<(&'static str, &'static [&'static str])> {
    Some(match parser {
        "gamemode" => ("game mode", &GAME_MODES),
        "team_color" => ("colour", &TEXT_COLORS),
        "entity_anchor" => ("anchor", &["eyes", "feet"]),
        "heightmap" => ("heightmap", &["world_surface", "ocean_floor", "motion_blocking", "motion_blocking_no_leaves"]),
        "template_rotation" => ("rotation", &["none", "clockwise_90", "180", "counterclockwise_90"]),
        "template_mirror" => ("mirror", &["none", "left_right", "front_back"]),
        "swing_animation" => ("animation", &["whack", "stab"]),
        "direction" => ("direction", &["down", "up", "north", "south", "west", "east"]),
        "cooker" => ("station", &["smelting", "blasting", "smoking", "campfire_cooking"]),
        _ => return None,
    })
}

pub(super) fn read(reader: &mut Reader, parser: &str, options: &str, facts: &Facts) -> Parsed<Value> {
    let start = reader.at;
    let in_range = |reader: &Reader, n: f64| match Reader::whole(options, |limits| Bounds::read(limits, false)) {
        Ok(limits) if !limits.contains(n) => {
            Err(reader.error_from(start, format!("this must be in the range {limits}")))
        }
        _ => Ok(n),
    };
    Ok(match parser {
        "bool" => Value::Bool(reader.boolean()?),
        "integer" => Value::Int(reader.int().and_then(|n| in_range(reader, n.into()))? as i32),
        "double" => Value::Float(reader.float().and_then(|n| in_range(reader, n))?),
        "float" => Value::Float((reader.float().and_then(|n| in_range(reader, n))? as f32).into()),
        "time" => Value::Int(ticks(reader).and_then(|n| in_range(reader, n))? as i32),
        "int_range" | "float_range" => Value::Bounds(Bounds::read(reader, parser == "int_range")?),
        "string" if options == "phrase" => Value::Text(reader.string()?),
        "string" if options == "greedy" => Value::Text(reader.take_while(|_| true).into()),
        "message" => Value::Text(reader.take_while(|_| true).into()),
        "string" | "objective" | "team" => Value::Text(reader.word().into()),
        "entity" => Value::Selector(selector(reader, options, facts)?),
        "score_holder" | "game_profile" => Value::Holder(match reader.peek() {
            Some('@') => Holder::Selector(selector(reader, options, facts)?),
            _ => Some(reader.until_space())
                .filter(|name| *name != "*")
                .map_or(Holder::All, |name| Holder::Name(name.into())),
        }),
        "block_pos" => Value::Position(Coordinates::read(reader, Precision::Block)?),
        "vec3" if options == "exact" => Value::Position(Coordinates::read(reader, Precision::Exact)?),
        "vec3" => Value::Position(Coordinates::read(reader, Precision::Centered)?),
        "column_pos" => Value::Position(Coordinates::read_column(reader, Precision::Block)?),
        "vec2" => Value::Position(Coordinates::read_column(reader, Precision::Centered)?),
        "rotation" => Value::Rotation(Coordinate::read_pair(reader, Precision::Exact)?),
        "nbt_compound_tag" | "style" => Value::Nbt(Nbt::read_compound(reader)?),
        "nbt_tag" | "component" => Value::Nbt(Nbt::read(reader)?),
        "nbt_path" => Value::Path(NbtPath::read(reader)?),
        "block_state" | "block_predicate" => {
            Value::Block(BlockInput::read(reader, facts, parser == "block_predicate")?)
        }
        "item_stack" => Value::Item(ItemInput::read(reader, facts)?),
        "item_predicate" => Value::ItemTest(ItemTest::read(reader, facts)?),
        "item_slot" | "item_slots" => Value::Slots(slots(reader, parser == "item_slot")?),
        "slot_source" if reader.rest().split(' ').next().is_some_and(|word| !word.contains([':', '{', '['])) => {
            Value::Slots(slots(reader, false)?)
        }
        "loot_predicate"
        | "loot_modifier"
        | "loot_table"
        | "dialog"
        | "feature"
        | "slot_source"
        | "context_int_provider"
        | "context_float_provider" => Value::Nbt(match reader.peek() {
            Some('{' | '[' | '"' | '\'') => Nbt::read(reader)?,
            // A bare number is an id too (`ResourceOrIdArgument.createGrammar`).
            _ => reader.id_or_tag()?.to_string().into(),
        }),
        "resource" if matches!(options, "attribute" | "entity_type" | "mob_effect") => {
            Value::Id(IdOrTag::Id(facts.read_id(reader, options)?))
        }
        "resource" | "resource_key" | "resource_location" | "dimension" => Value::Id(IdOrTag::Id(reader.id()?)),
        "function" | "resource_or_tag" | "resource_or_tag_key" => Value::Id(reader.id_or_tag()?),
        "particle" => {
            let id = facts.read_id(reader, "particle_type")?;
            if reader.peek() == Some('{') {
                Nbt::read_compound(reader)?;
            } else if NEED_OPTIONS.contains(&id.short()) {
                return Err(reader.error(format!("the particle `{}` needs options in braces", id.short())));
            }
            Value::Id(IdOrTag::Id(id))
        }
        "grid" => Value::Grid(grid(reader)?),
        _ => Value::Text(match choices(parser) {
            Some((what, words)) => reader.choice(what, words)?.into(),
            None => checked_word(reader, parser, facts)?.into(),
        }),
    })
}

/// The particles that have an option with no default (`ParticleArgument.readParticle`).
const NEED_OPTIONS: [&str; 15] = [
    "block",
    "block_crumble",
    "block_marker",
    "dust",
    "dust_color_transition",
    "dust_pillar",
    "entity_effect",
    "falling_dust",
    "flash",
    "item",
    "sculk_charge",
    "shriek",
    "tinted_leaves",
    "trail",
    "vibration",
];

fn ticks(reader: &mut Reader) -> Parsed<f64> {
    let amount = reader.float()? as f32;
    let unit = match reader.peek() {
        None | Some(' ') => "t",
        _ => reader.choice("unit", &["t", "s", "d"])?,
    };
    let factor =
        [("s", 20.0), ("d", 24000.0)].into_iter().find(|(name, _)| *name == unit).map_or(1.0, |(_, ticks)| ticks);
    Ok((amount * factor + 0.5).floor().into())
}

fn selector(reader: &mut Reader, options: &str, facts: &Facts) -> Parsed<Box<Selector>> {
    let start = reader.at;
    let selector = Selector::read(reader, facts)?;
    if selector.limit > 1 && options.contains("single") {
        return Err(reader.error_from(start, "only one target is allowed here").hint("add `limit=1`".to_string()));
    }
    if !selector.is_only_players() && options.contains("players") {
        return Err(reader
            .error_from(start, "only players are allowed here")
            .hint("use `@a`, `@p` or `@s`".to_string()));
    }
    Ok(Box::new(selector))
}

fn slots(reader: &mut Reader, single: bool) -> Parsed<Vec<Slot>> {
    let start = reader.at;
    let name = reader.until_space();
    match Slot::parse_range(name) {
        Some(slots) if single && slots.len() > 1 => Err(reader.error_from(start, "only one slot is allowed here")),
        Some(slots) => Ok(slots),
        None => Err(reader
            .error_from(start, format!("unknown slot `{name}`"))
            .hint("slots are named like `weapon.mainhand`, `armor.head`, `hotbar.0` and `container.*`".to_string())),
    }
}

/// `012/.3./.3.`: each digit is a hotbar slot and `.` is an empty cell.
fn grid(reader: &mut Reader) -> Parsed<Vec<Vec<Option<Slot>>>> {
    let start = reader.at;
    let cell = |c: char| if c == '.' { Some(None) } else { c.to_digit(9).map(|n| Some(Slot::Container(n as u8))) };
    let rows: Option<Vec<Vec<_>>> =
        reader.until_space().split('/').map(|row| row.chars().map(cell).collect()).collect();
    rows.filter(|rows| rows.len() <= 3 && rows.iter().all(|row| row.len() <= 3)).ok_or_else(|| {
        let hint = "write up to three rows of three, such as `000/.1./.1.`: a digit is a hotbar slot, `.` is empty";
        reader.error_from(start, "expected a grid").hint(hint.to_string())
    })
}

/// An argument that is kept as text, once its form is checked.
fn checked_word<'a>(reader: &mut Reader<'a>, parser: &str, facts: &Facts) -> Parsed<&'a str> {
    let start = reader.at;
    let word = reader.until_space();
    let listed = |words: &[&'static str]| (words.contains(&word), suggest::hint(word, words.iter().copied()));
    let (valid, hint) = match parser {
        "operation" => listed(&["=", "+=", "-=", "*=", "/=", "%=", "<", ">", "><"]),
        "scoreboard_slot" if word.strip_prefix("sidebar.team.").is_some_and(|color| TEXT_COLORS.contains(&color)) => {
            (true, None)
        }
        "scoreboard_slot" => listed(&["list", "sidebar", "below_name"]),
        "swizzle" => (word.chars().all(|axis| "xyz".contains(axis) && word.matches(axis).count() == 1), None),
        "uuid" => (parse_uuid(word).is_some(), None),
        "hex_color" => (matches!(word.len(), 3 | 6) && word.chars().all(|c| c.is_ascii_hexdigit()), None),
        "objective_criteria" => criterion(word, facts),
        _ => (true, None),
    };
    if valid {
        Ok(word)
    } else {
        Err(reader.error_from(start, format!("`{word}` is not a valid {}", parser.replace('_', " "))).hint(hint))
    }
}

fn criterion(word: &str, facts: &Facts) -> (bool, Option<String>) {
    const PLAIN: [&str; 11] = [
        "dummy",
        "trigger",
        "deathCount",
        "playerKillCount",
        "totalKillCount",
        "health",
        "food",
        "air",
        "armor",
        "xp",
        "level",
    ];
    let Some((kind, thing)) = word.split_once(':') else {
        let color = word.strip_prefix("teamkill.").or(word.strip_prefix("killedByTeam."));
        return (
            PLAIN.contains(&word) || color.is_some_and(|color| TEXT_COLORS.contains(&color)),
            suggest::hint(word, PLAIN),
        );
    };
    let registry = match kind.trim_start_matches("minecraft.") {
        "custom" => "custom_stat",
        "mined" => "block",
        "killed" | "killed_by" => "entity_type",
        "used" | "crafted" | "broken" | "picked_up" | "dropped" => "item",
        _ => return (false, None),
    };
    let id = Id::vanilla(thing.trim_start_matches("minecraft."));
    let known = facts.has(registry, &id);
    (known, (!known).then(|| facts.hint(registry, &id)).flatten())
}
