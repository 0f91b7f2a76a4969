//! How an item lies in the hand. A picture or a model is put where the game puts its own shield, trident or spear.

use serde_json::{Map, Value, json};

use crate::model::items::Shape;

const HANDS: [&str; 4] =
    ["thirdperson_righthand", "thirdperson_lefthand", "firstperson_righthand", "firstperson_lefthand"];

pub(super) type Vector = [f64; 3];
pub(super) type Matrix = [Vector; 3];
/// A rotation, a translation and a scale for each of [`HANDS`], as a model's `display` has them.
type Hands = [(Vector, Vector, f64); 4];

/// How the game holds one of its own items.
pub(super) struct Grip {
    /// The game's model that has the resting poses.
    pub model: &'static str,
    resting: Hands,
    /// While it blocks or is about to be thrown.
    raised: Option<Hands>,
    /// The middle of the game's item, from the middle of a model.
    middle: Vector,
    /// The degrees that turn a picture, drawn as an icon is, to lie as that item does; and the scale that fits it.
    picture: (f64, Vector),
    /// The degrees for a model, which stands upright if it is a shaft.
    model_turn: f64,
}

/// What is held.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    Picture,
    Model,
    /// A model that builds on the game's, and so has its poses.
    Heir,
}

const FLAT_IN_VIEW: (Vector, Vector, f64) = ([0.0, -90.0, 25.0], [1.13, 3.2, 1.13], 0.68);
const TRIDENT_IN_VIEW: [(Vector, Vector, f64); 2] =
    [([0.0, -90.0, 25.0], [-3.0, 17.0, 1.0], 1.0), ([0.0, 90.0, -25.0], [13.0, 17.0, 1.0], 1.0)];

impl Grip {
    #[rustfmt::skip]
    pub(super) fn of(shape: Shape) -> Option<Self> {
        let flat = |model, resting| Self {
            model, resting, raised: None, middle: [0.0; 3], picture: (0.0, [1.0; 3]), model_turn: 0.0,
        };
        Some(match shape {
            Shape::Bow => flat("item/bow", [
                ([-80.0, 260.0, -40.0], [-1.0, -2.0, 2.5], 0.9), ([-80.0, -280.0, 40.0], [-1.0, -2.0, 2.5], 0.9),
                FLAT_IN_VIEW, ([0.0, 90.0, -25.0], FLAT_IN_VIEW.1, FLAT_IN_VIEW.2),
            ]),
            Shape::Crossbow => flat("item/crossbow", [
                ([-90.0, 0.0, -60.0], [2.0, 0.1, -3.0], 0.9), ([-90.0, 0.0, 30.0], [2.0, 0.1, -3.0], 0.9),
                ([-90.0, 0.0, -55.0], [1.13, 3.2, 1.13], 0.68), ([-90.0, 0.0, 35.0], [1.13, 3.2, 1.13], 0.68),
            ]),
            Shape::Rod => flat("item/handheld_rod", [
                ([0.0, 90.0, 55.0], [0.0, 4.0, 2.5], 0.85), ([0.0, -90.0, -55.0], [0.0, 4.0, 2.5], 0.85),
                ([0.0, 90.0, 25.0], [0.0, 1.6, 0.8], 0.68), ([0.0, -90.0, -25.0], [0.0, 1.6, 0.8], 0.68),
            ]),
            // The game's picture for the hand points to the top left, and is twice as wide as its icon.
            Shape::Spear => Self {
                picture: (90.0, [1.7, 1.7, 0.85]),
                model_turn: 45.0,
                ..flat("item/spear_in_hand", [
                    ([5.0, 270.0, -40.0], [0.0, 2.0, 2.0], 1.0), ([5.0, -270.0, 40.0], [0.0, 2.0, 2.0], 1.0),
                    ([-20.0, 90.0, -35.0], [3.13, 2.0, 0.13], 0.8), ([-20.0, -90.0, 35.0], [3.13, 2.0, 0.13], 0.8),
                ])
            },
            // `ShieldModel.createLayer`: the plate is 22 high, and faces south.
            Shape::Shield => Self {
                raised: Some([
                    ([45.0, 155.0, 0.0], [-3.49, 11.0, -2.0], 1.0), ([45.0, 155.0, 0.0], [11.51, 7.0, 2.5], 1.0),
                    ([0.0, 180.0, -5.0], [-15.0, 3.25, -11.0], 1.25), ([0.0, 180.0, -5.0], [5.0, 5.0, -11.0], 1.25),
                ]),
                middle: [-8.0, -8.0, -6.5],
                picture: (0.0, [1.25, 1.25, 1.0]),
                ..flat("item/shield", [
                    ([0.0, 90.0, 0.0], [10.0, 6.0, -4.0], 1.0), ([0.0, 90.0, 0.0], [10.0, 6.0, 12.0], 1.0),
                    ([0.0, 180.0, 5.0], [-10.0, 1.75, -10.0], 1.25), ([0.0, 180.0, 5.0], [10.0, 0.0, -10.0], 1.25),
                ])
            },
            // `TridentModel.createLayer`: it stands upright, and is 31 long.
            Shape::Trident => Self {
                raised: Some([
                    ([0.0, 90.0, 180.0], [8.0, -17.0, 9.0], 1.0), ([0.0, 90.0, 180.0], [8.0, -17.0, -7.0], 1.0),
                    TRIDENT_IN_VIEW[0], TRIDENT_IN_VIEW[1],
                ]),
                middle: [-8.0, -19.5, -8.0],
                picture: (45.0, [1.37, 1.37, 1.0]),
                ..flat("item/trident_in_hand", [
                    ([0.0, 60.0, 0.0], [11.0, 17.0, -2.0], 1.0), ([0.0, 60.0, 0.0], [3.0, 17.0, 12.0], 1.0),
                    TRIDENT_IN_VIEW[0], TRIDENT_IN_VIEW[1],
                ])
            },
            _ => return None,
        })
    }

    pub(super) fn can_be_raised(&self) -> bool {
        self.raised.is_some()
    }

    /// The `display` of the hands for which `own`, the artist's, has no pose.
    pub(super) fn unposed(&self, own: &Value, body: Body, is_raised: bool) -> Map<String, Value> {
        let hands = self.raised.as_ref().filter(|_| is_raised).unwrap_or(&self.resting);
        let unposed = (0..HANDS.len()).filter(|hand| Pose::written(own, *hand).is_none());
        unposed.map(|hand| self.holding(Pose::of(hands, hand), body).entry(hand)).collect()
    }

    /// The `display` that moves each resting pose as the game moves its own item when it raises it.
    pub(super) fn raising(&self, own: &Value, body: Body) -> Map<String, Value> {
        let raise = |hand: usize| {
            let [rest, raised] =
                [&self.resting, self.raised.as_ref().unwrap_or(&self.resting)].map(|it| Pose::of(it, hand));
            let own = Pose::written(own, hand).unwrap_or_else(|| self.holding(rest, body));
            let turn = product(raised.rotation, transposed(rest.rotation));
            let offset = turned(turn, each(|axis| own.translation[axis] - rest.translation[axis]));
            let translation = each(|axis| raised.translation[axis] + offset[axis]);
            Pose { rotation: product(turn, own.rotation), translation, scale: own.scale }.entry(hand)
        };
        (0..HANDS.len()).map(raise).collect()
    }

    /// What turns the game's picture to lie as a model does, if `own` holds the model as the game holds that.
    pub(super) fn turn_into(&self, own: &Value) -> Matrix {
        let pair = |hand| Some((Pose::written(own, hand)?, Pose::of(&self.resting, hand)));
        let Some((own, theirs)) = pair(0).or_else(|| pair(2)) else { return rotation([0.0; 3]) };
        let turn = product(transposed(own.rotation), theirs.rotation);
        each(|axis| turn[axis].map(|part| part * own.scale[axis].signum()))
    }

    fn holding(&self, pose: Pose, body: Body) -> Pose {
        let (turn, scale) = match body {
            Body::Picture => self.picture,
            Body::Model => (self.model_turn, [1.0; 3]),
            Body::Heir => return pose,
        };
        let offset = turned(pose.rotation, each(|axis| self.middle[axis] * pose.scale[axis]));
        Pose {
            rotation: product(pose.rotation, rotation([0.0, 0.0, turn])),
            translation: each(|axis| pose.translation[axis] + offset[axis]),
            scale: each(|axis| pose.scale[axis] * scale[axis]),
        }
    }
}

/// As the game applies it (`ItemTransform.apply`).
#[derive(Clone, Copy)]
struct Pose {
    rotation: Matrix,
    translation: Vector,
    scale: Vector,
}

/// The game mirrors what is written for a left hand. Doing so again gives back what was written.
fn mirrored(hand: usize, angles: Vector, translation: Vector) -> (Vector, Vector) {
    let sign = if hand % 2 == 1 { -1.0 } else { 1.0 };
    ([angles[0], angles[1] * sign, angles[2] * sign], [translation[0] * sign, translation[1], translation[2]])
}

impl Pose {
    fn new(hand: usize, angles: Vector, translation: Vector, scale: Vector) -> Self {
        let (angles, translation) = mirrored(hand, angles, translation);
        Self { rotation: rotation(angles), translation, scale }
    }

    fn of(hands: &Hands, hand: usize) -> Self {
        let (angles, translation, scale) = hands[hand];
        Self::new(hand, angles, translation, [scale; 3])
    }

    /// A left hand with no pose takes the right's.
    fn written(display: &Value, hand: usize) -> Option<Self> {
        let pose = display.get(HANDS[hand]).or(display.get(HANDS[hand - hand % 2]))?;
        let vector = |key: &str, usual: f64| each(|axis| pose[key][axis].as_f64().unwrap_or(usual));
        Some(Self::new(hand, vector("rotation", 0.0), vector("translation", 0.0), vector("scale", 1.0)))
    }

    fn entry(self, hand: usize) -> (String, Value) {
        let m = self.rotation;
        // At a quarter turn about y, the other two turns are about one axis.
        let [x, y, z] = match m[0][2].abs() > 1.0 - 1e-9 {
            true => [m[2][1].atan2(m[1][1]), std::f64::consts::FRAC_PI_2.copysign(m[0][2]), 0.0],
            false => [(-m[1][2]).atan2(m[2][2]), m[0][2].asin(), (-m[0][1]).atan2(m[0][0])],
        };
        let (angles, translation) = mirrored(hand, [x, y, z].map(f64::to_degrees), self.translation);
        // The last digits of a sine must not choose between 180 and -180.
        let angles = angles.map(rounded).map(|angle| if angle == -180.0 { 180.0 } else { angle });
        let translation = translation.map(|number| rounded(number).clamp(-80.0, 80.0));
        (
            HANDS[hand].into(),
            json!({ "rotation": angles, "translation": translation, "scale": self.scale.map(rounded) }),
        )
    }
}

/// Systems differ in the last digits of a sine, which must not tip a half.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1e4 + 1e-4).round() / 1e4 + 0.0
}

pub(super) fn each<T>(at: impl FnMut(usize) -> T) -> [T; 3] {
    std::array::from_fn(at)
}

/// About z, then y, then x.
pub(super) fn rotation(degrees: Vector) -> Matrix {
    let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle| angle.to_radians().sin_cos());
    let x = [[1.0, 0.0, 0.0], [0.0, cx, -sx], [0.0, sx, cx]];
    let y = [[cy, 0.0, sy], [0.0, 1.0, 0.0], [-sy, 0.0, cy]];
    product(product(x, y), [[cz, -sz, 0.0], [sz, cz, 0.0], [0.0, 0.0, 1.0]])
}

pub(super) fn turned(matrix: Matrix, vector: Vector) -> Vector {
    matrix.map(|row| (0..3).map(|axis| row[axis] * vector[axis]).sum())
}

pub(super) fn transposed(matrix: Matrix) -> Matrix {
    each(|row| each(|column| matrix[column][row]))
}

pub(super) fn product(left: Matrix, right: Matrix) -> Matrix {
    left.map(|row| turned(transposed(right), row))
}
