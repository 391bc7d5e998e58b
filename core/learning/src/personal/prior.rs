//! MUMR's rating as a prior: held to what its study can support.

use std::ops::RangeInclusive;

use tactus_types::{Feature, Minute, Situation, TrackFeatures, Weather};

/// The mean rating in the study that MUMR was fitted on.
const STUDY_MEAN: f32 = 2.19;

/// The middle nine tenths of each feature among the 105 tracks that the study rated.
///
/// Tempo and length are left out. No pick may depend on a tempo's octave, nor prefer a track for being short.
const STUDIED: [(Feature, RangeInclusive<f32>); 16] = [
    (Feature::Valence, 0.06..=0.96),
    (Feature::Energy, 0.21..=0.94),
    (Feature::Loudness, -15.3..=-3.1),
    (Feature::Danceability, 0.24..=0.87),
    (Feature::Acousticness, 0.0..=0.91),
    (Feature::Instrumentalness, 0.0..=0.9),
    (Feature::Speechiness, 0.03..=0.37),
    (Feature::Popularity, 5.0..=70.0),
    (Feature::PitchMean, 90.0..=220.0),
    (Feature::PitchDeviation, 47.0..=138.0),
    (Feature::AuditoryDeviation, 0.78..=1.63),
    (Feature::RmsDeviation, 0.043..=0.118),
    (Feature::SharpnessMean, 0.39..=1.12),
    (Feature::SharpnessDeviation, 0.26..=0.99),
    (Feature::ZeroCrossingMean, 0.027..=0.103),
    (Feature::ZeroCrossingDeviation, 0.028..=0.118),
];

/// What MUMR says of a track, in the two parts that have earned different weights.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Prior {
    /// How far above its study's mean it rates the track, given no context.
    pub general: f32,
    /// What the situation adds to that.
    pub situated: f32,
}

impl Prior {
    /// From MUMR's ratings of a track's [`Self::restrained`] features: without context, and with.
    #[inline(always)]
    pub fn new(in_general: f32, here: f32) -> Self {
        Self { general: in_general - STUDY_MEAN, situated: here - in_general }
    }

    /// The features as MUMR is shown them, so that it never extrapolates beyond the tracks that it saw.
    pub fn restrained(features: &TrackFeatures) -> TrackFeatures {
        let mut restrained = TrackFeatures::default();
        for (feature, range) in &STUDIED {
            if let Some(value) = features.get(*feature) {
                let within = value.clamp(*range.start(), *range.end());
                restrained.set(*feature, within).expect("the study's ranges lie within the features' own");
            }
        }
        restrained
    }

    /// Whether MUMR has anything to go by. The time of day alone told it nothing measurable.
    pub fn depends_on(situation: &Situation) -> bool {
        let Situation { moment: _, mean_heart_rate: _, minutes, weather, speed, mood } = situation;
        speed.is_some()
            || mood.is_some()
            || *weather != Weather::default()
            || minutes.iter().any(|minute| *minute != Minute::default())
    }
}
