//! Where every piece of one tower goes. Heights count from the first floor's floor layer.
//!
//! The game drops a piece that does not fit and says nothing. So nothing here is left to it: a plan's pieces are
//! known not to overlap, and all lie inside one box, which fits in the world or is not used.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::annex::{Mini, Passage, Purpose};
use super::floor::Place;
use super::grid::{Pos, Side, up};
use super::maze::{EXITS, STOREY};
use super::outline::Outline;
use super::part::{Part, Placed};
use super::shell::{DOORWAYS, Wall, beside};

/// How far above its entrance anything of an underground tower may reach.
pub(super) const HEADROOM: i32 = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Shape {
    pub goes_down: bool,
    /// Maze floors.
    pub floors: i32,
    /// Where it enters the circle of exits.
    pub phase: usize,
    /// The greatest height of a Mini Tower's roof.
    pub ceiling: Option<i32>,
    /// How far down the spine's box reaches, if an underground tower's pad is to lie under it.
    pub depth: Option<i32>,
}

impl Shape {
    pub(super) fn name(self) -> String {
        format!("{}_{}", self.name_of_all_phases(), self.phase)
    }

    pub(super) fn name_of_all_phases(self) -> String {
        let ceiling = self.ceiling.filter(|_| !self.goes_down).map_or(String::new(), |y| format!("_under_{y}"));
        let depth = self.depth.map_or(String::new(), |depth| format!("_to_{depth}"));
        format!("{}{ceiling}{depth}/{}", if self.goes_down { "down" } else { "up" }, self.floors)
    }

    /// All phases of that name, or none if no shape has it.
    pub(super) fn named(name: &str) -> Vec<Self> {
        let Some((kind, Ok(floors @ 2..=40))) = name.split_once('/').map(|(kind, floors)| (kind, floors.parse()))
        else {
            return Vec::new();
        };
        let number = |word| kind.strip_prefix(word)?.parse::<i16>().ok().map(i32::from);
        let (goes_down, depth) = (kind.starts_with("down"), number("down_to_").map(|depth| depth.max(floors * STOREY)));
        let ceiling = if goes_down { Some(HEADROOM - STOREY) } else { number("up_under_") };
        (0..EXITS.len()).map(|phase| Self { goes_down, floors, phase, ceiling, depth }).collect()
    }

    pub(super) fn has_pad_on_top(self) -> bool {
        self.goes_down && self.depth.is_none()
    }

    pub(super) fn y(self, floor: i32) -> i32 {
        (floor - 1) * if self.goes_down { -STOREY } else { STOREY }
    }

    pub(super) fn deck(self, floor: i32) -> usize {
        (self.phase + floor as usize) % EXITS.len()
    }

    pub(super) fn place(self, floor: i32) -> Place {
        let is_deep = self.goes_down && floor > self.floors - 3;
        Place { goes_down: self.goes_down, is_first: floor == 1, is_last: floor == self.floors, is_deep }
    }

    /// As players read it.
    pub(super) fn label(self, floor: i32) -> String {
        if self.goes_down && floor > 1 { format!("B{}F", floor - 1) } else { format!("{floor}F") }
    }
}

#[derive(Clone, Copy)]
struct Annex {
    floor: i32,
    side: Side,
    /// Which of the side's two doorways.
    doorway: usize,
    length: i32,
    mini: Mini,
}

impl Annex {
    /// The zero of a piece that is centred `along` the side and starts `out` blocks from it.
    fn origin(self, shape: Shape, along: i32, half_width: i32, out: i32) -> Pos {
        self.side.turned(1).step(beside(self.side, along, shape.y(self.floor), out), half_width)
    }

    fn parts(self, shape: Shape) -> [Placed; 2] {
        [(Part::Bridge(self.length), 1, 2), (Part::Mini(self.mini), 4, self.length + 1)].map(|(part, half, out)| {
            let origin = self.origin(shape, DOORWAYS[self.doorway], half, out);
            Placed { part, origin, facing: self.side, floor: self.floor }
        })
    }

    /// Whether it is the west one of its side, as they are drawn.
    fn is_west(self) -> bool {
        (self.doorway == 0) == matches!(self.side, Side::South | Side::West)
    }
}

pub(super) struct Plan {
    pub shape: Shape,
    pub parts: Vec<Placed>,
    /// The middles of rooms, and the walls there whose passage is behind bookshelves.
    pub hidden: Vec<(Pos, Side)>,
    annexes: Vec<Annex>,
}

impl Plan {
    pub(super) fn new(outline: &Outline, shape: Shape, rng: &mut ChaCha8Rng) -> Self {
        let mut plan = Self { shape, parts: Vec::new(), hidden: Vec::new(), annexes: Vec::new() };
        let last = shape.floors;
        plan.add(Part::Porch, 1, 0);
        plan.add(Part::ChestRoom { goes_down: shape.goes_down, deck: shape.deck(last) }, last + 1, shape.y(last + 1));
        plan.add(Part::Roof, last + 1, if shape.goes_down { STOREY } else { shape.y(last + 2) });
        if !shape.goes_down {
            plan.add(Part::Plinth, 1, 0);
        }
        // These two come first, when they are sure of a place.
        plan.try_annex(outline, last, Purpose::Locksmith, rng);
        if !shape.goes_down {
            plan.try_annex(outline, last, Purpose::Open, rng);
        }
        let first = if shape.goes_down { outline.from_floor_underground } else { outline.from_floor };
        for floor in first..=last {
            let tries = rng.random_range(outline.tries[0]..=outline.tries[1]);
            (0..tries).for_each(|_| plan.try_annex(outline, floor, Purpose::Open, rng));
        }
        let open = plan.annexes.iter_mut().filter(|annex| annex.mini.purpose == Purpose::Open && !shape.goes_down);
        if let Some(highest) = open.max_by_key(|annex| shape.y(annex.floor) + annex.mini.top()) {
            highest.mini.purpose = Purpose::Beacon;
        }
        plan.passages(outline, rng);
        plan.parts.extend(plan.annexes.iter().flat_map(|annex| annex.parts(shape)));
        for floor in 1..=last {
            plan.walls(floor).into_iter().for_each(|wall| plan.add(Part::Wall(wall), floor, shape.y(floor)));
        }
        plan
    }

    fn add(&mut self, part: Part, floor: i32, y: i32) {
        self.parts.push(Placed { part, origin: [0, y, 0], facing: Side::South, floor });
    }

    pub(super) fn walls(&self, floor: i32) -> [Wall; 4] {
        Side::ALL.map(|side| {
            let is_open =
                |doorway| self.annexes.iter().any(|at| (at.floor, at.side, at.doorway) == (floor, side, doorway));
            let (has_entrance, has_windows) = (floor == 1 && side == Side::North, floor == 1 || !self.shape.goes_down);
            Wall { side, doorways: [0, 1].map(is_open), has_entrance, has_windows }
        })
    }

    fn has_room_for(&self, new: &[Placed]) -> bool {
        let mut all = self.parts.iter().copied().chain(self.annexes.iter().flat_map(|annex| annex.parts(self.shape)));
        all.all(|old| new.iter().all(|new| !new.bounds().meets(old.bounds())))
    }

    fn try_annex(&mut self, outline: &Outline, floor: i32, purpose: Purpose, rng: &mut ChaCha8Rng) {
        let room = self.shape.ceiling.map_or(i32::MAX, |ceiling| (ceiling - self.shape.y(floor) - 3) / 3);
        let weights: Vec<_> = (1..).zip(outline.storeys.iter().copied()).collect();
        let drawn = weights.choose_weighted(rng, |(_, weight)| *weight).map_or(1, |(storeys, _)| *storeys);
        let storeys = if purpose == Purpose::Locksmith { 1 } else { drawn.min(room).max(1) };
        let (length, mini) =
            (rng.random_range(outline.bridge[0]..=outline.bridge[1]), Mini { storeys, purpose, link: None });
        let mut sites: Vec<_> = Side::ALL.into_iter().flat_map(|side| [(side, 0), (side, 1)]).collect();
        sites.shuffle(rng);
        let mut options = sites.into_iter().map(|(side, doorway)| Annex { floor, side, doorway, length, mini });
        let found = options.find(|annex| self.has_room_for(&annex.parts(self.shape)));
        self.annexes.extend(found);
    }

    fn passages(&mut self, outline: &Outline, rng: &mut ChaCha8Rng) {
        let (shape, count) = (self.shape, self.annexes.len());
        for (one, other) in (0..count).flat_map(|one| (0..count).map(move |other| (one, other))) {
            let [west, east] = [self.annexes[one], self.annexes[other]];
            let is_pair = west.side == east.side && west.is_west() && !east.is_west();
            let is_level = (west.floor - east.floor).abs() <= i32::from(!shape.goes_down);
            if !is_pair
                || !is_level
                || west.mini.link.or(east.mini.link).is_some()
                || !rng.random_bool(outline.passages)
            {
                continue;
            }
            let passage = Passage { rise: shape.y(east.floor) - shape.y(west.floor), shift: east.length - west.length };
            let origin = up(west.origin(shape, 7, 1, west.length.min(east.length) + 4), passage.rise.min(0));
            let placed = Placed { part: Part::Passage(passage), origin, facing: west.side, floor: west.floor };
            if !self.has_room_for(&[placed]) {
                continue;
            }
            self.parts.push(placed);
            let is_hidden = rng.random_bool(outline.hidden_passages);
            for (index, wall) in [(one, Side::East), (other, Side::West)] {
                self.annexes[index].mini.link = Some(wall);
                let middle = self.annexes[index].parts(shape)[1].at(Mini::MIDDLE);
                self.hidden.extend(is_hidden.then(|| (middle, wall.turned(west.side as usize))));
            }
        }
    }
}
