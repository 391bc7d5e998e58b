//! The tracks, laid out for passes over all of them. Nothing here depends on a listen.

mod bearing;
mod content;
mod groups;
mod layout;
mod register;
mod sounding;

use std::{cell::OnceCell, sync::Arc};

use foldhash::HashMap;
use tactus_models::{EncodedContext, ModelError, Mumr, TrackEmbeddings};
use tactus_types::{
    Content, Emotion, Feature, Mood, Situation, SoundVector, Track, TrackFeatures, TrackKey, names::Name,
};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use self::{
    bearing::Bearing,
    layout::{Layout, NEIGHBOURHOODS, NEIGHBOURHOODS_A_POOL, POOLS, pool_of},
};
use self::{register::Register, sounding::Sounding};
use crate::{
    Prior, Subject,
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
    pub model: Arc<Mumr>,
    pub rows: Vec<Row>,
    pub details: Vec<Details>,
    pub credits: Register<Box<[Trait]>>,
    pub tags: Register<Box<[Trait]>>,
    folders: Register<Option<Box<str>>>,
    albums: Register<Option<Name>>,
    artists: HashMap<Name, u32>,
    row_of: HashMap<TrackKey, u32>,
    /// MUMR's summaries of the rows' restrained features, and its ratings of them without context.
    embeddings: TrackEmbeddings,
    general_ratings: Vec<f32>,
    /// The features of the rows that MUMR has yet to see.
    unseen: Vec<(usize, TrackFeatures)>,
    layout: OnceCell<Layout>,
}

impl Library {
    pub(crate) fn new(model: Arc<Mumr>) -> Self {
        let (rows, details, credits, tags, folders, albums) = Default::default();
        let (artists, row_of, embeddings, general_ratings, unseen, layout) = Default::default();
        Self {
            model,
            rows,
            details,
            credits,
            tags,
            folders,
            albums,
            artists,
            row_of,
            embeddings,
            general_ratings,
            unseen,
            layout,
        }
    }

    pub(crate) fn row_of(&self, key: TrackKey) -> Option<usize> {
        self.row_of.get(&key).map(|&row| row as usize)
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::of(self))
    }

    /// Adds a track, or replaces the one with its key. [`Self::embed_unseen`] must follow before the library is read.
    pub(crate) fn upsert(&mut self, track: &Candidate) -> Result<(), ModelError> {
        /// Tracks are embedded this many at a time, so that loading needs little memory beyond the result.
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
        self.unseen.push((at, Prior::restrained(&track.features)));
        if self.unseen.len() < BATCH { Ok(()) } else { self.embed_unseen() }
    }

    pub(crate) fn embed_unseen(&mut self) -> Result<(), ModelError> {
        if self.unseen.is_empty() {
            return Ok(());
        }
        let (rows, features): (Vec<_>, Vec<_>) = self.unseen.drain(..).unzip();
        let embeddings = self.model.embed_tracks(&features)?;
        let ratings = self.model.rate(&self.model.embed_encoded(&EncodedContext::default())?, &embeddings)?.ratings;
        for (index, (at, rating)) in rows.into_iter().zip(ratings).enumerate() {
            if at < self.general_ratings.len() {
                self.general_ratings[at] = rating;
                self.embeddings.set(at, embeddings.get(index));
            } else {
                self.general_ratings.push(rating);
                self.embeddings.push(embeddings.get(index));
            }
        }
        Ok(())
    }

    fn describe(&mut self, track: &Candidate) -> (Row, Details) {
        let &Candidate { key, pickable, year, ref features, sound, .. } = track;
        let credit = self.credits.number(track.artist, Trait::of_credit);
        let tag = self.tags.number(track.genre, Trait::of_tag);
        let main_artist = self.credits.get(credit).first();
        let artists = self.artists.len() as u32;
        let row = Row {
            key,
            basis: TrackBasis::of(features, year),
            sounding: Sounding::of(features, year, sound),
            mood: features.mood().unwrap_or_default(),
            emotion: features.emotion(),
            beat: features.get(Feature::Tempo).map(beat_circle).unwrap_or_default(),
            neighbourhood: layout::neighbourhood(features.mood(), sound),
            credit,
            tag,
            folder: self.folders.number(track.location.and_then(groups::folder_of), |folder| Some(folder.into())),
            artist: main_artist.map(|artist| *self.artists.entry(artist.name).or_insert(artists)),
            content: track.content.unwrap_or_else(|| content::guess(self.tags.get(tag), features)),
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

    pub(crate) fn subject(&self, at: usize, prior: Prior) -> Subject {
        let (row, details) = (&self.rows[at], &self.details[at]);
        let own = [Some(Trait::track(row.key)), details.album, details.year.map(Trait::decade)].into_iter().flatten();
        let traits = own.chain(self.credits.get(row.credit).iter().chain(self.tags.get(row.tag)).copied());
        Subject { basis: row.basis, sound: row.sounding.sound, traits: traits.collect(), prior }
    }

    /// What MUMR says of some rows in a situation.
    pub(crate) fn priors(&self, situation: &Situation, rows: &[usize]) -> Result<Vec<Prior>, ModelError> {
        let here = self.ratings_in(situation, || self.embeddings.select(rows.iter().copied()))?;
        let prior = |(index, &at): (usize, &usize)| {
            let general = self.general_ratings[at];
            Prior::new(general, here.as_ref().map_or(general, |ratings| ratings[index]))
        };
        Ok(rows.iter().enumerate().map(prior).collect())
    }

    /// What MUMR says of each row in a situation.
    pub(crate) fn all_priors(&self, situation: &Situation) -> Result<Priors<'_>, ModelError> {
        Ok(Priors { general: &self.general_ratings, here: self.ratings_in(situation, || &self.embeddings)? })
    }

    /// `None` where they would be the general ones.
    fn ratings_in<E: std::borrow::Borrow<TrackEmbeddings>>(
        &self,
        situation: &Situation,
        tracks: impl FnOnce() -> E,
    ) -> Result<Option<Vec<f32>>, ModelError> {
        let rate = || Ok(self.model.rate(&self.model.embed_context(situation)?, tracks().borrow())?.ratings);
        Prior::depends_on(situation).then(rate).transpose()
    }

    /// MUMR's summaries of some rows, as the prior sees them.
    pub(crate) fn embeddings_of(&self, rows: impl IntoIterator<Item = usize>) -> TrackEmbeddings {
        self.embeddings.select(rows)
    }
}

pub(crate) struct Priors<'a> {
    general: &'a [f32],
    here: Option<Vec<f32>>,
}

impl Priors<'_> {
    #[inline(always)]
    pub(crate) fn get(&self, at: usize) -> Prior {
        Prior::new(self.general[at], self.here.as_deref().unwrap_or(self.general)[at])
    }
}
