//! Where a chart's axes and lines lie in its SVG.

use serde_json::{Value, json};

use super::{Chart, words};

/// The plot's edges, within a view of 320 by 190.
const LEFT: f64 = 40.0;
const RIGHT: f64 = 308.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 158.0;

struct Axis {
    /// Round values that span the data.
    ticks: Vec<f64>,
    ends: [f64; 2],
}

impl Axis {
    /// It takes in zero, so that heights can be compared.
    fn new(values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Self {
        let (least, most) = values.fold((0.0, 0.0), |(least, most): (f64, f64), n| (least.min(n), most.max(n)));
        let most = if most > least { most } else { least + 1.0 };
        let rough = (most - least) / 5.0;
        let unit = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|n| n * unit).into_iter().find(|step| *step >= rough).unwrap_or(10.0 * unit);
        let (first, last) = ((least / step).floor() as i32, (most / step - 1e-9).ceil() as i32);
        Self { ticks: (first..=last).map(|n| f64::from(n) * step).collect(), ends }
    }

    fn place(&self, value: f64) -> f64 {
        let (first, last) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        ((self.ends[0] + (value - first) / (last - first) * (self.ends[1] - self.ends[0])) * 10.0).round() / 10.0
    }

    fn labels(&self) -> Value {
        self.ticks.iter().map(|tick| json!({ "at": self.place(*tick), "text": words::number(*tick) })).collect()
    }
}

pub(super) fn layout(chart: &Chart) -> Value {
    let points = || chart.lines.iter().flat_map(|line| &line.points);
    let x = Axis::new(points().map(|point| point.0), [LEFT, RIGHT]);
    let y = Axis::new(points().map(|point| point.1), [BOTTOM, TOP]);
    let lines = chart.lines.iter().filter(|line| !line.points.is_empty()).map(|line| {
        let path: Vec<_> = line.points.iter().map(|(a, b)| format!("{},{}", x.place(*a), y.place(*b))).collect();
        let [first, middle, last] =
            [0, line.points.len() / 2, line.points.len() - 1].map(|index| words::number(line.points[index].1));
        json!({
            "label": line.label,
            "choices": line.choices.join("|"),
            "points": path.join(" "),
            "values": [first, middle, last],
        })
    });
    let along = &chart.lines[0].points;
    let columns =
        [0, along.len() / 2, along.len().max(1) - 1].map(|index| along.get(index).map(|at| words::number(at.0)));
    json!({
        "title": chart.title,
        "x_label": chart.x_label,
        "x": x.labels(),
        "y": y.labels(),
        "left": LEFT,
        "right": RIGHT,
        "bottom": BOTTOM,
        "columns": columns,
        "lines": lines.collect::<Value>(),
    })
}
