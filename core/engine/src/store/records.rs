//! Rows that the engine keeps for the parts built on it.

use rusqlite::{OptionalExtension, params};

use super::Db;
use crate::Result;

impl Db<'_> {
    pub(crate) fn record(&self, collection: &str, key: &str) -> Result<Option<Vec<u8>>> {
        let mut select = self.0.prepare_cached("SELECT value FROM records WHERE collection = ? AND key = ?")?;
        Ok(select.query_row([collection, key], |row| row.get(0)).optional()?)
    }

    pub(crate) fn records(&self, collection: &str) -> Result<Vec<(String, Vec<u8>)>> {
        let mut select = self.0.prepare_cached("SELECT key, value FROM records WHERE collection = ? ORDER BY key")?;
        Ok(select.query_map([collection], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn put_record(&mut self, collection: &str, key: &str, value: &[u8]) -> Result<()> {
        self.0
            .prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?, ?)")?
            .execute(params![collection, key, value])?;
        Ok(())
    }

    pub(crate) fn delete_record(&mut self, collection: &str, key: &str) -> Result<()> {
        self.0.prepare_cached("DELETE FROM records WHERE collection = ? AND key = ?")?.execute([collection, key])?;
        Ok(())
    }

    pub(crate) fn delete_records(&mut self, collection: &str) -> Result<()> {
        self.0.execute("DELETE FROM records WHERE collection = ?", [collection])?;
        Ok(())
    }
}
