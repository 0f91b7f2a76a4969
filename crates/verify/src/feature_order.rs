//! The game makes one order of all the features of a dimension's biomes, and crashes where they disagree
//! (`FeatureSorter.buildFeaturesPerStep`).

use std::collections::{BTreeMap, BTreeSet};

use twinec_common::graph::Graph;
use twinec_game::files::Index;
use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::json;

const BIOME: &str = "worldgen/biome";

/// Vanilla's dimensions, each with the name of its biome source and the tag of that source's biomes.
const VANILLA: [[&str; 3]; 3] = [
    ["overworld", "overworld", "is_overworld"],
    ["the_nether", "nether", "is_nether"],
    ["the_end", "the_end", "is_end"],
];

/// Of the pairs in one loop, those for which a biome with the opposite order is looked for.
const MOST_COMPARED: usize = 256;

/// The features of each step of generation.
type Steps = Vec<Vec<Id>>;

/// Two features that follow each other in a biome.
struct Pair<'a> {
    biome: &'a Id,
    step: usize,
    features: [&'a Id; 2],
}

pub(crate) fn check(index: &Index) -> Vec<Diagnostic> {
    let written = index.all(BIOME);
    let mut groups = dimensions(index);
    if written.is_empty() && index.all("dimension").is_empty() {
        return Vec::new();
    }
    // Any biome can be a world by itself.
    groups.extend(written.iter().map(|(id, _)| BTreeSet::from([(*id).clone()])));
    let all: BTreeSet<_> = groups.iter().flatten().collect();
    let steps: BTreeMap<_, _> = all.into_iter().map(|biome| (biome, steps_of(index, biome))).collect();
    groups.iter().flat_map(|biomes| check_together(index, biomes, &steps)).collect()
}

fn read(index: &Index, registry: &str, id: &Id) -> Option<Nbt> {
    Some(Nbt::from_json(&index.get(registry, id)?.file.bytes).unwrap_or(Nbt::EMPTY))
}

/// The ids in one id, a tag or a list.
fn listed(index: &Index, registry: &str, value: &Nbt) -> Vec<Id> {
    match value.as_str().and_then(IdOrTag::parse) {
        Some(IdOrTag::Tag(tag)) => index.members(registry, &tag).into_iter().flatten().collect(),
        _ => value.one_or_many().iter().filter_map(|each| each.get("biome").unwrap_or(each).as_id()).collect(),
    }
}

/// The biomes of each dimension.
fn dimensions(index: &Index) -> Vec<BTreeSet<Id>> {
    let preset = |name: &str| {
        let tags = VANILLA.iter().filter(|[_, source, _]| *source == name);
        tags.flat_map(|[.., tag]| index.facts.tag_members(BIOME, &Id::vanilla(tag))).collect::<BTreeSet<_>>()
    };
    let kept = VANILLA.iter().filter(|[id, ..]| index.get("dimension", &Id::vanilla(id)).is_none());
    let written = index.all("dimension").into_iter().filter_map(|(id, _)| {
        let dimension = read(index, "dimension", id)?;
        let source = dimension.get("generator")?.get("biome_source")?;
        Some(match source.get("biomes") {
            Some(biomes) => listed(index, BIOME, biomes).into_iter().collect(),
            None => preset(source.name("preset").or(source.name("type"))?),
        })
    });
    kept.map(|[_, source, _]| preset(source)).chain(written).collect()
}

fn steps_of(index: &Index, biome: &Id) -> Steps {
    if let Some(file) = read(index, BIOME, biome) {
        return file.each("features").iter().map(|step| listed(index, "worldgen/placed_feature", step)).collect();
    }
    let Some(row) = index.facts.features.get(biome.short()) else { return Vec::new() };
    (0..row.columns().count()).map(|step| row.words(step).map(Id::vanilla).collect()).collect()
}

fn check_together(index: &Index, biomes: &BTreeSet<Id>, steps: &BTreeMap<&Id, Steps>) -> Vec<Diagnostic> {
    let mut pairs = Vec::new();
    for biome in biomes {
        for (step, features) in steps[biome].iter().enumerate() {
            pairs.extend(features.windows(2).map(|two| Pair { biome, step, features: [&two[0], &two[1]] }));
        }
    }
    let graph = Graph::new(pairs.iter().map(|pair| ((pair.step, pair.features[0]), (pair.step, pair.features[1]))));
    let mut loops = BTreeMap::<_, Vec<_>>::new();
    for (pair, on) in pairs.iter().zip(graph.loops()).filter(|(pair, _)| index.get(BIOME, pair.biome).is_some()) {
        on.into_iter().for_each(|number| loops.entry(number).or_default().push(pair));
    }
    let opposed_by = |pair: &Pair| {
        let reverses = |features: &Vec<Id>| {
            features.iter().skip_while(|each| *each != pair.features[1]).skip(1).any(|each| each == pair.features[0])
        };
        let mut itself_first = biomes.get(pair.biome).into_iter().chain(biomes);
        itself_first.find(|other| steps[other].get(pair.step).is_some_and(reverses))
    };
    let fault = |pairs: Vec<&Pair>| {
        let opposed = pairs.iter().take(MOST_COMPARED).find_map(|pair| Some((*pair, Some(opposed_by(pair)?))));
        let (Pair { biome, step, features: [first, second] }, other) = opposed.unwrap_or((pairs[0], None));
        let message = match other {
            Some(other) if other == *biome => format!("this step lists `{first}` or `{second}` twice"),
            Some(other) => format!("`{first}` comes before `{second}` here, and after it in `{other}`"),
            None => format!("`{first}` comes before `{second}` here, and other biomes together put it after"),
        };
        let hint = "the game crashes unless all the biomes of a dimension agree on one order of their features";
        let path = vec![Key::Field("features".into()), Key::Index(*step)];
        Some(json::blame(index.get(BIOME, biome)?, vec![(path, Diagnostic::new(true, message).hint(hint))]))
    };
    loops.into_values().filter_map(fault).flatten().collect()
}
