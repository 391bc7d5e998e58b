//! Carrying the rows of a damaged file into a new store.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, config::DbConfig, params_from_iter, types::Value};

use super::{
    cells::Cell,
    formats::{FORMATS, Format, Table},
    image::Image,
    mending,
    report::{Recovery, Tally},
    witness::Witness,
};
use crate::{
    Error, Result,
    store::{
        Db,
        connection::transact,
        migrations::{self, APPLICATION_ID, LATEST},
    },
};

/// No other program's rows have these shapes.
const TELLING_TABLES: [&str; 2] = ["tracks", "listens"];

/// Tells a damaged store from a file that was named by mistake, which must stay as it is.
pub(super) fn is_ours(image: &Image) -> bool {
    let is_telling = |table: &Table| TELLING_TABLES.contains(&table.name.as_str());
    image.application_id().is_some_and(|id| (id ^ APPLICATION_ID.cast_unsigned()).count_ones() <= 1)
        || image.cells().any(|cell| FORMATS.iter().filter_map(|format| format.table_of(&cell)).any(is_telling))
}

/// Fills a blank database with what can be read of `image`, whose file is kept at `kept_at`.
pub(super) fn salvage(image: &Image, kept_at: &Path, new: &Connection) -> Result<Recovery> {
    let format = format_of(image)?;
    let (witness, mut tally) = (Witness::of(kept_at), Tally::default());
    new.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    new.pragma_update(None, "foreign_keys", false)?;
    migrations::upgrade_to(new, format.version)?;
    transact(new, "BEGIN", || {
        new.execute("DELETE FROM state", [])?;
        for cell in image.cells() {
            if let Some(table) = format.table_of(&cell) {
                let garbled = cell.garbled;
                if carry(table, cell, new, &witness)? && garbled {
                    tally.note_altered(&table.name);
                }
            }
        }
        Ok(())
    })?;
    let has_state = new.execute("INSERT OR IGNORE INTO state (only_row) VALUES (1)", [])? == 0;
    migrations::upgrade(new)?;

    transact(new, "BEGIN", || {
        mending::mend_values(new, &mut tally)?;
        for Table { name, .. } in &format.tables {
            let carried = new.query_row(&format!("SELECT count(*) FROM {name}"), [], |row| row.get::<_, i64>(0))?;
            match name.as_str() {
                "state" => tally.note_rows(name, has_state.into(), Some(1)),
                _ => tally.note_rows(name, carried.cast_unsigned(), witness.count(name)),
            }
        }
        let (lost_tracks, db) = (mending::mend_references(new, &witness)?, &mut Db(new));
        mending::mend_state(db, has_state)?;
        db.settle()?;
        Ok(tally.into_recovery(kept_at, lost_tracks))
    })
}

/// The version whose tables fit the most rows, since the header may be what is damaged.
fn format_of(image: &Image) -> Result<&'static Format> {
    let stated = image.user_version();
    let rank = |format: &&Format| {
        (image.cells().filter(|cell| format.table_of(cell).is_some()).count(), stated == Some(format.version))
    };
    let format = FORMATS.iter().max_by_key(rank).expect("there is a first version");
    // A later release's rows would not fit, and be dropped.
    let is_intact = image.is_sqlite() && image.application_id() == Some(APPLICATION_ID.cast_unsigned());
    match stated.filter(|&found| is_intact && found > LATEST && !migrations::may_be_flipped(found, format.version)) {
        Some(found) => Err(Error::NewerStore { found, supported: LATEST }),
        None => Ok(format),
    }
}

/// Returns whether the row was taken.
fn carry(table: &Table, mut cell: Cell, new: &Connection, witness: &Witness) -> Result<bool> {
    if let Some(rowid) = cell.rowid {
        cell.values[0] = Value::Integer(rowid);
    }
    let columns: Vec<_> = table.columns[..cell.values.len()].iter().map(|column| column.name.as_str()).collect();
    let insert = |verb| {
        let marks = vec!["?"; columns.len()].join(", ");
        let sql = format!("{verb} INTO {} ({}) VALUES ({marks})", table.name, columns.join(", "));
        match new.prepare_cached(&sql)?.execute(params_from_iter(&cell.values)) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => Ok(false),
            inserted => inserted.map(|_| true),
        }
    };
    // Of two rows with one key or id, one is damaged, and the index of ids knows which is not.
    let is_vouched_for = || match columns.iter().position(|&name| name == "id").map(|id| &cell.values[id]) {
        Some(Value::Text(id)) => cell.rowid.is_some() && witness.rowid_of(&table.name, id) == cell.rowid,
        _ => false,
    };
    Ok(insert("INSERT")? || (is_vouched_for() && insert("REPLACE")?))
}
