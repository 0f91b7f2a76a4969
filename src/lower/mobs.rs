//! `[mob.*]`: stat pages, applied once to each new mob.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::builder::Output;
use super::runtime::Subscription;
use super::{Builder, Context};
use crate::game::{Id, IdOrTag, suggest};
use crate::report::{Diagnostic, Span};
use crate::spec::Entry;
use crate::spec::tables::{Condition, Mob};
use crate::spec::values::{Amount, Name, Strings};

/// Short names for the usual stats. Any attribute's own name works too.
const BUILT_IN: [(&str, &str); 5] = [
    ("health", "max_health"),
    ("damage", "attack_damage"),
    ("speed", "movement_speed"),
    ("armor", "armor"),
    ("toughness", "armor_toughness"),
];

/// How many values the one random draw of a roll can take.
const DRAWS: i64 = 1 << 30;

/// What the pages share.
#[derive(Default)]
struct Shared {
    owners: BTreeMap<Id, Span>,
    bases: BTreeSet<i32>,
    modifiers: BTreeSet<(Id, Id)>,
}

pub fn lower(cx: &Context) -> Output {
    let mut shared = Shared::default();
    let pages = cx
        .spec
        .mobs
        .entries
        .iter()
        .map(|page| Builder::run(cx, &page.span, |builder| lower_page(builder, page, &mut shared)));
    let pages = pages.fold(Output::default(), Output::join);
    let stats = cx.each(&cx.spec.stats, |builder, stat| {
        drop(resolve_stat(builder, &Name { value: stat.id.clone(), span: stat.span.clone() }))
    });
    let Some(first) = cx.spec.mobs.entries.first() else { return stats };
    pages.join(stats).join(Builder::run(cx, &first.span, |builder| {
        for base in shared.bases {
            let context = json!({ "draws": DRAWS, "outcomes": binomial_outcomes(base) });
            builder.templated(&format!("internal/binomial/{base}"), "mobs/binomial", context);
        }
        let forget = builder.templated("internal/forget_mob", "mobs/forget", json!({ "modifiers": shared.modifiers }));
        builder.subscribe(Subscription::ForgetEntity(forget));
        builder.subscribe(Subscription::Constant(100));
        builder.subscribe(Subscription::Variable(
            "difficulty".into(),
            cx.spec.pack.difficulty.map_or(100, |percent| percent.0),
        ));
    }))
}

fn lower_page(builder: &mut Builder, page: &Entry<Mob>, shared: &mut Shared) {
    let (types, mobs) = claim_types(builder, page, shared);
    let path = format!("internal/mob/{}", page.id);
    let (mut changes, mut rolls, mut heals) = (Vec::new(), Vec::new(), false);
    for (name, line) in &page.stats {
        let Some((attribute, per_point)) = resolve_stat(builder, name) else { continue };
        if let Some(mob) =
            mobs.iter().find(|mob| builder.cx.facts.entity(mob).base_attribute(attribute.short()).is_none())
        {
            let error = Diagnostic::error(
                &name.span,
                format!("`{}` has no {}", mob.short(), attribute.short().replace('_', " ")),
            );
            builder.report(error.maybe_hint((mobs.len() > 1).then(|| "give it a page of its own".into())));
        }
        heals |= attribute.short() == "max_health";
        let mut describe = |part: &str, amount: Amount, condition: &Option<Condition>| {
            // Mobs in worlds carry these ids, so they must not change.
            let modifier = builder.cx.id(&format!("mob/{}/{part}", name.value));
            shared.modifiers.insert((attribute.clone(), modifier.clone()));
            let condition =
                condition.as_ref().map(|each| builder.predicate_file(&format!("{path}/{}/{part}", name.value), each));
            json!({
                "attribute": attribute,
                "modifier": modifier,
                "value": amount.value.to_string(),
                "operation": amount.operation,
                "condition": condition,
            })
        };
        changes.extend(line.change.map(|change| describe("change", change, &line.change_if)));
        if let Some(base) = line.base {
            let mut roll = describe("roll", per_point, &line.roll_if);
            let cap = line.cap.map_or(base.0, |cap| cap.0);
            (roll["base"], roll["cap"]) = (base.0.into(), cap.into());
            rolls.push(roll);
            shared.bases.insert(base.0);
            builder.subscribe(Subscription::Constant(cap));
        } else if line.cap.is_some() || line.roll_if.is_some() {
            builder.error(&name.span, "`cap` and `roll_if` need a `base` to roll");
        }
        if line.change.is_none() && line.change_if.is_some() {
            builder.error(&name.span, "`change_if` needs a `change`");
        }
    }
    let roll = (!rolls.is_empty()).then(|| {
        let apply = builder.templated(&format!("{path}/apply"), "mobs/apply", json!({ "rolls": rolls }));
        builder.templated(&format!("{path}/roll"), "mobs/roll", json!({ "rolls": rolls, "apply": apply }))
    });
    let function = builder.templated(&path, "mobs/page", json!({ "changes": changes, "roll": roll, "heals": heals }));
    builder.subscribe(Subscription::NewEntity { types, function, is_last: true });
}

/// The page's types as written, and the mobs that they come to.
fn claim_types(builder: &mut Builder, page: &Entry<Mob>, shared: &mut Shared) -> (Vec<IdOrTag>, Vec<Id>) {
    let own_name = Strings(vec![Name { value: page.id.clone(), span: page.span.clone() }]);
    let (mut types, mut mobs) = (Vec::new(), Vec::new());
    for name in if page.types.0.is_empty() { &own_name.0 } else { &page.types.0 } {
        let Some(kind) = builder.take(builder.cx.names.id_or_tag("entity_type", name)) else { continue };
        for mob in builder.cx.members("entity_type", &kind) {
            if !builder.cx.facts.entity(&mob).is_mob() {
                builder.error(&name.span, format!("`{}` is not a mob", mob.short()));
            } else if mobs.contains(&mob) {
                continue;
            } else if let Some(first) = shared.owners.insert(mob.clone(), name.span.clone()) {
                builder.report(
                    Diagnostic::error(&name.span, format!("`{}` is on two pages", mob.short()))
                        .label(&first, "also here"),
                );
            } else {
                mobs.push(mob);
            }
        }
        types.push(kind);
    }
    (types, mobs)
}

/// A stat's attribute, and what one point of it gives.
fn resolve_stat(builder: &mut Builder, name: &Name) -> Option<(Id, Amount)> {
    let (cx, own) = (builder.cx, builder.cx.spec.stats.get(name));
    let built_in = BUILT_IN.iter().find(|(stat, _)| *stat == name.value).map(|(_, attribute)| *attribute);
    let attribute = match own.and_then(|stat| stat.attribute.as_ref()) {
        Some(attribute) => builder.resolve("attribute", attribute)?,
        None => Id::vanilla(built_in.unwrap_or(name)),
    };
    if !cx.facts.has("attribute", &attribute) {
        let usual = || BUILT_IN.map(|(stat, _)| stat).into_iter().chain(["types"]).chain(cx.spec.stats.ids());
        let near = suggest::nearest(name, usual().chain(cx.facts.ids("attribute").map(|id| -> &str { id })));
        let hint = near.map(|near| format!("did you mean `{near}`?"));
        let hint = hint
            .unwrap_or("expected `health`, `damage`, `speed`, `armor`, `toughness`, an attribute or a `[stat]`".into());
        builder.report(Diagnostic::error(&name.span, format!("unknown stat `{}`", name.value)).hint(hint));
        return None;
    }
    // One whole point of speed would be several times a mob's own.
    let is_speed = attribute.short() == "movement_speed";
    let default = if is_speed { Amount { value: 0.01, operation: "add_multiplied_base" } } else { Amount::add(1.0) };
    Some((attribute, own.map_or(default, |stat| stat.per_point)))
}

/// Each number of heads in `tosses`, likeliest first, with the running total of their shares of [`DRAWS`].
fn binomial_outcomes(tosses: i32) -> Vec<(i32, i64)> {
    // Pascal's triangle, halved at each row: additions only, so every machine gets the same floats.
    let mut odds = vec![1.0_f64];
    for _ in 0..tosses {
        odds = [&[0.0], &odds[..], &[0.0]].concat().windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    }
    let mut heads: Vec<_> = (0..=tosses).collect();
    heads.sort_by_key(|heads| (2 * heads - tosses).abs());
    let mut total = 0.0;
    let mut running = |heads: i32| {
        total += odds[heads as usize];
        (heads, (total * DRAWS as f64).round() as i64)
    };
    let mut outcomes: Vec<_> = heads.into_iter().map(&mut running).collect();
    outcomes.dedup_by_key(|(_, total)| *total);
    outcomes
}
