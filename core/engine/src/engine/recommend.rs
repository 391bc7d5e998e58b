//! Picking the next tracks.

use serde::{Deserialize, Serialize};
use tactus_learning::{Choice, EmotionValue, Query, Strategy};
use tactus_types::{Context, Emotion, Goal, Moment, Mood, Track};

use super::Engine;
use crate::{Error, Result};

/// The most tracks that one request may ask for.
pub const MAX_PICKS: usize = 10_000;

/// What to pick.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Request {
    /// The listener's local time.
    pub at: Moment,
    /// How many tracks. Fewer come back if the library runs out.
    pub count: usize,
    /// Ids not to pick, such as those already queued. Unknown ids are ignored.
    #[serde(default)]
    pub exclude: Vec<String>,
    /// The only ids to pick from, such as an album's or a study's.
    pub among: Option<Vec<String>>,
    /// Where to take the listener's mood.
    pub goal: Option<Goal>,
    /// Which parts of the engine decide. Only studies need to change it.
    #[serde(default)]
    pub strategy: Strategy,
}

impl Request {
    /// The next `count` tracks from the whole library.
    pub fn new(at: Moment, count: usize) -> Self {
        Self { at, count, exclude: Vec::new(), among: None, goal: None, strategy: Strategy::default() }
    }
}

/// A recommended track.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Pick {
    /// The track's id.
    pub id: String,
    /// Its title.
    pub title: Option<String>,
    /// Its artist.
    pub artist: Option<String>,
    /// A path or URI that plays it.
    pub location: Option<String>,
    /// Its emotion, unless too little is known of its sound.
    pub emotion: Option<Emotion>,
    /// The predicted rating, from 1 (dislikes) to 3 (likes).
    pub rating: f32,
    /// The listener's predicted mood after hearing it.
    pub mood_after: Mood,
    /// Why it was picked, in a few English words.
    pub reason: String,
    /// The context that it was picked for.
    pub context: Context,
    /// The chance that the strategy had of making this pick.
    pub probability: f32,
}

impl Engine {
    /// Picks the next tracks, best first. Asking records nothing: only [`Self::feedback`] marks a track as heard.
    pub fn recommend(&self, request: &Request) -> Result<Vec<Pick>> {
        if request.count > MAX_PICKS {
            return Err(Error::invalid(format!("at most {MAX_PICKS} tracks can be picked at once")));
        }
        self.with_recommender(|recommender, db, revisions| {
            let situation = self.situation_in(db, revisions, request.at)?;
            let context = Context::of(&situation);
            let among = request.among.as_deref().map(|ids| db.track_keys(ids)).transpose()?;
            let query = Query {
                situation: &situation,
                count: request.count,
                exclude: &db.track_keys(&request.exclude)?,
                among: among.as_deref(),
                goal: request.goal,
                strategy: request.strategy,
            };
            let describe = |Choice { key, emotion, rating, mood_after, reason, probability, .. }| {
                let Track { id, title, artist, location, .. } = db.track_by_key(key)?.track;
                Ok(Pick { id, title, artist, location, emotion, rating, mood_after, reason, context, probability })
            };
            recommender.recommend(&query).map_err(Error::model)?.into_iter().map(describe).collect()
        })
    }

    /// What the agent expects of each emotion in each context, in the orders of [`Context::all`] and [`Emotion::ALL`].
    pub fn learned(&self) -> Result<[[EmotionValue; 8]; Context::COUNT]> {
        self.with_recommender(|recommender, _, _| Ok(recommender.values()))
    }
}
