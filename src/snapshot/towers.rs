//! All of the towers that is drawn by lot, or that follows from the lots. One number can draw thousands of these files
//! anew, so they have three checksums, and words and small plans for what the number did.
//!
//! A pack keeps the templates of earlier numbers. So the first edition's samples stay as they are, and a later edition
//! only adds its own lines.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde_json::Value;
use twinec_game::files::File;
use twinec_game::structure::Template;

use super::plan::{Panel, side_by_side};
use super::{Listed, checksum, heading, printable};
use crate::update::CARRIED_LOCK;

const FEATURE: &str = "tower.layouts";
const ALIASES: &str = "pool_aliases";
const MAZES_IN_LOCK: &str = "tower_layouts";
const PLANS_IN_LOCK: &str = "tower_plans";
const IN_LOCK: [&str; 3] = [MAZES_IN_LOCK, PLANS_IN_LOCK, "tower_signs"];
/// The lots decide which of these a pack has. Nearly any has the ones that are drawn.
const SAMPLES: [(&str, &[&str]); 5] = [
    ("wall", &["north", "north_entrance", "east", "south", "west"]),
    ("chest_room", &["up_0", "down_0"]),
    ("mini", &["1", "1_beacon", "1_east", "1_locksmith", "2", "2_beacon"]),
    ("passage", &["0_0"]),
    ("bridge", &["5"]),
];
/// What a small plan shows besides walls, by the end of the block's id.
const LETTERS: [(char, &str); 5] = [('c', "chest"), ('d', "door"), ('l', "ladder"), ('s', "spawner"), ('w', "cobweb")];

/// The lock or a tower's structure, without the part that is pinned here.
pub(super) fn trimmed(path: &str, file: &File) -> Vec<u8> {
    if path == CARRIED_LOCK {
        let shown = |table: &str| match table_name(table).filter(|name| IN_LOCK.contains(name)) {
            Some(name) => format!("{name}] # see {FEATURE}\n"),
            None => table.into(),
        };
        return file.text().split("\n[").map(shown).collect::<Vec<_>>().join("\n[").into();
    }
    let mut json: Value = file.json().unwrap_or_default();
    json.get_mut(ALIASES).into_iter().for_each(|aliases| *aliases = format!("see {FEATURE}").into());
    json.to_string().into()
}

fn table_name(table: &str) -> Option<&str> {
    table.split_once("]\n").map(|(name, _)| name)
}

/// What follows `tower/` in a path.
fn name(path: &str) -> &str {
    path.split_once("/tower/").map_or(path, |(_, name)| name)
}

/// Texts by feature. `files` has the lock too, and `whole` shows a file.
pub(super) fn snapshots(files: &Listed, whole: impl Fn(&str, &File) -> String) -> Vec<(String, String)> {
    let lock = files.iter().find(|(path, _)| *path == CARRIED_LOCK).map(|(_, file)| file.text()).unwrap_or_default();
    let (wiring, templates): (Vec<_>, Vec<_>) =
        files.iter().copied().filter(|(path, _)| *path != CARRIED_LOCK).partition(|(it, _)| it.ends_with(".json"));
    let (mazes, plans): (Vec<_>, Vec<_>) = templates.into_iter().partition(|(it, _)| name(it).starts_with("floor/"));
    let summed = |title: &str, files: &Listed, in_lock: &str| {
        let tables = lock.split("\n[").filter(|table| table_name(table) == Some(in_lock)).map(str::as_bytes);
        let sum = checksum(files.iter().flat_map(|(path, file)| [path.as_bytes(), &file.bytes]).chain(tables));
        heading(&format!("{title}, and [{in_lock}] in the lock"), &format!("{} in all, {sum}", files.len()))
    };
    if files.iter().all(|(path, _)| *path == CARRIED_LOCK) && !IN_LOCK.iter().any(|table| lock.contains(table)) {
        return Vec::new();
    }

    let recorded: toml::Table = lock.parse().unwrap_or_default();
    let mut text = summed("mazes: structure/tower/floor/*", &mazes, MAZES_IN_LOCK);
    for (numbers, editions) in editions(&recorded, MAZES_IN_LOCK) {
        text += &format!("{numbers}\n{}", small_plans(&mazes, &editions));
    }
    text += &summed("plans of whole towers, with their pieces, frames and signs", &plans, PLANS_IN_LOCK);
    text.extend(editions(&recorded, PLANS_IN_LOCK).into_keys().map(|numbers| numbers + "\n"));
    text += &summed("worldgen/template_pool/tower/*, worldgen/structure/tower/*", &wiring, IN_LOCK[2]);
    text += &(first_tiers(&wiring) + &heights(&wiring));

    let samples = maze_samples(&mazes).into_iter().map(|file| ("floor", file)).chain(other_samples(&plans));
    let samples = samples.map(|(feature, (path, file))| (format!("tower.{feature}"), whole(path, file)));
    samples.chain([(FEATURE.into(), text)]).collect()
}

/// A tier, and what ends the paths of its templates.
type Edition = (usize, String);

/// The editions in a table of the lock, by their numbers. Of later ones, those are the numbers that differ from the
/// first's, and of first ones, those that not all share, after a line for those that all do.
fn editions(lock: &toml::Table, table: &str) -> IndexMap<String, Vec<Edition>> {
    let read = |(key, entry): (&String, &toml::Value)| {
        let (tier, hash) = key.split_once('_')?;
        let (is_later, tier) = (!entry.get("is_first")?.as_bool()?, tier.parse::<usize>().ok()?);
        let ending = if is_later { format!("-{hash}.nbt") } else { ".nbt".into() };
        let mut numbers = Vec::new();
        for (key, value) in entry.get("numbers")?.as_table()? {
            match value.as_array().filter(|all| all.iter().all(toml::Value::is_array)) {
                Some(pairs) => numbers.extend(pairs.iter().map(|pair| format!("{key} {pair}"))),
                None => numbers.push(format!("{key} = {value}")),
            }
        }
        Some(((is_later, tier, ending), numbers))
    };
    let all: BTreeMap<_, _> =
        lock.get(table).and_then(|it| it.as_table()).into_iter().flatten().filter_map(read).collect();
    let firsts: BTreeMap<_, _> =
        all.iter().filter(|((is_later, ..), _)| !is_later).map(|(it, all)| (it.1, all)).collect();
    let words = |numbers: &[String], known: &[String]| {
        printable(&numbers.iter().filter(|it| !known.contains(it)).cloned().collect::<Vec<_>>().join(", "))
    };
    let mut shared = firsts.values().next().map_or_else(Vec::new, |it| it.to_vec());
    shared.retain(|number| firsts.values().all(|numbers| numbers.contains(number)));
    let own = firsts.values().map(|numbers| words(numbers, &shared)).filter(|own| !own.is_empty());
    let first = format!("first with {}", Vec::from_iter([words(&shared, &[])].into_iter().chain(own)).join("\n  "));

    let mut grouped = IndexMap::<_, Vec<_>>::new();
    for ((is_later, tier, ending), numbers) in &all {
        let later = || format!("again with {}", words(numbers, firsts.get(tier).map_or(&[], |it| it)));
        grouped.entry(if *is_later { later() } else { first.clone() }).or_default().push((*tier, ending.clone()));
    }
    grouped
}

/// The fittings of the first maze of this kind, for a tier's edition.
fn maze<'a>(mazes: &Listed<'a>, kind: &str, (tier, ending): &Edition) -> Option<(&'a str, &'a File)> {
    let wanted = format!("floor/{kind}/{tier}_0/0_0{ending}");
    mazes.iter().copied().find(|(path, _)| name(path) == wanted)
}

/// A maze's walls are a template of their own, which a marker among its fittings names.
fn walls<'a>(mazes: &Listed<'a>, fittings: &Template) -> Option<(&'a str, &'a File)> {
    let id = fittings.entities.iter().find_map(|(_, nbt)| nbt.get("data")?.get("frame")?.as_str())?;
    let ending = format!("/{}.nbt", id.split_once(':')?.1);
    mazes.iter().copied().find(|(path, _)| path.ends_with(&ending))
}

fn kinds<'a>(mazes: &Listed<'a>) -> BTreeSet<&'a str> {
    mazes.iter().filter_map(|(path, _)| name(path).split('/').nth(1)).collect()
}

/// One maze of each, at the height of the feet. A line has two rows of blocks.
fn small_plans(mazes: &Listed, editions: &[Edition]) -> String {
    let kinds = kinds(mazes);
    let panel = |edition: &Edition| -> Option<Panel> {
        let (_, file) = ["up"].iter().chain(&kinds).find_map(|kind| maze(mazes, kind, edition))?;
        let fittings = Template::read(&file.bytes).ok()?;
        let walls = Template::read(&walls(mazes, &fittings)?.1.bytes).ok()?;
        let solid: BTreeSet<_> = walls.blocks.iter().map(|block| block.pos).collect();
        let letters = fittings.blocks.iter().filter(|block| block.pos[1] == 1).filter_map(|block| {
            let id = fittings.palettes[0][block.state].id.path();
            Some(((block.pos[0], block.pos[2] / 2), LETTERS.iter().find(|(_, end)| id.ends_with(end))?.0))
        });
        let letters: BTreeMap<_, _> = letters.collect();
        let cell = |x: i32, row: i32| {
            // All mazes share the pillars between their cells.
            let is_solid = |z: i32| x % 2 == 1 && z % 2 == 1 && z < walls.size[2] || solid.contains(&[x, 1, z]);
            let [north, south] = [0, 1].map(|half| usize::from(is_solid(2 * row + half)));
            letters.get(&(x, row)).copied().unwrap_or([' ', '▀', '▄', '█'][north + 2 * south])
        };
        let rows = (0..(walls.size[2] + 1) / 2).map(|row| (0..walls.size[0]).map(|x| cell(x, row)).collect());
        Some((format!("tier {}", edition.0), rows.collect()))
    };
    let legend = (String::new(), LETTERS.map(|(letter, block)| format!("{letter} {block}")).into());
    side_by_side(editions.iter().filter_map(panel).chain([legend]).collect())
}

/// Of the first edition: a plain floor of each tier, and of other kinds the highest tier's. The tiers of flooded
/// floors and of first floors underground move with `underground_level`, so those have no sample.
fn maze_samples<'a>(mazes: &Listed<'a>) -> Vec<(&'a str, &'a File)> {
    let tier = |(path, _): &(&str, &File)| name(path).split('/').nth(2)?.split_once('_')?.0.parse().ok();
    let tiers: BTreeSet<usize> = mazes.iter().filter_map(tier).collect();
    let mut samples = Vec::new();
    for kind in kinds(mazes).into_iter().filter(|kind| !kind.ends_with("flooded") && !kind.starts_with("down_first")) {
        let found: Vec<_> = tiers.iter().filter_map(|tier| maze(mazes, kind, &(*tier, ".nbt".into()))).collect();
        for fittings in found.iter().skip(if kind == "up" { 0 } else { found.len().saturating_sub(1) }) {
            samples.push(*fittings);
            samples.extend(Template::read(&fittings.1.bytes).ok().and_then(|it| walls(mazes, &it)));
        }
    }
    samples
}

fn other_samples<'a>(plans: &Listed<'a>) -> Vec<(&'static str, (&'a str, &'a File))> {
    let piece = |file: &(&'a str, &'a File)| {
        let (part, own) = name(file.0).strip_prefix("part/")?.strip_suffix(".nbt")?.split_once('/')?;
        SAMPLES.iter().find(|(kind, names)| *kind == part && names.contains(&own)).map(|(kind, _)| (*kind, *file))
    };
    let sign = plans.iter().find(|(path, _)| path.ends_with("_up/label_0.nbt")).map(|file| ("signs", *file));
    plans.iter().filter_map(piece).chain(sign).collect()
}

/// The fewest and the most floors that each type of tower has, upward and downward.
fn heights(wiring: &Listed) -> String {
    let mut floors = BTreeMap::<_, BTreeSet<u32>>::new();
    for (path, file) in wiring.iter().filter(|(path, _)| path.ends_with("/spines.json")) {
        let (tower, pool) = (name(path).split('/').nth(1).unwrap_or_default(), file.text());
        for (kind, rest) in pool.split(":tower/spine/").skip(1).filter_map(|id| id.split_once('/')) {
            floors
                .entry((tower, way(kind)))
                .or_default()
                .extend(rest.split('_').next().and_then(|it| it.parse::<u32>().ok()));
        }
    }
    let range =
        |((tower, way), all): (_, BTreeSet<u32>)| Some(format!("{tower} {way}{}-{}", all.first()?, all.last()?));
    format!("floors: {}\n", floors.into_iter().filter_map(range).collect::<Vec<_>>().join(", "))
}

fn way(kind: &str) -> char {
    if kind.starts_with("up") { '↑' } else { '↓' }
}

/// The tiers that each type of tower starts with, upward and downward.
fn first_tiers(wiring: &Listed) -> String {
    let mut tiers = BTreeMap::<String, BTreeSet<_>>::new();
    for (_, file) in wiring.iter().filter(|(path, _)| path.contains("/worldgen/structure/")) {
        let json: Value = file.json().unwrap_or_default();
        for target in json[ALIASES].as_array().into_iter().flatten().filter_map(|alias| alias["target"].as_str()) {
            if let [.., tower, kind, setting] = target.split('/').collect::<Vec<_>>()[..]
                && kind.contains("first")
            {
                tiers
                    .entry(tower.into())
                    .or_default()
                    .extend(setting.split_once('_').map(|it| format!("{}{}", way(kind), it.0)));
            }
        }
    }
    let all: Vec<_> = tiers.into_iter().map(|(tower, tiers)| format!("{tower} {}", String::from_iter(tiers))).collect();
    format!("first tiers: {}\n", all.join(", "))
}
