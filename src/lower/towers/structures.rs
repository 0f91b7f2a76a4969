//! The jigsaw structures: their pools, their processor lists, and the templates that these need.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::floor::Setting;
use super::maze::EXITS;
use super::palette::Palette;
use super::pieces::{Decks, Made, Workshop};
use super::plan::{HEADROOM, Shape};
use super::shell::FOOT;
use super::sites::Variant;
use super::spine::{MARGIN, Spine};
use super::words::Words;
use crate::game::{Id, IdOrTag};
use crate::lower::Builder;
use crate::memo::Memo;
use crate::pack::{Element, Piece, Resource, Structure, Worldgen};
use crate::report::Diagnostic;

/// The bedrock at the bottom of the world, which an underground tower stays above.
const BEDROCK: i32 = 5;

/// What the structures ask for. Each thing is made once, however many do.
#[derive(Default)]
struct Orders<'a> {
    shapes: BTreeSet<Shape>,
    /// With the looks that use each.
    floors: BTreeMap<Setting, BTreeMap<&'a str, &'a Variant<'a>>>,
    looks: BTreeMap<&'a str, &'a Palette>,
    pools: BTreeMap<Id, (Vec<Element>, Option<Id>)>,
    labels: BTreeMap<Id, Arc<Piece>>,
}

fn single(template: Id, processors: Option<Id>, weight: i32) -> Element {
    Element { templates: vec![template], processors, weight }
}

pub fn lower<'a>(builder: &mut Builder<'a>, shop: Workshop, words: &Words, variants: &[Variant<'a>]) {
    let mut orders = Orders::default();
    for variant in variants {
        let base = builder.quietly(|builder| builder.tier(&variant.tower.level));
        let structure = order(shop, words, variant, base, &mut orders);
        builder.within(&variant.tower.span, |builder| {
            builder.tag("worldgen/biome", structure.biome_tag.path(), variant.biomes.iter().cloned().collect());
            let id =
                builder.add_as(shop.id(&variant.path), Resource::Worldgen(Worldgen::Structure(Box::new(structure))));
            for tag in ["towers".into(), format!("tower/{}", variant.tower.id)] {
                builder.tag("worldgen/structure", &tag, vec![IdOrTag::Id(id.clone())]);
            }
        });
    }
    for (id, palette) in &orders.looks {
        builder.add_as(shop.id(id), Resource::Worldgen(Worldgen::Processors(palette.swaps(shop.facts))));
    }
    let made = make(shop, &mut orders).unwrap_or_else(|why| {
        let error = Diagnostic::error(builder.origin, format!("these towers could not all be finished: {why}"));
        builder.report(error.hint("this is a fault of twinec's, so please report it; another `seed` may get round it"));
        Vec::new()
    });
    for (id, piece) in made.into_iter().chain(orders.labels) {
        builder.add_as(id, Resource::Worldgen(Worldgen::Template(piece)));
    }
    for (id, (elements, fallback)) in orders.pools {
        builder.add_as(id, Resource::Worldgen(Worldgen::Pool { elements, fallback }));
    }
}

fn floor_pool(shop: Workshop, look: &str, setting: Setting) -> Id {
    shop.id(format_args!("of/{look}/{}", setting.name()))
}

/// `base` is the type's own Level.
fn order<'a>(shop: Workshop, words: &Words, variant: &'a Variant, base: usize, orders: &mut Orders<'a>) -> Structure {
    let (look, goes_down, rules) = (variant.palette.id.as_str(), variant.goes_down, shop.rules);
    orders.looks.insert(look, variant.palette);
    let own = |pool: &str| {
        shop.id(format_args!("of/{look}/{}_{}/{pool}", variant.site.id, if goes_down { "down" } else { "up" }))
    };
    let usual = variant.floors(rules, base);
    // Where none of the usual heights fits in the world, a shorter tower may.
    let is_bound = goes_down || variant.y().is_none();
    let short: BTreeMap<_, _> =
        (2..usual.keys().next().map_or(2, |least| *least)).filter(|_| is_bound).map(|n| (n, 1)).collect();
    let mut aliases = BTreeMap::from([
        (shop.id("any/spine"), own("spines")),
        (shop.id("any/label"), own("labels")),
        (shop.id("any/part"), shop.id(format_args!("of/{look}/parts"))),
    ]);
    for (pool, heights, fallback) in
        [("spines", &usual, (!short.is_empty()).then(|| own("short"))), ("short", &short, None)]
    {
        let shapes = heights
            .iter()
            .flat_map(|(floors, weight)| (0..EXITS.len()).map(|phase| (variant.shape(*floors, phase), *weight)));
        orders.shapes.extend(shapes.clone().map(|(shape, _)| shape));
        let elements: Vec<_> = shapes.map(|(shape, weight)| single(shop.spine_id(shape), None, weight)).collect();
        orders.pools.extend((!elements.is_empty()).then(|| (own(pool), (elements, fallback))));
    }

    let mut labels = BTreeMap::new();
    for shape in usual.keys().chain(short.keys()).map(|floors| variant.shape(*floors, 0)) {
        let step = rules.step(shape.floors);
        labels.insert(own(&format!("label_{step}")), step);
        for floor in 1..=shape.floors {
            let (stretch, place) = (shop.stretch(floor), shape.place(floor));
            let level_of = |step| rules.raised(variant.level, step);
            let (level, tier) = (level_of(stretch.step), &rules.tiers[level_of(stretch.step)]);
            let earlier =
                (1..floor).map(|floor| shop.stretch(floor)).filter(|it| *it != stretch && level_of(it.step) == level);
            // Water changes a floor only where it keeps other liquids out.
            let is_flooded = variant.tower.flooded && (!tier.hazards.is_empty() || goes_down && !tier.pits.is_empty());
            let setting = Setting { level, round: earlier.collect::<BTreeSet<_>>().len(), is_flooded, place };
            orders.floors.entry(setting).or_default().insert(look, variant);
            aliases.insert(shop.any_floor(stretch, place), floor_pool(shop, look, setting));
        }
    }
    orders.pools.insert(own("labels"), (labels.keys().map(|id| single(id.clone(), None, 1)).collect(), None));
    orders.labels.extend(labels.into_iter().map(|(id, step)| (id, words.label(shop, variant, step))));
    // A name that jigsaws use must be a pool, whatever stands in for it.
    orders.pools.extend(aliases.keys().map(|alias| (alias.clone(), (vec![single(shop.pad(false), None, 1)], None))));
    orders.pools.insert(shop.pad(goes_down), (vec![single(shop.pad(goes_down), None, 1)], None));

    // The start piece lands one block below the start height.
    let above_ground = if goes_down { HEADROOM + 2 - FOOT[1] } else { 0 };
    let start_y = variant.y().map_or(0, |y| y + FOOT[1]) + above_ground;
    let heightmap = if variant.tower.flooded { "OCEAN_FLOOR_WG" } else { "WORLD_SURFACE_WG" };
    Structure {
        biome_tag: Id::new(shop.namespace, &format!("has_structure/tower/{}", variant.path)),
        // The last step, so that no lake, geode or tree of the same chunk is built into it.
        step: "top_layer_modification",
        start_pool: shop.pad(goes_down),
        aliases: aliases.into_iter().collect(),
        depth: 3,
        start_y: start_y..=start_y,
        heightmap: variant.y().is_none().then_some(heightmap),
        reach: 2 * MARGIN + 16,
        clearance: if goes_down { BEDROCK } else { variant.site.lowest_ground.map_or(0, |ground| ground.0) },
    }
}

/// The shared templates, and the pools that list them.
fn make(shop: Workshop, orders: &mut Orders) -> Result<Made, String> {
    static BASICS: Memo<Made> = Memo::new();
    static SPINES: Memo<Spine> = Memo::new();
    static PARTS: Memo<Result<Made, String>> = Memo::new();
    static DECKS: Memo<Result<Decks, String>> = Memo::new();
    let key = Id::vanilla(&shop.rules.memo_key).stable_hash();
    let mut made = BASICS.get(&key, || shop.basics()).to_vec();

    let spine = |shape: &Shape| (shop.spine_id(*shape), SPINES.get(&(key, shape), || shop.spine(*shape)));
    let spines: Vec<_> = orders.shapes.par_iter().map(spine).collect();
    let parts: BTreeSet<_> = spines.iter().flat_map(|(_, spine)| spine.parts.iter().copied()).collect();
    made.extend(spines.into_iter().map(|(id, spine)| (id, spine.piece.clone())));
    for part in parts.par_iter().map(|part| PARTS.get(&(key, part), || shop.part(*part))).collect::<Vec<_>>() {
        made.extend((*part).clone()?);
    }
    for look in orders.looks.keys() {
        let templates = parts.iter().map(|part| shop.part_id(*part)).chain([shop.id("foundation")]);
        let elements = templates.map(|template| single(template, Some(shop.id(look)), 1)).collect();
        orders.pools.insert(shop.id(format_args!("of/{look}/parts")), (elements, None));
    }

    let decks = orders.floors.par_iter().map(|(setting, users)| {
        let floods = users.values().any(|variant| variant.tower.flooded);
        DECKS.get(&(key, setting, floods), || shop.decks(*setting, floods))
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
    Ok(made)
}
