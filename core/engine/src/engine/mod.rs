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
use crate::{Result, Summary, Wear, seconds::SampledMinute, store::Store};

/// How an engine picks. None of it is stored.
#[derive(Clone, Default)]
pub struct Options {
    /// Seeds exploration. The same seed, store and calls give the same picks.
    pub seed: u64,
    /// A model to use in place of the embedded one.
    pub model: Option<Arc<Mumr>>,
    /// How the agent and the personal model learn.
    pub learning: Settings,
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
    set_aside: Option<PathBuf>,
}

impl Engine {
    /// Opens the store at `path`, creating it and its folder if need be. The model loads when it is first needed.
    ///
    /// A damaged store is renamed and a new one begun: see [`Self::set_aside`]. A newer release's store, or a file
    /// that is not a store, is refused untouched.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self> {
        let (store, set_aside) = Store::open(path.as_ref())?;
        Ok(Self::over(store, set_aside, options))
    }

    /// An engine whose store lasts only as long as it does.
    pub fn in_memory(options: Options) -> Result<Self> {
        Ok(Self::over(Store::in_memory()?, None, options))
    }

    fn over(store: Store, set_aside: Option<PathBuf>, options: Options) -> Self {
        Self {
            ranker: Mutex::new(Ranker::new(options)),
            store,
            unwritten: Mutex::default(),
            surroundings: Mutex::default(),
            set_aside,
        }
    }

    /// Where a damaged store was moved to while this engine opened. Tell the listener.
    pub fn set_aside(&self) -> Option<&Path> {
        self.set_aside.as_deref()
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
    /// Nothing of it remains in the database file or its WAL.
    pub fn erase(&self) -> Result<()> {
        lock(&self.unwritten).clear();
        *lock(&self.surroundings) = Surroundings::default();
        let mut ranker = lock(&self.ranker);
        ranker.unload();
        self.store.erase()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Err(error) = self.flush() {
            log::warn!("the last live samples could not be written: {error}");
        }
    }
}
