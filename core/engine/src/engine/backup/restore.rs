//! Adding a backup to a store.

use std::{
    collections::{HashMap, HashSet},
    io::Read,
};

use serde::Serialize;
use tactus_types::{Moment, TrackKey};

use super::{
    format::SavedSettings,
    reader::{Item, Reader},
};
use crate::{
    Engine, Error, Result,
    engine::{library::check_library_size, preferences::check_adventure},
    store::{Db, archive::SavedImport, identity::Filed, listens::ListenRow},
};

/// What a new store has, and so a setting that the listener has not chosen.
const UNTOUCHED_ADVENTURE: f32 = 0.5;
const MAX_IMPORT_TEXT_BYTES: usize = 256;
/// A backup does not say in advance how many tracks it has, so the page cache is sized for a large library.
const EXPECTED_TRACKS: usize = 200_000;

/// What a restore added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Restored {
    /// Tracks that the library did not have, under any id.
    pub tracks: usize,
    /// Listens that the store did not have.
    pub listens: usize,
}

impl Engine {
    /// Adds a backup to this store, all of it or none. Nothing already here is lost, and no setting chosen here changes.
    ///
    /// History and bans reach the same music under other ids and paths, whether it is added before or after.
    /// The added listens are learned with the coarse context that a backup keeps of them.
    pub fn restore(&self, from: impl Read) -> Result<Restored> {
        let mut reader = Reader::new(from)?;
        self.store.examine()?;
        let add_items = |restoration: &mut Restoration, db: &mut Db| {
            reader.for_each(|item| match item {
                Item::Settings(settings) => add_settings(db, &settings),
                Item::Import(import) => restoration.add_import(db, &import),
                Item::Track(track) => restoration.add_track(db, track.into_filed()?),
                Item::Listen(listen) => restoration.add_listen(db, listen.into_row()?),
            })
        };
        match self.store.write_once(|db| Restoration::run(db, add_items)) {
            Err(Error::Invalid(cause)) => Err(Error::Backup(cause.0)),
            result => result,
        }
    }
}

/// Rows on their way from another store, whose keys and numbers are not this one's.
#[derive(Default)]
pub(super) struct Restoration {
    revision: i64,
    /// From the backup's numbers to this store's.
    tracks: HashMap<TrackKey, TrackKey>,
    imports: HashMap<i64, i64>,
    /// The rows that were here already, and stand for one of the backup's.
    taken: HashSet<TrackKey>,
    /// Rows here, each with its heir's key in the backup.
    loans: Vec<(TrackKey, TrackKey)>,
    listens: usize,
}

impl Restoration {
    pub(super) fn run(db: &mut Db, add_rows: impl FnOnce(&mut Self, &mut Db) -> Result<()>) -> Result<Restored> {
        db.with_cache_for(EXPECTED_TRACKS, |db| {
            let tracks_before = db.track_count()?;
            let mut restoration = Self { revision: db.next_library_revision()?, ..Self::default() };
            add_rows(&mut restoration, db)?;
            restoration.find_heirs(db)?;
            check_library_size(db)?;
            let tracks = db.track_count()?.saturating_sub(tracks_before) as usize;
            Ok(Restored { tracks, listens: restoration.listens })
        })
    }

    pub(super) fn add_import(&mut self, db: &mut Db, import: &SavedImport) -> Result<()> {
        Moment::new(import.unix_seconds, 0)?;
        if [&import.id, &import.source].iter().any(|text| !(1..=MAX_IMPORT_TEXT_BYTES).contains(&text.len())) {
            return Err(Error::invalid(format!(
                "an import's id and source must have 1 to {MAX_IMPORT_TEXT_BYTES} bytes"
            )));
        }
        match self.imports.insert(import.number, db.restore_import(import)?) {
            Some(_) => Err(Error::invalid("two imports have the same number")),
            None => Ok(()),
        }
    }

    pub(super) fn add_track(&mut self, db: &mut Db, saved: Filed) -> Result<()> {
        let (saved_key, heir) = (saved.row.key, saved.heir);
        let (key, is_new) = db.admit_saved(saved, |key| self.taken.contains(&key), self.revision)?;
        self.taken.extend((!is_new).then_some(key));
        self.loans.extend(heir.map(|heir| (key, heir)));
        match self.tracks.insert(saved_key, key) {
            Some(_) => Err(Error::invalid("two tracks have the same key")),
            None => Ok(()),
        }
    }

    pub(super) fn add_listen(&mut self, db: &mut Db, mut listen: ListenRow) -> Result<()> {
        listen.track = self.key_here(listen.track)?;
        if let Some(number) = &mut listen.import {
            *number = *self.imports.get(number).ok_or_else(|| Error::invalid("it names an import that it lacks"))?;
        }
        if db.listen_by_id(&listen.id)?.is_none() && !db.was_undone(&listen.id)? {
            db.insert_listen(&listen)?;
            self.listens += 1;
        }
        Ok(())
    }

    fn find_heirs(&self, db: &mut Db) -> Result<()> {
        for &(key, heir) in &self.loans {
            db.restore_heir(key, self.key_here(heir)?, self.revision)?;
        }
        db.settle()
    }

    fn key_here(&self, saved: TrackKey) -> Result<TrackKey> {
        self.tracks.get(&saved).copied().ok_or_else(|| Error::invalid("it names a track that it lacks"))
    }
}

pub(super) fn add_settings(db: &mut Db, settings: &SavedSettings) -> Result<()> {
    check_adventure(settings.adventure)?;
    if db.adventure()? == UNTOUCHED_ADVENTURE {
        db.set_adventure(settings.adventure)?;
    }
    if settings.learning_paused {
        db.set_learning_paused(true)?;
    }
    settings.exclusions.iter().try_for_each(|group| {
        group.validate()?;
        db.set_excluded(group, true)
    })
}
