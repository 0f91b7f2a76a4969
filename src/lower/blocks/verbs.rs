//! The actions that only a block can do.

use twinec_game::nbt::Nbt;
use twinec_game::pistons::{Push, push};
use twinec_game::{Id, IdOrTag, suggest};
use twinec_report::{Diagnostic, Span};

use super::base::{Base, is_movable};
use crate::lower::Builder;
use crate::lower::formula::{Variable, Variables};
use crate::lower::runtime::{Shared, Subscription};
use crate::model::actions::Verb;
use crate::model::blocks::Block;
use crate::model::formula::Formula;
use crate::model::{Entry, Ticks};
use crate::pack::{Command, Selector, Stage, Test};

/// In ticks of the day.
const NOON: i32 = 6000;
const DAY: i32 = 24000;

/// The block whose event some actions are for. They happen at its centre.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub block: &'a Entry<Block>,
    pub base: Option<&'a Base>,
    /// Whether they run as the player who has clicked it, and not as its anchor.
    pub is_use: bool,
}

impl Site<'_> {
    pub(crate) fn power(self, builder: &mut Builder, path: &str, time: Ticks, span: &Span) -> Option<Command> {
        let need = "`power` needs a `base` that can give power: `target`, `lever` or `tripwire_hook`";
        builder.take(self.base.filter(|base| base.gives_power()).ok_or(Diagnostic::error(span, need)))?;
        let cx = builder.cx;
        let steps = [cx.own_score("timer").set(time.0), Command::call(&cx.id("internal/block/power/start"))];
        Some(self.as_anchor(builder, path, steps))
    }

    pub(crate) fn signal(self, builder: &mut Builder, path: &str, formula: &Formula, span: &Span) -> Option<Command> {
        let need = "`signal` needs `base = \"target\"`";
        builder.take(self.base.filter(|base| base.id.short() == "target").ok_or(Diagnostic::error(span, need)))?;
        let (cx, mut calculation) = (builder.cx, builder.calculation(path, Variables::new()));
        let [time, since_noon] = ["time", "since_noon"].map(|name| cx.variable(name));
        calculation.push(time.store(Command::time_of_day()));
        calculation.push(since_noon.store(time.get()));
        calculation.push(since_noon.add(-NOON));
        calculation.push(since_noon.add(DAY).when(Test::Negative(since_noon.clone())));
        calculation.define("time", Variable::whole(time, [0, DAY - 1]));
        calculation.define("since_noon", Variable::whole(since_noon, [0, DAY - 1]));
        calculation.assign(&Variable::whole(cx.variable("signal"), [0, 15]), formula, span);
        calculation.push(Command::call(&cx.id("internal/block/power/signal")));
        let function = calculation.finish();
        Some(self.call_as_anchor(builder, &function))
    }

    pub(crate) fn look(self, builder: &mut Builder, path: &str, name: &str, span: &Span) -> Option<Command> {
        let known = self.block.looks.iter().map(|(name, _)| name.as_str()).chain(["usual"]);
        if !known.clone().any(|known| known == name) {
            let error = Diagnostic::error(span, format!("this block has no look `{name}`"));
            builder.report(error.maybe_hint(suggest::hint(name, known)));
            return None;
        }
        let show = Command::set_data(r#"item.components."minecraft:custom_model_data".strings"#, Nbt::list([name]));
        Some(self.as_anchor(builder, path, [show]))
    }

    pub(crate) fn open(self, builder: &mut Builder, path: &str, span: &Span) -> Option<Command> {
        if self.block.storage.is_none() || !self.is_use {
            builder.error(span, "`open` needs a `storage`, and works only in `on_use`");
            return None;
        }
        let open = Command::call(&builder.cx.id(&format!("internal/view/block/{}/open", self.block.id)));
        Some(self.as_anchor(builder, path, [open]))
    }

    /// `way` is `push` or `pull`.
    pub(crate) fn shove(self, builder: &mut Builder, path: &str, way: &str, most: i32) -> Command {
        let cx = builder.cx;
        let steps = [cx.variable("limit").set(most), Command::call(&cx.id(&format!("internal/block/{way}")))];
        self.as_anchor(builder, path, steps)
    }

    fn as_anchor(self, builder: &mut Builder, path: &str, steps: impl IntoIterator<Item = Command>) -> Command {
        let function = builder.function(path, steps.into_iter().map(|step| builder.line(step)).collect());
        self.call_as_anchor(builder, &function)
    }

    fn call_as_anchor(self, builder: &Builder, function: &Id) -> Command {
        let tag = builder.cx.entity_tag(&format!("block.{}", self.block.id));
        let anchor =
            Selector::new('n').with("type", "minecraft:item_display").with("tag", tag).with("distance", "..0.1");
        Command::call(function).after([Stage::As(anchor), Stage::AtItself].into_iter().filter(|_| self.is_use))
    }
}

/// What the verbs share.
pub(crate) fn lower(builder: &mut Builder) {
    let (cx, blocks) = (builder.cx, &builder.cx.model.blocks.entries);
    if blocks.iter().any(|block| block.does(|verb| matches!(verb, Verb::Power(_) | Verb::Signal(_)))) {
        builder.functions("blocks/power", ());
        let (types, function) = (vec![IdOrTag::vanilla("item_display")], cx.id("internal/block/power/tick"));
        builder.subscribe(Subscription::Active { types, tag: "on", function });
    }
    if blocks.iter().any(|block| pushes(block)) {
        builder.functions("blocks/piston", ());
        builder.blocks_where("internal/movable", |block| {
            is_movable(cx.facts, block) && !block.short().ends_with("piston")
        });
        // A door or a bed reaches into another cell, which may be protected.
        let is_double = |block: &Id| ["_door", "_bed"].iter().any(|ending| block.short().ends_with(ending));
        builder.blocks_where("internal/brittle", |block| push(cx.facts, block) == Push::Breaks && !is_double(block));
        builder.types_where("internal/pushed", |kind| cx.facts.entity(kind).is_living() || kind.short() == "item");
        builder.uses(&[Shared::Protects]);
    }
}

pub(crate) fn pushes(block: &Block) -> bool {
    block.does(|verb| matches!(verb, Verb::Push(_) | Verb::Pull(_)))
}
