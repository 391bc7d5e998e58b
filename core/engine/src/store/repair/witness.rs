//! What SQL can still tell of a damaged file. Its indexes repeat each row's id, and so know what is missing.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, Params, config::DbConfig, types::FromSql};

/// Any question may go unanswered, and the file is never written to.
pub(super) struct Witness(Option<Connection>);

impl Witness {
    pub(super) fn of(path: &Path) -> Self {
        let open = || -> rusqlite::Result<_> {
            // Only a URI can ask for no locks and no files beside it.
            let bytes = path.as_os_str().as_encoded_bytes().iter();
            let uri = format!("file:{}?immutable=1", bytes.map(|byte| format!("%{byte:02x}")).collect::<String>());
            let store =
                Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?;
            // This tolerates a damaged schema, and a file that is cut short.
            store.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
            Ok(store)
        };
        Self(open().ok())
    }

    /// How many rows a table had, if an index or the table itself is whole enough to say.
    pub(super) fn count(&self, table: &str) -> Option<u64> {
        let indexes =
            self.list::<String>("SELECT name FROM pragma_index_list(?) WHERE NOT partial AND origin <> 'pk'", [table]);
        let count_in =
            |index: &String| self.one::<i64>(&format!("SELECT count(rowid) FROM {table} INDEXED BY {index}"), []);
        // If an index disagrees with the others, it is what is damaged, and the table is not.
        let count = indexes.iter().flatten().filter_map(count_in).min().or_else(|| {
            let is_whole = self.one::<String>(&format!("PRAGMA quick_check({table})"), [])? == "ok";
            self.one(&format!("SELECT count(*) FROM {table} NOT INDEXED"), []).filter(|_| is_whole)
        });
        count.map(i64::cast_unsigned)
    }

    pub(super) fn rowid_of(&self, table: &str, id: &str) -> Option<i64> {
        self.one(&format!("SELECT rowid FROM {table} WHERE id = ?"), [id])
    }

    /// Visits the values of an indexed column, each with its row id, as far as they can be read.
    pub(super) fn each_indexed(&self, table: &str, column: &str, mut visit: impl FnMut(String, i64)) {
        let sql = format!("SELECT {column}, rowid FROM {table} WHERE {column} IS NOT NULL ORDER BY {column}");
        let Some(mut select) = self.0.as_ref().and_then(|store| store.prepare(&sql).ok()) else { return };
        let rows = select.query_map([], |row| row.try_into()).into_iter().flatten();
        rows.flatten().for_each(|(value, rowid)| visit(value, rowid));
    }

    fn one<T: FromSql>(&self, sql: &str, params: impl Params) -> Option<T> {
        self.0.as_ref()?.query_row(sql, params, |row| row.get(0)).ok()
    }

    fn list<T: FromSql>(&self, sql: &str, params: impl Params) -> Option<Vec<T>> {
        self.0.as_ref()?.prepare(sql).ok()?.query_map(params, |row| row.get(0)).ok()?.map(Result::ok).collect()
    }
}
