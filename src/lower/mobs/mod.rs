//! What happens once to each new mob. Mobs with the same page, terms and rules share one function, which holds
//! nothing that they do not need.

mod checks;
pub mod endless;
mod gear;
mod new_mobs;
pub mod newborn;
mod pages;
mod rules;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::json;
use twinec_game::{Id, IdOrTag};

use super::builder::Output;
use super::runtime::Subscription;
use super::{Builder, Context, difficulty};
use crate::pack::Line;
use crate::spec::values::Strings;

/// The attribute modifiers that mobs are given, which uninstalling takes away.
type Modifiers = BTreeSet<(Id, Id)>;

pub fn lower(cx: &Context) -> Output {
    let spec = cx.spec;
    let stats = cx.each(&spec.stats, pages::check_stat).join(checks::gear_is_used(cx));
    let spans = spec.mobs.entries.iter().map(|page| &page.span).chain(spec.rules.entries.iter().map(|rule| &rule.span));
    let Some(first) = spans.chain(spec.terms.entries.iter().map(|term| &term.span)).next() else { return stats };
    stats.join(Builder::run(cx, first, |builder| {
        let mut modifiers = Modifiers::new();
        let pages = pages::lower(builder, &mut modifiers);
        let rules = rules::lower(builder, &pages, &mut modifiers);
        checks::check(builder, &pages, &rules);
        let difficulty = spec.difficulty.as_ref().map(|table| difficulty::lower_mobs(builder, table));
        for term in spec.terms.entries.iter().filter(|_| difficulty.is_none()) {
            builder.error(&term.span, "a term needs a `[difficulty]` table with a `mob` formula");
        }

        let (mut alike, mut runs) = (IndexMap::<Vec<String>, (Vec<Line>, Vec<IdOrTag>)>::new(), IndexMap::new());
        for (page, mob) in pages.iter().flat_map(|page| page.mobs.iter().map(move |mob| (page, mob))) {
            let mut lines = page.start.clone();
            match &difficulty {
                Some(difficulty) => {
                    let terms =
                        difficulty.terms.iter().filter(|(mobs, _)| mobs.as_ref().is_none_or(|mobs| mobs.contains(mob)));
                    lines.extend(difficulty.start.iter().cloned().chain(terms.map(|(_, line)| line.clone())));
                    lines.push(builder.line(format!("function {}", difficulty.finish)));
                }
                None => lines.extend(builder.render("mobs/constant", json!({}))),
            }
            lines.extend(rules::lines_for(builder, &rules, mob, &page.changes, &mut runs));
            lines.extend(page.finish.clone());
            let key = lines.iter().map(|line| line.text.clone()).collect();
            alike.entry(key).or_insert((lines, Vec::new())).1.push(IdOrTag::Id(mob.clone()));
        }
        let (mut handlers, mut all) = (Vec::new(), Vec::new());
        for (lines, types) in alike.into_values() {
            let path = format!("internal/mob/{}", types[0].id().path());
            all.extend(types.clone());
            handlers
                .push(json!({ "type": builder.entity_type(&path, types), "function": builder.function(&path, lines) }));
        }
        let function = builder.templated("internal/mob", "mobs/dispatch", json!({ "handlers": handlers }));
        let forget = builder.templated("internal/forget_mob", "mobs/forget", json!({ "modifiers": modifiers }));
        builder.subscribe(Subscription::NewEntity { types: all, function });
        builder.subscribe(Subscription::ForgetEntity(forget));
        builder.subscribe(Subscription::Objective("difficulty".into()));
        if difficulty.is_none() {
            builder.subscribe(Subscription::Variable(
                "difficulty".into(),
                spec.pack.difficulty.map_or(100, |percent| percent.0),
            ));
        }
    }))
}

impl Builder<'_> {
    /// The entity types that these names and tags come to.
    pub(super) fn mobs_among(&mut self, names: &Strings) -> Vec<Id> {
        self.resolve_all("entity_type", names).iter().flat_map(|each| self.cx.members("entity_type", each)).collect()
    }
}
