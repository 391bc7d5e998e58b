//! A Gaussian belief over the weights of a linear model, updated in closed form: a Kalman filter.

use serde::{Deserialize, Serialize};

/// What is believed of `N` weights: their mean and their full covariance.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Belief<const N: usize> {
    mean: Vec<f32>,
    /// Row-major.
    covariance: Vec<f32>,
}

impl<const N: usize> Belief<N> {
    /// Weights of mean zero. `prior` gives the covariance of two of them, and must be symmetric.
    pub(crate) fn new(prior: impl Fn(usize, usize) -> f32) -> Self {
        Self { mean: vec![0.0; N], covariance: (0..N * N).map(|cell| prior(cell / N, cell % N)).collect() }
    }

    /// Unrelated weights of mean zero.
    pub(crate) fn independent(variances: &[f32; N]) -> Self {
        Self::new(diagonal(variances))
    }

    pub(crate) fn mean(&self) -> &[f32; N] {
        &self.mean.as_chunks().0[0]
    }

    /// The covariance of one weight with each of the others.
    pub(crate) fn row(&self, weight: usize) -> &[f32; N] {
        &self.covariance.as_chunks().0[weight]
    }

    /// The covariance of each weight with the prediction for `inputs`.
    pub(crate) fn covariance_with(&self, inputs: &[f32; N]) -> [f32; N] {
        let mut sum = [0.0; N];
        for (row, &input) in self.covariance.as_chunks().0.iter().zip(inputs).filter(|(_, input)| **input != 0.0) {
            add_scaled(&mut sum, input, row);
        }
        sum
    }

    /// Takes in a prediction's `error`, whose variance, noise included, was `variance`.
    /// `covariance` is [`Self::covariance_with`] the prediction's inputs.
    pub(crate) fn observe(&mut self, covariance: &[f32; N], variance: f32, error: f32) {
        add_scaled(&mut self.mean.as_chunks_mut().0[0], error / variance, covariance);
        // Both sides take the same root, so that rounding leaves the matrix symmetric.
        let root = variance.sqrt().recip();
        let gain = covariance.map(|value| value * root);
        for (row, &scale) in self.covariance.as_chunks_mut().0.iter_mut().zip(&gain).filter(|(_, gain)| **gain != 0.0) {
            add_scaled(row, -scale, &gain);
        }
    }

    /// Gives up a `share` of what is known, by moving the covariance towards the prior's. The mean stays, so an old
    /// lesson holds until new evidence overturns it.
    pub(crate) fn loosen(&mut self, share: f32, prior: impl Fn(usize, usize) -> f32) {
        /// Cells that only ever shrink would turn subnormal, which is many times slower.
        const NEGLIGIBLE: f32 = 1e-12;

        for (row, values) in self.covariance.as_chunks_mut::<N>().0.iter_mut().enumerate() {
            for (column, value) in values.iter_mut().enumerate() {
                let loosened = *value + share * (prior(row, column) - *value);
                *value = if loosened.abs() < NEGLIGIBLE { 0.0 } else { loosened };
            }
        }
    }
}

/// Loosening touches every cell, so it is done once in this many listens, by as much.
pub(crate) const LISTENS_PER_LOOSENING: u32 = 32;

/// The covariance of unrelated weights.
pub(crate) fn diagonal(variances: &[f32]) -> impl Fn(usize, usize) -> f32 {
    |row, column| if row == column { variances[row] } else { 0.0 }
}

#[inline]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, values: &[f32; N]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

#[inline]
pub(crate) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Weights as integers, for a pass over the library: a track then costs a few multiply-add instructions.
pub(crate) struct PackedWeights<const N: usize> {
    lanes: [i16; N],
    scale: f32,
}

impl<const N: usize> Default for PackedWeights<N> {
    fn default() -> Self {
        Self { lanes: [0; N], scale: 0.0 }
    }
}

impl<const N: usize> PackedWeights<N> {
    /// For inputs that are stored as bytes, `steps` to the unit.
    pub(crate) fn new(weights: &[f32; N], steps: f32) -> Self {
        let step = weights.iter().fold(1e-6_f32, |largest, weight| largest.max(weight.abs())) / f32::from(i16::MAX);
        Self { lanes: weights.map(|weight| (weight / step) as i16), scale: step / steps }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, inputs: &[i8; N]) -> f32 {
        let products = self.lanes.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input));
        // Under 256 products of 23 bits cannot overflow; saying so lets the sum be vectorised in every profile.
        products.fold(0, i32::wrapping_add) as f32 * self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn observing_one_at_a_time_equals_ridge_regression() {
        let mut belief = Belief::independent(&[1.0; 2]);
        for (inputs, target) in [([1.0, 0.0], 1.0), ([1.0, 1.0], 3.0), ([0.0, 2.0], 2.0)] {
            let covariance = belief.covariance_with(&inputs);
            belief.observe(&covariance, dot(&covariance, &inputs) + 1.0, target - dot(belief.mean(), &inputs));
        }
        // XᵀX + I is [[3, 1], [1, 6]] and Xᵀy is [4, 7].
        let found = [*belief.mean(), *belief.row(0), *belief.row(1)].concat();
        for (found, seventeenths) in found.iter().zip([17.0, 17.0, 6.0, -1.0, -1.0, 3.0]) {
            assert!((found - seventeenths / 17.0).abs() < 1e-6, "{belief:?}");
        }
    }
}
