//! A participant's study, through the real engine.

mod design;
mod disclosure;
mod privacy;
mod protocol;
mod storage;

use tactus_engine::{Engine, Options};
use tactus_study::{Consent, Entropy, Participant, Task};
use tactus_types::{Feature, Moment, Mood, Stars, Track, TrackFeatures};

const FILE: &str = include_str!("study.toml");
const ENTROPY: Entropy = Entropy { pseudonym: 0x0123_4567_89ab_cdef, arms: 1, prompts: 2 };
const CALM: Mood = Mood { valence: 0.25, arousal: -0.5 };

/// A time in May 2026, when the study runs from the 4th to the 10th.
fn may(day: u8, time: &str) -> Moment {
    format!("2026-05-{day:02}T{time}:00+02:00").parse().unwrap()
}

fn track(number: usize) -> Track {
    let spread = |step: usize| (number * step % 101) as f32 / 100.0;
    let features = TrackFeatures::default().with(Feature::Valence, spread(37)).unwrap();
    Track {
        id: format!("marked-id-{number}"),
        title: Some(format!("Marked title {number}")),
        artist: Some(format!("Marked artist {number}")),
        album: Some("Marked album".into()),
        location: Some(format!("/marked/path/{number}.mp3")),
        fingerprint: Some(format!("marked-audio-{number}")),
        features: features.with(Feature::Energy, spread(59)).unwrap(),
        ..Track::default()
    }
}

fn stocked(engine: Engine, tracks: usize) -> Engine {
    engine.upsert_tracks(&(0..tracks).map(track).collect::<Vec<_>>()).unwrap();
    engine
}

fn engine(tracks: usize) -> Engine {
    stocked(Engine::in_memory(Options::default()).unwrap(), tracks)
}

/// The study file, with the first tracks as its pool.
fn with_pool(tracks: usize) -> String {
    let lines = (0..tracks).map(|number| format!("pool-{number} = \"marked-audio-{number}\"\n"));
    format!("{FILE}[pool]\n{}", lines.collect::<String>())
}

fn with_one_arm(arm: &str) -> String {
    FILE.replace("random\", \"mumr_without_context\", \"mumr\", \"caapg\", \"full", arm)
}

/// The study file in the newer format, with a set time of listening and a limit on unprompted tasks.
fn second_format() -> String {
    let limits = "unprompted_per_day = 2\n[task]\nlisten_seconds = 45\n[arms]";
    FILE.replace("format = 1", "format = 2").replace("[arms]", limits)
}

fn join<'a>(engine: &'a Engine, file: &str, consent: Consent) -> Participant<'a> {
    Participant::join(engine, file, consent, ENTROPY, may(3, "12:00")).unwrap()
}

fn stars(count: u8) -> Stars {
    count.try_into().unwrap()
}

fn do_task(participant: &mut Participant, at: Moment) -> Task {
    let task = participant.begin_task(CALM, at).unwrap();
    participant.rate(stars(4), at.plus_seconds(200)).unwrap();
    participant.complete_task(Mood { valence: 0.5, arousal: 0.0 }, at.plus_seconds(210)).unwrap();
    task
}
