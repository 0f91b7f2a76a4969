//! `attribute` and `effect`.

use twinec_game::Id;
use twinec_game::command::Clause;

use super::{for_each, some};
use crate::Need;
use crate::world::{Effect, Modifier};
use crate::{OrFail, Run, Sim, Source};

impl Sim<'_> {
    pub(super) fn attribute_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (id, name) = (self.entity(clause, "target", source)?, clause.need::<&Id>("attribute")?.short());
        let entity = &mut self.world[id];
        let (base, default) = (
            entity.base_attribute(name).or_fail("the entity has no such attribute")?,
            entity.facts.base_attribute(name),
        );
        let modifier = entity.modifiers(name).into_iter().find(|each| Some(&each.id) == clause.get("id"));
        let value = match clause.words[1..] {
            ["get"] => entity.attribute(name),
            ["base", "get"] => Some(base),
            ["modifier", "value", "get"] => modifier.map(|modifier| modifier.amount),
            _ => {
                let attribute = entity.attribute_mut(name).or_fail("the entity has no such attribute")?;
                return match clause.words[1..] {
                    ["modifier", "add", operation] => {
                        some(modifier.is_none(), "this modifier is there already")?;
                        attribute.modifiers.push(Modifier {
                            id: clause.need::<&Id>("id")?.clone(),
                            amount: clause.need("value")?,
                            operation: operation.into(),
                        });
                        Ok(1)
                    }
                    ["modifier", ..] => some(
                        attribute.modifiers.extract_if(.., |each| Some(&*each) == modifier.as_ref()).count(),
                        "there is no such modifier",
                    ),
                    _ => {
                        attribute.base = clause.get("value").or(default).unwrap_or(base);
                        Ok(1)
                    }
                };
            }
        };
        Ok((value.or_fail("there is no such modifier")? * clause.get("scale").unwrap_or(1.0)) as i32)
    }

    pub(super) fn effect_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (targets, kind) = (self.entities_or_self(clause, "targets", source)?, clause.get::<&Id>("effect"));
        let Some(kind) = kind.filter(|_| clause.has("give")) else {
            return for_each(targets, |id| self.clear_effects(id, kind));
        };
        let is_instant = matches!(kind.short(), "instant_health" | "instant_damage" | "saturation");
        let ticks = match clause.get::<i32>("seconds") {
            _ if clause.has("infinite") => -1,
            seconds if is_instant => seconds.unwrap_or(1),
            seconds => seconds.unwrap_or(30) * 20,
        };
        let effect = Effect {
            is_visible: clause.get("hideParticles") != Some(true),
            ..Effect::new(clause.get("amplifier").unwrap_or(0), ticks)
        };
        for_each(targets, |id| self.add_effect(id, kind, effect.clone()))
    }
}
