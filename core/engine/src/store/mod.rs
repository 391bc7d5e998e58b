//! SQLite access. All SQL lives under this module, and runs inside [`Store::read`] or [`Store::write`].

pub(crate) mod archive;
mod codec;
mod connection;
mod erase;
mod files;
pub(crate) mod identity;
pub(crate) mod imports;
mod lessons;
pub(crate) mod listens;
mod migrations;
mod mood_copies;
mod preferences;
pub(crate) mod readings;
mod readings_start;
pub(crate) mod records;
pub(crate) mod repair;
pub(crate) mod state;
pub(crate) mod summary;
pub(crate) mod tracks;

use std::{
    path::Path,
    sync::{Mutex, TryLockError},
    time::Duration,
};

use rusqlite::Connection;
use tactus_types::lock;

use self::{
    connection::{BUSY_TIMEOUT, Sharing, transact},
    files::StoreFiles,
    repair::{Recovery, RecoveryListener},
};
use crate::{Error, Result};

/// A connection inside a transaction.
pub(crate) struct Db<'a>(&'a Connection);

/// A connection that is opened when it is next needed.
type Slot = Mutex<Option<Connection>>;

pub(crate) struct Store {
    // Where both are locked, the writer is first. A store in memory has only the writer.
    reader: Slot,
    writer: Slot,
    files: Option<StoreFiles>,
    recovery: Mutex<Option<Recovery>>,
    listener: Option<RecoveryListener>,
}

impl Store {
    /// Opens or creates the store, and repairs it if it cannot be opened otherwise.
    pub(crate) fn open(path: &Path, listener: Option<RecoveryListener>) -> Result<Self> {
        let store = Self::over(None, Some(StoreFiles::new(path)?), listener);
        let connect = || store.connected(&mut lock(&store.writer), |_| Ok(()));
        let opened = match connect() {
            Err(Error::Busy) => Err(Error::Busy),
            Err(error) if !matches!(error, Error::DiskFull) => store.repair_unopened(error).and_then(|()| connect()),
            opened => opened,
        };
        match opened {
            // There is no room to create, upgrade or repair it. Each call tries again, and erasing makes room.
            Ok(()) | Err(Error::DiskFull) => Ok(store),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn in_memory() -> Result<Self> {
        let writer = connection::blank()?;
        migrations::upgrade(&writer)?;
        Ok(Self::over(Some(writer), None, None))
    }

    fn over(writer: Option<Connection>, files: Option<StoreFiles>, listener: Option<RecoveryListener>) -> Self {
        Self { reader: Slot::default(), writer: Mutex::new(writer), files, recovery: Mutex::default(), listener }
    }

    /// Runs `work` on one consistent view. It does not wait for writers.
    ///
    /// `work` must be fit to run again from the start, as it does after meeting damage.
    pub(crate) fn read<T>(&self, mut work: impl FnMut(&Db) -> Result<T>) -> Result<T> {
        self.repairing(|| self.read_once(&mut work))
    }

    /// Runs `work` atomically. On success its changes are on disk.
    ///
    /// `work` must be fit to run again from the start, as it does after meeting damage.
    pub(crate) fn write<T>(&self, mut work: impl FnMut(&mut Db) -> Result<T>) -> Result<T> {
        self.repairing(|| self.write_once(&mut work))
    }

    /// [`Self::read`] for work that cannot run again, and so repairs nothing. Call [`Self::examine`] first.
    pub(crate) fn read_once<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let slot = if self.files.is_some() { &self.reader } else { &self.writer };
        self.connected(&mut lock(slot), |reader| transact(reader, "BEGIN", || work(&Db(reader))))
    }

    /// [`Self::write`] for work that cannot run again, and so repairs nothing. Call [`Self::examine`] first.
    pub(crate) fn write_once<T>(&self, work: impl FnOnce(&mut Db) -> Result<T>) -> Result<T> {
        self.connected(&mut lock(&self.writer), |writer| write(writer, work))
    }

    /// [`Self::write_once`], but it fails as busy rather than wait for another writer.
    pub(crate) fn write_if_idle(&self, work: impl FnOnce(&mut Db) -> Result<()>) -> Result<()> {
        let mut slot = match self.writer.try_lock() {
            Ok(slot) => slot,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(Error::Busy),
        };
        self.connected(&mut slot, |writer| {
            writer.busy_timeout(Duration::ZERO)?;
            let result = write(writer, work);
            writer.busy_timeout(BUSY_TIMEOUT)?;
            result
        })
    }

    /// Empties the WAL, whose old pages still hold whatever was deleted.
    pub(crate) fn purge_log(&self) -> Result<()> {
        self.connected(&mut lock(&self.writer), connection::purge_log)
    }

    fn connected<T>(&self, slot: &mut Option<Connection>, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if let Some(connection) = slot {
            return work(connection);
        }
        let files = self.files.as_ref().expect("a store in memory keeps its connection");
        match connection::open(files, Sharing::Shared) {
            // It is closed again at once, so that others get their turn and the next call sees if there is room.
            Err(Error::DiskFull) => work(&connection::open(files, Sharing::Alone)?),
            opened => work(slot.insert(opened?)),
        }
    }

    /// Runs `work` while no thread has a connection to the file.
    fn disconnected<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut slots = [lock(&self.writer), lock(&self.reader)];
        slots.iter_mut().for_each(|slot| **slot = None);
        work()
    }
}

fn write<T>(writer: &Connection, work: impl FnOnce(&mut Db) -> Result<T>) -> Result<T> {
    transact(writer, "BEGIN IMMEDIATE", || {
        let db = &mut Db(writer);
        let value = work(db)?;
        db.settle().map(|()| value)
    })
}
