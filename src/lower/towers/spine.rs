//! A plan as a template. It has no blocks: a jigsaw for each piece, and the markers that watch over them.

use std::sync::Arc;

use twinec_game::{Area, Id};

use super::floor::Place;
use super::grid::{Pos, Side, sub, up};
use super::mark::Mark;
use super::maze::{ENTRANCE, EXITS, MIDDLE};
use super::part::{Part, Placed};
use super::pieces::Workshop;
use super::plan::{HEADROOM, Plan, Shape};
use super::rules::rng;
use super::shell::{self, FOOT, SIGN};
use super::templates::{Jigsaw, Points, Sheet};
use crate::pack::Piece;

/// The box reaches this far beyond the footprint: past any Mini Tower, so that a player who could touch one is
/// inside the structure, which is what wakes it.
pub(super) const MARGIN: i32 = 25;

/// Floors that draw from one pool. There are at most five of them, and each takes a deck of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stretch {
    pub step: i32,
    pub lap: i32,
}

pub(super) struct Spine {
    pub piece: Arc<Piece>,
    pub parts: Vec<Part>,
}

impl Workshop<'_> {
    pub(super) fn stretch(self, floor: i32) -> Stretch {
        Stretch { step: self.outline.step(floor), lap: (floor - 1) / EXITS.len() as i32 }
    }

    /// The pools that spines name. Each structure puts its own in their place.
    pub(super) fn any_floor(self, Stretch { step, lap }: Stretch, place: Place) -> Id {
        self.id(format_args!("any/{}_{step}_{lap}", place.name()))
    }

    pub(super) fn spine_id(self, shape: Shape, suffix: &str) -> Id {
        self.id(format_args!("spine/{}{suffix}", shape.name()))
    }

    /// The name of a sign that gives the tiers of a tower whose last floor is so many steps up.
    pub(super) fn label_name(self, step: i32) -> Id {
        self.id(format_args!("label/{step}"))
    }

    pub(super) fn spine(self, shape: Shape) -> Spine {
        self.spine_with(shape, |plan| self.jigsaws(plan))
    }

    /// For towers that are planned already, and need only its markers.
    pub(super) fn former_spine(self, shape: Shape) -> Spine {
        self.spine_with(shape, |_| Vec::new())
    }

    fn spine_with(self, shape: Shape, jigsaws: impl Fn(&Plan) -> Vec<Jigsaw>) -> Spine {
        let plan = Plan::new(self.outline, shape, &mut rng(self.outline.seed, &Shape { depth: None, ..shape }.name()));
        let heights = plan.parts.iter().flat_map(|placed| {
            let slices = self.frames(placed.part).into_iter();
            slices.flat_map(|(_, bounds)| [bounds.min, bounds.max].map(|corner| placed.at(corner)[1]))
        });
        let (low, high) = heights.fold((0, 0), |(low, high), y| (y.min(low), y.max(high)));
        let low = shape.depth.map_or(low, |depth| -depth);
        let high = if shape.goes_down { HEADROOM } else { high };
        let sheet = Sheet::new(Area::new([-MARGIN, low, -MARGIN], [15 + MARGIN, high, 15 + MARGIN]));
        let sheet = jigsaws(&plan).into_iter().fold(sheet, Sheet::jigsaw);
        let piece = sheet.marks(&self.marks(&plan), self.namespace).finish();
        Spine { piece, parts: plan.parts.iter().map(|placed| placed.part).collect() }
    }

    fn jigsaws(self, Plan { shape, parts, .. }: &Plan) -> Vec<Jigsaw> {
        let (facing, any_part) = (Side::South, self.id("any/part"));
        let (y, points) = match shape.has_pad_on_top() {
            true => (HEADROOM, Points::Up),
            false => (shape.depth.map_or(FOOT[1], |depth| -depth), Points::Down),
        };
        let label = self.label_name(self.outline.step(shape.floors));
        let mut all = vec![
            Jigsaw { pos: [FOOT[0], y, FOOT[2]], points, facing, name: self.id("spine"), pool: None },
            Jigsaw::plug(SIGN, facing, label, self.id("any/label")),
        ];
        all.extend(self.way_plugs());
        if !shape.goes_down {
            let ([x, _, z], name) = (shell::foundation().bounds.min, self.id("foundation"));
            all.push(Jigsaw { pos: [x, FOOT[1], z], points: Points::Down, facing, name, pool: Some(any_part.clone()) });
        }
        all.extend((1..=shape.floors).map(|floor| {
            let pool = self.any_floor(self.stretch(floor), shape.place(floor));
            Jigsaw::plug([1, shape.y(floor), 1], facing, self.core(shape.deck(floor)), pool)
        }));
        all.extend(parts.iter().map(|placed| {
            Jigsaw::plug(
                placed.at(placed.part.bounds().min),
                placed.facing,
                self.part_id(placed.part),
                any_part.clone(),
            )
        }));
        all
    }

    fn marks(self, plan: &Plan) -> Vec<Mark> {
        let shape = plan.shape;
        let mut marks: Vec<_> = plan.hidden.iter().map(|(middle, wall)| Mark::new("shelves", *middle, *wall)).collect();
        marks.push(match shape.goes_down {
            true => Mark::new("plate", up(ENTRANCE, -3), Side::South).tagged("bare").linked(up(ENTRANCE, -1)),
            false => Mark::new("footing", [MIDDLE[0], FOOT[1], MIDDLE[2]], Side::South).tagged("rooted").linked(SIGN),
        });
        for floor in 1..=shape.floors {
            let (pos, frame) = (up(MIDDLE, shape.y(floor) + 1), self.id("frame/core"));
            let watcher = self.watcher(shape, floor, pos, Side::South).with("frame", &frame).with("at", "^-6 ^-2 ^-6");
            let watcher = watcher.tagged("wide").tagged("storey").tagged("floor").with("maze", &frame);
            let walls = plan.walls(floor).map(|wall| (wall.side.name(), self.frames(Part::Wall(wall)).remove(0).0));
            marks.push(walls.iter().fold(watcher.tagged("walled"), |watcher, (side, frame)| watcher.with(side, frame)));
        }
        let others = plan.parts.iter().filter(|placed| !matches!(placed.part, Part::Wall(_)));
        marks.extend(others.flat_map(|placed| self.watchers(shape, *placed)));
        marks
    }

    fn watcher(self, shape: Shape, floor: i32, pos: Pos, facing: Side) -> Mark {
        let watcher = Mark::new("part", pos, facing).tagged("rooted").linked(SIGN);
        watcher.with("step", self.outline.step(floor.min(shape.floors))).with("floor", shape.label(floor))
    }

    /// One in the middle of each slice.
    fn watchers(self, shape: Shape, placed: Placed) -> impl Iterator<Item = Mark> {
        let tags: &[_] = match placed.part {
            Part::ChestRoom { .. } => &["wide", "storey", "floor"],
            Part::Mini(_) => &["narrow", "storey"],
            Part::Bridge(_) | Part::Passage(_) => &["narrow"],
            Part::Wall(_) | Part::Roof | Part::Plinth | Part::Porch => &["wide"],
        };
        self.frames(placed.part).into_iter().map(move |(frame, Area { min, max })| {
            let middle = [(min[0] + max[0]).div_euclid(2), min[1] + 2, (min[2] + max[2]).div_euclid(2)];
            let [x, y, z] = sub(min, middle);
            let watcher = self.watcher(shape, placed.floor, placed.at(middle), placed.facing);
            let watcher = watcher.with("frame", &frame).with("at", format!("^{x} ^{y} ^{z}"));
            tags.iter().fold(watcher, |watcher, tag| watcher.tagged(tag))
        })
    }
}
