//! Repairing a damaged store.
//!
//! SQL cannot reach the rows beneath a broken page, and reaches none if the first is broken. So a repair reads the
//! pages themselves, puts each row that it finds into a new database, and commits that in the old one's place. Indexes
//! and caches are thereby rebuilt, and the damaged bytes are kept in a file beside the store.

mod cells;
mod examination;
mod formats;
mod image;
mod mending;
mod report;
mod salvage;
mod witness;

use std::{fs::File, path::Path, time::Duration};

use rusqlite::Connection;
use tactus_types::lock;

pub(super) use self::examination::examine;
use self::image::Image;
pub use self::report::{Loss, Part, Recovery, RecoveryListener};
use super::{
    Db, Store,
    connection::{self, BUSY_TIMEOUT, Sharing, transact},
    files::StoreFiles,
};
use crate::{Error, Result};

/// What could be read of another store, as a sound store in memory.
pub(crate) struct Salvage {
    rows: Connection,
    pub recovery: Recovery,
}

impl Salvage {
    pub(crate) fn db(&self) -> Db<'_> {
        Db(&self.rows)
    }

    fn of(files: &StoreFiles) -> Result<Self> {
        let (file, rows) = (File::open(files.path())?, connection::blank()?);
        if !salvage::is_ours(&Image::start_of(&file)?) {
            return Err(Error::NotAStore);
        }
        let recovery = salvage::salvage(&Image::of(&file, &files.log_path())?, files.path(), &rows)?;
        Ok(Self { rows, recovery })
    }
}

impl Store {
    /// The latest repair that this process made.
    pub(crate) fn recovery(&self) -> Option<Recovery> {
        lock(&self.recovery).clone()
    }

    /// Looks at every page and row, and repairs what it must.
    pub(crate) fn examine(&self) -> Result<()> {
        self.read(|db| examine(db.0))
    }

    /// Reads a store that is not in use.
    pub(crate) fn salvage_other(&self, path: &Path) -> Result<Salvage> {
        let own = self.files.as_ref().and_then(|files| files.path().canonicalize().ok());
        if own == Some(path.canonicalize()?) {
            return Err(Error::invalid("a store cannot be restored into itself"));
        }
        Salvage::of(&StoreFiles::new(path)?)
    }

    /// Hands each store that was set aside without a repair to `carry_in`, once.
    pub(crate) fn read_set_aside(&self, carry_in: impl Fn(&Salvage) -> Result<()>) -> Result<()> {
        for kept in self.files.iter().flat_map(StoreFiles::unread_set_aside) {
            match Salvage::of(&kept) {
                Err(Error::NotAStore) => kept.write_note("Nothing in this file could be read.\n")?,
                salvage => {
                    let salvage = salvage?;
                    carry_in(&salvage)?;
                    kept.write_note(&salvage.recovery.note())?;
                    self.report(salvage.recovery);
                }
            }
        }
        Ok(())
    }

    /// Runs `attempt`, and once more after a repair if it may have met damage.
    pub(super) fn repairing<T>(&self, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
        match (attempt(), &self.files) {
            (Err(error), Some(files)) if self.may_be_damage(&error) => self.repair(files).and_then(|()| attempt()),
            (result, _) => result,
        }
    }

    fn may_be_damage(&self, error: &Error) -> bool {
        let (table, id) = match error {
            Error::UnknownTrack(id) => ("tracks", id),
            Error::UnknownFeedback(id) => ("listens", id),
            // Damage also shows as a missing row or column, or a broken constraint.
            _ => return matches!(error, Error::Damaged | Error::Storage(_)),
        };
        self.read_once(|db| examination::index_hides(db.0, table, id)).unwrap_or(true)
    }

    /// Repairs a file that could not be opened, unless `cause` is the truth about it.
    pub(super) fn repair_unopened(&self, cause: Error) -> Result<()> {
        let files = self.files.as_ref().expect("only files are opened");
        let Ok(start) = File::open(files.path()).map_err(Error::from).and_then(|file| Image::start_of(&file)) else {
            return Err(cause);
        };
        let is_named_as_a_store = files.path().extension().is_some_and(|extension| extension == "db");
        match cause {
            Error::NewerStore { .. } => Err(cause),
            Error::ReadOnly if !start.forbids_writing() => Err(cause),
            _ if salvage::is_ours(&start) || (is_named_as_a_store && !start.is_sqlite()) => self.repair(files),
            Error::Damaged => Err(Error::NotAStore),
            _ => Err(cause),
        }
    }

    fn repair(&self, files: &StoreFiles) -> Result<()> {
        self.disconnected(|| repair(files))?.into_iter().for_each(|recovery| self.report(recovery));
        Ok(())
    }

    fn report(&self, recovery: Recovery) {
        log::warn!("a damaged store was repaired");
        self.listener.iter().for_each(|tell| tell(&recovery));
        *lock(&self.recovery) = Some(recovery);
    }
}

/// `None` if the store is sound, as when another process has just repaired it.
fn repair(files: &StoreFiles) -> Result<Option<Recovery>> {
    if !is_damaged(files, BUSY_TIMEOUT)? {
        return Ok(None);
    }
    // Closing any descriptor of the file would release its locks, so this one outlasts the connection.
    let file = File::open(files.path())?;
    let mut store = connection::bare(files, Sharing::Shared)?;
    let mut kept = None;
    let replaced = connection::replace(&mut store, |new| {
        // Without a WAL our own lock keeps this second look out. The worst outcome is then a needless repair.
        if matches!(is_damaged(files, Duration::ZERO), Ok(false)) {
            return Ok(None);
        }
        let (image, kept) = (Image::of(&file, &files.log_path())?, kept.insert(files.free_set_aside_name()));
        kept.keep(image.bytes())?;
        let recovery = salvage::salvage(&image, kept.path(), new)?;
        kept.write_note(&recovery.note()).map(|()| Some(recovery))
    });
    match replaced {
        // The store is as it was, so another try would only pile up copies. After any other failure that is not sure.
        Err(Error::Busy | Error::DiskFull | Error::NewerStore { .. }) => kept.iter().for_each(StoreFiles::discard),
        Ok(Some(_)) => _ = store.execute_batch("PRAGMA wal_checkpoint"),
        _ => {}
    }
    replaced
}

fn is_damaged(files: &StoreFiles, patience: Duration) -> Result<bool> {
    let store = connection::bare(files, Sharing::Shared)?;
    store.busy_timeout(patience)?;
    match transact(&store, "BEGIN", || examine(&store)) {
        Ok(()) => Ok(store.is_readonly(rusqlite::MAIN_DB)?),
        Err(Error::Damaged | Error::NotAStore) => Ok(true),
        Err(error) => Err(error),
    }
}
