//! `[rule.*]`: a line for each roll of the chance, which calls what the rule does.

use indexmap::IndexMap;
use serde_json::json;
use twinec_game::Id;
use twinec_report::Diagnostic;

use super::pages::{Page, require, resolve_stat};
use super::{Modifiers, gear, new_mobs};
use crate::lower::Builder;
use crate::lower::actions::{Actor, Setting};
use crate::pack::{EntityTest, Line, LootChange, Predicate, Resource, Trigger};
use crate::spec::Entry;
use crate::spec::tables::{Rule, Slot};
use crate::spec::values::Name;

const ANY_GROUP: &str = "internal/any_group";

pub struct Lowered<'a> {
    pub entry: &'a Entry<Rule>,
    pub mobs: Vec<Id>,
    /// The tests for its group and tag, which are made once for a run of rules that share them.
    gate: String,
    lines: Vec<Line>,
}

pub fn lower<'a>(builder: &mut Builder<'a>, pages: &[Page], modifiers: &mut Modifiers) -> Vec<Lowered<'a>> {
    let (cx, mut issued) = (builder.cx, gear::Issued::default());
    let paged: Vec<_> = pages.iter().flat_map(|page| page.mobs.clone()).collect();
    let groups: Vec<_> =
        cx.spec.groups.entries.iter().map(|group| Predicate::Named(cx.id(&format!("group/{}", group.id)))).collect();
    if !groups.is_empty() {
        builder.add(ANY_GROUP, Resource::Predicate(Predicate::Any(groups)));
    }
    let rule = |entry: &'a Entry<Rule>| {
        builder.within(&entry.span, |builder| {
            let mobs = if entry.mobs.0.is_empty() { paged.clone() } else { builder.mobs_among(&entry.mobs) };
            if let Some(mob) = mobs.iter().find(|mob| !paged.contains(mob)) {
                let error = Diagnostic::error(&entry.mobs.0[0].span, format!("`{}` has no page", mob.short()));
                builder.report(error.hint(format!("add `[mob.{}]`, which may be empty", mob.short())));
            }
            let group = entry.group.as_ref().and_then(|name| builder.group(name));
            let tag =
                entry.tagged.as_ref().map(|tag| format!(" if entity @s[tag={}.{}]", builder.namespace(), tag.value));
            let data = entry.data.as_ref().map(|path| format!(" if data entity @s {}", path.trim().replace('\n', " ")));
            let gate = [tag, group.map(|group| format!(" if predicate {group}")), data].into_iter().flatten().collect();
            let lines = lower_rule(builder, entry, &mobs, modifiers, &mut issued);
            Lowered { entry, mobs, gate, lines }
        })
    };
    cx.spec.rules.entries.iter().map(rule).collect()
}

/// One mob's rules, with its page's fixed `changes` after the replacements. `runs` holds the functions made so far.
pub fn lines_for(
    builder: &mut Builder,
    rules: &[Lowered],
    mob: &Id,
    changes: &[Line],
    runs: &mut IndexMap<Vec<String>, Id>,
) -> Vec<Line> {
    let (first, rest): (Vec<_>, Vec<_>) =
        rules.iter().filter(|rule| rule.mobs.contains(mob)).partition(|rule| rule.entry.replace.is_some());
    let gated = |gate: &str, line: &Line| Line {
        text: if gate.is_empty() { line.text.clone() } else { format!("execute{gate} run {}", line.text) },
        ..line.clone()
    };
    let mut lines: Vec<_> =
        first.iter().flat_map(|rule| rule.lines.iter().map(|line| gated(&rule.gate, line))).collect();
    lines.extend_from_slice(changes);
    let mut shared = |builder: &mut Builder, run: &[&Lowered], name: &str, body: Vec<Line>| {
        let path = format!("internal/rule/{}/{name}/{}", run[0].entry.id, mob.path());
        let key = run.iter().map(|rule| rule.entry.id.clone()).chain([name.into()]).collect();
        let function = runs.entry(key).or_insert_with(|| builder.function(&path, body));
        Line { text: format!("function {function}"), origin: run[0].entry.span.clone() }
    };
    for section in rest.chunk_by(|a, b| a.entry.group.is_some() == b.entry.group.is_some()) {
        let mut part = Vec::new();
        for run in section.chunk_by(|a, b| a.gate == b.gate) {
            let body: Vec<_> = run.iter().flat_map(|rule| rule.lines.clone()).collect();
            match &body[..] {
                _ if run[0].gate.is_empty() => part.extend(body),
                [only] => part.push(gated(&run[0].gate, only)),
                _ => part.push(gated(&run[0].gate, &shared(builder, run, "from", body))),
            }
        }
        // Most of a world is in no group, and there one test stands for all.
        if section[0].entry.group.is_some() && part.len() > 2 {
            let gate = format!(" if predicate {}", builder.cx.id(ANY_GROUP));
            part = vec![gated(&gate, &shared(builder, section, "groups", part))];
        }
        lines.extend(part);
    }
    lines
}

fn lower_rule(
    builder: &mut Builder,
    rule: &Entry<Rule>,
    mobs: &[Id],
    modifiers: &mut Modifiers,
    issued: &mut gear::Issued,
) -> Vec<Line> {
    let path = format!("internal/rule/{}", rule.id);
    let mut tests = Vec::new();
    if rule.bring.is_some() || rule.replace.is_some() {
        tests.push(builder.tagged("made").is(false));
    }
    tests.extend(rule.condition.as_ref().map(|condition| builder.predicate(condition)));
    tests.extend(rule.chance.map(|odds| builder.chance(odds)));
    let (items, shared) = (builder.item_tests(&rule.items), changes(builder, rule, mobs, &path, modifiers));
    let enchantments = rule.enchant.iter().filter_map(|(name, levels)| {
        Some(LootChange::Enchant(builder.resolve("enchantment", name)?, levels.min..=levels.max))
    });
    let enchantments: Vec<_> = enchantments.collect();
    let enchant = (!enchantments.is_empty()).then(|| builder.add(&path, Resource::ItemModifier(enchantments)));
    let mut lines = Vec::new();
    for slot in if rule.slots.is_empty() { &[Slot::Mainhand] } else { &rule.slots[..] } {
        let mut body: Vec<_> = rule.equip.iter().filter_map(|name| issued.equip(builder, name, *slot)).collect();
        let drops = rule.drops.map(|chance| gear::set_drop_chance(*slot, chance));
        let enchant = enchant.as_ref().map(|modifier| format!("item modify entity @s {} {modifier}", slot.argument()));
        body.extend(enchant.into_iter().chain(drops).map(|text| builder.line(text)));
        body.extend(shared.clone());
        let has_names =
            !(rule.stats.is_empty() && rule.effects.is_empty() && rule.enchant.is_empty() && rule.actions.0.is_empty());
        if body.is_empty() && rule.equip.is_none() && !has_names {
            builder.error(&rule.span, "this rule does nothing");
        }
        let holds = items.iter().map(|item| Predicate::Entity(EntityTest::Equipped(slot.name(), item.clone())));
        let tests: Vec<_> =
            (!items.is_empty()).then(|| Predicate::any(holds.collect())).into_iter().chain(tests.clone()).collect();
        let path = if rule.slots.len() > 1 { format!("{path}/{}", slot.name()) } else { path.clone() };
        if rule.replace.is_some() {
            let function = builder.function(&format!("{path}/replace"), body);
            body = vec![builder.line(format!("return run function {function}"))];
        }
        let line = builder.guarded(&path, (!tests.is_empty()).then(|| Predicate::all(tests)), body);
        lines.extend(std::iter::repeat_n(line, rule.times.map_or(1, |times| times.0 as usize)).flatten());
    }
    lines
}

/// What a rule does that has nothing to do with a slot.
fn changes(builder: &mut Builder, rule: &Entry<Rule>, mobs: &[Id], path: &str, modifiers: &mut Modifiers) -> Vec<Line> {
    let (cx, mut lines) = (builder.cx, Vec::new());
    let mut add = |name: &Name, text: String| lines.push(Line { text, origin: name.span.clone() });
    for (stat, amount) in &rule.stats {
        let Some((attribute, _)) = resolve_stat(builder, stat) else { continue };
        // A rule for all mobs passes over those that lack the stat.
        require(builder, if rule.mobs.0.is_empty() { &[] } else { mobs }, stat, &attribute);
        let modifier = cx.id(&format!("rule/{}", rule.id));
        add(stat, format!("attribute @s {attribute} modifier add {modifier} {} {}", amount.value, amount.operation));
        modifiers.insert((attribute, modifier));
    }
    for (stat, change) in &rule.rolls {
        for (verb, part, n) in [("set", "base", change.base), ("set", "cap", change.cap), ("add", "base", change.more)]
        {
            let score = builder.variable(&format!("{part}.{}", stat.value));
            n.into_iter().for_each(|n| add(stat, format!("scoreboard players {verb} {score} {}", n.0)));
        }
    }
    for (name, level) in &rule.effects {
        let effect = builder.resolve("mob_effect", name);
        effect.into_iter().for_each(|effect| add(name, format!("effect give @s {effect} infinite {}", level.0 - 1)));
    }
    rule.nbt.iter().for_each(|nbt| add(nbt, format!("data merge entity @s {}", nbt.trim().replace('\n', " "))));
    if let Some(most) = &rule.grow_to {
        let is_cube = |mob: &Id| builder.cx.facts.entity(mob).is_cube;
        if !mobs.iter().all(is_cube) && !mobs.iter().all(|mob| mob.short() == "phantom") {
            builder.error(&most.span, "`grow_to` is for slimes and magma cubes, or for phantoms");
        }
        let grow = builder.templated(
            &format!("{path}/grow"),
            "mobs/grow",
            json!({ "most": most.0, "is_cube": mobs.iter().all(is_cube) }),
        );
        lines.push(builder.line(format!("function {grow}")));
    }
    if let Some(actions) = builder.actions(&format!("{path}/on_hit"), &rule.on_hit.0, Setting::of(Actor::Victim)) {
        let tag = format!("{}.hits.{}", builder.namespace(), rule.id.replace('/', "."));
        lines.push(builder.line(format!("tag @s add {tag}")));
        builder.listen(
            &format!("{path}/hit"),
            "mobs/hit",
            Trigger::HitBy(EntityTest::Tagged(tag)),
            json!({ "actions": actions }),
        );
    }
    lines.extend(builder.action_lines(&format!("{path}/do"), &rule.actions.0, Setting::of(Actor::Mob)));
    for (name, made) in [("bring", &rule.bring), ("replace", &rule.replace)] {
        made.iter().for_each(|made| lines.extend(new_mobs::summon(builder, &format!("{path}/{name}"), made, mobs)));
    }
    rule.replace.iter().for_each(|_| lines.extend(builder.render("mobs/vanish", json!({}))));
    lines
}
