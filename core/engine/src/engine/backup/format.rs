//! What a backup holds. These types cannot hold a reading or a key. What version 1 lacked has a default.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tactus_types::{Context, Feedback, Group, Moment, Mood, Situation, Track, TrackKey};

use crate::{
    Result,
    engine::feedback::check_id,
    store::{Db, identity::Filed, listens::ListenRow, tracks::TrackRow},
};

/// In metres a second.
const WALKING_SPEED: f32 = 1.4;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub format: Cow<'static, str>,
    pub version: u32,
}

impl Header {
    pub(super) const CURRENT: Self = Self { format: Cow::Borrowed("tactus-backup"), version: 2 };
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSettings {
    pub learning_paused: bool,
    pub adventure: f32,
    pub exclusions: Vec<Group>,
}

impl SavedSettings {
    pub(super) fn of(db: &Db) -> Result<Self> {
        Ok(Self { learning_paused: db.learning_paused()?, adventure: db.adventure()?, exclusions: db.exclusions()? })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTrack {
    /// What listens and other tracks call it in the backup.
    key: TrackKey,
    track: Track,
    /// Without a ban that it only inherited.
    banned: bool,
    removed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    heir: Option<TrackKey>,
    #[serde(default)]
    given_tags: u8,
}

impl From<Filed> for SavedTrack {
    fn from(filed: Filed) -> Self {
        let banned = filed.banned_itself();
        let Filed { row: TrackRow { key, track, removed, .. }, heir, given_tags, .. } = filed;
        Self { key, track, banned, removed, heir, given_tags }
    }
}

impl SavedTrack {
    /// Its keys are still the backup's.
    pub(super) fn into_filed(self) -> Result<Filed> {
        let Self { key, track, banned, removed, heir, given_tags } = self;
        track.validate()?;
        let row = TrackRow { key, track, banned, removed };
        Ok(Filed { row, heir, given_tags, ban_inherited: false, restored: true })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedListen {
    id: String,
    track: TrackKey,
    time: Moment,
    feedback: Feedback,
    context: Context,
    /// False when the context says "still" only for want of readings.
    movement_known: bool,
    mood: Option<Mood>,
    teaches: bool,
    heard_seconds: Option<f32>,
    #[serde(default)]
    chosen: bool,
    /// How many listens it counts for.
    weight: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    import: Option<i64>,
}

impl From<ListenRow> for SavedListen {
    fn from(row: ListenRow) -> Self {
        Self {
            id: row.id,
            track: row.track,
            time: row.situation.moment,
            feedback: row.feedback,
            context: row.context,
            movement_known: Context::movement(&row.situation).is_some(),
            mood: row.situation.mood,
            teaches: row.teaches,
            heard_seconds: row.heard_seconds,
            chosen: row.chosen,
            weight: Some(row.weight),
            import: row.import,
        }
    }
}

impl SavedListen {
    /// Its track and its import are still the backup's numbers.
    pub(super) fn into_row(self) -> Result<ListenRow> {
        let Self { id, track, feedback, context, teaches, heard_seconds, chosen, import, .. } = self;
        // The readings stayed behind, so a typical speed tells the models what they showed.
        let speed = self.movement_known.then_some(if context.moving { WALKING_SPEED } else { 0.0 });
        let situation = Situation { mood: self.mood, speed, ..Situation::at(self.time) };
        let weight = self.weight.unwrap_or(1.0);
        check_id(&id)?;
        situation.validate()?;
        let row = ListenRow { id, track, feedback, context, situation, teaches, heard_seconds, chosen, weight, import };
        row.check_amounts().map(|()| row)
    }
}
