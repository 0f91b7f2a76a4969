//! Advancements: their triggers, progress and rewards.

use twinec_game::command::Bounds;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;
use twinec_game::{Id, Version};

use super::{Context, all, any, within};
use crate::geometry::{BlockPos, Vec3, center};
use crate::world::{EntityId, Hit, Item};
use crate::{Run, Sim, Stop, unsupported};

/// What a trigger's conditions can ask about.
#[derive(Default)]
pub(crate) struct Event {
    pub entity: Option<EntityId>,
    pub hit: Option<Hit>,
    /// Dealt and taken.
    pub damage: Option<(f32, f32)>,
    pub item: Option<Item>,
    pub ingredients: Vec<Item>,
    /// What is left, and the change.
    pub durability: Option<(i32, i32)>,
    pub block: Option<BlockPos>,
    /// Where a fall or a levitation began.
    pub start: Option<Vec3>,
    /// By the key of the condition that asks for it.
    pub ids: Vec<(&'static str, Id)>,
    pub numbers: Vec<(&'static str, i32)>,
}

impl Sim<'_> {
    pub(crate) fn trigger(&mut self, player: EntityId, trigger: &str, event: &Event) -> Run {
        let data = self.data;
        let Some(waiting) = data.criteria.get(trigger).filter(|_| self.world[player].player.is_some()) else {
            return Ok(());
        };
        let mut met = Vec::new();
        for (id, name) in waiting {
            if self.has_earned(player, id, None)? || self.has_earned(player, id, Some(name))? {
                continue;
            }
            let conditions =
                data.get("advancement", id).and_then(|json| json.get("criteria")?.get(name)?.get("conditions"));
            if all(conditions.into_iter().flat_map(Nbt::fields), |(key, wanted)| {
                self.condition_holds(player, key, wanted, event)
            })? {
                met.push((id, name));
            }
        }
        met.into_iter().try_for_each(|(id, name)| self.award(player, id, name).map(drop))
    }

    fn condition_holds(&mut self, player: EntityId, key: &str, wanted: &Nbt, event: &Event) -> Run<bool> {
        let context = Context::at(&self.source_of(player));
        let plural = |known: &str| key.strip_suffix('s').is_some_and(|key| known.starts_with(key));
        if let Some((_, id)) = event.ids.iter().find(|(known, _)| *known == key || plural(known)) {
            return Ok(wanted.one_or_many().iter().any(|each| each.as_id().as_ref() == Some(id)));
        }
        let item = event.item.clone().unwrap_or_else(Item::air);
        match (key, event.block) {
            ("player", _) => self.subject_is(Some(player), wanted, context),
            ("entity" | "villager" | "lightning", _) => self.subject_is(event.entity, wanted, context),
            ("levels" | "duration", _) => {
                Ok(event.numbers.iter().any(|(name, n)| *name == key && Bounds::from_nbt(wanted).contains(*n)))
            }
            ("start_position", _) => {
                event.start.map_or(Ok(false), |start| self.place_is(context.dimension, start, wanted))
            }
            ("distance", _) => event.start.map_or(Ok(false), |start| {
                self.entity_is(
                    Some(player),
                    &compound! { "distance" => wanted.clone() }.into(),
                    &Context { pos: start, ..context },
                )
            }),
            ("item", _) => self.item_is(&item, wanted),
            ("killing_blow", _) => event.hit.as_ref().map_or(Ok(false), |hit| self.hit_matches(hit, wanted, &context)),
            ("durability" | "delta", _) => Ok(event.durability.is_some_and(|(left, change)| {
                Bounds::from_nbt(wanted).contains(if key == "delta" { change } else { left })
            })),
            ("effects", _) => self.entity_is(Some(player), &compound! { "effects" => wanted.clone() }.into(), &context),
            ("damage", _) => {
                let Some((hit, (dealt, taken))) = event.hit.as_ref().zip(event.damage) else { return Ok(false) };
                Ok(within(wanted, "dealt", dealt)
                    && within(wanted, "taken", taken)
                    && wanted.flag("blocked").is_none_or(|blocked| blocked == (taken < dealt))
                    && wanted
                        .get("source_entity")
                        .map_or(Ok(true), |test| self.entity_is(hit.cause, test, &context))?
                    && wanted.get("type").map_or(Ok(true), |test| self.hit_matches(hit, test, &context))?)
            }
            // With one test, only the stack that changed is looked at.
            ("items", _) if wanted.one_or_many().len() == 1 => {
                Ok(!item.is_empty() && self.item_is(&item, &wanted.one_or_many()[0])?)
            }
            ("items", _) => {
                let held: Vec<_> = self.world[player]
                    .slots
                    .iter()
                    .filter(|(slot, _)| !matches!(slot, Slot::EnderChest(_)))
                    .map(|(_, item)| item.clone())
                    .collect();
                all(wanted.one_or_many(), |test| any(&held, |item| self.item_is(item, test)))
            }
            ("ingredients", _) => {
                let mut left = event.ingredients.clone();
                all(wanted.one_or_many(), |test| {
                    let matching = left.iter().map(|item| self.item_is(item, test)).collect::<Run<Vec<_>>>()?;
                    Ok(matching.iter().position(|matches| *matches).map(|index| left.remove(index)).is_some())
                })
            }
            ("location", Some(pos)) => {
                self.test(wanted, &self.with_block(Context { pos: center(pos), tool: Some(item), ..context }))
            }
            ("block" | "blocks" | "state", Some(pos)) => {
                let test = compound! { if key == "state" { "state" } else { "blocks" } => wanted.clone() }.into();
                self.block_is(&self.world[context.dimension].block(pos).clone(), context.dimension, pos, &test)
            }
            _ => unsupported(format!("the advancement condition `{key}`")),
        }
    }

    /// Before 26.3 this is a list of predicates or a bare entity test; from it, one predicate.
    fn subject_is(&mut self, subject: Option<EntityId>, wanted: &Nbt, context: Context) -> Run<bool> {
        if wanted.as_compound().is_some() && self.facts.version < Version::V26_3 {
            return self.entity_is(subject, wanted, &context);
        }
        self.test(wanted, &Context { this: subject, ..context })
    }

    /// The criteria of these are not known here, so only a command grants one, and as a whole.
    pub(crate) fn is_vanilla_advancement(&self, id: &Id) -> bool {
        self.data.get("advancement", id).is_none() && self.facts.has("advancement", id)
    }

    /// Whether the player has the advancement, or one criterion of it.
    pub(crate) fn has_earned(&self, player: EntityId, id: &Id, criterion: Option<&str>) -> Run<bool> {
        if criterion.is_none() && self.is_vanilla_advancement(id) {
            return Ok(self.world[player].player.as_ref().is_some_and(|player| player.advancements.contains_key(id)));
        }
        let advancement = match self.data.need("advancement", id) {
            Err(Stop::Failed(_)) => return Ok(false),
            found => found?,
        };
        let Some(met) = self.world[player].player.as_ref().and_then(|player| player.advancements.get(id)) else {
            return Ok(false);
        };
        let is_met = |name: &Nbt| name.as_str().is_some_and(|name| met.contains(name));
        Ok(match (criterion, advancement.get("requirements")) {
            (Some(name), _) => met.contains(name),
            (None, Some(groups)) => groups.one_or_many().iter().all(|group| group.one_or_many().iter().any(is_met)),
            (None, None) => advancement
                .get("criteria")
                .and_then(Nbt::as_compound)
                .is_some_and(|all| all.keys().all(|name| met.contains(name))),
        })
    }

    /// False if the criterion was met already.
    pub(crate) fn award(&mut self, player: EntityId, id: &Id, criterion: &str) -> Run<bool> {
        let was_done = self.has_earned(player, id, None)?;
        let is_new = self.player(player)?.advancements.entry(id.clone()).or_default().insert(criterion.into());
        let is_done = !was_done && self.has_earned(player, id, None)?;
        if let Some(rewards) = self.data.get("advancement", id).and_then(|json| json.get("rewards")).filter(|_| is_done)
        {
            let source = self.source_of(player);
            self.player(player)?.add_points(rewards.int("experience").unwrap_or(0));
            for table in rewards.each("loot") {
                self.roll_loot(table, &Context::at(&source))?.iter().try_for_each(|item| self.give(player, item))?;
            }
            rewards
                .each("recipes")
                .iter()
                .filter_map(Nbt::as_id)
                .try_for_each(|recipe| self.unlock_recipe(player, recipe).map(drop))?;
            rewards.id("function").map_or(Ok(()), |function| self.run_from_game(&function, source))?;
        }
        Ok(is_new)
    }

    pub(crate) fn unlock_recipe(&mut self, player: EntityId, recipe: Id) -> Run<bool> {
        let is_new = self.player(player)?.recipes.insert(recipe.clone());
        if is_new {
            self.trigger(player, "recipe_unlocked", &Event { ids: vec![("recipe", recipe)], ..Event::default() })?;
        }
        Ok(is_new)
    }
}
