//! A simulated listener's days.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use rand::seq::IndexedRandom;
use serde::Serialize;
use tactus_bracelet::{
    Bench,
    sim::{MadeUpDay, Quirks, SimulatedBand},
};
use tactus_engine::{Engine, Report};
use tactus_types::{Context, Feature, Feedback, Moment, Situation, Track};

use super::TimedPick;
use crate::{
    Family, Listener, Play,
    noise::{Random, generator},
};

/// A Monday.
const FIRST_MIDNIGHT: &str = "2026-05-04T00:00:00+02:00";
const DAY_SECONDS: i64 = 24 * 3600;
/// The hour and minute at which each session starts, what [`MadeUpDay`]'s wearer is doing, and whether they move.
const SESSIONS: [(i64, i64, &str, bool); 6] = [
    (8, 3, "walking to work", true),
    (10, 0, "at a desk", false),
    (15, 0, "at a desk", false),
    (17, 32, "walking home", true),
    (18, 32, "running", true),
    (21, 0, "on the sofa", false),
];
const PLAYS_A_SESSION: usize = 10;
const SKIPPED_AFTER_SECONDS: i64 = 20;
/// Tracks are cut to this length, so that a session ends before its walk does.
const LONGEST_PLAY_SECONDS: f32 = 165.0;

/// A pick, and what became of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Listen {
    /// The pick.
    #[serde(flatten)]
    pub picked: TimedPick,
    /// The listener's response, from which the engine learned.
    pub feedback: Feedback,
    /// Their response had it been a track drawn at random. The engine never hears of it.
    pub shuffle_feedback: Feedback,
}

/// Tracks heard one after another.
#[derive(Debug, Clone, PartialEq)]
pub struct Session {
    /// What the listener was really doing. The engine has only the band to go by.
    pub doing: &'static str,
    /// Their true context.
    pub context: Context,
    /// In order; never empty.
    pub listens: Vec<Listen>,
}

/// A day's listening.
#[derive(Debug, Clone, PartialEq)]
pub struct Day {
    /// When it began.
    pub midnight: Moment,
    /// In order.
    pub sessions: Vec<Session>,
}

impl Day {
    /// Every listen, in order.
    pub fn listens(&self) -> impl Iterator<Item = &Listen> {
        self.sessions.iter().flat_map(|session| &session.listens)
    }

    /// How many of the engine's picks were skipped.
    pub fn skips(&self) -> usize {
        self.listens().filter(|listen| listen.feedback == Feedback::Skip).count()
    }

    /// How many random picks would have been.
    pub fn shuffle_skips(&self) -> usize {
        self.listens().filter(|listen| listen.shuffle_feedback == Feedback::Skip).count()
    }
}

/// Takes a [`Family::Region`] listener through `days` from a Monday, with the library that `engine` holds.
///
/// The band streams while music plays, and the hours between arrive as its history.
pub fn live_days(engine: &Arc<Engine>, days: u16, seed: u64) -> Result<Vec<Day>> {
    let start: Moment = FIRST_MIDNIGHT.parse()?;
    let library: Vec<_> = engine.tracks()?.into_iter().map(|entry| entry.track).collect();
    let band = SimulatedBand::new(MadeUpDay::new(seed, start.offset_seconds()), start)
        .with(Quirks { accelerometer: false, ..Quirks::default() });
    let mut life = Life {
        engine,
        bench: Bench::paired(band, engine.clone(), start)?,
        listener: Listener::new(Family::Region, &library, seed),
        library,
        shuffle: generator("shuffle", seed),
        plays: 0,
    };
    (0..i64::from(days)).map(|day| life.day(start.plus_seconds(day * DAY_SECONDS))).collect()
}

struct Life<'a> {
    engine: &'a Engine,
    bench: Bench,
    listener: Listener,
    library: Vec<Track>,
    shuffle: Random,
    plays: usize,
}

impl Life<'_> {
    fn day(&mut self, midnight: Moment) -> Result<Day> {
        let sessions = SESSIONS.into_iter().map(|(hour, minute, doing, moving)| {
            let mut time = midnight.plus_seconds(hour * 3600 + minute * 60);
            let context = Context { moving, ..Context::of(&Situation::at(time)) };
            self.bench.skip_to(time)?;
            self.bench.set_streaming(true);
            let listens = (0..PLAYS_A_SESSION).map(|_| self.listen(&mut time, context)).collect::<Result<_>>()?;
            self.bench.set_streaming(false);
            Ok(Session { doing, context, listens })
        });
        Ok(Day { midnight, sessions: sessions.collect::<Result<_>>()? })
    }

    /// Plays one pick, and moves `time` to its end.
    fn listen(&mut self, time: &mut Moment, context: Context) -> Result<Listen> {
        let picked = TimedPick::ask(self.engine, *time, Vec::new())?;
        let track = self.engine.track(&picked.pick.id)?.context("a pick is not in the library")?.track;
        let shuffled = self.library.choose(&mut self.shuffle).unwrap_or(&track);
        let shuffle_feedback = self.listener.respond(&Play::of(shuffled, context, self.plays)).feedback;
        let feedback = self.listener.respond(&Play::of(&track, context, self.plays)).feedback;
        self.plays += 1;

        let length = track.features.get(Feature::Duration).unwrap_or(f32::MAX).min(LONGEST_PLAY_SECONDS) as i64;
        *time = time.plus_seconds(if feedback == Feedback::Skip { length.min(SKIPPED_AFTER_SECONDS) } else { length });
        self.bench.run_until(*time);
        self.engine.feedback(&Report::new(track.id, feedback, *time))?;
        Ok(Listen { picked, feedback, shuffle_feedback })
    }
}
