//! The model as a version-neutral pack, one module for each system.

mod actions;
pub(crate) mod advancements;
pub(crate) mod adventure;
pub(crate) mod art;
pub(crate) mod blocks;
mod builder;
pub(crate) mod conditions;
mod costs;
mod dice;
pub(crate) mod difficulty;
pub(crate) mod enchantments;
pub(crate) mod events;
mod formula;
pub(crate) mod guide;
pub(crate) mod items;
pub(crate) mod lava;
pub(crate) mod loot;
pub(crate) mod mobs;
pub(crate) mod modifiers;
mod optimize;
pub(crate) mod ores;
pub(crate) mod paintings;
pub(crate) mod plants;
pub(crate) mod powers;
mod raw;
pub(crate) mod recipes;
mod runtime;
pub(crate) mod server;
pub(crate) mod spawns;
mod stack_sizes;
pub(crate) mod stages;
pub(crate) mod statuses;
pub(crate) mod storage;
pub(crate) mod structures;
mod symbols;
pub(crate) mod tags;
mod template;
mod texts;
pub(crate) mod towers;
pub(crate) mod trades;
pub(crate) mod vanilla;

use std::sync::Arc;

use builder::Builder;
pub(crate) use builder::Output;
pub(crate) use lava::LavaGame;
pub(crate) use modifiers::former::WornAttribute;
pub(crate) use raw::Rendered;
use rayon::prelude::*;
pub(crate) use runtime::Objective;
use rustc_hash::FxHashSet;
use template::values;
pub(crate) use template::warm_up;
use twinec_game::facts::Facts;
use twinec_game::{Id, IdOrTag};
use twinec_report::Report;

use crate::lock::Lock;
use crate::model::{Entry, Model, Table};
use crate::pack::{Pack, Resource};
use crate::project::Project;
use crate::symbols::Symbols;
use crate::systems::{SYSTEMS, System};

pub(crate) struct Lowered {
    pub pack: Pack,
    pub hand_written: Vec<Rendered>,
    /// What a real server runs before each scenario: an id, and the function's text.
    pub test_reset: (Id, String),
    pub lock: Lock,
    pub moved: FxHashSet<String>,
    /// What it costs while nothing happens, in words.
    pub idle: String,
}

/// What every system may read.
pub(crate) struct Context<'a> {
    model: &'a Model,
    project: &'a Project,
    facts: &'static Facts,
    items: items::Catalogue,
    /// The recipes with an ingredient that only the pack's own stations can tell apart.
    moved: FxHashSet<String>,
    narrowed: recipes::Narrowed,
    given: art::Given,
    symbols: Arc<Symbols>,
    /// What every built-in template sees.
    globals: minijinja::Value,
}

impl Context<'_> {
    fn namespace(&self) -> &str {
        self.model.namespace()
    }

    fn id(&self, path: &str) -> Id {
        Id::new(self.namespace(), path)
    }

    /// The game's ids that `member` stands for; a custom item stands for its bases.
    fn members(&self, registry: &str, member: &IdOrTag) -> Vec<Id> {
        let members = self.model.names.members(registry, member);
        if registry != "item" || members.iter().all(Id::is_vanilla) {
            return members;
        }
        members.into_iter().flat_map(|item| self.items.bases(item)).collect()
    }

    /// Lowers each entry by itself, on any core, and joins the results in order.
    fn each<T: Sync>(&self, table: &Table<T>, lower: impl Fn(&mut Builder, &Entry<T>) + Sync) -> Output {
        self.map_each(table, |builder, entry| lower(builder, entry)).0
    }

    /// Lowers each entry by itself, and also gives what `lower` gives for each.
    fn map_each<'t, T: Sync, U: Send>(
        &self,
        table: &'t Table<T>,
        lower: impl Fn(&mut Builder, &'t Entry<T>) -> U + Sync,
    ) -> (Output, Vec<U>) {
        let one = |(output, mut results): (_, Vec<_>), entry: &'t Entry<T>| {
            let output = Builder::run_onto(output, self, &entry.span, |builder| results.push(lower(builder, entry)));
            (output, results)
        };
        let runs: Vec<_> = table.entries.par_iter().with_max_len(256).fold(Default::default, one).collect();
        let (outputs, results): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        (outputs.into_iter().fold(Output::default(), Output::join), results.into_iter().flatten().collect())
    }
}

pub(crate) fn lower(model: &Model, project: &Project, report: &mut Report) -> Lowered {
    let symbols = Arc::new(Symbols::new(model.namespace()));
    let globals = symbols::globals(model.namespace(), &symbols);
    let mut cx = Context {
        model,
        project,
        facts: model.facts,
        items: items::Catalogue::default(),
        moved: FxHashSet::default(),
        narrowed: recipes::Narrowed::default(),
        given: art::Given::default(),
        symbols,
        globals,
    };
    let (pack, mut lock) = (&model.pack, model.lock.clone());
    cx.items = items::Catalogue::new(&cx, &mut lock, report);
    (cx.moved, cx.narrowed) = recipes::moved(&cx);

    let one = |system: &System| match system.switch {
        Some((name, label)) => (system.lower)(&cx).switched(name, label),
        None => (system.lower)(&cx),
    };
    let lower_all = || SYSTEMS.par_iter().with_max_len(1).map(one).reduce(Output::default, Output::join);
    let (output, hand_written) = rayon::join(lower_all, || raw::render(&cx, report));
    let asked = Builder::run(&cx, &pack.span, |builder| {
        let asked = runtime::Gathered::new(&output.subscriptions);
        events::lower_deaths(builder, &asked);
        actions::waits::lower_shared(builder, &asked);
    });
    let output = output.join(asked);
    let reset = Builder::run(&cx, &pack.span, |builder| {
        adventure::reset::lower(builder, &runtime::Gathered::new(&output.subscriptions));
    });
    let output = output.join(reset);
    let settings = Builder::run(&cx, &pack.span, |builder| {
        server::settings::lower(builder, &runtime::Gathered::new(&output.subscriptions));
    });
    let output = output.join(settings);
    let former = Builder::run(&cx, &pack.span, |builder| {
        modifiers::former::lower(builder, &output.records);
    });
    let mut output = output.join(former);
    lava::keep_advancements_out(&cx, &mut output.resources);
    let (mut icon, mut test_reset) = (None, (cx.id("reset"), String::new()));
    let (subscriptions, translations) =
        (std::mem::take(&mut output.subscriptions), std::mem::take(&mut output.translations));
    let (all, mut clocks) = (runtime::Gathered::new(&subscriptions), Vec::new());
    let mut output = output.join(Builder::run(&cx, &pack.span, |builder| {
        clocks = runtime::lower(builder, &all);
        test_reset = runtime::test_reset(builder);
        icon = art::textures::pack_icon(builder);
        art::lower_languages(builder, &translations, &all.wordings);
        if !translations.is_empty() {
            builder.add("en_us", Resource::Language(translations));
        }
    }));
    if pack.optimize {
        optimize::optimize(&cx, &mut output.resources, &hand_written);
    }
    let idle = costs::idle(&cx, &clocks, &output.resources, &hand_written, report);
    costs::warn_of_entries(&cx, report);
    let last = Builder::run(&cx, &pack.span, |builder| {
        server::self_test::lower(builder, &output.resources, &hand_written);
        runtime::check_declared(builder);
    });
    let output = output.join(last);
    report.extend(output.report);
    lock.extend(output.records);

    let pack = Pack {
        namespace: cx.namespace().into(),
        description: pack.description.clone(),
        icon,
        smithed_id: pack.smithed_id.clone(),
        origin: pack.span.clone(),
        resources: output.resources,
    };
    Lowered { pack, hand_written, test_reset, lock, moved: cx.moved, idle }
}
