//! Structures, signs and palettes that no tower of the spec has any more.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::own_id;
use crate::lock::Record;
use crate::lower::Builder;
use crate::lower::towers::sites::Variant;

/// The most steps that a spec can let tiers rise.
const MOST_STEPS: u8 = 40;

/// The id of a type, by the path of one of its structures.
#[derive(Serialize, Deserialize)]
pub(super) struct StructureRecord(pub String);

/// By the folder of the signs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LabelRecord {
    pub tower: String,
    pub look: String,
    /// There has been a sign for each number of steps up to this.
    pub steps: u8,
}

impl Record for StructureRecord {
    const SECTION: &'static str = "tower_structures";
}

impl Record for LabelRecord {
    const SECTION: &'static str = "tower_signs";
}

/// Records the variants' structures, and gives the paths of those that earlier builds had besides.
pub(crate) fn structures(builder: &mut Builder, variants: &[Variant]) -> Vec<String> {
    let mut known = builder.recorded::<StructureRecord>();
    for variant in variants {
        known.remove(&variant.path);
        builder.record(&variant.path, &StructureRecord(variant.tower.id.clone()));
    }
    known.into_keys().filter(|path| own_id(builder, path).is_some()).collect()
}

/// Signs that a planned tower may name, and the look that its other pieces name.
pub(crate) struct Labels<'v, 'a> {
    pub folder: String,
    pub look: String,
    pub steps: i32,
    /// The variant that had them, or else the nearest that there still is.
    pub like: &'v Variant<'a>,
}

/// Records how many steps the tiers of each variant rise, and gives the signs of all earlier builds.
pub(crate) fn labels<'v, 'a>(builder: &mut Builder, variants: &[(&'v Variant<'a>, i32)]) -> Vec<Labels<'v, 'a>> {
    let known = builder.recorded::<LabelRecord>();
    let (mut by_folder, mut by_tower) = (BTreeMap::new(), BTreeMap::new());
    for (variant, steps) in variants {
        let (folder, tower, look) = (variant.folder(), variant.tower.id.clone(), variant.palette.id.clone());
        let steps = known.get(&folder).map_or(0, |record| record.steps).max(*steps as u8);
        builder.record(&folder, &LabelRecord { tower, look, steps });
        by_folder.insert(folder, *variant);
        by_tower.entry(&variant.tower.id).or_insert(*variant);
    }
    let labels = known.into_iter().filter_map(|(folder, LabelRecord { tower, look, steps })| {
        own_id(builder, &format!("{folder}/{look}"))?;
        let like = by_folder.get(&folder).or(by_tower.get(&tower)).copied().or(Some(variants.first()?.0))?;
        Some(Labels { folder, look, steps: steps.min(MOST_STEPS).into(), like })
    });
    labels.collect()
}
