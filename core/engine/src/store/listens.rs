//! The history of listens and moods.

use rusqlite::{OptionalExtension, Row, params, types::FromSqlError};
use serde::Serialize;
use tactus_types::{Context, Emotion, Feature, Feedback, Moment, Mood, Situation, TrackKey};

use super::{Db, codec, tracks::features_at};
use crate::{Error, Result};

macro_rules! select_listens {
    ($rest:literal) => {
        $crate::store::listens::select_listens!("track", $rest)
    };
    ($track:literal, $rest:literal) => {
        concat!(
            "SELECT unix_seconds, offset_seconds, feedback, context, situation, id, ",
            $track,
            ", teaches, heard_seconds, chosen, weight, import FROM listens ",
            $rest
        )
    };
}
pub(super) use select_listens;

/// One listen in the history.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PastListen {
    /// When it happened, in the listener's local time then.
    pub time: Moment,
    /// The track's id.
    pub id: String,
    /// The track's title.
    pub title: Option<String>,
    /// The track's artist.
    pub artist: Option<String>,
    /// The track's emotion.
    pub emotion: Option<Emotion>,
    /// How the listener responded.
    pub feedback: Feedback,
    /// How many seconds were heard.
    pub heard_seconds: Option<f32>,
    /// Whether the listener picked the track themselves.
    pub chosen: bool,
    /// The id that [`Engine::undo`](crate::Engine::undo) takes.
    pub feedback_id: String,
    /// The context it happened in.
    pub context: Context,
    /// False if learning was paused.
    pub learned: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ListenRow {
    pub id: String,
    pub track: TrackKey,
    pub feedback: Feedback,
    pub context: Context,
    pub situation: Situation,
    pub teaches: bool,
    pub heard_seconds: Option<f32>,
    pub chosen: bool,
    /// How many listens it counts for.
    pub weight: f32,
    /// The number of the imported history that it came with.
    pub import: Option<i64>,
}

impl ListenRow {
    /// An imported total counts for as many listens as its file says.
    const MAX_WEIGHT: f32 = u32::MAX as f32;

    /// Refuses a time heard or a weight that no listen has.
    pub(crate) fn check_amounts(&self) -> Result<()> {
        if self.heard_seconds.is_some_and(|seconds| !Feature::Duration.range().contains(&seconds)) {
            return Err(Error::invalid("a listen's time heard is out of range"));
        }
        if !(0.0..=Self::MAX_WEIGHT).contains(&self.weight) {
            return Err(Error::invalid(format!("a listen's weight must be from 0 to {}", Self::MAX_WEIGHT)));
        }
        Ok(())
    }
}

/// Reads the columns `valence, arousal`.
pub(super) fn mood_row(row: &Row) -> rusqlite::Result<Mood> {
    let mood = Mood { valence: row.get(0)?, arousal: row.get(1)? };
    mood.validate().map_err(FromSqlError::other)?;
    Ok(mood)
}

/// Reads the columns `unix_seconds, offset_seconds, feedback, context`, which must come first.
fn when_and_how(row: &Row) -> rusqlite::Result<(Moment, Feedback, Context)> {
    let moment = Moment::new(row.get(0)?, row.get(1)?).map_err(FromSqlError::other)?;
    let feedback = row.get_ref(2)?.as_str()?.parse().map_err(FromSqlError::other)?;
    let context = Context::all().get(usize::from(row.get::<_, u8>(3)?)).copied().ok_or(FromSqlError::InvalidType)?;
    Ok((moment, feedback, context))
}

/// Reads a row of [`select_listens`].
pub(super) fn listen_row(row: &Row) -> rusqlite::Result<ListenRow> {
    let (moment, feedback, context) = when_and_how(row)?;
    let situation = codec::decode_situation(moment, row.get_ref(4)?.as_blob()?)?;
    let listen = ListenRow {
        id: row.get(5)?,
        track: TrackKey(row.get(6)?),
        feedback,
        context,
        situation,
        teaches: row.get(7)?,
        heard_seconds: row.get(8)?,
        chosen: row.get(9)?,
        weight: row.get(10)?,
        import: row.get(11)?,
    };
    listen.check_amounts().map_err(FromSqlError::other)?;
    Ok(listen)
}

impl Db<'_> {
    pub(crate) fn listen_by_id(&self, id: &str) -> Result<Option<ListenRow>> {
        let sql = select_listens!("WHERE id = ?");
        Ok(self.0.prepare_cached(sql)?.query_row([id], listen_row).optional()?)
    }

    /// Visits every listen in the order of arrival, with the track that it was recorded on rather than that track's heir.
    pub(crate) fn listens_as_recorded(&self, mut visit: impl FnMut(ListenRow) -> Result<()>) -> Result<()> {
        let mut select = self.0.prepare(select_listens!("ifnull(origin, track)", "ORDER BY number"))?;
        select.query_map([], listen_row)?.try_for_each(|listen| visit(listen?))
    }

    /// The newest listens, oldest first.
    pub(crate) fn history(&self, limit: Option<u32>) -> Result<Vec<PastListen>> {
        // The whole history is sorted without the index, so that damage there cannot hide a listen.
        self.past_listens(
            if limit.is_some() { "unix_seconds DESC, number DESC" } else { "+unix_seconds DESC, number DESC" },
            limit,
        )
    }

    /// The listen that arrived last, whenever it happened.
    pub(crate) fn last_reported(&self) -> Result<Option<PastListen>> {
        Ok(self.past_listens("number DESC", Some(1))?.pop())
    }

    fn past_listens(&self, newest_first: &'static str, limit: Option<u32>) -> Result<Vec<PastListen>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT unix_seconds, offset_seconds, feedback, context, tracks.id, title, artist, features, listens.id,
                    teaches, heard_seconds, chosen
             FROM listens LEFT JOIN tracks ON key = track ORDER BY {newest_first} LIMIT ?",
        ))?;
        let rows = select.query_map([limit.map_or(-1, i64::from)], |row| {
            let (time, feedback, context) = when_and_how(row)?;
            Ok(PastListen {
                time,
                id: row.get(4)?,
                title: row.get(5)?,
                artist: row.get(6)?,
                emotion: features_at(row, 7)?.emotion(),
                feedback,
                feedback_id: row.get(8)?,
                context,
                learned: row.get(9)?,
                heard_seconds: row.get(10)?,
                chosen: row.get(11)?,
            })
        })?;
        let mut listens = rows.collect::<rusqlite::Result<Vec<_>>>()?;
        listens.reverse();
        Ok(listens)
    }

    pub(crate) fn new_feedback_id(&self) -> Result<String> {
        let bytes = self.0.prepare_cached("SELECT randomblob(16)")?.query_row([], |row| row.get(0))?;
        Ok(uuid::Builder::from_random_bytes(bytes).into_uuid().to_string())
    }

    /// A listen of a removed track goes to its heir.
    pub(crate) fn insert_listen(&mut self, listen: &ListenRow) -> Result<()> {
        let sql = "INSERT INTO listens (id, track, origin, unix_seconds, offset_seconds, feedback, context, situation,
                                        teaches, heard_seconds, chosen, weight, import)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let holder = self.holder_of(listen.track)?;
        self.0.prepare_cached(sql)?.execute(params![
            listen.id,
            holder.0,
            (holder != listen.track).then_some(listen.track.0),
            listen.situation.moment.unix_seconds(),
            listen.situation.moment.offset_seconds(),
            listen.feedback.to_string(),
            listen.context.index() as u8,
            codec::encode_situation(&listen.situation),
            listen.teaches,
            listen.heard_seconds,
            listen.chosen,
            listen.weight,
            listen.import,
        ])?;
        Ok(())
    }

    /// Deletes a listen, and says whether there was one.
    pub(crate) fn undo_listen(&mut self, id: &str) -> Result<bool> {
        let deleted = self.0.execute("DELETE FROM listens WHERE id = ?", [id])? > 0;
        if deleted {
            self.0.execute("INSERT INTO undone VALUES (?)", [id])?;
        }
        Ok(deleted)
    }

    pub(crate) fn was_undone(&self, id: &str) -> Result<bool> {
        Ok(self.0.prepare_cached("SELECT 1 FROM undone WHERE id = ?")?.exists([id])?)
    }

    pub(crate) fn save_mood(&mut self, unix_seconds: i64, mood: Mood) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO moods VALUES (?, ?, ?)";
        self.0.prepare_cached(sql)?.execute(params![unix_seconds, mood.valence, mood.arousal])?;
        Ok(())
    }

    pub(crate) fn delete_mood(&mut self, unix_seconds: i64) -> Result<()> {
        self.0.execute("DELETE FROM moods WHERE unix_seconds = ?", [unix_seconds])?;
        Ok(())
    }

    /// The newest mood reported between two Unix times, both included.
    pub(crate) fn mood_between(&self, from: i64, to: i64) -> Result<Option<Mood>> {
        let sql =
            "SELECT valence, arousal FROM moods WHERE unix_seconds BETWEEN ? AND ? ORDER BY unix_seconds DESC LIMIT 1";
        Ok(self.0.prepare_cached(sql)?.query_row([from, to], mood_row).optional()?)
    }
}
