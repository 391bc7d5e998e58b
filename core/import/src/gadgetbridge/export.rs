//! Goes through the tables of an opened database, and joins what its devices recorded.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use rusqlite::{Connection, Row};
use tactus_types::{Activity, BandMinute, Moment};

use super::{
    GadgetbridgeError, MAX_YEARS, Wear,
    diary::{Diary, MINUTE},
};

pub(super) const MILLISECONDS: i64 = 1000;
const MAX_MINUTES: usize = MAX_YEARS * 366 * 24 * 60;
/// A row may speak of the hour before or after its time, which must be storable too.
const MARGIN: i64 = 61 * MINUTE;
const USABLE_TIMES: Range<i64> = Moment::UNIX_RANGE.start + MARGIN..Moment::UNIX_RANGE.end - MARGIN;

pub(super) struct Export<'a> {
    db: &'a Connection,
    first_generation: HashSet<i64>,
    /// The rows of each table of samples that has any, until it is read.
    unread: BTreeMap<String, usize>,
    diaries: BTreeMap<i64, Diary>,
    minutes_noted: usize,
    rows: usize,
    skipped: usize,
}

impl<'a> Export<'a> {
    pub(super) fn open(db: &'a Connection) -> rusqlite::Result<Self> {
        db.pragma_update(None, "trusted_schema", false)?;
        let mut unread = BTreeMap::new();
        for table in tables(db, "*_SAMPLE")? {
            let rows: u32 = db.query_row(&format!(r#"SELECT count(*) FROM "{table}""#), [], |row| row.get(0))?;
            unread.extend((rows > 0).then_some((table, rows as usize)));
        }
        let first_generation = first_generation_bands(db)?;
        Ok(Self { db, first_generation, unread, diaries: BTreeMap::new(), minutes_noted: 0, rows: 0, skipped: 0 })
    }

    /// Gives `take` each row, oldest first: its device's diary, its time in seconds, and its `columns`.
    /// A table that lacks a column stays unread.
    pub(super) fn read<const N: usize>(
        &mut self,
        table: &str,
        columns: [&str; N],
        take: impl Fn(&mut Diary, i64, [i64; N]) -> bool,
    ) -> Result<(), GadgetbridgeError> {
        let columns = [&columns[..], &["DEVICE_ID", "TIMESTAMP"]].concat();
        for column in &columns {
            if !self.unread.contains_key(table) || !self.db.column_exists(None, table, column)? {
                return Ok(());
            }
        }
        self.rows += self.unread.remove(table).unwrap_or(0);
        let ticks_a_second = if table.ends_with("ACTIVITY_SAMPLE") { 1 } else { MILLISECONDS };
        let mut query = self.db.prepare(&format!("SELECT {} FROM {table} ORDER BY TIMESTAMP", columns.join(", ")))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let is_taken = integers(row, 0).zip(integers(row, N)).is_some_and(|(values, [device, ticks])| {
                self.in_diary(device, ticks / ticks_a_second, |diary, at| take(diary, at, values))
            });
            self.skipped += usize::from(!is_taken);
            if self.minutes_noted > MAX_MINUTES {
                return Err(GadgetbridgeError::TooLong);
            }
        }
        Ok(())
    }

    pub(super) fn close(self) -> Result<Wear, GadgetbridgeError> {
        if self.rows == 0 {
            return Err(GadgetbridgeError::NoSamples { unread: self.unread.into_keys().collect() });
        }
        let (mut minutes, mut samples) = (Vec::new(), Vec::new());
        for (its_minutes, its_samples) in self.diaries.into_values().map(Diary::close) {
            minutes.extend(its_minutes);
            samples.extend(its_samples);
        }
        let with_repeats = minutes.len() + samples.len();
        minutes.sort_by_key(|minute| (minute.unix_minute, Reverse(signs_of_wear(minute))));
        minutes.dedup_by_key(|minute| minute.unix_minute);
        samples.sort_by_key(|sample| sample.unix_seconds);
        samples.dedup_by_key(|sample| sample.unix_seconds);
        let skipped = self.skipped + with_repeats - minutes.len() - samples.len();
        Ok(Wear { minutes, samples, skipped, unread: self.unread })
    }

    fn in_diary(&mut self, device: i64, at: i64, take: impl FnOnce(&mut Diary, i64) -> bool) -> bool {
        if self.first_generation.contains(&device) || !USABLE_TIMES.contains(&at) {
            return false;
        }
        let diary = self.diaries.entry(device).or_default();
        let before = diary.minutes_noted();
        let is_taken = take(diary, at);
        self.minutes_noted += diary.minutes_noted() - before;
        is_taken
    }
}

/// Of two devices that logged the same minute, one was probably in a drawer.
fn signs_of_wear(minute: &BandMinute) -> impl Ord + use<> {
    let is_worn = Activity::from_band(minute.raw_kind, None) != Some(Activity::NotWorn);
    (is_worn, minute.heart_rate.is_some(), minute.steps, minute.intensity)
}

fn integers<const N: usize>(row: &Row, first_column: usize) -> Option<[i64; N]> {
    let mut values = [0; N];
    for (column, value) in (first_column..).zip(&mut values) {
        *value = row.get(column).ok()?;
    }
    Some(values)
}

/// The Mi Band 1 shares its table, with other kind codes. A device that is not listed is taken to be a later one.
fn first_generation_bands(db: &Connection) -> rusqlite::Result<HashSet<i64>> {
    if tables(db, "DEVICE")?.is_empty() {
        return Ok(HashSet::new());
    }
    let is_first = if db.column_exists(None, "DEVICE", "TYPE_NAME")? { "TYPE_NAME = 'MIBAND'" } else { "TYPE = 10" };
    db.prepare(&format!("SELECT _id FROM DEVICE WHERE {is_first}"))?.query_map([], |row| row.get(0))?.collect()
}

/// A view does not count, since it could run for ever. Nor does a name unlike Gadgetbridge's, so each is safe to quote.
fn tables(db: &Connection, pattern: &str) -> rusqlite::Result<Vec<String>> {
    let sql =
        "SELECT name FROM pragma_table_list WHERE type = 'table' AND name GLOB ? AND name NOT GLOB '*[^A-Z0-9_]*'";
    db.prepare(sql)?.query_map([pattern], |row| row.get(0))?.collect()
}
