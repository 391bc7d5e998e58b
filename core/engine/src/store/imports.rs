//! Imported histories, and the rows that an import looks up.

use rusqlite::{OptionalExtension, Row, params, types::FromSqlError};
use serde::{Deserialize, Serialize};
use tactus_types::{Context, Feedback, Moment, Situation, Track, TrackKey, names::Name};

use super::{Db, codec, tracks::TrackRow};
use crate::Result;

/// Begins the id of a row that holds the imported listens of a song that the library lacks.
pub(crate) const PLACEHOLDER: &str = "history:";

/// A listening history that was brought in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PastImport {
    /// The id that [`Engine::undo_import`](crate::Engine::undo_import) takes.
    pub import_id: String,
    /// The kind of file, such as `spotify`.
    pub source: String,
    /// The Unix time of the import.
    pub unix_seconds: i64,
    /// How many of its listens the history holds.
    pub listens: u32,
    /// How many of those are of songs that are not in the library.
    pub unmatched: u32,
}

/// What one record of a play says of it. Another record of the same play may take its place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Account {
    pub id: String,
    pub time: Moment,
    pub feedback: Feedback,
    pub heard_seconds: Option<f32>,
    pub chosen: bool,
}

/// A stored listen, with what tells whether a play in a file is the same.
pub(crate) struct KnownListen {
    pub account: Account,
    pub track: TrackKey,
    pub song: Option<Name>,
    pub import: Option<i64>,
}

/// A listen from a history. Nothing is known of its situation but the time.
pub(crate) struct ImportedListen {
    pub account: Account,
    pub track: TrackKey,
    /// The placeholder that lends it to `track`.
    pub origin: Option<TrackKey>,
    pub weight: f32,
}

impl Account {
    fn context(&self) -> u8 {
        Context::of(&Situation::at(self.time)).index() as u8
    }
}

/// The ends of the range of texts that begin with a prefix. Ids made by imports are ASCII.
fn starting_with(prefix: &str) -> [String; 2] {
    [prefix.into(), format!("{prefix}\u{7f}")]
}

impl Db<'_> {
    pub(crate) fn insert_import(&mut self, id: &str, source: &str, unix_seconds: i64) -> Result<i64> {
        let sql = "INSERT INTO imports (id, source, unix_seconds) VALUES (?, ?, ?) RETURNING number";
        Ok(self.0.query_row(sql, params![id, source, unix_seconds], |row| row.get(0))?)
    }

    /// SQLite copies each page that a statement may have to roll back, so one statement takes many listens.
    pub(crate) fn insert_imported(&mut self, listens: &[ImportedListen], import: i64) -> Result<()> {
        const LISTENS_PER_STATEMENT: usize = 100;

        let Some(first) = listens.first() else { return Ok(()) };
        let situation = codec::encode_situation(&Situation::at(first.account.time));
        for listens in listens.chunks(LISTENS_PER_STATEMENT) {
            let mut insert = self.0.prepare_cached(&format!(
                "INSERT INTO listens (id, unix_seconds, offset_seconds, context, feedback, heard_seconds, chosen, track,
                                      origin, weight, situation, import, teaches) VALUES {}",
                vec!["(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)"; listens.len()].join(", ")
            ))?;
            let mut bound = 0;
            for ImportedListen { account, track, origin, weight } in listens {
                let Account { id, time, feedback, heard_seconds, chosen } = account;
                let (feedback, origin) = (feedback.to_string(), origin.map(|origin| origin.0));
                let (seconds, offset, context) = (time.unix_seconds(), time.offset_seconds(), account.context());
                for value in params![
                    id,
                    seconds,
                    offset,
                    context,
                    feedback,
                    heard_seconds,
                    chosen,
                    track.0,
                    origin,
                    weight,
                    situation,
                    import
                ] {
                    bound += 1;
                    insert.raw_bind_parameter(bound, value)?;
                }
            }
            insert.raw_execute()?;
        }
        Ok(())
    }

    /// The number, id and source of each import.
    pub(crate) fn import_sources(&self) -> Result<Vec<(i64, String, String)>> {
        let mut select = self.0.prepare("SELECT number, id, source FROM imports")?;
        Ok(select.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn import_number(&self, id: &str) -> Result<Option<i64>> {
        Ok(self.0.query_row("SELECT number FROM imports WHERE id = ?", [id], |row| row.get(0)).optional()?)
    }

    /// The imports, oldest first.
    pub(crate) fn past_imports(&self) -> Result<Vec<PastImport>> {
        let mut select = self.0.prepare(
            "SELECT id, source, unix_seconds, ifnull(listens, 0), ifnull(unmatched, 0) FROM imports LEFT JOIN (
                 SELECT import, count(*) AS listens, sum(removed) AS unmatched
                 FROM listens CROSS JOIN tracks ON key = track WHERE import IS NOT NULL GROUP BY import
             ) ON import = number ORDER BY number",
        )?;
        let import = |row: &Row| {
            let (import_id, source, unix_seconds, listens, unmatched) = row.try_into()?;
            Ok(PastImport { import_id, source, unix_seconds, listens, unmatched })
        };
        Ok(select.query_map([], import)?.collect::<rusqlite::Result<_>>()?)
    }

    /// The import that brought the listen which arrived last.
    pub(crate) fn import_of_last_listen(&self) -> Result<Option<String>> {
        let sql = "SELECT id FROM imports WHERE number = (SELECT import FROM listens ORDER BY number DESC LIMIT 1)";
        Ok(self.0.query_row(sql, [], |row| row.get(0)).optional()?)
    }

    /// Deletes an import, its listens, and the placeholders that now have none.
    pub(crate) fn delete_import(&mut self, number: i64) -> Result<()> {
        self.0.execute("DELETE FROM listens WHERE import = ?", [number])?;
        self.0.execute("DELETE FROM imports WHERE number = ?", [number])?;
        self.0.execute(
            "DELETE FROM tracks WHERE id BETWEEN ? AND ? AND removed
             AND NOT EXISTS (SELECT 1 FROM listens WHERE track = key)
             AND NOT EXISTS (SELECT 1 FROM listens WHERE origin = key)",
            starting_with(PLACEHOLDER),
        )?;
        Ok(())
    }

    /// The library's versions of a song.
    pub(crate) fn versions_of(&self, song: Name) -> Result<Vec<TrackRow>> {
        let mut select = self.0.prepare_cached("SELECT key FROM tracks WHERE song = ? AND NOT removed ORDER BY key")?;
        let keys = select.query_map([song.0.cast_signed()], |row| row.get(0))?;
        keys.map(|key| self.track_by_key(TrackKey(key?))).collect()
    }

    /// Visits the title of each track in the library.
    pub(crate) fn for_each_title(&self, mut visit: impl FnMut(TrackKey, &str) -> Result<()>) -> Result<()> {
        let mut select = self.0.prepare("SELECT key, title FROM tracks WHERE title IS NOT NULL AND NOT removed")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            visit(TrackKey(row.get(0)?), row.get_ref(1)?.as_str().map_err(rusqlite::Error::from)?)?;
        }
        Ok(())
    }

    /// The key of a placeholder, which is added outside the library if it is new.
    pub(crate) fn placeholder(&mut self, track: &Track, revision: i64) -> Result<TrackKey> {
        if !self.insert_track(track, revision)? {
            return Ok(self
                .0
                .prepare_cached("SELECT key FROM tracks WHERE id = ?")?
                .query_row([&track.id], |row| row.get(0).map(TrackKey))?);
        }
        let key = self.0.last_insert_rowid();
        self.0.prepare_cached("UPDATE tracks SET removed = 1 WHERE key = ?")?.execute([key])?;
        Ok(TrackKey(key as u32))
    }

    /// Visits the id and weight of each listen whose id has a prefix. An undone one has no weight.
    pub(crate) fn for_each_listen_id(&self, prefix: &str, mut visit: impl FnMut(&str, Option<f32>)) -> Result<()> {
        let mut select = self.0.prepare_cached(
            "SELECT id, weight FROM listens WHERE id BETWEEN ?1 AND ?2
             UNION ALL SELECT id, NULL FROM undone WHERE id BETWEEN ?1 AND ?2",
        )?;
        let mut rows = select.query(starting_with(prefix))?;
        while let Some(row) = rows.next()? {
            visit(row.get_ref(0)?.as_str().map_err(rusqlite::Error::from)?, row.get(1)?);
        }
        Ok(())
    }

    /// Visits the listens between two Unix times, in order of time.
    pub(crate) fn for_each_known_listen(&self, from: i64, to: i64, mut visit: impl FnMut(KnownListen)) -> Result<()> {
        let mut select = self.0.prepare(
            "SELECT listens.id, unix_seconds, offset_seconds, feedback, heard_seconds, chosen, track, song, import
             FROM listens CROSS JOIN tracks ON key = track WHERE unix_seconds BETWEEN ? AND ? ORDER BY unix_seconds",
        )?;
        let known = |row: &Row| {
            let account = Account {
                id: row.get(0)?,
                time: Moment::new(row.get(1)?, row.get(2)?).map_err(FromSqlError::other)?,
                feedback: row.get_ref(3)?.as_str()?.parse().map_err(FromSqlError::other)?,
                heard_seconds: row.get(4)?,
                chosen: row.get(5)?,
            };
            let song = row.get::<_, Option<i64>>(7)?.map(|song| Name(song.cast_unsigned()));
            Ok(KnownListen { account, track: TrackKey(row.get(6)?), song, import: row.get(8)? })
        };
        Ok(select.query_map([from, to], known)?.try_for_each(|listen| listen.map(&mut visit))?)
    }

    /// Gives an imported listen another account of the same play, unless the history already has that one.
    pub(crate) fn replace_account(&mut self, id: &str, account: &Account, import: i64) -> Result<()> {
        let Account { id: new_id, time, feedback, heard_seconds, chosen } = account;
        let sql = "UPDATE OR IGNORE listens
                   SET (id, unix_seconds, offset_seconds, context, feedback, heard_seconds, chosen, import)
                   = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?";
        self.0.prepare_cached(sql)?.execute(params![
            new_id,
            time.unix_seconds(),
            time.offset_seconds(),
            account.context(),
            feedback.to_string(),
            heard_seconds,
            chosen,
            import,
            id,
        ])?;
        Ok(())
    }
}
