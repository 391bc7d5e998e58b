//! What a restore takes from another store, beyond tracks and listens.

use rusqlite::{Row, params, params_from_iter, types::Value};
use serde::{Deserialize, Serialize};

use super::Db;
use crate::Result;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedImport {
    /// What its listens call it in the backup.
    pub number: i64,
    pub id: String,
    pub source: String,
    pub unix_seconds: i64,
}

impl Db<'_> {
    pub(crate) fn saved_imports(&self) -> Result<Vec<SavedImport>> {
        let import = |row: &Row| {
            let (number, id, source, unix_seconds) = row.try_into()?;
            Ok(SavedImport { number, id, source, unix_seconds })
        };
        let mut select = self.0.prepare("SELECT number, id, source, unix_seconds FROM imports ORDER BY number")?;
        Ok(select.query_map([], import)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Adds an import unless its id is known, and returns its number here.
    pub(crate) fn restore_import(&mut self, import: &SavedImport) -> Result<i64> {
        let sql = "INSERT INTO imports (id, source, unix_seconds) VALUES (?, ?, ?)
                   ON CONFLICT DO UPDATE SET id = id RETURNING number";
        let values = params![import.id, import.source, import.unix_seconds];
        Ok(self.0.prepare_cached(sql)?.query_row(values, |row| row.get(0))?)
    }

    /// Adds what no backup holds from an earlier store of this device: readings, moods, the ids of undone listens, and
    /// the band's pairing and each collection of records unless there is one here.
    pub(crate) fn add_private_rows(&mut self, earlier: &Db) -> Result<()> {
        for table in ["undone", "moods", "minutes", "seconds"] {
            let mut select = earlier.0.prepare(&format!("SELECT * FROM {table}"))?;
            let columns = 0..select.column_count();
            let marks = vec!["?"; columns.len()].join(", ");
            let mut insert = self.0.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({marks})"))?;
            let values =
                |row: &Row| columns.clone().map(|column| row.get(column)).collect::<rusqlite::Result<Vec<Value>>>();
            select.query_map([], values)?.try_for_each(|row| insert.execute(params_from_iter(row?)).map(drop))?;
        }
        self.note_backfill()?;

        let mut collections = earlier.0.prepare("SELECT DISTINCT collection FROM records")?;
        for collection in collections.query_map([], |row| row.get::<_, String>(0))? {
            let collection = collection?;
            if self.records(&collection)?.is_empty() {
                earlier
                    .records(&collection)?
                    .iter()
                    .try_for_each(|(key, value)| self.put_record(&collection, key, value))?;
            }
        }
        let sql = "UPDATE state SET pairing = ifnull(pairing, ?), history_cursor = ifnull(history_cursor, ?)";
        self.0.execute(sql, params![earlier.pairing()?, earlier.history_cursor()?])?;
        Ok(())
    }
}
