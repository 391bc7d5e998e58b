//! The names under which what a listener does is remembered: the track's own, its artists', its album's and so on.

use tactus_types::{
    TrackKey,
    names::{self, Name},
};

/// A compilation's credit or a crowd's tags can run to dozens of names, of which the first say most.
const MOST_ARTISTS: usize = 6;
const MOST_GENRE_NAMES: usize = 24;
/// "Indie rock" is three names, each of which counts in full. A longer tag shares out as much among more.
const FULL_GENRE_NAMES: f32 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Track,
    Artist,
    Album,
    /// A genre, or one word of it.
    Genre,
    Decade,
}

/// Something that a track is, and may share with others.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Trait {
    /// Differs between kinds, so that the band Garbage is not the album.
    pub name: Name,
    pub kind: Kind,
    /// How far the track stands for it: less than one where it has many of this kind.
    pub load: f32,
}

impl Trait {
    fn new(kind: Kind, name: Name) -> Self {
        Self { name: Name(name.0.wrapping_mul(8).wrapping_add(kind as u64)), kind, load: 1.0 }
    }

    pub(crate) fn track(key: TrackKey) -> Self {
        Self::new(Kind::Track, Name(key.0.into()))
    }

    pub(crate) fn artist(name: &str) -> Self {
        Self::new(Kind::Artist, Name::of(name))
    }

    /// Many artists have a "Greatest Hits", so an album belongs to its main artist.
    pub(crate) fn album(title: Name, artist: Option<&Self>) -> Self {
        Self::new(Kind::Album, artist.map_or(title, |artist| title.within(artist.name)))
    }

    pub(crate) fn genre(name: &str) -> Self {
        Self::new(Kind::Genre, Name::of(name))
    }

    pub(crate) fn decade(year: u16) -> Self {
        Self::new(Kind::Decade, Name((year / 10).into()))
    }

    /// Each artist of a credit, the main one first.
    pub(crate) fn of_credit(credit: &str) -> Box<[Self]> {
        sharing(names::artists(credit).iter().map(|name| Self::artist(name)), MOST_ARTISTS, 1.0)
    }

    /// Each genre of a tag and each of its words, so that "indie rock" shares something with "rock".
    pub(crate) fn of_tag(tag: &str) -> Box<[Self]> {
        let spellings = genre_names(tag);
        sharing(spellings.iter().map(|name| Self::genre(name)), MOST_GENRE_NAMES, FULL_GENRE_NAMES)
    }
}

/// The folded spellings behind [`Trait::of_tag`]: each genre's words, and then the genre.
fn genre_names(tag: &str) -> Vec<String> {
    names::genres(tag).flat_map(|genre| genre_words(genre).into_iter().chain([names::fold(genre)])).collect()
}

pub(crate) fn genre_words(genre: &str) -> Vec<String> {
    /// Their halves mean nothing alone.
    const COMPOUNDS: [[&str; 2]; 6] =
        [["hip", "hop"], ["trip", "hop"], ["lo", "fi"], ["r", "b"], ["new", "age"], ["new", "wave"]];

    let folded = names::fold(genre);
    let words: Vec<_> = folded.split(' ').collect();
    words.chunk_by(|&one, &next| COMPOUNDS.contains(&[one, next])).map(|compound| compound.join(" ")).collect()
}

/// The distinct traits, loaded so that together they weigh no more than `full` single ones.
fn sharing(traits: impl Iterator<Item = Trait>, most: usize, full: f32) -> Box<[Trait]> {
    let mut distinct = Vec::new();
    for one in traits {
        if distinct.len() < most && !distinct.contains(&one) {
            distinct.push(one);
        }
    }
    let load = (full / distinct.len() as f32).sqrt().min(1.0);
    distinct.into_iter().map(|one| Trait { load, ..one }).collect()
}

/// The cosine between two lists of traits: 1 for the same, and 0 if they share none.
pub(crate) fn overlap(ours: &[Trait], theirs: &[Trait]) -> f32 {
    let shared = ours.iter().filter(|one| theirs.iter().any(|other| other.name == one.name)).count();
    if shared == 0 { 0.0 } else { shared as f32 / ((ours.len() * theirs.len()) as f32).sqrt() }
}
