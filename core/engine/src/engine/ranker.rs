//! The in-memory recommender, kept as a cache of the store.
//!
//! Writers touch only SQLite. Before each use the ranker reads what changed, whichever thread or process changed it:
//! the tracks with a newer revision, and the listens that are new or that the store's triggers have marked as changed.

use std::sync::Arc;

use tactus_learning::Recommender;
use tactus_models::Mumr;
use tactus_types::{Moment, lock};

use super::{Engine, Options};
use crate::{
    Error, Result,
    store::{Db, state::Revisions},
};

/// A snapshot is written after this many listens, and after one more for so many tracks heard, since it grows with them.
const LISTENS_PER_SNAPSHOT: usize = 32;
const TRACKS_PER_LATER_SNAPSHOT: usize = 64;
/// Clocks and time zones get corrected, so a listen this far ahead is still the present's.
const CLOCK_SLACK_SECONDS: i64 = 24 * 3600;
/// This many listens in the future are taken to be misdated even if there are no others.
const FEW_LISTENS: u32 = 8;
/// Earlier than any listen.
const BEFORE_ALL: i64 = -1;

pub(super) struct Ranker {
    options: Options,
    loaded: Option<Loaded>,
}

struct Loaded {
    recommender: Recommender,
    seen: Revisions,
    /// It has learned every listen up to this Unix time, and no other.
    through: i64,
    /// How many of them the store's newest snapshot lacks.
    unsaved: usize,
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
        Ok(self.options.model.insert(Arc::new(Mumr::embedded()?)).clone())
    }

    /// Takes the cache out while it changes, so that an error or a panic cannot leave it half updated.
    fn take_current(&mut self, db: &Db, now: Revisions, at: Option<Moment>) -> Result<Loaded> {
        let kept = self.loaded.take().filter(|loaded| loaded.seen.epoch == now.epoch);
        let seen = kept.as_ref().map(|loaded| loaded.seen);
        let mut loaded = match kept {
            Some(loaded) => Loaded { seen: now, ..loaded },
            None => {
                let recommender = Recommender::new(self.model()?, self.options.learning.clone(), self.options.seed)?;
                Loaded { recommender, seen: now, through: BEFORE_ALL, unsaved: 0 }
            }
        };
        if seen.is_none_or(|seen| seen.library != now.library) {
            let after = seen.map(|seen| seen.library);
            loaded.recommender.upsert(|add| db.candidates(after, |track| Ok(add(track)?)))?;
        }
        let horizon = horizon(db, now, at)?;
        if seen.is_none_or(|seen| seen.history != now.history) || loaded.through > horizon {
            loaded.rewind(db, horizon)?;
        }
        if now.newest_listen > Some(loaded.through) {
            loaded.learn_through(db, horizon)?;
        }
        Ok(loaded)
    }
}

/// The Unix time after which listens are left out of a request at `at`, having been filed under a wrong clock.
///
/// When most of a history lies in the future, it is the present clock that is wrong, and nothing is left out.
fn horizon(db: &Db, now: Revisions, at: Option<Moment>) -> Result<i64> {
    let present = at.map(|at| at.unix_seconds() + CLOCK_SLACK_SECONDS);
    let Some(present) = present.filter(|&present| now.newest_listen > Some(present)) else { return Ok(i64::MAX) };
    let later = db.count_listens(present + 1..=i64::MAX, u32::MAX)?;
    let are_misdated = later <= FEW_LISTENS || db.count_listens(0..=present, later)? == later;
    Ok(if are_misdated { present } else { i64::MAX })
}

impl Loaded {
    /// Goes back to the newest snapshot that still holds, or else to the beginning.
    fn rewind(&mut self, db: &Db, horizon: i64) -> Result<()> {
        let restored = db.snapshot_through(horizon)?.filter(|(_, learned)| self.recommender.restore(learned));
        if restored.is_none() {
            self.recommender.forget();
        }
        (self.through, self.unsaved) = (restored.map_or(BEFORE_ALL, |(through, _)| through), 0);
        Ok(())
    }

    fn learn_through(&mut self, db: &Db, horizon: i64) -> Result<()> {
        db.listens_within(self.through + 1..=horizon, |row| {
            (self.through, self.unsaved) = (row.situation.moment.unix_seconds(), self.unsaved + 1);
            Ok(self.recommender.learn(&row.lesson())?)
        })
    }

    fn is_due_a_snapshot(&self) -> bool {
        self.unsaved >= LISTENS_PER_SNAPSHOT + self.recommender.tracks_heard() / TRACKS_PER_LATER_SNAPSHOT
    }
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

    /// Runs `work` with a recommender that knows exactly what its view of the store holds: up to `at`, or all of it.
    pub(super) fn with_recommender<T>(
        &self,
        at: Option<Moment>,
        work: impl Fn(&Recommender, &Db, Revisions) -> Result<T>,
    ) -> Result<T> {
        let mut ranker = lock(&self.ranker);
        let (mut loaded, result) = self.store.read(|db| {
            let now = db.revisions()?;
            let loaded = ranker.take_current(db, now, at)?;
            match work(&loaded.recommender, db, now) {
                Err(Error::Damaged) => Err(Error::Damaged),
                result => Ok((loaded, result)),
            }
        })?;
        if loaded.is_due_a_snapshot() {
            self.save_snapshot(&mut loaded);
        }
        ranker.loaded = Some(loaded);
        result
    }

    /// [`Self::with_recommender`] on another model, in a recommender that is built for this call and shared with none.
    pub(super) fn with_own_recommender<T>(
        &self,
        model: Arc<Mumr>,
        at: Moment,
        work: impl Fn(&Recommender, &Db, Revisions) -> Result<T>,
    ) -> Result<T> {
        let mut ranker = Ranker::new(Options { model: Some(model), ..lock(&self.ranker).options.clone() });
        self.store.read(|db| {
            let now = db.revisions()?;
            work(&ranker.take_current(db, now, Some(at))?.recommender, db, now)
        })
    }

    /// Learns new listens now rather than during the next pick, unless that would mean loading the library.
    pub(super) fn learn_if_loaded(&self, at: Moment) {
        let through = lock(&self.ranker).loaded.as_ref().map(|loaded| loaded.through);
        // A late report must not take the recommender back to its own time.
        let at = through.map(|through| at.plus_seconds((through - at.unix_seconds()).max(0)));
        if at.is_some()
            && let Err(error) = self.with_recommender(at, |_, _, _| Ok(()))
        {
            log::warn!("a stored listen will be learned later: {error}");
        }
    }

    /// A snapshot only saves time, so no call waits for one, or fails with it.
    fn save_snapshot(&self, loaded: &mut Loaded) {
        let (seen, learned) = (loaded.seen, loaded.recommender.snapshot());
        let saved = self.store.write_if_idle(|db| {
            let now = db.revisions()?;
            let still_holds = (now.epoch, now.history) == (seen.epoch, seen.history);
            if still_holds { db.save_snapshot(loaded.through, &learned) } else { Ok(()) }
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
