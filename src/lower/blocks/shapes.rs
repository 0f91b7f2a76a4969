//! The shapes that change with the base's state. Each is some parts, of which the state shows some.

use serde::Serialize;
use twinec_game::{Id, IdOrTag};

use crate::lower::Builder;
use crate::lower::values;
use crate::pack::{Predicate, Resource};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Slab,
    Stairs,
    Wall,
    Door,
}

/// Clockwise, each with its step east and south.
const SIDES: [(&str, [i32; 2]); 4] = [("north", [0, -1]), ("east", [1, 0]), ("south", [0, 1]), ("west", [-1, 0])];

type State = Vec<(&'static str, &'static str)>;

pub(crate) struct Part {
    /// In sixteenths, lined up with the world.
    pub boxes: Vec<[f64; 6]>,
    /// It shows in any of these.
    states: Vec<State>,
}

/// A box that reaches `depth` in from one side, and is `width` wide.
fn against([east, south]: [i32; 2], depth: f64, width: f64, [bottom, top]: [f64; 2]) -> [f64; 6] {
    let span = |step| match step {
        -1 => [0.0, depth],
        1 => [16.0 - depth, 16.0],
        _ => [8.0 - width / 2.0, 8.0 + width / 2.0],
    };
    let ([west, east], [north, south]) = (span(east), span(south));
    [west, bottom, north, east, top, south]
}

impl Shape {
    pub(crate) fn of(block: &Id) -> Option<Self> {
        [Self::Slab, Self::Stairs, Self::Wall, Self::Door]
            .into_iter()
            .find(|shape| block.short().ends_with(&format!("_{}", shape.name())))
    }

    pub(crate) fn name(self) -> &'static str {
        ["slab", "stairs", "wall", "door"][self as usize]
    }

    pub(crate) fn parts(self) -> Vec<Part> {
        let halves = [("bottom", [0.0, 8.0]), ("top", [8.0, 16.0])];
        match self {
            Self::Slab => Vec::from(halves.map(|(half, heights)| Part {
                boxes: vec![against([0, 0], 0.0, 16.0, heights)],
                states: vec![vec![("type", half)], vec![("type", "double")]],
            })),
            Self::Stairs => {
                let corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
                halves.iter().flat_map(|half| corners.map(|corner| stair_part(*half, corner))).collect()
            }
            Self::Wall => {
                let post =
                    Part { boxes: vec![against([0, 0], 0.0, 8.0, [0.0, 16.0])], states: vec![vec![("up", "true")]] };
                let arms = SIDES.iter().flat_map(|(side, step)| {
                    [("low", 14.0), ("tall", 16.0)].map(|(kind, top)| Part {
                        boxes: vec![against(*step, 8.0, 6.0, [0.0, top])],
                        states: vec![vec![(*side, kind)]],
                    })
                });
                [post].into_iter().chain(arms).collect()
            }
            Self::Door => (0..4).map(door_part).collect(),
        }
    }

    /// Adds the function that shows the right parts, and returns the test that they are shown.
    pub(crate) fn lower(self, builder: &mut Builder) -> Id {
        let family = IdOrTag::Tag(Id::vanilla(["slabs", "stairs", "walls", "doors"][self as usize]));
        let path = format!("internal/shape/{}", self.name());
        let parts = self.parts();
        let agrees = |(number, part): (usize, &Part)| {
            let state = |state: &State| {
                let properties = state.iter().map(|(name, value)| (name.to_string(), value.to_string()));
                Predicate::BlockAt(family.clone(), properties.collect(), [0; 3])
            };
            let shows = Predicate::any(part.states.iter().map(state).collect());
            let shows = Predicate::Named(builder.add(&format!("{path}/{number}"), Resource::Predicate(shows)));
            builder.cx.tagged(&format!("part.{number}")).agrees_with(shows)
        };
        let all = Predicate::All(parts.iter().enumerate().map(agrees).collect());
        builder.functions("blocks/shape", values! { shape: self, parts: parts.len() });
        builder.add(&path, Resource::Predicate(all))
    }
}

/// An eighth of the cell. Stairs fill their own half, and of the other half what lies the way that they face.
fn stair_part((half, heights): (&'static str, [f64; 2]), corner: [i32; 2]) -> Part {
    let mut states = vec![vec![("half", half)]];
    for (turns, (facing, ahead)) in SIDES.iter().enumerate() {
        let lies = |step: &[i32; 2]| step[0] * corner[0] + step[1] * corner[1] > 0;
        let (is_ahead, is_right) = (lies(ahead), lies(&SIDES[(turns + 1) % 4].1));
        let shapes = [
            ("straight", is_ahead),
            ("inner_left", is_ahead || !is_right),
            ("inner_right", is_ahead || is_right),
            ("outer_left", is_ahead && !is_right),
            ("outer_right", is_ahead && is_right),
        ];
        let filled = shapes.into_iter().filter(|(_, is_filled)| *is_filled);
        states.extend(filled.map(|(shape, _)| vec![("facing", *facing), ("shape", shape)]));
    }
    Part { boxes: vec![against(corner, 8.0, 8.0, heights)], states }
}

/// The door's leaf along one side. Shut, it lies at the side that it faces away from; open, at its hinge's side.
fn door_part(side: usize) -> Part {
    let facing = |turns: usize| ("facing", SIDES[(side + turns) % 4].0);
    Part {
        boxes: Vec::from([[0.0, 16.0], [16.0, 32.0]].map(|heights| against(SIDES[side].1, 3.0, 16.0, heights))),
        states: vec![
            vec![facing(2), ("open", "false")],
            vec![facing(1), ("open", "true"), ("hinge", "left")],
            vec![facing(3), ("open", "true"), ("hinge", "right")],
        ],
    }
}
