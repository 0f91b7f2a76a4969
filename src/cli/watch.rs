//! `twinec watch`

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{env, path};

use anyhow::{Context, Result};
use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};
use twinec_common::memo;
use twinec_game::files::disk;

use super::lock_file::LockFile;
use super::world::World;
use super::{build, inputs, install, terminal};
use crate::project::Project;

/// An editor's save is several events in a row; it is over when this long passes without one.
const QUIET: Duration = Duration::from_millis(10);
/// A stream of events that never pauses must not put off the build for ever.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const POLL_EVERY: Duration = Duration::from_millis(500);
/// In a large project the pause between two looks is this many times as long as a look.
const REST_PER_LOOK: u32 = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec watch                        Keep out/ up to date
  twinec watch --install \"My World\"   Save a file, then /reload in the game")]
pub(super) struct Arguments {
    #[command(flatten)]
    build: build::Arguments,
    /// Put each good build in this world, as `install` does
    #[arg(long, value_name = "WORLD")]
    install: Option<PathBuf>,
    /// Compare the files' contents twice a second, for drives that report neither changes nor exact times
    #[arg(long)]
    poll: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let target = &arguments.build.target;
    let world = arguments.install.as_deref().map(World::find).transpose()?;
    // A wrong folder is worth stopping for; later it is only an error to survive.
    target.read()?;
    let (here, mut lookout) = (env::current_dir()?, Lookout::new(arguments)?);
    lookout.subscribe().unwrap_or_else(|error| terminal::show_error(&error));
    let mut session = Session { arguments, world, last: None, has_installed: false };
    terminal::print(format!("Watching {}; stop with Ctrl+C", dunce::canonicalize(&target.project)?.display()));
    loop {
        // The folder that the process is in may have been deleted and made again.
        let _ = env::set_current_dir(&here);
        let stamp = lookout.stamp();
        if let Err(error) = session.rebuild() {
            session.last = None;
            terminal::show_error(&error);
        }
        if lookout.wait_for_change(stamp) == Change::Folders {
            lookout.subscribe().unwrap_or_else(|error| terminal::show_error(&error));
        }
    }
}

#[derive(PartialEq)]
enum Change {
    Files,
    /// What is watched may have come or gone, as when Git changes branch.
    Folders,
}

/// The system's events come at once, but miss a link's target and a folder that is made again. A look at the files'
/// times misses neither.
struct Lookout {
    root: PathBuf,
    /// The packs of `--merge-resources`.
    others: Vec<PathBuf>,
    is_polling: bool,
    /// With the folders as its events name them.
    watcher: Option<(Box<dyn Watcher>, [PathBuf; 4])>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
}

impl Lookout {
    fn new(arguments: &Arguments) -> Result<Self> {
        let (root, (sender, events)) = (path::absolute(&arguments.build.target.project)?, channel());
        let others = arguments.build.merge_resources.iter().map(path::absolute).collect::<Result<_, _>>()?;
        Ok(Self { root, others, is_polling: arguments.poll, watcher: None, sender, events })
    }

    fn subscribe(&mut self) -> Result<()> {
        self.watcher = None;
        let Ok(root) = self.root.canonicalize() else { return Ok(()) };
        let polling = Config::default().with_poll_interval(POLL_EVERY).with_compare_contents(true);
        let mut watcher: Box<dyn Watcher> = match self.is_polling {
            true => Box::new(PollWatcher::new(self.sender.clone(), polling)?),
            false => Box::new(RecommendedWatcher::new(self.sender.clone(), Config::default())?),
        };
        let (folders, refused) =
            (folders_of(&root), || format!("cannot watch `{}`, so a save takes longer to notice", root.display()));
        watcher.watch(&root, RecursiveMode::NonRecursive).with_context(refused)?;
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive).with_context(refused)?;
        }
        self.watcher = Some((watcher, folders));
        Ok(())
    }

    fn stamp(&self) -> u64 {
        disk::stamp(&[&folders_of(&self.root)[..], &self.others].concat())
    }

    fn wait_for_change(&self, stamp: u64) -> Change {
        let folders = self.watcher.as_ref().map_or(&[][..], |(_, folders)| folders);
        let paths = |event: notify::Result<Event>| match event {
            // Our own reading makes these.
            Ok(Event { kind: EventKind::Access(_), .. }) => Vec::new(),
            Ok(event) if !event.need_rescan() => event.paths,
            _ => folders.to_vec(),
        };
        let is_source = |path: &PathBuf| folders.iter().any(|folder| path.starts_with(folder));
        let (mut changed, mut next_look) = (Vec::new(), Instant::now() + POLL_EVERY);
        while changed.is_empty() {
            let now = Instant::now();
            if now < next_look {
                changed.extend(self.events.recv_timeout(next_look - now).into_iter().flat_map(paths).filter(is_source));
            } else if self.stamp() == stamp {
                next_look = Instant::now() + POLL_EVERY.max(now.elapsed() * REST_PER_LOOK);
            } else {
                return Change::Folders;
            }
        }
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            changed.extend(paths(event));
        }
        if changed.iter().any(|path| folders.contains(path)) { Change::Folders } else { Change::Files }
    }
}

fn folders_of(root: &Path) -> [PathBuf; 4] {
    inputs::FOLDERS.map(|name| disk::subfolder(root, name))
}

struct Session<'a> {
    arguments: &'a Arguments,
    world: Option<World>,
    /// The files that were last compiled, and the stamp of the packs that were merged in.
    last: Option<(Project, u64)>,
    has_installed: bool,
}

impl Session<'_> {
    fn rebuild(&mut self) -> Result<()> {
        let (start, arguments) = (Instant::now(), &self.arguments.build);
        let (project, others) = (arguments.target.read()?, disk::stamp(&arguments.merge_resources));
        if self.last.as_ref().is_some_and(|last| last.0.files == project.files && last.1 == others) {
            return Ok(());
        }
        memo::start_build();
        // A build puts the lock that it writes in these files too, so that change needs no second build.
        let (project, _) = self.last.insert((project, others));
        let lock = LockFile::of(project, &arguments.target.project);
        // Freeing its files can wait until the build is announced.
        let built;
        let outcome = match &self.world {
            Some(world) => install::install(world, project, lock, arguments, false)?.map(|done| {
                let mut lines = Vec::from_iter(done.lock_note);
                if !std::mem::replace(&mut self.has_installed, true) {
                    terminal::show(&done.warnings);
                    lines.extend(done.places);
                }
                ("Built and installed", done.games, [lines, done.steps].concat())
            }),
            None => match build::build(project, lock, arguments)? {
                Some((new, pending)) => {
                    built = new;
                    Some(("Built", built.release.games(), Vec::from_iter(pending.commit(&built, project)?)))
                }
                None => None,
            },
        };
        let Some((done, games, lines)) = outcome else {
            terminal::print("Not built; the last good zips stay. Waiting for the next save");
            return Ok(());
        };
        terminal::print(format!("\x1b[32m{done}\x1b[0m for Minecraft {games} in {} ms", start.elapsed().as_millis()));
        lines.iter().for_each(terminal::print);
        Ok(())
    }
}
