//! `[gear.*]`

use twinec_game::Id;

use crate::model::conditions::Condition;
use crate::model::formula::Formula;
use crate::model::{Chance, Name, Range, Resolver, Spanned};
use crate::spec::tables as spec;

pub(crate) struct Gear {
    pub stuff: Stuff,
    pub count: Option<Range>,
    pub components: Vec<(Spanned<Id>, serde_json::Value)>,
    /// The chance of being enchanted as a table would, and the experience levels.
    pub enchant: Option<(Chance, Spanned<Formula>)>,
    pub drops: Option<Chance>,
    /// The kind of modifier that it rolls when it drops.
    pub modifiers: Option<Name>,
}

pub(crate) enum Stuff {
    Item(Id),
    /// The item `<material>_<kind>`. With no kinds, it is the piece of armour for the slot.
    Picked {
        materials: Vec<Pick>,
        kinds: Vec<Pick>,
    },
}

/// Of a list, the first is chosen whose chance succeeds and whose condition holds.
pub(crate) struct Pick {
    pub word: Name,
    pub chance: Chance,
    pub condition: Option<Condition>,
}

pub(super) fn resolve(resolver: &mut Resolver, gear: spec::Gear) -> Option<Gear> {
    let [materials, kinds] = [gear.material, gear.kind].map(|picks| {
        let pick = |pick: spec::Pick| Pick {
            word: pick.is,
            chance: pick.chance,
            condition: resolver.optional_condition(pick.condition),
        };
        picks.into_iter().map(pick).collect::<Vec<_>>()
    });
    let stuff = match (&gear.item, materials.is_empty()) {
        (Some(item), true) => resolver.id("item", item).map(Stuff::Item),
        (None, false) => Some(Stuff::Picked { materials, kinds }),
        _ => resolver.take(Err(resolver.fault("gear needs either an `item` or a `material`"))),
    };
    Some(Gear {
        count: gear.count.map(|count| resolver.amount(&count)),
        components: resolver.keyed("data_component_type", gear.components),
        enchant: gear.enchant.map(|enchant| (enchant.chance, enchant.levels)),
        drops: gear.drops,
        modifiers: gear.modifiers,
        stuff: stuff?,
    })
}
