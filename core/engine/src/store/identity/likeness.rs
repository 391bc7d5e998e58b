//! Telling whether two descriptions are of one recording.

use tactus_types::{
    Feature, Track,
    names::{self, Name},
};

use super::Filed;
use crate::store::imports::PLACEHOLDER;

/// Encoders pad a recording, and tables round its length, by less than this many seconds.
const LENGTH_TOLERANCE: f32 = 2.0;

/// What two descriptions share, weightiest first, so that the greater is the better match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    audio: bool,
    title: bool,
    album: bool,
    length: bool,
    /// A moved folder keeps the ends of its paths, which tells copies apart.
    bytes_of_id: usize,
}

impl Likeness {
    pub(super) fn of(one: &Track, other: &Track) -> Self {
        let ends = one.id.bytes().rev().zip(other.id.bytes().rev());
        Self {
            audio: same_audio(one, other) == Some(true),
            title: same_name(&one.title, &other.title) == Some(true),
            album: same_name(&one.album, &other.album) == Some(true),
            length: same_length(one, other) == Some(true),
            bytes_of_id: ends.take_while(|(one, other)| one == other).count(),
        }
    }
}

/// Whether `track` may hold the history of `absent`, by its audio or by its tags.
pub(super) fn stands_for(track: &Track, absent: &Track) -> bool {
    if same_audio(track, absent) == Some(true) {
        return true;
    }
    if !same_song(track, absent) {
        return false;
    }
    // An artist may have an "Intro" on each album, and a live album's titles are those of the studio's.
    let same_release = same_length(track, absent).or(same_name(&track.album, &absent.album)) != Some(false);
    is_placeholder(absent) || (same_name(&track.title, &absent.title) == Some(true) && same_release)
}

/// Whether `track` is the file of `absent` under a new id, as when a host makes its ids of tags.
pub(super) fn took_the_place_of(track: &Track, absent: &Filed) -> bool {
    let old = &absent.row.track;
    let same_place = !absent.restored && old.location.is_some() && old.location == track.location;
    same_place && same_audio(track, old) != Some(false) && !proved_another(track, old)
}

/// Whether what is known of the audio rules out that `track` is `absent`, however it has been retagged.
pub(super) fn proved_another(track: &Track, absent: &Track) -> bool {
    !is_placeholder(absent) && same_audio(track, absent) != Some(true) && same_length(track, absent) == Some(false)
}

/// Whether two devices gave one id to different tracks, rather than one of them having mended a tag.
pub(super) fn are_strangers(one: &Track, other: &Track) -> bool {
    if let Some(same) = same_audio(one, other) {
        return !same;
    }
    let main_artist = |track: &Track| names::artists(track.artist.as_ref()?).into_iter().next();
    let other_artist = same_name(&main_artist(one), &main_artist(other)) == Some(false);
    let other_title = same_name(&one.title, &other.title) == Some(false) && !same_song(one, other);
    match same_length(one, other) {
        Some(true) => other_title && other_artist,
        Some(false) => other_title || other_artist,
        None => other_title,
    }
}

/// `None`, here and below, when either does not say.
pub(super) fn same_audio(one: &Track, other: &Track) -> Option<bool> {
    Some(one.fingerprint.as_ref()? == other.fingerprint.as_ref()?)
}

fn same_name(one: &Option<String>, other: &Option<String>) -> Option<bool> {
    Some(Name::of(one.as_ref()?) == Name::of(other.as_ref()?))
}

fn same_length(one: &Track, other: &Track) -> Option<bool> {
    let length = |track: &Track| track.features.get(Feature::Duration);
    Some((length(one)? - length(other)?).abs() <= LENGTH_TOLERANCE)
}

fn same_song(one: &Track, other: &Track) -> bool {
    one.song().is_some_and(|song| other.song() == Some(song))
}

/// Imported plays name a song, and no particular recording.
fn is_placeholder(track: &Track) -> bool {
    track.id.starts_with(PLACEHOLDER)
}
