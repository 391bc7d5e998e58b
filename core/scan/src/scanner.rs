//! The steps for one file: has it changed, and what becomes of its track?

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tactus_audio::{ANALYSIS_VERSION, Analysis, AudioError, Tags};
use tactus_engine::{AnalysedFile, Arrival, Engine, Error, Records, Result};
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
pub(crate) enum Status {
    /// Its track is in the library and up to date.
    Unchanged,
    /// It failed for this cause, and has not changed since.
    Skipped(String),
    /// It is new or changed: analyse it and call [`Scanner::store`].
    Changed,
}

/// What became of an analysed file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Its track is in the library.
    Stored(Arrival),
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

impl Record {
    fn decode(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }
}

/// What earlier scans left in the store.
pub(crate) struct Known {
    records: HashMap<String, Vec<u8>>,
    /// The library's analysed tracks, each with whether a scan on this device has seen its file.
    tracks: HashMap<String, bool>,
}

impl Known {
    pub(crate) fn status(&self, entry: &Entry) -> Status {
        let record = self.records.get(&entry.id).and_then(|bytes| Record::decode(bytes));
        match record.filter(|record| record.version == ANALYSIS_VERSION && record.stamp == entry.stamp) {
            Some(Record { failure: Some(cause), .. }) => Status::Skipped(cause),
            Some(_) if self.tracks.get(&entry.id) == Some(&true) => Status::Unchanged,
            _ => Status::Changed,
        }
    }

    /// Every file that was scanned, here or before a backup. Tracks from tables or from the host are not among them.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &String> {
        self.tracks.keys().chain(self.records.keys().filter(|id| !self.has_track(id)))
    }

    pub(crate) fn has_track(&self, id: &str) -> bool {
        self.tracks.contains_key(id)
    }
}

/// The steps that a [`Scan`](crate::Scan) takes for each file. It holds no state.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    engine: &'a Engine,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(engine: &'a Engine) -> Self {
        Self { engine }
    }

    pub(crate) fn known(&self) -> Result<Known> {
        let tracks = self.engine.analysed_tracks()?.into_iter().map(|track| (track.id, !track.restored)).collect();
        Ok(Known { records: self.records().all()?.into_iter().collect(), tracks })
    }

    /// Takes files' tracks out of the library. One that comes back has its history.
    pub(crate) fn forget(&self, ids: &[String]) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        self.engine.remove_tracks(ids)?;
        self.records().delete(ids)
    }

    /// Stores a file's analysis, or remembers why it has none. `may_come_from` is that of [`AnalysedFile`].
    pub(crate) fn store(
        &self,
        entry: &Entry,
        analysis: std::result::Result<Analysis, AudioError>,
        may_come_from: &dyn Fn(&str, bool) -> bool,
    ) -> Result<Outcome> {
        let outcome = match analysis {
            // Perhaps only for now, so its track stays and the next scan tries again.
            Err(error @ AudioError::Unreadable(_)) => return Ok(Outcome::Skipped(error.to_string())),
            Err(error) => {
                if self.engine.track(&entry.id)?.is_some_and(|known| known.track.fingerprint.is_some()) {
                    self.engine.remove_tracks(std::slice::from_ref(&entry.id))?;
                }
                Outcome::Skipped(error.to_string())
            }
            Ok(analysis) => self.add(entry, &track_of(entry, analysis), may_come_from)?,
        };
        // Written last: if the process dies before this, the file is only analysed again.
        let failure = if let Outcome::Skipped(cause) = &outcome { Some(cause.clone()) } else { None };
        let record = Record { version: ANALYSIS_VERSION, stamp: entry.stamp.clone(), failure };
        self.records().put([(&entry.id, serde_json::to_vec(&record).expect("a record is plain data"))])?;
        Ok(outcome)
    }

    fn add(&self, entry: &Entry, track: &Track, may_come_from: &dyn Fn(&str, bool) -> bool) -> Result<Outcome> {
        // A newer analysis may hear more of a file than the last did, and so give it another fingerprint.
        let last = self.records().get(&entry.id)?.and_then(|bytes| Record::decode(&bytes));
        let unchanged = last.is_some_and(|last| {
            last.version != ANALYSIS_VERSION && last.stamp == entry.stamp && last.failure.is_none()
        });
        match self.engine.store_analysis(&AnalysedFile { track, unchanged, may_come_from }) {
            Ok(arrival) => Ok(Outcome::Stored(arrival)),
            Err(Error::Invalid(cause)) if track.validate().is_err() => Ok(Outcome::Skipped(cause.to_string())),
            Err(error) => Err(error),
        }
    }

    fn records(&self) -> Records<'a> {
        self.engine.records("scan.files")
    }
}

fn track_of(entry: &Entry, analysis: Analysis) -> Track {
    let Tags { title, artist, album, genre, year, .. } = analysis.tags.or(entry.tags.clone());
    Track {
        id: entry.id.clone(),
        title,
        artist,
        album,
        genre,
        year,
        location: entry.location.clone(),
        fingerprint: Some(analysis.fingerprint),
        features: analysis.features,
        sound: Some(analysis.sound),
        content: Some(analysis.content),
    }
}
