//! A listener who loves two unlike genres.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use serde::Serialize;
use tactus_engine::{Report, Request};
use tactus_types::{Feature, Feedback, Goal, Track, names};

use super::{
    Stage,
    life::{Life, PLAYS_A_WEEK, time_of},
    newcomer::mean_percentile,
    percent,
};
use crate::noise::generator;

/// They finish this share of their genres' tracks, and this share of the rest.
const LOVED_FINISHES: f64 = 0.92;
const OTHER_FINISHES: f64 = 0.2;
/// Each genre is a word in this percentage of the library's tags.
const GENRE_SHARES: std::ops::RangeInclusive<f32> = 4.0..=13.0;
const WEEKS: usize = 4;
const SCROBBLES: usize = 600;
const PICKS: usize = 100;

/// Two words of genre tags.
#[derive(Debug, Clone, Serialize)]
pub struct Fan(pub [String; 2]);

/// A fan's first month.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct FanFigures {
    /// The percentage skipped in the first week, and in the fourth.
    pub skips: [f32; 2],
    /// How often the most played track was played.
    pub most_plays: usize,
    /// The rarer genre's percentage of the two genres' plays in the fourth week.
    pub rarer_share: f32,
    /// What each goal then gives: calm, keep and lift.
    pub goals: [GoalFigures; 3],
}

/// A hundred picks under a goal.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct GoalFigures {
    /// The percentage that are of the fan's genres.
    pub loved: f32,
    /// Their energy's mean percentile among those genres' tracks.
    pub energy_percentile: f32,
}

/// The first hundred picks after a history without skips.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct HistoryFigures {
    /// The percentage of the library that is of the fan's genres.
    pub by_chance: f32,
    /// The percentage of the picks that are.
    pub loved: f32,
    /// The percentage of those that the history did not have.
    pub new: f32,
}

fn words(track: &Track) -> HashSet<String> {
    names::fold(track.genre.as_deref().unwrap_or_default()).split_whitespace().map(String::from).collect()
}

impl Fan {
    /// Two words that are each of a middling share, and that no tag has both of; if there are any.
    pub fn drawn(library: &[Track], seed: u64) -> Option<Self> {
        let tags: Vec<_> = library.iter().map(words).collect();
        let mut counts = BTreeMap::<&String, f32>::new();
        tags.iter().flatten().for_each(|word| *counts.entry(word).or_default() += 100.0 / tags.len() as f32);
        let middling: Vec<_> =
            counts.into_iter().filter(|(_, share)| GENRE_SHARES.contains(share)).map(|pair| pair.0).collect();
        let pairs = middling
            .iter()
            .flat_map(|&one| middling.iter().filter(move |&&other| one < other).map(move |&other| [one, other]));
        let unlike: Vec<_> =
            pairs.filter(|pair| !tags.iter().any(|tag| pair.iter().all(|&word| tag.contains(word)))).collect();
        unlike.choose(&mut generator("fan", seed)).map(|pair| Self(pair.map(String::clone)))
    }

    fn loves(&self, track: &Track) -> bool {
        let words = words(track);
        self.0.iter().any(|word| words.contains(word))
    }

    /// Four weeks with an engine that is told the genres, or is not.
    pub fn month(&self, stage: &Stage, tagged: bool) -> Result<FanFigures> {
        let mut life =
            Life::new(stage, |track| Track { genre: track.genre.clone().filter(|_| tagged), ..track.clone() })?;
        life.listen(WEEKS * PLAYS_A_WEEK, |track| if self.loves(track) { LOVED_FINISHES } else { OTHER_FINISHES })?;

        let weeks: Vec<_> =
            life.plays.chunks(PLAYS_A_WEEK).map(|week| percent(week, |(_, finished)| !finished)).collect();
        let mut plays = HashMap::<&str, usize>::new();
        life.plays.iter().for_each(|(track, _)| *plays.entry(&track.id).or_default() += 1);
        let loved: Vec<_> = life.last_week().into_iter().filter(|track| self.loves(track)).collect();
        let first_share = percent(&loved, |track| words(track).contains(&self.0[0]));
        let their_tracks: Vec<_> = stage.library.iter().filter(|track| self.loves(track)).cloned().collect();
        let [calm, keep, lift] = [Goal::Calm, Goal::Keep, Goal::Lift].map(|goal| {
            let picks = life.picks(&Request { goal: Some(goal), ..Request::new(life.now(), PICKS) })?;
            let energy_percentile = mean_percentile(&their_tracks, &picks, Feature::Energy);
            anyhow::Ok(GoalFigures { loved: percent(&picks, |track| self.loves(track)), energy_percentile })
        });
        Ok(FanFigures {
            skips: [weeks[0], weeks[WEEKS - 1]],
            most_plays: plays.into_values().max().unwrap_or(0),
            rarer_share: first_share.min(100.0 - first_share),
            goals: [calm?, keep?, lift?],
        })
    }

    /// Brings 600 plays of 150 of their tracks, from a service that records no skips.
    pub fn with_history(&self, stage: &Stage) -> Result<HistoryFigures> {
        let mut life = Life::new(stage, Track::clone)?;
        let their_tracks: Vec<_> = stage.library.iter().filter(|track| self.loves(track)).collect();
        let known: Vec<_> = their_tracks.sample(&mut life.random, SCROBBLES / 4).collect();
        for play in 0..SCROBBLES {
            let track = known.choose(&mut life.random).context("the library has none of these genres")?;
            life.engine.feedback(&Report::new(&track.id, Feedback::Played, time_of(play)))?;
        }
        let picks = life.picks(&Request::new(time_of(SCROBBLES + PLAYS_A_WEEK), PICKS))?;
        let loved: Vec<_> = picks.iter().filter(|track| self.loves(track)).collect();
        Ok(HistoryFigures {
            by_chance: percent(stage.library, |track| self.loves(track)),
            loved: percent(&picks, |track| self.loves(track)),
            new: percent(&loved, |track| known.iter().all(|other| other.id != track.id)),
        })
    }
}
