//! Counts of what is stored.

use std::ops::Range;

use rusqlite::params;
use serde::Serialize;
use tactus_types::Activity;

use super::{Db, codec};
use crate::Result;

/// What the store holds, for showing to its listener.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// Tracks in the library.
    pub tracks: u32,
    /// Listens in the history. They stay until erased.
    pub listens: u32,
    /// Reported moods. They stay until erased.
    pub moods: u32,
    /// Minutes of readings. They stay until erased.
    pub minutes: u32,
    /// Minutes that still have their 1 Hz samples, which are pruned after two to three days.
    pub sampled_minutes: u32,
    /// The Unix time of the oldest minute.
    pub first_reading: Option<i64>,
    /// The Unix time of the newest minute.
    pub last_reading: Option<i64>,
    /// The Unix time up to which the band's history has been fetched.
    pub synced_until: Option<i64>,
    /// Whether learning is paused.
    pub learning_paused: bool,
    /// The size of the database.
    pub bytes: i64,
}

/// How much of a span of time has readings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Wear {
    /// Minutes with any reading, except those when the band was off the wrist.
    pub minutes: u32,
    /// Those of them with a pulse.
    pub with_pulse: u32,
}

impl Db<'_> {
    pub(crate) fn wear(&self, unix_minutes: Range<i64>) -> Result<Wear> {
        let sql = "SELECT count(*), count(heart_rate) FROM minutes
                   WHERE unix_minute >= ? AND unix_minute < ? AND activity IS NOT ?";
        let values = params![unix_minutes.start, unix_minutes.end, codec::activity_code(Activity::NotWorn)];
        let (minutes, with_pulse) = self.0.prepare_cached(sql)?.query_row(values, |row| row.try_into())?;
        Ok(Wear { minutes, with_pulse })
    }

    pub(crate) fn summary(&self) -> Result<Summary> {
        let number = |query: &str| self.0.query_row(query, [], |row| row.get::<_, Option<i64>>(0));
        let count = |rows: &str| self.0.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0));
        Ok(Summary {
            tracks: self.track_count()?,
            listens: count("listens")?,
            moods: count("moods")?,
            minutes: count("minutes")?,
            sampled_minutes: count("seconds")?,
            first_reading: number("SELECT min(unix_minute) * 60 FROM minutes")?,
            last_reading: self.revisions()?.newest_minute.map(|minute| minute * 60),
            synced_until: self.history_cursor()?.map(|minute| minute * 60),
            learning_paused: self.learning_paused()?,
            bytes: number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")?.unwrap_or(0),
        })
    }
}
