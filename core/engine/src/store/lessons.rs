//! What learning reads from the store, and the snapshots that save it time.
//!
//! Nothing here decides when a snapshot is stale: the triggers in `migrations/0002_listening.sql` do.

use std::ops::RangeInclusive;

use rusqlite::{OptionalExtension, Row, params, params_from_iter};
use tactus_learning::{Candidate, Listen};
use tactus_types::{Content, SoundVector, TrackKey, names::Name};

use super::{
    Db,
    listens::{ListenRow, listen_row, select_listens},
    tracks::features_at,
};
use crate::Result;

/// With two, undoing a recent listen starts from the older one instead of from the beginning.
const SNAPSHOTS_KEPT: u32 = 2;

impl ListenRow {
    pub(crate) fn lesson(&self) -> Listen<'_> {
        Listen {
            key: self.track,
            context: self.context,
            situation: &self.situation,
            feedback: self.feedback,
            heard_seconds: self.heard_seconds,
            chosen: self.chosen,
            imported: self.import.is_some(),
            weight: if self.teaches { self.weight } else { 0.0 },
        }
    }
}

/// Borrows its texts from the row, since a large library is read at each start.
fn candidate<'a>(row: &'a Row) -> rusqlite::Result<Candidate<'a>> {
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str_or_null()?);
    Ok(Candidate {
        key: TrackKey(row.get(0)?),
        pickable: row.get(1)?,
        song: row.get::<_, Option<i64>>(2)?.map(|song| Name(song.cast_unsigned())),
        artist: text(3)?,
        album: text(4)?,
        genre: text(5)?,
        year: row.get(6)?,
        location: text(7)?,
        fingerprint: text(8)?,
        features: features_at(row, 9)?,
        sound: row.get::<_, Option<_>>(10)?.map(SoundVector::from_bytes),
        content: row.get::<_, Option<u8>>(11)?.and_then(|code| Content::ALL.get(usize::from(code)).copied()),
    })
}

impl Db<'_> {
    /// Visits the tracks that changed after a revision, or with `None` all of them; removed ones too, in order of key.
    pub(crate) fn candidates(&self, after: Option<i64>, mut visit: impl FnMut(&Candidate) -> Result<()>) -> Result<()> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT key, NOT (banned OR removed), song, artist, album, genre, year, location, fingerprint, features, sound,
                    content FROM tracks {} ORDER BY key",
            if after.is_some() { "WHERE key IN (SELECT key FROM tracks WHERE revision > ?)" } else { "" }
        ))?;
        let mut rows = select.query(params_from_iter(after))?;
        while let Some(row) = rows.next()? {
            visit(&candidate(row)?)?;
        }
        Ok(())
    }

    /// How many listens lie within a span of Unix times, counting no further than `most`.
    pub(crate) fn count_listens(&self, span: RangeInclusive<i64>, most: u32) -> Result<u32> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM listens WHERE unix_seconds BETWEEN ? AND ? LIMIT ?)";
        Ok(self.0.prepare_cached(sql)?.query_row(params![span.start(), span.end(), most], |row| row.get(0))?)
    }

    /// The newest listens that were each one play and could have been a skip, oldest first.
    pub(crate) fn newest_single_listens(&self, count: u32) -> Result<Vec<ListenRow>> {
        let sql = select_listens!(
            "WHERE teaches AND weight <= 1 AND feedback != 'played' ORDER BY unix_seconds DESC, number DESC LIMIT ?"
        );
        let mut rows = self.0.prepare(sql)?.query_map([count], listen_row)?.collect::<rusqlite::Result<Vec<_>>>()?;
        rows.reverse();
        Ok(rows)
    }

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
