//! Where a model's cubes lie.

use serde_json::Value;

/// The corners of each cube, turned about x, then y, then z (`CuboidRotation`).
pub(super) fn of(elements: &Value) -> Vec<[f64; 3]> {
    let corner = |element: &Value, number: usize| {
        let (rotation, end) = (&element["rotation"], |axis: usize| ["from", "to"][number >> axis & 1]);
        let origin = [0, 1, 2].map(|axis| rotation["origin"][axis].as_f64().unwrap_or(0.0));
        let mut at = [0, 1, 2].map(|axis| element[end(axis)][axis].as_f64().unwrap_or(0.0) - origin[axis]);
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let degrees = &rotation[if rotation["axis"] == name { "angle" } else { name }];
            let (sin, cos) = degrees.as_f64().unwrap_or(0.0).to_radians().sin_cos();
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            (at[a], at[b]) = (at[a] * cos - at[b] * sin, at[a] * sin + at[b] * cos);
        }
        [0, 1, 2].map(|axis| at[axis] + origin[axis])
    };
    let all = elements.as_array().into_iter().flatten();
    all.flat_map(|element| (0..8).map(move |number| corner(element, number))).collect()
}
