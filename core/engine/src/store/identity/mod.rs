//! The one owner of a track's identity: which row a description belongs to, and which track holds a row's history.
//!
//! A listen or a ban stays with the row that it was recorded on. While that row is out of the library, it lends them to
//! its *heir*: the track in the library that is most surely the same recording. Heirs are found again at the end of
//! every write that changed a track, from the rows as they then stand. So a better claim, or the row's own return,
//! takes the loan back, and the order in which files, tags, fingerprints and backups arrive makes no difference.

mod admission;
mod description;
mod heirs;
mod likeness;
pub(super) mod rows;

use tactus_types::TrackKey;

use super::tracks::TrackRow;

/// What became of a track's description.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Arrival {
    /// The track joined the library.
    Added,
    /// It was already there.
    Updated,
    /// Its audio was known under this other id, whose row it now has.
    Moved(String),
}

/// A track in the library whose audio has been heard.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AnalysedTrack {
    /// Its id.
    pub id: String,
    /// Whether only a backup has told of it, so that its file may be on another device.
    pub restored: bool,
    /// Whether another track in the library has the same audio.
    pub has_copy: bool,
}

/// A track's row with the columns that only its identity needs; `migrations/0002_listening.sql` describes them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Filed {
    pub row: TrackRow,
    pub heir: Option<TrackKey>,
    pub ban_inherited: bool,
    pub restored: bool,
    pub given_tags: u8,
}

impl Filed {
    /// Whether the listener banned this very row.
    pub(crate) fn banned_itself(&self) -> bool {
        self.row.banned && !self.ban_inherited
    }
}
