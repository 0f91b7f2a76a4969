//! Runs packs without the game: deterministic, seeded, and from the emitted files alone.
//!
//! Mobs have no AI, and there is no terrain. Whatever else it does not model stops the test as unsupported.
//!
//! ```no_run
//! use twinec_sim::{Data, Files, Version, run_scenario};
//!
//! let packs = [Files::read("my_datapack.zip")?];
//! let data = Data::load(&packs, Version::claimed_by(&packs));
//! for scenario in &data.scenarios {
//!     let result = run_scenario(&data, scenario, 0);
//!     println!("{}: {:?} {}", result.id, result.status, result.message.unwrap_or_default());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod commands;
mod data;
mod geometry;
mod logic;
mod meter;
mod physics;
mod random;
mod run;
mod scenario;
mod select;
mod tick;
mod trace;
mod world;
mod worldgen;

use std::rc::Rc;

pub use data::{Data, Function};
use geometry::Vec3;
use indexmap::IndexSet;
pub use meter::{Counts, Displays};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};
pub use scenario::{DEFAULT_TIMEOUT, LOADING_TICKS, Status, TestResult, run_scenario};
pub use trace::Trace;
pub use twinec_game::Version;
use twinec_game::command::{Clause, FromValue};
use twinec_game::facts::Facts;
pub use twinec_game::files::Files;
use twinec_game::nbt::Nbt;
use twinec_game::structure::Template;
use twinec_game::{Area, Id, IdOrTag};
use world::{DimensionId, EntityId, World};
pub use worldgen::Survey;

/// Why something did not run to its end.
#[derive(Clone, Debug)]
enum Stop {
    /// A command failed as it would in the game, and the function goes on.
    Failed(&'static str),
    /// The command limit was reached, and the rest of this call is dropped.
    Limit,
    Unsupported(String),
    TestFailed(String),
    TestPassed,
}

type Run<T = ()> = Result<T, Stop>;

fn fail<T>(reason: &'static str) -> Run<T> {
    Err(Stop::Failed(reason))
}

fn unsupported<T>(what: impl std::fmt::Display) -> Run<T> {
    Err(Stop::Unsupported(what.to_string()))
}

trait OrFail<T> {
    fn or_fail(self, reason: &'static str) -> Run<T>;
}

impl<T> OrFail<T> for Option<T> {
    fn or_fail(self, reason: &'static str) -> Run<T> {
        self.ok_or(Stop::Failed(reason))
    }
}

trait Need {
    /// An argument that this form of the command always has.
    fn need<'a, T: FromValue<'a>>(&'a self, name: &str) -> Run<T>;
}

impl Need for Clause {
    fn need<'a, T: FromValue<'a>>(&'a self, name: &str) -> Run<T> {
        self.get(name).ok_or_else(|| Stop::Unsupported(format!("this form of <{name}>")))
    }
}

/// Who runs a command, and where.
#[derive(Clone, Copy, Debug)]
struct Source {
    entity: Option<EntityId>,
    dimension: DimensionId,
    pos: Vec3,
    /// Yaw and pitch.
    rotation: [f32; 2],
    is_anchored_at_eyes: bool,
}

type Members = Rc<IndexSet<Id, FxBuildHasher>>;

/// One world with packs loaded in it.
struct Sim<'a> {
    data: &'a Data<'a>,
    facts: &'static Facts,
    world: World,
    disk: world::Disk,
    calls: run::Calls<'a>,
    meter: meter::Meter<'a>,
    /// Only while the scenario itself runs, if it is asked for.
    trace: Option<Trace>,
    /// The test's structure, which `assert entity … inside` looks around.
    test_area: Area,
    seed: u64,
    rng: ChaCha8Rng,
    luck: Option<random::Luck>,
    dice: random::Dice,
    updates: blocks::Updates,
    doubts: Vec<blocks::Doubt>,
    loading: world::Loading,
    /// The boats and shulkers of this tick, which others collide with.
    hard_entities: Vec<EntityId>,
    tags: FxHashMap<(&'static str, Id), Option<Members>>,
    templates: FxHashMap<Id, Rc<Template>>,
}

impl<'a> Sim<'a> {
    fn new(data: &'a Data<'a>, seed: u64) -> Self {
        let world = World::new(data);
        Self {
            data,
            facts: data.index.facts,
            disk: world::Disk::new(&world),
            world,
            calls: run::Calls::default(),
            meter: meter::Meter::new(data),
            trace: None,
            test_area: Area::new(geometry::block_at(world::ORIGIN), geometry::block_at(world::ORIGIN)),
            seed,
            rng: ChaCha8Rng::seed_from_u64(seed),
            luck: None,
            dice: random::Dice::new(seed),
            updates: blocks::Updates::default(),
            doubts: Vec::new(),
            loading: world::Loading::default(),
            hard_entities: Vec::new(),
            tags: FxHashMap::default(),
            templates: FxHashMap::default(),
        }
    }

    fn tag(&mut self, registry: &'static str, tag: &Id) -> Option<Members> {
        let index = &self.data.index;
        self.tags.entry((registry, tag.clone())).or_insert_with(|| index.members(registry, tag).map(Rc::new)).clone()
    }

    fn is_tagged(&mut self, registry: &'static str, tag: &str, id: &Id) -> bool {
        self.tag(registry, &Id::vanilla(tag)).is_some_and(|members| members.contains(id))
    }

    fn is_among(&mut self, registry: &'static str, set: &IdOrTag, id: &Id) -> bool {
        match set {
            IdOrTag::Id(only) => only == id,
            IdOrTag::Tag(tag) => self.tag(registry, tag).is_some_and(|members| members.contains(id)),
        }
    }

    /// For a set as JSON writes it: an id, a `#tag`, or a list of ids.
    fn is_in_set(&mut self, registry: &'static str, set: &Nbt, id: &Id) -> bool {
        set.one_or_many()
            .iter()
            .filter_map(|each| IdOrTag::parse(each.as_str()?))
            .any(|each| self.is_among(registry, &each, id))
    }

    fn set_members(&mut self, registry: &'static str, set: &Nbt) -> Vec<Id> {
        let listed = set.one_or_many().iter().filter_map(|each| IdOrTag::parse(each.as_str()?));
        let expand = |each| match each {
            IdOrTag::Id(id) => vec![id],
            IdOrTag::Tag(tag) => {
                self.tag(registry, &tag).map(|members| members.iter().cloned().collect()).unwrap_or_default()
            }
        };
        listed.flat_map(expand).collect()
    }
}
