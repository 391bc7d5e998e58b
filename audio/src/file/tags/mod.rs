//! What a file says of itself, from every kind of tag that it holds.

mod block;
mod code_page;
mod sources;

use tactus_types::Content;

pub(super) use sources::read;

/// What a file says of itself. Several artists or genres stand in one text, joined with "; ".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tags {
    /// The title.
    pub title: Option<String>,
    /// The track's artists, or else the album's.
    pub artist: Option<String>,
    /// The album.
    pub album: Option<String>,
    /// The genres.
    pub genre: Option<String>,
    /// The year of its date, or else of its original release.
    pub year: Option<u16>,
    /// What it is, where a mark made for the purpose says so, such as iTunes's for a podcast.
    pub marked_as: Option<Content>,
}

impl Tags {
    /// These tags, with absent ones taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            title: self.title.or(other.title),
            artist: self.artist.or(other.artist),
            album: self.album.or(other.album),
            genre: self.genre.or(other.genre),
            year: self.year.or(other.year),
            marked_as: self.marked_as.or(other.marked_as),
        }
    }
}
