//! What a player carries in the game, and what is done to their body for it.

use serde::Serialize;
use serde_json::{Value, json};
use twinec_game::block::BlockState;
use twinec_game::facts::SHARED_BASE;
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag};

use super::{Builder, texts};
use crate::lower::recipes::vanilla_name;
use crate::model::lava::{Lava, blocks};
use crate::pack::{LootChange, Resource, Stack, snbt};

const BLOCKS_ON_HOTBAR: usize = 4;
const FULL_STACK: i32 = 64;
const SKULL: &str = "skeleton_skull";

/// Quick digging, no blows, and no fire that could be carried home.
pub(super) const ATTRIBUTES: [(&str, &str); 4] = [
    ("block_break_speed", "60 add_value"),
    ("attack_damage", "-1 add_multiplied_total"),
    ("knockback_resistance", "1 add_value"),
    ("burning_time", "-1 add_multiplied_total"),
];

/// The `custom_data` of the kit's items of one kind.
pub(super) fn marked(namespace: &str, kind: &str) -> Value {
    json!({ namespace: { "lava": { "kind": kind } } })
}

/// The test of a component that every item of the kit passes.
pub(super) fn any_test(namespace: &str) -> String {
    format!("minecraft:custom_data~{}", snbt(&json!({ namespace: { "lava": {} } })))
}

/// The blocks that players are given.
pub(super) fn blocks_given(lava: &Lava) -> Vec<String> {
    let names = lava.palette.iter().map(|block| block.id.short());
    names.chain([blocks::WATER_TOOL, blocks::DOOR, blocks::SPONGE, SKULL]).map(Into::into).collect()
}

fn stack(namespace: &str, item: &str, kind: &str, mut components: Value) -> Stack {
    components["minecraft:custom_data"] = marked(namespace, kind);
    components["minecraft:custom_data"]["smithed"] = json!({ "ignore": { "everything": true } });
    Stack { item: Id::vanilla(item), components: components.as_object().cloned().unwrap_or_default().into() }
}

#[derive(Serialize)]
pub(super) struct Kit {
    /// How many items it has in all.
    total: i32,
    items: Vec<Item>,
    block_test: String,
    skull_test: String,
    skull: String,
    skull_id: Id,
    /// All that a player can place.
    blocks: Vec<Block>,
    palette: Vec<Block>,
    water: Id,
    door: Id,
    sponge: Id,
}

#[derive(Serialize)]
struct Item {
    stack: String,
    test: String,
    count: i32,
}

#[derive(Serialize)]
struct Block {
    id: Id,
    state: String,
}

pub(super) fn lower(builder: &mut Builder) -> Kit {
    let (cx, ns, palette) = (builder.cx, builder.namespace(), &builder.cx.model.lava.palette);
    builder.tag("block", "internal/lava/palette", palette.iter().map(|block| IdOrTag::Id(block.id.clone())).collect());
    builder.add("internal/lava/full_stack", Resource::ItemModifier(vec![LootChange::Count(FULL_STACK..=FULL_STACK)]));
    let test = |data: &Value| format!("minecraft:custom_data~{}", snbt(data));
    let item = |item: &str, kind: &str, mut components: Value, count: i32| {
        // A death then drops none of it, where each stack would be an entity (`Player.destroyVanishingCursedItems`).
        components["minecraft:enchantments"] = json!({ "minecraft:vanishing_curse": 1 });
        components["minecraft:enchantment_glint_override"] = json!(false);
        components["minecraft:tooltip_display"] = json!({ "hidden_components": ["minecraft:enchantments"] });
        // Any enchantment makes it rare (`ItemStack.getRarity`), and its name would show that.
        let usual = || json!({ "translate": vanilla_name(cx, &Id::vanilla(item)) });
        let name = components.get("minecraft:item_name").cloned().unwrap_or_else(usual);
        components["minecraft:item_name"] = json!({ "text": "", "color": "white", "extra": [name] });
        let stack = stack(ns, item, kind, components);
        let test = format!("{}[{}]", stack.item, test(&marked(ns, kind)));
        Item { stack: stack.to_argument(), test, count }
    };
    let looks = |tool: &str, model: &str| {
        json!({
            "minecraft:item_name": texts::get(cx, &format!("tool_{tool}"), &[]),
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
    let block = |state: BlockState| Block { state: quote(&state.to_string()), id: state.id };
    Kit {
        total: items.iter().map(|item| item.count).sum(),
        items,
        block_test: test(&marked(ns, "block")),
        skull_test: test(&marked(ns, "skull")),
        skull: stack(ns, SKULL, "skull", bound).to_argument(),
        skull_id: Id::vanilla(SKULL),
        blocks: placeable.map(BlockState::plain).map(block).collect(),
        palette: palette.iter().cloned().map(block).collect(),
        water: Id::vanilla(blocks::WATER_TOOL),
        door: Id::vanilla(blocks::DOOR),
        sponge: Id::vanilla(blocks::SPONGE),
    }
}
