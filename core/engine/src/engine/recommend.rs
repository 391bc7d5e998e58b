//! Picking the next tracks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tactus_learning::{Choice, Query, Reason, Recommender, Strategy};
use tactus_models::Mumr;
use tactus_types::{Context, Emotion, Goal, Group, Moment, Mood, Track};

use super::Engine;
use crate::{
    Error, Result,
    store::{Db, state::Revisions},
};

/// The most tracks that one request may ask for.
pub const MAX_PICKS: usize = 10_000;

/// What to pick.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Request {
    /// The listener's local time.
    pub at: Moment,
    /// How many tracks. Fewer come back if the library runs out.
    pub count: usize,
    /// Ids not to pick, such as those already queued, the last of which the picks follow. Unknown ids are ignored.
    #[serde(default)]
    pub exclude: Vec<String>,
    /// The only ids to pick from, such as a playlist's or a study's.
    pub among: Option<Vec<String>>,
    /// The only album, artist, genre or folder to pick from.
    pub within: Option<Group>,
    /// The id of a track to start from, which is not itself picked.
    pub like: Option<String>,
    /// What the music is for.
    pub goal: Option<Goal>,
    /// Which parts of the engine decide. Only studies need to change it.
    #[serde(default)]
    pub strategy: Strategy,
}

impl Request {
    /// The next `count` tracks from the whole library.
    pub fn new(at: Moment, count: usize) -> Self {
        Self {
            at,
            count,
            exclude: Vec::new(),
            among: None,
            within: None,
            like: None,
            goal: None,
            strategy: Strategy::default(),
        }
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
    /// The same as data, for a host to put in its own words.
    pub why: Reason,
    /// The context that it was picked for.
    pub context: Context,
    /// The chance that the strategy had of making this pick.
    pub probability: f32,
}

impl Engine {
    /// Picks the next tracks, in playing order. Asking records nothing: only [`Self::feedback`] marks a track as heard.
    pub fn recommend(&self, request: &Request) -> Result<Vec<Pick>> {
        self.with_recommender(Some(request.at), |recommender, db, revisions| {
            self.pick(request, recommender, db, revisions)
        })
    }

    /// [`Self::recommend`] on another model, which no other call sees. It loads the library and the history each time.
    pub fn recommend_with(&self, model: Arc<Mumr>, request: &Request) -> Result<Vec<Pick>> {
        self.with_own_recommender(model, request.at, |recommender, db, revisions| {
            self.pick(request, recommender, db, revisions)
        })
    }

    fn pick(&self, request: &Request, recommender: &Recommender, db: &Db, revisions: Revisions) -> Result<Vec<Pick>> {
        check_count(request.count)?;
        request.within.iter().try_for_each(Group::validate)?;
        let situation = self.situation_in(db, revisions, request.at)?;
        let context = Context::of(&situation);
        let among = request.among.as_deref().map(|ids| db.track_keys(ids)).transpose()?;
        let query = Query {
            situation: &situation,
            count: request.count,
            exclude: &db.track_keys(&request.exclude)?,
            exclude_groups: &db.exclusions()?,
            among: among.as_deref(),
            within: request.within.as_ref(),
            strategy: request.strategy,
            like: request.like.as_deref().map(|id| db.library_track(id)).transpose()?.map(|row| row.key),
            goal: request.goal,
            adventure: db.adventure()?,
        };
        let describe = |Choice { key, emotion, rating, mood_after, reason: mut why, probability }| {
            let track = db.track_by_key(key)?.track;
            why.name_subject(&track);
            let (Track { id, title, artist, location, .. }, reason) = (track, why.in_english(context, emotion));
            Ok(Pick { id, title, artist, location, emotion, rating, mood_after, reason, why, context, probability })
        };
        recommender.recommend(&query)?.into_iter().map(describe).collect()
    }
}

pub(super) fn check_count(count: usize) -> Result<()> {
    if count > MAX_PICKS {
        return Err(Error::invalid(format!("at most {MAX_PICKS} tracks can be picked at once")));
    }
    Ok(())
}
