//! Random choices whose probabilities are known exactly.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// Weights scaled to sum to one, or all zero.
pub(crate) fn normalised<const N: usize>(weights: [f32; N]) -> [f32; N] {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.map(|weight| weight / total)
}

/// Boltzmann's distribution over the values that are present.
pub(crate) fn softmax<const N: usize>(values: [Option<f32>; N], temperature: f32) -> [f32; N] {
    let best = values.into_iter().flatten().fold(f32::MIN, f32::max);
    normalised(values.map(|value| value.map_or(0.0, |value| ((value - best) / temperature).exp())))
}

/// An index drawn with the given chances, or `None` if they are all zero.
pub fn draw(chances: &[f32], rng: &mut impl Rng) -> Option<usize> {
    let mut left: f32 = rng.random();
    let drawn = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    // Rounding may leave the sum a hair under one.
    drawn.or_else(|| chances.iter().rposition(|&chance| chance > 0.0))
}

/// Scrambles a number under a salt (SplitMix64's finaliser). Ordering tracks by their scrambled keys shuffles them
/// in a way that does not depend on the order in which they were added.
#[inline]
pub(crate) fn scramble(number: u64, salt: u64) -> u64 {
    let mut bits = number.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(salt);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The probability that has these log-odds.
#[inline(always)]
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// How far one of two predictors is believed, by which has erred less.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Trust {
    pub log_odds: f32,
}

impl Trust {
    /// Neither is ever ruled out, so that a listener who changes can bring it back.
    const GREATEST_LOG_ODDS: f32 = 4.0;

    /// Takes in the errors of this predictor and its rival on one listen, whose variance was `noise`.
    pub(crate) fn judge(&mut self, own_error: f32, rival_error: f32, noise: f32) {
        let evidence = (rival_error.powi(2) - own_error.powi(2)) / (2.0 * noise);
        self.log_odds = (self.log_odds + evidence).clamp(-Self::GREATEST_LOG_ODDS, Self::GREATEST_LOG_ODDS);
    }

    /// From 0 to 1.
    pub(crate) fn share(self) -> f32 {
        logistic(self.log_odds)
    }
}
