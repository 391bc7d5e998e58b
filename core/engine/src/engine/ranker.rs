//! The in-memory recommender, kept as a cache of the store.
//!
//! Writers touch only SQLite. Before each use the ranker reads what changed, whichever thread or process changed it.

use std::sync::Arc;

use tactus_learning::{Candidate, Listen, Recommender};
use tactus_models::Mumr;
use tactus_types::lock;

use super::{Engine, Options};
use crate::{
    Error, Result,
    store::{Db, state::Revisions},
};

/// A new process learns at most this many listens again, and a snapshot is written at most this often.
const LISTENS_PER_SNAPSHOT: i64 = 32;
/// Tracks are embedded this many at a time, so that loading needs little memory beyond the result.
const LOAD_BATCH: usize = 2048;

pub(super) struct Ranker {
    options: Options,
    loaded: Option<Loaded>,
}

struct Loaded {
    recommender: Recommender,
    seen: Revisions,
    unsaved: i64,
}

impl Ranker {
    pub(super) fn new(options: Options) -> Self {
        Self { options, loaded: None }
    }

    pub(super) fn unload(&mut self) {
        self.loaded = None;
    }

    fn model(&mut self) -> Result<Arc<Mumr>> {
        if let Some(model) = &self.options.model {
            return Ok(model.clone());
        }
        Ok(self.options.model.insert(Arc::new(Mumr::embedded().map_err(Error::model)?)).clone())
    }

    /// Takes the cache out while it changes, so that an error or a panic cannot leave it half updated.
    fn take_current(&mut self, db: &Db, now: Revisions) -> Result<Loaded> {
        let Some(mut loaded) =
            self.loaded.take().filter(|loaded| (loaded.seen.epoch, loaded.seen.history) == (now.epoch, now.history))
        else {
            return self.load(db, now);
        };
        if loaded.seen.library != now.library {
            read_tracks(&mut loaded.recommender, db, Some(loaded.seen.library))?;
        }
        if loaded.seen.newest_listen != now.newest_listen {
            learn_listens(&mut loaded.recommender, db, loaded.seen.newest_listen.unwrap_or(-1))?;
        }
        loaded.seen = now;
        Ok(loaded)
    }

    fn load(&mut self, db: &Db, now: Revisions) -> Result<Loaded> {
        let mut recommender = Recommender::new(self.model()?, self.options.learning.clone(), self.options.seed);
        read_tracks(&mut recommender, db, None)?;
        let restored = db.snapshot_through(i64::MAX)?.filter(|(_, learned)| recommender.restore(learned));
        let snapshot_through = restored.map_or(-1, |(through, _)| through);

        learn_listens(&mut recommender, db, snapshot_through)?;
        Ok(Loaded { recommender, seen: now, unsaved: 0 })
    }
}

fn read_tracks(recommender: &mut Recommender, db: &Db, after: Option<i64>) -> Result<()> {
    let (mut batch, mut removed) = (Vec::new(), Vec::new());
    db.changed_tracks(after, |row| {
        if row.removed {
            removed.push(row.key);
            return Ok(());
        }
        batch.push(Candidate {
            banned: row.banned,
            ..Candidate::new(row.key, row.track.features, row.track.artist.as_deref())
        });
        if batch.len() == LOAD_BATCH {
            recommender.upsert(&batch).map_err(Error::model)?;
            batch.clear();
        }
        Ok(())
    })?;
    recommender.remove(&removed);
    recommender.upsert(&batch).map_err(Error::model)
}

fn learn_listens(recommender: &mut Recommender, db: &Db, after: i64) -> Result<()> {
    db.listens_within(after + 1..=i64::MAX, |row| {
        let features = db.track_by_key(row.track)?.track.features;
        recommender.note_played(row.track, row.situation.moment.unix_seconds());
        if !row.teaches {
            return Ok(());
        }
        let (key, context, feedback) = (row.track, row.context, row.feedback);
        recommender
            .learn(&Listen { key, features: &features, context, situation: &row.situation, feedback })
            .map_err(Error::model)
    })
}

impl Engine {
    /// Switches to another model, or with `None` back to the embedded one. The history is learned again on top of it.
    pub fn set_model(&self, model: Option<Arc<Mumr>>) {
        let mut ranker = lock(&self.ranker);
        ranker.options.model = model;
        ranker.unload();
    }

    /// The model in use.
    pub fn model(&self) -> Result<Arc<Mumr>> {
        lock(&self.ranker).model()
    }

    /// Runs `work` with a recommender that knows exactly what its view of the store holds.
    pub(super) fn with_recommender<T>(
        &self,
        mut work: impl FnMut(&mut Recommender, &Db, Revisions) -> Result<T>,
    ) -> Result<T> {
        let mut ranker = lock(&self.ranker);
        let (mut loaded, result) = self.store.read(|db| {
            let now = db.revisions()?;
            let mut loaded = ranker.take_current(db, now)?;
            match work(&mut loaded.recommender, db, now) {
                Err(Error::Damaged) => Err(Error::Damaged),
                result => Ok((loaded, result)),
            }
        })?;
        if loaded.unsaved >= LISTENS_PER_SNAPSHOT {
            self.save_snapshot(&mut loaded);
        }
        ranker.loaded = Some(loaded);
        result
    }

    /// Learns new listens now rather than during the next pick, unless that would mean loading the library.
    pub(super) fn learn_if_loaded(&self) {
        let loaded = lock(&self.ranker).loaded.is_some();
        if loaded && let Err(error) = self.with_recommender(|_, _, _| Ok(())) {
            log::warn!("a stored listen will be learned later: {error}");
        }
    }

    /// A snapshot only saves time, so no call waits for one, or fails with it.
    fn save_snapshot(&self, loaded: &mut Loaded) {
        let (seen, learned) = (loaded.seen, loaded.recommender.snapshot());
        let saved = self.store.write_if_idle(|db| match db.revisions()? == seen {
            true => db.save_snapshot(seen.newest_listen.unwrap_or(0), &learned),
            false => Ok(()),
        });
        if matches!(saved, Err(Error::Busy)) {
            return;
        }
        loaded.unsaved = 0;
        if let Err(error) = saved {
            log::warn!("what was learned could not be saved, and will be learned again: {error}");
        }
    }
}
