//! Telling whether a store is damaged. It reads the whole file, so it is done only on suspicion or before a backup.

use rusqlite::{Connection, Row, types::ValueRef};

use super::{formats::FORMATS, mending::RULES};
use crate::{
    Error, Result,
    store::{Db, migrations},
};

/// SQLite's words for a failure of the device, which says nothing of the file.
const DEVICE_FAILURES: [&str; 2] = ["disk I/O error", "out of memory"];

/// Fails as damaged unless the schema, every page and every row are as a writer would have left them.
pub(in crate::store) fn examine(store: &Connection) -> Result<()> {
    match is_sound(store) {
        Ok(true) => Ok(()),
        Err(Error::Storage(cause)) if DEVICE_FAILURES.iter().any(|failure| cause.contains(failure)) => {
            Err(Error::Storage(cause))
        }
        Ok(false) | Err(Error::Storage(_)) => Err(Error::Damaged),
        Err(error) => Err(error),
    }
}

fn is_sound(store: &Connection) -> Result<bool> {
    let (version, schema) = (migrations::version(store)?, migrations::schema(store)?);
    let Some(format) = FORMATS.iter().find(|format| format.version == version) else { return Ok(schema.is_empty()) };
    let has_sound_pages = format.schema.is_subset(&schema)
        && store.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? == "ok"
        && !store.prepare("PRAGMA foreign_key_check")?.exists([])?;
    // The decoders know only the present format, so an older one's rows are looked at once it is upgraded.
    if has_sound_pages && version == migrations::LATEST {
        for rule in RULES {
            each_row(store, rule.select, rule.decode)?;
        }
        for table in &format.tables {
            each_row(store, &format!("SELECT * FROM {}", table.name), decode_text)?;
        }
        let db = Db(store);
        db.adventure().and(db.exclusions())?;
    }
    Ok(has_sound_pages)
}

fn each_row(store: &Connection, select: &str, decode: fn(&Row) -> rusqlite::Result<()>) -> Result<()> {
    Ok(store.prepare(select)?.query_map([], decode)?.collect::<rusqlite::Result<()>>()?)
}

fn decode_text(row: &Row) -> rusqlite::Result<()> {
    for column in 0..row.as_ref().column_count() {
        if let text @ ValueRef::Text(_) = row.get_ref(column)? {
            text.as_str()?;
        }
    }
    Ok(())
}

/// Whether a table has a row with this id that its index does not find.
pub(super) fn index_hides(store: &Connection, table: &str, id: &str) -> Result<bool> {
    let found = |how| format!("EXISTS (SELECT 1 FROM {table} {how} WHERE id = ?1)");
    Ok(store.query_row(&format!("SELECT {} > {}", found("NOT INDEXED"), found("")), [id], |row| row.get(0))?)
}
