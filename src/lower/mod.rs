//! A spec as a version-neutral pack, one module for each system.

mod actions;
mod advancements;
mod art;
mod blocks;
mod builder;
mod conditions;
mod difficulty;
mod events;
mod formula;
mod items;
pub mod lava;
mod loot;
mod loot_checks;
mod mobs;
mod modifiers;
mod objectives;
mod optimize;
mod ores;
mod powers;
mod raw;
mod recipes;
mod runtime;
mod server;
mod stages;
mod statuses;
mod storage;
mod summon_chains;
mod tags;
mod template;
mod textures;
pub mod towers;
mod vanilla;
mod worn_attributes;

use builder::{Builder, Output};
pub use raw::Rendered;
use rayon::prelude::*;
pub use template::warm_up;
use twinec_game::facts::Facts;
use twinec_game::{Id, Version};
use twinec_report::Report;

use crate::pack::{Pack, Resource};
use crate::spec::tables::title_case;
use crate::spec::{Entry, Lock, Names, Project, Spec, Table};

pub struct Lowered {
    pub pack: Pack,
    pub hand_written: Vec<Rendered>,
    /// What a real server runs before each scenario: an id, and the function's text.
    pub test_reset: (Id, String),
    pub lock: Lock,
}

/// What every system may read.
struct Context<'a> {
    spec: &'a Spec,
    project: &'a Project,
    facts: &'static Facts,
    names: Names<'a>,
    items: items::Catalogue,
}

impl Context<'_> {
    fn id(&self, path: &str) -> Id {
        Id::new(self.names.namespace, path)
    }

    /// Lowers each entry by itself, on any core, and joins the results in order.
    fn each<T: Sync>(&self, table: &Table<T>, lower: impl Fn(&mut Builder, &Entry<T>) + Sync) -> Output {
        self.map_each(table, |builder, entry| lower(builder, entry)).0
    }

    /// Likewise, with what `lower` gives for each.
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

pub fn lower(spec: &Spec, project: &Project, version: Version, report: &mut Report) -> Lowered {
    let facts = version.facts();
    let mut names = Names::new(spec, facts);
    raw::define_names(project, &mut names, facts);
    let mut cx = Context { spec, project, facts, names, items: items::Catalogue::default() };
    let mut lock;
    (cx.items, lock) = items::Catalogue::new(&cx, report);

    // In the order in which their subscriptions run.
    let systems: [fn(&Context) -> Output; _] = [
        items::lower,
        recipes::lower,
        |cx| cx.each(&cx.spec.loot, loot::lower),
        |cx| cx.each(&cx.spec.predicates, conditions::lower),
        tags::lower,
        |cx| cx.each(&cx.spec.advancements, advancements::lower),
        |cx| cx.each(&cx.spec.ores, ores::lower),
        |cx| cx.each(&cx.spec.events, events::lower).switched("events", "Timed and new-entity events"),
        summon_chains::check,
        conditions::lower_groups,
        |cx| difficulty::lower(cx).switched("difficulty", "Growing difficulty"),
        statuses::lower,
        |cx| mobs::lower(cx).switched("mobs", "Mob stats and rules"),
        mobs::endless::lower,
        // After the mobs, since a stage goes by the gear that their rules deal.
        stages::lower,
        |cx| modifiers::lower(cx).switched("modifiers", "Modifiers on dropped gear"),
        blocks::lower,
        storage::lower,
        powers::lower,
        vanilla::lower,
        art::lower_sounds,
        server::updates::lower,
        towers::lower,
        lava::lower,
    ];
    let lower_all = || systems.par_iter().with_max_len(1).map(|lower| lower(&cx)).reduce(Output::default, Output::join);
    let (output, hand_written) = rayon::join(lower_all, || raw::render(&cx, report));
    let settings = Builder::run(&cx, &spec.pack.span, |builder| {
        server::settings::lower(builder, &runtime::Gathered::new(&output.subscriptions));
    });
    let output = output.join(settings);
    let former = Builder::run(&cx, &spec.pack.span, |builder| {
        objectives::lower(builder, &output.subscriptions);
        worn_attributes::lower(builder, &output.records);
    });
    let mut output = output.join(former);
    lava::keep_advancements_out(&cx, &mut output.resources);
    let (mut icon, mut test_reset) = (None, (cx.id("reset"), String::new()));
    let (subscriptions, translations) =
        (std::mem::take(&mut output.subscriptions), std::mem::take(&mut output.translations));
    let all = runtime::Gathered::new(&subscriptions);
    let mut output = output.join(Builder::run(&cx, &spec.pack.span, |builder| {
        runtime::lower(builder, &all);
        server::lower_retired(builder, &all);
        test_reset = runtime::test_reset(builder);
        icon = textures::pack_icon(builder);
        art::lower_languages(builder, &translations);
        if !translations.is_empty() {
            builder.add("en_us", Resource::Language(translations));
        }
    }));
    if spec.pack.optimize != Some(false) {
        optimize::optimize(&cx, &mut output.resources, &hand_written);
    }
    let last = Builder::run(&cx, &spec.pack.span, |builder| {
        server::self_test::lower(builder, &output.resources, &hand_written);
    });
    let output = output.join(last);
    report.extend(output.report);
    lock.extend(output.records);

    let pack = &spec.pack;
    let description =
        pack.description.clone().unwrap_or_else(|| format!("{} {}", pack_name(spec), runtime::version_of(spec)));
    let namespace = cx.names.namespace.into();
    let pack = Pack {
        namespace,
        description,
        icon,
        smithed_id: pack.smithed_id.clone(),
        origin: pack.span.clone(),
        resources: output.resources,
    };
    Lowered { pack, hand_written, test_reset, lock }
}

fn pack_name(spec: &Spec) -> String {
    spec.pack.name.clone().unwrap_or_else(|| title_case(&spec.pack.value.id))
}
