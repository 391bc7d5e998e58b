//! SQLite access. All SQL lives under this module, and runs inside [`Store::read`] or [`Store::write`].

pub(crate) mod archive;
mod codec;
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
pub(crate) mod state;
pub(crate) mod summary;
pub(crate) mod tracks;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, TryLockError},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};
use tactus_types::lock;

use self::files::StoreFiles;
use crate::{Error, Result};

/// Longer than any one write of ours takes, so only a stuck process makes another give up.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// A connection inside a transaction.
pub(crate) struct Db<'a>(&'a Connection);

pub(crate) struct Store {
    // Dropped first, so that the writer is the last connection and folds the WAL into the file.
    reader: Option<Mutex<Connection>>,
    writer: Mutex<Connection>,
    files: Option<StoreFiles>,
}

impl Store {
    /// Opens or creates the store. Also returns where a damaged one was moved to, if that happened.
    pub(crate) fn open(path: &Path) -> Result<(Self, Option<PathBuf>)> {
        let files = StoreFiles::new(path)?;
        let (writer, set_aside) = match open_writer(&files) {
            Err(Error::Damaged) => {
                let moved = files.set_aside()?;
                (open_writer(&files)?, Some(moved))
            }
            opened => (opened?, None),
        };
        let reader = connect(&files)?;
        Ok((Self { reader: Some(Mutex::new(reader)), writer: Mutex::new(writer), files: Some(files) }, set_aside))
    }

    pub(crate) fn in_memory() -> Result<Self> {
        let writer = Connection::open_in_memory()?;
        prepare_writer(&writer)?;
        Ok(Self { reader: None, writer: Mutex::new(writer), files: None })
    }

    /// Runs `work` on one consistent view. It does not wait for writers.
    ///
    /// `work` must be fit to run again from the start, as it does after meeting damage.
    pub(crate) fn read<T>(&self, work: impl FnMut(&Db) -> Result<T>) -> Result<T> {
        self.noting_damage(transact(&lock(self.reader.as_ref().unwrap_or(&self.writer)), "BEGIN", work))
    }

    /// Runs `work` atomically. On success its changes are on disk.
    ///
    /// `work` must be fit to run again from the start, as it does after meeting damage.
    pub(crate) fn write<T>(&self, mut work: impl FnMut(&mut Db) -> Result<T>) -> Result<T> {
        self.noting_damage(transact(&lock(&self.writer), "BEGIN IMMEDIATE", |db| {
            let db = &mut Db(db.0);
            let value = work(db)?;
            db.settle().map(|()| value)
        }))
    }

    /// [`Self::write`], but it fails as busy rather than wait for another writer.
    pub(crate) fn write_if_idle(&self, work: impl FnOnce(&mut Db) -> Result<()>) -> Result<()> {
        let writer = match self.writer.try_lock() {
            Ok(writer) => writer,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(Error::Busy),
        };
        writer.busy_timeout(Duration::ZERO)?;
        let result = transact(&writer, "BEGIN IMMEDIATE", |db| work(&mut Db(db.0)));
        writer.busy_timeout(BUSY_TIMEOUT)?;
        self.noting_damage(result)
    }

    /// Empties the WAL, whose old pages still hold whatever was deleted.
    pub(crate) fn purge_log(&self) -> Result<()> {
        let blocked = lock(&self.writer).query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if blocked { Err(Error::Busy) } else { Ok(()) }
    }

    /// Removes every row, every trace of them in the files, and any damaged copies.
    pub(crate) fn erase(&self) -> Result<()> {
        self.write(|db| db.clear())?;
        lock(&self.writer).execute_batch("VACUUM")?;
        self.purge_log()?;
        self.files.as_ref().map_or(Ok(()), StoreFiles::delete_set_aside)
    }

    fn noting_damage<T>(&self, result: Result<T>) -> Result<T> {
        if let (Err(Error::Damaged), Some(files)) = (&result, &self.files) {
            files.mark_suspect();
        }
        result
    }
}

fn transact<T>(connection: &Connection, begin: &str, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
    /// Also runs when `work` panics, so that the connection stays usable.
    struct RollBack<'a>(&'a Connection);
    impl Drop for RollBack<'_> {
        fn drop(&mut self) {
            if !self.0.is_autocommit() && self.0.execute_batch("ROLLBACK").is_err() {
                log::warn!("a transaction could not be rolled back");
            }
        }
    }

    connection.prepare_cached(begin)?.execute([])?;
    let _unless_committed = RollBack(connection);
    let value = work(&Db(connection))?;
    connection.prepare_cached("COMMIT")?.execute([])?;
    Ok(value)
}

fn connect(files: &StoreFiles) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(files.path(), flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    // Android has no folder for temporary files, and readings must not be left in one.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    Ok(connection)
}

fn open_writer(files: &StoreFiles) -> Result<Connection> {
    files.create_if_absent()?;
    let connection = connect(files)?;
    // Until the file is known to be ours and sound, closing it must not write to it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    migrations::version(&connection)?;
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        return Err(Error::ReadOnly);
    }
    if files.is_suspect() {
        if connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
            return Err(Error::Damaged);
        }
        files.clear_suspicion()?;
    }
    prepare_writer(&connection)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(connection)
}

fn prepare_writer(connection: &Connection) -> Result<()> {
    // SQLite does not wait for the lock that the first switch to WAL needs, so two new processes can collide.
    let mut attempts = 0..100;
    while let Err(error) = connection.execute_batch("PRAGMA journal_mode = WAL") {
        match (Error::from(error), attempts.next()) {
            (Error::Busy, Some(_)) => std::thread::sleep(BUSY_TIMEOUT / 100),
            (error, _) => return Err(error),
        }
    }
    connection.execute_batch(
        "PRAGMA synchronous = FULL;
         PRAGMA secure_delete = ON;
         PRAGMA foreign_keys = ON;
         PRAGMA journal_size_limit = 1048576",
    )?;
    migrations::upgrade(connection)
}
