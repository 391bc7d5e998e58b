//! The store's single row of settings and counters.

use super::Db;
use crate::Result;

/// Tells a cache what has changed since it last looked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Revisions {
    pub epoch: i64,
    pub library: i64,
    pub history: i64,
    pub backfill: i64,
    /// The Unix time of the latest listen.
    pub newest_listen: Option<i64>,
    pub newest_minute: Option<i64>,
}

impl Db<'_> {
    pub(crate) fn revisions(&self) -> Result<Revisions> {
        let sql = "SELECT epoch, library_revision, history_revision, backfill_revision,
                   (SELECT max(unix_seconds) FROM listens), (SELECT max(unix_minute) FROM minutes) FROM state";
        let (epoch, library, history, backfill, newest_listen, newest_minute) =
            self.0.prepare_cached(sql)?.query_row([], |row| row.try_into())?;
        Ok(Revisions { epoch, library, history, backfill, newest_listen, newest_minute })
    }

    pub(crate) fn learning_paused(&self) -> Result<bool> {
        Ok(self.0.prepare_cached("SELECT learning_paused FROM state")?.query_row([], |row| row.get(0))?)
    }

    pub(crate) fn set_learning_paused(&mut self, paused: bool) -> Result<()> {
        self.0.execute("UPDATE state SET learning_paused = ?", [paused])?;
        Ok(())
    }

    pub(crate) fn history_cursor(&self) -> Result<Option<i64>> {
        Ok(self.0.prepare_cached("SELECT history_cursor FROM state")?.query_row([], |row| row.get(0))?)
    }

    pub(crate) fn set_history_cursor(&mut self, unix_minute: i64) -> Result<()> {
        self.0.prepare_cached("UPDATE state SET history_cursor = ?")?.execute([unix_minute])?;
        Ok(())
    }

    pub(crate) fn pairing(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.0.query_row("SELECT pairing FROM state", [], |row| row.get(0))?)
    }

    pub(crate) fn set_pairing(&mut self, pairing: Option<&[u8]>) -> Result<()> {
        self.0.execute("UPDATE state SET pairing = ?", [pairing])?;
        Ok(())
    }

    /// Makes every cache of an earlier store stale. An epoch that could not be read is outdone by chance.
    pub(super) fn begin_epoch_after(&mut self, earlier: Option<i64>) -> Result<()> {
        const SMALLER_THAN_ANY_OVERFLOW: i64 = i64::MAX >> 1;
        let sql = "UPDATE state SET epoch = (ifnull(?, random()) & ?) + 1";
        self.0.execute(sql, [earlier, Some(SMALLER_THAN_ANY_OVERFLOW)])?;
        Ok(())
    }
}
