//! The actions that only a block can do.

use serde_json::json;
use twinec_game::pistons::{Push, push};
use twinec_game::{Id, IdOrTag, suggest};
use twinec_report::{Diagnostic, Span};

use super::base::{Base, is_movable};
use crate::lower::Builder;
use crate::lower::formula::{Value, Variables};
use crate::lower::runtime::{Shared, Subscription};
use crate::spec::Entry;
use crate::spec::tables::{Action, Block};

pub const VERBS: [&str; 6] = ["power", "signal", "look", "open", "push", "pull"];

/// The block whose event some actions are for. They happen at its centre.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub block: &'a Entry<Block>,
    pub base: Option<&'a Base>,
    /// Whether they run as the player who has clicked it, and not as its anchor.
    pub is_use: bool,
}

pub fn command(
    builder: &mut Builder,
    path: &str,
    (verb, span): (&str, &Span),
    action: &Action,
    site: Site,
) -> Option<String> {
    let (ns, block) = (builder.namespace(), site.block);
    let lacking = match verb {
        "power" if !site.base.is_some_and(Base::gives_power) => {
            Some("a `base` that can give power: `target`, `lever` or `tripwire_hook`")
        }
        "signal" if site.base.is_none_or(|base| base.id.short() != "target") => Some("`base = \"target\"`"),
        "open" if block.storage.is_none() || !site.is_use => Some("a `storage`, and works only in `on_use`"),
        _ => None,
    };
    if let Some(need) = lacking {
        builder.error(span, format!("`{verb}` needs {need}"));
        return None;
    }
    let mut calculation = builder.calculation(path, Variables::new());
    match verb {
        "power" => {
            calculation.push(format!("scoreboard players set @s {ns}.timer {}", action.power.as_ref()?.0));
            calculation.push(format!("function {ns}:internal/block/power/start"));
        }
        "signal" => {
            let [time, signal] = ["time", "signal"].map(|name| calculation.builder.variable(name));
            calculation
                .push(format!("execute store result score {time} run time of minecraft:overworld query minecraft:day"));
            let since_noon = calculation.builder.variable("since_noon");
            calculation.push(format!("execute store result score {since_noon} run scoreboard players get {time}"));
            calculation.push(format!("scoreboard players remove {since_noon} 6000"));
            calculation.push(format!(
                "execute if score {since_noon} matches ..-1 run scoreboard players add {since_noon} 24000"
            ));
            for (name, score) in [("time", time), ("since_noon", since_noon)] {
                calculation.variables.insert(name.into(), Value::whole(score, [0, 23999]));
            }
            let value = calculation.value(action.signal.as_ref()?, span);
            calculation.assign(&Value::whole(signal, [0, 15]), value);
            calculation.push(format!("function {ns}:internal/block/power/signal"));
        }
        "look" => {
            let (name, known) = (action.look.as_ref()?, block.looks.keys().map(|name| name.as_str()).chain(["usual"]));
            if !known.clone().any(|known| known == name.value) {
                let error = Diagnostic::error(span, format!("this block has no look `{}`", name.value));
                calculation.builder.report(error.maybe_hint(suggest::hint(name, known)));
                return None;
            }
            let model_data = "item.components.\"minecraft:custom_model_data\"";
            calculation.push(format!("data modify entity @s {model_data}.strings set value [\"{}\"]", name.value));
        }
        "open" if !action.open.as_ref()?.value => return None,
        "open" => calculation.push(format!("function {ns}:internal/view/block/{}/open", block.id)),
        _ => {
            let limit = action.push.as_ref().map(|most| most.0).or(action.pull.as_ref().map(|most| most.0))?;
            calculation.push(format!("scoreboard players set #limit {ns}.var {limit}"));
            calculation.push(format!("function {ns}:internal/block/{verb}"));
        }
    }
    let anchor = format!("@n[type=minecraft:item_display,tag={ns}.block.{},distance=..0.1]", block.id);
    let function = calculation.finish();
    Some(if site.is_use {
        format!("execute as {anchor} at @s run function {function}")
    } else {
        format!("function {function}")
    })
}

/// What the verbs share.
pub fn lower(builder: &mut Builder) {
    let cx = builder.cx;
    let actions: Vec<_> =
        cx.spec.blocks.entries.iter().flat_map(|block| block.events()).flat_map(|(_, actions)| &actions.0).collect();
    if actions.iter().any(|action| action.power.is_some() || action.signal.is_some()) {
        builder.functions("blocks/power", json!({}));
        builder.objectives(["timer"]);
        builder.scratch(&["signal"]);
        let (types, function) = (vec![IdOrTag::vanilla("item_display")], cx.id("internal/block/power/tick"));
        builder.subscribe(Subscription::Active { types, tag: "on", function });
    }
    if cx.spec.blocks.entries.iter().any(|block| pushes(block)) {
        builder.functions("blocks/piston", json!({}));
        builder.blocks_where("internal/movable", |block| {
            is_movable(cx.facts, block) && !block.short().ends_with("piston")
        });
        // A door or a bed reaches into another cell, which may be protected.
        let is_double = |block: &Id| ["_door", "_bed"].iter().any(|ending| block.short().ends_with(ending));
        builder.blocks_where("internal/brittle", |block| push(cx.facts, block) == Push::Breaks && !is_double(block));
        builder.types_where("internal/pushed", |kind| cx.facts.entity(kind).is_living() || kind.short() == "item");
        builder.objectives(["pushed"]);
        builder.uses(&[Shared::Protects]);
    }
}

pub fn pushes(block: &Block) -> bool {
    let mut actions = block.events().into_iter().flat_map(|(_, actions)| &actions.0);
    actions.any(|action| action.push.is_some() || action.pull.is_some())
}
