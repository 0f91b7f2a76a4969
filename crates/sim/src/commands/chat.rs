//! What players are shown: chat, titles, boss bars, dialogs, particles and sounds.

use twinec_game::Id;
use twinec_game::command::Clause;
use twinec_game::nbt::Nbt;

use super::{for_each, some};
use crate::Need;
use crate::geometry::distance_squared;
use crate::world::{BossBar, EntityId};
use crate::{OrFail, Run, Sim, Source};

impl Sim<'_> {
    fn tell(&mut self, player: EntityId, text: String) {
        let name = self.world[player].name.clone();
        self.world.chat.push((name, text));
    }

    pub(super) fn chat(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let sender = source.entity.map_or("Server".into(), |id| self.plain_text(&self.name_of(id)));
        if let Some(text) =
            clause.get::<&str>("message").or(clause.get("action")).filter(|_| clause.argument("targets").is_none())
        {
            let line = if clause.has("me") { format!("* {sender} {text}") } else { format!("[{sender}] {text}") };
            self.world.players().collect::<Vec<_>>().into_iter().for_each(|player| self.tell(player, line.clone()));
            return Ok(1);
        }
        for_each(self.entities(clause, "targets", source)?, |player| {
            match (clause.words[0], clause.get::<&Nbt>("message").or(clause.get("title"))) {
                ("dialog", _) => {
                    self.player(player)?.dialog = clause
                        .get::<&Nbt>("dialog")
                        .map(|dialog| self.data.inline("dialog", dialog).cloned())
                        .transpose()?
                }
                ("title", Some(text)) if clause.has("actionbar") => {
                    let text = self.resolve_text(text, &Source { entity: Some(player), ..*source })?;
                    self.player(player)?.action_bar = self.plain_text(&text);
                }
                ("msg", _) => {
                    self.tell(player, format!("{sender} whispers to you: {}", clause.need::<&str>("message")?))
                }
                (name, Some(text)) => {
                    // `*` in a score means whoever reads it; `@s` stays the sender.
                    let text =
                        self.resolve_text(text, &Source { entity: source.entity.or(Some(player)), ..*source })?;
                    if name == "tellraw" {
                        self.tell(player, self.plain_text(&text));
                    }
                }
                (_, None) => {}
            }
            Ok(true)
        })
    }

    /// These change nothing in the world, but their results count who would notice.
    pub(super) fn only_shown(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let range = match clause.words[0] {
            "help" => return Ok(1),
            "particle" if !clause.has("force") => 32.0,
            "playsound" if clause.get::<f64>("minVolume").is_none_or(|least| least <= 0.0) => {
                16.0 * clause.get::<f64>("volume").unwrap_or(1.0).max(1.0)
            }
            "particle" | "playsound" => 512.0,
            _ => return Ok(self.entities_or_self(clause, "targets", source)?.len() as i32),
        };
        let audience = match ["viewers", "targets"].into_iter().find(|name| clause.argument(name).is_some()) {
            Some(name) => self.entities(clause, name, source)?,
            None => self.world.players().filter(|id| clause.has("particle") || source.entity == Some(*id)).collect(),
        };
        let pos = clause.get("pos").map_or(source.pos, |pos| self.position(pos, source));
        for_each(audience, |id| {
            Ok(self.world[id].dimension == source.dimension
                && distance_squared(self.world[id].pos, pos) <= range * range)
        })
    }

    pub(super) fn bossbar(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let players =
            clause.argument("targets").map_or(Ok(Vec::new()), |_| self.any_entities(clause, "targets", source))?;
        let bars = &mut self.world.boss_bars;
        let Some(id) = clause.get::<&Id>("id") else { return Ok(bars.len() as i32) };
        if clause.has("add") {
            some(!bars.contains_key(id), "this boss bar exists already")?;
            bars.insert(id.clone(), BossBar { max: 100, is_visible: true, ..BossBar::default() });
            return Ok(bars.len() as i32);
        }
        let bar = bars.get_mut(id).or_fail("there is no such boss bar")?;
        let set = |slot: &mut i32, value: i32| {
            some(std::mem::replace(slot, value) != value, "nothing changed").map(|_| value)
        };
        Ok(match clause.words[1..] {
            ["remove"] => bars.remove(id).map_or(0, |_| bars.len() as i32),
            ["get", "value"] => bar.value,
            ["get", "max"] => bar.max,
            ["get", "visible"] => bar.is_visible.into(),
            ["get", _] => bar.players.len() as i32,
            ["set", "value"] => set(&mut bar.value, clause.need("value")?)?,
            ["set", "max"] => set(&mut bar.max, clause.need("max")?)?,
            ["set", "visible"] => {
                some(
                    std::mem::replace(&mut bar.is_visible, clause.need("visible")?) != bar.is_visible,
                    "nothing changed",
                )? - 1
            }
            ["set", "players"] => some(std::mem::replace(&mut bar.players, players) != bar.players, "nothing changed")
                .map(|_| bar.players.len() as i32)?,
            _ => 0,
        })
    }
}
