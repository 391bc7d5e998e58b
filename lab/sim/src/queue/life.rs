//! One listener's sittings with an engine.

use std::collections::HashMap;

use anyhow::{Context, Result};
use rand::RngExt;
use tactus_engine::{Engine, Report, Request};
use tactus_types::{Feature, Feedback, Moment, Track};

use super::Stage;
use crate::noise::{Random, generator};

const SITTING_HOURS: [i64; 3] = [8, 13, 19];
const PLAYS_A_SITTING: usize = 10;
pub(super) const PLAYS_A_WEEK: usize = 7 * SITTING_HOURS.len() * PLAYS_A_SITTING;
const PLAY_SECONDS: i64 = 210;
const SKIPPED_AFTER_SECONDS: f32 = 20.0;

/// When a listener's nth play begins, counting from a Monday.
pub(super) fn time_of(play: usize) -> Moment {
    let (sitting, place) = (play / PLAYS_A_SITTING, (play % PLAYS_A_SITTING) as i64);
    let hours = (sitting / SITTING_HOURS.len()) as i64 * 24 + SITTING_HOURS[sitting % SITTING_HOURS.len()];
    let monday: Moment = "2026-05-04T00:00:00+02:00".parse().expect("it is a valid time");
    monday.plus_seconds(hours * 3600 + place * PLAY_SECONDS)
}

pub(super) struct Life<'a> {
    pub engine: Engine,
    /// As the listener hears them, which may be more than the engine is told.
    tracks: HashMap<&'a str, &'a Track>,
    pub random: Random,
    /// Each with whether it was finished.
    pub plays: Vec<(&'a Track, bool)>,
}

impl<'a> Life<'a> {
    /// The engine is given each track as `told` describes it.
    pub(super) fn new(stage: &Stage<'a>, told: impl Fn(&Track) -> Track) -> Result<Self> {
        Ok(Self {
            engine: stage.engine(&stage.library.iter().map(told).collect::<Vec<_>>())?,
            tracks: stage.library.iter().map(|track| (track.id.as_str(), track)).collect(),
            random: generator("life", stage.options.seed),
            plays: Vec::new(),
        })
    }

    pub(super) fn now(&self) -> Moment {
        time_of(self.plays.len())
    }

    pub(super) fn picks(&self, request: &Request) -> Result<Vec<&'a Track>> {
        Ok(self.engine.recommend(request)?.iter().map(|pick| self.tracks[pick.id.as_str()]).collect())
    }

    /// Hears picks one at a time, finishing each with the chance that `liking` gives it.
    pub(super) fn listen(&mut self, plays: usize, liking: impl Fn(&Track) -> f64) -> Result<()> {
        for _ in 0..plays {
            let at = self.now();
            let track = self.picks(&Request::new(at, 1))?.pop().context("there is no track to pick")?;
            let finished = self.random.random_bool(liking(track));
            let (feedback, heard_seconds) = match finished {
                true => (Feedback::Finish, track.features.get(Feature::Duration)),
                false => (Feedback::Skip, Some(SKIPPED_AFTER_SECONDS)),
            };
            self.engine.feedback(&Report { heard_seconds, ..Report::new(&track.id, feedback, at) })?;
            self.plays.push((track, finished));
        }
        Ok(())
    }

    /// The tracks of the last week.
    pub(super) fn last_week(&self) -> Vec<&'a Track> {
        self.plays.iter().rev().take(PLAYS_A_WEEK).rev().map(|&(track, _)| track).collect()
    }
}
