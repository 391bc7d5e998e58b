use std::collections::HashSet;

use tactus_sim::made_up_library;
use tactus_types::{Emotion, Feature};

pub(crate) fn correlation(pairs: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (xs, ys): (Vec<_>, Vec<_>) = pairs.unzip();
    let centred = |values: Vec<f32>| -> Vec<f32> {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter().map(|value| value - mean).collect()
    };
    let (xs, ys) = (centred(xs), centred(ys));
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(&xs, &ys) / (dot(&xs, &xs) * dot(&ys, &ys)).sqrt()
}

#[test]
fn the_seed_alone_decides_the_library() {
    assert_eq!(made_up_library(50, 1), made_up_library(50, 1));
    assert_ne!(made_up_library(50, 1), made_up_library(50, 2));
    assert_eq!(made_up_library(0, 1), []);
}

#[test]
fn titles_stay_distinct_and_every_emotion_is_there() {
    let library = made_up_library(1500, 3);
    assert_eq!(library.iter().map(|track| &track.title).collect::<HashSet<_>>().len(), 1500);
    for emotion in Emotion::ALL {
        assert!(library.iter().filter(|track| track.features.emotion() == Some(emotion)).count() > 60, "{emotion}");
    }
}

#[test]
fn energetic_tracks_are_louder_and_less_acoustic() {
    let library = made_up_library(1000, 4);
    let with_energy = |other| {
        let features = library.iter().map(|track| track.features);
        correlation(features.map(|features| (features.get(Feature::Energy).unwrap(), features.get(other).unwrap())))
    };
    assert!(with_energy(Feature::Loudness) > 0.7);
    assert!(with_energy(Feature::Acousticness) < -0.6);
    assert!(with_energy(Feature::Key).abs() < 0.1);
}
