//! How armour and wings look on their wearer.

use serde_json::{Value, json};
use twinec_game::Id;
use twinec_report::Diagnostic;

use super::baby_armor;
use crate::lower::art::textures::{Image, Purpose};
use crate::lower::{Builder, Context};
use crate::model::art::Asset;
use crate::model::items::Item;
use crate::model::{Entry, Name, Spanned};
use crate::pack::{Equipment, EquipmentLayer, Resource};

/// A longer line of items that borrow from each other is a loop.
const MOST_LENDERS: usize = 32;

/// The `equippable` component, and the assets that it names.
pub(super) fn equippable(builder: &mut Builder, item: &Entry<Item>) -> Option<Value> {
    let (asset, slot) = (asset(builder, item, MOST_LENDERS), slot(item));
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

fn slot(item: &Item) -> &'static str {
    item.armor.as_ref().map_or("chest", |armor| armor.slot.names().0)
}

fn worn(item: &Item) -> Option<&Asset> {
    item.armor.as_ref()?.worn.as_ref()
}

fn is_winged(item: &Item) -> bool {
    item.look.wings.is_some()
        || item.base.as_ref().is_some_and(|base| base.short() == "elytra") && slot(item) == "chest"
}

fn tint(item: &Item) -> Option<i32> {
    let paint = &item.look.paint;
    paint.dyeable.as_ref().map(|color| color.value).or(paint.color).map(|color| color.0)
}

fn asset(builder: &mut Builder, item: &Entry<Item>, lenders_left: usize) -> Option<Id> {
    let mut path = item.id.clone();
    let mut equipment = match worn(item) {
        Some(Asset::Game(asset)) => {
            let lent = lent(builder, asset, lenders_left).unwrap_or_else(|| asset.value.clone());
            let Some(layers) = lacking_wings(builder, item, asset, &lent) else { return Some(lent) };
            // The borrowed asset is often named for the item too.
            if builder.cx.given_json("equipment", &builder.cx.id(&path)).is_some() {
                path += "/winged";
            }
            layers
        }
        Some(Asset::File(texture)) => body(builder, item, texture),
        _ => Equipment::default(),
    };
    equipment.layers.extend(wings(builder, item).map(|layers| ("wings", layers)));
    (!equipment.layers.is_empty()).then(|| builder.add(&path, Resource::Equipment(equipment)))
}

/// The item that an asset is named for, unless a file has that name.
fn lender<'a>(cx: &'a Context, asset: &Id) -> Option<&'a Entry<Item>> {
    let item = cx.model.own_item(asset).filter(|_| asset.namespace() == cx.namespace());
    item.filter(|_| cx.given_json("equipment", asset).is_none())
}

/// What the lender of an asset wears. It has an asset of that name only if no other serves it.
fn lent(builder: &Builder, named: &Id, lenders_left: usize) -> Option<Id> {
    let (other, lenders_left) = (lender(builder.cx, named)?, lenders_left.checked_sub(1)?);
    builder.quietly(|builder| asset(builder, other, lenders_left)).or_else(|| base_asset(other))
}

/// What an item with no `armor` keeps from its base (`Items`, `ArmorMaterials`).
fn base_asset(item: &Item) -> Option<Id> {
    let base = item.base.as_ref().filter(|_| item.armor.is_none())?.short();
    let pieces = ["_helmet", "_chestplate", "_leggings", "_boots"];
    let name = pieces.into_iter().find_map(|piece| base.strip_suffix(piece)).or((base == "elytra").then_some(base))?;
    Some(Id::vanilla(match name {
        "golden" => "gold",
        "turtle" => "turtle_scute",
        _ => name,
    }))
}

/// `None` if it has none, or if the game's own asset serves.
fn wings(builder: &mut Builder, item: &Entry<Item>) -> Option<Vec<EquipmentLayer>> {
    if let Some(wings) = &item.look.wings {
        let image = builder.image(wings, Purpose::WornArmor);
        return Some(image.map_or_else(Vec::new, |image| layers(builder, item, wings, image, "wings")));
    }
    let tint = tint(item);
    let layer = EquipmentLayer { texture: Id::vanilla("elytra"), undyed: tint.map(Some), takes_cape: tint.is_none() };
    (is_winged(item) && (tint.is_some() || worn(item).is_some())).then(|| vec![layer])
}

/// The asset's other layers, if it lacks the item's wings. The game draws one asset, so such an item needs a new one
/// with both (`WingsLayer.submit`).
fn lacking_wings(builder: &mut Builder, item: &Item, asset: &Spanned<Id>, lent: &Id) -> Option<Equipment> {
    if !is_winged(item) {
        return None;
    }
    let Some(mut equipment) = borrowed(builder, asset, MOST_LENDERS) else {
        let (id, wings) = (&asset.value, item.look.wings.as_ref());
        let fault = match wings {
            Some(wings) => Diagnostic::error(
                &wings.span,
                format!("`wings` cannot be added to `{id}`, whose file is in no pack at hand"),
            ),
            // It may be all wings, which a guess at its layers would spoil.
            None => Diagnostic::warning(
                &asset.span,
                format!("this elytra has wings only if `{id}` has some, and no pack at hand has that file"),
            ),
        };
        let (namespace, path) = (builder.namespace(), id.path());
        let copy = format!(
            "or copy its file to `spec/assets/{namespace}/equipment/{path}.json`, and name `{namespace}:{path}`"
        );
        builder.report(fault.hint("give its pack to `build --merge-resources`").hint(copy));
        return None;
    };
    let layers = &mut equipment.layers;
    let own = layers.iter().position(|(kind, _)| *kind == "wings").map(|at| layers.remove(at));
    let is_recolored = lent.short() == "elytra" && tint(item).is_some();
    (own.is_none() || item.look.wings.is_some() || is_recolored).then_some(equipment)
}

/// `EquipmentClientInfo.Layer.CODEC`
fn given_layer(layer: &Value) -> Option<EquipmentLayer> {
    // `ExtraCodecs.RGB_COLOR_CODEC` also takes three shares.
    let channel = |rgb: i32, share: &Value| Some((rgb << 8) | ((share.as_f64()? as f32 * 255.0).floor() as i32 & 0xFF));
    let color = |color: &Value| match color {
        Value::Array(shares) => shares.iter().try_fold(0, channel),
        _ => color.as_f64().map(|rgb| rgb as i64 as i32),
    };
    Some(EquipmentLayer {
        texture: Id::parse(layer["texture"].as_str()?)?,
        undyed: layer.get("dyeable").map(|dye| color(&dye["color_when_undyed"])),
        takes_cape: layer["use_player_texture"] == true,
    })
}

/// What an asset shows on the chest; of its wings, perhaps only that it has some. `None` if it is in no pack at hand.
fn borrowed(builder: &mut Builder, asset: &Id, lenders_left: usize) -> Option<Equipment> {
    let cx = builder.cx;
    if let Some(json) = cx.given_json("equipment", asset) {
        let of_kind = |kind| {
            let layers: Vec<_> = json.get("layers")?[kind].as_array()?.iter().filter_map(given_layer).collect();
            // The game refuses a whole asset for one empty list.
            (!layers.is_empty()).then_some((kind, layers))
        };
        let layers = ["humanoid", "humanoid_baby", "wings"].into_iter().filter_map(of_kind).collect();
        return Some(Equipment { layers, trim_overrides: json.get("trim_overrides").cloned() });
    }
    // `EquipmentAssetProvider.bootstrap`
    let layer = |name, undyed| EquipmentLayer { texture: Id::vanilla(name), undyed, takes_cape: false };
    let layers = match asset.short() {
        "elytra" => return Some(Equipment { layers: vec![("wings", Vec::new())], trim_overrides: None }),
        "leather" => vec![layer("leather", Some(Some(0xA06540))), layer("leather_overlay", None)],
        name @ ("chainmail" | "copper" | "diamond" | "gold" | "iron" | "netherite" | "turtle_scute") => {
            vec![layer(name, None)]
        }
        _ if asset.is_vanilla() => return Some(Equipment::default()),
        _ => {
            let other = lender(cx, asset)?;
            let mut equipment = match (worn(other), base_asset(other)) {
                (Some(Asset::File(texture)), _) => builder.quietly(|builder| body(builder, other, texture)),
                (Some(Asset::Game(asset)), _) => borrowed(builder, asset, lenders_left.checked_sub(1)?)?,
                (_, Some(asset)) if other.look.wings.is_none() => borrowed(builder, &asset, 0)?,
                _ => Equipment::default(),
            };
            if is_winged(other) && equipment.layers.iter().all(|(kind, _)| *kind != "wings") {
                equipment.layers.push(("wings", Vec::new()));
            }
            return Some(equipment);
        }
    };
    // A trim of the armour's own material is darker.
    let trim_overrides = matches!(asset.short(), "copper" | "diamond" | "gold" | "iron" | "netherite").then(|| {
        json!([{ "when": { "material": asset }, "palette": Id::vanilla(&format!("trim/{}_darker", asset.short())) }])
    });
    Some(Equipment { layers: vec![("humanoid", layers.clone()), ("humanoid_baby", layers)], trim_overrides })
}

fn body(builder: &mut Builder, item: &Entry<Item>, texture: &Name) -> Equipment {
    let slot = slot(item);
    let Some(image) = builder.image(texture, Purpose::WornArmor) else { return Equipment::default() };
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
    Equipment { layers: vec![(kind, added.clone()), ("humanoid_baby", added)], trim_overrides: None }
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
