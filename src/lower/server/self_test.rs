//! `selftest`, which asks the real game what no simulator can vouch for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::json;
use twinec_game::compound;
use twinec_game::files::Place;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag, Version, function};

use crate::lower::runtime::WORLD_FORMAT;
use crate::lower::values;
use crate::lower::{Builder, Rendered};
use crate::pack::{Components, Line, LootSource, Placed, Pool, Predicate, Registered, Resource, Stack, Worldgen};
use crate::project::RawKind;

/// For each kind of file, a command that the game cannot parse without it.
const PROBES: [(&str, &str); 10] = [
    ("predicate", "execute if predicate $(id)"),
    ("loot_table", "loot spawn ~ ~ ~ loot $(id)"),
    ("item_modifier", "item modify entity @s contents $(id)"),
    ("dialog", "dialog show @s $(id)"),
    ("damage_type", "damage @s 0 $(id)"),
    ("enchantment", "enchant @s $(id)"),
    ("painting", "give @s minecraft:painting[minecraft:painting/variant=\"$(id)\"]"),
    ("song", "give @s minecraft:stick[minecraft:jukebox_playable=\"$(id)\"]"),
    ("item_tag", "execute if items entity @s contents #$(id)"),
    ("block_tag", "execute if block ~ ~ ~ #$(id)"),
];

/// Ores and plants are structures too.
const STRUCTURE: &str = "worldgen/structure";

/// The kinds that have a function of their own in the template.
const ASKED: [&str; 5] = ["function", "lines", "dimension", "advancement", "recipe"];

/// The checks of one tick.
const BATCH: usize = 200;

/// With no player online. A check that passes takes up to 4 commands, so the tick stays under 10,000.
const AT_ONCE: usize = 2000;

/// A datapack file, with its commands if it is a function.
type Checked<'a> = (&'a str, Id, Vec<(Cow<'a, str>, bool)>);

pub(crate) fn lower(builder: &mut Builder, generated: &[Placed], hand_written: &[Rendered]) {
    let cx = builder.cx;
    let texts: Vec<_> = hand_written
        .iter()
        .filter(|each| each.kind == RawKind::Data)
        .map(|each| (&each.path, each.file.text()))
        .collect();
    let written = texts.iter().filter_map(|(path, text)| match Place::of(path, cx.facts) {
        Place::Resource("function", id) => {
            Some(("function", id, function::lines(text).into_iter().map(|line| (line.text, line.is_macro)).collect()))
        }
        Place::Resource(registry, id) => Some((registry, id, Vec::new())),
        Place::Tag(registry, id) => Some((tag_kind(registry)?, id, Vec::new())),
        _ => None,
    });
    let mut files: Vec<Checked> = generated.par_iter().filter_map(checked).collect();
    files.extend(written);
    let schedule = memmem::Finder::new("schedule function ");
    let scheduled: FxHashSet<_> = files
        .par_iter()
        .flat_map_iter(|(.., lines)| lines)
        .filter_map(|(line, _)| line[schedule.find(line.as_bytes())? + schedule.needle().len()..].split(' ').next())
        .map(|id| id.trim_start_matches("minecraft:"))
        .collect();

    let (mut kinds, mut parsed) = (BTreeMap::<_, Vec<(String, usize)>>::new(), FxHashSet::default());
    // A tag may have several files.
    let mut seen = FxHashSet::default();
    for (kind, id, lines) in files.iter().filter(|(kind, id, _)| !kind.ends_with("_tag") || seen.insert((kind, id))) {
        if lines.iter().any(|(_, is_macro)| *is_macro) || *kind == "function" && scheduled.contains(id.short()) {
            let plain = lines.iter().filter(|(line, is_macro)| !is_macro && parsed.insert(line));
            let plain: Vec<_> = plain.map(|(line, _)| compound! { "line" => &**line }.into()).collect();
            let checks = 1 + plain.len();
            let entry = compound! { "id" => id, "lines" => Nbt::List(plain) };
            kinds.entry("lines").or_default().push((Nbt::from(entry).to_string(), checks));
        } else if ASKED.contains(kind) || *kind == STRUCTURE || PROBES.iter().any(|(probed, _)| probed == kind) {
            kinds.entry(kind).or_default().push((["{id:\"", id.namespace(), ":", id.path(), "\"}"].concat(), 1));
        }
    }
    kinds.insert("trade", super::trade_probes::all(cx));
    // A location test names a structure without looking for one.
    let key = if cx.facts.version < Version::V26_3 { "condition" } else { "type" };
    let structure =
        format!("execute if predicate {{{key}:\"minecraft:location_check\",predicate:{{structures:\"$(id)\"}}}}");
    let probes = PROBES.into_iter().chain([(STRUCTURE, structure.as_str())]);
    let version: String =
        cx.model.pack.version.chars().filter(|c| c.is_ascii_alphanumeric() || ".-+".contains(*c)).collect();
    let context = values! {
        lists: kinds.iter().flat_map(|(kind, entries)| batches(kind, entries)).collect::<Vec<_>>(),
        budget: AT_ONCE,
        has_trades: !kinds["trade"].is_empty(),
        probes: probes.filter(|(kind, _)| kinds.contains_key(kind)).collect::<Vec<_>>(),
        title: format!("{} {version} for {}, by twinec {}", builder.namespace(), cx.facts.version, env!("CARGO_PKG_VERSION")),
    };
    builder.functions("server/selftest", context);
    lower_behaviour(builder);
}

/// Each entry comes with the number of checks that it takes.
fn batches(kind: &str, entries: &[(String, usize)]) -> Vec<String> {
    let mut batches = Vec::<(Vec<&str>, usize)>::new();
    for (entry, checks) in entries {
        match batches.last_mut().filter(|(_, sum)| sum + checks <= BATCH) {
            Some((ids, sum)) => {
                ids.push(entry);
                *sum += checks;
            }
            None => batches.push((vec![entry], *checks)),
        }
    }
    batches
        .iter()
        .map(|(ids, checks)| format!("{{entries:[{}],kind:\"{kind}\",checks:{checks}}}", ids.join(",")))
        .collect()
}

fn tag_kind(registry: &str) -> Option<&'static str> {
    [("item", "item_tag"), ("block", "block_tag")].into_iter().find(|(name, _)| *name == registry).map(|(_, kind)| kind)
}

fn checked(Placed { id, resource, .. }: &Placed) -> Option<Checked<'_>> {
    let kind = match &**resource {
        // These are in the retired pack alone.
        Resource::Function(_) if id.path().starts_with("retired/") => return None,
        Resource::Function(lines) => {
            let line = |line: &'_ Line| line.text.starts_with('$');
            return Some((
                "function",
                id.clone(),
                lines.iter().map(|each| (each.text.as_str().into(), line(each))).collect(),
            ));
        }
        Resource::Predicate(_) => "predicate",
        Resource::LootTable(_) => "loot_table",
        Resource::ItemModifier(_) => "item_modifier",
        Resource::Recipe { .. } => "recipe",
        Resource::Advancement(_) => "advancement",
        Resource::Dialog(_) => "dialog",
        Resource::DamageType { .. } => "damage_type",
        Resource::Registered(entry) => match **entry {
            Registered::Enchantment(_) => "enchantment",
            Registered::Painting { .. } => "painting",
            Registered::Song { .. } => "song",
            // No command names a trade, so a trader is asked.
            Registered::Trade(_) => return None,
        },
        Resource::ChunkFeature { .. } | Resource::Worldgen(Worldgen::Structure(_)) => STRUCTURE,
        Resource::VoidDimension { .. } => "dimension",
        Resource::Tag { registry, .. } => tag_kind(registry)?,
        _ => return None,
    };
    Some((kind, id.clone(), Vec::new()))
}

fn lower_behaviour(builder: &mut Builder) {
    let data = json!({ builder.namespace(): { "probe": true, "count": 3 } });
    let stack = Stack {
        item: Id::vanilla("stick"),
        components: Arc::new(Components::from_iter([("minecraft:custom_data".into(), data)])),
    };
    builder.add("internal/selftest/stack", Resource::LootTable(vec![Pool::once(vec![LootSource::Item(stack).into()])]));
    let around = (-1..=1).flat_map(|x| (-1..=1).flat_map(move |y| (-1..=1).map(move |z| [x, y, z])));
    let is_air = |offset| Predicate::BlockAt(IdOrTag::vanilla("air"), Default::default(), offset);
    let touching = around.filter(|offset| offset.iter().filter(|n| **n != 0).count() <= 1);
    builder.add("internal/selftest/in_the_open", Resource::Predicate(Predicate::All(touching.map(is_air).collect())));
    let draw = builder.binomial("internal/selftest/three", 3, 1.0);
    builder.functions("server/behaviour", values! { draw, format: WORLD_FORMAT });
}
