//! Conditions as predicates.

use super::Builder;
use crate::game::{Id, IdOrTag};
use crate::pack::{EntityTest, ItemTest, Predicate, Range, Resource};
use crate::spec::Entry;
use crate::spec::tables::Condition;
use crate::spec::values::Strings;

/// From dusk to dawn, as the game's `time set` markers have it.
const NIGHT: Range = 13000..=22999;

pub fn lower(builder: &mut Builder, entry: &Entry<Condition>) {
    builder.predicate_file(&entry.id, entry);
}

impl Builder<'_> {
    pub fn predicate_file(&mut self, path: &str, condition: &Condition) -> Id {
        let predicate = self.predicate(condition);
        self.add(path, Resource::Predicate(predicate))
    }

    pub fn predicate(&mut self, condition: &Condition) -> Predicate {
        let flag =
            |name, wanted: Option<bool>| wanted.map(|wanted| Predicate::Entity(EntityTest::Flag(name)).is(wanted));
        let any = |terms: Vec<_>| (!terms.is_empty()).then(|| Predicate::any(terms));
        let dimensions = condition.dimension.0.iter().filter_map(|name| self.resolve("dimension", name));
        let dimensions = any(dimensions.map(Predicate::Dimension).collect());
        let types = self.resolve_all("entity_type", &condition.entity).into_iter();
        let terms = [
            any(types.map(|kind| Predicate::Entity(EntityTest::Type(kind))).collect()),
            flag("is_sneaking", condition.sneaking),
            flag("is_on_fire", condition.on_fire),
            flag("is_baby", condition.baby),
            any(self.equipped(&condition.holding, &["mainhand", "offhand"])),
            any(self.equipped(&condition.wearing, &["head", "chest", "legs", "feet"])),
            condition.killed_by_player.map(|wanted| Predicate::KilledByPlayer.is(wanted)),
            dimensions,
            any(self.resolve_all("worldgen/biome", &condition.biome).into_iter().map(Predicate::Biome).collect()),
            condition.y.map(|y| Predicate::Height(y.min..=y.max)),
            condition.light.map(|light| Predicate::Light(light.min..=light.max)),
            condition.raining.map(|wanted| Predicate::Raining.is(wanted)),
            condition.night.map(|wanted| Predicate::TimeOfDay(NIGHT).is(wanted)),
            condition.predicate.as_ref().and_then(|name| self.resolve("predicate", name)).map(Predicate::Named),
            any(condition.any.iter().map(|each| self.predicate(each)).collect()),
            condition.not.as_ref().map(|inner| self.predicate(inner).is(false)),
            condition.chance.map(|chance| Predicate::Chance(chance.0)),
        ];
        Predicate::all(terms.into_iter().flatten().collect())
    }

    fn equipped(&mut self, items: &Strings, slots: &[&'static str]) -> Vec<Predicate> {
        let in_slots =
            |test: ItemTest| slots.iter().map(move |slot| Predicate::Entity(EntityTest::Equipped(slot, test.clone())));
        self.item_tests(items).into_iter().flat_map(in_slots).collect()
    }

    /// One test for each item or tag. Unlike a recipe, these can tell a custom item from its base.
    pub fn item_tests(&mut self, items: &Strings) -> Vec<ItemTest> {
        let test = |name: &crate::spec::values::Name| match name.as_str() {
            "anything" => Some(ItemTest::Anything),
            _ => Some(match self.take(self.cx.names.id_or_tag("item", name))? {
                IdOrTag::Id(item) if !item.is_vanilla() => ItemTest::Custom(item),
                vanilla => ItemTest::Among(vec![vanilla]),
            }),
        };
        items.0.iter().filter_map(test).collect()
    }
}
