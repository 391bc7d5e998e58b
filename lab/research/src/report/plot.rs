//! Dots and intervals along an axis. Places are percentages of its width, so that a plot fits any page.

use serde::Serialize;

use super::fixed;
use crate::analysis::Estimate;

/// More dots than this would merge into a smear.
const MOST_DOTS: usize = 100;

const STARS: Axis = Axis { start: 1.0, step: 1.0, steps: 4, decimals: 0 };

struct Axis {
    start: f64,
    step: f64,
    steps: i32,
    decimals: usize,
}

impl Axis {
    fn place(&self, value: f64) -> f64 {
        let share = (value - self.start) / (self.step * f64::from(self.steps));
        (share.clamp(0.0, 1.0) * 1000.0).round() / 10.0
    }
}

/// An axis with round ticks that holds zero and every interval.
fn around_zero(series: &[Series]) -> Axis {
    let ends =
        series.iter().filter_map(|series| series.estimate).flat_map(|value| value.interval.unwrap_or([value.mean; 2]));
    // No difference can pass four stars, although two participants' interval can.
    let (low, high) =
        ends.fold((-0.01_f64, 0.01_f64), |(low, high), end| (low.min(end).max(-4.0), high.max(end).min(4.0)));
    let axis = |(step, decimals): (f64, usize)| {
        let (first, last) = ((low / step).floor(), (high / step).ceil());
        Axis { start: first * step, step, steps: (last - first) as i32, decimals }
    };
    let steps = [(0.02, 2), (0.05, 2), (0.1, 1), (0.2, 1), (0.5, 1), (1.0, 0)];
    steps.into_iter().map(axis).find(|axis| axis.steps <= 6).unwrap_or_else(|| axis((2.0, 0)))
}

/// What one row of a plot shows.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Series<'a> {
    pub label: &'static str,
    pub against: Option<&'static str>,
    pub estimate: Option<&'a Estimate>,
    pub p: Option<f64>,
    pub faint: bool,
}

impl<'a> Series<'a> {
    pub(super) fn new(label: &'static str, estimate: &'a Option<Estimate>) -> Self {
        Self { label, against: None, estimate: estimate.as_ref(), p: None, faint: false }
    }
}

#[derive(Serialize)]
pub(super) struct Plot<'a> {
    ticks: Vec<Tick>,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Tick {
    at: f64,
    label: String,
    is_zero: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    series: Series<'a>,
    at: Option<f64>,
    span: Option<[f64; 2]>,
    /// Across, and down.
    dots: Vec<[f64; 2]>,
}

impl<'a> Plot<'a> {
    pub(super) fn of_differences(series: &[Series<'a>]) -> Self {
        Self::new(series, &around_zero(series))
    }

    fn new(series: &[Series<'a>], axis: &Axis) -> Self {
        let tick = |index| {
            let value = axis.start + f64::from(index) * axis.step;
            let is_zero = value.abs() < 1e-9;
            Tick { at: axis.place(value), label: fixed(value, if is_zero { 0 } else { axis.decimals }), is_zero }
        };
        let row = |series: &Series<'a>| Row {
            series: *series,
            at: series.estimate.map(|estimate| axis.place(estimate.mean)),
            span: series.estimate.and_then(|estimate| estimate.interval).map(|ends| ends.map(|end| axis.place(end))),
            dots: Vec::new(),
        };
        Self { ticks: (0..=axis.steps).map(tick).collect(), rows: series.iter().map(row).collect() }
    }

    /// With a dot for each participant, or for evenly spaced ranks if there are many.
    pub(super) fn of_ratings(series: &[Series<'a>]) -> Self {
        let mut plot = Self::new(series, &STARS);
        for row in &mut plot.rows {
            let mut values = row.series.estimate.map_or_else(Vec::new, |estimate| estimate.values.clone());
            values.sort_by(f64::total_cmp);
            let shown = values.len().min(MOST_DOTS);
            // Stepping by a number prime to the height keeps neighbours apart.
            let dot =
                |rank| [STARS.place(values[(2 * rank + 1) * values.len() / (2 * shown)]), (20 + rank * 23 % 61) as f64];
            row.dots = (0..shown).map(dot).collect();
        }
        plot
    }
}
