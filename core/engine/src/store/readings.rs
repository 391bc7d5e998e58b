//! Minutes, and the 1 Hz samples behind the recent ones.

use std::ops::Range;

use rusqlite::{OptionalExtension, Row, params};

use super::{Db, codec};
use crate::{
    Error, Result,
    minute::StoredMinute,
    seconds::{SampledMinute, Seconds},
};

/// A sum of pulses and their number.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PulseTotal {
    pub sum: u32,
    pub count: u32,
}

pub(super) fn minute_row(row: &Row) -> rusqlite::Result<(i64, StoredMinute)> {
    let minute = StoredMinute {
        heart_rate: row.get(1)?,
        steps: row.get(2)?,
        intensity: row.get(3)?,
        raw_kind: row.get(4)?,
        activity: row.get::<_, Option<u8>>(5)?.and_then(codec::activity_of),
    };
    Ok((row.get(0)?, minute))
}

/// Reads the columns `band, host`.
pub(super) fn sampled_row(row: &Row) -> rusqlite::Result<SampledMinute> {
    let source = |column| row.get::<_, Option<_>>(column).map(|bytes| bytes.map(Seconds));
    Ok(SampledMinute { band: source(0)?, host: source(1)? })
}

impl Db<'_> {
    /// The stored minutes in a range of Unix minutes, oldest first.
    pub(crate) fn minutes(&self, range: Range<i64>) -> Result<Vec<(i64, StoredMinute)>> {
        let mut select = self.0.prepare_cached(
            "SELECT unix_minute, heart_rate, steps, intensity, raw_kind, activity FROM minutes
             WHERE unix_minute >= ? AND unix_minute < ? ORDER BY unix_minute",
        )?;
        let minutes: Vec<_> =
            select.query_map([range.start, range.end], minute_row)?.collect::<rusqlite::Result<_>>()?;
        // SQLite trusts the order of its keys, so a damaged one comes back from a range that it is not in.
        if minutes.iter().all(|(unix_minute, _)| range.contains(unix_minute)) {
            Ok(minutes)
        } else {
            Err(Error::Damaged)
        }
    }

    pub(crate) fn minute(&self, unix_minute: i64) -> Result<Option<StoredMinute>> {
        Ok(self.minutes(unix_minute..unix_minute + 1)?.pop().map(|(_, minute)| minute))
    }

    /// The pulses among the newest `rows` minutes stored in a range.
    pub(crate) fn pulse_total(&self, range: Range<i64>, rows: u32) -> Result<PulseTotal> {
        let sql = "SELECT ifnull(sum(heart_rate), 0), count(heart_rate)
                   FROM (SELECT heart_rate FROM minutes WHERE unix_minute >= ? AND unix_minute < ?
                         ORDER BY unix_minute DESC LIMIT ?)";
        let (sum, count) =
            self.0.prepare_cached(sql)?.query_row(params![range.start, range.end, rows], |row| row.try_into())?;
        Ok(PulseTotal { sum, count })
    }

    /// Merges news of a minute into its row, and says whether that changed it.
    pub(crate) fn update_minute(&mut self, unix_minute: i64, news: StoredMinute) -> Result<bool> {
        let before = self.minute(unix_minute)?.unwrap_or_default();
        let after = before.updated_by(news);
        if after != before {
            let StoredMinute { heart_rate, steps, intensity, raw_kind, activity } = after;
            let values =
                params![unix_minute, heart_rate, steps, intensity, raw_kind, activity.map(codec::activity_code)];
            self.0.prepare_cached("INSERT OR REPLACE INTO minutes VALUES (?, ?, ?, ?, ?, ?)")?.execute(values)?;
        }
        Ok(after != before)
    }

    pub(crate) fn note_backfill(&mut self) -> Result<()> {
        self.0.prepare_cached("UPDATE state SET backfill_revision = backfill_revision + 1")?.execute([])?;
        Ok(())
    }

    pub(crate) fn seconds(&self, unix_minute: i64) -> Result<SampledMinute> {
        let mut select = self.0.prepare_cached("SELECT band, host FROM seconds WHERE unix_minute = ?")?;
        Ok(select.query_row([unix_minute], sampled_row).optional()?.unwrap_or_default())
    }

    pub(crate) fn save_seconds(&mut self, unix_minute: i64, sampled: &SampledMinute) -> Result<()> {
        let values = params![unix_minute, sampled.band.map(|band| band.0), sampled.host.map(|host| host.0)];
        self.0.prepare_cached("INSERT OR REPLACE INTO seconds VALUES (?, ?, ?)")?.execute(values)?;
        Ok(())
    }

    /// Deletes the samples before a minute, and says whether there were any.
    pub(crate) fn prune_seconds(&mut self, before: i64) -> Result<bool> {
        Ok(self.0.prepare_cached("DELETE FROM seconds WHERE unix_minute < ?")?.execute([before])? > 0)
    }
}
