//! The list of imported histories, as backups carry it.

use rusqlite::{Row, params};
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
}
