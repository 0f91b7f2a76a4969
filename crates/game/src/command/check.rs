//! What can be known about a command once it parses: the shape of its NBT, and the ids that it uses.

use std::ops::Range;

use super::{Argument, BlockInput, Clause, Command, ComponentTest, Filter, Holder, ItemInput, Selector, Value};
use crate::block::block_entity_type;
use crate::facts::Facts;
use crate::nbt::Nbt;
use crate::schema::{Findings, Key};
use crate::{Id, IdOrTag};

#[derive(Clone, Debug)]
pub struct Issue {
    /// Whether the game refuses the whole line; if not, it ignores this part.
    pub refused: bool,
    pub message: String,
    pub hint: Option<String>,
    pub range: Range<usize>,
}

/// An id that something must define.
#[derive(Clone, Debug)]
pub struct Use {
    pub registry: String,
    pub target: IdOrTag,
    pub range: Range<usize>,
    /// Whether the game skips it if nothing defines it.
    pub is_lenient: bool,
}

impl Command {
    /// `text` is what the command was parsed from.
    pub fn check(&self, text: &str, facts: &Facts) -> (Vec<Issue>, Vec<Use>) {
        let mut checker = Checker { text, facts, range: 0..0, issues: Vec::new(), uses: Vec::new() };
        for clause in &self.clauses {
            for argument in &clause.arguments {
                checker.range = argument.range.clone();
                checker.argument(clause, argument);
            }
        }
        (checker.issues, checker.uses)
    }
}

struct Checker<'a> {
    text: &'a str,
    facts: &'a Facts,
    /// The argument being checked.
    range: Range<usize>,
    issues: Vec<Issue>,
    uses: Vec<Use>,
}

impl Checker<'_> {
    fn argument(&mut self, clause: &Clause, argument: &Argument) {
        let (facts, schema) = (self.facts, &self.facts.schema);
        match &argument.value {
            Value::Id(target) => {
                if let Some(registry) = registry_of(clause, argument) {
                    self.refer(registry, target.clone());
                }
            }
            Value::Selector(selector) | Value::Holder(Holder::Selector(selector)) => self.selector(selector),
            Value::Block(block) => self.block(block, argument.parser == "block_state"),
            Value::Item(item) => self.item(item),
            Value::ItemTest(test) => {
                test.item.iter().for_each(|item| self.refer("item", item.clone()));
                for (test, _) in test.groups.iter().flatten() {
                    if let ComponentTest::Equals(id, value) = test {
                        self.add(facts.check(schema.component(id.short()), value));
                    }
                }
            }
            Value::Nbt(nbt) if argument.parser == "component" => self.add(facts.check(schema.root("text"), nbt)),
            Value::Nbt(nbt) if clause.words[0] == "summon" => {
                let kind = clause.get::<&Id>("entity").and_then(|id| schema.case("entity", id.short()));
                self.add(facts.check_leniently(kind, nbt));
            }
            Value::Nbt(nbt) => self.inline(argument.parser, nbt),
            _ => {}
        }
    }

    /// A resource that is given by its id or written out.
    fn inline(&mut self, parser: &str, nbt: &Nbt) {
        let (registry, root) = match parser {
            "loot_predicate" => ("predicate", "predicate"),
            "loot_modifier" => ("item_modifier", "modifier_argument"),
            "feature" => (self.facts.version.feature_registry(), self.facts.version.feature_registry()),
            "nbt_tag" | "nbt_compound_tag" | "style" => return,
            _ => (parser, parser),
        };
        match nbt.as_str().and_then(IdOrTag::parse) {
            Some(target) => self.refer(registry, target),
            None => self.add(self.facts.check(self.facts.schema.root(root), nbt)),
        }
    }

    fn selector(&mut self, selector: &Selector) {
        for (filter, _) in &selector.filters {
            match filter {
                Filter::Type(target) => self.refer("entity_type", target.clone()),
                Filter::Predicate(id) => self.refer("predicate", IdOrTag::Id(id.clone())),
                Filter::Advancement(id, _) => self.refer("advancement", IdOrTag::Id(id.clone())),
                _ => {}
            }
        }
    }

    fn block(&mut self, input: &BlockInput, is_placed: bool) {
        self.refer("block", input.block.clone());
        let Some(nbt) = input.nbt.as_ref().filter(|nbt| is_placed && **nbt != Nbt::EMPTY) else { return };
        match block_entity_type(self.facts, input.block.id()) {
            Some(kind) => {
                self.add(self.facts.check_leniently(self.facts.schema.case("block_entity", kind.short()), nbt))
            }
            None => self.issue(false, "this block holds no data, so the game ignores its NBT", None),
        }
    }

    fn item(&mut self, item: &ItemInput) {
        for (id, value) in &item.components {
            if let Some(value) = value {
                self.add(self.facts.check(self.facts.schema.component(id.short()), value));
            }
        }
        let given =
            |name: &str| item.components.iter().find(|(id, _)| id.short() == name).map(|(_, value)| value.clone());
        if self.facts.stacks_and_wears(&item.id, given) {
            self.issue(true, "an item cannot both stack and have durability", Some("add `max_stack_size=1`"));
        }
    }

    fn issue(&mut self, refused: bool, message: &str, hint: Option<&str>) {
        self.issues.push(Issue {
            refused,
            message: message.into(),
            hint: hint.map(Into::into),
            range: self.range.clone(),
        });
    }

    fn refer(&mut self, registry: &str, target: IdOrTag) {
        if target.is_tag() || !self.facts.has(registry, target.id()) {
            let range = self.find(&[], Some(&target));
            self.uses.push(Use { registry: registry.into(), target, range, is_lenient: false });
        }
    }

    fn add(&mut self, found: Findings) {
        for problem in found.problems {
            let range = self.find(&problem.path, None);
            self.issues.push(Issue { refused: problem.refused, message: problem.message, hint: problem.hint, range });
        }
        for each in found.references {
            let range = self.find(&each.path, Some(&each.target));
            self.uses.push(Use { registry: each.registry, target: each.target, range, is_lenient: each.is_lenient });
        }
    }

    /// Narrows the argument's range by looking for each key of the path in turn, and then for the id.
    fn find(&self, path: &[Key], target: Option<&IdOrTag>) -> Range<usize> {
        let keys = path.iter().filter_map(|key| if let Key::Field(name) = key { Some(&**name) } else { None });
        let (mut found, mut from) = (self.range.clone(), self.range.start);
        for word in keys.chain(target.map(|target| target.id().short())) {
            if let Some(offset) = memchr::memmem::find(&self.text.as_bytes()[from..self.range.end], word.as_bytes()) {
                found = from + offset..from + offset + word.len();
                from = found.end;
            }
        }
        found
    }
}

fn registry_of(clause: &Clause, argument: &Argument) -> Option<&'static str> {
    match (argument.parser, argument.name) {
        ("function", _) if clause.has("clear") => None,
        ("function" | "dimension", _) => Some(argument.parser),
        ("resource_location", "template") => Some("structure"),
        ("resource_location", "sound") => Some("sound_event"),
        ("resource_location" | "particle", _) => None,
        _ => Some(argument.options),
    }
}
