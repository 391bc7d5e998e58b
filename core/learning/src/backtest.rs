//! How well Tactus would have predicted a history, beside a plain count of past finishes.
//!
//! Skips come in bursts, so predicting the next outcome is easy and says nothing about choosing a track. Only the
//! choice between tracks at one moment is scored: the history is cut into blocks, and each block's plays are predicted
//! at its start, from earlier plays alone.

use foldhash::HashMap;
use serde::Serialize;
use tactus_models::ModelError;
use tactus_types::{Feedback, TrackKey};

use crate::{Listen, Recommender, forecast::Signals, learned::Learned, library::Row};

/// A block ends after this many scored plays, before a chosen play, and at a gap of this long.
const MOST_SCORED: usize = 10;
const GAP_SECONDS: i64 = 20 * 60;
/// A block with fewer scored plays offers no choice.
const FEWEST_SCORED: usize = 4;
const CALIBRATION_BINS: usize = 10;

/// A scored play: one that was not chosen, was finished or skipped, and is the first of its track in its block.
#[derive(Debug, Clone)]
pub struct Trial {
    /// The track.
    pub key: TrackKey,
    /// What the listener did.
    pub finished: bool,
    /// The chance that Tactus gave that at the start of the block.
    pub chance: f32,
    /// What it went by.
    pub signals: Signals,
    /// The chance by a count of the track's finishes, shrunk towards its artist's and that towards everything's.
    pub count: f32,
}

/// How well some chances foretold the blocks.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Score {
    /// The share of (finished, skipped) pairs in the right order, averaged over the blocks that have both.
    pub concordance: f64,
    /// How often a block's best-predicted track was skipped, over how often its average track was.
    pub top_pick_skips: f64,
    /// The mean gap between the chances and the share finished, over ten bins of chance, each by its size.
    pub calibration_error: f64,
    /// How many blocks had both a finish and a skip.
    pub blocks: usize,
}

impl Score {
    /// Ties count half. `None` if no block has both a finish and a skip.
    pub fn of(blocks: &[Vec<Trial>], chance: impl Fn(&Trial) -> f32) -> Option<Self> {
        let (mut concordances, mut top_skips, mut mean_skips) = (Vec::new(), 0.0, 0.0);
        let mut excesses = [0.0; CALIBRATION_BINS];
        for block in blocks {
            let plays: Vec<_> = block.iter().map(|trial| (f64::from(chance(trial)), trial.finished)).collect();
            let chances = |wanted: bool| plays.iter().filter(move |play| play.1 == wanted).map(|play| play.0);
            let pairs =
                chances(true).flat_map(|finished| chances(false).map(move |skipped| finished.total_cmp(&skipped)));
            concordances.extend(mean(pairs.map(|order| f64::midpoint(f64::from(order as i8), 1.0))));

            let best = plays.iter().map(|play| play.0).fold(f64::MIN, f64::max);
            top_skips += mean(plays.iter().filter(|play| play.0 == best).map(|play| f64::from(!play.1)))?;
            mean_skips += mean(plays.iter().map(|play| f64::from(!play.1)))?;
            for (chance, finished) in plays {
                let bin = ((chance * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
                excesses[bin] += chance - f64::from(finished);
            }
        }
        let plays = blocks.iter().map(Vec::len).sum::<usize>();
        Some(Self {
            concordance: mean(concordances.iter().copied())?,
            top_pick_skips: top_skips / mean_skips,
            calibration_error: excesses.iter().map(|excess| excess.abs()).sum::<f64>() / plays as f64,
            blocks: concordances.len(),
        })
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// Whether a listen was finished, if it was finished or skipped.
fn finished(listen: &Listen) -> Option<bool> {
    match listen.feedback {
        Feedback::Finish | Feedback::Replay => Some(true),
        Feedback::Skip => Some(false),
        _ => None,
    }
}

/// The next block's length, and its scored plays.
fn next_block(listens: &[Listen]) -> (usize, Vec<(TrackKey, bool)>) {
    let mut scored = Vec::new();
    for (index, listen) in listens.iter().enumerate() {
        let earlier = &listens[..index];
        let is_late = |last: &Listen| listen.chosen || listen.unix_seconds() - last.unix_seconds() >= GAP_SECONDS;
        if scored.len() == MOST_SCORED || earlier.last().is_some_and(is_late) {
            return (index, scored);
        }
        let counts = !listen.chosen && !listen.is_total() && earlier.iter().all(|other| other.key != listen.key);
        scored.extend(finished(listen).filter(|_| counts).map(|finished| (listen.key, finished)));
    }
    (listens.len(), scored)
}

/// The ten-line rival. Each entry is a number of finishes and a number of plays.
#[derive(Default)]
struct Count {
    everything: [f32; 2],
    artists: HashMap<u32, [f32; 2]>,
    tracks: HashMap<TrackKey, [f32; 2]>,
}

impl Count {
    fn chance(&self, row: &Row) -> f32 {
        let shrunk = |counts: Option<&[f32; 2]>, towards: f32, weight: f32| {
            counts.map_or(towards, |[finishes, plays]| (finishes + weight * towards) / (plays + weight))
        };
        let everything = shrunk(Some(&self.everything), 0.5, 2.0);
        let artist = shrunk(row.artist.and_then(|artist| self.artists.get(&artist)), everything, 4.0);
        shrunk(self.tracks.get(&row.key), artist, 3.0)
    }

    fn learn(&mut self, row: &Row, finished: bool) {
        let artist = row.artist.map(|artist| self.artists.entry(artist).or_default());
        for [finishes, plays] in
            [&mut self.everything, self.tracks.entry(row.key).or_default()].into_iter().chain(artist)
        {
            (*finishes, *plays) = (*finishes + f32::from(finished), *plays + 1.0);
        }
    }
}

impl Recommender {
    /// Meets a history as a new listener's, in order, and returns its blocks. What was learned stays as it is.
    pub fn backtest(&self, mut listens: &[Listen]) -> Result<Vec<Vec<Trial>>, ModelError> {
        let library = &self.library;
        let row = |key| library.row_of(key).map(|at| &library.rows[at]);
        let (mut learned, mut count, mut blocks) = (Learned::new(&self.settings), Count::default(), Vec::new());
        while let Some(first) = listens.first() {
            let (length, scored) = next_block(listens);
            if scored.len() >= FEWEST_SCORED {
                let scored: Vec<_> =
                    scored.into_iter().filter_map(|(key, finished)| Some((row(key)?, finished))).collect();
                let keys: Vec<_> = scored.iter().map(|(row, _)| row.key).collect();
                let trials = scored.into_iter().zip(learned.signals(library, first.situation, &keys)?);
                let trial = |((row, finished), signals): ((&Row, bool), Signals)| Trial {
                    key: row.key,
                    finished,
                    chance: self.settings.forecast.chance(&signals),
                    signals,
                    count: count.chance(row),
                };
                blocks.push(trials.map(trial).collect());
            }
            let block;
            (block, listens) = listens.split_at(length);
            for listen in block {
                learned.learn(library, listen)?;
                if let Some((row, finished)) = row(listen.key).zip(finished(listen)) {
                    count.learn(row, finished);
                }
            }
        }
        Ok(blocks)
    }
}
