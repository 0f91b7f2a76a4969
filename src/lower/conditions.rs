//! Conditions and biome groups as predicates.

use twinec_game::{Id, IdOrTag};

use super::{Builder, Context, Output};
use crate::model::conditions::{BiomeGroup, Condition, NIGHT, State, Test};
use crate::model::items::ItemMatch;
use crate::model::{Chance, Entry};
use crate::pack::{self, Command, EntityTest, ItemTest, Line, Number, Predicate, Resource};

/// In ticks.
const DAY: i32 = 24000;
const MOON_PHASES: i32 = 8;

pub(crate) fn lower(cx: &Context) -> Output {
    let named = cx.each(&cx.model.predicates, |builder, entry| {
        builder.add(&entry.id, Resource::Predicate(cx.predicate(entry)));
    });
    let exclusive: Vec<_> = cx.model.groups.entries.iter().filter(|group| group.exclusive).collect();
    named.join(cx.each(&cx.model.groups, |builder, group| lower_group(builder, group, &exclusive)))
}

fn lower_group(builder: &mut Builder, group: &Entry<BiomeGroup>, exclusive: &[&Entry<BiomeGroup>]) {
    let (cx, path) = (builder.cx, format!("group/{}", group.id));
    let biomes = (!group.biomes.is_empty())
        .then(|| Predicate::Biome(IdOrTag::Tag(builder.tag("worldgen/biome", &path, group.biomes.clone()))));
    // Of two exclusive groups, the first wins.
    let rivals = exclusive.iter().take_while(|other| other.id != group.id);
    let rivals = rivals.map(|other| Predicate::Named(cx.group(&other.id)).is(false));
    let condition = group.condition.as_ref().map(|condition| cx.predicate(condition));
    builder
        .add(&path, Resource::Predicate(Predicate::all(biomes.into_iter().chain(condition).chain(rivals).collect())));
}

impl Builder<'_> {
    /// One line that runs the body if the test passes.
    pub(super) fn guarded(&mut self, path: &str, test: Option<Predicate>, mut body: Vec<Line>) -> Option<Line> {
        let line = match body.len() {
            0 | 1 => body.pop()?,
            _ => Line::new(Command::call(&self.function(path, body)), self.origin),
        };
        let Some(test) = test else { return Some(line) };
        Some(line.when(pack::Test::Predicate(self.add(path, Resource::Predicate(test)))))
    }

    pub(super) fn predicate_file(&mut self, path: &str, condition: &Condition) -> Id {
        self.add(path, Resource::Predicate(self.cx.predicate(condition)))
    }
}

impl Context<'_> {
    /// The predicate of a biome group.
    pub(super) fn group(&self, id: &str) -> Id {
        self.id(&format!("group/{id}"))
    }

    /// That the entity has this tag of the pack's own.
    pub(super) fn tagged(&self, name: &str) -> Predicate {
        Predicate::Entity(EntityTest::Tagged(self.entity_tag(name)))
    }

    /// Any item that has a modifier.
    pub(super) fn modified(&self) -> ItemTest {
        ItemTest::Data(serde_json::json!({ self.namespace(): { "modified": true } }).into())
    }

    /// A scaled chance also needs the entity's difficulty to reach a random number.
    pub(super) fn chance(&self, chance: Chance) -> Predicate {
        match (chance.is_scaled, chance.rate < 1.0) {
            (false, _) => Predicate::Chance(chance.rate),
            (true, true) => Predicate::All(vec![Predicate::Chance(chance.rate), self.difficulty_reaches(chance)]),
            (true, false) => self.difficulty_reaches(chance),
        }
    }

    /// The part of a scaled chance that goes by the entity's difficulty.
    pub(super) fn difficulty_reaches(&self, chance: Chance) -> Predicate {
        Predicate::Between(self.own_score("difficulty").into(), Number::Uniform(1..=chance.full_at()), None)
    }

    pub(super) fn predicate(&self, Condition(tests): &Condition) -> Predicate {
        Predicate::all(tests.iter().map(|test| self.test(test)).collect())
    }

    fn test(&self, test: &Test) -> Predicate {
        fn any<T: Clone>(options: &[T], test: impl Fn(T) -> Predicate) -> Predicate {
            Predicate::any(options.iter().cloned().map(test).collect())
        }
        let in_slots = |items: &[ItemMatch], slots: &[&'static str]| {
            let each = |item| slots.iter().map(move |slot| EntityTest::Equipped(slot, ItemTest::from(item)));
            Predicate::any(items.iter().flat_map(each).map(Predicate::Entity).collect())
        };
        match test {
            Test::Variables(all) => {
                let within = |(name, range): &(String, pack::Range)| {
                    let [least, most] = [*range.start(), *range.end()].map(Number::Fixed);
                    Predicate::Between(self.user_variable(name).into(), least, Some(most))
                };
                Predicate::all(all.iter().map(within).collect())
            }
            Test::Kept(kept, range, _) => {
                let most = (*range.end() < i32::MAX).then_some(Number::Fixed(*range.end()));
                Predicate::Between(self.kept(kept).into(), Number::Fixed(*range.start()), most)
            }
            Test::Earned(advancements) => any(advancements, |id| Predicate::Entity(EntityTest::Earned(id))),
            Test::Tagged(words) => any(words, |word| Predicate::Entity(EntityTest::Tagged(self.user_tag(&word)))),
            Test::Is(state, wanted) => state_holds(*state).is(*wanted),
            Test::Group(groups) => any(groups, |id| Predicate::Named(self.group(&id))),
            Test::Block { any: blocks, up } => any(blocks, |block| Predicate::Block(block, *up)),
            Test::Light { levels, up } => Predicate::Light(levels.clone(), *up),
            Test::Time(ticks) => Predicate::Time(ticks.clone(), 1),
            Test::Moon(phases) => {
                any(phases, |phase| Predicate::Time(phase * DAY..=(phase + 1) * DAY - 1, MOON_PHASES))
            }
            Test::Entity(kinds) => self.is_any_of(kinds),
            Test::Holding(items) => in_slots(items, &["mainhand", "offhand"]),
            Test::Wearing(items) => in_slots(items, &["head", "chest", "legs", "feet"]),
            Test::Carrying(items) => {
                let anywhere = |it: ItemTest| {
                    [EntityTest::Carrying("container.*", it.clone()), EntityTest::Equipped("offhand", it)]
                };
                Predicate::any(items.iter().map(ItemTest::from).flat_map(anywhere).map(Predicate::Entity).collect())
            }
            Test::Dimension(dimensions) => any(dimensions, Predicate::Dimension),
            Test::Biome(biomes) => any(biomes, Predicate::Biome),
            Test::Height(heights) => Predicate::Height(heights.clone()),
            Test::Structure(structures) => any(structures, Predicate::Structure),
            Test::Predicate(id) => Predicate::Named(id.clone()),
            Test::Any(options) => Predicate::any(options.iter().map(|option| self.predicate(option)).collect()),
            Test::Not(inner) => self.predicate(inner).is(false),
            Test::Chance(chance) => self.chance(*chance),
            Test::LootingChance(chance, more) => self.looting_chance(*chance, *more),
            Test::Nbt(compounds) => any(compounds, |nbt| Predicate::Entity(EntityTest::Nbt(nbt.to_string()))),
        }
    }

    /// A scaled chance scales what Looting adds to it as well.
    fn looting_chance(&self, chance: Chance, more: Chance) -> Predicate {
        let (base, step) = (chance.rate.min(1.0), more.rate.min(1.0));
        if chance.is_scaled {
            Predicate::All(vec![Predicate::LootingChance(base, step), self.difficulty_reaches(chance)])
        } else if more.is_scaled && base < 1.0 {
            // Looting gets its turn only where the plain chance has failed, so its step grows to make up for that.
            let looting = Predicate::LootingChance(0.0, (step / (1.0 - base)).min(1.0));
            Predicate::Any(vec![Predicate::Chance(base), Predicate::All(vec![looting, self.difficulty_reaches(more)])])
        } else {
            Predicate::LootingChance(base, step)
        }
    }
}

fn state_holds(state: State) -> Predicate {
    let flag = |name| Predicate::Entity(EntityTest::Flag(name));
    match state {
        // The flag is set in an entity's own tick, and a mob from a spawner or an egg is seen before its first.
        State::InWater => Predicate::Any(vec![flag("is_in_water"), Predicate::InWater]),
        State::Riding => Predicate::Entity(EntityTest::Riding),
        State::Sneaking => flag("is_sneaking"),
        State::Sprinting => flag("is_sprinting"),
        State::OnFire => flag("is_on_fire"),
        // The game skips this flag for what is not alive.
        State::Baby => Predicate::All(vec![flag("is_baby"), Predicate::Entity(EntityTest::Living)]),
        State::KilledByPlayer => Predicate::KilledByPlayer,
        State::Raining => Predicate::Raining,
        State::Night => Predicate::Time(NIGHT, 1),
    }
}
