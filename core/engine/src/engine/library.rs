//! Adding, changing and listing tracks.

use tactus_types::Track;

use super::Engine;
use crate::{
    AnalysedTrack, Arrival, Error, LibraryTrack, Result,
    store::{Db, tracks::TrackRow},
};

/// The most tracks that a library may hold.
pub const MAX_TRACKS: usize = 1_000_000;
/// How many tracks [`Engine::iter_tracks`] holds at a time.
const PAGE: u32 = 1024;

/// What a scan found in one file.
pub struct AnalysedFile<'a> {
    /// Its track, with a fingerprint. A tag that the file once had and now lacks is deleted.
    pub track: &'a Track,
    /// Whether the file is as it was at its last analysis. Then it is the same track, whatever its fingerprint.
    pub unchanged: bool,
    /// Whether the file may have moved here from another id with the same audio, given if that id is in the library.
    pub may_come_from: &'a dyn Fn(&str, bool) -> bool,
}

impl Engine {
    /// Adds tracks, and updates those whose ids are known; all of them or none. Returns how many were new.
    ///
    /// What an update leaves absent keeps its old value, so titles and features may come from different sources.
    pub fn upsert_tracks(&self, tracks: &[Track]) -> Result<usize> {
        check_size(tracks.len())?;
        tracks.iter().try_for_each(Track::validate)?;
        self.store.write(|db| {
            db.with_cache_for(tracks.len(), |db| {
                let revision = db.next_library_revision()?;
                let mut added = 0;
                for track in tracks {
                    added += usize::from(db.admit_given(track, revision)? == Arrival::Added);
                }
                check_library_size(db)?;
                Ok(added)
            })
        })
    }

    /// Stores a file's analysis. History follows the audio, so a file that moved keeps it, and other audio does not.
    pub fn store_analysis(&self, file: &AnalysedFile) -> Result<Arrival> {
        file.track.validate()?;
        self.store.write(|db| {
            let revision = db.next_library_revision()?;
            let arrival = db.admit_analysed(file.track, file.unchanged, file.may_come_from, revision)?;
            check_library_size(db).map(|()| arrival)
        })
    }

    /// Takes tracks out of the library, and returns how many were in it. A track added again regains its history.
    /// Until then, its listens and its ban count for any other track that is the same recording.
    pub fn remove_tracks(&self, ids: &[String]) -> Result<usize> {
        self.store.write(|db| {
            let revision = db.next_library_revision()?;
            let mut removed = 0;
            for id in ids {
                if let Some(row) = db.track_by_id(id)?.filter(|row| !row.removed) {
                    db.update_track(&TrackRow { removed: true, ..row }, revision)?;
                    removed += 1;
                }
            }
            Ok(removed)
        })
    }

    /// Gives a track, removed or not, an id that no other has had. Its history follows it.
    pub fn change_track_id(&self, old_id: &str, new_id: &str) -> Result<()> {
        self.store.write(|db| {
            let mut row = db.track_by_id(old_id)?.ok_or_else(|| Error::UnknownTrack(old_id.into()))?;
            if db.track_by_id(new_id)?.is_some_and(|other| other.key != row.key) {
                return Err(Error::invalid(format!("another track has the id {new_id:?}")));
            }
            row.track.id = new_id.into();
            row.track.validate()?;
            let revision = db.next_library_revision()?;
            db.update_track(&row, revision)
        })
    }

    /// Bans a track from being picked, or lifts the ban.
    pub fn set_banned(&self, id: &str, banned: bool) -> Result<()> {
        self.store.write(|db| {
            let (key, revision) = (db.library_track(id)?.key, db.next_library_revision()?);
            db.set_banned(key, banned, revision)
        })
    }

    /// The library, in the order in which it was added.
    pub fn tracks(&self) -> Result<Vec<LibraryTrack>> {
        let rows = self.store.read(|db| db.library_after(None, u32::MAX))?;
        Ok(rows.into_iter().map(Into::into).collect())
    }

    /// [`Self::tracks`], read a few at a time, so that it may show changes that are made meanwhile. An error ends it.
    pub fn iter_tracks(&self) -> impl Iterator<Item = Result<LibraryTrack>> {
        let page_after = |key| self.store.read(|db| db.library_after(key, PAGE));
        let (mut page, mut last, mut failed) = (Vec::new().into_iter(), None, false);
        std::iter::from_fn(move || {
            if page.len() == 0 && !failed {
                match page_after(last) {
                    Ok(rows) => page = rows.into_iter(),
                    Err(error) => {
                        failed = true;
                        return Some(Err(error));
                    }
                }
            }
            let row = page.next()?;
            last = Some(row.key);
            Some(Ok(row.into()))
        })
    }

    /// The library's tracks that have a fingerprint.
    pub fn analysed_tracks(&self) -> Result<Vec<AnalysedTrack>> {
        self.store.read(|db| db.analysed_tracks())
    }

    /// The library's track with this id.
    pub fn track(&self, id: &str) -> Result<Option<LibraryTrack>> {
        Ok(self.store.read(|db| db.track_by_id(id))?.filter(|row| !row.removed).map(Into::into))
    }

    /// The ids of the tracks with this audio, each with whether it is still in the library.
    pub fn ids_with_fingerprint(&self, fingerprint: &str) -> Result<Vec<(String, bool)>> {
        let rows = self.store.read(|db| db.tracks_by_fingerprint(fingerprint))?;
        Ok(rows.into_iter().map(|row| (row.track.id, !row.removed)).collect())
    }
}

pub(super) fn check_library_size(db: &Db) -> Result<()> {
    if db.highest_track_key()? as usize > MAX_TRACKS { check_size(db.track_count()? as usize) } else { Ok(()) }
}

fn check_size(tracks: usize) -> Result<()> {
    if tracks > MAX_TRACKS {
        return Err(Error::invalid(format!("a library may hold at most {MAX_TRACKS} tracks")));
    }
    Ok(())
}
