//! The action `consume`.

use twinec_game::Id;

use super::Use;
use super::hits::can_charge;
use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::lower::values;
use crate::pack::Command;
use crate::pack::{ItemTest, snbt};

/// The most that a hit wears one of vanilla's weapons.
const USUAL_WEAR: i64 = 2;

/// `None` if the game takes all that is asked for.
pub(super) fn command(builder: &mut Builder, path: &str, count: i32, (item, how): (&Id, Use)) -> Option<Command> {
    let count = Some(count - i32::from(how == Use::Eaten)).filter(|count| *count > 0)?;
    let stack = builder.cx.items.stacks.get(item.path())?;
    let wears = stack.components.contains_key("minecraft:max_damage")
        || builder.cx.facts.default_component(&stack.item, "max_damage").is_some();
    let own_wear = stack.components.get("minecraft:weapon").and_then(|it| it["item_damage_per_attack"].as_i64());
    let context = values! {
        path,
        count,
        identity: format!("minecraft:custom_data~{}", snbt(&ItemTest::identity(item))),
        is_swung: how == Use::Swung,
        uses_offhand: how != Use::Swung || can_charge(stack),
        wear: (wears && how == Use::Swung).then(|| own_wear.unwrap_or(0).max(USUAL_WEAR)),
        owes: (how == Use::Eaten).then(|| path.trim_start_matches("internal/").replace('/', ".")),
    };
    builder.functions("items/consume", context);
    builder.uses(&[Shared::OneLess]);
    Some(Command::call(&builder.cx.id(path)))
}
