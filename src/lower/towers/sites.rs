//! Which structures there are, and where and how often each generates.

use std::collections::BTreeMap;

use twinec_game::IdOrTag;

use super::land::Land;
use super::maze::STOREY;
use super::palette::Palette;
use super::plan::{HEADROOM, Shape};
use super::rules::Rules;
use crate::lower::Builder;
use crate::model::Entry;
use crate::model::towers::{Biomes, Realm, Site, Tower};
use crate::pack::{Resource, Worldgen};

/// Turns weights into whole numbers, exactly for the usual fractions.
const WEIGHT_SCALE: f64 = 720.0;

/// One structure: a type in one look, going one way, with one weight in all its biomes.
#[derive(Clone)]
pub(super) struct Variant<'a> {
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
    pub(super) fn y(&self) -> Option<i32> {
        self.land.y[usize::from(self.goes_down)]
    }

    /// Where its own pools and signs are, under `tower/of/`. Variants with the same folder share them.
    pub(super) fn folder(&self) -> String {
        let place = format!("{}/{}_{}", self.palette.id, self.site.id, if self.goes_down { "down" } else { "up" });
        if self.is_abroad { format!("{place}/{}", self.path) } else { place }
    }

    /// The same in no dimension in particular, whose heights only the spec limits.
    pub(super) fn unbound(&self) -> Self {
        Self { land: Land::new(self.site, None), ..self.clone() }
    }

    /// The numbers of maze floors, each with its weight.
    pub(super) fn floors(&self, rules: &Rules) -> BTreeMap<i32, i32> {
        let given = self.tower.floors.as_ref().unwrap_or(&rules.towers.tiers[self.tower.level].floors);
        let Shape { ceiling, depth, .. } = self.shape(2, 0);
        let room = if self.goes_down { depth } else { ceiling.map(|y| y - STOREY) }.map_or(i32::MAX, |y| y / STOREY);
        let mut weights = BTreeMap::new();
        for drawn in given.clone().map(|drawn| drawn.min(rules.towers.most_floors)) {
            *weights.entry((if self.goes_down { drawn / 2 } else { drawn }).min(room).max(2)).or_default() += 1;
        }
        weights
    }

    pub(super) fn shape(&self, floors: i32, phase: usize) -> Shape {
        let under_top = self.land.top.zip(self.y()).map(|(top, y)| top - y);
        let ceiling = if self.goes_down { Some(HEADROOM - STOREY) } else { under_top };
        Shape { goes_down: self.goes_down, floors, phase, ceiling, depth: self.land.depth().filter(|_| self.goes_down) }
    }
}

/// `palettes` has the looks of each tower type, in order.
pub(super) fn variants<'a>(builder: &mut Builder, rules: &Rules<'a>, palettes: &'a [Vec<Palette>]) -> Vec<Variant<'a>> {
    let (towers, sites, facts) = (rules.towers, &rules.towers.sites, builder.cx.facts);
    for site in sites {
        if let Some((top, _)) = site.top.as_ref().zip(site.y).filter(|(top, y)| top.value - y < 3 * STOREY) {
            builder.error(&top.span, format!("the least tower needs {} blocks above `y`", 3 * STOREY));
        }
    }
    let realms: Vec<_> = sites.iter().map(|site| Realm::of(&site.biomes, facts)).collect();
    let listed: Biomes = towers.types.iter().flat_map(|tower| &tower.found).flat_map(|it| it.biomes.clone()).collect();

    let mut all = Vec::new();
    for (tower, looks) in towers.types.iter().zip(palettes) {
        let is_weathered = |biome: &IdOrTag| tower.weathered.as_ref().is_some_and(|look| look.biomes.contains(biome));
        let mut groups = Vec::new();
        for found in &tower.found {
            let (site, weight, mut own) = (found.site, found.weight, found.biomes.clone());
            let is_all = own.is_empty() && !found.elsewhere;
            own.extend(
                sites[site].biomes.iter().filter(|biome| is_all || found.elsewhere && !listed.contains(biome)).cloned(),
            );
            own.retain(|biome| !found.except.contains(biome));
            let (old, usual) = own.into_iter().partition(is_weathered);
            let split = looks.iter().zip::<[Biomes; 2]>([usual, old]).filter(|(_, biomes)| !biomes.is_empty());
            groups.extend(split.map(|(palette, biomes)| (palette, site, biomes, weight)));
        }
        if !groups.iter().any(|(palette, ..)| palette.id == tower.id) {
            groups.insert(0, (&looks[0], 0, Biomes::new(), 0.0));
        }
        let down = tower.underground;
        for (goes_down, share) in [(false, 1.0 - down), (true, down)].into_iter().filter(|(_, share)| *share > 0.0) {
            let [more_level, more_loot] = if goes_down { towers.underground_steps } else { [0, 0] };
            for (palette, site, biomes, weight) in groups.clone() {
                let mut name = format!("{}{}", palette.id, if goes_down && down < 1.0 { "_underground" } else { "" });
                name.extend((site != groups[0].1).then(|| format!("/{}", sites[site].id)));
                let names = (1..).map(|n| if n == 1 { name.clone() } else { format!("{name}/{n}") });
                let is_free = |path: &String| all.iter().all(|other: &Variant| other.path != *path);
                let path = names.clone().find(is_free).unwrap_or_default();
                let (level, loot) = (rules.raised(tower.level, more_level), rules.raised(tower.loot, more_loot));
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
pub(super) fn sets(builder: &mut Builder, sites: &[Entry<Site>], variants: &[Variant]) {
    for site in sites {
        let here = variants.iter().filter(|variant| variant.site.id == site.id && variant.weight > 0.0);
        let weigh = |variant: &Variant| {
            (
                builder.cx.id(&format!("tower/{}", variant.path)),
                (variant.weight * WEIGHT_SCALE).round().clamp(1.0, 1e6) as i32,
            )
        };
        let (structures, spacing, separation) = (here.clone().map(weigh).collect(), site.spacing, site.separation);
        if let Some(first) = here.clone().next() {
            let set = Worldgen::Set { structures, spacing, separation, avoids: Some(first.land.neighbours()) };
            builder.add(&format!("towers/{}", site.id), Resource::Worldgen(set));
        }
    }
}
