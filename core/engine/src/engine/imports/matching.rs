//! Finding the library's track for each song of a history.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
};

use tactus_import::Song;
use tactus_types::{
    Feature, Track, TrackKey,
    names::{self, Name},
};

use crate::{
    Result,
    store::{Db, imports::PLACEHOLDER, tracks::TrackRow},
};

/// What is known of each song of a history, by its index there.
pub(super) struct Matches {
    songs: Vec<Match>,
    /// Taken when the first placeholder is added.
    revision: Option<i64>,
}

struct Match {
    /// What the history's own names make of it.
    named: Option<Name>,
    found: Option<Found>,
    /// The track that holds its listens, and the placeholder that lends them to it.
    placed: Option<(TrackKey, Option<TrackKey>)>,
}

#[derive(Clone, Copy)]
struct Found {
    key: TrackKey,
    song: Option<Name>,
    /// Its length, if it is this very version.
    seconds: Option<f32>,
    closeness: Closeness,
}

/// The same title, the same album, and the fewest words that only one title has.
type Closeness = (bool, bool, Reverse<usize>);

impl Match {
    /// Takes a track, which has this song, if it is the closest so far.
    fn consider(&mut self, row: &TrackRow, filed: Option<Name>, song: &Song) {
        let (title, album) = (text(&row.track.title), text(&row.track.album));
        let same_title = title == song.title || Name::of(title) == Name::of(&song.title);
        let other_words = if same_title { 0 } else { words_apart(title, &song.title) };
        let closeness = (same_title, same_album(album, song), Reverse(other_words));
        if self.found.is_none_or(|best| closeness > best.closeness) {
            let seconds = row.track.features.get(Feature::Duration).filter(|_| same_title);
            self.found = Some(Found { key: row.key, song: filed, seconds, closeness });
        }
    }
}

impl Matches {
    pub(super) fn find(db: &Db, songs: &[Song]) -> Result<Self> {
        let mut matches = Self { songs: Vec::with_capacity(songs.len()), revision: None };
        for song in songs {
            let mut entry = Match { named: names::song(&song.artist, &song.title), found: None, placed: None };
            match (by_id(db, song)?, entry.named) {
                (Some(row), _) => entry.consider(&row, row.track.song(), song),
                (None, Some(name)) => {
                    db.versions_of(name)?.iter().for_each(|row| entry.consider(row, Some(name), song))
                }
                (None, None) => {}
            }
            matches.songs.push(entry);
        }
        matches.find_under_other_credits(db, songs)?;
        Ok(matches)
    }

    /// Services and tags disagree on who comes first in a credit, and Spotify names the album's artist.
    fn find_under_other_credits(&mut self, db: &Db, songs: &[Song]) -> Result<()> {
        let mut by_title = HashMap::<_, Vec<_>>::new();
        for index in (0..songs.len()).filter(|&index| !self.is_in_library(index)) {
            by_title.entry(names::title(&songs[index].title)).or_default().push(index);
        }
        if by_title.is_empty() {
            return Ok(());
        }
        let mut credits = HashMap::new();
        db.for_each_title(|key, title| {
            let Some(indexes) = by_title.get(&names::title(title)) else { return Ok(()) };
            let row = db.track_by_key(key)?;
            let credit = credited(text(&row.track.artist));
            for &index in indexes {
                let song = &songs[index];
                let named = credits.entry(index).or_insert_with(|| credited(&song.artist));
                let nameless = credit.is_empty() || named.is_empty();
                if !credit.is_disjoint(named) || nameless && same_album(text(&row.track.album), song) {
                    self.songs[index].consider(&row, row.track.song(), song);
                }
            }
            Ok(())
        })
    }

    pub(super) fn is_in_library(&self, song: usize) -> bool {
        self.songs[song].found.is_some()
    }

    /// Each song's length in seconds, where the library knows it.
    pub(super) fn lengths(&self) -> Vec<Option<f32>> {
        self.songs.iter().map(|entry| entry.found?.seconds).collect()
    }

    /// What stored listens of this song are filed under; see [`filed_under`]. `None` if it can have no listens.
    pub(super) fn filing(&self, song: usize) -> Option<Name> {
        let Match { named, found, .. } = &self.songs[song];
        found.map(|found| filed_under(found.song, found.key)).or(*named)
    }

    /// A name for the song that does not depend on the library, for the ids of its listens.
    pub(super) fn lasting_name(&self, index: usize, song: &Song) -> Name {
        let by_other_names = || match &song.id {
            Some(id) => Name::of(id),
            None => Name::of(&song.title).within(Name::of(&song.album)),
        };
        self.songs[index].named.unwrap_or_else(by_other_names)
    }

    /// The track that takes a song's listens. If that is a placeholder's heir, also the placeholder.
    pub(super) fn track_for(&mut self, db: &mut Db, index: usize, song: &Song) -> Result<(TrackKey, Option<TrackKey>)> {
        let Match { found, placed, .. } = &self.songs[index];
        if let Some(key) = found.map(|found| (found.key, None)).or(*placed) {
            return Ok(key);
        }
        let revision = self.revision.map_or_else(|| db.next_library_revision(), Ok)?;
        let track = Track {
            id: format!("{PLACEHOLDER}{:016x}", version(song).within(self.lasting_name(index, song)).0),
            title: Some(song.title.clone()),
            artist: Some(song.artist.clone()),
            album: Some(song.album.clone()).filter(|album| !album.is_empty()),
            genre: song.genre.clone(),
            year: song.year,
            ..Track::default()
        };
        track.validate()?;
        self.revision = Some(revision);
        let placeholder = db.placeholder(&track, revision)?;
        let holder = db.holder_of(placeholder)?;
        Ok(*self.songs[index].placed.insert((holder, (holder != placeholder).then_some(placeholder))))
    }
}

/// Listens are compared within a song, or within a track that has no artist or title.
pub(super) fn filed_under(song: Option<Name>, track: TrackKey) -> Name {
    song.unwrap_or(Name(track.0.into()))
}

/// Tells one song's versions apart.
pub(super) fn version(song: &Song) -> Name {
    Name::of(&song.title).within(Name::of(&song.album))
}

/// The track with a table's id, unless the table means another song by it.
fn by_id(db: &Db, song: &Song) -> Result<Option<TrackRow>> {
    let Some(id) = &song.id else { return Ok(None) };
    let same_title = |title: &str| song.title.is_empty() || names::title(title) == names::title(&song.title);
    Ok(db.track_by_id(id)?.filter(|row| !row.removed && row.track.title.as_deref().is_none_or(same_title)))
}

/// Everyone in a credit. Old tags part names with a bare slash.
pub(super) fn credited(credit: &str) -> BTreeSet<Name> {
    names::artists(&credit.replace('/', ";")).iter().map(|artist| Name::of(artist)).collect()
}

fn same_album(album: &str, song: &Song) -> bool {
    !album.is_empty() && (album == song.album || names::title(album) == names::title(&song.album))
}

fn words_apart(one: &str, other: &str) -> usize {
    let titles = [one, other].map(names::fold);
    let [one, other] = titles.each_ref().map(|title| title.split(' ').collect::<BTreeSet<_>>());
    one.symmetric_difference(&other).count()
}

fn text(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}
