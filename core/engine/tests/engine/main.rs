//! The engine, through its public interface.

mod backup;
mod damage;
mod durability;
mod fixture;
mod identity;
mod imports;
mod library;
mod listening;
mod readings;
mod relearning;

use tactus_engine::{Engine, Options, Report, Request};
use tactus_types::{BandMinute, Feature, Feedback, LiveSample, Moment, Track, TrackFeatures};

/// Monday 08:30, two hours east of UTC.
fn monday() -> Moment {
    "2026-05-04T08:30:00+02:00".parse().unwrap()
}

/// Tracks `t0`, `t1`, ... spread over the whole valence–arousal map.
fn tracks(count: usize) -> Vec<Track> {
    let track = |index: usize| {
        let share = |step: f32| (index as f32 * step).fract();
        let features = [
            (Feature::Valence, share(0.618)),
            (Feature::Energy, share(0.755)),
            (Feature::Tempo, 70.0 + 100.0 * share(0.57)),
        ];
        Track {
            id: format!("t{index}"),
            title: Some(format!("Title {index}")),
            artist: Some(format!("Artist {}", index % 17)),
            features: features
                .into_iter()
                .fold(TrackFeatures::default(), |all, (feature, value)| all.with(feature, value).unwrap()),
            ..Track::default()
        }
    };
    (0..count).map(track).collect()
}

fn engine_with(track_count: usize) -> Engine {
    let engine = Engine::in_memory(Options::default()).unwrap();
    engine.upsert_tracks(&tracks(track_count)).unwrap();
    engine
}

fn open(path: &std::path::Path) -> Engine {
    Engine::open(path, Options::default()).unwrap()
}

fn backup_of(engine: &Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.backup(&mut bytes).unwrap();
    bytes
}

/// Listens to `t0`, `t1`, ... four minutes apart, skipping every third.
fn listen(engine: &Engine, listens: std::ops::Range<i64>) {
    for index in listens {
        let feedback = if index % 3 == 0 { Feedback::Skip } else { Feedback::Finish };
        let report = Report::new(format!("t{}", index % 40), feedback, monday().plus_seconds(240 * index));
        engine.feedback(&Report { feedback_id: Some(format!("listen {index}")), ..report }).unwrap();
    }
}

/// Predicted ratings for `t0` to `t9`, which show the personal model's state.
fn ratings(engine: &Engine) -> Vec<f32> {
    let rating = |index| {
        let request =
            Request { among: Some(vec![format!("t{index}")]), ..Request::new(monday().plus_seconds(86_400), 1) };
        engine.recommend(&request).unwrap()[0].rating
    };
    (0..10).map(rating).collect()
}

fn band_minute(unix_minute: i64, raw_kind: u8, steps: u8, heart_rate: u8) -> BandMinute {
    BandMinute { unix_minute, raw_kind, intensity: 40, steps, heart_rate: Some(heart_rate) }
}

/// A sample for each second of a minute.
fn live_minute(unix_minute: i64, heart_rate: u8, steps: u8) -> Vec<LiveSample> {
    let sample = |second| LiveSample {
        unix_seconds: unix_minute * 60 + second,
        heart_rate: Some(heart_rate),
        steps: Some(steps),
        intensity: None,
    };
    (0..60).map(sample).collect()
}
