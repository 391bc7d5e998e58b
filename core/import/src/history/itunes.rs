//! The XML library of iTunes and Apple Music. Its paths name the user, and are not read.

use std::{
    collections::BTreeMap,
    io::{BufReader, Read},
    time::{SystemTime, UNIX_EPOCH},
};

use serde::Deserialize;
use tactus_types::Stars;

use super::{Builder, Counts, History, LeftOut, Names, Source};
use crate::{ReadError, Time, text};

/// A track takes under 2 KB.
const MAX_LIBRARY_BYTES: u64 = 512 << 20;
const LOVED_STARS: u8 = 5;
const POINTS_PER_STAR: u32 = 20;

#[derive(Deserialize)]
struct Library {
    #[serde(rename = "Tracks")]
    tracks: BTreeMap<String, Item>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Item {
    name: String,
    artist: String,
    #[serde(rename = "Album Artist")]
    album_artist: String,
    album: String,
    genre: Option<String>,
    year: i64,
    #[serde(rename = "Play Count")]
    plays: i64,
    #[serde(rename = "Play Date UTC")]
    last_played: Option<plist::Date>,
    #[serde(rename = "Skip Count")]
    skips: i64,
    #[serde(rename = "Skip Date")]
    last_skipped: Option<plist::Date>,
    rating: i64,
    /// The rating is the album's, not the listener's word on this track.
    #[serde(rename = "Rating Computed")]
    rating_computed: bool,
    loved: bool,
    favorited: bool,
    disliked: bool,
    podcast: bool,
    audiobook: bool,
    movie: bool,
    #[serde(rename = "TV Show")]
    tv_show: bool,
}

pub(crate) fn starts_like_xml(opening: &str) -> bool {
    ["<?xml", "<!DOCTYPE", "<plist"].iter().any(|start| opening.trim_start().starts_with(start))
}

pub(crate) fn read(file: impl Read) -> Result<History, ReadError> {
    let mut file = file.take(MAX_LIBRARY_BYTES + 1);
    let library = plist::from_reader_xml::<_, Library>(BufReader::new(text::utf8(&mut file)));
    text::check_size(MAX_LIBRARY_BYTES + 1 - file.limit(), MAX_LIBRARY_BYTES)?;
    let library = library.map_err(|_| {
        ReadError::Malformed(
            "the XML is cut short, damaged, or not the library of iTunes or Apple Music; export other players' tracks \
             as text or CSV"
                .into(),
        )
    })?;
    let mut history = Builder::new(Source::Itunes);
    for item in library.tracks.into_values() {
        match item.podcast || item.audiobook || item.movie || item.tv_show {
            true => history.leave_out(LeftOut::NotMusic)?,
            false => history.counts(item.names(), item.counts())?,
        }
    }
    Ok(history.finish())
}

impl Item {
    fn names(&self) -> Names<'_> {
        Names {
            id: None,
            title: &self.name,
            artist: if self.artist.is_empty() { &self.album_artist } else { &self.artist },
            album: &self.album,
            genre: self.genre.as_deref(),
            year: self.year.try_into().ok(),
        }
    }

    fn counts(&self) -> Counts {
        let count = |number: i64| u32::try_from(number).ok().filter(|&count| count <= Counts::MOST).unwrap_or(0);
        let stars = u8::try_from(count(self.rating).div_ceil(POINTS_PER_STAR)).ok().filter(|_| !self.rating_computed);
        let loved = (self.loved || self.favorited).then_some(LOVED_STARS);
        Counts {
            plays: count(self.plays),
            skips: Some(count(self.skips)),
            rating: stars
                .into_iter()
                .chain(loved)
                .chain(self.disliked.then_some(1))
                .find_map(|stars| Stars::try_from(stars).ok()),
            last_played: self.last_played.and_then(time),
            last_skipped: self.last_skipped.and_then(time),
        }
    }
}

fn time(date: plist::Date) -> Option<Time> {
    Some(Time::utc(SystemTime::from(date).duration_since(UNIX_EPOCH).ok()?.as_secs().try_into().ok()?))
}
