//! The steps for one file: has it changed, and what becomes of its track?

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tactus_audio::{ANALYSIS_VERSION, Analysis, AudioError, Tags};
use tactus_engine::{Engine, Error, Records, Result};
use tactus_types::Track;

/// A file as its host lists it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    /// The id that its track will have.
    pub id: String,
    /// A path or URI that plays it.
    pub location: Option<String>,
    /// Any text that changes when the file does, such as its size and time.
    pub stamp: String,
    /// Used where the file has no tags of its own.
    pub tags: Tags,
}

/// Whether a file needs analysing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    /// Its track is in the library and up to date.
    Unchanged,
    /// It failed for this cause, and has not changed since.
    Skipped(String),
    /// It is new or changed: analyse it and call [`Scanner::store`].
    Changed,
}

/// What became of an analysed file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// Its track joined the library.
    Added,
    /// Its track was already there, and was brought up to date.
    Updated,
    /// Its audio was known under another id, whose history it now has.
    Moved,
    /// It has no features, for this cause.
    Skipped(String),
}

/// What is remembered of a file, under its id. One that cannot be read only costs a new analysis.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    stamp: String,
    failure: Option<String>,
}

/// What one pass over a folder knows of files that may have moved.
pub(crate) struct Moves<'a> {
    /// Whether the audio of the library's track with this id may no longer be in its file.
    pub has_left: &'a dyn Fn(&str) -> bool,
    /// Fingerprints with no track left to inherit from. Without it, n copies of a file would cost n² look-ups.
    pub settled: &'a mut HashSet<String>,
}

/// The steps of a scan. It holds no state, so any number may be made, on any threads.
///
/// List the files and call [`Self::remove_missing`] first, so that a moved file finds its old track free.
/// Then [`Self::check`] each file, and [`Self::store`] the analysis of those that changed.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    engine: &'a Engine,
}

impl<'a> Scanner<'a> {
    /// A scanner for this engine's library.
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine }
    }

    /// Whether a file needs analysing. It is not opened.
    pub fn check(&self, entry: &Entry) -> Result<Status> {
        Ok(status(entry, self.records().get(&entry.id)?.as_deref(), self.engine.track(&entry.id)?.is_some()))
    }

    /// [`Self::check`] for a whole listing, in two queries.
    pub fn check_all<'e>(&self, entries: impl IntoIterator<Item = &'e Entry>) -> Result<Vec<Status>> {
        let records: HashMap<String, Vec<u8>> = self.records().all()?.into_iter().collect();
        let library: HashSet<String> = self.engine.tracks()?.into_iter().map(|row| row.track.id).collect();
        let check =
            |entry: &Entry| status(entry, records.get(&entry.id).map(Vec::as_slice), library.contains(&entry.id));
        Ok(entries.into_iter().map(check).collect())
    }

    /// Stores a file's analysis, or remembers why it has none.
    pub fn store(&self, entry: &Entry, analysis: std::result::Result<Analysis, AudioError>) -> Result<Outcome> {
        self.store_among(entry, analysis, Moves { has_left: &|_| false, settled: &mut HashSet::new() })
    }

    /// Takes the scanned tracks for whose ids `is_missing` holds out of the library, and returns how many.
    /// Tracks from tables or from the host are never touched. A file that comes back regains its history.
    pub fn remove_missing(&self, mut is_missing: impl FnMut(&str) -> bool) -> Result<usize> {
        let mut scanned: HashSet<String> = self.records().all()?.into_iter().map(|(id, _)| id).collect();
        // A restored backup brings scanned tracks without their records.
        let library = self.engine.tracks()?.into_iter().map(|row| row.track);
        scanned.extend(library.filter(|track| track.fingerprint.is_some()).map(|track| track.id));
        let ids: Vec<String> = scanned.into_iter().filter(|id| is_missing(id)).collect();
        if ids.is_empty() {
            return Ok(0);
        }
        let removed = self.engine.remove_tracks(&ids)?;
        self.records().delete(&ids)?;
        Ok(removed)
    }

    /// [`Self::store`], for a caller that knows more of where files have gone.
    pub(crate) fn store_among(
        &self,
        entry: &Entry,
        analysis: std::result::Result<Analysis, AudioError>,
        moves: Moves,
    ) -> Result<Outcome> {
        let outcome = match analysis {
            // Perhaps only for now, so its track stays and the next scan tries again.
            Err(error @ AudioError::Unreadable(_)) => return Ok(Outcome::Skipped(error.to_string())),
            Err(error) => {
                if self.fingerprint_of(&entry.id)?.is_some() {
                    self.engine.remove_tracks(std::slice::from_ref(&entry.id))?;
                }
                Outcome::Skipped(error.to_string())
            }
            Ok(analysis) => self.add(entry, analysis, moves)?,
        };
        // Written last: if the process dies before this, the file is only analysed again.
        let failure = if let Outcome::Skipped(cause) = &outcome { Some(cause.clone()) } else { None };
        let record = Record { version: ANALYSIS_VERSION, stamp: entry.stamp.clone(), failure };
        self.records().put([(&entry.id, serde_json::to_vec(&record).expect("a record is plain data"))])?;
        Ok(outcome)
    }

    fn add(&self, entry: &Entry, analysis: Analysis, moves: Moves) -> Result<Outcome> {
        let Tags { title, artist, album } = analysis.tags.or(entry.tags.clone());
        let (id, location, fingerprint) = (entry.id.clone(), entry.location.clone(), analysis.fingerprint);
        let track = Track {
            id,
            title,
            artist,
            album,
            location,
            fingerprint: Some(fingerprint.clone()),
            features: analysis.features,
            ..Track::default()
        };
        if let Err(invalid) = track.validate() {
            return Ok(Outcome::Skipped(invalid.to_string()));
        }

        let held = self.fingerprint_of(&track.id)?;
        let mut moved = false;
        if held.as_ref() != Some(&fingerprint) {
            let origin = self.origin(&track.id, &fingerprint, moves)?;
            if origin.as_ref() != Some(&track.id) {
                if origin.is_some() || held.is_some() {
                    self.retire(&track.id, &fingerprint)?;
                }
                moved = origin.map_or(Ok(false), |origin| self.rename(&origin, &track.id))?;
            }
        }
        let added = self.engine.upsert_tracks(&[track])? > 0;
        Ok(if moved {
            Outcome::Moved
        } else if added {
            Outcome::Added
        } else {
            Outcome::Updated
        })
    }

    /// The track that had this audio and has lost its file: the one with this id if possible.
    fn origin(&self, id: &str, fingerprint: &str, moves: Moves) -> Result<Option<String>> {
        if moves.settled.contains(fingerprint) {
            return Ok(None);
        }
        let twins = self.engine.ids_with_fingerprint(fingerprint)?.into_iter();
        let free = twins.filter(|(twin, in_library)| !in_library || (moves.has_left)(twin));
        let origin = free.map(|(twin, _)| twin).min_by_key(|twin| twin != id);
        if origin.is_none() {
            moves.settled.insert(fingerprint.into());
        }
        Ok(origin)
    }

    /// Present if the library has a track with this id that came from an analysis.
    fn fingerprint_of(&self, id: &str) -> Result<Option<String>> {
        Ok(self.engine.track(id)?.and_then(|row| row.track.fingerprint))
    }

    /// Frees an id whose file now holds other audio. The old track keeps its history, in case it turns up.
    fn retire(&self, id: &str, successor: &str) -> Result<()> {
        self.engine.remove_tracks(&[id.to_owned()])?;
        let mut attempts = (1..).map(|attempt| self.rename(id, &format!("replaced-{successor}-{attempt}")));
        attempts.find(|result| !matches!(result, Err(Error::Invalid(_)))).transpose().map(drop)
    }

    /// False if there is no such track, as when another thread took it first.
    fn rename(&self, old_id: &str, new_id: &str) -> Result<bool> {
        match self.engine.change_track_id(old_id, new_id) {
            Err(Error::UnknownTrack(_)) => Ok(false),
            result => result.map(|()| true),
        }
    }

    fn records(&self) -> Records<'a> {
        self.engine.records("scan.files")
    }
}

fn status(entry: &Entry, record: Option<&[u8]>, in_library: bool) -> Status {
    let record = record.and_then(|bytes| serde_json::from_slice::<Record>(bytes).ok());
    match record.filter(|record| record.version == ANALYSIS_VERSION && record.stamp == entry.stamp) {
        Some(Record { failure: Some(cause), .. }) => Status::Skipped(cause),
        Some(_) if in_library => Status::Unchanged,
        _ => Status::Changed,
    }
}
