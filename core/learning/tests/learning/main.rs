//! The recommender's promises to a listener.

mod manners;
mod predicting;
mod queue;
mod reasons;
mod thesis;

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock},
};

use tactus_learning::*;
use tactus_models::Mumr;
use tactus_types::*;

const DAY: i64 = 86_400;

/// Some seconds after 08:00 on a Monday, with no readings.
fn situation(seconds: i64) -> Situation {
    Situation::at("2026-05-04T08:00:00+02:00".parse::<Moment>().unwrap().plus_seconds(seconds))
}

fn on_foot(seconds: i64, steps: u16) -> Situation {
    let minute =
        Minute { steps: Some(steps.into()), activity: Some(Activity::from_cadence(steps)), ..Minute::default() };
    Situation { minutes: [minute; WINDOW_MINUTES], ..situation(seconds) }
}

fn with(track: Track, feature: Feature, value: f32) -> Track {
    Track { features: track.features.with(feature, value).unwrap(), ..track }
}

/// Tracks spread over the map, five to an artist.
fn track(key: u32) -> Track {
    let [valence, energy, beat] = [0.618, 0.755, 0.57].map(|step| (key as f32 * step).fract());
    let named =
        Track { title: Some(format!("Song {key}")), artist: Some(format!("Artist {}", key / 5)), ..Track::default() };
    with(with(with(named, Feature::Valence, valence), Feature::Energy, energy), Feature::Tempo, 70.0 + 110.0 * beat)
}

fn model() -> Arc<Mumr> {
    static MODEL: LazyLock<Arc<Mumr>> = LazyLock::new(|| Arc::new(Mumr::embedded().unwrap()));
    MODEL.clone()
}

/// The tracks' keys count from zero.
fn recommender_of(tracks: impl Iterator<Item = Track>) -> Recommender {
    let mut recommender = Recommender::new(model(), Settings::default(), 1).unwrap();
    let mut tracks = (0..).map(TrackKey).zip(tracks);
    recommender.upsert(|add| tracks.try_for_each(|(key, track)| add(&Candidate::of(key, &track)))).unwrap();
    recommender
}

fn recommender(tracks: u32) -> Recommender {
    recommender_of((0..tracks).map(track))
}

fn hear(recommender: &mut Recommender, key: u32, situation: &Situation, feedback: Feedback) {
    recommender.learn(&Listen::new(TrackKey(key), situation, feedback)).unwrap();
}

fn keys(recommender: &Recommender, query: &Query) -> Vec<u32> {
    recommender.recommend(query).unwrap().iter().map(|choice| choice.key.0).collect()
}

fn keys_of(emotion: Emotion) -> impl Iterator<Item = u32> {
    (0..).filter(move |&key| track(key).features.emotion() == Some(emotion))
}

fn mean(keys: &[u32], feature: Feature) -> f32 {
    keys.iter().map(|&key| track(key).features.get(feature).unwrap()).sum::<f32>() / keys.len() as f32
}

/// The chance of a finish, a week after the Monday.
fn chance(recommender: &Recommender, key: u32) -> f32 {
    recommender.predict(&situation(7 * DAY), &[TrackKey(key)]).unwrap()[0]
}
