//! `twinec install`

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::build::{self, Built};
use super::world::World;
use super::{disk, outputs, terminal};
use crate::files::{Files, Place};
use crate::game::Version;
use crate::game::facts::Facts;
use crate::report::Diagnostic;

/// What `/reload` reads again. The rest of a datapack is read only when the world opens.
const RELOADED: [&str; 11] = [
    "function",
    "recipe",
    "advancement",
    "loot_table",
    "predicate",
    "item_modifier",
    "structure",
    "slot_source",
    "context_int_provider",
    "context_float_provider",
    "test",
];
const RELOADED_TAGS: [&str; 4] = ["function", "item", "block", "entity_type"];

/// A saved world names these, and may not open once they are gone.
const SAVED_IN_WORLDS: [&str; 4] = ["dimension", "dimension_type", "enchantment", "worldgen/biome"];

/// The `DataVersion` of 26.1, which moved a world's own resource pack into a folder.
const RESOURCES_MOVED: i32 = 4786;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec install \"My World\"        A world of the launcher, by its name
  twinec install ~/server gems     The project `gems`, into a server's world")]
pub struct Arguments {
    /// A world's name in the launcher, or the folder of a world or server
    world: PathBuf,
    #[command(flatten)]
    build: build::Arguments,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let world = World::find(&arguments.world)?;
    let mut project = arguments.build.target.read()?;
    let lock = super::lock_file::LockFile::of(&project, &arguments.build.target.project);
    let Some((built, pending)) = build::build(&mut project, lock, &arguments.build)? else { return Ok(false) };
    let lock_note = pending.commit(&built, &mut project)?;
    terminal::show(&warnings(&world, &built));
    let Installed { places, steps } = install(&world, &built)?;
    terminal::print(format!("Installed in {}, for Minecraft {}", world.name(), built.compiled.version));
    places.iter().chain(&lock_note).chain(&steps).for_each(terminal::print);
    Ok(true)
}

pub struct Installed {
    /// Where each pack went.
    pub places: Vec<String>,
    /// What the user must do for the game to see them.
    pub steps: Vec<String>,
}

/// Where a resource pack goes.
#[derive(PartialEq)]
enum Home {
    /// The game loads it with the world.
    World,
    /// The player picks it from the game's list.
    Game,
    /// The server's owner must put it on the web.
    Server,
}

/// What would keep the pack from working in this world.
pub fn warnings(world: &World, built: &Built) -> Vec<Diagnostic> {
    let (version, name) = (built.compiled.version, &built.compiled.packs[0].name);
    let (level, zip) = (world.level(), format!("{name}.zip"));
    let warning = |message: String| Diagnostic::new(false, message);
    let mut found = Vec::new();
    match level.as_ref().and_then(|level| Some((level.data_version()?, level.game()))) {
        Some((saved, game)) => {
            // A patch such as 26.1.2 has a `DataVersion` of its own, and the same pack formats.
            let is_of = |version: &Version| {
                let release = game.and_then(|game| game.strip_prefix(version.name()));
                saved == version.facts().data_version()
                    || release.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            if !is_of(&version) {
                let game = game.map_or(format!("data version {saved}"), |game| format!("Minecraft {game}"));
                let hint = match Version::ALL.into_iter().find(is_of) {
                    Some(own) => format!("add `--game {own}`, or open the world in {version}"),
                    None => format!("open the world in {version}; in another version the pack may not load"),
                };
                found.push(
                    warning(format!("this world was last played in {game}, but the pack is for {version}")).hint(hint),
                );
            }
        }
        None if world.folder.join("level.dat").exists() => {
            found.push(warning("cannot tell this world's version from its `level.dat`".into()));
        }
        None => {}
    }
    if level.is_some_and(|level| level.has_disabled(&zip)) {
        let hint = format!("in the game, run `/datapack enable \"file/{zip}\"`");
        found.push(warning(format!("this world has `{zip}` switched off")).hint(hint));
    }
    if world.folder.join("datapacks").join(name).join("pack.mcmeta").exists() {
        found.push(
            warning(format!("this world also has the folder `datapacks/{name}`"))
                .hint("move it away, or both will load"),
        );
    }
    found
}

pub fn install(world: &World, built: &Built) -> Result<Installed> {
    let ([datapack, resources, _], facts) = (&built.compiled.packs, built.compiled.version.facts());
    let data_path = world.folder.join("datapacks").join(format!("{}.zip", datapack.name));
    let is_free = |path: &Path, pack: &Files| {
        path.symlink_metadata().is_err() || outputs::written_zip(path).as_ref() == Some(&pack.name)
    };
    let listed = format!("{}.zip", resources.name);
    let is_old = world.level().and_then(|level| level.data_version()).is_some_and(|saved| saved < RESOURCES_MOVED);
    let own = world.folder.join(if is_old { "resources.zip" } else { "resourcepacks/resources.zip" });
    let (home, resource_path) = match (&world.server, world.game_folder()) {
        (Some(server), _) => (Home::Server, server.join(listed)),
        (None, Some(game)) if !is_free(&own, resources) => (Home::Game, game.join("resourcepacks").join(listed)),
        (None, _) => (Home::World, own),
    };
    for (path, pack) in [(&data_path, datapack), (&resource_path, resources)] {
        if !is_free(path, pack) {
            bail!("`{}` is in the way, and is not this pack's; nothing was installed. Move it away", path.display());
        }
    }

    let before = disk::read_zip(&data_path).ok();
    let (is_first, had_resources) = (before.is_none(), resource_path.exists());
    let before = before.unwrap_or_default();
    let paths = before.keys().chain(datapack.files.keys());
    let changed = paths.filter(|path| before.get(*path) != datapack.files.get(*path).map(|file| &file.bytes));
    let at_opening: BTreeSet<_> = changed.filter_map(|path| read_at_opening(path, facts)).collect();
    let at_opening = Vec::from_iter(at_opening).join(", ");
    let is_data_new = copy(&built.datapack.bytes, &data_path)?;
    let are_resources_new = copy(&built.resources.bytes, &resource_path)?;

    let reopen = if world.server.is_some() { "Restart the server" } else { "Leave the world and open it again" };
    let mut steps = Vec::new();
    if is_first {
        steps
            .push("Back up the world before you next open it: taking a pack out does not undo all that it did.".into());
        steps.push(match at_opening.is_empty() {
            true => "If the game asks about experimental settings, go on; it asks that of many packs.".into(),
            false => {
                "The game will warn of experimental settings, as for any pack that adds to the world; go on.".into()
            }
        });
    }
    for gone in before.keys().filter(|path| !datapack.files.contains_key(*path)) {
        if let Place::Resource(registry, id) = Place::of(gone, facts)
            && SAVED_IN_WORLDS.contains(&registry)
        {
            steps.push(format!(
                "Back up the world first: the {registry} `{id}` is gone, and the world may still use it."
            ));
        }
    }
    let needs_reopening = !at_opening.is_empty() || home == Home::World && !had_resources;
    if needs_reopening {
        let what = if at_opening.is_empty() { "a world's resource pack" } else { &at_opening };
        steps.push(format!("{reopen}: /reload does not read {what}."));
    } else if is_data_new {
        steps.push("If the world is open, /reload is enough for the datapack.".into());
    }
    steps.extend(are_resources_new.then_some(home).and_then(|home| match home {
        Home::Server => Some(format!(
            "A server sends its resource pack from the web. Upload it, and in server.properties set `resource-pack` to \
             its address and\n  resource-pack-sha1={}",
            build::sha1(&built.resources.bytes)
        )),
        Home::Game if !had_resources => Some(
            "The world has a resource pack of its own, so switch this one on under Options, Resource Packs.".into(),
        ),
        Home::World if needs_reopening => None,
        _ => Some("Press F3+T to reload the resource pack.".into()),
    }));
    if steps.is_empty() {
        steps.push("The world had this build already.".into());
    }
    Ok(Installed { places: [data_path, resource_path].map(|path| format!("  {}", path.display())).into(), steps })
}

/// The kind of file, unless `/reload` reads it.
fn read_at_opening(path: &str, facts: &Facts) -> Option<String> {
    let is_worldgen = |registry: &str| registry.starts_with("worldgen/");
    match Place::of(path, facts) {
        Place::Resource(registry, _) | Place::Tag(registry, _) if is_worldgen(registry) => Some("worldgen".into()),
        Place::Resource(registry, _) if !RELOADED.contains(&registry) => Some(format!("{registry} files")),
        Place::Tag(registry, _) if !RELOADED_TAGS.contains(&registry) => Some(format!("{registry} tags")),
        _ => None,
    }
}

/// Whether there was anything to change.
fn copy(zip: &[u8], path: &Path) -> Result<bool> {
    // The game refuses links, so one is replaced even if it leads to these very bytes.
    if !path.is_symlink() && fs::read(path).is_ok_and(|old| old == zip) {
        return Ok(false);
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder `{}`", folder.display()))?;
    outputs::Replacement::new(path, zip)?.commit()?;
    Ok(true)
}
