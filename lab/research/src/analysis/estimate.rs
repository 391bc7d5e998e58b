//! Student's t on one value from each participant.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance of a false finding that the analysis allows itself.
pub(super) const ALPHA: f64 = 0.05;

/// A mean over participants, each of whom counts once.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval. There is none for one participant, or for several with the very same value.
    pub interval: Option<[f64; 2]>,
    /// How many participants it rests on.
    pub participants: usize,
    /// Each participant's value.
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Estimate {
    pub(super) fn of(values: Vec<f64>) -> Option<Self> {
        Self::tested(values, 1).map(|(estimate, _)| estimate)
    }

    /// Also gives the two-sided p for a true mean of zero. Both are widened for a family of `tests` (Bonferroni), so
    /// the interval leaves out zero exactly when p is below [`ALPHA`].
    pub(super) fn tested(values: Vec<f64>, tests: usize) -> Option<(Self, Option<f64>)> {
        let (mean, count, tests) = (mean(values.iter().copied())?, values.len() as f64, tests as f64);
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let error = (variance / count).sqrt();
        let t = StudentsT::new(0.0, 1.0, count - 1.0).ok().filter(|_| error > 1e-9);
        let reach = t.map(|t| error * t.inverse_cdf(1.0 - ALPHA / 2.0 / tests));
        let p = t.map(|t| (2.0 * tests * t.sf(mean.abs() / error)).min(1.0));
        let interval = reach.map(|reach| [mean - reach, mean + reach]);
        Some((Self { mean, interval, participants: values.len(), values }, p))
    }
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_sleep_data_gives_the_textbook_result() {
        let gains = vec![1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
        let (estimate, p) = Estimate::tested(gains, 1).unwrap();
        let [low, high] = estimate.interval.unwrap();
        assert!((low - 0.700_114).abs() < 1e-5 && (high - 2.459_886).abs() < 1e-5);
        assert!((p.unwrap() - 0.002_833).abs() < 1e-6);
    }

    #[test]
    fn too_little_data_gives_no_interval() {
        assert_eq!(Estimate::of(vec![]), None);
        assert_eq!(Estimate::of(vec![3.0]).unwrap().interval, None);
        assert_eq!(Estimate::tested(vec![1.0, 1.0], 1).unwrap().1, None);
    }
}
