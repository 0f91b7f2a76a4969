//! How armour and wings look on their wearer.

use serde_json::{Value, json};
use twinec_game::Id;

use super::baby_armor;
use crate::lower::Builder;
use crate::lower::art::textures::{Image, Purpose};
use crate::model::art::Asset;
use crate::model::items::{Armor, Item};
use crate::model::{Entry, Name};
use crate::pack::{Equipment, EquipmentLayer, Resource};

/// The `equippable` component, and the assets that it names.
pub(super) fn equippable(builder: &mut Builder, item: &Entry<Item>) -> Option<Value> {
    let is_elytra = item.base.as_ref().is_some_and(|base| base.short() == "elytra");
    let paint = &item.look.paint;
    let tint = paint.dyeable.as_ref().map(|color| color.value).or(paint.color).map(|color| color.0);
    let worn = item.armor.as_ref().and_then(|armor| armor.worn.as_ref());
    let slot = item.armor.as_ref().map_or("chest", |armor| armor.slot.names().0);
    let is_winged = item.look.wings.is_some() || is_elytra && slot == "chest";
    // The game draws one asset, so wings that an asset lacks need a new one with both (`WingsLayer.submit`).
    let is_replaced = |layers: &Equipment| item.look.wings.is_some() || layers.iter().all(|(kind, _)| *kind != "wings");
    let equipment = match worn {
        Some(Asset::Game(asset)) => is_winged.then(|| borrowed(builder, asset)).flatten().filter(is_replaced),
        Some(Asset::File(texture)) => Some(body(builder, item, texture, slot)),
        _ => Some(Equipment::new()),
    };
    let asset = match (equipment, worn) {
        (Some(mut equipment), _) => {
            equipment.retain(|(kind, _)| *kind != "wings");
            if let Some(wings) = &item.look.wings {
                let image = builder.image(wings, Purpose::WornArmor);
                let layers = image.map_or_else(Vec::new, |image| layers(builder, item, wings, image, "wings"));
                equipment.push(("wings", layers));
            } else if is_winged && (tint.is_some() || worn.is_some()) {
                let (undyed, takes_cape) = (tint.map(Some), tint.is_none());
                equipment.push(("wings", vec![EquipmentLayer { texture: Id::vanilla("elytra"), undyed, takes_cape }]));
            }
            (!equipment.is_empty()).then(|| builder.add(&item.id, Resource::Equipment(equipment)))
        }
        (None, Some(Asset::Game(asset))) => {
            if let Some(wings) = &item.look.wings {
                builder.error(&wings.span, "`wings` cannot be added to this `asset`, whose layers are not known");
            }
            Some(asset.value.clone())
        }
        (None, _) => None,
    };
    Some(match (&item.armor, asset) {
        (Some(_), Some(asset)) => json!({ "slot": slot, "asset_id": asset }),
        (Some(_), None) => json!({ "slot": slot }),
        // The rest is as the game's elytra has it (`Items.ELYTRA`).
        (None, asset) => json!({
            "slot": slot,
            "asset_id": asset?,
            "equip_sound": "minecraft:item.armor.equip_elytra",
            "damage_on_hurt": false,
        }),
    })
}

/// What an asset shows on the chest. `None` for one of another pack's.
fn borrowed(builder: &mut Builder, asset: &Id) -> Option<Equipment> {
    let cx = builder.cx;
    if let Some(file) = cx.hand_written_asset("equipment", asset) {
        let json: Value = serde_json::from_str(&cx.project.source(file).ok()?.text).ok()?;
        let layer = |layer: &Value| {
            Some(EquipmentLayer {
                texture: Id::parse(layer["texture"].as_str()?)?,
                undyed: layer.get("dyeable").map(|dye| dye["color_when_undyed"].as_i64().map(|color| color as i32)),
                takes_cape: layer["use_player_texture"] == true,
            })
        };
        let of_kind = |kind| Some((kind, json["layers"][kind].as_array()?.iter().filter_map(layer).collect()));
        return Some(["humanoid", "humanoid_baby", "wings"].into_iter().filter_map(of_kind).collect());
    }
    // `EquipmentAssetProvider.bootstrap`
    let layer = |name, undyed| EquipmentLayer { texture: Id::vanilla(name), undyed, takes_cape: false };
    let layers = match asset.short() {
        "elytra" => return Some(vec![("wings", Vec::new())]),
        "leather" => vec![layer("leather", Some(Some(0xA06540))), layer("leather_overlay", None)],
        name @ ("chainmail" | "copper" | "diamond" | "gold" | "iron" | "netherite" | "turtle_scute") => {
            vec![layer(name, None)]
        }
        _ if asset.is_vanilla() => return Some(Equipment::new()),
        _ => {
            let other = cx.model.items.entries.iter().find(|item| cx.id(&item.id) == *asset)?;
            let Armor { slot, worn: Some(Asset::File(texture)), .. } = other.armor.as_ref()? else { return None };
            let mut layers = builder.quietly(|builder| body(builder, other, texture, slot.names().0));
            layers.extend(other.look.wings.as_ref().map(|_| ("wings", Vec::new())));
            return Some(layers);
        }
    };
    Some(vec![("humanoid", layers.clone()), ("humanoid_baby", layers)])
}

fn body(builder: &mut Builder, item: &Entry<Item>, texture: &Name, slot: &str) -> Equipment {
    let Some(image) = builder.image(texture, Purpose::WornArmor) else { return Vec::new() };
    let baby = Image::new(baby_armor::from_adult(image.pixels(), slot));
    let kind = if slot == "legs" { "humanoid_leggings" } else { "humanoid" };
    let added = layers(builder, item, texture, image, kind);
    // As many layers as the adult's, under the same names, even where scaling has left one empty.
    let babies = match (item.look.paint.color, &item.look.paint.dyeable) {
        (Some(color), _) => vec![baby.recolored(color)],
        (None, Some(_)) => baby.grey_and_rest().into(),
        (None, None) => vec![baby],
    };
    for (image, layer) in babies.into_iter().zip(&added) {
        builder.add(&format!("entity/equipment/humanoid_baby/{}", layer.texture.path()), image.into_texture());
    }
    vec![(kind, added.clone()), ("humanoid_baby", added)]
}

fn layers(builder: &mut Builder, item: &Entry<Item>, name: &Name, image: Image, kind: &str) -> Vec<EquipmentLayer> {
    let (folder, paint) = (format!("entity/equipment/{kind}/"), &item.look.paint);
    let added = builder.layers(name, paint, image, &format!("{folder}{}", item.id));
    let layer = |(id, undyed): (Id, _)| EquipmentLayer {
        texture: builder.cx.id(&id.path()[folder.len()..]),
        undyed,
        takes_cape: false,
    };
    added.into_iter().zip([paint.dyeable.as_ref().map(|color| Some(color.0)), None]).map(layer).collect()
}
