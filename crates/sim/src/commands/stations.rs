//! What a player does in a screen: crafting, trading, moving items and pressing buttons.

use twinec_game::Id;
use twinec_game::command::Clause;
use twinec_game::compound;
use twinec_game::function::Macro;
use twinec_game::nbt::{Compound, Nbt, NbtPath, Step};
use twinec_game::slot::Slot;

use super::some;
use super::station_menus::remainder;
use crate::Need;
use crate::logic::Event;
use crate::world::{EntityId, Holder, Item};
use crate::{OrFail, Run, Sim, fail, unsupported};

impl Sim<'_> {
    /// Takes one item for each cell of the grid, and gives the result. Returns how many it makes.
    pub(super) fn use_station(&mut self, id: EntityId, station: &'static str, clause: &Clause) -> Run<i32> {
        let grid: &[Vec<Option<Slot>>] = clause.need("grid")?;
        let is_crafter = clause.has("crafter");
        let mut left = self.world[id].slots.clone();
        let mut take = |slot: &Slot| {
            let stack =
                left.get_mut(slot).filter(|stack| stack.count > 0).or_fail("a slot of the grid has too few items")?;
            stack.count -= 1;
            Ok(stack.with_count(1))
        };
        let cells = grid
            .iter()
            .map(|row| row.iter().map(|cell| cell.as_ref().map(&mut take).transpose()).collect())
            .collect::<Run<Vec<Vec<_>>>>()?;
        let (recipe, result) =
            self.craft(station, &cells, clause.get("recipe"))?.or_fail("no recipe takes these items")?;
        if station == "crafting"
            && !is_crafter
            && self.world.rules.is_on("limited_crafting")
            && !self.player(id)?.recipes.contains(&recipe)
        {
            return fail("the player has not unlocked this recipe");
        }
        left.into_iter().for_each(|(slot, item)| self.world[id].set_item(slot, item));
        let ingredients: Vec<_> = cells.into_iter().flatten().flatten().collect();
        let remainders = Vec::from_iter(ingredients.iter().filter(|_| station == "crafting").filter_map(remainder));
        if station == "campfire_cooking" {
            self.put_on_campfire(id, ingredients)?;
        } else {
            let trigger = if is_crafter { "crafter_recipe_crafted" } else { "recipe_crafted" };
            if !is_crafter {
                self.add_statistic(id, &format!("crafted:{}", result.id.short()), result.count);
                self.unlock_recipe(id, recipe.clone())?;
            }
            let is_mended = !is_crafter && recipe == Id::vanilla("repair_item");
            let event = Event { ids: vec![("recipe_id", recipe)], ingredients, ..Event::default() };
            if is_mended {
                return self.shift_click_mended(id, &result, &event).map(|()| result.count);
            }
            if station == "crafting" && !is_crafter && self.player(id)?.container.is_none() {
                return self.craft_in_small_grid(id, &result, &event).map(|()| result.count);
            }
            self.trigger(id, trigger, &event)?;
        }
        remainders.iter().try_for_each(|left| self.give(id, left))?;
        self.give(id, &result).map(|()| result.count)
    }

    /// A shift-click moves the result and then reports the recipe twice (`CraftingMenu.quickMoveStack`). Only an
    /// ordinary recipe is forgotten after the first time (`RecipeCraftingHolder.awardUsedRecipes`).
    fn shift_click_mended(&mut self, id: EntityId, result: &Item, event: &Event) -> Run {
        // The ingredients went into the grid with clicks of their own.
        self.as_packet(|sim| sim.notice_inventory(id))?;
        self.as_packet(|sim| {
            sim.add_to_inventory(id, result)?;
            (0..2).try_for_each(|_| sim.trigger(id, "recipe_crafted", event))?;
            sim.notice_inventory(id)
        })
    }

    /// A campfire has no screen, and all that the game notices is the click. For that one stands at the player's feet.
    fn put_on_campfire(&mut self, id: EntityId, mut food: Vec<Item>) -> Run {
        self.add_statistic(id, "custom:interact_with_campfire", 1);
        self.click_stand_in(id, "campfire", "item_used_on_block", food.pop())
    }

    pub(super) fn trade(&mut self, id: EntityId, trader: EntityId, number: usize) -> Run<i32> {
        self.ensure_offers(trader)?;
        let offers = self.world[trader].data.get("Offers").or_fail("it has no offers")?;
        let offer = offers.each("Recipes").get(number).or_fail("there is no such offer")?.clone();
        let uses = offer.int("uses").unwrap_or(0);
        some(uses < offer.int("maxUses").unwrap_or(4), "this offer is sold out")?;
        let mut slots = self.world[id].slots.clone();
        for cost in ["buy", "buyB"].iter().filter_map(|key| offer.get(key)) {
            let mut test = compound! { "items" => cost.name("id").unwrap_or_default() };
            test.extend(cost.get("components").map(|components| ("components".into(), components.clone())));
            let (test, mut owed) = (test.into(), cost.int("count").unwrap_or(1));
            for stack in slots.iter_mut().filter(|(slot, _)| matches!(slot, Slot::Container(_))).map(|(_, stack)| stack)
            {
                let paid = if self.item_is(stack, &test)? { owed.min(stack.count) } else { 0 };
                (owed, stack.count) = (owed - paid, stack.count - paid);
            }
            some(owed == 0, "the player cannot pay")?;
        }
        let goods =
            offer.get("sell").and_then(|goods| Item::from_nbt(goods, self.facts)).or_fail("the offer sells nothing")?;
        slots.into_iter().for_each(|(slot, item)| self.world[id].set_item(slot, item));
        let counter = NbtPath(vec![
            Step::Key("Recipes".into(), None),
            Step::Index(number as i32),
            Step::Key("uses".into(), None),
        ]);
        self.world[trader].data.get_mut("Offers").map(|offers| counter.set(offers, &Nbt::Int(uses + 1)));
        self.add_statistic(id, "custom:traded_with_villager", 1);
        self.trigger(
            id,
            "villager_trade",
            &Event { entity: Some(trader), item: Some(goods.clone()), ..Event::default() },
        )?;
        self.give(id, &goods).map(|()| goods.count)
    }

    /// Between the player and the open container, as a click on each slot would: stacks merge, or else swap.
    pub(super) fn move_stack(&mut self, id: EntityId, is_putting: bool, [from, to]: [Slot; 2]) -> Run<i32> {
        self.close_far_container(id);
        let (own, open) = (Holder::Entity(id), self.player(id)?.container.or_fail("the player has no container open")?);
        let (source, target) = if is_putting { (own, open) } else { (open, own) };
        let moved =
            self.slot(source, from)?.filter(|item| !item.is_empty()).or_fail("there is nothing in that slot")?;
        let there = self.slot(target, to)?.or_fail("there is no such slot")?;
        let (arrives, stays) = match there.is_empty() || !there.stacks_with(&moved) {
            true => (moved, there),
            false => {
                let total = moved.count + there.count;
                (
                    moved.with_count(total.min(moved.stack_size(self.facts))),
                    moved.with_count(total - moved.stack_size(self.facts)),
                )
            }
        };
        some(self.set_slot(target, to, arrives.clone())?, "that slot does not take the item")?;
        self.set_slot(source, from, stays)?;
        self.notice_inventory(id).map(|()| arrives.count)
    }

    pub(super) fn press(&mut self, id: EntityId, label: &str, inputs: Option<&Nbt>) -> Run<i32> {
        let dialog = self.player(id)?.dialog.clone().or_fail("the player has no dialog open")?;
        let mut buttons =
            ["action", "yes", "no", "actions", "exit_action"].into_iter().flat_map(|key| dialog.each(key));
        let button = buttons
            .find(|button| button.get("label").is_some_and(|text| self.plain_text(text) == label))
            .or_fail("the dialog has no such button")?;
        if dialog.name("after_action") != Some("none") {
            self.player(id)?.dialog = None;
        }
        let Some(action) = button.get("action") else { return Ok(1) };
        let text = |key| action.get(key).and_then(Nbt::as_str).unwrap_or_default();
        let command = match action.name("type").unwrap_or_default() {
            "run_command" => text("command").into(),
            "dynamic/run_command" => {
                let mut values: Compound = dialog
                    .each("inputs")
                    .iter()
                    .filter_map(|input| Some((input.get("key")?.as_str()?.into(), initial_value(input)?)))
                    .collect();
                values.extend(inputs.and_then(Nbt::as_compound).cloned().unwrap_or_default());
                Macro::parse(text("template"))
                    .ok()
                    .and_then(|template| template.expand(&values).ok())
                    .or_fail("the button needs an input that the dialog lacks")?
            }
            "show_dialog" => {
                self.player(id)?.dialog =
                    Some(self.data.inline("dialog", action.get("dialog").unwrap_or(action))?.clone());
                return Ok(1);
            }
            other => return unsupported(format!("the dialog action `{other}`")),
        };
        let command =
            self.parse_cached(command.trim_start_matches('/')).ok().or_fail("the button's command does not parse")?;
        some(command.clauses.iter().all(|clause| clause.level == 0), "the button's command needs an operator")?;
        self.run_command(&command, &self.source_of(id)).map(|_| 1)
    }
}

/// What an input sends if the player leaves it alone.
fn initial_value(input: &Nbt) -> Option<Nbt> {
    match input.name("type")? {
        "boolean" => {
            let (key, default) =
                if input.flag("initial") == Some(true) { ("on_true", "true") } else { ("on_false", "false") };
            Some(input.get(key).cloned().unwrap_or(default.into()))
        }
        "single_option" => {
            let options = input.each("options");
            let chosen = options.iter().find(|option| option.flag("initial") == Some(true)).or(options.first())?;
            Some(chosen.get("id").unwrap_or(chosen).clone())
        }
        "number_range" => {
            Some(input.float("initial").unwrap_or(input.float("start")?.midpoint(input.float("end")?)).into())
        }
        _ => Some(input.get("initial").cloned().unwrap_or("".into())),
    }
}
