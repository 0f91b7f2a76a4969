//! An advancement's criteria, which its requirements must name exactly (`AdvancementRequirements.validate`).

use std::collections::BTreeSet;

use twinec_game::nbt::Nbt;

use super::error_at;
use crate::json::Faults;

pub(super) fn check(advancement: &Nbt) -> Faults {
    let Some(criteria) = advancement.get("criteria").and_then(Nbt::as_compound) else { return Faults::new() };
    if criteria.is_empty() {
        return vec![error_at("criteria", "an advancement needs at least one criterion")];
    }
    let Some(groups) = advancement.get("requirements").and_then(Nbt::as_list) else { return Faults::new() };
    let required: BTreeSet<_> = groups.iter().flat_map(Nbt::one_or_many).filter_map(Nbt::as_str).collect();
    let defined: BTreeSet<_> = criteria.iter().map(|(name, _)| name.as_str()).collect();
    let unknown = required.difference(&defined).map(|name| format!("there is no criterion `{name}`"));
    let left_out = defined.difference(&required).map(|name| format!("`requirements` must name the criterion `{name}`"));
    unknown.chain(left_out).map(|message| error_at("requirements", message)).collect()
}
