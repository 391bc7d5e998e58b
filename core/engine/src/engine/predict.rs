//! What the models say of tracks, apart from choosing any.

use serde::Serialize;
use tactus_learning::{
    EmotionValue,
    backtest::{Score, Trial},
};
use tactus_types::{Context, Moment, Track};

use super::{Engine, recommend::check_count};
use crate::{Result, store::listens::ListenRow};

/// A hindsight looks at no more listens than this: some months of them, and a few hundredths of a second's work.
const HINDSIGHT_LISTENS: u32 = 4000;
/// With fewer blocks than this, a hindsight would be all chance.
const FEWEST_BLOCKS: usize = 5;

/// How Tactus would have done on the listener's own history.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Hindsight {
    /// Tactus, meeting the newest 4,000 listens as a new listener's.
    pub tactus: Score,
    /// A plain count of past finishes, on the same listens.
    pub count: Score,
}

impl Engine {
    /// The chance that each track would be finished if it were played next, with no exploring and no regard for variety.
    pub fn predict(&self, ids: &[String], at: Moment) -> Result<Vec<f32>> {
        self.with_recommender(Some(at), |recommender, db, revisions| {
            let keys = ids.iter().map(|id| Ok(db.library_track(id)?.key)).collect::<Result<Vec<_>>>()?;
            Ok(recommender.predict(&self.situation_in(db, revisions, at)?, &keys)?)
        })
    }

    /// The tracks most like one by sound and tags, the nearest first, whatever the listener's taste.
    ///
    /// The track itself, other versions of its song and banned tracks are left out.
    pub fn similar(&self, id: &str, count: usize) -> Result<Vec<Track>> {
        check_count(count)?;
        self.with_recommender(None, |recommender, db, _| {
            let keys = recommender.similar(db.library_track(id)?.key, count);
            keys.into_iter().map(|key| Ok(db.track_by_key(key)?.track)).collect()
        })
    }

    /// What the agent expects of each emotion in each context, in the orders of [`Context::all`] and
    /// [`Emotion::ALL`](tactus_types::Emotion::ALL).
    pub fn learned(&self) -> Result<[[EmotionValue; 8]; Context::COUNT]> {
        self.with_recommender(None, |recommender, _, _| Ok(recommender.values()))
    }

    /// Meets the newest listens as a new listener's, predicting each block of them before learning it.
    pub fn backtest(&self, listens: u32) -> Result<Vec<Vec<Trial>>> {
        self.with_recommender(None, |recommender, db, _| {
            let rows = db.newest_single_listens(listens)?;
            Ok(recommender.backtest(&rows.iter().map(ListenRow::lesson).collect::<Vec<_>>())?)
        })
    }

    /// How Tactus would have done on the history, or `None` if that has too few skips to tell.
    pub fn hindsight(&self) -> Result<Option<Hindsight>> {
        let blocks = self.backtest(HINDSIGHT_LISTENS)?;
        let scores = Score::of(&blocks, |trial| trial.chance).zip(Score::of(&blocks, |trial| trial.count));
        Ok(scores
            .filter(|(tactus, _)| tactus.blocks >= FEWEST_BLOCKS)
            .map(|(tactus, count)| Hindsight { tactus, count }))
    }
}
