//! One person's folder: `tracks.csv`, `plays.csv` and perhaps `steps.csv`.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use tactus_engine::{Engine, Options, Reading, Report};
use tactus_train::Source;
use tactus_types::{Feedback, Moment, Track};

use crate::Blocks;

/// Each reading may last a day, and the engine takes a hundred days of them at once.
const READINGS_AT_ONCE: usize = 100;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Finish,
    Skip,
    Left,
    /// Playback stopped for a reason that says nothing of taste.
    Other,
}

/// A row of `plays.csv`.
#[derive(Debug, Clone, Deserialize)]
pub struct Play {
    time: Moment,
    track: String,
    seconds: Option<f32>,
    outcome: Outcome,
    chosen: Option<u8>,
}

impl Play {
    /// The play as a host would have reported it.
    pub fn report(&self) -> Report {
        let feedback = match self.outcome {
            Outcome::Finish => Feedback::Finish,
            Outcome::Skip => Feedback::Skip,
            Outcome::Left => Feedback::Left,
            Outcome::Other => Feedback::NotNow,
        };
        let chosen = self.chosen.is_some_and(|chosen| chosen != 0);
        Report { heard_seconds: self.seconds, chosen, ..Report::new(&self.track, feedback, self.time) }
    }
}

/// A row of `steps.csv`.
#[derive(Debug, Clone, Copy, Deserialize)]
struct Steps {
    start: Moment,
    end: Moment,
    steps: u32,
}

/// One person's listening.
#[derive(Debug, Clone)]
pub struct Log {
    /// Their library.
    pub tracks: Vec<Track>,
    /// Their plays, in order.
    pub plays: Vec<Play>,
    steps: Vec<Steps>,
}

impl Log {
    /// Reads a folder, keeping no more than the first `plays`.
    pub fn read(folder: &Path, plays: usize) -> Result<Self> {
        let steps = folder.join("steps.csv");
        Ok(Self {
            tracks: tracks(folder)?,
            plays: rows(&folder.join("plays.csv"), plays)?,
            steps: if steps.exists() { rows(&steps, usize::MAX)? } else { Vec::new() },
        })
    }

    /// A new engine with the library and the steps, and no listens.
    pub fn engine(&self, options: Options) -> Result<Engine> {
        let engine = Engine::in_memory(options)?;
        engine.upsert_tracks(&self.tracks)?;
        let last_play = self.plays.iter().map(|play| play.time.unix_seconds()).max();
        let in_time = self.steps.iter().filter(|steps| Some(steps.start.unix_seconds()) < last_play);
        let readings = in_time.map(|&Steps { start, end, steps }| {
            let duration_seconds = (end.unix_seconds() - start.unix_seconds())
                .try_into()
                .context("steps.csv: a row ends before it starts")?;
            Ok(Reading { unix_seconds: start.unix_seconds(), duration_seconds, heart_rate: None, steps: Some(steps) })
        });
        for readings in readings.collect::<Result<Vec<_>>>()?.chunks(READINGS_AT_ONCE) {
            engine.push_readings(readings).context("steps.csv")?;
        }
        Ok(engine)
    }

    /// What an engine predicts of each block of plays, knowing only those before it.
    pub fn blocks(&self, options: Options) -> Result<Blocks> {
        let engine = self.engine(options)?;
        for (number, play) in (1..).zip(&self.plays) {
            engine.feedback(&play.report()).with_context(|| format!("plays.csv, play {number}"))?;
        }
        Ok(engine.backtest(u32::MAX)?)
    }
}

/// Several logs' tracks that have a genre and an emotion, with only the features that a phone can measure.
pub fn pooled_library(folders: &[impl AsRef<Path>]) -> Result<Vec<Track>> {
    let mut pool = Vec::new();
    for (person, folder) in folders.iter().enumerate() {
        let described = tracks(folder.as_ref())?
            .into_iter()
            .filter(|track| track.genre.is_some() && track.features.mood().is_some());
        // Each log numbers its own artists and albums from zero.
        let own = |name: String| format!("{name} of log {person}");
        pool.extend(described.map(|track| Track {
            id: format!("{person}-{}", track.id),
            artist: track.artist.map(own),
            album: track.album.map(own),
            features: Source::Audio.keep(&track.features),
            ..track
        }));
    }
    Ok(pool)
}

fn tracks(folder: &Path) -> Result<Vec<Track>> {
    let path = folder.join("tracks.csv");
    Ok(tactus_import::read_table(&path).with_context(|| format!("cannot read {}", path.display()))?.tracks)
}

fn rows<T: DeserializeOwned>(path: &Path, most: usize) -> Result<Vec<T>> {
    let read = || csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path)?.deserialize().take(most).collect();
    Result::<_, csv::Error>::with_context(read(), || format!("cannot read {}", path.display()))
}
