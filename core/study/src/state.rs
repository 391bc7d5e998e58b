//! What the phone keeps of a study. Later releases must go on reading this form.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tactus_types::{Context, Emotion, Moment, Stars};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    Arm, Error, Result,
    export::{CoarseMood, Count, Label, Movement, StudyDay},
};

pub(crate) const VERSION: u32 = 1;

/// Times that are not a [`Moment`] are on the wall clock; see [`crate::calendar::wall`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub version: u32,
    pub pseudonym: Label,
    pub arms_seed: u64,
    pub prompts_seed: u64,
    /// The version of the model that was copied on joining.
    pub model: Label,
    pub consented: i64,
    pub shares_context: bool,
    /// Set by leaving early or by seeing the arms, and never cleared.
    pub finished: Option<i64>,
    /// Set once the pool's last track is picked, to the time at which that task ends.
    pub pool_spent: Option<i64>,
    /// A pause that is still going on ends at `i64::MAX`.
    pub pauses: Vec<Range<i64>>,
    pub answered_prompts: Vec<i64>,
    /// The count outlives deleted records, so that deleting wins no further tasks.
    pub unprompted: Option<DayOfTasks>,
    /// One for each task ever begun. It outlives a deleted record, so that no track or arm comes round again.
    pub heard: Vec<Heard>,
    pub entries: Vec<Entry>,
    pub exports: Count,
}

/// How many tasks were begun on the latest day that had any.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct DayOfTasks {
    pub day: usize,
    pub tasks: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Heard {
    pub id: String,
    pub fingerprint: Option<String>,
}

/// A line of the decision log.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// From 1. It is also the place in [`State::heard`].
    pub number: u32,
    pub began: Moment,
    pub title: Option<String>,
    pub artist: Option<String>,
    /// Whether the participant completed or left the task.
    pub closed: bool,
    pub listen: Observation,
}

/// What an export is made from. It holds more than any consent lets leave.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Observation {
    pub day: StudyDay,
    pub prompted: bool,
    pub arm: Arm,
    pub model: Label,
    pub track: Option<Label>,
    pub rating: Option<Stars>,
    pub listened: Option<bool>,
    pub mood_before: CoarseMood,
    pub mood_after: Option<CoarseMood>,
    pub predicted_rating: f32,
    pub predicted_mood_after: CoarseMood,
    pub context: Option<Context>,
    pub emotion: Option<Emotion>,
    #[serde(default)]
    pub movement: Movement,
    #[serde(default)]
    pub had_pulse: bool,
}

impl State {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        let state = serde_json::from_slice::<Self>(bytes).ok().filter(|state| state.version == VERSION);
        let is_heard = |state: &Self, entry: &Entry| (1..=state.heard.len()).contains(&(entry.number as usize));
        state.filter(|state| state.entries.iter().all(|entry| is_heard(state, entry))).ok_or(Error::Unreadable)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("the state has only text keys")
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.pauses.last().is_some_and(|pause| pause.end == i64::MAX)
    }

    pub(crate) fn observations(&self) -> impl Iterator<Item = &Observation> {
        self.entries.iter().map(|entry| &entry.listen)
    }

    pub(crate) fn unprompted_on(&self, day: usize) -> u32 {
        self.unprompted.filter(|latest| latest.day == day).map_or(0, |latest| latest.tasks)
    }

    pub(crate) fn track_of(&self, entry: &Entry) -> &Heard {
        &self.heard[entry.number as usize - 1]
    }

    /// The id under which the engine's history holds a task's rating.
    pub(crate) fn feedback_id(&self, entry: &Entry) -> String {
        // The id outlives a deleted record and enters backups, so it must tell neither the time nor the pseudonym.
        let participant = xxh3_64_with_seed(self.pseudonym.as_str().as_bytes(), self.prompts_seed);
        format!("study-{participant:016x}-{}", entry.number)
    }

    pub(crate) fn close_task(&mut self) {
        if let Some(entry) = self.entries.last_mut() {
            entry.closed = true;
        }
    }
}
