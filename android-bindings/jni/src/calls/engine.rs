//! Picking, learning, the library and the sensors.

use std::sync::Arc;

use tactus_engine::{Engine, Hindsight, LibraryTrack, PastListen, Pick, Reading, Receipt, Report, Request, Window};
use tactus_types::{Context, Emotion, Feedback, Goal, Group, Moment, Mood, Track, Weather};

use crate::{
    failure::Result,
    wire::{Put, Take, UnixTime},
};

/// Where the picks that a player has queued are noted. A note that cannot be read only makes them the listener's own.
const QUEUE: &str = "android.queue";
const PICKS: &str = "picks";

structs! {
    struct Preference as "Preference" { context: Context, emotion: Emotion, value: f32, listens: u32 }
    struct HostReading as "Reading" {
        start: UnixTime,
        duration_seconds: u32,
        heart_rate: Option<u32>,
        steps: Option<u32>,
    }
}

calls! {
    on engine: Arc<Engine>;

    fn recommend(
        at: Moment,
        count: usize,
        exclude: Vec<String>,
        among: Option<Vec<String>>,
        goal: Option<Goal>,
        like: Option<String>,
        within: Option<Group>,
    ) -> Vec<Pick> {
        engine.recommend(&Request { exclude, among, goal, like, within, ..Request::new(at, count) })?
    }
    fn predict(ids: Vec<String>, at: Moment) -> Vec<f32> { engine.predict(&ids, at)? }
    fn similar(id: String, count: usize) -> Vec<Track> { engine.similar(&id, count)? }
    fn hindsight() -> Option<Hindsight> { engine.hindsight()? }
    fn queued_picks() -> Vec<String> {
        let stored = engine.records(QUEUE).get(PICKS)?;
        stored.and_then(|bytes| Vec::take(&mut &bytes[..], PICKS).ok()).unwrap_or_default()
    }
    fn set_queued_picks(ids: Vec<String>) { engine.records(QUEUE).put([(PICKS, ids.into_wire())])? }
    fn adventure() -> f32 { engine.adventure()? }
    fn set_adventure(adventure: f32) { engine.set_adventure(adventure)? }

    fn feedback(
        track_id: String,
        feedback: Feedback,
        at: Moment,
        id: String,
        heard_seconds: Option<f32>,
        chosen: bool,
    ) -> Receipt {
        engine.feedback(&Report { track_id, feedback, at, feedback_id: Some(id), heard_seconds, chosen })?
    }
    fn undo(feedback_id: String) { engine.undo(&feedback_id)? }
    fn set_learning_paused(paused: bool) { engine.set_learning_paused(paused)? }
    fn history(limit: Option<u32>) -> Vec<PastListen> { engine.history(limit)? }
    fn learned() -> Vec<Preference> { preferences(&engine)? }

    fn add_tracks(tracks: Vec<Track>) -> usize { engine.upsert_tracks(&tracks)? }
    fn remove_tracks(ids: Vec<String>) -> usize { engine.remove_tracks(&ids)? }
    fn tracks() -> Vec<LibraryTrack> { engine.tracks()? }
    fn track(id: String) -> Option<LibraryTrack> { engine.track(&id)? }
    fn set_banned(id: String, banned: bool) { engine.set_banned(&id, banned)? }
    fn exclusions() -> Vec<Group> { engine.exclusions()? }
    fn set_excluded(group: Group, excluded: bool) { engine.set_excluded(&group, excluded)? }

    fn window(at: Moment) -> Window { engine.window(at)? }
    fn report_mood(mood: Mood, at: Moment) { engine.report_mood(mood, at)? }
    fn report_weather(weather: Weather, at: Moment) { engine.report_weather(weather, at)? }
    fn report_speed(speed: f32, at: Moment) { engine.report_speed(speed, at)? }
    fn push_readings(readings: Vec<HostReading>) {
        engine.push_readings(&readings.into_iter().map(Reading::from).collect::<Vec<_>>())?
    }
}

impl From<HostReading> for Reading {
    fn from(HostReading { start, duration_seconds, heart_rate, steps }: HostReading) -> Self {
        Self { unix_seconds: start.0, duration_seconds, heart_rate, steps }
    }
}

fn preferences(engine: &Engine) -> Result<Vec<Preference>> {
    let rows = Context::all().into_iter().zip(engine.learned()?);
    let cells = rows.flat_map(|(context, row)| {
        let cells = Emotion::ALL.into_iter().zip(row);
        cells.map(move |(emotion, cell)| Preference { context, emotion, value: cell.value, listens: cell.listens })
    });
    Ok(cells.collect())
}
