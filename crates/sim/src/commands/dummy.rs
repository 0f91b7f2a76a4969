//! PackTest's `dummy`: a fake player who attacks, mines and moves items.

use twinec_game::Id;
use twinec_game::command::{Clause, Selector, Start};
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::some;
use crate::Need;
use crate::blocks::{Kind, Notify, Side, Spot};
use crate::geometry::{BlockPos, block_at, distance_squared, forwards, plus, times};
use crate::logic::{Context, Event};
use crate::world::{EntityId, Hit, Item};
use crate::{OrFail, Run, Sim, Source, fail, unsupported};

impl Sim<'_> {
    pub(super) fn dummy(&mut self, clause: &Clause, source: &Source) -> Run {
        if clause.has("spawn") {
            let Start::Name(name) = &clause.need::<&Selector>("dummy")?.start else {
                return fail("a dummy needs a name");
            };
            some(self.world.players().all(|id| *self.world[id].name != **name), "this player is here already")?;
            self.give_footing(source)?;
            self.add_player(name, source);
            return Ok(());
        }
        let id = self.entity(clause, "dummy", source)?;
        let held = self.world[id].item(Slot::Mainhand).cloned().unwrap_or_else(Item::air);
        let player = self.player(id)?;
        let switch = |flag: &mut bool| {
            some(std::mem::replace(flag, clause.need("active")?) != *flag, "nothing changed").map(drop)
        };
        match clause.words[1..] {
            ["leave"] => self.leave(id),
            ["respawn"] => self.respawn(id),
            ["sneak"] => switch(&mut player.is_sneaking),
            ["sprint"] => switch(&mut player.is_sprinting),
            ["jump"] => some(self.world[id].body.is_on_ground, "the dummy is not on the ground").map(|_| self.jump(id)),
            ["selectslot"] => {
                let slot = clause.need::<i32>("slot")? as u8 - 1;
                some(std::mem::replace(&mut player.selected, slot) != slot, "this slot is selected already")?;
                self.world[id].living.iter_mut().for_each(|living| living.equipment_changed = true);
                Ok(())
            }
            ["swap"] => {
                let other = self.world[id].item(Slot::Offhand).cloned().unwrap_or_else(Item::air);
                self.world[id].set_item(Slot::Offhand, held);
                self.world[id].set_item(Slot::Mainhand, other);
                Ok(())
            }
            ["drop", ..] => self.throw(id, &held, if clause.has("all") { held.count } else { 1 }),
            ["mine"] => self.mine(id, block_at(self.position(clause.need("pos")?, source)), &held),
            ["attack"] => {
                let victim = self.entity(clause, "entity", source)?;
                self.as_packet(|sim| sim.attack(id, victim, &held))
            }
            ["use", "entity"] => {
                let target = self.entity(clause, "entity", source)?;
                // PackTest passes a place in the world, where the game expects one on the entity.
                let height = clause.get("pos").map_or(self.world[target].pos, |pos| self.position(pos, source))[1];
                self.use_on_entity(id, target, height)
            }
            ["use", "block"] => {
                let face = clause.get("direction").and_then(Side::named).unwrap_or(Side::Up);
                self.use_on_block(id, self.position(clause.need("pos")?, source), face)
            }
            _ => self.use_item(id),
        }
    }

    fn throw(&mut self, id: EntityId, held: &Item, count: i32) -> Run {
        let thrown = self.toss(id, held.with_count(count)).or_fail("the dummy holds nothing")?;
        let thrower = Nbt::uuid(self.world[id].uuid);
        self.world[thrown].data.insert("Thrower".into(), thrower);
        self.world[id].set_item(Slot::Mainhand, held.with_count(held.count - count));
        self.add_statistic(id, &format!("dropped:{}", held.id.short()), count);
        self.add_statistic(id, "custom:drop", 1);
        Ok(())
    }

    /// The `tool` component, which for vanilla's tools follows from their names.
    fn tool_of(&self, item: &Item) -> Option<Nbt> {
        let rule = |blocks: String, correct: bool| compound! { "blocks" => blocks, "correct_for_drops" => correct };
        let vanilla = || {
            Some(match item.id.short().rsplit_once('_').unwrap_or(("", item.id.short())) {
                (_, "sword") => {
                    compound! { "rules" => Nbt::list([rule("cobweb".into(), true)]), "damage_per_block" => 2 }
                }
                (_, "shears") => compound! { "rules" => Nbt::list([rule("cobweb".into(), true)]) },
                (tier, kind @ ("pickaxe" | "axe" | "shovel" | "hoe")) => {
                    let too_hard = format!("#incorrect_for_{}_tool", tier.replace("golden", "gold"));
                    compound! { "rules" => Nbt::list([rule(too_hard, false), rule(format!("#mineable/{kind}"), true)]) }
                }
                _ => return None,
            })
        };
        item.patch.get("tool").cloned().unwrap_or_else(|| vanilla().map(Nbt::from))
    }

    fn mine(&mut self, id: EntityId, pos: BlockPos, held: &Item) -> Run {
        let (dimension, mode, tool) = (self.world[id].dimension, self.player(id)?.mode, self.tool_of(held));
        let block = self.world[dimension].block(pos).id.clone();
        let facts = self.facts.block(&block).unwrap_or_default();
        if mode == "adventure" && held.patch.contains_key("can_break") {
            return unsupported("`can_break`");
        }
        some(matches!(mode, "survival" | "creative"), "the dummy may not break blocks")?;
        let rules =
            tool.iter().flat_map(|tool| tool.each("rules")).filter(|rule| rule.get("correct_for_drops").is_some());
        let verdict = rules
            .into_iter()
            .find(|rule| rule.get("blocks").is_some_and(|blocks| self.is_in_set("block", blocks, &block)));
        let harvests = mode == "survival"
            && (!facts.needs_tool() || verdict.is_some_and(|rule| rule.flag("correct_for_drops") == Some(true)));
        let (spot, miner) =
            (Spot::new(dimension, pos), Context { tool: Some(held.clone()), ..Context::at(&self.source_of(id)) });
        let mined = self.world[spot].clone();
        // The half that would drop goes quietly, when this one drops nothing (`DoublePlantBlock.preventDropFromBottomPart`).
        if let Some(side) = mined.other_half().filter(|_| !harvests && mined.kind != Kind::Chest) {
            let air = self.block_named(spot, "air");
            self.change(spot.side(side), &air, Notify::Nobody)?;
        }
        if mined.kind == Kind::Tripwire && held.id.short() == "shears" {
            self.alter(spot, "disarmed", true, Notify::Nobody)?;
        }
        self.break_block(spot, Some(&miner), harvests)?;
        if harvests && held.level_of(&Id::vanilla("silk_touch")) == 0 {
            self.release_from_block(spot, mined.name())?;
        }
        self.add_statistic(id, &format!("mined:{}", block.short()), harvests.into());
        let Some(tool) = tool.filter(|_| mode == "survival") else { return Ok(()) };
        self.add_statistic(id, &format!("used:{}", held.id.short()), 1);
        self.wear(
            id,
            Slot::Mainhand,
            if facts.hardness() == 0.0 { 0 } else { tool.int("damage_per_block").unwrap_or(1) },
        )
    }

    /// `Player.attack`
    fn attack(&mut self, id: EntityId, victim: EntityId, held: &Item) -> Run {
        let kind =
            held.get("damage_type", self.facts).and_then(|kind| kind.as_id()).unwrap_or(Id::vanilla("player_attack"));
        let hit = Hit::by(kind, Some(id));
        if self.world[victim].is("interaction") {
            self.record_click(victim, "attack", id);
            return self.trigger(
                id,
                "player_hurt_entity",
                &Event { entity: Some(victim), hit: Some(hit), damage: Some((1.0, 1.0)), ..Event::default() },
            );
        }
        let [damage, speed] =
            ["attack_damage", "attack_speed"].map(|name| self.world[id].attribute(name).unwrap_or(0.0));
        let charge = ((f64::from(std::mem::take(&mut self.player(id)?.rested_ticks)) + 0.5) * speed / 20.0).min(1.0);
        let magic = self.enchanted_damage(id, victim, &hit, damage)? - damage;
        let (body, is_sprinting) = (self.world[id].body, self.world[id].is_sprinting());
        let is_falling = body.fall_distance > 0.0 && !body.is_on_ground && body.water == 0.0;
        let is_critical = charge > 0.9 && is_falling && !is_sprinting && self.world[victim].living.is_some();
        if is_falling && held.id.short() == "mace" {
            return unsupported("the smash of a mace");
        }
        let blow = damage * (0.2 + charge * charge * 0.8) * if is_critical { 1.5 } else { 1.0 };
        let sweeps = charge > 0.9 && body.is_on_ground && !is_sprinting && self.is_tagged("item", "swords", &held.id);
        if !self.hurt(victim, &hit, (blow + magic * charge) as f32)? {
            return Ok(());
        }
        let push = self.extra_knockback(id, victim, &hit)? + if charge > 0.9 && is_sprinting { 0.5 } else { 0.0 };
        if push > 0.0 {
            let ahead = forwards([self.world[id].rotation[0], 0.0]);
            match &mut self.world[victim] {
                thing if thing.living.is_none() => {
                    thing.body.motion = plus(thing.body.motion, plus(times(ahead, push), [0.0, 0.1, 0.0]))
                }
                _ => self.knock_back(victim, push, ahead),
            }
            self.player(id)?.is_sprinting = false;
        }
        if sweeps {
            self.sweep(id, victim, &hit, blow, charge)?;
        }
        self.after_attack(id, victim, &hit)?;
        let usual = match held.id.short().rsplit('_').next() {
            Some("sword" | "trident" | "mace" | "spear") => Some(1),
            _ => self.tool_of(&Item::new(held.id.clone(), 1)).filter(|_| held.id.short() != "shears").map(|_| 2),
        };
        let own = held
            .patch
            .get("weapon")
            .map(|weapon| weapon.as_ref().map(|weapon| weapon.int("item_damage_per_attack").unwrap_or(1)));
        let Some(wear) = own.unwrap_or(usual) else { return Ok(()) };
        self.add_statistic(id, &format!("used:{}", held.id.short()), 1);
        self.wear(id, Slot::Mainhand, wear)
    }

    /// Hurts whatever lives beside the victim and within three blocks of the player, but for their team.
    fn sweep(&mut self, id: EntityId, victim: EntityId, hit: &Hit, blow: f64, charge: f64) -> Run {
        const BESIDE: [f64; 3] = [1.0, 0.25, 1.0];
        let (player, beside) = (&self.world[id], self.world[victim].hitbox().grown(BESIDE));
        let damage = 1.0 + player.attribute("sweeping_damage_ratio").unwrap_or(0.0) * blow;
        let team = self.world.scores.team_of(&player.name);
        let is_swept = |other: &EntityId| {
            let entity = &self.world[*other];
            ![id, victim].contains(other)
                && entity.living.is_some()
                && !entity.flag("Marker")
                && entity.dimension == player.dimension
                && (team.is_none() || self.world.scores.team_of(&entity.name) != team)
                && entity.hitbox().meets(beside)
                && distance_squared(entity.pos, player.pos) < 9.0
        };
        for other in self.world.present.iter().copied().filter(is_swept).collect::<Vec<_>>() {
            let damage = self.enchanted_damage(id, other, hit, damage)? * charge;
            if self.hurt(other, hit, damage as f32)? {
                self.knock_back(other, 0.4, forwards([self.world[id].rotation[0], 0.0]));
                self.after_attack(id, other, hit)?;
            }
        }
        Ok(())
    }

    pub(super) fn record_click(&mut self, interaction: EntityId, key: &str, player: EntityId) {
        let click = compound! { "player" => Nbt::uuid(self.world[player].uuid), "timestamp" => self.world.game_time };
        self.world[interaction].data.insert(key.into(), click.into());
    }
}
