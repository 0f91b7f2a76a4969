//! Structure templates.

use std::collections::BTreeSet;

use twinec_common::memo::Memo;
use twinec_game::facts::{Facts, Side};
use twinec_game::files::Entry;
use twinec_game::structure::Template;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::references::Known;

/// From this `DataVersion` on, palettes say `id` and `properties`.
const NEW_PALETTE_KEYS: i32 = 5006;

/// How far a version's patch releases raise its `DataVersion` at most: 26.1 has 4786, and 26.1.2 has 4790.
const PATCH_RELEASES: i32 = 20;

/// What is wrong with a file in itself, and the pools and loot tables that it names.
type Findings = (Vec<Diagnostic>, BTreeSet<(&'static str, Id)>);

pub(crate) fn check(entry: &Entry, known: &Known) -> Vec<Diagnostic> {
    static READ: Memo<Findings> = Memo::new();
    let (bytes, facts) = (&entry.file.bytes, known.index.facts);
    let findings = READ.get(&(bytes, facts.data_version()), || match Template::read(bytes) {
        Ok(template) => findings(&template, facts),
        Err(reason) => {
            (vec![Diagnostic::new(true, format!("the game cannot read this structure: {reason}"))], BTreeSet::new())
        }
    });
    let (faults, used) = &*findings;
    let missing =
        used.iter().filter_map(|(registry, id)| known.resolve(registry, &IdOrTag::Id(id.clone()), Side::Data, true));
    faults.iter().cloned().chain(missing).map(|fault| entry.blame(None, fault)).collect()
}

fn findings(template: &Template, facts: &Facts) -> Findings {
    let mut found = Vec::new();
    let mut warn = |message: String| found.push(Diagnostic::new(false, message));
    let saved = template.data_version.unwrap_or(0);
    let of_this_game = facts.data_version()..=facts.data_version() + PATCH_RELEASES;
    if template.data_version.is_none() {
        warn("without a `DataVersion` the game takes this structure for a very old one".into());
    } else if saved > *of_this_game.end() {
        warn(format!("this structure was saved by a newer game than {}", facts.version));
    } else if template.has_old_palette_keys == (saved >= NEW_PALETTE_KEYS)
        && template.palettes.iter().any(|p| !p.is_empty())
    {
        warn("the palette's keys are not those of its `DataVersion`, so every block loads as air".into());
    }
    if template.blocks.iter().any(|block| (0..3).any(|axis| !(0..template.size[axis]).contains(&block.pos[axis]))) {
        warn("a block lies outside the structure's `size`".into());
    }
    // The game renames the blocks of an older structure as it loads it.
    for state in template.palettes.iter().flatten().filter(|_| of_this_game.contains(&saved)) {
        match facts.block(&state.id) {
            None => warn(format!("unknown block `{}`, which loads as air", state.id)),
            Some(block) => {
                let refused = state.properties.iter().filter_map(|(name, value)| block.refuses(&state.id, name, value));
                refused.for_each(|(message, _)| warn(message));
            }
        }
    }
    let data = template
        .blocks
        .iter()
        .filter_map(|block| block.nbt.as_ref())
        .chain(template.entities.iter().map(|(_, nbt)| nbt));
    let keys = [("pool", "worldgen/template_pool"), ("LootTable", "loot_table")];
    let used: BTreeSet<_> =
        data.flat_map(|nbt| keys.map(|(key, registry)| Some((registry, nbt.id(key)?)))).flatten().collect();
    (found, used)
}
