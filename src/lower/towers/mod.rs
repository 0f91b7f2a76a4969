//! Maze towers: `[tower.*]` and `[towers]`.
//!
//! A structure starts as a *pad*, to which the game joins a *spine*: the plan of one whole tower, whose jigsaws call
//! for every floor and part by name. All are drawn in neutral blocks, which each type's processor list paints.
//! Markers finish the rest when a player comes near, and run the traps, the shops and the protection.

mod annex;
mod block;
mod body;
mod catalogue;
mod design;
mod fixture;
mod floor;
mod former;
mod functions;
mod grid;
mod keepers;
mod land;
mod mark;
mod maze;
mod obstacles;
mod outline;
mod palette;
mod part;
mod pieces;
mod plan;
mod prove;
pub(super) mod realm;
mod road;
mod rules;
mod shell;
mod sites;
mod spine;
mod structures;
mod templates;
pub mod walk;
mod words;

pub use former::{first_release_records, locks_contradict};
use twinec_report::Diagnostic;

use super::builder::Output;
use super::{Builder, Context};
use crate::spec::Entry;
use crate::spec::towers::{Settings, Site};

pub(super) fn lower(cx: &Context) -> Output {
    let (spec, Some(first)) = (&cx.spec.towers, cx.spec.tower_types.entries.first()) else { return Output::default() };
    let (default_settings, origin) = (Settings::default(), spec.settings.as_ref().map_or(&first.span, |all| &all.span));
    let settings = spec.settings.as_ref().map_or(&default_settings, |settings| &settings.value);
    let default_site = [Entry { id: "overworld".into(), span: origin.clone(), value: Site::default() }];
    let sites = if spec.sites.entries.is_empty() { &default_site[..] } else { &spec.sites.entries };

    let mut palettes = Vec::new();
    let painted = Builder::run(cx, origin, |builder| {
        palettes.extend(cx.spec.tower_types.entries.iter().map(|tower| palette::Palette::all(builder, tower)));
        if spec.tiers.ids().next().is_none() {
            let error = Diagnostic::error(&first.span, "towers need at least one tier");
            builder.report(error.hint("add `[towers.tier.easy]`, and under it `loot = \"chests/simple_dungeon\"`"));
        }
    });
    if spec.tiers.entries.is_empty() {
        return painted;
    }
    let mut resolved = None;
    let output = painted.join(Builder::run(cx, origin, |builder| {
        let numbers = former::tier_numbers(builder);
        let rules = rules::Rules::new(builder, settings, &numbers);
        let words = words::Words::new(builder, &rules);
        let variants = sites::variants(builder, &rules, sites, &palettes);
        functions::lower(builder, &rules, &words, sites, &palettes);
        resolved = Some((rules, words, variants));
    }));
    // Numbers beyond their limits would ask for mazes that cannot be.
    let Some((rules, words, variants)) = resolved.filter(|_| !output.report.has_errors()) else { return output };
    output.join(Builder::run(cx, origin, |builder| {
        let shop = pieces::Workshop {
            rules: &rules,
            outline: &rules.outline,
            namespace: builder.namespace(),
            facts: cx.facts,
        };
        structures::lower(builder, shop, &words, &variants);
        if settings.generate {
            sites::sets(builder, sites, &variants);
        }
    }))
}
