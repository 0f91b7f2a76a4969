//! Each system's entity tags and objectives. A name that ends in `*` stands for all that start like it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TagKind {
    /// The manual shows it, so specs and hand-written functions may look for it.
    Documented,
    /// It stays on players and mobs until the pack is uninstalled.
    Mark,
    /// The system takes it off, or takes away the entity.
    Private,
}

/// What an objective counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criterion {
    Fixed(&'static str),
    /// A `Subscription::Counter` gives it.
    FromSpec,
    /// A trigger that its system adds and removes, so that players see it only while it works.
    Passing,
}

use Criterion::{Fixed, FromSpec, Passing};
use TagKind::{Documented, Mark, Private};

const DUMMY: Criterion = Fixed("dummy");
const TRIGGER: Criterion = Fixed("trigger");
const DEATHS: Criterion = Fixed("deathCount");
const LOGOUTS: Criterion = Criterion::LOGOUTS;

impl Criterion {
    pub(crate) const LOGOUTS: Self = Fixed("minecraft.custom:minecraft.leave_game");
}

type Table<T> = &'static [(T, &'static [&'static str])];

#[rustfmt::skip]
const TAGS: Table<TagKind> = &[
    // The runtime, and the helpers that systems share.
    (Mark, &["joined", "seen", "spared"]),
    (Private, &["active", "blank", "busy", "known", "naming", "new", "old", "own", "placed", "stayed"]),
    // Items.
    (Mark, &["told_of_bases"]),
    (Private, &["mending", "owes.*", "striker"]),
    // Recipes.
    (Mark, &["may_have_plain"]),
    (Private, &["station.*"]),
    // Difficulty.
    (Documented, &["near_home"]),
    (Private, &["has_home"]),
    // Mobs.
    (Documented, &["made"]),
    (Private, &["hits.*", "new_rider"]),
    // Structures.
    (Private, &["becomes.*", "stand_in", "stand_in.*"]),
    // Wild creatures.
    (Private, &["gave_way"]),
    // Stages.
    (Private, &["bait", "bait_in_use", "hunters_mount", "hunting", "letting_go", "sighted", "stage.*", "staged"]),
    // Modifiers.
    (Private, &["wearer", "wore.*", "workpiece"]),
    // Blocks.
    (Documented, &["block", "block.*", "deposit", "kept", "no_drop"]),
    (Private, &[
        "aimed_at", "by_blocks", "double", "extended", "fixture", "guard", "handle", "hard", "loose", "mark", "miner",
        "movable", "moving", "near_blocks", "near_hard", "near_wired", "wired", "on", "part.*", "placing", "powered", "quiet", "retired", "shaded", "shrunk",
        "spawner_note", "stranded", "this_miner", "under_sky", "yields", "chair", "seated", "turns",
        "by_deposits", "hides", "unplaced",
        "far",
    ]),
    // Storage.
    (Private, &[
        "busy_boat", "claimed", "ender", "ender_user", "fitted", "fitter", "holder", "lending", "mirror.*", "opener",
        "page", "page.*", "replaced", "retied", "ridden", "rider", "seat", "showing", "slots", "spilled", "this", "user",
        "view", "view.*", "viewer",
    ]),
    // Powers.
    (Private, &[
        "armed", "attacker", "blasted", "blasting_*", "creature.*", "digger", "head", "landed", "on_arrow", "plain_block",
        "projectile.*", "set_wearer",
    ]),
    (Mark, &["converted"]),
    // Adventure maps, and the actions that came with them.
    (Private, &["map.*"]),
    // Changes to vanilla.
    (Private, &["lay_here", "more_drops"]),
    // The operator's tools.
    (Private, &["selftest", "setting", "tester", "updating"]),
    // The guide.
    (Mark, &["guided"]),
    // Towers.
    (Documented, &["tower", "tower.*"]),
    (Private, &["by_tower"]),
    (Private, &["all_finished"]),
    // Lava.
    (Documented, &["lava", "lava.in"]),
    (Private, &["lava.*"]),
];

#[rustfmt::skip]
const OBJECTIVES: Table<Criterion> = &[
    // The runtime.
    (DUMMY, &["var", "id", "scores_of"]),
    (LOGOUTS, &["away", "left"]),
    // Items.
    (DUMMY, &["charges_until", "held_until", "hit_at", "mended_at", "plain_slots", "ready.*", "struck_at"]),
    (DUMMY, &["grinds_until"]),
    // Recipes.
    (DUMMY, &["station.*"]),
    // Difficulty.
    (DUMMY, &["difficulty"]),
    (DEATHS, &["died"]),
    (Fixed("minecraft.custom:minecraft.time_since_death"), &["alive"]),
    (TRIGGER, &["my_difficulty"]),
    // Statuses, stages and modifiers.
    (DUMMY, &["beat.*", "status.*", "stage", "stage.*", "sum"]),
    (DUMMY, &["only_status"]),
    // Blocks.
    (DUMMY, &["chunk_x", "chunk_y", "chunk_z", "dimension", "fit", "light", "link", "looks", "placer", "pushed", "timer"]),
    (FromSpec, &["mined.*"]),
    // Storage.
    (DUMMY, &["carried", "user", "yaw"]),
    // Powers.
    (DUMMY, &["aim.*", "healing", "hurt_at", "set.*", "set_due"]),
    (DUMMY, &["body_seen"]),
    (FromSpec, &["used.*"]),
    // Adventure maps.
    (DUMMY, &["map.*"]),
    (DEATHS, &["map.deaths"]),
    (TRIGGER, &["map.answer"]),
    // Changes to vanilla.
    (FromSpec, &["broke.*"]),
    (DUMMY, &["looted.*"]),
    // The operator's tools.
    (DUMMY, &["setting_for"]),
    (LOGOUTS, &["setting_left"]),
    (TRIGGER, &["settings", "zone"]),
    // The guide.
    (DUMMY, &["guide_calm"]),
    // Towers.
    (DUMMY, &["tower.*"]),
    // Lava.
    (DUMMY, &["lava", "lava.*"]),
    (LOGOUTS, &["lava.gone"]),
    (DEATHS, &["lava.deaths"]),
    (Fixed("food"), &["lava.food"]),
    (TRIGGER, &["lava_join"]),
    (Passing, &["lava_*"]),
];

/// The fake players of `<pack>.var` that the manual shows.
pub(super) const DOCUMENTED_VARIABLES: [&str; 7] =
    ["sum", "damage", "armor", "personal", "effective", "personal_left", "effective_left"];

/// The storage keys that outlast uninstalling, since they hold what a player is owed.
pub(crate) const LASTING_KEYS: [(&str, &str); 1] = [("views", "owed")];

pub(super) fn is_documented_objective(name: &str) -> bool {
    ["var", "difficulty", "my_difficulty"].contains(&name) || name.starts_with("lava_")
}

struct Index<T> {
    whole: FxHashMap<&'static str, T>,
    starts: Vec<(&'static str, T)>,
}

impl<T: Copy> Index<T> {
    fn new(table: Table<T>) -> Self {
        let all = || table.iter().flat_map(|(value, names)| names.iter().map(|name| (*name, *value)));
        let starts = all().filter_map(|(name, value)| Some((name.strip_suffix('*')?, value)));
        Self { whole: all().collect(), starts: starts.collect() }
    }

    fn get(&self, name: &str) -> Option<T> {
        let family = || self.starts.iter().find(|(start, _)| name.starts_with(start)).map(|(_, value)| *value);
        self.whole.get(name).copied().or_else(family)
    }
}

pub(super) fn tag(name: &str) -> Option<TagKind> {
    static INDEX: LazyLock<Index<TagKind>> = LazyLock::new(|| Index::new(TAGS));
    INDEX.get(name)
}

pub(super) fn objective(name: &str) -> Option<Criterion> {
    static INDEX: LazyLock<Index<Criterion>> = LazyLock::new(|| Index::new(OBJECTIVES));
    INDEX.get(name)
}
