//! Adam with the paper's L2 penalty, which candle's AdamW lacks, and a running average of the weights.

use super::{recipe::penalty_factor, weights::Weights};

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// The penalty drives unused weights towards zero, where subnormal numbers would slow everything that meets them.
const NEGLIGIBLE: f32 = 1e-12;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Rates {
    pub(crate) learning_rate: f32,
    /// Each weight times this, and its layer's factor, is added to its gradient.
    pub(crate) l2: f32,
    /// The averaged weights remember about this many steps.
    pub(crate) averaged_steps: f32,
}

#[derive(Clone)]
pub(super) struct Adam {
    rates: Rates,
    steps: i32,
    /// For each parameter, the running means of its gradient and of its square.
    moments: Vec<[Vec<f32>; 2]>,
    pub(super) current: Weights,
    /// Far steadier than `current`, so this is what is validated and kept.
    pub(super) averaged: Weights,
}

impl Adam {
    pub(super) fn new(weights: Weights, rates: Rates) -> Self {
        let zeros = weights.parameters.iter().map(|parameter| vec![0.0; parameter.values.len()]);
        let moments = zeros.map(|zeros| [zeros.clone(), zeros]).collect();
        Self { rates, steps: 0, moments, averaged: weights.clone(), current: weights }
    }

    /// Takes each parameter's index and gradient.
    pub(super) fn step(&mut self, gradients: &[(usize, Vec<f32>)]) {
        self.steps += 1;
        let Rates { learning_rate, l2, averaged_steps } = self.rates;
        let stride = learning_rate / (1.0 - MOMENTUM.powi(self.steps));
        let square_correction = (1.0 - SQUARE_MOMENTUM.powi(self.steps)).recip();
        let share = averaged_steps.min(self.steps as f32).recip();
        let flush = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        for (index, gradient) in gradients {
            let l2 = l2 * penalty_factor(&self.current.parameters[*index].name);
            let [means, squares] = &mut self.moments[*index];
            let weights = self.current.parameters[*index].values.iter_mut();
            let weights = weights.zip(&mut self.averaged.parameters[*index].values);
            for (((weight, average), (mean, square)), gradient) in
                weights.zip(means.iter_mut().zip(squares)).zip(gradient)
            {
                let gradient = flush(gradient + l2 * *weight);
                *mean = flush(MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient);
                *square = SQUARE_MOMENTUM * *square + (1.0 - SQUARE_MOMENTUM) * gradient * gradient;
                *weight = flush(*weight - stride * *mean / ((*square * square_correction).sqrt() + EPSILON));
                *average = flush(*average + share * (*weight - *average));
            }
        }
    }
}
