use serde::{Deserialize, Serialize};

use crate::{Sound, signal::dot};

/// Descriptors further than this many deviations from the mean are taken as this far.
const OUTLIER: f32 = 3.0;

/// Weighted sums of an excerpt's descriptors. It reads as many as it has means for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Linear {
    /// Each descriptor's mean.
    pub means: Vec<f32>,
    /// Each descriptor's standard deviation.
    pub deviations: Vec<f32>,
    /// For each output, the weights of [`Self::inputs`].
    pub weights: Vec<Vec<f32>>,
}

impl Linear {
    /// A constant, then the standardised descriptors.
    pub fn inputs(&self, descriptors: &[f32]) -> Vec<f32> {
        let scales = self.means.iter().zip(&self.deviations);
        let standard = descriptors.iter().zip(scales).map(|(value, (mean, deviation))| (value - mean) / deviation);
        [1.0].into_iter().chain(standard.map(|value| value.clamp(-OUTLIER, OUTLIER))).collect()
    }

    /// One output, for each excerpt.
    pub fn each(&self, output: usize, sound: &Sound) -> Vec<f32> {
        sound.descriptors().map(|descriptors| dot(&self.weights[output], &self.inputs(descriptors))).collect()
    }

    /// The first `N` outputs, as their means over the excerpts.
    pub fn predict<const N: usize>(&self, sound: &Sound) -> [f32; N] {
        let excerpts: Vec<Vec<f32>> = sound.descriptors().map(|descriptors| self.inputs(descriptors)).collect();
        let sum = |output: usize| excerpts.iter().map(|inputs| dot(&self.weights[output], inputs)).sum::<f32>();
        std::array::from_fn(|output| sum(output) / excerpts.len() as f32)
    }
}
