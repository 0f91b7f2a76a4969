//! Vanilla's loot tables, from the figures in `drops.txt`. `game_facts/drops.py` gives their form.

use twinec_game::compound;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::facts::Row;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use super::{Context, all, any};
use crate::world::Item;
use crate::{Run, Sim, unsupported};

/// The terms that change what is given, or its odds. All others are tests.
const CHANGES: [&str; 12] = [
    "weight",
    "quality",
    "count",
    "more",
    "looting",
    "fortune",
    "limit",
    "keeps",
    "potion",
    "cooked_if_burning",
    "decays",
    "do",
];

fn figures(text: &str) -> Vec<f64> {
    text.split([',', 'x']).flat_map(|part| part.split("..")).filter_map(|n| n.parse().ok()).collect()
}

fn name_and_value(term: &str) -> (&str, &str) {
    term.split_once(['=', ':']).unwrap_or((term, ""))
}

fn is_test(term: &&str) -> bool {
    !CHANGES.contains(&name_and_value(term.split('@').next().unwrap_or(term)).0)
}

/// A rare test or change, `name{parameters}`, as a data file would write it.
fn written_out(term: &str, type_key: &str) -> Nbt {
    let (name, parameters) = term.split_at(term.find('{').unwrap_or(term.len()));
    let mut json = Nbt::from_json(parameters.as_bytes()).unwrap_or(Nbt::EMPTY);
    json.merge(&compound! { type_key => name }.into());
    json
}

impl Sim<'_> {
    pub(super) fn vanilla_drops(&mut self, row: Row, context: &Context) -> Run<Vec<Item>> {
        let mut items = Vec::new();
        for (head, choices) in row.columns().filter_map(|drop| drop.split_once(' ')) {
            let (mode, rolls) = head.split_once('*').unwrap_or((head, "1..1"));
            // The choices share their pool's chance, which is rolled once for all of them.
            let (mut open, mut rolled) = (Vec::new(), Vec::<(&str, bool)>::new());
            for choice in choices.split(" ; ") {
                let mut holds = |term| match rolled.iter().find(|(known, _)| *known == term && mode == "pick") {
                    Some((_, held)) => Ok(*held),
                    None => self.term_holds(term, context).inspect(|held| rolled.push((term, *held))),
                };
                if (mode == "pick" || open.is_empty()) && all(choice.split(' ').skip(1).filter(is_test), &mut holds)? {
                    open.push(choice);
                }
            }
            let luck = self.luck_of(context);
            let weight = |choice: &&str| {
                let figure =
                    |name: &str| choice.split(' ').find_map(|term| term.strip_prefix(name)?.parse::<f64>().ok());
                (figure("weight=").unwrap_or(1.0) + figure("quality=").unwrap_or(0.0) * luck).floor() as i32
            };
            for _ in 0..self.draw(rolls) {
                let Some(index) = self.weighted(open.iter().map(weight)) else { break };
                let (given, terms) = open[index].split_once(' ').unwrap_or((open[index], ""));
                for item in self.given(given, context)? {
                    items.push(self.changed_by_terms(item, terms, context)?);
                }
            }
        }
        Ok(items)
    }

    /// `N..M` is an even spread, and `NxP` the successes of N tosses.
    fn draw(&mut self, span: &str) -> i32 {
        match figures(span)[..] {
            [tosses, chance] if span.contains('x') => (0..tosses as i32).filter(|_| self.chance(chance)).count() as i32,
            [least, most] => self.random_int(least as i32, most as i32),
            _ => 0,
        }
    }

    fn given(&mut self, given: &str, context: &Context) -> Run<Vec<Item>> {
        Ok(match given.split_at(1) {
            ("-", "") => Vec::new(),
            (">", table) => self.roll_table(&table.into(), &context.deeper()?)?,
            ("#", _) => {
                let members = self.set_members("item", &given.into());
                let picked = members.get(self.random_int(0, members.len() as i32 - 1) as usize);
                picked.map(|id| Item::new(id.clone(), 1)).into_iter().collect()
            }
            ("@", what) => return unsupported(format!("the dynamic drop `{what}`")),
            _ => vec![Item::new(Id::vanilla(given), 1)],
        })
    }

    /// Whether the tests among the terms all hold.
    pub(super) fn terms_hold(&mut self, terms: &str, context: &Context) -> Run<bool> {
        all(terms.split_terminator(' ').filter(is_test), |term| self.term_holds(term, context))
    }

    fn term_holds(&mut self, term: &str, context: &Context) -> Run<bool> {
        if term.contains('|') {
            return any(term.split('|'), |each| self.term_holds(each, context));
        } else if let Some(inner) = term.strip_prefix('!') {
            return self.term_holds(inner, context).map(|holds| !holds);
        }
        let (name, value) = name_and_value(term);
        let (this, n) = (context.this.map(|id| &self.world[id]), figures(value));
        let tool_level = |name| context.tool.as_ref().map_or(0, |tool| tool.level_of(&Id::vanilla(name)));
        let other = if name == "riding" { this.and_then(|this| this.vehicle) } else { context.entity("attacker") };
        Ok(match name {
            "if" => self.test(&written_out(value, self.key("condition", "type")), context)?,
            "intact" => self.survives_explosion(context),
            "silk" => tool_level("silk_touch") > 0,
            "shears" => context.tool.as_ref().is_some_and(|tool| tool.id.short() == "shears"),
            "player" => context.killer_player.is_some(),
            "state" => context
                .block
                .as_ref()
                .zip(value.split_once(','))
                .is_some_and(|(block, (name, value))| block.property(name) == Some(value)),
            "size" => this.is_some_and(|this| (n[0]..=n[1]).contains(&f64::from(this.int("Size") + 1))),
            "baby" => this.is_some_and(|this| this.is_baby()),
            "captain" => this.is_some_and(|this| this.flag("PatrolLeader")),
            "native" => this.is_some_and(|this| {
                let home = this.data.get("VillagerData").and_then(|data| data.name("type")).unwrap_or("plains");
                value.split(',').any(|each| each == home)
            }),
            "unshorn" => {
                this.is_some_and(|this| !this.flag("Sheared") && DYE_COLORS[this.int("Color") as usize % 16].0 == value)
            }
            "riding" | "killer" => other
                .zip(IdOrTag::parse(value))
                .is_some_and(|(id, kind)| self.is_among("entity_type", &kind, &self.world[id].kind.clone())),
            "chance" => self.chance(n[0]),
            "fortune_chance" => self.chance(n[(tool_level("fortune") as usize).min(n.len() - 1)]),
            "looting_chance" => match self.attacker_level(context, &Id::vanilla("looting")) {
                0 => self.chance(n[0]),
                level => self.chance(n[1] + n[2] * f64::from(level - 1)),
            },
            _ => return unsupported(format!("the test `{name}` in a loot table of vanilla's")),
        })
    }

    pub(super) fn changed_by_terms(&mut self, mut item: Item, terms: &str, context: &Context) -> Run<Item> {
        for term in terms.split_terminator(' ').filter(|term| !is_test(term)) {
            let (change, guards) = term.split_once('@').unwrap_or((term, ""));
            if !all(guards.split_terminator('@'), |guard| self.term_holds(guard, context))? {
                continue;
            }
            let (name, value) = name_and_value(change);
            let n = figures(value);
            match name {
                "do" => item = self.modify(item, &written_out(value, self.key("function", "type")), context)?,
                "count" => item.count = self.draw(value),
                "more" => item.count += self.draw(value),
                "decays" => item.count = self.left_by_explosion(item.count, context),
                "limit" => item.count = item.count.clamp(n[0] as i32, n[1] as i32),
                "looting" => {
                    let level = self.attacker_level(context, &Id::vanilla("looting"));
                    let amount = n[0] + self.random_unit() * (n[1] - n[0]);
                    item.count = super::modifiers::increased(item.count, level, amount, n[2] as i32);
                }
                "fortune" => {
                    let level = context.tool.as_ref().map_or(0, |tool| tool.level_of(&Id::vanilla("fortune")));
                    item.count = self.with_bonus(item.count, level, value.split(',').next().unwrap_or_default(), &n)?;
                }
                "potion" => item.set("potion_contents", Some(&compound! { "potion" => value }.into()), self.facts),
                "keeps" => self.copy_from_block(&mut item, context, |name| value.split(',').any(|kept| kept == name)),
                "cooked_if_burning" if self.cooks_drops(context) => {
                    item.id = self.facts.smelted(&item.id).unwrap_or(item.id)
                }
                _ => {}
            }
        }
        Ok(item)
    }

    fn cooks_drops(&self, context: &Context) -> bool {
        context.this.is_some_and(|id| self.world[id].int("Fire") > 0)
            || self.attacker_level(context, &Id::vanilla("fire_aspect")) > 0
    }

    /// The components that a block entity hands to its item.
    pub(super) fn copy_from_block(&self, item: &mut Item, context: &Context, is_wanted: impl Fn(&str) -> bool) {
        let Some(block) = &context.block_entity else { return };
        let contents =
            block.items.iter().map(|(slot, item)| compound! { "slot" => i32::from(*slot), "item" => item.to_nbt() });
        let own = [
            ("container", (!block.items.is_empty()).then(|| Nbt::list(contents))),
            ("custom_name", block.data.get("CustomName").cloned()),
            ("lock", block.data.get("lock").cloned()),
        ];
        let kept = block
            .data
            .get("components")
            .into_iter()
            .flat_map(Nbt::fields)
            .map(|(name, value)| (name, Some(value.clone())));
        for (name, value) in kept.chain(own).filter(|(name, value)| value.is_some() && is_wanted(name)) {
            item.set(name, value.as_ref(), self.facts);
        }
    }
}
