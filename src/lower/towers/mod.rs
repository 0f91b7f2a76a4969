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
mod road;
mod rules;
mod shell;
mod sites;
mod spine;
mod structures;
mod templates;
pub mod walk;
mod words;

pub(crate) use former::{first_release_records, locks_contradict};

use super::{Builder, Context, Output};

pub(crate) fn lower(cx: &Context) -> Output {
    let Some(towers) = &cx.model.towers else { return Output::default() };
    let (mut palettes, mut drawn) = (Vec::new(), None);
    let painted = Builder::run(cx, &towers.span, |builder| {
        palettes.extend(towers.types.iter().map(|tower| palette::Palette::all(builder, tower)));
    });
    let output = painted.join(Builder::run(cx, &towers.span, |builder| {
        let numbers = former::tier_numbers(builder, towers);
        let rules = rules::Rules::new(builder, towers, &numbers);
        let words = words::Words::new(builder, towers);
        let variants = sites::variants(builder, &rules, &palettes);
        functions::lower(builder, &rules, &words, &palettes);
        drawn = Some((rules, words, variants));
    }));
    // Numbers beyond their limits would ask for mazes that cannot be.
    let is_sound = towers.is_sound && !output.report.has_errors();
    let Some((rules, words, variants)) = drawn.filter(|_| is_sound) else { return output };
    output.join(Builder::run(cx, &towers.span, |builder| {
        let (namespace, facts) = (builder.namespace(), cx.facts);
        let shop = pieces::Workshop { rules: &rules, outline: &rules.outline, namespace, facts };
        structures::lower(builder, shop, &words, &variants);
        if towers.generate {
            sites::sets(builder, &towers.sites, &variants);
        }
    }))
}
