//! A player places a block (`BlockItem.place`, and each block's `getStateForPlacement`).

use std::rc::Rc;

use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, compound};

use super::clicks::Click;
use crate::blocks::{Block, Kind, Notify, Side, Spot, is_listed};
use crate::geometry::{forwards, minus};
use crate::logic::Event;
use crate::world::Item;
use crate::{Run, Sim, unsupported};

/// Items that place a block of another name.
const SEEDS: [(&str, &str); 12] = [
    ("redstone", "redstone_wire"),
    ("string", "tripwire"),
    ("wheat_seeds", "wheat"),
    ("carrot", "carrots"),
    ("potato", "potatoes"),
    ("beetroot_seeds", "beetroots"),
    ("melon_seeds", "melon_stem"),
    ("pumpkin_seeds", "pumpkin_stem"),
    ("torchflower_seeds", "torchflower_crop"),
    ("sweet_berries", "sweet_berry_bush"),
    ("cocoa_beans", "cocoa"),
    ("glow_berries", "cave_vines"),
];
/// These point away from the block that was clicked.
const STICK_OUT: &str = "end_rod *lightning_rod *shulker_box amethyst_cluster *_amethyst_bud ladder tripwire_hook *wall_torch \
    *_wall_sign *_wall_banner *_wall_head *_wall_skull *_wall_fan";
/// These point the way that the player looks. Most others face the player.
const POINT_AHEAD: &str = "*_stairs *_door *_bed *_fence_gate *campfire decorated_pot bell calibrated_sculk_sensor observer \
    lever *_button grindstone";
const ANY_WAY: &str = "*piston dispenser dropper barrel observer *command_block";
const UNMODELLED: &str = "*_hanging_sign cocoa crafter small_dripleaf pitcher_pod";

impl Sim<'_> {
    pub(super) fn block_placed_by<'i>(&self, item: &'i Item) -> Option<&'i str> {
        let other = SEEDS.iter().find(|(seed, _)| *seed == item.id.short()).map(|(_, block)| *block);
        other.or((self.facts.has("block", &item.id) && item.id.short() != "wheat").then(|| item.id.short()))
    }

    /// False if there is no room or no support for it.
    pub(super) fn place_block(&mut self, click: &Click, item: &Item, name: &str) -> Run<bool> {
        let Some((spot, block)) = self.chosen_state(click, name)? else { return Ok(false) };
        let other = block.other_half().filter(|_| block.kind != Kind::Chest).map(|side| spot.side(side));
        let is_in_the_way = |it: &crate::physics::Aabb| {
            let inside = self.entities_in(spot.dimension, it.moved(spot.corner()));
            inside.into_iter().any(|id| self.world[id].blocks_building())
        };
        if block.shape.boxes.iter().any(is_in_the_way)
            || !self.can_stay(spot, &block)
            || other.is_some_and(|it| !self.is_replaceable(it))
        {
            return Ok(false);
        }
        let own = item.get("block_state", self.facts).unwrap_or(Nbt::EMPTY);
        let block = own.fields().fold(block, |block, (name, value)| {
            let (value, known) =
                (value.as_str().unwrap_or_default(), self.facts.block(&block.state.id).unwrap_or_default());
            if known.refuses(&block.state.id, name, value).is_some() {
                block
            } else {
                self.varied(spot, &block, name, value)
            }
        });
        self.set_block(spot, &block.state, Some(&self.entity_data_of(item)), Notify::All)?;
        if let Some(other) = other {
            let upper = self.varied(spot, &block, "half", "upper");
            let rest = self.varied(spot, &upper, "part", "head");
            self.change(other, &rest, Notify::All)?;
        } else if matches!(block.kind, Kind::Repeater | Kind::Comparator) {
            self.prime_gate(spot, &block);
        } else if block.kind == Kind::Hook {
            self.string_hook(spot)?;
        } else if is_listed(name, "carved_pumpkin jack_o_lantern wither_skeleton_skull")
            && is_listed(self.world[spot.down()].name(), "snow_block iron_block *copper_block soul_sand soul_soil")
        {
            self.doubt("building a golem or a wither".into(), None);
        }
        self.trigger(
            click.player,
            "placed_block",
            &Event { block: Some(spot.pos), item: Some(item.clone()), ..Event::default() },
        )?;
        Ok(true)
    }

    /// `BlockEntity.applyComponents`: it keeps the components that have no field of their own.
    fn entity_data_of(&self, item: &Item) -> Nbt {
        const FIELDS: [(&str, &str); 6] = [
            ("custom_name", "CustomName"),
            ("lock", "lock"),
            ("profile", "profile"),
            ("note_block_sound", "note_block_sound"),
            ("banner_patterns", "patterns"),
            ("pot_decorations", "sherds"),
        ];
        let own = |name| item.get(name, self.facts);
        let stack = |entry: &Nbt| {
            let mut stack = entry.get("item")?.clone();
            stack.merge(&compound! { "Slot" => entry.int("slot")? as i8 }.into());
            Some(stack)
        };
        let stacks = own("container").map(|all| all.one_or_many().iter().filter_map(stack).collect::<Vec<_>>());
        let (mut fields, mut kept) = (Compound::new(), Compound::new());
        fields.extend(stacks.filter(|it| !it.is_empty()).map(|it| ("Items".into(), Nbt::List(it))));
        for (name, value) in item.patch.iter().filter_map(|(name, value)| Some((name.as_str(), value.clone()?))) {
            let is_head = item.id.short().ends_with("_head") || item.id.short().ends_with("_skull");
            match FIELDS.iter().find(|(component, _)| *component == name) {
                Some(_) if name == "custom_name" && is_head => fields.insert(name.into(), value),
                Some((_, key)) if self.facts.block_entity_has_key(&item.id, key) => fields.insert((*key).into(), value),
                _ if matches!(name, "block_entity_data" | "block_state" | "container") => None,
                _ => kept.insert(format!("minecraft:{name}"), value),
            };
        }
        fields.extend((!kept.is_empty()).then(|| ("components".into(), kept.into())));
        let mut nbt = own("block_entity_data").unwrap_or(Nbt::EMPTY);
        nbt.merge(&fields.into());
        nbt
    }

    /// The cell and the state. A slab, a candle or a layer of snow adds to one that is there.
    fn chosen_state(&mut self, click: &Click, name: &str) -> Run<Option<(Spot, Rc<Block>)>> {
        let clicked = self.world[click.spot].clone();
        let is_open = clicked.is(name)
            && (clicked.value("type") != if click.face == Side::Up { "top" } else { "bottom" })
            && click.face.axis() == 1;
        let is_inside =
            is_open && self.added_to(click.spot).is_some() || !clicked.is(name) && self.is_replaceable(click.spot);
        let spot = if is_inside { click.spot } else { click.spot.side(click.face) };
        if self.world[spot].is(name) {
            return Ok(self.added_to(spot).map(|block| (spot, block)));
        } else if !self.is_replaceable(spot) || !self.world[spot.dimension].heights.contains(&spot.pos[1]) {
            return Ok(None);
        }
        let (start, end) =
            name.rsplit_once('_').map_or((String::new(), name), |(start, end)| (format!("{start}_"), end));
        let on_wall = Id::vanilla(&format!("{start}wall_{end}"));
        let is_on_wall = click.face.axis() != 1 && !is_inside && self.facts.has("block", &on_wall);
        let mut block = self.block_named(spot, if is_on_wall { on_wall.short() } else { name });
        if is_listed(name, UNMODELLED) || block.kind == Kind::Creeper || name == "pointed_dripstone" {
            return unsupported(format!("placing `{name}`"));
        }
        for (property, value) in self.orientation(click, spot, &block) {
            block = self.varied(spot, &block, property, value);
        }
        // These have no other half yet, which they would break for.
        let is_half = block.other_half().is_some();
        Ok(Some((spot, if is_half { None } else { self.fitted(spot, &block) }.unwrap_or(block))))
    }

    fn added_to(&mut self, spot: Spot) -> Option<Rc<Block>> {
        let block = self.world[spot].clone();
        if block.name().ends_with("_slab") && block.value("type") != "double" {
            let whole = self.varied(spot, &block, "type", "double");
            return Some(self.varied(spot, &whole, "waterlogged", false));
        }
        let counts =
            [("layers", 8), ("candles", 4), ("pickles", 4), ("eggs", 4), ("flower_amount", 4), ("segment_amount", 4)];
        let (property, _) = counts.into_iter().find(|(name, most)| (1..*most).contains(&block.int(name)))?;
        Some(self.varied(spot, &block, property, block.int(property) + 1))
    }

    /// Values for whichever of these properties the block has.
    fn orientation(&self, click: &Click, spot: Spot, block: &Block) -> Vec<(&'static str, String)> {
        let (player, name, face) = (&self.world[click.player], block.name(), click.face);
        let (look, ahead, hit) =
            (forwards(player.rotation), Side::of_yaw(player.rotation[0]), minus(click.point, spot.corner()));
        let steepest = (0..3).max_by(|one, other| look[*one].abs().total_cmp(&look[*other].abs())).unwrap_or(1);
        let aim = if is_listed(name, ANY_WAY) { Side::along(steepest, look[steepest] > 0.0) } else { ahead };
        let is_on_side = face.axis() != 1;
        let facing = match block.kind {
            Kind::Hopper => {
                if is_on_side {
                    face.opposite()
                } else {
                    Side::Down
                }
            }
            Kind::Trapdoor | Kind::Lever | Kind::Button if is_on_side => face,
            _ if name.ends_with("anvil") => ahead.clockwise(),
            _ if is_listed(name, STICK_OUT) && (is_on_side || !matches!(name, "ladder" | "tripwire_hook")) => face,
            _ if is_listed(name, POINT_AHEAD) => aim,
            _ => aim.opposite(),
        };
        let half = if face == Side::Down || is_on_side && hit[1] > 0.5 { "top" } else { "bottom" };
        let turn = player.rotation[0] + if is_listed(name, "*_head *_skull") { 0.0 } else { 180.0 };
        let is_twin = |side: Side| {
            let other = &self.world[spot.side(side)];
            other.state.id == block.state.id
                && other.other_half().is_none()
                && other.facing() == facing
                && !player.is_sneaking()
        };
        let mut values = vec![
            ("facing", facing.name()),
            ("axis", ["x", "y", "z"][face.axis()]),
            (
                "face",
                if is_on_side {
                    "wall"
                } else if face == Side::Up {
                    "floor"
                } else {
                    "ceiling"
                },
            ),
            ("hanging", if face == Side::Down { "true" } else { "false" }),
            (
                "waterlogged",
                if self.world[spot].is("water") && self.world[spot].int("level") == 0 { "true" } else { "false" },
            ),
            ("persistent", "true"),
        ];
        values.extend(match block.kind {
            Kind::Stairs | Kind::Trapdoor => Some(("half", half)),
            Kind::Door => Some(("hinge", self.hinge(spot, ahead, hit))),
            Kind::Rail => Some(("shape", if ahead.axis() == 0 { "east_west" } else { "north_south" })),
            Kind::Chest if is_twin(facing.clockwise()) => Some(("type", "left")),
            Kind::Chest if is_twin(facing.clockwise().opposite()) => Some(("type", "right")),
            _ => name.ends_with("_slab").then_some(("type", half)),
        });
        values.extend(Side::AROUND.map(|side| (side.name(), "side")).into_iter().filter(|_| block.kind == Kind::Wire));
        let rotation = ("rotation", ((turn / 22.5).round() as i32 & 15).to_string());
        values.into_iter().map(|(name, value)| (name, value.to_string())).chain([rotation]).collect()
    }

    /// `DoorBlock.getHinge`: away from another door, or else towards the wall, or else on the side that was clicked.
    fn hinge(&self, spot: Spot, ahead: Side, hit: [f64; 3]) -> &'static str {
        let right = ahead.clockwise();
        let sides = [right.opposite(), right].map(|side| spot.side(side));
        let [left_door, right_door] = sides.map(|it| self.world[it].kind == Kind::Door);
        let [left_wall, right_wall] =
            sides.map(|it| [it, it.up()].iter().filter(|it| self.world[**it].shape.is_cube).count());
        let is_hit_right = (hit[right.axis()] - 0.5) * right.times(1.0)[right.axis()] > 0.0;
        let is_free = (left_door || !right_door) && left_wall == right_wall;
        if left_door && !right_door || right_wall > left_wall || is_free && is_hit_right { "right" } else { "left" }
    }
}
