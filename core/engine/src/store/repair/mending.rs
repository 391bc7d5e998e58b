//! Making carried rows usable: a value that cannot be read costs that value, and a lost row costs no other.

use std::collections::HashMap;

use rusqlite::{Connection, Row, params, types::FromSqlError};
use tactus_types::{GroupKind, Moment};

use super::{report::Tally, witness::Witness};
use crate::{
    Result,
    store::{
        Db,
        identity::rows::{SELECT_FILED, filed_row},
        listens::{listen_row, mood_row, select_listens},
        readings::{minute_row, sampled_row},
    },
};

/// How one table's rows are checked.
pub(super) struct Rule {
    table: &'static str,
    pub select: &'static str,
    pub decode: fn(&Row) -> rusqlite::Result<()>,
    /// What is given up, in turn, until a row decodes. If it still does not, it is dropped.
    sacrifices: &'static [&'static str],
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        table: "tracks",
        select: SELECT_FILED,
        decode: |row| Ok(filed_row(row)?.row.track.validate().map_err(FromSqlError::other)?),
        // A scanned track that counts as restored is analysed again by the next scan.
        sacrifices: &[
            "heir = NULL, given_tags = 0, content = NULL, year = NULL",
            "features = zeroblob(4), sound = NULL, restored = restored OR fingerprint IS NOT NULL",
        ],
    },
    Rule {
        table: "listens",
        select: select_listens!(""),
        decode: |row| listen_row(row).map(drop),
        sacrifices: &["heard_seconds = NULL, weight = 1", "situation = zeroblob(4)"],
    },
    Rule {
        table: "imports",
        select: "SELECT unix_seconds FROM imports",
        decode: |row| Ok(Moment::new(row.get(0)?, 0).map(drop).map_err(FromSqlError::other)?),
        sacrifices: &["unix_seconds = 0"],
    },
    Rule {
        table: "moods",
        select: "SELECT valence, arousal FROM moods",
        decode: |row| mood_row(row).map(drop),
        sacrifices: &[],
    },
    Rule {
        table: "minutes",
        select: "SELECT * FROM minutes",
        decode: |row| minute_row(row).map(drop),
        sacrifices: &[],
    },
    Rule {
        table: "seconds",
        select: "SELECT band, host FROM seconds",
        decode: |row| sampled_row(row).map(drop),
        sacrifices: &[],
    },
];

pub(super) fn mend_values(new: &Connection, tally: &mut Tally) -> Result<()> {
    for Rule { table, select, decode, sacrifices } in RULES {
        let mut one = new.prepare(&format!("{select} WHERE rowid = ?"))?;
        let mut decodes = |rowid: i64| one.query_row([rowid], decode).is_ok();
        let mut rowids = new.prepare(&format!("SELECT rowid FROM {table} ORDER BY rowid"))?;
        let mut broken: Vec<i64> = rowids.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
        broken.retain(|&rowid| !decodes(rowid));
        for rowid in broken {
            let mut remaining = sacrifices.iter();
            while !decodes(rowid)
                && let Some(sacrifice) = remaining.next()
            {
                new.execute(&format!("UPDATE {table} SET {sacrifice} WHERE rowid = ?"), [rowid])?;
            }
            if decodes(rowid) {
                tally.note_altered(table);
            } else {
                new.execute(&format!("DELETE FROM {table} WHERE rowid = ?"), [rowid])?;
            }
        }
    }
    new.execute("DELETE FROM exclusions WHERE kind < 0 OR kind >= ?", [GroupKind::ALL.len() as u32])?;
    if new.execute("UPDATE state SET adventure = 0.5 WHERE adventure NOT BETWEEN 0 AND 1", [])? > 0 {
        tally.note_altered("state");
    }
    Ok(())
}

/// Gives the listens of a lost track or import a row to belong to, under its old id if an index still has that. The
/// track's history then returns with it. Returns the ids of all lost tracks.
pub(super) fn mend_references(new: &Connection, witness: &Witness) -> Result<Vec<String>> {
    let missing = |table: &str, column: &str| -> Result<HashMap<i64, String>> {
        let (mut has, mut missing) = (new.prepare(&format!("SELECT 1 FROM {table} WHERE rowid = ?"))?, HashMap::new());
        witness.each_indexed(table, column, |value, rowid| {
            missing.extend(has.exists([rowid]).is_ok_and(|has| !has).then_some((rowid, value)));
        });
        Ok(missing)
    };
    let (ids, fingerprints, imports) =
        (missing("tracks", "id")?, missing("tracks", "fingerprint")?, missing("imports", "id")?);
    let mut has_id = new.prepare("SELECT 1 FROM tracks WHERE id = ?")?;
    let mut lost: Vec<_> = ids.values().filter(|id| has_id.exists([id]).is_ok_and(|has| !has)).cloned().collect();
    lost.sort();

    // A track whose own key was damaged gets it back.
    let sql = "INSERT INTO tracks (key, id, fingerprint, features, removed, restored, revision)
               VALUES (?1, ifnull(?2, 'lost-' || hex(randomblob(8))), ?3, zeroblob(4), 1, 1, 0)
               ON CONFLICT DO UPDATE SET key = ?1";
    let unknown =
        keys(new, "SELECT track FROM listens UNION SELECT origin FROM listens EXCEPT SELECT key FROM tracks")?;
    for key in unknown.into_iter().filter(|&key| u32::try_from(key).is_ok()) {
        new.execute(sql, params![key, ids.get(&key), fingerprints.get(&key)])?;
    }
    let sql = "INSERT INTO imports (number, id, source, unix_seconds)
               VALUES (?1, ifnull(?2, 'lost-' || hex(randomblob(8))), 'unknown', 0) ON CONFLICT DO UPDATE SET number = ?1";
    for number in keys(new, "SELECT import FROM listens EXCEPT SELECT number FROM imports")? {
        new.execute(sql, params![number, imports.get(&number)])?;
    }
    new.execute_batch(
        "UPDATE listens SET origin = NULL WHERE origin NOT IN (SELECT key FROM tracks);
         UPDATE tracks SET heir = NULL WHERE heir = key OR heir NOT IN (SELECT key FROM tracks)",
    )?;
    Ok(lost)
}

fn keys(new: &Connection, select: &str) -> Result<Vec<i64>> {
    let mut select = new.prepare(select)?;
    let keys = select.query_map([], |row| row.get::<_, Option<i64>>(0))?.filter_map(|key| key.transpose());
    Ok(keys.collect::<rusqlite::Result<_>>()?)
}

/// Starts the counters afresh, in an epoch that no cache has seen.
pub(super) fn mend_state(db: &mut Db, was_carried: bool) -> Result<()> {
    db.0.execute_batch(
        "UPDATE tracks SET revision = 0;
         UPDATE state SET library_revision = 0, settled_revision = -1, history_revision = 0, backfill_revision = 0",
    )?;
    if !was_carried {
        // A listener who paused learning must not find it running, and their last listen tells.
        db.set_learning_paused(db.last_reported()?.is_some_and(|listen| !listen.learned))?;
    }
    db.begin_epoch_after(was_carried.then(|| db.revisions()).transpose()?.map(|revisions| revisions.epoch))
}
