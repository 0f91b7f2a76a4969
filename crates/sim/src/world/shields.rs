//! Blocking with a shield, or with any item that has `blocks_attacks`.

use std::sync::LazyLock;

use twinec_game::nbt::Nbt;

use super::{EntityId, Hit, Item, Using};
use crate::commands::HELD_TICKS;
use crate::geometry::forwards;
use crate::{Run, Sim, unsupported};

static SHIELD: LazyLock<Nbt> = LazyLock::new(|| {
    let snbt =
        r##"{block_delay_seconds:0.25,item_damage:{threshold:3,base:1,factor:1},bypassed_by:"#bypasses_shield"}"##;
    Nbt::from_snbt(snbt).unwrap_or(Nbt::EMPTY)
});

impl Item {
    pub(crate) fn guard(&self) -> Option<&Nbt> {
        self.patch.get("blocks_attacks").map_or((self.id.short() == "shield").then(|| &*SHIELD), Option::as_ref)
    }
}

impl Sim<'_> {
    /// `LivingEntity.applyItemBlocking`: how much of the damage is kept off. The item wears by that.
    pub(super) fn block_hit(&mut self, id: EntityId, hit: &Hit, amount: f32) -> Run<f32> {
        let using = self.world[id].player.as_ref().and_then(|player| player.using.clone());
        let Some(Using { hand, item, ticks_left }) = using else { return Ok(0.0) };
        let Some(guard) = item.guard() else { return Ok(0.0) };
        if item.patch.get("consumable").is_some_and(Option::is_some) {
            return unsupported("blocking with an item that is being eaten");
        }
        let is_raised =
            f64::from(HELD_TICKS - ticks_left) >= (guard.float("block_delay_seconds").unwrap_or(0.0) * 20.0).round();
        let pierces = hit.direct.is_some_and(|arrow| self.world[arrow].int("PierceLevel") > 0);
        let is_of = |sim: &mut Self, types: &Nbt| sim.is_in_set("damage_type", types, &hit.kind);
        if !is_raised || pierces || guard.get("bypassed_by").is_some_and(|types| is_of(self, types)) {
            return Ok(0.0);
        }
        let (defender, facing) = (self.world[id].pos, forwards([self.world[id].rotation[0], 0.0]));
        let angle = hit.direct.map_or(180.0, |from| {
            let [x, z] = [0, 2].map(|axis| self.world[from].pos[axis] - defender[axis]);
            ((x * facing[0] + z * facing[2]) / x.hypot(z).max(1e-5)).clamp(-1.0, 1.0).acos().to_degrees()
        });
        let linear = |line: &Nbt, x: f64| line.float("base").unwrap_or(0.0) + line.float("factor").unwrap_or(1.0) * x;
        let (whole, mut blocked) = (f64::from(amount), 0.0);
        for reduction in guard.get("damage_reductions").unwrap_or(const { &Nbt::EMPTY }).one_or_many() {
            let is_faced = angle <= reduction.float("horizontal_blocking_angle").unwrap_or(90.0);
            if is_faced && reduction.get("type").is_none_or(|types| is_of(self, types)) {
                blocked += linear(reduction, whole).clamp(0.0, whole);
            }
        }
        let (blocked, wear) = (blocked.min(whole), guard.get("item_damage").unwrap_or(const { &Nbt::EMPTY }));
        let weapon = hit.direct.and_then(|attacker| self.world[attacker].item(twinec_game::slot::Slot::Mainhand));
        if blocked > 0.0 && weapon.is_some_and(|it| it.id.short().ends_with("_axe") || it.patch.contains_key("weapon"))
        {
            return unsupported("a weapon that may disable a shield");
        }
        self.add_statistic(id, &format!("used:{}", item.id.short()), 1);
        self.add_statistic(id, "custom:damage_blocked_by_shield", (blocked * 10.0).round() as i32);
        if blocked >= wear.float("threshold").unwrap_or(1.0) {
            self.wear(id, hand, linear(wear, blocked).floor() as i32)?;
        }
        Ok(blocked as f32)
    }
}
