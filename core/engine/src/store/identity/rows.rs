//! The SQL of identity.

use rusqlite::{OptionalExtension, Params, Row, params};
use tactus_types::TrackKey;

use super::{AnalysedTrack, Filed};
use crate::{
    Result,
    store::{
        Db,
        tracks::{select_tracks, track_row},
    },
};

/// Of more copies or namesakes than this, the rest are not compared, so that n of them cannot cost n² comparisons.
const MOST_COMPARED: u32 = 64;

macro_rules! select_filed {
    ($rest:expr) => {
        select_tracks!(", heir, ban_inherited, restored, given_tags", $rest)
    };
}

/// Every row, as [`filed_row`] reads it.
pub(in crate::store) const SELECT_FILED: &str = select_filed!("");

/// Whether `kin` is another track in the library that shares a song, audio or a location with `own`.
macro_rules! are_kin {
    () => {
        "NOT kin.removed AND kin.key <> own.key AND (kin.song = own.song OR kin.fingerprint = own.fingerprint
             OR (kin.location = own.location AND kin.location <> kin.id))"
    };
}

pub(in crate::store) fn filed_row(row: &Row) -> rusqlite::Result<Filed> {
    Ok(Filed {
        row: track_row(row)?,
        heir: row.get::<_, Option<_>>(14)?.map(TrackKey),
        ban_inherited: row.get(15)?,
        restored: row.get(16)?,
        given_tags: row.get(17)?,
    })
}

impl Db<'_> {
    /// The track that holds a row's listens: its heir, or else itself.
    pub(crate) fn holder_of(&self, key: TrackKey) -> Result<TrackKey> {
        let mut select = self.0.prepare_cached("SELECT ifnull(heir, key) FROM tracks WHERE key = ?")?;
        Ok(TrackKey(select.query_row([key.0], |row| row.get(0))?))
    }

    /// Lifting a ban also lifts those that the track inherited.
    pub(crate) fn set_banned(&mut self, key: TrackKey, banned: bool, revision: i64) -> Result<()> {
        let sql = "UPDATE tracks SET banned = ?2, ban_inherited = 0, revision = ?3
                   WHERE key = ?1 OR (heir = ?1 AND banned AND NOT ?2)";
        self.run(sql, params![key.0, banned, revision])
    }

    /// Visits every row, removed ones too, oldest first.
    pub(crate) fn each_filed(&self, mut visit: impl FnMut(Filed) -> Result<()>) -> Result<()> {
        let mut select = self.0.prepare(select_filed!("ORDER BY key"))?;
        select.query_map([], filed_row)?.try_for_each(|filed| visit(filed?))
    }

    pub(crate) fn analysed_tracks(&self) -> Result<Vec<AnalysedTrack>> {
        let mut select = self.0.prepare(
            "SELECT id, restored, EXISTS (SELECT 1 FROM tracks copy
                                          WHERE fingerprint = own.fingerprint AND key <> own.key AND NOT removed)
             FROM tracks own NOT INDEXED WHERE fingerprint IS NOT NULL AND NOT removed",
        )?;
        let track = |row: &Row| Ok(AnalysedTrack { id: row.get(0)?, restored: row.get(1)?, has_copy: row.get(2)? });
        Ok(select.query_map([], track)?.collect::<rusqlite::Result<_>>()?)
    }

    pub(super) fn filed(&self, key: TrackKey) -> Result<Filed> {
        Ok(self.0.prepare_cached(select_filed!("WHERE key = ?"))?.query_row([key.0], filed_row)?)
    }

    pub(super) fn filed_by_id(&self, id: &str) -> Result<Option<Filed>> {
        Ok(self.0.prepare_cached(select_filed!("WHERE id = ?"))?.query_row([id], filed_row).optional()?)
    }

    /// The rows with this audio, removed ones first.
    pub(super) fn copies(&self, fingerprint: &str) -> Result<Vec<Filed>> {
        let sql = select_filed!("WHERE fingerprint = ? ORDER BY removed DESC, key LIMIT ?");
        self.filed_rows(sql, params![fingerprint, MOST_COMPARED])
    }

    pub(super) fn kin_in_library(&self, key: TrackKey) -> Result<Vec<Filed>> {
        let sql = select_filed!(concat!(
            "WHERE key IN (SELECT kin.key FROM tracks own CROSS JOIN tracks kin WHERE own.key = ?1 AND ",
            are_kin!(),
            " ORDER BY kin.fingerprint = own.fingerprint DESC LIMIT ?2)"
        ));
        self.filed_rows(sql, [key.0, MOST_COMPARED])
    }

    fn filed_rows(&self, sql: &str, params: impl Params) -> Result<Vec<Filed>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, filed_row)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Adds a backup's row, whose id must be free, under a new key.
    pub(super) fn insert_restored(&mut self, saved: Filed, revision: i64) -> Result<TrackKey> {
        self.insert_track(&saved.row.track, revision)?;
        let sql = "UPDATE tracks SET restored = 1, banned = ?, removed = ?, given_tags = ?
                   WHERE key = last_insert_rowid()";
        self.run(sql, params![saved.row.banned, saved.row.removed, saved.given_tags])?;
        Ok(TrackKey(self.highest_track_key()?))
    }

    /// Writes all but the heir, which only [`Self::lend`] changes.
    pub(super) fn update_filed(&mut self, filed: &Filed, revision: i64) -> Result<()> {
        self.update_track(&filed.row, revision)?;
        let sql = "UPDATE tracks SET (ban_inherited, restored, given_tags) = (?1, ?2, ?3)
                   WHERE key = ?4 AND (ban_inherited, restored, given_tags) <> (?1, ?2, ?3)";
        self.run(sql, params![filed.ban_inherited, filed.restored, filed.given_tags, filed.row.key.0])
    }

    /// Passes a row's listens to an heir, with those that it holds for others; or with `None` takes its own back.
    pub(super) fn lend(&mut self, key: TrackKey, heir: Option<TrackKey>, revision: i64) -> Result<()> {
        let (key, heir) = (key.0, heir.map(|heir| heir.0));
        match heir {
            Some(heir) => {
                let sql = "UPDATE listens SET track = ?2, origin = ifnull(origin, ?1) WHERE track = ?1 OR origin = ?1";
                self.run(sql, [key, heir])?;
                self.run("UPDATE tracks SET heir = ?, revision = ? WHERE heir = ?", params![heir, revision, key])?;
            }
            None => self.run("UPDATE listens SET track = origin, origin = NULL WHERE origin = ?", [key])?,
        }
        self.run("UPDATE tracks SET heir = ?, revision = ? WHERE key = ?", params![heir, revision, key])
    }

    /// Unless a row was banned itself, it is banned just as long as one whose heir it is.
    pub(super) fn inherit_ban(&mut self, key: TrackKey, revision: i64) -> Result<()> {
        let sql = "UPDATE tracks SET banned = NOT banned, ban_inherited = NOT banned, revision = ?2
                   WHERE key = ?1 AND banned = ban_inherited
                     AND banned <> EXISTS (SELECT 1 FROM tracks WHERE heir = ?1 AND banned AND NOT ban_inherited)";
        self.run(sql, params![key.0, revision])
    }

    /// The revision up to which heirs have been found, if the library has changed since.
    pub(super) fn unsettled_since(&self) -> Result<Option<i64>> {
        let sql = "SELECT settled_revision FROM state WHERE settled_revision <> library_revision";
        Ok(self.0.prepare_cached(sql)?.query_row([], |row| row.get(0)).optional()?)
    }

    pub(super) fn mark_settled(&mut self) -> Result<()> {
        self.run("UPDATE state SET settled_revision = library_revision", [])
    }

    /// The rows whose heir may differ because of changes after a revision. Those that have come back are first, so
    /// that no row is named an heir while it still has one.
    pub(super) fn keys_in_doubt(&self, after: i64) -> Result<Vec<TrackKey>> {
        let any = "SELECT 1 FROM tracks WHERE removed OR restored OR heir IS NOT NULL";
        if !self.0.prepare_cached(any)?.exists([])? {
            return Ok(Vec::new());
        }
        let mut select = self.0.prepare_cached(concat!(
            "WITH changed AS MATERIALIZED (SELECT key, song, fingerprint, location FROM tracks WHERE revision > ?),
             near AS (SELECT key FROM changed
                UNION SELECT tracks.key FROM changed CROSS JOIN tracks ON heir = changed.key
                UNION SELECT key FROM (SELECT DISTINCT song FROM changed) CROSS JOIN tracks USING (song)
                UNION SELECT key FROM (SELECT DISTINCT fingerprint FROM changed) CROSS JOIN tracks USING (fingerprint)
                UNION SELECT key FROM (SELECT DISTINCT location FROM changed) CROSS JOIN tracks USING (location)
                      WHERE tracks.location <> id)
             SELECT key FROM near CROSS JOIN tracks own USING (key)
             WHERE heir IS NOT NULL OR ((removed OR restored) AND EXISTS (SELECT 1 FROM tracks kin WHERE ",
            are_kin!(),
            " AND (own.removed OR NOT kin.restored)))
             ORDER BY removed OR heir IS NULL, key"
        ))?;
        Ok(select.query_map([after], |row| row.get(0).map(TrackKey))?.collect::<rusqlite::Result<_>>()?)
    }

    fn run(&mut self, sql: &str, params: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }
}
