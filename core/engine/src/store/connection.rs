//! Opening connections to the store, and replacing all that it holds in one step.

use std::{thread, time::Duration};

use rusqlite::{
    Connection, MAIN_DB, OpenFlags,
    backup::{Backup, StepResult},
    config::DbConfig,
};

use super::{files::StoreFiles, migrations, repair};
use crate::{Error, Result};

/// Longer than any one write of ours takes, so only a stuck process makes another give up.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
const OPENING_ATTEMPTS: u32 = 500;
const CACHED_STATEMENTS: usize = 64;
/// Asks a backup step for every page.
const ALL_PAGES: i32 = -1;

/// Whether other connections may use the file at the same time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    Shared,
    /// The WAL's index is then kept in memory, so this works on a full disk.
    Alone,
}

/// A connection to a store of the present format. A foreign, newer or damaged file is left untouched.
pub(super) fn open(files: &StoreFiles, sharing: Sharing) -> Result<Connection> {
    files.create_if_absent()?;
    // SQLite does not wait for the lock that the first switch to WAL needs, and two that each want the file alone
    // would wait for one another. So each attempt gives up at once, and lets go.
    for _ in 0..OPENING_ATTEMPTS {
        match try_open(files, sharing) {
            Err(Error::Busy) => thread::sleep(BUSY_TIMEOUT / OPENING_ATTEMPTS),
            opened => return opened,
        }
    }
    Err(Error::Busy)
}

fn try_open(files: &StoreFiles, sharing: Sharing) -> Result<Connection> {
    let connection = bare(files, sharing)?;
    connection.busy_timeout(Duration::ZERO)?;
    let version = migrations::version(&connection)?;
    if connection.is_readonly(MAIN_DB)? {
        return Err(Error::ReadOnly);
    }
    // An upgrade rewrites rows, which would spread any damage.
    if (1..migrations::LATEST).contains(&version) {
        repair::examine(&connection)?;
        files.delete_suspect_mark()?;
    }
    connection
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 1048576")?;
    prepare(&connection)?;
    migrations::upgrade(&connection)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

/// A connection that has read nothing yet, and that writes nothing by closing.
pub(super) fn bare(files: &StoreFiles, sharing: Sharing) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(files.path(), flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // Android has no folder for temporary files, and readings must not be left in one.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    if sharing == Sharing::Alone {
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    }
    Ok(connection)
}

/// A database in memory that is marked as ours, and has no tables yet.
pub(super) fn blank() -> Result<Connection> {
    let connection = Connection::open_in_memory()?;
    prepare(&connection)?;
    connection.pragma_update(None, "application_id", migrations::APPLICATION_ID)?;
    Ok(connection)
}

fn prepare(connection: &Connection) -> Result<()> {
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    // A repair reads every page, so it too relies on deleted rows being overwritten.
    Ok(connection.execute_batch("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON")?)
}

/// Takes the store's write lock, lets `fill` fill a [`blank`] database, and if it returns a value commits that database
/// in place of all that the store held. It costs nothing for each old row, and other processes see one ordinary write.
pub(super) fn replace<T>(
    store: &mut Connection,
    fill: impl FnOnce(&Connection) -> Result<Option<T>>,
) -> Result<Option<T>> {
    // Reading the header also joins the WAL. A header that cannot be used must be ignored instead.
    let header = store.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0)).map_err(Error::from);
    match header {
        Err(error @ (Error::Busy | Error::DiskFull)) => return Err(error),
        Ok(_) if !store.is_readonly(MAIN_DB)? => {}
        _ => _ = store.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, true)?,
    }
    let new = blank()?;
    let copy = Backup::new(&new, store)?;
    if copy.step(0)? != StepResult::More {
        return Err(Error::Busy);
    }
    let Some(value) = fill(&new)? else { return Ok(None) };
    if copy.step(ALL_PAGES)? == StepResult::Done { Ok(Some(value)) } else { Err(Error::Busy) }
}

/// Empties the WAL, whose old pages still hold whatever was deleted.
pub(super) fn purge_log(connection: &Connection) -> Result<()> {
    let blocked = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if blocked { Err(Error::Busy) } else { Ok(()) }
}

pub(super) fn transact<T>(connection: &Connection, begin: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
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
    let value = work()?;
    connection.prepare_cached("COMMIT")?.execute([])?;
    Ok(value)
}
