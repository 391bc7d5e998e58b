//! What the victims do, and what must hold after each is killed. Each resumes from what the store holds.

use std::{fs, path::Path, sync::Arc};

use tactus_bracelet::{
    Bench,
    sim::{MadeUpDay, SimulatedBand},
};
use tactus_engine::{Engine, Report, Request};
use tactus_scan::{FolderOptions, scan_folder};
use tactus_types::{Feedback, LiveSample, Moment, Recorder, Track};

use crate::open;

const IMPORT_BATCH: i64 = 300;

pub(crate) struct Job {
    pub name: &'static str,
    /// Works for ever, acknowledging each step once the engine has.
    pub work: fn(&Path, &dyn Fn(i64)),
    pub steps_for_progress: usize,
    /// Given the last step acknowledged.
    pub check: fn(&Engine, Option<i64>),
    /// Carries on as a user would, and checks the outcome.
    pub recover: fn(&Path, i64),
}

pub(crate) const JOBS: [Job; 4] = [
    Job { name: "recording", work: record, steps_for_progress: 70, check: check_recording, recover: refill },
    Job { name: "feedback", work: listen, steps_for_progress: 40, check: check_listens, recover: pick },
    Job { name: "import", work: import, steps_for_progress: 1, check: check_import, recover: pick },
    Job { name: "scan", work: scan, steps_for_progress: 1, check: check_scan, recover: finish_scan },
];

fn start() -> Moment {
    "2026-05-04T08:00:00Z".parse().unwrap()
}

fn tracks(ids: std::ops::Range<i64>) -> Vec<Track> {
    ids.map(|id| Track { id: id.to_string(), title: Some(format!("Title {id}")), ..Track::default() }).collect()
}

fn record(folder: &Path, acknowledge: &dyn Fn(i64)) {
    let engine = open(folder);
    for second in i64::from(engine.summary().unwrap().minutes) * 60.. {
        let unix_seconds = start().unix_seconds() + second;
        engine
            .record_live(&[LiveSample { unix_seconds, heart_rate: Some(70), steps: Some(1), intensity: None }])
            .unwrap();
        acknowledge(second);
    }
}

fn check_recording(engine: &Engine, second: Option<i64>) {
    let minutes = i64::from(engine.summary().unwrap().minutes);
    assert!(minutes >= second.unwrap_or(0) / 60, "more than the running minute was lost");
    let window = engine.window(start().plus_seconds(minutes * 60)).unwrap();
    assert!(window.minutes.iter().rev().take(minutes as usize).all(|minute| minute.steps == Some(60)));
}

fn refill(folder: &Path, second: i64) {
    let engine = Arc::new(open(folder));
    let band = SimulatedBand::new(MadeUpDay::new(1, 0), start());
    // The victim may have committed one more minute than it lived to acknowledge.
    let minutes = second / 60 + 2;
    let end = start().plus_seconds(minutes * 60);
    Bench::paired(band, engine.clone(), start()).unwrap().skip_to(end).unwrap();
    assert!(engine.window(end).unwrap().minutes[29].raw_kind.is_some(), "the lost minute came from the band");
    assert_eq!(i64::from(engine.summary().unwrap().minutes), minutes);
}

fn listen(folder: &Path, acknowledge: &dyn Fn(i64)) {
    let engine = open(folder);
    engine.upsert_tracks(&tracks(0..20)).unwrap();
    for number in i64::from(engine.summary().unwrap().listens).. {
        let report = Report::new((number % 20).to_string(), Feedback::Finish, start().plus_seconds(number * 200));
        engine.feedback(&Report { feedback_id: Some(number.to_string()), ..report }).unwrap();
        acknowledge(number);
        // This makes the engine write snapshots too.
        engine.learned().unwrap();
    }
}

fn check_listens(engine: &Engine, number: Option<i64>) {
    let ids: Vec<i64> =
        engine.history(None).unwrap().iter().map(|listen| listen.feedback_id.parse().unwrap()).collect();
    assert!(ids.last().copied() >= number, "acknowledged feedback was lost");
    assert!(ids.iter().copied().eq(0..ids.len() as i64));
}

fn pick(folder: &Path, _: i64) {
    assert_eq!(open(folder).recommend(&Request::new(start(), 5)).unwrap().len(), 5);
}

fn import(folder: &Path, acknowledge: &dyn Fn(i64)) {
    let engine = open(folder);
    for batch in i64::from(engine.summary().unwrap().tracks) / IMPORT_BATCH.. {
        engine.upsert_tracks(&tracks(batch * IMPORT_BATCH..(batch + 1) * IMPORT_BATCH)).unwrap();
        acknowledge(batch + 1);
    }
}

fn check_import(engine: &Engine, batches: Option<i64>) {
    let tracks = i64::from(engine.summary().unwrap().tracks);
    assert_eq!(tracks % IMPORT_BATCH, 0, "half an import was stored");
    assert!(tracks / IMPORT_BATCH >= batches.unwrap_or(0));
}

/// Adds one short recording at a time to a music folder, and scans it.
fn scan(folder: &Path, acknowledge: &dyn Fn(i64)) {
    let (engine, music) = (open(folder), folder.join("music"));
    fs::create_dir_all(&music).unwrap();
    for number in i64::from(engine.summary().unwrap().tracks).. {
        let path = music.join(format!("{number}.wav"));
        if !path.exists() {
            fs::write(folder.join("draft"), tone(number)).unwrap();
            fs::rename(folder.join("draft"), path).unwrap();
        }
        scan_folder(&engine, &music, FolderOptions::default(), |_| ()).unwrap();
        acknowledge(number + 1);
    }
}

/// Three seconds of a sawtooth, as an 8 kHz WAV file.
fn tone(number: i64) -> Vec<u8> {
    let samples: Vec<_> =
        (0..24_000).map(|at| (at as f32 * (180 + number) as f32 / 8000.0).fract() * 0.5 - 0.25).collect();
    tactus_tests::wav(&samples, 8000, "")
}

fn check_scan(engine: &Engine, scanned: Option<i64>) {
    assert!(i64::from(engine.summary().unwrap().tracks) >= scanned.unwrap_or(0));
}

fn finish_scan(folder: &Path, _: i64) {
    let (engine, music) = (open(folder), folder.join("music"));
    assert_eq!(scan_folder(&engine, &music, FolderOptions::default(), |_| ()).unwrap().skipped, []);
    assert_eq!(engine.tracks().unwrap().len(), fs::read_dir(music).unwrap().count());
}
