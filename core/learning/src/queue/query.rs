//! What is asked of the queue, and what it answers.

use serde::{Deserialize, Serialize};
use tactus_types::{Emotion, Goal, Group, Mood, Situation, TrackKey};

use super::Reason;

/// Which parts of Tactus decide a pick. All but [`Self::Full`] exist as the arms of a study.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Any track, with equal chances.
    Random,
    /// Plain MUMR's best, given nothing of the situation.
    MumrWithoutContext,
    /// Plain MUMR's best.
    Mumr,
    /// Any track of the emotion that the thesis's agent chooses.
    Caapg,
    /// MUMR, the personal model and the default agent together.
    #[default]
    Full,
}

/// What to pick.
#[derive(Debug, Clone, Copy)]
pub struct Query<'a> {
    /// The listener's situation.
    pub situation: &'a Situation,
    /// How many tracks.
    pub count: usize,
    /// Tracks not to pick. The last of them are taken to be queued just before the picks.
    pub exclude: &'a [TrackKey],
    /// Groups whose tracks are not picked.
    pub exclude_groups: &'a [Group],
    /// The only tracks to pick from.
    pub among: Option<&'a [TrackKey]>,
    /// The only group to pick from.
    pub within: Option<&'a Group>,
    /// Who decides. Only [`Strategy::Full`] heeds the fields below.
    pub strategy: Strategy,
    /// A track to start from, which is not itself picked.
    pub like: Option<TrackKey>,
    /// What the music is for.
    pub goal: Option<Goal>,
    /// From 0, familiar, to 1, adventurous.
    pub adventure: f32,
}

impl<'a> Query<'a> {
    /// The adventure that favours neither the known nor the new.
    pub const BALANCED: f32 = 0.5;

    /// The next `count` tracks from the whole library.
    pub fn new(situation: &'a Situation, count: usize) -> Self {
        Self {
            situation,
            count,
            exclude: &[],
            exclude_groups: &[],
            among: None,
            within: None,
            strategy: Strategy::Full,
            like: None,
            goal: None,
            adventure: Self::BALANCED,
        }
    }

    pub(super) fn now(&self) -> i64 {
        self.situation.moment.unix_seconds()
    }
}

/// A picked track.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// The track.
    pub key: TrackKey,
    /// Its emotion, if it has a place on the map.
    pub emotion: Option<Emotion>,
    /// From 1 to 3: the personal model's rating under [`Strategy::Full`], and otherwise plain MUMR's.
    pub rating: f32,
    /// MUMR's prediction of the listener's mood after it.
    pub mood_after: Mood,
    /// Why it was picked. [`Reason::name_subject`] completes it.
    pub reason: Reason,
    /// The chance that this track had of being drawn, given the history, the query and the picks before it.
    pub probability: f32,
}
