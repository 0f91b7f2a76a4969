//! What gives a signal for entities or contents: pressure plates, tripwire, detector rails, and a comparator's reading.

use super::power::FULL;
use super::{Block, Kind, Notify, Side, Spot};
use crate::physics::Aabb;
use crate::world::{Entity, Holder};
use crate::{Run, Sim};

/// The furthest that one hook can be from the other.
const LONGEST_STRING: i32 = 41;

impl Sim<'_> {
    /// A sensor looks when something enters it, and again every so often for as long as it is on.
    pub(crate) fn sense_entities(&mut self, spot: Spot) -> Run {
        let block = self.world[spot].clone();
        let (inset, heights, period) = match block.kind {
            Kind::Plate => (1.0, [0.0, 4.0], if block.name().contains("weighted") { 10 } else { 20 }),
            Kind::Tripwire if block.is_on("attached") => (0.0, [1.0, 2.5], 10),
            Kind::Tripwire => (0.0, [0.0, 8.0], 10),
            _ => (3.2, [0.0, 12.8], 20),
        };
        let [min, max] =
            [[inset, heights[0], inset], [16.0 - inset, heights[1], 16.0 - inset]].map(|it| it.map(|n| n / 16.0));
        let counts = |entity: &Entity| match block.kind {
            Kind::Rail => entity.is_minecart(),
            _ => entity.presses_plates() && (entity.living.is_some() || !block.name().contains("stone")),
        };
        let inside = self.entities_in(spot.dimension, Aabb { min, max }.moved(spot.corner()));
        let count = inside.into_iter().filter(|id| counts(&self.world[*id])).count() as i32;
        let power = if block.name().starts_with("heavy") { (count + 9) / 10 } else { count }.min(FULL);
        self.alter(spot, "power", power, Notify::Shapes)?;
        self.alter(spot, "powered", power > 0, Notify::Shapes)?;
        if power > 0 {
            self.schedule_tick(spot, period);
        }
        match block.kind {
            _ if self.world[spot].number == block.number => Ok(()),
            Kind::Tripwire => self.tug_hooks(spot, false),
            _ => self.update_outputs(spot, &block),
        }
    }

    /// The first block that way that is no string, and how far it is.
    fn end_of_string(&self, spot: Spot, side: Side, gap: Option<Spot>) -> Option<(Spot, i32)> {
        let is_string = |at: Spot| self.world[at].kind == Kind::Tripwire || Some(at) == gap;
        let cells = (1..=LONGEST_STRING).find(|cells| !is_string(spot.ahead(side, *cells)))?;
        let end = &self.world[spot.ahead(side, cells)];
        (end.kind == Kind::Hook && end.facing() == side.opposite()).then(|| (spot.ahead(side, cells), cells))
    }

    /// A string has changed. One that was just cut gives a last pulse, until the hook looks again.
    pub(super) fn tug_hooks(&mut self, string: Spot, is_cut: bool) -> Run {
        for side in [Side::South, Side::West] {
            if let Some((hook, _)) = self.end_of_string(string, side, None) {
                self.schedule_tick(hook, 10);
                self.string_hook_over(hook, is_cut.then_some(string))?;
            }
        }
        Ok(())
    }

    pub(crate) fn string_hook(&mut self, hook: Spot) -> Run {
        self.string_hook_over(hook, None)
    }

    /// `TripWireHookBlock.calculateState`
    fn string_hook_over(&mut self, hook: Spot, cut: Option<Spot>) -> Run {
        let facing = self.world[hook].facing();
        let other = self.end_of_string(hook, facing, cut);
        let strings: Vec<_> = (1..other.map_or(0, |(_, cells)| cells)).map(|cells| hook.ahead(facing, cells)).collect();
        let is_pulled =
            |it: &Spot| Some(*it) == cut || self.world[*it].is_on("powered") && !self.world[*it].is_on("disarmed");
        let is_on = strings.iter().any(is_pulled);
        let is_string = |it: &Spot| self.world[*it].kind == Kind::Tripwire;
        // Past a gap, the far hook and the string up to it come loose too.
        let line = (1..=LONGEST_STRING).map(|cells| hook.ahead(facing, cells));
        let far = line.clone().find(|it| self.world[*it].kind == Kind::Hook);
        let line: Vec<_> = line.take_while(|it| far.is_some_and(|far| far != *it)).filter(is_string).collect();
        for end in [hook]
            .into_iter()
            .chain(far.filter(|far| self.world[*far].facing() == facing.opposite()))
            .collect::<Vec<_>>()
        {
            self.alter(end, "attached", !strings.is_empty(), Notify::Nobody)?;
            self.set_switch(end, is_on)?;
        }
        line.into_iter().try_for_each(|string| self.alter(string, "attached", !strings.is_empty(), Notify::Nobody))
    }

    pub(super) fn lose_hook(&mut self, spot: Spot, hook: &Block) -> Run {
        if let Some((other, cells)) = self.end_of_string(spot, hook.facing(), None) {
            (1..cells)
                .try_for_each(|at| self.alter(spot.ahead(hook.facing(), at), "attached", false, Notify::Nobody))?;
            self.string_hook(other)?;
        }
        self.update_outputs(spot, hook)
    }

    /// What a comparator reads from a block, if it reads anything (`getAnalogOutputSignal`).
    pub(super) fn gauge(&mut self, spot: Spot) -> Option<i32> {
        let block = self.world[spot].clone();
        let entity = self.world[spot.dimension].block_entities.get(&spot.pos);
        Some(match block.name() {
            "cake" => 2 * (7 - block.int("bites")),
            "composter" | "cauldron" | "water_cauldron" | "powder_snow_cauldron" => block.int("level"),
            "lava_cauldron" => 3,
            "beehive" | "bee_nest" => block.int("honey_level"),
            "respawn_anchor" => block.int("charges") * FULL / 4,
            "end_portal_frame" => FULL * i32::from(block.is_on("eye")),
            _ if block.kind == Kind::Bulb => FULL * i32::from(block.is_on("lit")),
            name if name.ends_with("command_block") => entity?.int("SuccessCount"),
            "jukebox" => entity?.items.get(&0).and_then(|disc| self.song_of(disc)).map_or(0, |song| song.signal),
            name if super::is_listed(
                name,
                "lectern crafter *shelf detector_rail *sculk_sensor *_statue *candle_cake",
            ) && name != "bookshelf" =>
            {
                self.doubt(format!("a comparator's reading of `{name}`"), None);
                0
            }
            _ => {
                let halves = [spot].into_iter().chain(block.other_half().map(|side| spot.side(side)));
                let halves: Vec<_> =
                    halves.filter_map(|it| self.world[it.dimension].block_entities.get(&it.pos)).collect();
                let slots =
                    Some(halves.iter().map(|it| f32::from(it.size())).sum::<f32>()).filter(|slots| *slots > 0.0)?;
                let stacks = halves.iter().flat_map(|it| it.items.values());
                let filled = stacks.map(|item| item.count as f32 / item.stack_size(self.facts) as f32).sum::<f32>();
                (filled / slots * 14.0) as i32 + i32::from(filled > 0.0)
            }
        })
    }

    /// A block entity tells its neighbours as its contents change. Looking once before the time moves on comes to the same.
    pub(crate) fn watch_block_entities(&mut self) -> Run {
        for spot in self.world.block_entity_spots(|_| true) {
            let (block, entity) = (self.world[spot].clone(), self.world[spot.dimension].block_entities.get(&spot.pos));
            let is_open = |player: &Entity| {
                player.player.as_ref().is_some_and(|it| it.container == Some(Holder::Block(spot.dimension, spot.pos)))
            };
            let output = match block.name() {
                "trapped_chest" => self.world.players().filter(|id| is_open(&self.world[*id])).count() as i32,
                "jukebox" => FULL * i32::from(entity.is_some_and(|it| it.is_playing())),
                "comparator" => {
                    let [near, far] = [1, 2].map(|cells| self.gauge(spot.ahead(block.facing(), cells)));
                    near.or(far).map_or(0, |reading| reading + 1)
                }
                _ => {
                    self.doubt_block_entity(spot);
                    continue;
                }
            };
            match self.world[spot.dimension].outputs.insert(spot.pos, output).unwrap_or(0) != output {
                true if block.kind == Kind::Comparator => self.prime_gate(spot, &block),
                true => self.update_outputs(spot, &block)?,
                false => {}
            }
        }
        Ok(())
    }
}
