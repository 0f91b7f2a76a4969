//! Item icons, drawn from the resource pack and the user's own game as an inventory would show them.

use std::collections::{BTreeMap, BTreeSet};

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use twinec_common::image_file;
use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::files::Index;
use twinec_game::nbt::{Compound, Nbt};

use super::{Book, Cell, Page, help};
use crate::picture::Scene;

const SIZE: u32 = 96;

/// Two opposite corners, in sixteenths of a block.
type Corners = [[f64; 3]; 2];

/// The colour of grass in the plains, for what takes its biome's.
const GRASS: i32 = 0x91BD59;

/// Files of the game's jar, by their paths in it. It is empty where there is no game.
#[derive(Default)]
pub(crate) struct GameAssets(pub BTreeMap<String, Vec<u8>>);

impl GameAssets {
    /// Whether icons may need this file.
    pub(crate) fn is_needed(path: &str) -> bool {
        let folders = ["items/", "models/", "textures/item/", "textures/block/"];
        path.strip_prefix("assets/minecraft/").is_some_and(|rest| folders.iter().any(|it| rest.starts_with(it)))
    }
}

#[derive(Clone, Copy)]
struct Assets<'a> {
    pack: &'a Index<'a>,
    game: &'a GameAssets,
}

impl<'a> Assets<'a> {
    fn get(self, registry: &str, id: &Id) -> Option<&'a [u8]> {
        let (folder, ending) = match registry {
            "item_definition" => ("items", "json"),
            "model" => ("models", "json"),
            "texture_meta" => ("textures", "png.mcmeta"),
            _ => ("textures", "png"),
        };
        let of_game = || self.game.0.get(&format!("assets/{}/{folder}/{}.{ending}", id.namespace(), id.path()));
        self.pack.get(registry, id).map(|entry| &entry.file.bytes[..]).or_else(|| Some(&of_game()?[..]))
    }
}

/// PNGs of the items that the pages show, as far as they can be drawn.
pub(super) fn draw(cx: &Book, pages: &[Page], pack: &Index, game: &GameAssets) -> BTreeMap<Id, Vec<u8>> {
    let (cards, steps) = (pages.iter().flat_map(|page| &page.cards), help::first_steps(cx));
    let cells = cards.clone().flat_map(|card| &card.parts).flat_map(|part| part.cells()).chain(&steps);
    let shown: BTreeSet<_> = cells.flat_map(Cell::items).chain(cards.flat_map(|card| &card.icon)).collect();
    let icon = |item: &Id| {
        let stack = cx.stacks.get(item.path()).filter(|_| !item.is_vanilla());
        let look = stack.and_then(|stack| Id::parse(stack.components.get("minecraft:item_model")?.as_str()?));
        Some(image_file::encode(&Model::of(Assets { pack, game }, look.as_ref().unwrap_or(item))?.draw()?))
    };
    shown.into_par_iter().filter_map(|item| Some((item.clone(), icon(item)?))).collect()
}

struct Model<'a> {
    assets: Assets<'a>,
    textures: Compound,
    elements: Option<Nbt>,
    /// The vanilla model that it builds on.
    parent: String,
    tint: Option<i32>,
}

impl<'a> Model<'a> {
    fn of(assets: Assets<'a>, item: &Id) -> Option<Self> {
        let json = |registry, id: &Id| Nbt::from_json(assets.get(registry, id)?).ok();
        let definition = json("item_definition", item)?;
        let mut node = definition.get("model")?;
        while node.id("model").is_none() {
            let branches = ["on_false", "fallback", "model", "models", "cases", "entries"];
            // Where the look depends on the place, the first case is the icon's.
            let icon = node.each("cases").first().filter(|_| node.name("property") == Some("display_context"));
            node = icon.or_else(|| branches.iter().find_map(|key| node.each(key).first()))?;
        }
        let tint = node.each("tints").first().map(|tint| tint.int("default").or(tint.int("value")).unwrap_or(GRASS));
        let mut model = Self { assets, textures: Compound::new(), elements: None, parent: String::new(), tint };
        let mut next = node.id("model");
        // Parents may name each other in a loop.
        for _ in 0..16 {
            let Some(id) = next else { break };
            let file = json("model", &id).unwrap_or(Nbt::EMPTY);
            for (slot, texture) in file.get("textures").into_iter().flat_map(Nbt::fields) {
                model.textures.entry(slot.into()).or_insert(texture.clone());
            }
            model.elements = model.elements.or(file.get("elements").cloned());
            (model.parent, next) = (id.short().into(), file.id("parent"));
        }
        Some(model)
    }

    /// The first frame of the texture in a slot.
    fn texture(&self, slot: &str) -> Option<RgbaImage> {
        let named = |slot: &str| {
            let written = self.textures.get(slot.trim_start_matches('#'))?;
            written.get("sprite").unwrap_or(written).as_str()
        };
        let mut names = std::iter::successors(named(slot), |name| named(name)).take(16);
        let id = Id::parse(names.find(|name| !name.starts_with('#'))?)?;
        let Some(png) = self.assets.get("texture", &id) else { return stand_in(&id) };
        let image = image_file::decode(png).ok()?;
        let meta = self.assets.get("texture_meta", &id).and_then(|meta| Nbt::from_json(meta).ok());
        let Some(animation) = meta.as_ref().and_then(|meta| meta.get("animation")) else { return Some(image) };
        let side = |key| animation.int(key).map_or(image.width().min(image.height()), |side| side.max(1) as u32);
        Some(imageops::crop_imm(&image, 0, 0, side("width"), side("height")).to_image())
    }

    fn draw(&self) -> Option<RgbaImage> {
        if self.textures.contains_key("layer0") { self.draw_layers() } else { self.draw_boxes() }
    }

    fn tinted(&self, mut texture: RgbaImage) -> RgbaImage {
        if let Some([_, channels @ ..]) = self.tint.map(i32::to_be_bytes) {
            texture.pixels_mut().for_each(|pixel| shade(pixel, channels.map(|channel| f64::from(channel) / 255.0)));
        }
        texture
    }

    fn draw_layers(&self) -> Option<RgbaImage> {
        let first = self.tinted(self.texture("layer0")?);
        // The game stretches any shape to a square.
        let side = first.width().min(first.height().max(256));
        let mut icon = imageops::resize(&first, side, side, FilterType::Nearest);
        for layer in (1..).map_while(|number| self.texture(&format!("layer{number}"))) {
            let fitted = imageops::resize(&layer, icon.width(), icon.height(), FilterType::Nearest);
            imageops::overlay(&mut icon, &fitted, 0, 0);
        }
        Some(icon)
    }

    fn draw_boxes(&self) -> Option<RgbaImage> {
        let plain = vanilla_boxes(&self.parent).iter().map(|corners| (*corners, None));
        let own = self.elements.iter().flat_map(Nbt::one_or_many).filter_map(|element| {
            Some(([element.get("from")?.as_numbers()?, element.get("to")?.as_numbers()?], Some(element)))
        });
        let boxes: Vec<_> = if self.elements.is_some() { own.collect() } else { plain.collect() };
        let (mut faces, mut textures) = (Vec::new(), BTreeMap::new());
        for (corners, element) in boxes {
            for (direction, slot, corners, uv, light) in sides(corners) {
                let face = element.and_then(|element| element.get("faces")?.get(direction));
                let slots = match element {
                    Some(_) => Vec::from_iter(face.and_then(|face| face.get("texture")?.as_str())),
                    None => vec![direction, slot, "side", "all", "wall", "texture"],
                };
                let key = (slots, face.is_some_and(|face| face.int("tintindex").is_some_and(|index| index >= 0)));
                textures.entry(key.clone()).or_insert_with(|| {
                    let texture = key.0.iter().find_map(|slot| self.texture(slot))?;
                    Some(if key.1 { self.tinted(texture) } else { texture })
                });
                let turns = face.and_then(|face| face.int("rotation")).unwrap_or(0) / 90;
                let corners = (0..turns.rem_euclid(4)).fold(corners, |[first, right, down], _| {
                    [right, [0, 1, 2].map(|axis| right[axis] + down[axis] - first[axis]), first]
                });
                let corners = corners.map(|at| turned(at, element.and_then(|element| element.get("rotation"))));
                faces.push((corners, face.and_then(|face| face.get("uv")?.as_numbers()).unwrap_or(uv), key, light));
            }
        }
        // A model may reach beyond its block.
        let reach = faces
            .iter()
            .flat_map(|(corners, ..)| corners.as_flattened())
            .fold(8.0, |most, at| (at - 8.0).abs().max(most));
        let (image, depth) = (RgbaImage::new(SIZE, SIZE), vec![f64::MAX; (SIZE * SIZE) as usize]);
        let mut canvas = Canvas { image, depth, scale: f64::from(SIZE) / 36.0 * 8.0 / reach };
        for (corners, uv, key, light) in faces {
            textures[&key].iter().for_each(|texture| canvas.face(corners, uv, texture, light));
        }
        canvas.image.pixels().any(|pixel| pixel[3] > 0).then_some(canvas.image)
    }
}

/// A face's direction, its usual slot, its top left corner with the ends of its top and left edges, its part of a
/// texture, and its light.
type Side = (&'static str, &'static str, [[f64; 3]; 3], [f64; 4], f64);

/// Those at the back come first, since they show only where a box is turned or has gaps.
fn sides([[x0, y0, z0], [x1, y1, z1]]: Corners) -> [Side; 6] {
    let [top, bottom] = [16.0 - y1, 16.0 - y0];
    [
        ("down", "bottom", [[x0, y0, z1], [x1, y0, z1], [x0, y0, z0]], [x0, 16.0 - z1, x1, 16.0 - z0], 0.5),
        ("south", "side", [[x0, y1, z1], [x1, y1, z1], [x0, y0, z1]], [x0, top, x1, bottom], 0.8),
        ("east", "side", [[x1, y1, z1], [x1, y1, z0], [x1, y0, z1]], [16.0 - z1, top, 16.0 - z0, bottom], 0.6),
        ("up", "top", [[x0, y1, z0], [x1, y1, z0], [x0, y1, z1]], [x0, z0, x1, z1], 1.0),
        ("north", "front", [[x1, y1, z0], [x0, y1, z0], [x1, y0, z0]], [16.0 - x1, top, 16.0 - x0, bottom], 0.8),
        ("west", "side", [[x0, y1, z0], [x0, y1, z1], [x0, y0, z0]], [z0, top, z1, bottom], 0.6),
    ]
}

/// An element turns about one `axis`, or about `x`, `y` and `z` in turn.
fn turned(at: [f64; 3], rotation: Option<&Nbt>) -> [f64; 3] {
    let Some(rotation) = rotation else { return at };
    let origin = rotation.get("origin").and_then(Nbt::as_numbers).unwrap_or([8.0; 3]);
    let mut at = [0, 1, 2].map(|axis| at[axis] - origin[axis]);
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let angle = rotation.float(if rotation.name("axis") == Some(name) { "angle" } else { name });
        let ((sin, cos), a, b) = (angle.unwrap_or(0.0).to_radians().sin_cos(), (axis + 1) % 3, (axis + 2) % 3);
        (at[a], at[b]) = (at[a] * cos - at[b] * sin, at[a] * sin + at[b] * cos);
    }
    [0, 1, 2].map(|axis| at[axis] + origin[axis])
}

/// Without the game's textures, a block's colour makes its shape known.
fn stand_in(texture: &Id) -> Option<RgbaImage> {
    let mut scene = Scene::default();
    scene.set([0; 3], &BlockState::plain(Id::vanilla(texture.short().strip_prefix("block/")?)));
    Some(scene.plan(1))
}

/// The outlines of the vanilla models that items build on.
fn vanilla_boxes(parent: &str) -> &'static [Corners] {
    const SLAB: Corners = [[0.0; 3], [16.0, 8.0, 16.0]];
    match parent {
        "block/slab" => &[SLAB],
        "block/stairs" => &[SLAB, [[8.0, 8.0, 0.0], [16.0; 3]]],
        "block/wall_inventory" => &[[[4.0, 0.0, 4.0], [12.0, 16.0, 12.0]], [[5.0, 0.0, 0.0], [11.0, 13.0, 16.0]]],
        "block/button_inventory" => &[[[5.0, 6.0, 6.0], [11.0, 10.0, 10.0]]],
        "block/pressure_plate_up" => &[[[1.0, 0.0, 1.0], [15.0, 1.0, 15.0]]],
        _ => &[[[0.0; 3], [16.0; 3]]],
    }
}

fn shade(pixel: &mut Rgba<u8>, by: [f64; 3]) {
    pixel.0.iter_mut().zip(by).for_each(|(channel, by)| *channel = (f64::from(*channel) * by).round() as u8);
}

/// A view from above the north-west corner.
struct Canvas {
    image: RgbaImage,
    depth: Vec<f64>,
    /// Pixels for a sixteenth of a block.
    scale: f64,
}

impl Canvas {
    fn face(&mut self, corners: [[f64; 3]; 3], uv: [f64; 4], texture: &RgbaImage, light: f64) {
        let (middle, scale) = (f64::from(SIZE) / 2.0, self.scale);
        let [origin, right, down] = corners.map(|[x, y, z]| {
            [middle + (z - x) * scale, middle - ((x + z - 16.0) * 0.5 + (y - 8.0) * 1.22) * scale, x + z - y]
        });
        let [right, down] = [right, down].map(|end| [0, 1, 2].map(|axis| end[axis] - origin[axis]));
        let area = right[0] * down[1] - right[1] * down[0];
        for ((x, y, pixel), nearest) in self.image.enumerate_pixels_mut().zip(&mut self.depth) {
            let (x, y) = (f64::from(x) + 0.5 - origin[0], f64::from(y) + 0.5 - origin[1]);
            let (across, along) = ((x * down[1] - y * down[0]) / area, (y * right[0] - x * right[1]) / area);
            let depth = origin[2] + across * right[2] + along * down[2];
            if !(0.0..=1.0).contains(&across) || !(0.0..=1.0).contains(&along) || depth > *nearest {
                continue;
            }
            let at = |from: f64, to: f64, share: f64, side: u32| {
                (((from + (to - from) * share) / 16.0 * f64::from(side)) as u32).min(side.saturating_sub(1))
            };
            let (u, v) = (at(uv[0], uv[2], across, texture.width()), at(uv[1], uv[3], along, texture.height()));
            if texture[(u, v)][3] > 0 {
                (*pixel, *nearest) = (texture[(u, v)], depth);
                shade(pixel, [light; 3]);
            }
        }
    }
}
