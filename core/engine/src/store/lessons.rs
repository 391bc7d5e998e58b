//! What learning reads from the store, and the snapshots that save it time.
//!
//! Nothing here decides when a snapshot is stale: the triggers in `migrations/0002_listening.sql` do.

use std::ops::RangeInclusive;

use rusqlite::{OptionalExtension, params};

use super::{
    Db,
    listens::{ListenRow, listen_row, select_listens},
};
use crate::Result;

/// With two, undoing a recent listen starts from the older one instead of from the beginning.
const SNAPSHOTS_KEPT: u32 = 2;

impl Db<'_> {
    /// Visits the listens within a span of Unix times, in the order in which they are learned.
    pub(crate) fn listens_within(
        &self,
        span: RangeInclusive<i64>,
        mut visit: impl FnMut(ListenRow) -> Result<()>,
    ) -> Result<()> {
        let sql = select_listens!("WHERE unix_seconds BETWEEN ? AND ? ORDER BY unix_seconds, number");
        let mut select = self.0.prepare_cached(sql)?;
        let mut rows = select.query([span.start(), span.end()])?;
        while let Some(row) = rows.next()? {
            visit(listen_row(row)?)?;
        }
        Ok(())
    }

    /// The newest snapshot that holds no listen after a Unix time, and the time of its last listen.
    pub(crate) fn snapshot_through(&self, unix_seconds: i64) -> Result<Option<(i64, Vec<u8>)>> {
        let sql = "SELECT through_seconds, learned FROM snapshots WHERE through_seconds <= ? ORDER BY 1 DESC LIMIT 1";
        Ok(self.0.prepare_cached(sql)?.query_row([unix_seconds], |row| row.try_into()).optional()?)
    }

    pub(crate) fn save_snapshot(&mut self, through_seconds: i64, learned: &[u8]) -> Result<()> {
        self.0.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", params![through_seconds, learned])?;
        self.0.execute(
            "DELETE FROM snapshots WHERE through_seconds NOT IN (SELECT through_seconds FROM snapshots ORDER BY 1 DESC LIMIT ?)",
            [SNAPSHOTS_KEPT],
        )?;
        Ok(())
    }
}
