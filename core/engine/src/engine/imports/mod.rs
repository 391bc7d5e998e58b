//! Bringing in listening histories, and taking them out again.

mod matching;
mod plays;
pub(crate) mod tables;
mod totals;

use std::{
    collections::BTreeMap,
    io::{Read, Seek},
};

use serde::{Deserialize, Serialize};
use tactus_import::{Clock, Contents, History, LeftOut, Source};
use tactus_types::Feedback;

use self::matching::Matches;
use super::Engine;
use crate::{
    Error, PastImport, Result,
    store::{
        Db,
        imports::{Account, ImportedListen},
    },
};

/// The records that hold, under each import's id, the accounts of plays that it replaced with better ones.
const REPLACED: &str = "imports/replaced";

/// What came of a listening history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ImportedHistory {
    /// The id that [`Engine::undo_import`] takes. There is none if the store had everything already.
    pub import_id: Option<String>,
    /// The kind of file.
    pub source: Source,
    /// The listens that were stored: one for each play, count or rating.
    pub imported: usize,
    /// How many of those are of songs that are not in the library. They pass to the songs when those arrive.
    pub unmatched: usize,
    /// How many of those took the place of another service's record of the same play, which said less.
    pub replaced: usize,
    /// The records that were left out.
    pub skipped: usize,
    /// Those records by cause.
    pub left_out: BTreeMap<LeftOut, usize>,
    /// Whether any dated play that was stored is a skip, so that predictions can be scored on this history.
    pub has_skips: bool,
}

/// A listen that the store lacks.
struct Fresh {
    /// The index of its song in the history.
    song: usize,
    account: Account,
    weight: f32,
    replaces: Option<Box<Replaced>>,
}

/// A poorer account of a play, kept so that undoing the import of the better one brings it back.
#[derive(Serialize, Deserialize)]
struct Replaced {
    account: Account,
    import_id: String,
    by: String,
}

/// Records that gave no listen, by cause.
#[derive(Default)]
struct Tally(BTreeMap<LeftOut, usize>);

impl Tally {
    fn count(&mut self, cause: LeftOut) {
        *self.0.entry(cause).or_default() += 1;
    }
}

impl Engine {
    /// Reads a listening history of any known kind, and [adds it](Self::add_history).
    ///
    /// Of a track table it takes only the counts and ratings. Bytes in memory go in a [`std::io::Cursor`].
    pub fn import_history(&self, file: impl Read + Seek, clock: &Clock) -> Result<ImportedHistory> {
        let history = match tactus_import::read(file).map_err(|error| Error::Import(error.to_string()))? {
            Contents::History(history) => Some(history),
            Contents::Table(table) => table.history,
        };
        let no_history =
            || Error::Import("the table has no times of plays, play counts, skip counts or ratings".into());
        self.add_history(history.ok_or_else(no_history)?, clock)
    }

    /// Stores what is new in a history, all or none. It teaches even while learning is paused, since it was asked for.
    ///
    /// Fails if nothing in the history could be used.
    pub fn add_history(&self, mut history: History, clock: &Clock) -> Result<ImportedHistory> {
        let records = history.plays.len() + history.totals.len();
        let imported = self.store.write(|db| db.with_cache_for(records, |db| add(db, &mut history, clock)))?;
        self.learn_if_loaded(clock.now());
        Ok(imported)
    }

    /// The histories that were imported, oldest first.
    pub fn imports(&self) -> Result<Vec<PastImport>> {
        self.store.read(|db| db.past_imports())
    }

    /// The id of the import that brought the listen which arrived last, if an import did.
    pub fn import_reported_last(&self) -> Result<Option<String>> {
        self.store.read(|db| db.import_of_last_listen())
    }

    /// Deletes and unlearns all that an import brought. Its file can then be imported again.
    pub fn undo_import(&self, import_id: &str) -> Result<()> {
        self.store.write(|db| {
            let number = db.import_number(import_id)?.ok_or_else(|| Error::UnknownImport(import_id.into()))?;
            restore_replaced(db, import_id)?;
            db.delete_import(number)
        })?;
        self.purge_if(true);
        Ok(())
    }
}

fn add(db: &mut Db, history: &mut History, clock: &Clock) -> Result<ImportedHistory> {
    let mut matches = Matches::find(db, &history.songs)?;
    history.judge_by_length(&matches.lengths());
    let mut left_out = Tally(history.left_out.clone());
    let mut fresh = plays::fresh(db, history, &matches, clock, &mut left_out)?;
    let has_skips = fresh.iter().any(|play| play.account.feedback == Feedback::Skip);
    fresh.extend(totals::fresh(db, history, &matches, clock, &mut left_out)?);
    if fresh.is_empty() && !left_out.0.contains_key(&LeftOut::Known) {
        return Err(nothing_usable(&left_out));
    }
    let mut imported = ImportedHistory {
        import_id: None,
        source: history.source,
        imported: fresh.len(),
        unmatched: fresh.iter().filter(|listen| !matches.is_in_library(listen.song)).count(),
        replaced: fresh.iter().filter(|listen| listen.replaces.is_some()).count(),
        skipped: left_out.0.values().sum(),
        left_out: left_out.0,
        has_skips,
    };
    if !fresh.is_empty() {
        imported.import_id = Some(store_listens(db, history, &mut matches, fresh, clock)?);
    }
    Ok(imported)
}

fn nothing_usable(left_out: &Tally) -> Error {
    let causes: Vec<_> = left_out.0.iter().map(|(cause, records)| format!("{records} {}", cause.words())).collect();
    Error::Import(match causes.is_empty() {
        true => "the history is empty".into(),
        false => format!("the history has no usable record: {}", causes.join(", ")),
    })
}

/// Returns the new import's id.
fn store_listens(
    db: &mut Db,
    history: &History,
    matches: &mut Matches,
    mut fresh: Vec<Fresh>,
    clock: &Clock,
) -> Result<String> {
    let import_id = db.new_feedback_id()?;
    let import = db.insert_import(&import_id, history.source.name(), clock.now().unix_seconds())?;
    // In this order a listen seldom lands before another, which would outdate what was learned once more.
    fresh.sort_by_key(|listen| listen.account.time.unix_seconds());
    let (mut added, mut replaced) = (Vec::with_capacity(fresh.len()), Vec::new());
    for Fresh { song, account, weight, replaces } in fresh {
        if let Some(poorer) = replaces {
            db.replace_account(&poorer.account.id, &account, import)?;
            replaced.push(poorer);
            continue;
        }
        let (track, origin) = matches.track_for(db, song, &history.songs[song])?;
        added.push(ImportedListen { account, track, origin, weight });
    }
    db.insert_imported(&added, import)?;
    if !replaced.is_empty() {
        db.put_record(REPLACED, &import_id, &serde_json::to_vec(&replaced).map_err(std::io::Error::from)?)?;
    }
    Ok(import_id)
}

/// Hands back to the imports that remain the plays whose accounts this one replaced.
fn restore_replaced(db: &mut Db, import_id: &str) -> Result<()> {
    let Some(record) = db.record(REPLACED, import_id)? else { return Ok(()) };
    let imports = db.import_sources()?;
    for Replaced { account, import_id, by } in serde_json::from_slice::<Vec<_>>(&record).unwrap_or_default() {
        if let Some((number, ..)) = imports.iter().find(|(_, id, _)| *id == import_id) {
            db.replace_account(&by, &account, *number)?;
        }
    }
    db.delete_record(REPLACED, import_id)
}
