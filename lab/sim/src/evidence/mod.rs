//! Agents against simulated listeners: the thesis's experiments, and harder ones.

mod chart;
mod comparison;
mod peer;
mod thesis;
mod trial;

pub use chart::{Curve, chart};
pub use comparison::{Comparison, Contender, Experiment};
use serde::Serialize;
pub use thesis::{ThesisRow, table_4};
pub use trial::{EPISODE, Trial};

/// A mean over listeners, with its spread.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation between listeners.
    pub deviation: f64,
}

impl Spread {
    fn over(trials: &[Trial], measure: impl Fn(&Trial) -> f64) -> Self {
        let count = trials.len() as f64;
        let mean = trials.iter().map(&measure).sum::<f64>() / count;
        let squares: f64 = trials.iter().map(|trial| (measure(trial) - mean).powi(2)).sum();
        Self { mean, deviation: (squares / (count - 1.0).max(1.0)).sqrt() }
    }
}
