//! The model as the engine and a model's author meet it.

mod encoding;
mod inference;
mod own_models;

use tactus_types::{Activity, Feature, Minute, Situation, TrackFeatures};

/// Half an hour of one activity, with every signal present.
fn half_hour(activity: Activity, steps: f32) -> Situation {
    let minute = Minute { heart_rate: Some(90.0), steps: Some(steps), intensity: Some(50.0), activity: Some(activity) };
    let time_only = Situation::at("2026-05-04T08:30:00+02:00".parse().unwrap());
    Situation { minutes: [minute; 30], mean_heart_rate: Some(70.0), ..time_only }
}

/// Tracks that differ in every feature, each with a different third of them absent.
fn tracks(count: usize) -> Vec<TrackFeatures> {
    let track = |index: usize| {
        let mut features = TrackFeatures::default();
        for (place, feature) in tactus_models::TRACK_FEATURES.into_iter().enumerate() {
            let (usual, spread) = feature.usual();
            let value = usual + 2.0 * spread * ((index * 31 + place * 7) as f32).sin();
            if !(index + place).is_multiple_of(3) {
                features.set(feature, value.clamp(*feature.range().start(), *feature.range().end())).unwrap();
            }
        }
        features
    };
    (0..count).map(track).collect()
}

fn at_loudness(decibels: f32) -> TrackFeatures {
    TrackFeatures::default().with(Feature::Loudness, decibels).unwrap()
}
