//! Processors, which change a template's blocks as they are placed.

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::command::BlockInput;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::reader::Reader;

use super::templates::Pending;
use crate::world::DimensionId;
use crate::{OrFail, Run, Sim, unsupported};

/// Whether what it does to a block depends on nothing but the block's own state.
pub(super) fn is_uniform(processor: &Nbt) -> bool {
    let kind = |rule: &Nbt, key, kinds: &[&str]| {
        rule.get(key).is_none_or(|test| test.name("predicate_type").is_some_and(|kind| kinds.contains(&kind)))
    };
    match processor.name("processor_type").unwrap_or_default() {
        "nop" | "block_ignore" | "jigsaw_replacement" => true,
        "rule" => processor.each("rules").iter().all(|rule| {
            kind(rule, "input_predicate", &["block_match", "blockstate_match", "tag_match"])
                && kind(rule, "location_predicate", &["always_true"])
        }),
        _ => false,
    }
}

impl Sim<'_> {
    pub(super) fn state_of(&self, state: Option<&Nbt>) -> Run<BlockState> {
        Ok(state.and_then(BlockState::from_nbt).or_fail("not a block state")?.completed(self.facts))
    }

    /// `None` drops the block. `height` is its height within the template.
    pub(super) fn process(
        &mut self,
        processor: &Nbt,
        mut block: Pending,
        height: i32,
        dimension: DimensionId,
    ) -> Run<Option<Pending>> {
        let there = self.world[dimension].block(block.pos).clone();
        let keeps = match processor.name("processor_type").unwrap_or_default() {
            "nop" => true,
            "block_ignore" => !processor
                .each("blocks")
                .iter()
                .filter_map(BlockState::from_nbt)
                .any(|ignored| ignored.id == block.state.id),
            "block_rot" => {
                let can_rot =
                    processor.get("rottable_blocks").is_none_or(|set| self.is_in_set("block", set, &block.state.id));
                !can_rot || self.chance(processor.float("integrity").unwrap_or(1.0))
            }
            "gravity" => {
                let surface =
                    self.surface(dimension, block.pos, processor.name("heightmap").unwrap_or("world_surface"));
                block.pos[1] = surface + processor.int("offset").unwrap_or(0) + height;
                true
            }
            "jigsaw_replacement" if block.state.id.short() == "jigsaw" => {
                let text = block
                    .nbt
                    .take()
                    .and_then(|nbt| nbt.get("final_state")?.as_str().map(String::from))
                    .unwrap_or("air".into());
                let Ok(input) = BlockInput::read(&mut Reader::new(&text), self.facts, false) else { return Ok(None) };
                block.state =
                    BlockState { id: input.block.id().clone(), properties: input.properties }.completed(self.facts);
                block.state.id.short() != "structure_void"
            }
            "jigsaw_replacement" => true,
            "rule" => return self.apply_rules(processor.each("rules"), block, &there).map(Some),
            other => return unsupported(format!("the processor `{other}`")),
        };
        Ok(keeps.then_some(block))
    }

    fn apply_rules(&mut self, rules: &[Nbt], mut block: Pending, there: &BlockState) -> Run<Pending> {
        for rule in rules {
            if rule.get("position_predicate").is_some_and(|test| test.name("predicate_type") != Some("always_true")) {
                return unsupported("a rule processor's `position_predicate`");
            }
            let y = block.pos[1];
            if !(self.rule_holds(rule.get("input_predicate"), &block.state, y)?
                && self.rule_holds(rule.get("location_predicate"), there, y)?)
            {
                continue;
            }
            block.state = self.state_of(rule.get("output_state"))?;
            let change = rule.get("block_entity_modifier").unwrap_or(const { &Nbt::EMPTY });
            let added = match change.name("type") {
                Some("append_static") => change.get("data").cloned(),
                Some("append_loot") => {
                    change.get("loot_table").map(|table| compound! { "LootTable" => table.clone() }.into())
                }
                Some("clear") => block.nbt.take().and(None),
                _ => None,
            };
            added.into_iter().for_each(|added| block.nbt.get_or_insert(Nbt::EMPTY).merge(&added));
            break;
        }
        Ok(block)
    }

    pub(super) fn rule_holds(&mut self, test: Option<&Nbt>, state: &BlockState, y: i32) -> Run<bool> {
        let Some(test) = test else { return Ok(true) };
        let kind = test.name("predicate_type").unwrap_or_default();
        let mut each =
            || test.each("rules").iter().map(|rule| self.rule_holds(Some(rule), state, y)).collect::<Run<Vec<_>>>();
        let matches = match kind.trim_start_matches("random_") {
            "always_true" => true,
            "all_of" => !each()?.contains(&false),
            "any_of" => each()?.contains(&true),
            "not" => !self.rule_holds(test.get("rule"), state, y)?,
            "block_match" => test.id("block").as_ref() == Some(&state.id),
            "blockstate_match" => {
                let wanted = test.get("block_state");
                let block = wanted.and_then(|wanted| wanted.as_id().or(wanted.id("id")).or(wanted.id("Name")));
                block.as_ref() == Some(&state.id) && self.state_of(wanted)? == *state
            }
            "tag_match" => self.has_block_tag(test, &state.id),
            "height_match" => (test.int("min_inclusive").unwrap_or(i32::MIN)
                ..=test.int("max_inclusive").unwrap_or(i32::MAX))
                .contains(&y),
            other => return unsupported(format!("the rule test `{other}`")),
        };
        Ok(matches && (!kind.starts_with("random_") || self.chance(test.float("probability").unwrap_or(1.0))))
    }

    pub(super) fn has_block_tag(&mut self, test: &Nbt, block: &Id) -> bool {
        test.id("tag").and_then(|tag| self.tag("block", &tag)).is_some_and(|members| members.contains(block))
    }
}
