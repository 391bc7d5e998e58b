//! Listening histories: dated plays, and the totals that players keep.

pub(crate) mod archive;
mod builder;
pub(crate) mod itunes;
pub(crate) mod json;
mod lengths;
mod record;
pub(crate) mod rockbox;
pub(crate) mod scrobbles;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tactus_types::Feedback;

pub(crate) use self::builder::{Builder, Counts, Names};
use crate::Time;

/// What a history says of taste. It has no place for an address, a device, a path or a user's name.
#[derive(Debug, Clone, PartialEq)]
pub struct History {
    /// The kind of file.
    pub source: Source,
    /// What was heard. Plays and totals name these by index.
    pub songs: Vec<Song>,
    /// The dated plays, in the file's order.
    pub plays: Vec<Play>,
    /// The counts and ratings.
    pub totals: Vec<Total>,
    /// How many records gave neither, by cause.
    pub left_out: BTreeMap<LeftOut, usize>,
    /// The number, from 1, of the first record that could not be read.
    pub first_unreadable: Option<usize>,
}

/// A kind of history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Spotify's extended streaming history, which says why each play ended.
    Spotify,
    /// The history in Spotify's account data, which says how long each play was.
    SpotifyAccount,
    /// Last.fm's scrobbles, or any table of dated plays.
    Lastfm,
    /// ListenBrainz's listens.
    Listenbrainz,
    /// A portable player's `.scrobbler.log`.
    Rockbox,
    /// The library of iTunes or Apple Music.
    Itunes,
    /// A table with play counts, skip counts or ratings.
    Table,
}

impl Source {
    /// Every source.
    pub const ALL: [Self; 7] = [
        Self::Spotify,
        Self::SpotifyAccount,
        Self::Rockbox,
        Self::Lastfm,
        Self::Listenbrainz,
        Self::Itunes,
        Self::Table,
    ];

    /// The name in JSON and in the store.
    pub fn name(self) -> &'static str {
        ["spotify", "spotify_account", "lastfm", "listenbrainz", "rockbox", "itunes", "table"][self as usize]
    }

    /// How much it tells of a play's outcome. Of two records of one play, the more detailed is kept.
    pub fn detail(self) -> u8 {
        match self {
            Self::Spotify => 2,
            Self::SpotifyAccount | Self::Rockbox => 1,
            Self::Lastfm | Self::Listenbrainz | Self::Itunes | Self::Table => 0,
        }
    }
}

/// A recording, as a history names it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Song {
    /// Its id in the library, which only a table can give.
    pub id: Option<String>,
    /// The title, or empty.
    pub title: String,
    /// The artists, or empty.
    pub artist: String,
    /// The album, or empty.
    pub album: String,
    /// The genres.
    pub genre: Option<String>,
    /// The year of its release.
    pub year: Option<u16>,
}

/// One dated play.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Play {
    /// The index of its song.
    pub song: usize,
    /// Its time as the file has it, whether of the start or of the end. It tells the play from the song's others.
    pub stamp: i64,
    /// When it began.
    pub start: Time,
    /// How it ended, unless that waits for [`History::judge_by_length`].
    pub feedback: Option<Feedback>,
    /// How much was heard.
    pub heard_seconds: Option<f32>,
    /// Whether the listener picked the track.
    pub chosen: bool,
}

/// A song's plays or skips so far, or its rating.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Total {
    /// The index of its song.
    pub song: usize,
    /// What is counted.
    pub feedback: Feedback,
    /// How many times; 1 for a rating.
    pub count: u32,
    /// When it last happened.
    pub last: Option<Time>,
}

/// Why a record of a history gave no listen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LeftOut {
    /// The store already has it.
    Known,
    /// The file has it twice.
    Repeated,
    /// It ended for a reason that says nothing of taste, such as logging out.
    NoVerdict,
    /// A track with no play, skip or rating.
    NeverPlayed,
    /// It was heard in a private session.
    Private,
    /// A podcast, an audiobook or a video.
    NotMusic,
    /// It lacks an artist or a title.
    Unnamed,
    /// Its time, its length or its cells could not be read.
    Unreadable,
}

impl LeftOut {
    /// The cause in the listener's words, to follow a number.
    pub fn words(self) -> &'static str {
        match self {
            Self::Known => "already in the history",
            Self::Repeated => "repeated in the file",
            Self::NoVerdict => "stopped for a reason that says nothing of taste",
            Self::NeverPlayed => "never played or rated",
            Self::Private => "from private sessions",
            Self::NotMusic => "podcasts, audiobooks or videos",
            Self::Unnamed => "without an artist or a title",
            Self::Unreadable => "with a time, length or row that cannot be read",
        }
    }
}

impl History {
    /// Counts records that gave no listen.
    pub fn leave_out(&mut self, cause: LeftOut, records: usize) {
        if records > 0 {
            *self.left_out.entry(cause).or_default() += records;
        }
    }
}
