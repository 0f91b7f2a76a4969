//! Which structures there are, and where and how often each generates.

use std::collections::{BTreeMap, BTreeSet};

use twinec_game::{Id, IdOrTag};

use super::land::Land;
use super::maze::STOREY;
use super::palette::Palette;
use super::plan::{HEADROOM, Shape};
use super::realm::Realm;
use super::rules::{Rules, chance, range};
use crate::lower::Builder;
use crate::pack::{Resource, Worldgen};
use crate::spec::Entry;
use crate::spec::towers::{Found, Site, Tower};
use crate::spec::values::Strings;

/// Turns weights into whole numbers, exactly for the usual fractions.
const WEIGHT_SCALE: f64 = 720.0;

type Biomes = BTreeSet<IdOrTag>;

/// One structure: a type in one look, going one way, with one weight in all its biomes.
#[derive(Clone)]
pub struct Variant<'a> {
    /// Under `tower/`.
    pub path: String,
    pub tower: &'a Entry<Tower>,
    pub palette: &'a Palette,
    pub site: &'a Entry<Site>,
    pub land: Land,
    /// Whether its biomes are of another dimension than its site's.
    is_abroad: bool,
    pub goes_down: bool,
    /// The first floor's tiers.
    pub level: usize,
    pub loot: usize,
    pub biomes: Biomes,
    weight: f64,
}

impl Variant<'_> {
    /// The height of the first floor, unless the ground decides it.
    pub fn y(&self) -> Option<i32> {
        self.land.y[usize::from(self.goes_down)]
    }

    /// Where its own pools and signs are, under `tower/of/`. Variants with the same folder share them.
    pub fn folder(&self) -> String {
        let place = format!("{}/{}_{}", self.palette.id, self.site.id, if self.goes_down { "down" } else { "up" });
        if self.is_abroad { format!("{place}/{}", self.path) } else { place }
    }

    /// The same in no dimension in particular, whose heights only the spec limits.
    pub fn unbound(&self) -> Self {
        Self { land: Land::new(self.site, None), ..self.clone() }
    }

    /// The numbers of maze floors, each with its weight.
    pub fn floors(&self, rules: &Rules, base: usize) -> BTreeMap<i32, i32> {
        let given = self.tower.floors.clone().or(rules.tiers[base].spec.floors.clone());
        let Shape { ceiling, depth, .. } = self.shape(2, 0);
        let room = if self.goes_down { depth } else { ceiling.map(|y| y - STOREY) }.map_or(i32::MAX, |y| y / STOREY);
        let mut weights = BTreeMap::new();
        for drawn in range(&given, 4).map(|drawn| drawn.min(rules.settings.most_floors.0)) {
            *weights.entry((if self.goes_down { drawn / 2 } else { drawn }).min(room).max(2)).or_default() += 1;
        }
        weights
    }

    pub fn shape(&self, floors: i32, phase: usize) -> Shape {
        let under_top = self.land.top.zip(self.y()).map(|(top, y)| top - y);
        let ceiling = if self.goes_down { Some(HEADROOM - STOREY) } else { under_top };
        Shape { goes_down: self.goes_down, floors, phase, ceiling, depth: self.land.depth().filter(|_| self.goes_down) }
    }
}

/// Vanilla's tags are spelt out, so that biomes can be told apart. Other tags stay as they are.
fn biomes(builder: &mut Builder, names: &Strings) -> Biomes {
    let facts = builder.cx.facts;
    let spell = |each| match each {
        IdOrTag::Tag(tag) if tag.is_vanilla() => {
            facts.tag_members("worldgen/biome", &tag).into_iter().map(IdOrTag::Id).collect()
        }
        other => vec![other],
    };
    builder.resolve_all("worldgen/biome", names).into_iter().flat_map(spell).collect()
}

fn check(builder: &mut Builder, site: &Site) {
    let (spacing, separation) = spread(site);
    let given = site.separation.as_ref().map(|given| &given.span).or(site.spacing.as_ref().map(|given| &given.span));
    if let Some(span) = given.filter(|_| separation >= spacing) {
        builder.error(span, "`separation` must be less than `spacing`");
    }
    match (&site.top, &site.y) {
        (Some(top), None) => builder.error(&top.span, "`top` needs `y` beside it"),
        (Some(top), Some(y)) if top.0 - y.0 < 3 * STOREY => {
            builder.error(&top.span, format!("the least tower needs {} blocks above `y`", 3 * STOREY));
        }
        _ => {}
    }
}

fn spread(site: &Site) -> (i32, i32) {
    (site.spacing.as_ref().map_or(32, |n| n.0), site.separation.as_ref().map_or(4, |n| n.0))
}

/// `palettes` has the looks of each tower type, in order.
pub fn variants<'a>(
    builder: &mut Builder<'a>,
    rules: &Rules,
    sites: &'a [Entry<Site>],
    palettes: &'a [Vec<Palette>],
) -> Vec<Variant<'a>> {
    let (spec, facts) = (builder.cx.spec, builder.cx.facts);
    let overworld = facts.tag_members("worldgen/biome", &Id::vanilla("is_overworld")).into_iter().map(IdOrTag::Id);
    let of_site = |site: &Entry<Site>| {
        check(builder, site);
        if site.biomes.0.is_empty() { overworld.clone().collect() } else { biomes(builder, &site.biomes) }
    };
    let whole: Vec<Biomes> = sites.iter().map(of_site).collect();
    let realms: Vec<_> = whole.iter().map(|biomes| Realm::of(biomes, facts)).collect();
    let mut resolve = |found: &'a Found| {
        let name =
            found.site.as_ref().filter(|name| builder.own_entry("site", &spec.towers.sites, name, "site").is_some());
        let site = name.and_then(|name| sites.iter().position(|site| site.id == name.value)).unwrap_or(0);
        (found, site, biomes(builder, &found.biomes), biomes(builder, &found.except))
    };
    let towers = &spec.tower_types.entries;
    let places: Vec<Vec<_>> = towers.iter().map(|tower| tower.found.0.iter().map(&mut resolve).collect()).collect();
    let listed: Biomes = places.iter().flatten().flat_map(|(_, _, listed, _)| listed.clone()).collect();

    let mut all = Vec::new();
    for ((tower, looks), places) in towers.iter().zip(palettes).zip(places) {
        builder.limit(&tower.floors, 2..=100);
        let weathered = tower.weathered.as_ref().map(|look| biomes(builder, &look.biomes)).unwrap_or_default();
        let (level, loot) = (builder.tier(&tower.level), builder.tier(&tower.loot));
        let mut groups = Vec::new();
        for (found, site, mut own, except) in places {
            let is_all = own.is_empty() && !found.elsewhere;
            own.extend(
                whole[site].iter().filter(|biome| is_all || found.elsewhere && !listed.contains(biome)).cloned(),
            );
            own.retain(|biome| !except.contains(biome));
            let (old, usual) = own.into_iter().partition(|biome| weathered.contains(biome));
            let weight = found.weight.map_or(1.0, |weight| weight.0);
            let split = looks.iter().zip::<[Biomes; 2]>([usual, old]).filter(|(_, biomes)| !biomes.is_empty());
            groups.extend(split.map(|(palette, biomes)| (palette, site, biomes, weight)));
        }
        if !groups.iter().any(|(palette, ..)| palette.id == tower.id) {
            groups.insert(0, (&looks[0], 0, Biomes::new(), 0.0));
        }
        let down = chance(tower.underground, 0.0);
        for (goes_down, share) in [(false, 1.0 - down), (true, down)].into_iter().filter(|(_, share)| *share > 0.0) {
            let bonus = [rules.settings.underground_level, rules.settings.underground_loot];
            let [more_level, more_loot] = bonus.map(|steps| if goes_down { steps.0 } else { 0 });
            for (palette, site, biomes, weight) in groups.clone() {
                let mut name = format!("{}{}", palette.id, if goes_down && down < 1.0 { "_underground" } else { "" });
                name.extend((site != groups[0].1).then(|| format!("/{}", sites[site].id)));
                let names = (1..).map(|n| if n == 1 { name.clone() } else { format!("{name}/{n}") });
                let is_free = |path: &String| all.iter().all(|other: &Variant| other.path != *path);
                let path = names.clone().find(is_free).unwrap_or_default();
                let (level, loot) = (rules.raised(level, more_level), rules.raised(loot, more_loot));
                let realm = if biomes.is_empty() { realms[site] } else { Realm::of(&biomes, facts).or(realms[site]) };
                let (land, is_abroad) = (Land::new(&sites[site], realm), realm != realms[site]);
                let (site, weight) = (&sites[site], weight * share);
                all.push(Variant {
                    path,
                    tower,
                    palette,
                    site,
                    land,
                    is_abroad,
                    goes_down,
                    level,
                    loot,
                    biomes,
                    weight,
                });
            }
        }
    }
    all
}

/// The game draws among a set's structures until one suits the biome, so weights count within each biome.
pub fn sets(builder: &mut Builder, sites: &[Entry<Site>], variants: &[Variant]) {
    for site in sites {
        let here = variants.iter().filter(|variant| variant.site.id == site.id && variant.weight > 0.0);
        let weigh = |variant: &Variant| {
            (
                builder.cx.id(&format!("tower/{}", variant.path)),
                (variant.weight * WEIGHT_SCALE).round().clamp(1.0, 1e6) as i32,
            )
        };
        let (structures, (spacing, separation)) = (here.clone().map(weigh).collect(), spread(site));
        if let Some(first) = here.clone().next() {
            let set = Worldgen::Set { structures, spacing, separation, avoids: Some(first.land.neighbours()) };
            builder.add(&format!("towers/{}", site.id), Resource::Worldgen(set));
        }
    }
}
