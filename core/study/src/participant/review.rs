//! Looking over records, and taking them back.

use serde::Serialize;
use tactus_engine::Engine;
use tactus_types::{Context, Moment, Stars};

use super::Participant;
use crate::{
    Result,
    export::{CoarseMood, StudyDay},
    state::{Entry, State},
};

/// A task as its participant remembers it: with its time and title, which never leave, and without its arm.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Record {
    /// The number that [`Participant::delete`] takes.
    pub number: u32,
    /// When it began.
    pub time: Moment,
    /// The day of the study.
    pub day: StudyDay,
    /// The track's title.
    pub title: Option<String>,
    /// The track's artist.
    pub artist: Option<String>,
    /// The rating, if one was given.
    pub rating: Option<Stars>,
    /// The mood before.
    pub mood_before: CoarseMood,
    /// The mood after, if it was given.
    pub mood_after: Option<CoarseMood>,
    /// The coarse context, if it is shared.
    pub context: Option<Context>,
}

impl Participant<'_> {
    /// The records, oldest first.
    pub fn records(&self) -> Vec<Record> {
        let record = |Entry { number, began, title, artist, listen, .. }: &Entry| Record {
            number: *number,
            time: *began,
            day: listen.day,
            title: title.clone(),
            artist: artist.clone(),
            rating: listen.rating,
            mood_before: listen.mood_before,
            mood_after: listen.mood_after,
            context: listen.context,
        };
        self.state.entries.iter().map(record).collect()
    }

    /// Deletes a record, and unlearns its rating. Deleting one that is gone is harmless.
    pub fn delete(&mut self, number: u32) -> Result<()> {
        if let Some(entry) = self.state.entries.iter().find(|entry| entry.number == number) {
            // First, so that an interrupted deletion leaves the record in view, to be deleted again.
            unteach(self.engine, &self.state, entry)?;
        }
        self.redact(|state| state.entries.retain(|entry| entry.number != number))
    }

    /// Takes back the second consent, for past records too.
    pub fn stop_sharing_context(&mut self) -> Result<()> {
        self.redact(|state| {
            state.shares_context = false;
            state.entries.iter_mut().for_each(|entry| (entry.listen.context, entry.listen.emotion) = (None, None));
        })
    }
}

/// Takes a task's rating and mood back out of the engine.
pub(super) fn unteach(engine: &Engine, state: &State, entry: &Entry) -> Result<()> {
    match engine.undo(&state.feedback_id(entry)) {
        Ok(()) | Err(tactus_engine::Error::UnknownFeedback(_)) => Ok(engine.withdraw_mood(entry.began)?),
        Err(error) => Err(error.into()),
    }
}
