//! Conditions as predicates.

mod checks;

pub use checks::asks_about_entity;
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::builder::Output;
use super::{Builder, Context};
use crate::pack::{EntityTest, ItemTest, Line, Number, Predicate, Range, Resource};
use crate::spec::Entry;
use crate::spec::tables::{BiomeGroup, Condition};
use crate::spec::values::{Interval, Name, Odds, Spanned, Strings};

/// From dusk to dawn, as the game's `time set` markers have it.
const NIGHT: Range = 13000..=22999;

pub fn lower(builder: &mut Builder, entry: &Entry<Condition>) {
    // Loot may name it.
    let predicate = builder.loot_predicate(entry);
    builder.add(&entry.id, Resource::Predicate(predicate));
}

pub fn lower_groups(cx: &Context) -> Output {
    let exclusive: Vec<_> = cx.spec.groups.entries.iter().filter(|group| group.exclusive).collect();
    cx.each(&cx.spec.groups, |builder, group| lower_group(builder, group, &exclusive))
}

fn lower_group(builder: &mut Builder, group: &Entry<BiomeGroup>, exclusive: &[&Entry<BiomeGroup>]) {
    let (cx, biomes) = (builder.cx, builder.resolve_all("worldgen/biome", &group.biomes));
    let path = format!("group/{}", group.id);
    let biomes =
        (!biomes.is_empty()).then(|| Predicate::Biome(IdOrTag::Tag(builder.tag("worldgen/biome", &path, biomes))));
    // Of two exclusive groups, the first wins.
    let rivals = exclusive.iter().take_while(|other| other.id != group.id);
    let rivals = rivals.map(|other| Predicate::Named(cx.id(&format!("group/{}", other.id))).is(false));
    let condition = group.condition.as_ref().map(|condition| builder.predicate(condition));
    builder
        .add(&path, Resource::Predicate(Predicate::all(biomes.into_iter().chain(condition).chain(rivals).collect())));
}

impl Builder<'_> {
    /// One line that runs the body if the test passes.
    pub fn guarded(&mut self, path: &str, test: Option<Predicate>, mut body: Vec<Line>) -> Option<Line> {
        let line = match body.len() {
            0 | 1 => body.pop()?,
            _ => {
                let function = self.function(path, body);
                self.line(format!("function {function}"))
            }
        };
        let Some(test) = test else { return Some(line) };
        Some(Line {
            text: format!("execute if predicate {} run {}", self.add(path, Resource::Predicate(test)), line.text),
            ..line
        })
    }

    pub fn group(&mut self, name: &Name) -> Option<Id> {
        self.own_entry("biome group", &self.cx.spec.groups, name, "group")
    }

    pub fn tagged(&self, name: &str) -> Predicate {
        Predicate::Entity(EntityTest::Tagged(format!("{}.{name}", self.namespace())))
    }

    /// The fake player `#name`.
    pub fn number(&self, name: &str) -> Number {
        Number::Score(Some(format!("#{name}")), format!("{}.var", self.namespace()))
    }

    /// Any item that has a modifier.
    pub fn modified(&self) -> ItemTest {
        ItemTest::Data(serde_json::json!({ self.namespace(): { "modified": true } }))
    }

    /// A scaled chance also needs the entity's difficulty to reach a random number.
    pub fn chance(&self, odds: Odds) -> Predicate {
        let most = (100.0 / odds.rate.max(1.0)).ceil().max(1.0) as i32;
        let difficulty = Number::Score(None, format!("{}.difficulty", self.namespace()));
        let reached = Predicate::Between(difficulty, Number::Uniform(1..=most), None);
        match (odds.is_scaled, odds.rate < 1.0) {
            (false, _) => Predicate::Chance(odds.rate),
            (true, true) => Predicate::All(vec![Predicate::Chance(odds.rate), reached]),
            (true, false) => reached,
        }
    }

    /// After an error, an empty one.
    pub fn compound(&mut self, snbt: &Name) -> Nbt {
        let read = Nbt::from_snbt(snbt.trim()).map_err(|error| error.message.to_string());
        let read = read.and_then(|nbt| nbt.as_compound().is_some().then_some(nbt).ok_or("it needs braces".into()));
        read.map_err(|why| self.error(&snbt.span, format!("this is not an NBT compound: {why}"))).unwrap_or(Nbt::EMPTY)
    }

    pub fn predicate_file(&mut self, path: &str, condition: &Condition) -> Id {
        let predicate = self.predicate(condition);
        self.add(path, Resource::Predicate(predicate))
    }

    pub fn predicate(&mut self, condition: &Condition) -> Predicate {
        self.check_outside_loot(condition);
        self.loot_predicate(condition)
    }

    /// As `predicate`, where there may be a death to ask about.
    pub fn loot_predicate(&mut self, condition: &Condition) -> Predicate {
        checks::check_values(self, condition);
        let flag =
            |name, wanted: Option<bool>| wanted.map(|wanted| Predicate::Entity(EntityTest::Flag(name)).is(wanted));
        let any = |terms: Vec<_>| (!terms.is_empty()).then(|| Predicate::any(terms));
        let dimensions = self.resolve_all_ids("dimension", &condition.dimension);
        let dimensions = any(dimensions.into_iter().map(Predicate::Dimension).collect());
        let types = self.resolve_all("entity_type", &condition.entity).into_iter();
        let (up, day) = (condition.up.as_ref().map_or(0, |up| up.0), 24000);
        let variable = |(name, range): (&Name, &Interval)| {
            Predicate::Between(self.number(name), Number::Fixed(range.min), Some(Number::Fixed(range.max)))
        };
        let variables: Vec<_> = condition.variable.iter().map(variable).collect();
        let terms = [
            (!variables.is_empty()).then(|| Predicate::all(variables)),
            any(condition.tagged.0.iter().map(|name| self.tagged(name)).collect()),
            flag("is_in_water", condition.in_water),
            condition.riding.map(|wanted| Predicate::Entity(EntityTest::Riding).is(wanted)),
            any(condition.group.0.iter().filter_map(|name| self.group(name)).map(Predicate::Named).collect()),
            any(self
                .resolve_all("block", &condition.block)
                .into_iter()
                .map(|block| Predicate::Block(block, up))
                .collect()),
            condition.time.as_ref().map(|time| Predicate::Time(time.min..=time.max, 1)),
            any(condition
                .moon
                .iter()
                .map(|phase| Predicate::Time(phase.0 * day..=(phase.0 + 1) * day - 1, 8))
                .collect()),
            any(types.map(|kind| Predicate::Entity(EntityTest::Type(kind))).collect()),
            flag("is_sneaking", condition.sneaking),
            flag("is_sprinting", condition.sprinting),
            flag("is_on_fire", condition.on_fire),
            // The game skips this flag for what is not alive.
            condition.baby.map(|wanted| {
                Predicate::All([EntityTest::Flag("is_baby"), EntityTest::Living].map(Predicate::Entity).into())
                    .is(wanted)
            }),
            any(self.equipped(&condition.holding, &["mainhand", "offhand"])),
            any(self.equipped(&condition.wearing, &["head", "chest", "legs", "feet"])),
            condition.killed_by_player.as_ref().map(|wanted| Predicate::KilledByPlayer.is(wanted.value)),
            dimensions,
            any(self.resolve_all("worldgen/biome", &condition.biome).into_iter().map(Predicate::Biome).collect()),
            condition.y.as_ref().map(|y| Predicate::Height(y.min..=y.max)),
            condition.light.as_ref().map(|light| Predicate::Light(light.min..=light.max, up)),
            condition.raining.map(|wanted| Predicate::Raining.is(wanted)),
            condition.night.map(|wanted| Predicate::Time(NIGHT, 1).is(wanted)),
            condition.predicate.as_ref().and_then(|name| self.resolve("predicate", name)).map(Predicate::Named),
            any(condition.any.iter().map(|each| self.loot_predicate(each)).collect()),
            condition.not.as_ref().map(|inner| self.opposite(inner)),
            any(self
                .resolve_all("worldgen/structure", &condition.structure)
                .into_iter()
                .map(Predicate::Structure)
                .collect()),
            any(self.carried(&condition.carrying)),
            match (condition.chance.as_deref().copied(), &condition.per_looting) {
                (Some(odds), Some(more)) if odds.is_scaled => Some(Predicate::All(vec![
                    Predicate::LootingChance(odds.rate.min(1.0), more.0),
                    self.chance(Odds { rate: odds.rate.max(1.0), ..odds }),
                ])),
                (odds, Some(more)) => {
                    Some(Predicate::LootingChance(odds.map_or(0.0, |odds| odds.rate.min(1.0)), more.0))
                }
                (odds, None) => odds.map(|odds| self.chance(odds)),
            },
            // Last, since it is by far the slowest.
            any(condition
                .nbt
                .0
                .iter()
                .map(|snbt| Predicate::Entity(EntityTest::Nbt(self.compound(snbt).to_string())))
                .collect()),
        ];
        Predicate::all(terms.into_iter().flatten().collect())
    }

    fn opposite(&mut self, condition: &Spanned<Box<Condition>>) -> Predicate {
        let predicate = self.loot_predicate(condition);
        if matches!(&predicate, Predicate::All(terms) if terms.is_empty()) {
            self.report(Diagnostic::warning(&condition.span, "an empty condition always holds, so this never does"));
        }
        predicate.is(false)
    }

    /// As `resolve_all`, for a list that takes no tags.
    pub fn resolve_all_ids(&mut self, registry: &str, names: &Strings) -> Vec<Id> {
        let plain = |name: &Name| Name { value: name.trim_end_matches('?').into(), span: name.span.clone() };
        let names = self.cx.names.in_this_version(registry, &names.0);
        names.into_iter().filter_map(|name| self.resolve(registry, &plain(name))).collect()
    }

    fn equipped(&mut self, items: &Strings, slots: &[&'static str]) -> Vec<Predicate> {
        let in_slots =
            |test: ItemTest| slots.iter().map(move |slot| Predicate::Entity(EntityTest::Equipped(slot, test.clone())));
        self.item_tests(items).into_iter().flat_map(in_slots).collect()
    }

    fn carried(&mut self, items: &Strings) -> Vec<Predicate> {
        let anywhere =
            |test: ItemTest| [EntityTest::Carrying("container.*", test.clone()), EntityTest::Equipped("offhand", test)];
        self.item_tests(items).into_iter().flat_map(anywhere).map(Predicate::Entity).collect()
    }

    /// The same tests as `execute if items` takes them.
    pub fn item_arguments(&mut self, items: &Strings) -> Vec<String> {
        self.item_tests(items).iter().flat_map(ItemTest::to_arguments).collect()
    }

    /// One test for each item or tag. Unlike a recipe, these can tell a custom item from its base.
    pub fn item_tests(&mut self, items: &Strings) -> Vec<ItemTest> {
        let names = self.cx.names.in_this_version("item", &items.0);
        let test = |name: &Name| match name.as_str() {
            "anything" => Some(ItemTest::Anything),
            _ => Some(match self.take(self.cx.names.id_or_tag("item", name))? {
                IdOrTag::Id(item) if !item.is_vanilla() => ItemTest::Custom(item),
                vanilla => ItemTest::Among(vec![vanilla]),
            }),
        };
        names.into_iter().filter_map(test).collect()
    }
}
