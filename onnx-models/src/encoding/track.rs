use tactus_types::{Feature, TrackFeatures};

use super::REACH;

/// How many numbers describe a track.
pub const TRACK_INPUTS: usize = TRACK_FEATURES.len();

/// The features that the model reads, in order.
pub const TRACK_FEATURES: [Feature; 18] = [
    Feature::Valence,
    Feature::Energy,
    Feature::Loudness,
    Feature::Tempo,
    Feature::Duration,
    Feature::Danceability,
    Feature::Acousticness,
    Feature::Instrumentalness,
    Feature::Speechiness,
    Feature::Popularity,
    Feature::PitchMean,
    Feature::PitchDeviation,
    Feature::AuditoryDeviation,
    Feature::RmsDeviation,
    Feature::SharpnessMean,
    Feature::SharpnessDeviation,
    Feature::ZeroCrossingMean,
    Feature::ZeroCrossingDeviation,
];

/// Each of [`TRACK_FEATURES`] as its distance from the usual value, in spreads.
///
/// An absent feature reads as usual. There is no flag for it, so that a model cannot favour a track for where its
/// features came from.
#[inline]
pub fn encode_track(features: &TrackFeatures) -> [f32; TRACK_INPUTS] {
    TRACK_FEATURES.map(|feature| features.standard(feature).map_or(0.0, |distance| distance.clamp(-REACH, REACH)))
}
