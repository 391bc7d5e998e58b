//! The engine's state and life cycle. Each capability has a file of its own.

pub(crate) mod backup;
pub(crate) mod feedback;
pub(crate) mod imports;
pub(crate) mod library;
pub(crate) mod predict;
mod preferences;
mod ranker;
pub(crate) mod recommend;
pub(crate) mod recording;
pub(crate) mod records;
pub(crate) mod window;

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use tactus_learning::Settings;
use tactus_models::Mumr;
use tactus_types::lock;

use self::{ranker::Ranker, window::Surroundings};
use crate::{Recovery, RecoveryListener, Result, Summary, Wear, seconds::SampledMinute, store::Store};

/// How an engine picks. None of it is stored.
#[derive(Clone, Default)]
pub struct Options {
    /// Seeds exploration. The same seed, store and calls give the same picks.
    pub seed: u64,
    /// A model to use in place of the embedded one.
    pub model: Option<Arc<Mumr>>,
    /// How the agent and the personal model learn.
    pub learning: Settings,
    /// Told of each repair, during the call that needed it. It must not call the engine.
    pub on_recovery: Option<RecoveryListener>,
}

/// One listener's store, and the recommender over it.
///
/// Calls block on the disk, so make them off a UI thread. Dropping the engine writes its last live samples.
pub struct Engine {
    // Locks are taken in the order `ranker`, then the store's, then any one of the rest.
    ranker: Mutex<Ranker>,
    store: Store,
    /// Live samples that wait for their minute to end.
    unwritten: Mutex<BTreeMap<i64, SampledMinute>>,
    surroundings: Mutex<Surroundings>,
}

impl Engine {
    /// Opens the store at `path`, creating it and its folder if need be. The model loads when it is first needed.
    ///
    /// Whichever call meets damage repairs the store and goes on: see [`Self::recovery`]. Stores that release 0.1.0
    /// set aside are carried in now. A newer release's store, or a file that is not a store, is refused untouched.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self> {
        let engine = Self::over(Store::open(path.as_ref(), options.on_recovery.clone())?, options);
        engine.carry_in_set_aside();
        Ok(engine)
    }

    /// An engine whose store lasts only as long as it does.
    pub fn in_memory(options: Options) -> Result<Self> {
        Ok(Self::over(Store::in_memory()?, options))
    }

    fn over(store: Store, options: Options) -> Self {
        Self {
            ranker: Mutex::new(Ranker::new(options)),
            store,
            unwritten: Mutex::default(),
            surroundings: Mutex::default(),
        }
    }

    /// This engine's latest repair of the store, if it has made one. Tell the listener.
    pub fn recovery(&self) -> Option<Recovery> {
        self.store.recovery()
    }

    /// Where [`Self::recovery`] kept the damaged store.
    pub fn set_aside(&self) -> Option<PathBuf> {
        self.recovery().map(|recovery| recovery.kept_at)
    }

    /// Counts what is stored.
    pub fn summary(&self) -> Result<Summary> {
        self.store.read(|db| db.summary())
    }

    /// How many of these Unix minutes have readings.
    pub fn wear(&self, unix_minutes: Range<i64>) -> Result<Wear> {
        self.store.read(|db| db.wear(unix_minutes.clone()))
    }

    /// Forgets everything: library, readings, listens, learning, the band's key, records, and stores set aside.
    /// Nothing of it remains in the database file or its WAL. It works on a full disk, and forgets nothing if it fails.
    pub fn erase(&self) -> Result<()> {
        let mut ranker = lock(&self.ranker);
        self.store.erase(|| lock(&self.unwritten).clear())?;
        ranker.unload();
        *lock(&self.surroundings) = Surroundings::default();
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Err(error) = self.flush() {
            log::warn!("the last live samples could not be written: {error}");
        }
    }
}
