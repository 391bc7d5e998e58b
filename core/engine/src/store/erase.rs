//! Forgetting everything, in one step whose time does not grow with the rows.

use std::{fs, io, time::Duration};

use rusqlite::Connection;
use tactus_types::lock;

use super::{
    Db, Store,
    connection::{self, BUSY_TIMEOUT, Sharing},
    files::{StoreFiles, ignoring},
    migrations,
};
use crate::{Error, Result};

/// A listener is waiting, and nothing is lost by asking them to try again.
const READER_PATIENCE: Duration = Duration::from_secs(2);

impl Store {
    /// Removes every row, every trace of them in the files, and any damaged copies; or fails and removes nothing.
    ///
    /// `forget_unwritten` runs on success before any other write, so that nothing waiting in memory follows the erase.
    pub(crate) fn erase(&self, forget_unwritten: impl FnOnce()) -> Result<()> {
        let epoch = self.read_once(|db| db.revisions()).ok().map(|revisions| revisions.epoch);
        let Some(files) = &self.files else {
            let mut writer = lock(&self.writer);
            let store = writer.as_mut().expect("a store in memory keeps its connection");
            return empty(store, epoch, || Ok(())).map(|()| forget_unwritten());
        };
        self.disconnected(|| {
            match erase_shared(files, epoch) {
                Err(Error::DiskFull) => erase_without_room(files, epoch),
                erased => erased,
            }
            .map(|()| forget_unwritten())
        })?;
        *lock(&self.recovery) = None;
        Ok(())
    }
}

fn erase_shared(files: &StoreFiles, epoch: Option<i64>) -> Result<()> {
    files.create_if_absent()?;
    let mut store = connection::bare(files, Sharing::Shared)?;
    // Damage must not stand in the way, since nothing of the old store is needed.
    if let Err(error @ (Error::Busy | Error::DiskFull)) = await_readers(&store) {
        return Err(error);
    }
    empty(&mut store, epoch, || files.delete_set_aside())?;
    if let Err(error) = connection::purge_log(&store) {
        log::warn!("erased values remain in the files until the store closes: {error}");
    }
    Ok(())
}

/// The old pages stay in the file for as long as anyone reads them. A reader shows only once the WAL has a change.
fn await_readers(store: &Connection) -> Result<()> {
    store.pragma_update(None, "application_id", migrations::APPLICATION_ID)?;
    store.busy_timeout(READER_PATIENCE)?;
    let purged = connection::purge_log(store);
    store.busy_timeout(BUSY_TIMEOUT)?;
    purged
}

/// With no room for a commit, the file is cut to nothing, which SQLite takes for a new store whatever its WAL holds.
fn erase_without_room(files: &StoreFiles, epoch: Option<i64>) -> Result<()> {
    // Closing any descriptor of the file would release its lock, so this one outlasts the connection.
    let file = fs::File::options().write(true).open(files.path())?;
    let alone = connection::bare(files, Sharing::Alone)?;
    if let Err(Error::Busy) = alone.execute_batch("BEGIN EXCLUSIVE").map_err(Error::from) {
        return Err(Error::Busy);
    }
    files.delete_set_aside()?;
    file.set_len(0)?;
    file.sync_all()?;
    ignoring(io::ErrorKind::NotFound, fs::remove_file(files.log_path()))?;
    drop((alone, file));
    match empty(&mut connection::bare(files, Sharing::Shared)?, epoch, || Ok(())) {
        Err(Error::DiskFull) => Ok(()),
        emptied => emptied,
    }
}

/// `when_locked` runs last before the commit.
fn empty(store: &mut Connection, epoch: Option<i64>, when_locked: impl FnOnce() -> Result<()>) -> Result<()> {
    let fill = |new: &Connection| {
        migrations::upgrade(new)?;
        Db(new).begin_epoch_after(epoch)?;
        when_locked().map(Some)
    };
    connection::replace(store, fill).map(drop)
}
