//! The tracks, laid out for passes over all of them. Nothing here depends on a listen.

mod bearing;
mod content;
mod groups;
mod layout;
mod register;
mod sounding;

use std::cell::OnceCell;

use foldhash::HashMap;
use tactus_models::ModelError;
use tactus_types::{Content, Emotion, Feature, Mood, SoundVector, Track, TrackFeatures, TrackKey, names::Name};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use self::{
    bearing::Bearing,
    layout::{Layout, NEIGHBOURHOODS, NEIGHBOURHOODS_A_POOL, POOLS},
    sounding::{Blend, Likeness},
};
use self::{register::Register, sounding::Sounding};
use crate::{
    Assessment, Leaning, Priors, Subject,
    personal::{TrackBasis, beat_circle},
    traits::Trait,
};

/// A track, as learning needs to know it. The fields that are not explained are those of [`Track`].
#[derive(Debug, Clone, Copy)]
#[expect(missing_docs)]
pub struct Candidate<'a> {
    /// The store's key.
    pub key: TrackKey,
    /// False if it is banned or has left the library. Its listens still teach.
    pub pickable: bool,
    /// Its [`Track::song`].
    pub song: Option<Name>,
    pub artist: Option<&'a str>,
    pub album: Option<&'a str>,
    pub genre: Option<&'a str>,
    pub year: Option<u16>,
    pub location: Option<&'a str>,
    pub fingerprint: Option<&'a str>,
    pub features: TrackFeatures,
    pub sound: Option<SoundVector>,
    pub content: Option<Content>,
}

impl<'a> Candidate<'a> {
    /// A track that may be picked.
    pub fn of(key: TrackKey, track: &'a Track) -> Self {
        Self {
            key,
            pickable: true,
            song: track.song(),
            artist: track.artist.as_deref(),
            album: track.album.as_deref(),
            genre: track.genre.as_deref(),
            year: track.year,
            location: track.location.as_deref(),
            fingerprint: track.fingerprint.as_deref(),
            features: track.features,
            sound: track.sound,
            content: track.content,
        }
    }
}

/// What every pick reads of a track.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Row {
    pub key: TrackKey,
    pub basis: TrackBasis,
    pub sounding: Sounding,
    pub assessment: Assessment,
    /// The track's place on the map, or the middle if it has no emotion.
    pub mood: Mood,
    pub emotion: Option<Emotion>,
    /// Its tempo's place on [`beat_circle`], or the middle if that is unknown.
    pub beat: [f32; 2],
    pub neighbourhood: u8,
    /// Its numbers in the registers.
    pub credit: u32,
    pub tag: u32,
    folder: u32,
    /// The same for all tracks with one main artist.
    pub artist: Option<u32>,
    pub content: Content,
    pub pickable: bool,
}

/// The rest of what is known of a track.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Details {
    pub features: TrackFeatures,
    pub album: Option<Trait>,
    pub year: Option<u16>,
    album_title: Option<Name>,
    song: Option<Name>,
}

pub(crate) struct Library {
    pub priors: Priors,
    pub rows: Vec<Row>,
    pub details: Vec<Details>,
    pub credits: Register<Box<[Trait]>>,
    pub tags: Register<Box<[Trait]>>,
    folders: Register<Option<Box<str>>>,
    contents: Register<Option<Content>>,
    albums: Register<Option<Name>>,
    artists: HashMap<Name, u32>,
    row_of: HashMap<TrackKey, u32>,
    /// The rows that MUMR has yet to see.
    unassessed: Vec<usize>,
    layout: OnceCell<Layout>,
}

impl Library {
    pub(crate) fn new(priors: Priors) -> Self {
        let (rows, details, credits, tags, folders, contents, albums, artists, row_of, unassessed, layout) =
            Default::default();
        Self { priors, rows, details, credits, tags, folders, contents, albums, artists, row_of, unassessed, layout }
    }

    pub(crate) fn row_of(&self, key: TrackKey) -> Option<usize> {
        self.row_of.get(&key).map(|&row| row as usize)
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::of(self))
    }

    /// Adds a track, or replaces the one with its key. [`Self::assess`] must follow before the library is read.
    pub(crate) fn upsert(&mut self, track: &Candidate) -> Result<(), ModelError> {
        /// MUMR sees tracks this many at a time, so that loading needs little memory beyond the result.
        const BATCH: usize = 1920;

        let (row, details) = self.describe(track);
        let at = *self.row_of.entry(track.key).or_insert(self.rows.len() as u32) as usize;
        if at < self.rows.len() {
            (self.rows[at], self.details[at]) = (row, details);
        } else {
            self.rows.push(row);
            self.details.push(details);
        }
        self.layout.take();
        self.unassessed.push(at);
        if self.unassessed.len() < BATCH { Ok(()) } else { self.assess() }
    }

    pub(crate) fn assess(&mut self) -> Result<(), ModelError> {
        let assessments = self.priors.assess(self.unassessed.iter().map(|&at| self.details[at].features))?;
        self.unassessed.drain(..).zip(assessments).for_each(|(at, assessment)| self.rows[at].assessment = assessment);
        Ok(())
    }

    fn describe(&mut self, track: &Candidate) -> (Row, Details) {
        let &Candidate { key, pickable, year, ref features, sound, .. } = track;
        let credit = self.credits.number(track.artist, Trait::of_credit);
        let tag = self.tags.number(track.genre, Trait::of_tag);
        let by_genre = self.contents.number(track.genre, Content::named_by);
        let main_artist = self.credits.get(credit).first();
        let artists = self.artists.len() as u32;
        let row = Row {
            key,
            basis: TrackBasis::of(features, year),
            sounding: Sounding::of(features, year, sound),
            assessment: Assessment::default(),
            mood: features.mood().unwrap_or_default(),
            emotion: features.emotion(),
            beat: features.get(Feature::Tempo).map(beat_circle).unwrap_or_default(),
            neighbourhood: layout::neighbourhood(features.mood(), sound),
            credit,
            tag,
            folder: self.folders.number(track.location.and_then(groups::folder_of), |folder| Some(folder.into())),
            artist: main_artist.map(|artist| *self.artists.entry(artist.name).or_insert(artists)),
            content: track.content.unwrap_or_else(|| content::guess(*self.contents.get(by_genre), features)),
            pickable,
        };
        let album = self.albums.number(track.album, |title| (!title.trim().is_empty()).then(|| Name::of(title)));
        let album_title = *self.albums.get(album);
        let details = Details {
            features: *features,
            album: album_title.map(|title| Trait::album(title, main_artist)),
            year,
            album_title,
            // Copies of a file without tags are still one song.
            song: track.song.or(track.fingerprint.map(|audio| Name(xxh3_64(audio.as_bytes())))),
        };
        (row, details)
    }

    pub(crate) fn subject(&self, at: usize, leaning: &Leaning) -> Subject {
        let (row, details) = (&self.rows[at], &self.details[at]);
        let own = [Some(Trait::track(row.key)), details.album, details.year.map(Trait::decade)].into_iter().flatten();
        let traits = own.chain(self.credits.get(row.credit).iter().chain(self.tags.get(row.tag)).copied());
        Subject {
            basis: row.basis,
            sound: row.sounding.sound,
            traits: traits.collect(),
            prior: leaning.prior(&row.assessment),
        }
    }
}
