//! What vanilla's blocks and mobs drop, from the figures in `drops.txt`. `game_facts/drops.py` gives their form.

use twinec_game::compound;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::facts::Row;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use super::{Context, all, any};
use crate::world::Item;
use crate::{Run, Sim, unsupported};

const CHANGES: [&str; 8] = ["weight", "count", "looting", "fortune", "limit", "keeps", "potion", "cooked_if_burning"];

fn figures(text: &str) -> Vec<f64> {
    text.split(',').flat_map(|part| part.split("..")).filter_map(|n| n.parse().ok()).collect()
}

fn name_and_value(term: &str) -> (&str, &str) {
    term.split_once('=').unwrap_or((term, ""))
}

impl Sim<'_> {
    pub(super) fn vanilla_drops(&mut self, table: &Id, row: Row, context: &Context) -> Run<Vec<Item>> {
        let mut items = Vec::new();
        for (mode, choices) in row.columns().filter_map(|drop| drop.split_once(' ')) {
            // The choices of one pick share their pool's chance, which must be rolled once and not for each.
            let (mut open, mut rolled) = (Vec::new(), Vec::<(&str, bool)>::new());
            for choice in choices.split(" ; ") {
                let mut holds = |term| match rolled.iter().find(|(known, _)| *known == term && mode == "pick") {
                    Some((_, held)) => Ok(*held),
                    None => self.term_holds(table, term, context).inspect(|held| rolled.push((term, *held))),
                };
                let terms = choice.split(' ').skip(1).filter(|term| !CHANGES.contains(&name_and_value(term).0));
                if (mode == "pick" || open.is_empty()) && all(terms, &mut holds)? {
                    open.push(choice);
                }
            }
            let weight = |choice: &&str| {
                choice.split(' ').find_map(|term| term.strip_prefix("weight=")?.parse().ok()).unwrap_or(1)
            };
            if let Some(index) = self.weighted(open.iter().map(weight)) {
                items.extend(self.dropped_item(table, open[index], context)?);
            }
        }
        Ok(items)
    }

    fn term_holds(&mut self, table: &Id, term: &str, context: &Context) -> Run<bool> {
        if term.contains('|') {
            return any(term.split('|'), |each| self.term_holds(table, each, context));
        } else if let Some(inner) = term.strip_prefix('!') {
            return self.term_holds(table, inner, context).map(|holds| !holds);
        }
        let (name, value) = name_and_value(term);
        let (this, n) = (context.this.map(|id| &self.world[id]), figures(value));
        let tool_level = |name| context.tool.as_ref().map_or(0, |tool| tool.level_of(&Id::vanilla(name)));
        let other = if name == "riding" { this.and_then(|this| this.vehicle) } else { context.entity("attacker") };
        Ok(match name {
            "silk" => tool_level("silk_touch") > 0,
            "shears" => context.tool.as_ref().is_some_and(|tool| tool.id.short() == "shears"),
            "player" => context.killer_player.is_some(),
            "state" => context
                .block
                .as_ref()
                .zip(value.split_once(','))
                .is_some_and(|(block, (name, value))| block.property(name) == Some(value)),
            "size" => this.is_some_and(|this| (n[0]..=n[1]).contains(&f64::from(this.int("Size") + 1))),
            "captain" => this.is_some_and(|this| this.flag("PatrolLeader")),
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
            _ => return unsupported(format!("vanilla's loot table `{}`", table.short())),
        })
    }

    fn dropped_item(&mut self, table: &Id, choice: &str, context: &Context) -> Run<Option<Item>> {
        let mut words = choice.split(' ');
        let mut item = match words.next() {
            Some("-") | None => return Ok(None),
            Some(id) if !choice.contains('?') => Item::new(Id::vanilla(id), 1),
            Some(_) => return unsupported(format!("vanilla's loot table `{}`", table.short())),
        };
        for word in words {
            let (change, guards) = word.split_once('@').unwrap_or((word, ""));
            if !all(guards.split_terminator('@'), |guard| self.term_holds(table, guard, context))? {
                continue;
            }
            let (name, value) = name_and_value(change);
            let n = figures(value);
            match name {
                "count" => item.count = self.random_int(n[0] as i32, n[1] as i32),
                "limit" => item.count = item.count.clamp(n[0] as i32, n[1] as i32),
                "looting" => {
                    let (level, amount) = (
                        self.attacker_level(context, &Id::vanilla("looting")),
                        n[0] + self.random_unit() * (n[1] - n[0]),
                    );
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
        Ok(Some(item))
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
