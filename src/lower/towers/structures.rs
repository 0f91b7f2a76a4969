//! The jigsaw structures: their pools, their processor lists, and the templates that these need.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use twinec_common::memo::Memo;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::floor::Setting;
use super::former;
use super::maze::EXITS;
use super::palette::Palette;
use super::pieces::{Decks, Made, Workshop};
use super::plan::{HEADROOM, Shape};
use super::shell::FOOT;
use super::sites::Variant;
use super::spine::Spine;
use super::words::Words;
use crate::lower::Builder;
use crate::model::towers::Tower;
use crate::pack::{Element, Fit, Piece, Resource, Structure, Worldgen};

/// The bedrock at the bottom of the world, which an underground tower stays above.
const BEDROCK: i32 = 5;
/// The most that the game lets a piece lie from the start.
const FARTHEST: i32 = 128;

/// What the structures ask for. Each thing is made once, however many do.
#[derive(Default)]
struct Orders<'a> {
    shapes: BTreeSet<Shape>,
    /// With the looks that use each.
    floors: BTreeMap<Setting, BTreeMap<&'a str, &'a Tower>>,
    looks: BTreeMap<&'a str, &'a Palette>,
    pools: BTreeMap<Id, (Vec<Element>, Option<Id>)>,
    /// Labels, landings and roads.
    pieces: BTreeMap<Id, Arc<Piece>>,
}

fn single(template: Id, processors: Option<Id>, weight: i32) -> Element {
    Element { templates: vec![template], processors, weight }
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, shop: Workshop, words: &Words, variants: &[Variant<'a>]) {
    let (mut orders, mut rises) = (Orders::default(), Vec::new());
    for variant in variants {
        let structure = order(shop, words, variant, &mut orders);
        rises.extend(variant.floors(shop.rules).keys().last().map(|most| (variant, shop.outline.step(*most))));
        builder.within(&variant.tower.span, |builder| {
            let id = add(builder, shop, &variant.path, structure, variant.biomes.iter().cloned().collect());
            builder.tag("worldgen/structure", &format!("tower/{}", variant.tower.id), vec![id]);
        });
    }
    // The game forgets a structure whose id is gone, and its towers would never wake again.
    for path in former::structures(builder, variants) {
        let structure = bare(shop, &path, false, &mut orders);
        add(builder, shop, &path, structure, Vec::new());
    }
    let mut looks: BTreeMap<_, _> = orders.looks.iter().map(|(id, palette)| (shop.id(id), *palette)).collect();
    for labels in former::labels(builder, &rises) {
        looks.entry(shop.id(&labels.look)).or_insert(labels.like.palette);
        for step in 0..=labels.steps {
            let id = label_id(shop, &labels.folder, step);
            orders.pieces.entry(id).or_insert_with(|| words.label(shop, labels.like, step));
        }
    }
    for (id, palette) in looks {
        let processors = Worldgen::Processors { swaps: palette.swaps(shop.facts), spares: shop.id("spared") };
        builder.add_as(id, Resource::Worldgen(processors));
    }
    let made = make(builder, shop, &mut orders).unwrap_or_else(|why| {
        let error = Diagnostic::error(builder.origin, format!("these towers could not all be finished: {why}"));
        builder.report(error.hint("this is a fault of twinec's, so please report it; another `seed` may get round it"));
        Vec::new()
    });
    for (id, piece) in made.into_iter().chain(orders.pieces) {
        builder.add_as(id, Resource::Worldgen(Worldgen::Template(piece)));
    }
    for (id, (elements, fallback)) in orders.pools {
        builder.add_as(id, Resource::Worldgen(Worldgen::Pool { elements, fallback }));
    }
}

fn add(builder: &mut Builder, shop: Workshop, path: &str, structure: Structure, biomes: Vec<IdOrTag>) -> IdOrTag {
    builder.tag("worldgen/biome", structure.biome_tag.path(), biomes);
    let id = IdOrTag::Id(builder.add_as(shop.id(path), Resource::Worldgen(Worldgen::Structure(Box::new(structure)))));
    builder.tag("worldgen/structure", "towers", vec![id.clone()]);
    id
}

/// A structure of nothing but a pad.
fn bare(shop: Workshop, path: &str, has_pad_on_top: bool, orders: &mut Orders) -> Structure {
    let pad = shop.pad(has_pad_on_top);
    orders.pools.insert(pad.clone(), (vec![single(pad.clone(), None, 1)], None));
    Structure {
        biome_tag: Id::new(shop.namespace, &format!("has_structure/tower/{path}")),
        // The last step, so that no lake, geode or tree of the same chunk is built into it.
        step: "top_layer_modification",
        start_pool: pad,
        aliases: Vec::new(),
        chance: 1.0,
        depth: 3,
        start_y: 0..=0,
        heightmap: None,
        reach: FARTHEST,
        clearance: 0,
        fit: Fit::AsBuilt,
    }
}

fn label_id(shop: Workshop, folder: &str, step: i32) -> Id {
    shop.id(format_args!("of/{folder}/label_{step}"))
}

fn floor_pool(shop: Workshop, look: &str, setting: Setting) -> Id {
    shop.id(format_args!("of/{look}/{}", setting.name()))
}

/// Gives the pools that a spine of this shape names, each with the variant's own.
fn order_floors<'a>(shop: Workshop, variant: &Variant<'a>, shape: Shape, orders: &mut Orders<'a>) -> Vec<(Id, Id)> {
    let (look, rules) = (variant.palette.id.as_str(), shop.rules);
    let order = |floor| {
        let (stretch, place) = (shop.stretch(floor), shape.place(floor));
        let level_of = |step| rules.raised(variant.level, step);
        let (level, tier) = (level_of(stretch.step), &rules.tiers[level_of(stretch.step)]);
        let earlier =
            (1..floor).map(|floor| shop.stretch(floor)).filter(|it| *it != stretch && level_of(it.step) == level);
        // Water changes a floor only where it keeps other liquids out.
        let is_flooded = variant.tower.flooded && (tier.design.hazards > 0 || shape.goes_down && tier.design.pits > 0);
        let setting =
            Setting { tier: tier.design.tier, round: earlier.collect::<BTreeSet<_>>().len(), is_flooded, place };
        orders.floors.entry(setting).or_default().insert(look, variant.tower);
        (shop.any_floor(stretch, place), floor_pool(shop, look, setting))
    };
    (1..=shape.floors).map(order).collect()
}

fn order<'a>(shop: Workshop, words: &Words, variant: &Variant<'a>, orders: &mut Orders<'a>) -> Structure {
    let (look, goes_down, rules) = (variant.palette.id.as_str(), variant.goes_down, shop.rules);
    orders.looks.insert(look, variant.palette);
    let own = |pool: &str| shop.id(format_args!("of/{}/{pool}", variant.folder()));
    let usual = variant.floors(rules);
    // Where none of the usual heights fits in the world, a shorter tower may.
    let is_bound = goes_down || variant.y().is_none();
    let short: BTreeMap<_, _> =
        (2..usual.keys().next().map_or(2, |least| *least)).filter(|_| is_bound).map(|n| (n, 1)).collect();
    let mut aliases = BTreeMap::from([
        (shop.id("any/spine"), own("spines")),
        (shop.id("any/label"), own("labels")),
        (shop.id("any/way"), own("ways")),
        (shop.id("any/part"), shop.id(format_args!("of/{look}/parts"))),
    ]);
    for (pool, heights, fallback) in
        [("spines", &usual, (!short.is_empty()).then(|| own("short"))), ("short", &short, None)]
    {
        let shapes = heights
            .iter()
            .flat_map(|(floors, weight)| (0..EXITS.len()).map(|phase| (variant.shape(*floors, phase), *weight)));
        orders.shapes.extend(shapes.clone().map(|(shape, _)| shape));
        let elements: Vec<_> =
            shapes.map(|(shape, weight)| single(shop.spine_id(shape, &rules.suffix), None, weight)).collect();
        orders.pools.extend((!elements.is_empty()).then(|| (own(pool), (elements, fallback))));
    }

    let ways = shop.ways(variant.y().and_then(|y| variant.land.ladders(y)));
    orders
        .pools
        .insert(own("ways"), (ways.iter().map(|(id, _)| single(id.clone(), Some(shop.id(look)), 1)).collect(), None));
    orders.pieces.extend(ways);
    // Worlds may hold towers that were built before their dimension limited them, and those need their frames.
    let unbound = variant.unbound();
    for floors in unbound.floors(rules).into_keys().filter(|_| unbound.shape(2, 0) != variant.shape(2, 0)) {
        orders.shapes.extend((0..EXITS.len()).map(|phase| unbound.shape(floors, phase)));
        order_floors(shop, variant, unbound.shape(floors, 0), orders);
    }

    let mut labels = BTreeMap::new();
    for shape in usual.keys().chain(short.keys()).map(|floors| variant.shape(*floors, 0)) {
        let step = shop.outline.step(shape.floors);
        labels.insert(label_id(shop, &variant.folder(), step), step);
        aliases.extend(order_floors(shop, variant, shape, orders));
    }
    orders.pools.insert(own("labels"), (labels.keys().map(|id| single(id.clone(), None, 1)).collect(), None));
    // The lock has only the greatest step, so every build makes all up to it.
    let steps = 0..=labels.into_values().max().unwrap_or(0);
    orders.pieces.extend(steps.map(|step| (label_id(shop, &variant.folder(), step), words.label(shop, variant, step))));
    // A name that jigsaws use must be a pool, whatever stands in for it.
    orders.pools.extend(aliases.keys().map(|alias| (alias.clone(), (vec![single(shop.pad(false), None, 1)], None))));
    let shape = variant.shape(2, 0);

    // The start piece lands one block below the start height.
    let (above_ground, clearance) = match shape.depth {
        Some(depth) => (-FOOT[1] - depth, (variant.land.lowest_ground - FOOT[1] - depth).max(1)),
        None if goes_down => (HEADROOM + 2 - FOOT[1], BEDROCK),
        None => (0, variant.land.lowest_ground),
    };
    let start_y = variant.y().map_or(0, |y| y + FOOT[1]) + above_ground;
    let heightmap = if variant.tower.flooded { "OCEAN_FLOOR_WG" } else { "WORLD_SURFACE_WG" };
    Structure {
        aliases: aliases.into_iter().collect(),
        start_y: start_y..=start_y,
        heightmap: variant.y().is_none().then_some(heightmap),
        clearance,
        fit: Fit::AsBuilt,
        ..bare(shop, &variant.path, shape.has_pad_on_top(), orders)
    }
}

/// The shared templates, and the pools that list them.
fn make(builder: &mut Builder, shop: Workshop, orders: &mut Orders) -> Result<Made, String> {
    static BASICS: Memo<Made> = Memo::new();
    static SPINES: Memo<Spine> = Memo::new();
    static PARTS: Memo<Result<Made, String>> = Memo::new();
    static DECKS: Memo<Result<Decks, String>> = Memo::new();
    let key = Id::vanilla(&shop.rules.memo_key).stable_hash();
    let mut made = BASICS.get(&key, || shop.basics()).to_vec();

    let spine =
        |shape: &Shape| (shop.spine_id(*shape, &shop.rules.suffix), SPINES.get(&(key, shape), || shop.spine(*shape)));
    let spines: Vec<_> = orders.shapes.par_iter().map(spine).collect();
    let parts: BTreeSet<_> = spines.iter().flat_map(|(_, spine)| spine.parts.iter().copied()).collect();
    made.extend(spines.into_iter().map(|(id, spine)| (id, spine.piece.clone())));
    let (mut served, mut former) = (parts.clone(), Vec::new());
    for (id, spine) in former::spines(builder, shop, &orders.shapes) {
        served.extend(spine.parts);
        former.push((id, spine.piece));
    }
    for part in served.par_iter().map(|part| PARTS.get(&(key, part), || shop.part(*part))).collect::<Vec<_>>() {
        made.extend((*part).clone()?);
    }
    for look in orders.looks.keys() {
        let templates = parts.iter().map(|part| shop.part_id(*part)).chain([shop.id("foundation")]);
        let elements = templates.map(|template| single(template, Some(shop.id(look)), 1)).collect();
        orders.pools.insert(shop.id(format_args!("of/{look}/parts")), (elements, None));
    }

    let decks = orders.floors.par_iter().map(|(setting, users)| {
        let floods = users.values().any(|tower| tower.flooded);
        let rung =
            shop.rules.tiers.iter().find(|rung| rung.design.tier == setting.tier).unwrap_or(&shop.rules.tiers[0]);
        DECKS.get(&(key, setting, floods), || shop.decks(rung, *setting, floods))
    });
    for ((setting, users), decks) in orders.floors.iter().zip(decks.collect::<Vec<_>>()) {
        let decks = (*decks).as_ref()?;
        made.extend(decks.made.iter().cloned());
        for look in users.keys() {
            let element =
                |layers: &Vec<Id>| Element { templates: layers.clone(), processors: Some(shop.id(look)), weight: 1 };
            orders.pools.insert(floor_pool(shop, look, *setting), (decks.layers.iter().map(element).collect(), None));
        }
    }
    former.extend(former::mazes(builder, shop, &Vec::from_iter(orders.floors.keys().copied())));
    let mut ids: BTreeSet<_> = made.iter().map(|(id, _)| id.clone()).collect();
    made.extend(former.into_iter().filter(|(id, _)| ids.insert(id.clone())));
    Ok(made)
}
