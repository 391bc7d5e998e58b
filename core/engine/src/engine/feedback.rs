//! Recording and withdrawing listens.

use serde::{Deserialize, Serialize};
use tactus_learning::attention;
use tactus_types::{Context, Feature, Feedback, Moment};

use super::{Engine, recording::oldest_kept};
use crate::{Error, PastListen, Result, store::listens::ListenRow};

const MAX_ID_BYTES: usize = 256;

/// One listen, as the host reports it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Report {
    /// The track's id.
    pub track_id: String,
    /// How the listener responded.
    pub feedback: Feedback,
    /// When it began. The context is that of this time, however late the report arrives.
    pub at: Moment,
    /// An id of up to 256 bytes, which makes the report safe to deliver twice. Without one, the engine makes one up.
    pub feedback_id: Option<String>,
    /// How many seconds were heard, up to a week's.
    pub heard_seconds: Option<f32>,
    /// Whether the listener picked the track themselves.
    #[serde(default)]
    pub chosen: bool,
}

impl Report {
    /// A report without an id of its own.
    pub fn new(track_id: impl Into<String>, feedback: Feedback, at: Moment) -> Self {
        Self { track_id: track_id.into(), feedback, at, feedback_id: None, heard_seconds: None, chosen: false }
    }
}

/// Proof that a report is on disk.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Receipt {
    /// The id that [`Engine::undo`] takes.
    pub feedback_id: String,
    /// The context that the listen was filed under.
    pub context: Context,
    /// Whether this id had been delivered before, so that nothing changed.
    pub duplicate: bool,
}

impl Engine {
    /// Stores a listen with its context, and learns from it unless learning is paused.
    ///
    /// A track that has just left the library is still accepted, since reports may be late.
    pub fn feedback(&self, report: &Report) -> Result<Receipt> {
        report.feedback_id.as_deref().map(check_id).transpose()?;
        if report.heard_seconds.is_some_and(|seconds| !Feature::Duration.range().contains(&seconds)) {
            return Err(Error::invalid(format!(
                "the time heard must be from 0 to {} seconds",
                Feature::Duration.range().end()
            )));
        }
        let mut pruned = false;
        let receipt = self.store.write(|db| {
            let track =
                db.track_by_id(&report.track_id)?.ok_or_else(|| Error::UnknownTrack(report.track_id.clone()))?.key;
            let id = report.feedback_id.clone().map_or_else(|| db.new_feedback_id(), Ok)?;
            if let Some(earlier) = db.listen_by_id(&id)? {
                if (earlier.track, earlier.feedback) != (db.holder_of(track)?, report.feedback) {
                    return Err(Error::invalid(format!("the feedback id {id:?} was already used for other feedback")));
                }
                return Ok(Receipt { feedback_id: id, context: earlier.context, duplicate: true });
            }
            let situation = self.situation_in(db, db.revisions()?, report.at)?;
            let (context, teaches) = (Context::of(&situation), !db.learning_paused()?);
            if db.was_undone(&id)? {
                return Ok(Receipt { feedback_id: id, context, duplicate: true });
            }
            let &Report { feedback, heard_seconds, chosen, .. } = report;
            let weight = attention(feedback, chosen, &situation);
            let listen = ListenRow {
                id,
                track,
                feedback,
                context,
                situation,
                teaches,
                heard_seconds,
                chosen,
                weight,
                import: None,
            };
            db.insert_listen(&listen)?;
            // Samples must expire even if the band is never worn again.
            pruned = db.prune_seconds(oldest_kept(report.at.unix_minute()))?;
            Ok(Receipt { feedback_id: listen.id, context, duplicate: false })
        })?;
        self.purge_if(pruned);
        self.learn_if_loaded(report.at);
        Ok(receipt)
    }

    /// Deletes a listen, leaving only its id in the files, and unlearns it exactly. Undoing twice is harmless.
    pub fn undo(&self, feedback_id: &str) -> Result<()> {
        let deleted = self.store.write(|db| match db.undo_listen(feedback_id)? {
            false if !db.was_undone(feedback_id)? => Err(Error::UnknownFeedback(feedback_id.into())),
            deleted => Ok(deleted),
        })?;
        self.purge_if(deleted);
        Ok(())
    }

    /// While learning is paused, listens enter the history but never teach anything. The setting is stored.
    pub fn set_learning_paused(&self, paused: bool) -> Result<()> {
        self.store.write(|db| db.set_learning_paused(paused))
    }

    /// The listen that was reported last, which a late report makes another than the history's newest.
    pub fn last_reported(&self) -> Result<Option<PastListen>> {
        self.store.read(|db| db.last_reported())
    }

    /// Past listens, oldest first: the newest `limit`, or all.
    pub fn history(&self, limit: Option<u32>) -> Result<Vec<PastListen>> {
        self.store.read(|db| db.history(limit))
    }
}

pub(super) fn check_id(id: &str) -> Result<()> {
    if id.is_empty() || id.len() > MAX_ID_BYTES {
        return Err(Error::invalid(format!("a feedback id must have 1 to {MAX_ID_BYTES} bytes")));
    }
    Ok(())
}
