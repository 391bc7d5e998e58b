//! Open engines, by handle. A handle is a number and never a pointer, so a stale one can do no harm.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering},
    },
};

use tactus_engine::{Engine, Options, Recovery, RecoveryListener};
use tactus_types::lock;

use crate::{
    band::Band,
    calls::scan::Scans,
    failure::{Failure, Result},
    host::Host,
};

static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);
static OPEN: Mutex<BTreeMap<i64, Arc<Session>>> = Mutex::new(BTreeMap::new());

/// What one Kotlin `Tactus` owns. A call holds on to it, so closing never pulls it from under another thread.
pub(crate) struct Session {
    pub(crate) engine: Arc<Engine>,
    pub(crate) band: Band,
    pub(crate) scans: Scans,
}

impl Session {
    pub(crate) fn open(path: &str, seed: u64, host: Host) -> Result<i64> {
        let host = Arc::new(host);
        let listener = host.clone();
        let on_recovery = Some(Arc::new(move |recovery: &Recovery| listener.repaired(recovery)) as RecoveryListener);
        let engine = Arc::new(Engine::open(path, Options { seed, on_recovery, ..Options::default() })?);
        let band = Band::new(engine.clone(), host);
        let session = Self { engine, band, scans: Scans::default() };
        let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
        lock(&OPEN).insert(handle, Arc::new(session));
        Ok(handle)
    }

    pub(crate) fn find(handle: i64) -> Result<Arc<Self>> {
        lock(&OPEN).get(&handle).cloned().ok_or_else(Failure::closed)
    }

    pub(crate) fn close(handle: i64) {
        let Some(session) = lock(&OPEN).remove(&handle) else { return };
        session.band.close();
        if let Err(error) = session.engine.flush() {
            log::warn!("the last live samples could not be written: {error}");
        }
    }
}
