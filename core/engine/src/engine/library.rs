//! Adding, changing and listing tracks.

use tactus_types::Track;

use super::Engine;
use crate::{
    Error, LibraryTrack, Result,
    store::{Db, tracks::TrackRow},
};

/// The most tracks that a library may hold.
pub const MAX_TRACKS: usize = 1_000_000;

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
                    added += usize::from(upsert(db, track, revision)?);
                }
                check_library_size(db)?;
                Ok(added)
            })
        })
    }

    /// Takes tracks out of the library, and returns how many were in it. A track added again regains its history.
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
            let (row, revision) = (db.library_track(id)?, db.next_library_revision()?);
            db.update_track(&TrackRow { banned, ..row }, revision)
        })
    }

    /// The library, in the order in which it was added.
    pub fn tracks(&self) -> Result<Vec<LibraryTrack>> {
        let rows = self.store.read(|db| db.all_tracks())?;
        Ok(rows.into_iter().filter(|row| !row.removed).map(Into::into).collect())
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

/// Returns whether the track is new to the library.
fn upsert(db: &mut Db, track: &Track, revision: i64) -> Result<bool> {
    if db.insert_track(track, revision)? {
        return Ok(true);
    }
    let old = db.track_by_id(&track.id)?.ok_or(Error::Damaged)?;
    let new = TrackRow { track: merged(&old.track, track), removed: false, ..old };
    if new != old {
        db.update_track(&new, revision)?;
    }
    Ok(old.removed)
}

pub(super) fn merged(old: &Track, new: &Track) -> Track {
    let text = |field: fn(&Track) -> &Option<String>| field(new).as_ref().or(field(old).as_ref()).cloned();
    let other_audio = old.fingerprint.as_ref().zip(new.fingerprint.as_ref()).is_some_and(|(old, new)| old != new);
    Track {
        id: new.id.clone(),
        title: text(|track| &track.title),
        artist: text(|track| &track.artist),
        album: text(|track| &track.album),
        genre: text(|track| &track.genre),
        year: new.year.or(old.year),
        location: text(|track| &track.location),
        fingerprint: text(|track| &track.fingerprint),
        features: if other_audio { new.features } else { new.features.or(&old.features) },
        sound: new.sound.or(old.sound.filter(|_| !other_audio)),
        content: new.content.or(old.content.filter(|_| !other_audio)),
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
