//! A display entity's transformation. Packs use it to divide and to take square roots.

use twinec_game::compound;
use twinec_game::nbt::Nbt;

use crate::{Run, unsupported};

const KEYS: [(&str, &[f32]); 4] = [
    ("translation", &[0.0; 3]),
    ("scale", &[1.0; 3]),
    ("left_rotation", &[0.0, 0.0, 0.0, 1.0]),
    ("right_rotation", &[0.0, 0.0, 0.0, 1.0]),
];

pub(super) fn identity() -> Nbt {
    Nbt::Compound(KEYS.into_iter().map(|(key, value)| (key.into(), Nbt::list(value.iter().copied()))).collect())
}

/// As the game saves it. For a matrix that turns, the rotations are left out, and reading them is unsupported.
pub(super) fn decompose(value: &Nbt) -> Run<Nbt> {
    if let Some(matrix) = value.as_numbers::<16>() {
        return from_matrix(matrix.map(|n| n as f32));
    }
    let part = |(key, default): (&str, &[f32])| {
        let given = value.get(key)?;
        let quaternion =
            given.float("angle").zip(given.get("axis").and_then(Nbt::as_numbers::<3>)).map(|(angle, axis)| {
                let length = axis.iter().map(|n| n * n).sum::<f64>().sqrt();
                [&axis.map(|n| n / length * (angle / 2.0).sin())[..], &[(angle / 2.0).cos()]].concat()
            });
        let numbers = quaternion.or_else(|| given.as_list()?.iter().map(Nbt::as_f64).collect())?;
        (numbers.len() == default.len()).then(|| (key.to_string(), Nbt::list(numbers.into_iter().map(|n| n as f32))))
    };
    match KEYS.into_iter().map(part).collect() {
        Some(parts) => Ok(Nbt::Compound(parts)),
        // The rotations were left out by us, not by the pack.
        None if value.get("scale").is_some() && value.get(TURNED).is_some() => Ok(value.clone()),
        None => Ok(identity()),
    }
}

/// Stands where the rotations would, if they are not known.
pub(super) const TURNED: &str = "unknown_rotation";

fn from_matrix(matrix: [f32; 16]) -> Run<Nbt> {
    let factor = 1.0 / matrix[15];
    let column = |index: usize| [0, 4, 8].map(|row| matrix[row + index] * factor);
    let dot =
        |a: usize, b: usize| column(a).iter().zip(column(b)).map(|(a, b)| f64::from(*a) * f64::from(b)).sum::<f64>();
    if [(0, 1), (0, 2), (1, 2)].into_iter().any(|(a, b)| dot(a, b).abs() > 1e-4 * (dot(a, a) * dot(b, b)).sqrt()) {
        return unsupported("a transformation matrix that shears");
    }
    let is_plain = (0..3).all(|index| {
        (0..3).all(|row| {
            if row == index {
                column(index)[row] >= 0.0 || column(index)[row].is_nan()
            } else {
                matrix[row * 4 + index] == 0.0
            }
        })
    });
    let mut parts = if is_plain { identity() } else { compound! { TURNED => true }.into() };
    let scale = Nbt::list((0..3).map(|index| dot(index, index).sqrt() as f32));
    parts.merge(&compound! { "translation" => Nbt::list(column(3)), "scale" => scale }.into());
    Ok(parts)
}
