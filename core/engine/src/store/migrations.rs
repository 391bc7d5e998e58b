//! The store's format version, and the steps between versions. A released step is never edited.

use std::collections::BTreeSet;

use rusqlite::{Connection, params};
use tactus_learning::attention;
use tactus_types::{Feedback, Moment, names};

use super::{
    codec,
    connection::{self, transact},
};
use crate::{Error, Result};

/// "Tact", which tells our files from other SQLite databases.
pub(super) const APPLICATION_ID: i32 = 0x5461_6374;
const STEPS: &[Step] = &[
    Step::sql(include_str!("../../migrations/0001_initial.sql")),
    Step { sql: include_str!("../../migrations/0002_listening.sql"), then: name_songs_and_weigh_listens },
];
pub(super) const LATEST: u32 = STEPS.len() as u32;

/// The names and definitions of the tables, indexes and triggers.
pub(super) type Schema = BTreeSet<(String, Option<String>)>;

/// From one version to the next: SQL, then whatever takes Rust, such as reading a packed blob.
struct Step {
    sql: &'static str,
    then: fn(&Connection) -> Result<()>,
}

impl Step {
    const fn sql(sql: &'static str) -> Self {
        Self { sql, then: |_| Ok(()) }
    }
}

/// The file's format version, 0 when it is new. Refuses a foreign or newer file without writing.
pub(super) fn version(connection: &Connection) -> Result<u32> {
    let version = version_within(connection, STEPS);
    if let Err(Error::NewerStore { found, .. }) = version {
        for known in (1..=LATEST).filter(|&known| may_be_flipped(found, known)) {
            if schema(connection)? == schema(&empty_store(known)?)? {
                return Err(Error::Damaged);
            }
        }
    }
    version
}

/// Whether a stated version is one bit from `known`. The very next is believed, since it may have the same tables.
pub(super) fn may_be_flipped(stated: u32, known: u32) -> bool {
    (stated ^ known).is_power_of_two() && stated != known + 1
}

/// A store in memory, as a release of that version would create it.
pub(super) fn empty_store(version: u32) -> Result<Connection> {
    let store = connection::blank()?;
    upgrade_to(&store, version).map(|()| store)
}

pub(super) fn schema(connection: &Connection) -> Result<Schema> {
    let mut select = connection.prepare("SELECT name, sql FROM sqlite_schema")?;
    Ok(select.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

pub(super) fn upgrade_to(connection: &Connection, version: u32) -> Result<()> {
    upgrade_through(connection, &STEPS[..version as usize])
}

/// Brings the file to the newest format, wholly or not at all.
pub(super) fn upgrade(connection: &Connection) -> Result<()> {
    upgrade_to(connection, LATEST)
}

fn version_within(connection: &Connection, steps: &[Step]) -> Result<u32> {
    let (application, found, objects): (i32, i32, u32) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    let (found, supported) = (found.cast_unsigned(), steps.len() as u32);
    match (application, found, objects) {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, ..) if found <= supported => Ok(found),
        (APPLICATION_ID, ..) => Err(Error::NewerStore { found, supported }),
        _ => Err(Error::NotAStore),
    }
}

fn upgrade_through(connection: &Connection, steps: &[Step]) -> Result<()> {
    if version_within(connection, steps)? as usize == steps.len() {
        return Ok(());
    }
    transact(connection, "BEGIN IMMEDIATE", || {
        // Read again under the lock: another process may have upgraded meanwhile.
        for step in &steps[version_within(connection, steps)? as usize..] {
            connection.execute_batch(step.sql)?;
            (step.then)(connection)?;
        }
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(connection.pragma_update(None, "user_version", steps.len() as u32)?)
    })
}

/// A damaged row keeps its defaults, so that it cannot hold up the upgrade of all the others.
fn name_songs_and_weigh_listens(connection: &Connection) -> Result<()> {
    let mut tracks = connection.prepare("SELECT key, artist, title FROM tracks")?;
    let mut name = connection.prepare("UPDATE tracks SET song = ? WHERE key = ?")?;
    let mut rows = tracks.query([])?;
    while let Some(row) = rows.next()? {
        let text = |column| row.get_ref(column).ok()?.as_str().ok();
        if let Some(song) = text(1).zip(text(2)).and_then(|(artist, title)| names::song(artist, title)) {
            name.execute([song.0.cast_signed(), row.get(0)?])?;
        }
    }

    let mut finishes = connection
        .prepare("SELECT number, unix_seconds, offset_seconds, situation FROM listens WHERE feedback = 'finish'")?;
    let mut weigh = connection.prepare("UPDATE listens SET weight = ? WHERE number = ?")?;
    let mut rows = finishes.query([])?;
    while let Some(row) = rows.next()? {
        let situation = || {
            let moment = Moment::new(row.get(1).ok()?, row.get(2).ok()?).ok()?;
            codec::decode_situation(moment, row.get_ref(3).ok()?.as_blob().ok()?).ok()
        };
        if let Some(situation) = situation() {
            weigh.execute(params![attention(Feedback::Finish, false, &situation), row.get::<_, i64>(0)?])?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Step = Step::sql("CREATE TABLE kept (value); INSERT INTO kept VALUES (7)");

    fn version_and_value(connection: &Connection) -> (u32, u32) {
        connection
            .query_row("SELECT user_version, value FROM pragma_user_version, kept", [], |row| row.try_into())
            .unwrap()
    }

    #[test]
    fn an_upgrade_runs_only_the_missing_steps() {
        let connection = Connection::open_in_memory().unwrap();
        upgrade_through(&connection, &[FIRST]).unwrap();
        upgrade_through(&connection, &[FIRST, Step::sql("UPDATE kept SET value = value + 1")]).unwrap();
        assert_eq!(version_and_value(&connection), (2, 8));
    }

    #[test]
    fn a_failed_upgrade_keeps_the_old_rows_and_version() {
        let connection = Connection::open_in_memory().unwrap();
        upgrade_through(&connection, &[FIRST]).unwrap();
        assert!(upgrade_through(&connection, &[FIRST, Step::sql("DELETE FROM kept"), Step::sql("not SQL")]).is_err());
        assert_eq!(version_and_value(&connection), (1, 7));
    }
}
