//! Vanilla blocks that turn into one another where they stand: by weather, water, growth, silverfish or a tool.

use twinec_game::Id;
use twinec_game::facts::Facts;

const SOILS: [&str; 9] =
    ["dirt", "coarse_dirt", "rooted_dirt", "grass_block", "mycelium", "podzol", "dirt_path", "farmland", "mud"];

/// What the names of all forms of a block have in common.
fn stem(block: &str) -> &str {
    let prefixes =
        ["waxed_", "exposed_", "weathered_", "oxidized_", "stripped_", "infested_", "dead_", "chipped_", "damaged_"];
    let name = prefixes.into_iter().fold(block, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    match name {
        "copper_block" => "copper",
        "crimson_nylium" | "warped_nylium" => "netherrack",
        "wet_sponge" => "sponge",
        "carved_pumpkin" => "pumpkin",
        "bush" => block,
        _ if SOILS.contains(&name) => "dirt",
        _ if name.ends_with("_concrete_powder") => name.trim_end_matches("_powder"),
        _ => name,
    }
}

/// The block and then its other forms.
pub(super) fn of(facts: &Facts, block: &Id) -> Vec<Id> {
    let own = stem(block.short());
    let others = facts.ids("block").filter(|other| *other != block.short() && stem(other) == own).map(Id::vanilla);
    [block.clone()].into_iter().chain(others).collect()
}

/// Whether it becomes a falling block when nothing holds it up.
pub(super) fn falls(block: &Id) -> bool {
    matches!(stem(block.short()), "sand" | "red_sand" | "gravel" | "anvil" | "dragon_egg" | "scaffolding")
        || block.short().ends_with("_concrete_powder")
}
