//! Collecting a history within limits, with each song's names kept once.

use std::collections::HashMap;

use tactus_types::{Feedback, Stars, Track};

use super::{History, LeftOut, Play, Song, Source, Total};
use crate::{ReadError, Time, text};

/// Fifty years of a hundred plays a day.
const MAX_RECORDS: usize = 2_000_000;
const MAX_SONGS: usize = 500_000;
const MAX_NAME_BYTES: usize = 64 << 20;

/// What a record calls its song.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Names<'a> {
    pub id: Option<&'a str>,
    pub title: &'a str,
    pub artist: &'a str,
    pub album: &'a str,
    pub genre: Option<&'a str>,
    pub year: Option<u16>,
}

/// What a player has counted for one track.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Counts {
    pub plays: u32,
    /// Absent if the player does not count skips.
    pub skips: Option<u32>,
    pub rating: Option<Stars>,
    pub last_played: Option<Time>,
    pub last_skipped: Option<Time>,
}

impl Counts {
    /// A higher count is not one listener's: it is a year of one song, day and night.
    pub(crate) const MOST: u32 = 100_000;
}

pub(crate) struct Builder {
    history: History,
    indexes: HashMap<String, usize>,
    /// The key being looked up, kept to save an allocation for each record.
    key: String,
    name_bytes: usize,
    records: usize,
    /// Where in the totals each song's plays without a date are counted.
    undated: HashMap<(usize, Feedback), usize>,
}

impl Builder {
    pub(crate) fn new(source: Source) -> Self {
        let (songs, plays, totals, left_out, first_unreadable) = Default::default();
        let (indexes, key, name_bytes, records, undated) = Default::default();
        Self {
            history: History { source, songs, plays, totals, left_out, first_unreadable },
            indexes,
            key,
            name_bytes,
            records,
            undated,
        }
    }

    pub(crate) fn finish(self) -> History {
        self.history
    }

    pub(crate) fn leave_out(&mut self, cause: LeftOut) -> Result<(), ReadError> {
        if cause == LeftOut::Unreadable {
            self.history.first_unreadable.get_or_insert(self.records + 1);
        }
        self.history.leave_out(cause, 1);
        self.count_record()
    }

    /// Adds a play of the named song, whatever index it holds. Plays from a clock that was never set become a total.
    pub(crate) fn play(&mut self, names: Names, play: Play) -> Result<(), ReadError> {
        let Some(song) = self.song(names)? else { return Ok(()) };
        if play.start.is_set() {
            self.history.plays.push(Play { song, ..play });
            return Ok(());
        }
        let (totals, feedback) = (&mut self.history.totals, play.feedback.unwrap_or(Feedback::Played));
        let index = *self.undated.entry((song, feedback)).or_insert_with(|| {
            totals.push(Total { song, feedback, count: 0, last: None });
            totals.len() - 1
        });
        totals[index].count += 1;
        Ok(())
    }

    pub(crate) fn counts(&mut self, names: Names, counts: Counts) -> Result<(), ReadError> {
        let Counts { plays, skips, rating, last_played, last_skipped } = counts;
        if plays == 0 && skips.unwrap_or(0) == 0 && rating.is_none() {
            return self.leave_out(LeftOut::NeverPlayed);
        }
        let Some(song) = self.song(names)? else { return Ok(()) };
        let played = if skips.is_some() { Feedback::Finish } else { Feedback::Played };
        let totals = [
            Some(Total { song, feedback: played, count: plays, last: last_played }),
            skips.map(|count| Total { song, feedback: Feedback::Skip, count, last: last_skipped }),
            rating.map(|stars| Total { song, feedback: Feedback::Rating(stars), count: 1, last: last_played }),
        ];
        self.history.totals.extend(totals.into_iter().flatten().filter(|total| total.count > 0));
        Ok(())
    }

    /// The index of a record's song, or `None` if the record was left out for its names.
    fn song(&mut self, names: Names) -> Result<Option<usize>, ReadError> {
        let texts = [names.title, names.artist, names.album, names.id.unwrap_or_default()].map(text::unpadded);
        let [title, artist, album, id] = texts;
        if id.is_empty() && (title.is_empty() || artist.is_empty()) {
            return self.leave_out(LeftOut::Unnamed).map(|()| None);
        }
        if texts.into_iter().chain(names.genre).any(|text| text.len() > Track::MAX_TEXT_BYTES) {
            return self.leave_out(LeftOut::Unreadable).map(|()| None);
        }
        self.count_record()?;
        self.key.clear();
        self.key.extend(texts.into_iter().flat_map(|text| [text, "\0"]));
        if let Some(&index) = self.indexes.get(&self.key) {
            return Ok(Some(index));
        }
        let index = self.history.songs.len();
        self.name_bytes += self.key.len() + names.genre.map_or(0, str::len);
        ReadError::check(index + 1, MAX_SONGS, "different songs")?;
        ReadError::check(self.name_bytes, MAX_NAME_BYTES, "bytes of different names")?;
        self.indexes.insert(self.key.clone(), index);
        self.history.songs.push(Song {
            id: names.id.map(Into::into),
            title: title.into(),
            artist: artist.into(),
            album: album.into(),
            genre: names.genre.map(Into::into),
            year: names.year.filter(|year| Track::YEARS.contains(year)),
        });
        Ok(Some(index))
    }

    fn count_record(&mut self) -> Result<(), ReadError> {
        self.records += 1;
        ReadError::check(self.records, MAX_RECORDS, "records")
    }
}
