//! Tests on items, as JSON and as commands write them.

use twinec_game::command::{Bounds, ComponentTest, ItemTest};
use twinec_game::nbt::Nbt;

use super::predicates::snbt_field;
use super::{all, any, within};
use crate::world::Item;
use crate::{Run, Sim, unsupported};

impl Sim<'_> {
    pub(crate) fn item_is(&mut self, item: &Item, test: &Nbt) -> Run<bool> {
        if !test.get("items").is_none_or(|items| self.is_in_set("item", items, &item.id))
            || !within(test, "count", item.count)
        {
            return Ok(false);
        }
        let fields = |key| test.get(key).into_iter().flat_map(Nbt::fields);
        Ok(all(fields("components"), |(name, value)| self.component_equals(item, name, value))?
            && all(fields("predicates"), |(name, wanted)| self.component_matches(item, name, wanted))?)
    }

    pub(crate) fn item_passes(&mut self, item: &Item, test: &ItemTest) -> Run<bool> {
        if item.is_empty() || !test.item.as_ref().is_none_or(|wanted| self.is_among("item", wanted, &item.id)) {
            return Ok(false);
        }
        all(&test.groups, |group| {
            any(group, |(test, wanted)| {
                let passes = match test {
                    ComponentTest::Equals(id, range) | ComponentTest::Matches(id, range) if id.short() == "count" => {
                        Bounds::from_nbt(range).contains(item.count)
                    }
                    ComponentTest::Present(id) => id.short() == "count" || self.component(item, id.short())?.is_some(),
                    ComponentTest::Equals(id, value) => self.component_equals(item, id.short(), value)?,
                    ComponentTest::Matches(id, test) => self.component_matches(item, id.short(), test)?,
                };
                Ok(passes == *wanted)
            })
        })
    }

    pub(super) fn component(&self, item: &Item, name: &str) -> Run<Option<Nbt>> {
        if !item.is_empty() && !item.patch.contains_key(name) && item.has_unknown_default(name) {
            return unsupported(format!("the default `{name}` of `{}`", item.id.short()));
        }
        Ok(item.get(name, self.facts).filter(|_| !item.is_empty()))
    }

    pub(super) fn component_equals(&self, item: &Item, name: &str, value: &Nbt) -> Run<bool> {
        Ok(self.component(item, name)? == Some(Item::as_saved(name, value, self.facts)))
    }

    fn component_matches(&mut self, item: &Item, name: &str, wanted: &Nbt) -> Run<bool> {
        let Some(value) = self.component(item, name)? else {
            return Ok(name == "custom_data" && snbt_field(wanted) == Nbt::EMPTY);
        };
        Ok(match name {
            "custom_data" => value.matches(&snbt_field(wanted)),
            "damage" => {
                let damage = value.as_i32().unwrap_or(0);
                within(wanted, "damage", damage)
                    && within(wanted, "durability", item.int("max_damage", self.facts).unwrap_or(0) - damage)
            }
            "enchantments" | "stored_enchantments" => wanted.one_or_many().iter().all(|test| {
                item.levels(name).iter().any(|(id, level)| {
                    within(test, "levels", *level)
                        && test.get("enchantments").is_none_or(|set| self.is_in_set("enchantment", set, id))
                })
            }),
            "potion_contents" if wanted.get("effects").is_none() => value
                .id("potion")
                .or(value.as_id())
                .is_some_and(|potion| self.is_in_set("potion", wanted.get("potions").unwrap_or(wanted), &potion)),
            "container" | "bundle_contents" => {
                let items: Vec<_> = value
                    .one_or_many()
                    .iter()
                    .filter_map(|each| Item::from_nbt(each.get("item").unwrap_or(each), self.facts))
                    .collect();
                self.collection_matches(&items, wanted.get("items"), Self::item_is)?
            }
            "attribute_modifiers" => {
                self.collection_matches(value.one_or_many(), wanted.get("modifiers"), |sim, modifier, test| {
                    let same = |key| test.name(key).is_none_or(|wanted| modifier.name(key).unwrap_or("any") == wanted);
                    let attribute = test
                        .get("attribute")
                        .zip(modifier.id("type"))
                        .is_none_or(|(set, kind)| sim.is_in_set("attribute", set, &kind));
                    Ok(attribute
                        && ["id", "operation", "slot"].into_iter().all(same)
                        && within(test, "amount", modifier.float("amount").unwrap_or(0.0)))
                })?
            }
            _ if *wanted == Nbt::EMPTY => true,
            other => return unsupported(format!("the component test `{other}`")),
        })
    }

    fn collection_matches<T>(
        &mut self,
        members: &[T],
        test: Option<&Nbt>,
        is: impl Fn(&mut Self, &T, &Nbt) -> Run<bool>,
    ) -> Run<bool> {
        let Some(test) = test else { return Ok(true) };
        let counted = all(test.each("count"), |entry| {
            let matches =
                members.iter().map(|member| is(self, member, entry.get("test").unwrap_or(&Nbt::EMPTY)).map(i32::from));
            Ok(within(entry, "count", matches.sum::<Run<i32>>()?))
        })?;
        Ok(counted
            && within(test, "size", members.len() as f64)
            && all(test.each("contains"), |wanted| any(members, |member| is(self, member, wanted)))?)
    }
}
