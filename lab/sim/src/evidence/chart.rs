//! Learning curves as SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use super::{Spread, Trial};

/// Okabe and Ito's colours, which most kinds of colour vision tell apart. The last curve gets the first.
const COLOURS: [RGBColor; 7] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(120, 120, 120),
    RGBColor(86, 180, 233),
];

/// A measure over time, averaged over listeners.
#[derive(Debug, Clone)]
pub struct Curve {
    name: String,
    /// The plays so far, and the measure of the stretch that ends there.
    points: Vec<(f64, f64)>,
}

impl Curve {
    pub(super) fn over(
        name: String,
        trials: &[Trial],
        plays: usize,
        stretch: usize,
        measure: impl Fn(&Trial, Range<usize>) -> f64,
    ) -> Self {
        let point = |end: usize| (end as f64, Spread::over(trials, |trial| measure(trial, end - stretch..end)).mean);
        Self { name, points: (stretch..=plays).step_by(stretch).map(point).collect() }
    }
}

/// Draws curves against the number of plays.
pub fn chart(title: &str, measure: &str, curves: &[&Curve]) -> Result<String> {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let last_play = points().map(|point| point.0).fold(1.0, f64::max);
    let (low, high) = points().fold((0.0, 1.0), |(low, high), point| (point.1.min(low), point.1.max(high)));
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (860, 380)).into_drawing_area();
        page.fill(&WHITE)?;
        let (plot, legend) = page.split_horizontally(650);
        let mut chart = ChartBuilder::on(&plot)
            .caption(title, ("sans-serif", 20))
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(56)
            .build_cartesian_2d(0.0..last_play, low..high * 1.05)?;
        let whole = |value: &f64| format!("{value:.0}");
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style(("sans-serif", 14))
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("plays")
            .y_desc(measure)
            .draw()?;
        for (index, curve) in curves.iter().enumerate() {
            let line = COLOURS[(curves.len() - 1 - index) % COLOURS.len()].stroke_width(2);
            chart.draw_series(LineSeries::new(curve.points.iter().copied(), line))?;
            let top = 60 + 24 * index as i32;
            legend.draw(&PathElement::new([(0, top + 6), (22, top + 6)], line))?;
            legend.draw(&Text::new(curve.name.as_str(), (30, top), ("sans-serif", 15)))?;
        }
        page.present()?;
    }
    Ok(svg)
}
