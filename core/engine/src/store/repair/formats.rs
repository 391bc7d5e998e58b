//! What each version of the store looks like. Its tables are strict, and no two have rows of the same shape.

use std::sync::LazyLock;

use rusqlite::{Connection, Row, types::Value};

use super::cells::Cell;
use crate::{
    Result,
    store::migrations::{self, Schema},
};

/// What was learned is learned again, rather than trusted.
const CACHES: [&str; 1] = ["snapshots"];

/// Every version, from the first, as its migrations make it.
pub(super) static FORMATS: LazyLock<Vec<Format>> =
    LazyLock::new(|| read_formats().expect("the migrations work on an empty store"));

pub(super) struct Format {
    pub version: u32,
    pub schema: Schema,
    /// Those whose rows a repair carries.
    pub tables: Vec<Table>,
}

pub(super) struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    has_rowid: bool,
    /// A row that was written before a column was added lacks it.
    fewest_columns: usize,
}

pub(super) struct Column {
    pub name: String,
    kind: String,
    required: bool,
}

fn read_formats() -> Result<Vec<Format>> {
    let (store, mut formats) = (migrations::empty_store(0)?, Vec::<Format>::new());
    for version in 1..=migrations::LATEST {
        migrations::upgrade_to(&store, version)?;
        let mut select = store.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")?;
        let mut names: Vec<String> = select.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
        names.retain(|name| !CACHES.contains(&name.as_str()));
        let earlier = formats.last().map_or(&[][..], |format| &format.tables);
        let tables = names.into_iter().map(|name| Table::read(&store, name, earlier)).collect::<Result<_>>()?;
        formats.push(Format { version, schema: migrations::schema(&store)?, tables });
    }
    Ok(formats)
}

impl Format {
    pub(super) fn table_of(&self, cell: &Cell) -> Option<&Table> {
        self.tables.iter().find(|table| table.fits(cell))
    }
}

impl Table {
    fn read(store: &Connection, name: String, earlier: &[Self]) -> Result<Self> {
        let column = |row: &Row| Ok(Column { name: row.get(0)?, kind: row.get(1)?, required: row.get(2)? });
        let mut select = store.prepare(r#"SELECT name, type, "notnull" FROM pragma_table_info(?) ORDER BY cid"#)?;
        let columns: Vec<_> = select.query_map([&name], column)?.collect::<rusqlite::Result<_>>()?;
        let has_rowid = store.query_row("SELECT NOT wr FROM pragma_table_list(?)", [&name], |row| row.get(0))?;
        let before = earlier.iter().find(|table| table.name == name).map(|table| table.fewest_columns);
        let fewest_columns = before.unwrap_or(usize::MAX).min(columns.len());
        Ok(Self { name, columns, has_rowid, fewest_columns })
    }

    fn fits(&self, cell: &Cell) -> bool {
        // A table's first column is its row id, which is stored apart and leaves a null in its place.
        let apart = usize::from(self.has_rowid);
        cell.rowid.is_some() == self.has_rowid
            && (self.fewest_columns..=self.columns.len()).contains(&cell.values.len())
            && cell.values[..apart].iter().all(|value| *value == Value::Null)
            && self.columns.iter().zip(&cell.values).skip(apart).all(|(column, value)| column.takes(value))
    }
}

impl Column {
    fn takes(&self, value: &Value) -> bool {
        match value {
            Value::Null => !self.required,
            // A whole real is stored as an integer.
            Value::Integer(_) => self.kind == "INTEGER" || self.kind == "REAL",
            Value::Real(_) => self.kind == "REAL",
            Value::Text(_) => self.kind == "TEXT",
            Value::Blob(_) => self.kind == "BLOB",
        }
    }
}
