use std::array;

use tactus_types::{Feature, Track, TrackFeatures};

/// What a simulated listener hears in a track.
const HEARD: [Feature; 5] =
    [Feature::Valence, Feature::Energy, Feature::Tempo, Feature::Danceability, Feature::Acousticness];

pub(super) type Point = [f32; HEARD.len()];

/// The heard features, each in standard deviations from a library's mean.
#[derive(Debug, Clone)]
pub(super) struct Space([Axis; HEARD.len()]);

#[derive(Debug, Clone, Copy)]
struct Axis {
    mean: f32,
    /// Zero for a feature that the library lacks, or in which it does not vary.
    scale: f32,
}

impl Space {
    pub(super) fn of(tracks: &[&Track]) -> Self {
        Self(HEARD.map(|feature| {
            let values: Vec<_> = tracks.iter().filter_map(|track| track.features.get(feature)).collect();
            let count = values.len().max(1) as f32;
            let mean = values.iter().sum::<f32>() / count;
            let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt();
            Axis { mean, scale: if deviation > 1e-3 { deviation.recip() } else { 0.0 } }
        }))
    }

    /// An absent feature counts as average.
    pub(super) fn place(&self, features: &TrackFeatures) -> Point {
        array::from_fn(|axis| {
            let Axis { mean, scale } = self.0[axis];
            features.get(HEARD[axis]).map_or(0.0, |value| (value - mean) * scale)
        })
    }
}
