//! An update changes what the old definition set and nobody has changed since, and nothing else.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use twinec_game::Version;

use crate::support::{Folder, VERSIONS};

/// `DataComponents` gives these no codec to be saved with.
const NEVER_SAVED: [&str; 3] = ["additional_trade_cost", "creative_slot_lock", "map_post_processing"];

/// The values, as JSON, of each component of that version. `custom_data` has scenarios of its own.
fn samples(version: &str) -> BTreeMap<&'static str, Vec<String>> {
    let mut all = BTreeMap::new();
    for line in include_str!("../cases/components.txt").lines().skip(1) {
        let mut words: Vec<_> = line.split(' ').collect();
        if words[1].ends_with(':') && version < words.remove(1).trim_end_matches(':') {
            continue;
        }
        let values = words[2..].iter().map(|word| words[1].replace('@', word));
        all.insert(words[0], values.chain((words.len() == 2).then(|| words[1].into())).collect());
    }
    let facts = version.parse::<Version>().unwrap().facts();
    let names = facts.ids("data_component_type").filter(|name| !NEVER_SAVED.contains(name) && *name != "custom_data");
    names.map(|name| (name, all.remove(name).unwrap_or_else(|| panic!("no sample of {name}")))).collect()
}

#[test]
fn each_component_follows_the_definition_unless_the_player_changed_it() {
    for (seed, version) in (0..).zip(VERSIONS) {
        let (samples, mut rng) = (samples(version), ChaCha8Rng::seed_from_u64(seed));
        let kind = if version < "26.3" { "function" } else { "type" };
        let [mut old_spec, mut new_spec, mut before, mut after] = [const { String::new() }; 4];
        for trial in 0..24 {
            let item = format!("[item.i{trial}]\nbase = 'stick'\nmodel = 'minecraft:item/stick'\n");
            let wears = trial % 2 == 0;
            for spec in [&mut old_spec, &mut new_spec] {
                *spec += &format!("{item}{}[item.i{trial}.components]\n", if wears { "stack_size = 1\n" } else { "" });
            }
            before += &format!("function t:give/i{trial}\n");
            let slot = format!("entity @s container.{trial}");
            for (name, values) in &samples {
                if *name == if wears { "max_stack_size" } else { "max_damage" } {
                    continue;
                }
                let always_set = matches!(*name, "item_name" | "item_model");
                let mut draw = || values.choose(&mut rng).filter(|_| always_set || rng.random_ratio(2, 3));
                let [old, changed, new] = [draw(), draw(), draw()];
                // Every sixth stack is as it was made.
                let played = if trial % 6 == 5 || rng.random() { old } else { changed };
                for (spec, value) in [(&mut old_spec, old), (&mut new_spec, new)] {
                    let toml = value.map(|json| json.replace("\":", "\"="));
                    spec.extend(toml.map(|value| format!("\"{name}\" = {value}\n")));
                }
                if played != old {
                    let set = played.map_or(format!("\"!{name}\":{{}}"), |value| format!("\"{name}\":{value}"));
                    before += &format!("item modify {slot} {{{kind}:\"set_components\",components:{{{set}}}}}\n");
                }
                let expected = if played == old { new } else { played };
                after += &match expected {
                    Some(value) => format!("assert items {slot} stick[{name}={value}]\n"),
                    None => format!(
                        "assert not data entity @s Inventory[{{Slot:{trial}b}}].components.\"minecraft:{name}\"\n"
                    ),
                };
            }
        }
        let folder = Folder::new(&format!(
            "--- old/spec/pack.toml\n[pack]\nid = 't'\n{old_spec}\n--- new/spec/pack.toml\n[pack]\nid = 't'\n{new_spec}\n\
             --- old/spec/tests/all.mcfunction\n# @dummy\n{before}sim update\nawait delay 2t\n{after}"
        ));
        assert!(folder.run(&format!("test old --then new --game {version}")).exits(0).out.contains("1 passed"));
    }
}

#[test]
fn entries_of_maps_bases_and_unknown_definitions_keep_what_was_done_to_them() {
    let folder = Folder::new(include_str!("../cases/item_updates.txt"));
    assert!(folder.run("test old --then new --game 26.3").exits(0).out.contains("6 passed"));
}

#[test]
fn the_last_items_of_a_large_catalogue_are_updated_too() {
    let spec = |rarity| {
        let item = |n| format!("i{n} = {{ model = 'minecraft:item/stick', components.rarity = '{rarity}' }}\n");
        format!("[pack]\nid = 't'\n[item]\n{}", (0..450).map(item).collect::<String>())
    };
    let folder = Folder::new(&format!(
        "--- old/spec/pack.toml\n{}\n--- new/spec/pack.toml\n{}\n--- old/spec/tests/a.mcfunction\n# @dummy\n\
         await delay 3t\nfunction t:give/i0\nfunction t:give/i449\nfunction t:give/i99\nsim update\nawait delay 4t\n\
         assert not items entity @s container.* *[rarity='rare']\nassert items entity @s container.2 *[rarity='epic']",
        spec("rare"),
        spec("epic")
    ));
    folder.run("test old --then new").exits(0);
}
