//! What a player carries in the game, and what is done to their body for it.

use serde_json::{Value, json};
use twinec_game::block::{BlockState, block_entity_type};
use twinec_game::facts::SHARED_BASE;
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::texts::Texts;
use super::{Builder, blocks, or_default};
use crate::pack::{LootChange, Resource, Stack, snbt};
use crate::spec::values::Name;

const DEFAULT_PALETTE: [&str; 3] = ["stone", "oak_planks", "glass"];
/// The 36 slots, less the five tools.
const LARGEST_PALETTE: usize = 31;
const BLOCKS_ON_HOTBAR: usize = 4;
const FULL_STACK: i32 = 64;
const SKULL: &str = "skeleton_skull";

/// Quick digging, no blows, and no fire that could be carried home.
pub const ATTRIBUTES: [(&str, &str); 4] = [
    ("block_break_speed", "60 add_value"),
    ("attack_damage", "-1 add_multiplied_total"),
    ("knockback_resistance", "1 add_value"),
    ("burning_time", "-1 add_multiplied_total"),
];

/// The `custom_data` of the kit's items of one kind.
pub fn marked(namespace: &str, kind: &str) -> Value {
    json!({ namespace: { "lava": { "kind": kind } } })
}

/// The test of a component that every item of the kit passes.
pub fn any_test(namespace: &str) -> String {
    format!("minecraft:custom_data~{}", snbt(&json!({ namespace: { "lava": {} } })))
}

/// The blocks that players are given.
pub fn blocks_given(builder: &Builder) -> Vec<String> {
    let palette = builder.quietly(palette);
    let names = palette.iter().map(|block| block.id.short());
    names.chain([blocks::WATER_TOOL, blocks::DOOR, blocks::SPONGE, SKULL]).map(Into::into).collect()
}

fn stack(namespace: &str, item: &str, kind: &str, mut components: Value) -> Stack {
    components["minecraft:custom_data"] = marked(namespace, kind);
    components["minecraft:custom_data"]["smithed"] = json!({ "ignore": { "everything": true } });
    Stack { item: Id::vanilla(item), components: components.as_object().cloned().unwrap_or_default().into() }
}

fn palette_block(builder: &mut Builder, name: &Name, earlier: &[BlockState]) -> Option<BlockState> {
    let (state, facts) = (blocks::checked(builder, name)?, builder.cx.facts);
    let is_in_two_parts = facts.block(&state.id)?.properties().any(|(name, mut values)| {
        matches!(name, "part" | "hinge") || name == "half" && values.any(|value| value == "upper")
    });
    let fault = match state.id.short() {
        _ if blocks::has_meaning(&state.id) => "has a meaning of its own in the arena",
        _ if !facts.has("item", &state.id) => "has no item to place it with",
        _ if block_entity_type(facts, &state.id).is_some() || is_in_two_parts => "is more than one plain block",
        "sponge" | "tnt" => "changes the blocks around it",
        _ if earlier.iter().any(|other| other.id == state.id) => "is listed twice",
        _ if earlier.len() == LARGEST_PALETTE => "does not fit: a palette has at most 31 blocks",
        _ => return Some(state),
    };
    builder.report(Diagnostic::error(&name.span, format!("`{}` {fault}", state.id.short())));
    None
}

fn palette(builder: &mut Builder) -> Vec<BlockState> {
    let names = or_default(&builder.cx.spec.lava.settings).palette.0;
    if names.is_empty() {
        return DEFAULT_PALETTE.map(|name| BlockState::plain(Id::vanilla(name))).into();
    }
    names.iter().fold(Vec::new(), |mut all, name| {
        all.extend(palette_block(builder, name, &all));
        all
    })
}

pub fn context(builder: &mut Builder, texts: &Texts) -> Value {
    let (ns, palette) = (builder.namespace(), palette(builder));
    builder.tag("block", "internal/lava/palette", palette.iter().map(|block| IdOrTag::Id(block.id.clone())).collect());
    builder.add("internal/lava/full_stack", Resource::ItemModifier(vec![LootChange::Count(FULL_STACK..=FULL_STACK)]));
    let test = |data: &Value| format!("minecraft:custom_data~{}", snbt(data));
    let item = |item: &str, kind: &str, components, count: i32| {
        let stack = stack(ns, item, kind, components);
        let test = format!("{}[{}]", stack.item, test(&marked(ns, kind)));
        json!({ "stack": stack.to_argument(), "test": test, "count": count })
    };
    let looks = |tool: &str, model: &str| {
        json!({
            "minecraft:item_name": texts.get(&format!("tool_{tool}"), &[]),
            "minecraft:item_model": Id::vanilla(model),
        })
    };
    let placed = [
        ("water", blocks::WATER_TOOL, "water_bucket"),
        ("door", blocks::DOOR, "iron_door"),
        ("sponge", blocks::SPONGE, "sponge"),
    ];
    let clicked = [("hammer", "mace"), ("menu", "nether_star")].map(|(tool, model)| {
        let mut components = looks(tool, model);
        components["!minecraft:food"] = json!({});
        components["minecraft:consumable"] =
            json!({ "consume_seconds": 1_000_000, "animation": "none", "has_consume_particles": false });
        item(SHARED_BASE, tool, components, 1)
    });
    let mut items: Vec<_> =
        palette.iter().map(|block| item(block.id.short(), "block", json!({}), FULL_STACK)).collect();
    let tools = placed.map(|(tool, block, model)| item(block, "block", looks(tool, model), FULL_STACK));
    let first_tool = items.len().min(BLOCKS_ON_HOTBAR);
    items.splice(first_tool..first_tool, tools.into_iter().chain(clicked));

    let placeable = palette.iter().map(|block| block.id.clone()).chain(placed.map(|(_, block, _)| Id::vanilla(block)));
    // Without the skull a ghost could not be seen at all.
    let bound = json!({
        "minecraft:enchantments": { "minecraft:binding_curse": 1 },
        "minecraft:enchantment_glint_override": false,
    });
    json!({
        "kit": {
            "total": items.iter().filter_map(|item| item["count"].as_i64()).sum::<i64>(),
            "items": items,
            "block_test": test(&marked(ns, "block")),
            "skull_test": test(&marked(ns, "skull")),
            "skull": stack(ns, SKULL, "skull", bound).to_argument(),
            "skull_id": Id::vanilla(SKULL),
            "blocks": placeable.map(|id| json!({ "id": id })).collect::<Vec<_>>(),
            "palette": palette.iter().map(|block| json!({ "id": block.id, "state": quote(&block.to_string()) })).collect::<Vec<_>>(),
            "water": Id::vanilla(blocks::WATER_TOOL),
            "door": Id::vanilla(blocks::DOOR),
            "sponge": Id::vanilla(blocks::SPONGE),
        },
    })
}
