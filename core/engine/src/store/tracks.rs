//! The library's rows.

use rusqlite::{OptionalExtension, Params, Row, ToSql, params, params_from_iter};
use serde::Serialize;
use tactus_types::{Content, SoundVector, Track, TrackFeatures, TrackKey};

use super::{Db, codec};
use crate::{Error, Result};

macro_rules! select_tracks {
    ($rest:expr) => {
        $crate::store::tracks::select_tracks!("", $rest)
    };
    ($more_columns:literal, $rest:expr) => {
        concat!(
            "SELECT key, id, title, artist, album, location, fingerprint, features, banned, removed, genre, year, sound,
                    content",
            $more_columns,
            " FROM tracks ",
            $rest
        )
    };
}
pub(super) use select_tracks;

/// The columns that follow from a [`Track`].
macro_rules! described {
    () => {
        "id, title, artist, album, genre, year, location, fingerprint, features, sound, content, song"
    };
}

/// A track in the library.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LibraryTrack {
    /// What the host or a scan said of it.
    #[serde(flatten)]
    pub track: Track,
    /// A banned track is never picked.
    pub banned: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TrackRow {
    pub key: TrackKey,
    pub track: Track,
    pub banned: bool,
    pub removed: bool,
}

impl From<TrackRow> for LibraryTrack {
    fn from(row: TrackRow) -> Self {
        Self { track: row.track, banned: row.banned }
    }
}

/// Reads a row of [`select_tracks`].
pub(super) fn track_row(row: &Row) -> rusqlite::Result<TrackRow> {
    let track = Track {
        id: row.get(1)?,
        title: row.get(2)?,
        artist: row.get(3)?,
        album: row.get(4)?,
        location: row.get(5)?,
        fingerprint: row.get(6)?,
        features: features_at(row, 7)?,
        genre: row.get(10)?,
        year: row.get(11)?,
        sound: row.get::<_, Option<_>>(12)?.map(SoundVector::from_bytes),
        content: row.get::<_, Option<u8>>(13)?.and_then(|code| Content::ALL.get(usize::from(code)).copied()),
    };
    Ok(TrackRow { key: TrackKey(row.get(0)?), track, banned: row.get(8)?, removed: row.get(9)? })
}

pub(super) fn features_at(row: &Row, column: usize) -> rusqlite::Result<TrackFeatures> {
    Ok(codec::decode_features(row.get_ref(column)?.as_blob()?)?)
}

impl Db<'_> {
    /// The track with this id, even if it was removed.
    pub(crate) fn track_by_id(&self, id: &str) -> Result<Option<TrackRow>> {
        Ok(self.0.prepare_cached(select_tracks!("WHERE id = ?"))?.query_row([id], track_row).optional()?)
    }

    /// The track with this id, which must be in the library.
    pub(crate) fn library_track(&self, id: &str) -> Result<TrackRow> {
        self.track_by_id(id)?.filter(|row| !row.removed).ok_or_else(|| Error::UnknownTrack(id.into()))
    }

    pub(crate) fn track_by_key(&self, key: TrackKey) -> Result<TrackRow> {
        Ok(self.0.prepare_cached(select_tracks!("WHERE key = ?"))?.query_row([key.0], track_row)?)
    }

    /// The library's next tracks after a key, oldest first.
    pub(crate) fn library_after(&self, after: Option<TrackKey>, limit: u32) -> Result<Vec<TrackRow>> {
        let after = after.map_or(-1, |key| i64::from(key.0));
        self.track_rows(select_tracks!("WHERE key > ? AND NOT removed ORDER BY key LIMIT ?"), params![after, limit])
    }

    pub(crate) fn tracks_by_fingerprint(&self, fingerprint: &str) -> Result<Vec<TrackRow>> {
        self.track_rows(select_tracks!("WHERE fingerprint = ? ORDER BY key"), [fingerprint])
    }

    fn track_rows(&self, sql: &str, params: impl Params) -> Result<Vec<TrackRow>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, track_row)?.collect::<rusqlite::Result<_>>()?)
    }

    /// The keys of those ids that are known.
    pub(crate) fn track_keys(&self, ids: &[String]) -> Result<Vec<TrackKey>> {
        let mut select = self.0.prepare_cached("SELECT key FROM tracks WHERE id = ?")?;
        let keys = ids.iter().map(|id| select.query_row([id], |row| row.get(0).map(TrackKey)).optional());
        Ok(keys.filter_map(|key| key.transpose()).collect::<rusqlite::Result<_>>()?)
    }

    /// No less than the number of tracks, and found without counting them.
    pub(crate) fn highest_track_key(&self) -> Result<u32> {
        Ok(self.0.prepare_cached("SELECT ifnull(max(key), 0) FROM tracks")?.query_row([], |row| row.get(0))?)
    }

    pub(crate) fn track_count(&self) -> Result<u32> {
        Ok(self.0.query_row("SELECT count(*) FROM tracks WHERE NOT removed", [], |row| row.get(0))?)
    }

    /// Runs `work` with room in the page cache for the index of this many tracks' ids.
    /// Ids come in no order, so a smaller cache would read and write each page of it many times.
    pub(crate) fn with_cache_for<T>(&mut self, tracks: usize, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        const USUAL_KIB: i64 = 2000;
        const TRACKS_PER_KIB: i64 = 8;

        self.0.pragma_update(None, "cache_size", -USUAL_KIB.max(tracks as i64 / TRACKS_PER_KIB))?;
        let result = work(self);
        self.0.pragma_update(None, "cache_size", -USUAL_KIB)?;
        result
    }

    /// Starts a change to the library, and returns the revision to stamp on its rows.
    pub(crate) fn next_library_revision(&mut self) -> Result<i64> {
        let sql = "UPDATE state SET library_revision = library_revision + 1 RETURNING library_revision";
        Ok(self.0.prepare_cached(sql)?.query_row([], |row| row.get(0))?)
    }

    /// Adds a track under a new key, unless its id is known.
    pub(crate) fn insert_track(&mut self, track: &Track, revision: i64) -> Result<bool> {
        let sql = concat!(
            "INSERT OR IGNORE INTO tracks (",
            described!(),
            ", revision) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        );
        Ok(self.write_track(sql, track, params![revision])? == 1)
    }

    pub(crate) fn update_track(&mut self, row: &TrackRow, revision: i64) -> Result<()> {
        let sql = concat!(
            "UPDATE tracks SET (",
            described!(),
            ", revision, banned, removed)
             = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE key = ?"
        );
        self.write_track(sql, &row.track, params![revision, row.banned, row.removed, row.key.0]).map(drop)
    }

    /// Runs a statement whose parameters are the columns of [`described`], and then `rest`.
    fn write_track(&mut self, sql: &str, track: &Track, rest: &[&dyn ToSql]) -> Result<usize> {
        let Track { id, title, artist, album, genre, year, location, fingerprint, features, sound, content } = track;
        let (features, sound) = (codec::encode_features(features), sound.map(SoundVector::to_bytes));
        let (content, song) = (content.map(|content| content as u8), track.song().map(|song| song.0.cast_signed()));
        let described =
            params![id, title, artist, album, genre, year, location, fingerprint, features, sound, content, song];
        Ok(self.0.prepare_cached(sql)?.execute(params_from_iter(described.iter().chain(rest)))?)
    }
}
