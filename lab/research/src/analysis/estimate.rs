//! A mean, and how sure it is.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance of a false finding that the analysis allows itself.
pub(crate) const ALPHA: f64 = 0.05;
/// Below this, a standard error is only the rounding of equal values.
const SMALLEST_ERROR: f64 = 1e-9;
/// Here Student's distribution is all but normal, and far above it statrs's search for a quantile never ends.
const MOST_FREEDOM: f64 = 10_000.0;

/// A mean over participants, each of whom counts once.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval. There is none for one participant, or for several with the very same value.
    pub interval: Option<[f64; 2]>,
    /// The standard error behind the interval.
    pub standard_error: Option<f64>,
    /// Its degrees of freedom.
    pub degrees_of_freedom: Option<f64>,
    /// How many participants it rests on.
    pub participants: usize,
    /// Each participant's value.
    #[serde(skip)]
    pub values: Vec<f64>,
}

/// An estimate of a variance.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Variance {
    pub value: f64,
    /// The variance of that estimate.
    pub doubt: f64,
}

impl Variance {
    /// That of the mean of independent values.
    fn of_mean(values: &[f64], mean: f64) -> Self {
        let count = values.len() as f64;
        let value = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0) / count;
        Self { value, doubt: 2.0 * value.powi(2) / (count - 1.0) }
    }

    fn plus(self, other: Self) -> Self {
        Self { value: self.value + other.value, doubt: self.doubt + other.doubt }
    }

    pub(super) fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, doubt: self.doubt * factor.powi(2) }
    }
}

/// One value from each participant, and the uncertainty of what they show.
pub(crate) struct Sample {
    values: Vec<f64>,
    mean: f64,
    /// The standard error and its degrees of freedom.
    error: Option<(f64, f64)>,
}

impl Sample {
    /// The sum of the means of separate groups of participants.
    /// `shared` is the variance of what moves many values together, which their spread cannot show.
    pub(super) fn new(groups: &[Vec<f64>], shared: Variance) -> Option<Self> {
        let (mut total, mut variance) = (0.0, shared);
        for values in groups {
            let mean = mean(values.iter().copied())?;
            total += mean;
            variance = variance.plus(Variance::of_mean(values, mean));
        }
        // Satterthwaite's approximation. With nothing shared, it gives Student's test for one group and Welch's for two.
        let freedom = (2.0 * variance.value.powi(2) / variance.doubt).clamp(1.0, MOST_FREEDOM);
        let error = Some((variance.value.sqrt(), freedom)).filter(|(error, _)| *error > SMALLEST_ERROR);
        Some(Self { values: groups.concat(), mean: total, error })
    }

    fn distribution(&self) -> Option<(f64, StudentsT)> {
        let (error, freedom) = self.error?;
        Some((error, StudentsT::new(0.0, 1.0, freedom).ok()?))
    }

    /// The two-sided p for this true mean, adjusted for a family of `tests` (Bonferroni).
    pub(crate) fn p(&self, true_mean: f64, tests: usize) -> Option<f64> {
        let (error, t) = self.distribution()?;
        Some((2.0 * tests as f64 * t.sf((self.mean - true_mean).abs() / error)).min(1.0))
    }

    /// The interval leaves out a mean exactly when its [`Self::p`] is below [`ALPHA`].
    pub(super) fn estimate(self, tests: usize) -> Estimate {
        let reach = self.distribution().map(|(error, t)| error * t.inverse_cdf(1.0 - ALPHA / 2.0 / tests as f64));
        let (standard_error, degrees_of_freedom) = self.error.unzip();
        Estimate {
            mean: self.mean,
            interval: reach.map(|reach| [self.mean - reach, self.mean + reach]),
            standard_error,
            degrees_of_freedom,
            participants: self.values.len(),
            values: self.values,
        }
    }
}

impl Estimate {
    /// For values that are independent.
    pub(super) fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        Sample::new(&[values.collect()], Variance::default()).map(|sample| sample.estimate(1))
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
        let sample = Sample::new(&[gains], Variance::default()).unwrap();
        assert!((sample.p(0.0, 1).unwrap() - 0.002_833).abs() < 1e-6);
        let [low, high] = sample.estimate(1).interval.unwrap();
        assert!((low - 0.700_114).abs() < 1e-5 && (high - 2.459_886).abs() < 1e-5);
    }

    #[test]
    fn two_groups_give_what_welchs_test_gives_in_r() {
        let groups = [vec![3.0, 4.0, 5.0, 4.0, 4.0, 2.0], vec![-1.0, -3.0, -2.0, -2.0]];
        let [low, high] = Sample::new(&groups, Variance::default()).unwrap().estimate(1).interval.unwrap();
        assert!((low - 0.301_280).abs() < 1e-5 && (high - 3.032_053).abs() < 1e-5);
    }

    #[test]
    fn a_variance_that_is_all_but_certain_gives_the_normal_interval() {
        for doubt in (4..40).map(|power| 0.1_f64.powi(power)).chain([0.0]) {
            let sample = Sample::new(&[vec![0.0, 0.0]], Variance { value: 1.0, doubt }).unwrap();
            let [_, high] = sample.estimate(1).interval.unwrap();
            assert!((high - 1.96).abs() < 1e-3, "{high} at a doubt of {doubt}");
        }
    }

    #[test]
    fn too_little_data_gives_no_interval() {
        assert_eq!(Estimate::of([].into_iter()), None);
        assert_eq!(Estimate::of([3.0].into_iter()).unwrap().interval, None);
        assert_eq!(Estimate::of([1.0, 1.0].into_iter()).unwrap().interval, None);
    }
}
