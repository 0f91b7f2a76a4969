//! Where a player can get to, block by block. The compiler walks each piece, and the tests walk whole towers.

use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Area, offset};

pub use super::body::{Body, flaw};
pub use super::grid::Pos;
use super::grid::{Side, up};

/// The longest fall that a player is asked to take: from one floor to the next.
const LONGEST_FALL: i32 = 6;

/// What a marker says about the block that it stands in.
#[derive(Clone, Debug)]
pub struct Mechanism {
    pub kind: String,
    pub pos: Pos,
    /// Where its signal goes.
    pub target: Option<Pos>,
    /// What a scanner asks for, or a chest holds.
    pub toll: Option<String>,
    /// A gate, which opens by itself at some hour.
    pub is_timed: bool,
}

impl Mechanism {
    /// From a marker entity in a world.
    pub fn read(pos: Pos, marker: &Nbt) -> Option<Self> {
        let turns = (marker.each("Rotation").first()?.as_f64()? / 90.0).round() as i32;
        let is_gate = marker.each("Tags").iter().any(|tag| tag.as_str().is_some_and(|tag| tag.ends_with(".gate")));
        Self::new(pos, Side::ALL[turns.rem_euclid(4) as usize], marker.get("data")?.as_compound()?, is_gate)
    }

    pub(super) fn new(pos: Pos, facing: Side, data: &Compound, is_timed: bool) -> Option<Self> {
        let local = |link: &Nbt| ["left", "up", "ahead"].map(|axis| link.int(axis).unwrap_or(0));
        let target = data.get("link").map(|link| offset(pos, facing.turn(local(link))));
        let toll = data.get("toll").and_then(Nbt::as_str).map(Into::into);
        Some(Self { kind: data.get("kind")?.as_str()?.into(), pos, target, toll, is_timed })
    }
}

/// Beyond its bounds nobody can go.
#[derive(Clone)]
pub struct Ground {
    bounds: Area,
    bodies: Vec<Body>,
    pub mechanisms: Vec<Mechanism>,
}

/// When a walker has the key.
#[derive(Clone, Copy)]
pub enum Key {
    Never,
    Always,
    /// Once this chest is within reach.
    In(Pos),
}

/// The end of a walk.
pub struct Walk {
    /// With the doors open that the walker could open.
    ground: Ground,
    stood: Vec<bool>,
    ahead: Vec<Pos>,
}

impl Ground {
    pub fn new(bounds: Area) -> Self {
        Self { bounds, bodies: vec![Body::Open; bounds.volume()], mechanisms: Vec::new() }
    }

    pub fn set(&mut self, pos: Pos, body: Body) {
        if let Some(index) = self.bounds.index(pos) {
            self.bodies[index] = body;
        }
    }

    pub fn get(&self, pos: Pos) -> Body {
        if let Some(index) = self.bounds.index(pos) { self.bodies[index] } else { Body::Railing }
    }

    fn fits(&self, feet: Pos) -> bool {
        self.get(feet).has_room() && self.get(up(feet, 1)).has_room()
    }

    fn climbs(&self, pos: Pos) -> bool {
        match self.get(pos) {
            Body::Ladder(facing) => self.get(facing.step(pos, -1)) == Body::Whole,
            Body::Flap => self.climbs(up(pos, -1)),
            body => body == Body::Water,
        }
    }

    fn holds(&self, feet: Pos) -> bool {
        let below = up(feet, -1);
        self.get(below).carries() || self.climbs(feet) || self.get(below) != Body::Water && self.climbs(below)
    }

    /// Where a player comes to rest who is let go here.
    fn landing(&self, feet: Pos) -> Option<Pos> {
        let mut at = feet;
        while self.fits(at) && feet[1] - at[1] <= LONGEST_FALL {
            if self.holds(at) {
                return Some(at);
            }
            at[1] -= 1;
        }
        None
    }

    fn moves(&self, from: Pos, mut go: impl FnMut(Option<Pos>)) {
        let can_jump = self.fits(up(from, 1));
        for side in Side::ALL {
            let next = side.step(from, 1);
            go(self.landing(next));
            if can_jump && self.get(next).carries() {
                go(self.landing(up(next, 1)));
            } else if can_jump && self.fits(next) && self.fits(up(next, 1)) && !self.holds(next) {
                go(self.landing(side.step(from, 2)));
            }
        }
        go(self.landing(up(from, -1)));
        if self.climbs(from) || self.climbs(up(from, 1)) {
            go(self.landing(up(from, 1)));
        }
    }

    /// Walks, jumps, climbs and swims, breaks nothing but panes and bookshelves, and uses every opener in reach.
    pub fn walk(&self, start: Pos, key: Key) -> Walk {
        let mut walk = Walk { ground: self.clone(), stood: vec![false; self.bodies.len()], ahead: Vec::new() };
        walk.ahead.extend(self.landing(start));
        let mut unused: Vec<_> = self.mechanisms.iter().collect();
        while !walk.ahead.is_empty() {
            while let Some(feet) = walk.ahead.pop() {
                let Some(index) = self.bounds.index(feet) else { continue };
                walk.stood[index] = true;
                let is_new = |next: &Pos| self.bounds.index(*next).is_some_and(|index| !walk.stood[index]);
                walk.ground.moves(feet, |next| walk.ahead.extend(next.filter(is_new)));
            }
            unused.retain(|mechanism| walk.opens(mechanism, key).map(|target| walk.open(target)).is_none());
        }
        walk
    }

    /// Whether there is any way at all between two places: flying, crawling, through every block that is not
    /// protected and every door but those that are `sealed`.
    pub fn leaks(&self, from: Pos, to: Pos, sealed: &[Pos]) -> bool {
        let (mut seen, mut ahead) = (vec![false; self.bodies.len()], vec![from]);
        while let Some(pos) = ahead.pop() {
            let Some(index) = self.bounds.index(pos).filter(|index| !seen[*index]) else { continue };
            seen[index] = true;
            let is_shut = match self.bodies[index] {
                Body::Whole | Body::Step | Body::Railing => true,
                Body::Door => sealed.contains(&pos) || sealed.contains(&up(pos, -1)),
                _ => false,
            };
            if pos == to {
                return true;
            } else if !is_shut {
                ahead.extend(Side::ALL.map(|side| side.step(pos, 1)).into_iter().chain([up(pos, 1), up(pos, -1)]));
            }
        }
        false
    }
}

impl Walk {
    pub fn stands(&self, feet: Pos) -> bool {
        self.ground.bounds.index(feet).is_some_and(|index| self.stood[index])
    }

    /// Whether the walker has been on that block, in its column or in the next, with nothing between.
    pub fn touches(&self, pos: Pos) -> bool {
        let from = |hand: Pos| {
            let column = (0..=2).map(|by| up(hand, -by));
            column.take_while(|pos| self.ground.get(*pos).has_room()).any(|feet| self.stands(feet))
        };
        from(pos) || self.stands(up(pos, 1)) || Side::ALL.into_iter().any(|side| from(side.step(pos, 1)))
    }

    /// The door that a mechanism opens, if the walker can use it by now.
    fn opens(&self, mechanism: &Mechanism, key: Key) -> Option<Pos> {
        let Mechanism { kind, pos, target, toll, is_timed } = mechanism;
        let holds_toll = |chest: &Mechanism| {
            chest.kind == "chest"
                && chest.toll == *toll
                && (0..3).contains(&(pos[1] - chest.pos[1]))
                && self.touches(chest.pos)
        };
        match kind.as_str() {
            "plate" => target.filter(|_| self.stands(*pos)),
            "button" | "lever" => target.filter(|_| self.touches(*pos)),
            "scanner" => target.filter(|_| self.touches(*pos) && self.ground.mechanisms.iter().any(holds_toll)),
            "lock" => {
                let has_key = if let Key::In(chest) = key { self.touches(chest) } else { matches!(key, Key::Always) };
                (has_key && self.touches(*pos)).then_some(*pos)
            }
            _ => is_timed.then_some(*pos),
        }
    }

    fn open(&mut self, pos: Pos) {
        let actor = self.ground.mechanisms.iter().find(|actor| actor.pos == pos && actor.kind != "plate");
        match actor.map(|actor| actor.kind.as_str()) {
            Some("door" | "lock") => [pos, up(pos, 1)].into_iter().for_each(|half| self.ground.set(half, Body::Open)),
            // In the gap the player hangs the ladder that the button gives.
            Some("hatch" | "gap") => self.ground.set(pos, Body::Flap),
            _ => return,
        }
        let around = Area::new(offset(pos, [-1, -2, -1]), offset(pos, [1; 3]));
        self.ahead.extend(around.positions().filter(|feet| self.stands(*feet)).collect::<Vec<_>>());
    }
}
