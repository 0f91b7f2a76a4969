//! `[rule.*]`: a line for each roll of the chance, which calls what the rule does.

use indexmap::IndexMap;
use twinec_game::Id;

use super::{Modifiers, gear, new_mobs};
use crate::lower::actions::Setting;
use crate::lower::{Builder, values};
use crate::model::Entry;
use crate::model::mobs::Rule;
use crate::pack::{Command, EntityTest, Line, LootChange, Predicate, Resource, Selector, Stage, Test, Trigger};

const ANY_GROUP: &str = "internal/any_group";

pub(super) struct Lowered<'a> {
    entry: &'a Entry<Rule>,
    /// The tests for its tag, group and data, which are made once for a run of rules that share them.
    gate: Vec<Stage>,
    lines: Vec<Line>,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, modifiers: &mut Modifiers) -> Vec<Lowered<'a>> {
    let (cx, mut issued) = (builder.cx, gear::Issued::default());
    let groups: Vec<_> = cx.model.groups.entries.iter().map(|group| Predicate::Named(cx.group(&group.id))).collect();
    if !groups.is_empty() {
        builder.add(ANY_GROUP, Resource::Predicate(Predicate::Any(groups)));
    }
    let rule = |entry: &'a Entry<Rule>| {
        let tests = [
            entry.tagged.as_ref().map(|word| Test::Entity(Selector::itself().with("tag", cx.user_tag(word)))),
            entry.group.as_ref().map(|group| Test::Predicate(cx.group(group))),
            entry.data.clone().map(Test::Data),
        ];
        let lines = builder.within(&entry.span, |builder| lower_rule(builder, entry, modifiers, &mut issued));
        Lowered { entry, gate: tests.into_iter().flatten().map(Stage::If).collect(), lines }
    };
    cx.model.mobs.rules.entries.iter().map(rule).collect()
}

/// One mob's rules, with its page's fixed `changes` after the replacements. `runs` holds the functions made so far.
pub(super) fn lines_for(
    builder: &mut Builder,
    rules: &[Lowered],
    mob: &Id,
    changes: &[Line],
    runs: &mut IndexMap<Vec<String>, Id>,
) -> Vec<Line> {
    let (first, rest): (Vec<_>, Vec<_>) =
        rules.iter().filter(|rule| rule.entry.mobs.contains(mob)).partition(|rule| rule.entry.replace.is_some());
    let mut lines: Vec<_> =
        first.iter().flat_map(|rule| rule.lines.iter().map(|line| line.clone().after(rule.gate.clone()))).collect();
    lines.extend_from_slice(changes);
    let mut shared = |builder: &mut Builder, run: &[&Lowered], name: &str, body: Vec<Line>| {
        let path = format!("internal/rule/{}/{name}/{}", run[0].entry.id, mob.short().replace(':', "/"));
        let key = run.iter().map(|rule| rule.entry.id.clone()).chain([name.into()]).collect();
        Line::new(Command::call(runs.entry(key).or_insert_with(|| builder.function(&path, body))), &run[0].entry.span)
    };
    for section in rest.chunk_by(|a, b| a.entry.group.is_some() == b.entry.group.is_some()) {
        let mut part = Vec::new();
        for run in section.chunk_by(|a, b| a.gate == b.gate) {
            let (gate, body) = (run[0].gate.clone(), Vec::from_iter(run.iter().flat_map(|rule| rule.lines.clone())));
            match &body[..] {
                _ if gate.is_empty() => part.extend(body),
                [only] => part.push(only.clone().after(gate)),
                _ => part.push(shared(builder, run, "from", body).after(gate)),
            }
        }
        // Most of a world is in no group, and there one test stands for all.
        if section[0].entry.group.is_some() && part.len() > 2 {
            part = vec![shared(builder, section, "groups", part).when(Test::Predicate(builder.cx.id(ANY_GROUP)))];
        }
        lines.extend(part);
    }
    lines
}

fn lower_rule(
    builder: &mut Builder,
    rule: &Entry<Rule>,
    modifiers: &mut Modifiers,
    issued: &mut gear::Issued,
) -> Vec<Line> {
    let (cx, path) = (builder.cx, format!("internal/rule/{}", rule.id));
    let tests = [
        (rule.bring.is_some() || rule.replace.is_some()).then(|| cx.tagged("made").is(false)),
        rule.condition.as_ref().map(|condition| cx.predicate(condition)),
        (!rule.chance.is_certain()).then(|| cx.chance(rule.chance)),
    ];
    let shared = changes(builder, rule, &path, modifiers);
    let enchantments: Vec<_> =
        rule.enchant.iter().map(|(id, levels)| LootChange::Enchant(id.value.clone(), levels.clone())).collect();
    let enchant = (!enchantments.is_empty()).then(|| builder.add(&path, Resource::ItemModifier(enchantments)));
    let mut lines = Vec::new();
    for slot in rule.slots.iter().copied() {
        let path = if rule.slots.len() > 1 { format!("{path}/{}", slot.name()) } else { path.clone() };
        let mut body: Vec<_> = rule.equip.iter().filter_map(|equip| issued.equip(builder, equip, slot)).collect();
        body.extend(enchant.as_ref().map(|modifier| builder.line(Command::modify_slot(&slot.argument(), modifier))));
        body.extend(rule.drops.into_iter().flat_map(|chance| gear::set_drop_chance(builder, &path, slot, chance)));
        body.extend(shared.clone());
        if rule.replace.is_some() {
            let function = builder.function(&format!("{path}/replace"), body);
            body = vec![builder.line(Command::call(&function).returned())];
        }
        let holds = rule.items.iter().map(|item| Predicate::Entity(EntityTest::Equipped(slot.name(), item.into())));
        let holds = (!rule.items.is_empty()).then(|| Predicate::any(holds.collect()));
        let tests: Vec<_> = holds.into_iter().chain(tests.iter().flatten().cloned()).collect();
        let line = builder.guarded(&path, (!tests.is_empty()).then(|| Predicate::all(tests)), body);
        lines.extend(std::iter::repeat_n(line, rule.times as usize).flatten());
    }
    lines
}

/// What a rule does that has nothing to do with a slot.
fn changes(builder: &mut Builder, rule: &Entry<Rule>, path: &str, modifiers: &mut Modifiers) -> Vec<Line> {
    let (cx, mut lines) = (builder.cx, Vec::new());
    for (stat, amount) in &rule.stats {
        let modifier = cx.id(&format!("rule/{}", rule.id));
        lines.push(Line::new(Command::add_modifier(&stat.attribute, &modifier, *amount), &stat.name.span));
        modifiers.insert((stat.attribute.clone(), modifier));
    }
    for (stat, change) in &rule.rolls {
        let [base, cap] = ["base", "cap"].map(|part| cx.variable(&format!("{part}.{}", stat.value)));
        let more = (change.more.0 > 0).then(|| base.add(change.more.0));
        let commands = [change.base.map(|n| base.set(n.0)), change.cap.map(|n| cap.set(n.0)), more];
        lines.extend(commands.into_iter().flatten().map(|command| Line::new(command, &stat.span)));
    }
    lines.extend(
        rule.effects
            .iter()
            .map(|(id, level)| Line::new(Command::effect(id, "infinite", &(level - 1).to_string()), &id.span)),
    );
    lines.extend(rule.nbt.iter().map(|nbt| Line::new(Command::merge_data(&nbt.value), &nbt.span)));
    if let Some(most) = rule.grow_to {
        let is_cube = rule.mobs.iter().all(|mob| cx.facts.entity(&cx.model.names.body(mob)).is_cube);
        let grow = builder.templated(&format!("{path}/grow"), "mobs/grow", values! { most, is_cube });
        lines.push(builder.line(Command::call(&grow)));
    }
    if let Some(actions) = builder.actions(&format!("{path}/on_hit"), &rule.on_hit) {
        let tag = cx.entity_tag(&format!("hits.{}", rule.id.replace('/', ".")));
        lines.push(builder.line(Command::add_tag(&tag)));
        builder.listen(
            &format!("{path}/hit"),
            "mobs/hit",
            Trigger::HitBy(EntityTest::Tagged(tag)),
            values! { actions },
        );
    }
    lines.extend(builder.action_lines(Setting::default(), &format!("{path}/do"), &rule.actions));
    for (name, made) in [("bring", &rule.bring), ("replace", &rule.replace)] {
        made.iter().for_each(|it| lines.extend(new_mobs::summon(builder, &format!("{path}/{name}"), it, &rule.mobs)));
    }
    rule.replace.iter().for_each(|_| lines.extend(builder.render("mobs/vanish", ())));
    lines
}
