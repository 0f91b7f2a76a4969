//! The commands that Rust composes. Whole functions come from templates.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id, IdOrTag};

use super::{Range, Stack};
use crate::model::formula::Operation;
use crate::model::{Amount, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Command(String);

/// A score of a fake player, or with no holder, of the entity that a command runs as.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Score {
    pub holder: Option<String>,
    pub objective: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selector {
    kind: char,
    options: Vec<String>,
}

/// One stage of an `execute`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stage {
    As(Selector),
    /// At the entity that the command runs as by then.
    AtItself,
    OnAttacker,
    In(Id),
    Positioned(Position),
    If(Test),
    Unless(Test),
    Store(Score),
    /// The result, times a scale, goes to a path of a storage as a number of this NBT type.
    StoreIn {
        storage: Id,
        path: String,
        kind: &'static str,
        scale: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Predicate(Id),
    Function(Id),
    Entity(Selector),
    Equals(Score, i32),
    Negative(Score),
    Within(Score, Range),
    /// That the entity has something at this NBT path.
    Data(String),
}

impl Selector {
    /// `kind` is the letter after the `@`.
    pub(crate) fn new(kind: char) -> Self {
        Self { kind, options: Vec::new() }
    }

    pub(crate) fn itself() -> Self {
        Self::new('s')
    }

    pub(crate) fn with(mut self, option: &str, value: impl Display) -> Self {
        self.options.push(format!("{option}={value}"));
        self
    }

    pub(crate) fn without(self, option: &str, value: impl Display) -> Self {
        self.with(option, format_args!("!{value}"))
    }

    /// Each score must be at least 1.
    pub(crate) fn scoring(self, objectives: &[String]) -> Self {
        let tests: Vec<_> = objectives.iter().map(|objective| format!("{objective}=1..")).collect();
        self.with("scores", format_args!("{{{}}}", tests.join(",")))
    }
}

macro_rules! command {
    ($($format:tt)*) => {
        Command(format!($($format)*))
    };
}

impl Command {
    /// A command that a spec or a template has written out.
    pub(crate) fn written(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub(crate) fn into_text(self) -> String {
        self.0
    }

    /// The command as the end of an `execute` with these stages.
    pub(crate) fn after(self, stages: impl IntoIterator<Item = Stage>) -> Self {
        let stages: Vec<_> = stages.into_iter().map(|stage| stage.to_string()).collect();
        if stages.is_empty() { self } else { command!("execute {} run {self}", stages.join(" ")) }
    }

    pub(crate) fn when(self, test: Test) -> Self {
        self.after([Stage::If(test)])
    }

    /// Ends the function, with this command's result.
    pub(crate) fn returned(self) -> Self {
        command!("return run {self}")
    }

    pub(crate) fn fail() -> Self {
        command!("return fail")
    }

    pub(crate) fn call(function: &Id) -> Self {
        command!("function {function}")
    }

    pub(crate) fn call_any(functions: &IdOrTag) -> Self {
        command!("function {functions}")
    }

    pub(crate) fn call_with(function: &Id, arguments: &Nbt) -> Self {
        command!("function {function} {arguments}")
    }

    pub(crate) fn call_with_storage(function: &Id, storage: &Id, path: &str) -> Self {
        command!("function {function} with storage {storage} {path}")
    }

    pub(crate) fn random(range: Range) -> Self {
        command!("random value {}..{}", range.start(), range.end())
    }

    pub(crate) fn add_tag(tag: &str) -> Self {
        command!("tag @s add {tag}")
    }

    pub(crate) fn remove_tag(tag: &str) -> Self {
        command!("tag @s remove {tag}")
    }

    pub(crate) fn cure(effect: &Id) -> Self {
        command!("effect clear @s {effect}")
    }

    pub(crate) fn give(stack: &Stack, count: Option<i32>) -> Self {
        command!("give @s {}{}", stack.to_argument(), count.map(|count| format!(" {count}")).unwrap_or_default())
    }

    pub(crate) fn grant(advancement: &Id) -> Self {
        command!("advancement grant @s only {advancement}")
    }

    /// `seconds` may be `infinite`, and `amplifier` is the level less 1.
    pub(crate) fn effect(effect: &Id, seconds: &str, amplifier: &str) -> Self {
        command!("effect give @s {effect} {seconds} {amplifier}")
    }

    /// `test` is as `execute if items` takes it.
    pub(crate) fn clear(test: &str, count: &str) -> Self {
        command!("clear @s {test} {count}")
    }

    pub(crate) fn explode(power: &str) -> Self {
        command!("summon minecraft:tnt ~ ~ ~ {{explosion_power:{power}f,fuse:0s}}")
    }

    pub(crate) fn teleport(to: &Position, facing: Option<i32>) -> Self {
        command!("teleport @s {to}{}", facing.map(|yaw| format!(" {yaw} 0")).unwrap_or_default())
    }

    /// With block updates.
    pub(crate) fn change_blocks(corners: impl Display, block: &str, replaces: Option<&str>) -> Self {
        command!("fill {corners} {block}{}", replaces.map(|old| format!(" replace {old}")).unwrap_or_default())
    }

    pub(crate) fn damage(points: &str, kind: &Id, by: Option<Selector>) -> Self {
        command!("damage @s {points} {kind}{}", by.map(|by| format!(" by {by}")).unwrap_or_default())
    }

    pub(crate) fn add_modifier(attribute: &Id, modifier: &Id, Amount { value, operation }: Amount) -> Self {
        command!("attribute @s {attribute} modifier add {modifier} {value} {operation}")
    }

    pub(crate) fn remove_modifier(attribute: &Id, modifier: &Id) -> Self {
        command!("attribute @s {attribute} modifier remove {modifier}")
    }

    pub(crate) fn tell(who: &Selector, text: &Nbt) -> Self {
        command!("tellraw {who} {text}")
    }

    /// `part` is `title`, `subtitle` or `actionbar`.
    pub(crate) fn title(who: &Selector, part: &str, text: &Nbt) -> Self {
        command!("title {who} {part} {text}")
    }

    pub(crate) fn play_sound(sound: &Id, listeners: &Selector) -> Self {
        command!("playsound {sound} player {listeners} ~ ~ ~")
    }

    /// A small cloud at chest height.
    pub(crate) fn particles(particle: &Id, options: Option<&Nbt>, count: &str) -> Self {
        command!("particle {particle}{} ~ ~1 ~ 0.3 0.3 0.3 0 {count}", options.map(Nbt::to_string).unwrap_or_default())
    }

    pub(crate) fn summon(kind: &Id, nbt: Option<&Nbt>) -> Self {
        nbt.map_or_else(|| command!("summon {kind}"), |nbt| command!("summon {kind} ~ ~ ~ {nbt}"))
    }

    /// Summons a mob with the game's own setup, and runs this as it.
    pub(crate) fn run_by_new(self, kind: &Id) -> Self {
        command!("execute summon {kind} run {self}")
    }

    pub(crate) fn drop_loot(table: &Id) -> Self {
        command!("loot spawn ~ ~ ~ loot {table}")
    }

    /// Its result is the provider's number. From 26.3.
    pub(crate) fn compute(provider: &Id) -> Self {
        command!("compute default integer {provider}")
    }

    pub(crate) fn fill_slot(slot: &str, table: &Id) -> Self {
        command!("loot replace entity @s {slot} loot {table}")
    }

    pub(crate) fn empty_slot(slot: &str) -> Self {
        command!("item replace entity @s {slot} with minecraft:air")
    }

    pub(crate) fn modify_slot(slot: &str, modifier: &Id) -> Self {
        command!("item modify entity @s {slot} {modifier}")
    }

    pub(crate) fn get_data(path: &str) -> Self {
        command!("data get entity @s {path}")
    }

    pub(crate) fn set_data(path: &str, value: impl Display) -> Self {
        command!("data modify entity @s {path} set value {value}")
    }

    pub(crate) fn merge_data(compound: impl Display) -> Self {
        command!("data merge entity @s {compound}")
    }

    pub(crate) fn append(storage: &Id, path: &str, value: &Nbt) -> Self {
        command!("data modify storage {storage} {path} append value {value}")
    }

    pub(crate) fn time_of_day() -> Self {
        command!("time of minecraft:overworld query minecraft:day")
    }

    /// With no block updates.
    pub(crate) fn fill(area: Area, block: &str) -> Self {
        command!("fill {area} {block} strict")
    }

    /// With no block updates.
    pub(crate) fn clone_to(area: Area, [x, y, z]: [i32; 3]) -> Self {
        command!("clone {area} {x} {y} {z} strict")
    }
}

impl Score {
    pub(crate) fn get(&self) -> Command {
        command!("scoreboard players get {self}")
    }

    pub(crate) fn set(&self, value: i32) -> Command {
        command!("scoreboard players set {self} {value}")
    }

    pub(crate) fn add(&self, amount: i32) -> Command {
        command!("scoreboard players {} {self} {}", if amount < 0 { "remove" } else { "add" }, amount.unsigned_abs())
    }

    pub(crate) fn reset(&self) -> Command {
        command!("scoreboard players reset {self}")
    }

    pub(crate) fn copy(&self, source: &Self) -> Command {
        command!("scoreboard players operation {self} = {source}")
    }

    pub(crate) fn apply(&self, operation: Operation, source: &Self) -> Command {
        let sign = match operation {
            Operation::Add => "+=",
            Operation::Subtract => "-=",
            Operation::Multiply => "*=",
            Operation::Divide => "/=",
            Operation::Remainder => "%=",
            Operation::Min => "<",
            Operation::Max => ">",
        };
        command!("scoreboard players operation {self} {sign} {source}")
    }

    pub(crate) fn store(&self, result_of: Command) -> Command {
        result_of.after([Stage::Store(self.clone())])
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.holder.as_deref().unwrap_or("@s"), self.objective)
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.options.is_empty() {
            true => write!(f, "@{}", self.kind),
            false => write!(f, "@{}[{}]", self.kind, self.options.join(",")),
        }
    }
}

impl Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::As(who) => write!(f, "as {who}"),
            Self::AtItself => f.write_str("at @s"),
            Self::OnAttacker => f.write_str("on attacker"),
            Self::In(dimension) => write!(f, "in {dimension}"),
            Self::Positioned(position) => write!(f, "positioned {position}"),
            Self::If(test) => write!(f, "if {test}"),
            Self::Unless(test) => write!(f, "unless {test}"),
            Self::Store(score) => write!(f, "store result score {score}"),
            Self::StoreIn { storage, path, kind, scale } => {
                write!(f, "store result storage {storage} {path} {kind} {scale}")
            }
        }
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Predicate(id) => write!(f, "predicate {id}"),
            Self::Function(id) => write!(f, "function {id}"),
            Self::Entity(who) => write!(f, "entity {who}"),
            Self::Equals(score, value) => write!(f, "score {score} matches {value}"),
            Self::Negative(score) => write!(f, "score {score} matches ..-1"),
            Self::Within(score, range) => write!(f, "score {score} matches {}..{}", range.start(), range.end()),
            Self::Data(path) => write!(f, "data entity @s {path}"),
        }
    }
}

/// Templates see these as they are written in a command.
macro_rules! serialize_as_text {
    ($($kind:ty),*) => {
        $(impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        })*
    };
}
serialize_as_text!(Score, Selector, Stage);
