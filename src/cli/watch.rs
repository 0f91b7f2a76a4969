//! `twinec watch`

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

use super::world::World;
use super::{build, disk, inputs, install, terminal};
use crate::memo;
use crate::spec::Project;

/// An editor's save is several events in a row; it is over when this long passes without one.
const QUIET: Duration = Duration::from_millis(10);
/// A stream of events that never pauses must not put off the build for ever.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const POLL_EVERY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec watch                        Keep out/ up to date
  twinec watch --install \"My World\"   Save a file, then /reload in the game")]
pub struct Arguments {
    #[command(flatten)]
    build: build::Arguments,
    /// Put each good build in this world, as `install` does
    #[arg(long, value_name = "WORLD")]
    install: Option<PathBuf>,
    /// Look for changes twice a second, for drives that do not report them, such as network shares
    #[arg(long)]
    poll: bool,
}

type Events = Receiver<notify::Result<Event>>;

pub fn run(arguments: &Arguments) -> Result<bool> {
    let target = &arguments.build.target;
    let world = arguments.install.as_deref().map(World::find).transpose()?;
    // A wrong folder is worth stopping for; later it is only an error to survive.
    target.read()?;
    let (sender, events) = channel();
    let mut watcher: Box<dyn Watcher> = match arguments.poll {
        true => Box::new(PollWatcher::new(
            sender,
            Config::default().with_poll_interval(POLL_EVERY).with_compare_contents(true),
        )?),
        false => Box::new(RecommendedWatcher::new(sender, Config::default())?),
    };
    let root = target.project.canonicalize()?;
    let refused = || format!("cannot watch `{}`; try `--poll`", target.project.display());
    watcher.watch(&root, RecursiveMode::NonRecursive).with_context(refused)?;
    let mut session = Session { arguments, world, last: None, has_installed: false };
    let (folders, mut are_folders_new) = (inputs::FOLDERS.map(|name| disk::subfolder(&root, name)), true);
    terminal::print(format!("Watching {}; stop with Ctrl+C", root.display()));
    loop {
        for folder in folders.iter().filter(|folder| are_folders_new && folder.is_dir()) {
            if let Err(error) = watcher.watch(folder, RecursiveMode::Recursive).with_context(refused) {
                terminal::show_error(&error);
            }
        }
        if let Err(error) = session.rebuild() {
            session.last = None;
            terminal::show_error(&error);
        }
        are_folders_new = wait_for_change(&events, &folders)?;
    }
}

/// Returns whether one of the folders itself came or went, as when Git changes branch.
fn wait_for_change(events: &Events, folders: &[PathBuf]) -> Result<bool> {
    let paths = |event: notify::Result<Event>| match event {
        // Our own reading makes these.
        Ok(Event { kind: EventKind::Access(_), .. }) => Vec::new(),
        Ok(event) if !event.need_rescan() => event.paths,
        _ => folders.to_vec(),
    };
    let is_source = |path: &Path| folders.iter().any(|folder| path.starts_with(folder));
    let mut changed = Vec::new();
    while changed.is_empty() {
        changed.extend(paths(events.recv()?).into_iter().filter(|path| is_source(path)));
    }
    let start = Instant::now();
    while start.elapsed() < LONGEST_WAIT
        && let Ok(event) = events.recv_timeout(QUIET)
    {
        changed.extend(paths(event));
    }
    Ok(changed.iter().any(|path| folders.contains(path)))
}

struct Session<'a> {
    arguments: &'a Arguments,
    world: Option<World>,
    /// The files that were last compiled.
    last: Option<Project>,
    has_installed: bool,
}

impl Session<'_> {
    fn rebuild(&mut self) -> Result<()> {
        let (start, arguments) = (Instant::now(), &self.arguments.build);
        let project = arguments.target.read()?;
        if self.last.as_ref().is_some_and(|last| last.files == project.files) {
            return Ok(());
        }
        memo::start_build();
        let project = self.last.insert(project);
        let lock = super::lock_file::LockFile::of(project, &arguments.target.project);
        let Some((built, pending)) = build::build(project, lock, arguments)? else {
            terminal::print("Not built; the last good zips stay. Waiting for the next save");
            return Ok(());
        };
        let mut lines = Vec::from_iter(pending.commit(&built, project)?);
        if let Some(world) = &self.world {
            let installed = install::install(world, &built)?;
            if !std::mem::replace(&mut self.has_installed, true) {
                terminal::show(&install::warnings(world, &built));
                lines.extend(installed.places);
            }
            lines.extend(installed.steps);
        }
        let (done, millis) =
            (if self.world.is_some() { "Built and installed" } else { "Built" }, start.elapsed().as_millis());
        terminal::print(format!("\x1b[32m{done}\x1b[0m for Minecraft {} in {millis} ms", built.compiled.version));
        lines.iter().for_each(terminal::print);
        Ok(())
    }
}
