use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    Content, InvalidValue, SoundVector, TrackFeatures,
    names::{self, Name},
};

/// The store's own number for a track. It outlives changes of title and path, and is never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TrackKey(pub u32);

/// A track as a host, a table or a scan describes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// The host's own id.
    pub id: String,
    /// The title.
    pub title: Option<String>,
    /// The artists, the main one first. [`names::artists`] tells them apart.
    pub artist: Option<String>,
    /// The album.
    pub album: Option<String>,
    /// The genres, in free text. [`names::genres`] tells them apart.
    pub genre: Option<String>,
    /// The year of its release.
    pub year: Option<u16>,
    /// A path or URI that plays it.
    pub location: Option<String>,
    /// A hash of its audio, which survives moving and retagging.
    pub fingerprint: Option<String>,
    /// What is known of its sound.
    #[serde(default)]
    pub features: TrackFeatures,
    /// Where its sound lies among other tracks'.
    pub sound: Option<SoundVector>,
    /// Whether it is music. A track of which this is unknown is taken to be.
    pub content: Option<Content>,
}

impl Track {
    /// The most bytes in an id, title or other text.
    pub const MAX_TEXT_BYTES: usize = 8192;

    /// The years that are accepted.
    pub const YEARS: RangeInclusive<u16> = 1000..=2199;

    /// What all versions of this song share, if its artist and title are known.
    pub fn song(&self) -> Option<Name> {
        names::song(self.artist.as_ref()?, self.title.as_ref()?)
    }

    /// Refuses an empty id, a year outside [`Self::YEARS`], or a text over [`Self::MAX_TEXT_BYTES`].
    pub fn validate(&self) -> Result<(), InvalidValue> {
        if self.id.is_empty() {
            return Err(InvalidValue("a track's id must not be empty".into()));
        }
        if self.year.is_some_and(|year| !Self::YEARS.contains(&year)) {
            let (first, last) = Self::YEARS.into_inner();
            return Err(InvalidValue(format!("a track's year must be from {first} to {last}")));
        }
        let texts = [
            ("id", Some(&self.id)),
            ("title", self.title.as_ref()),
            ("artist", self.artist.as_ref()),
            ("album", self.album.as_ref()),
            ("genre", self.genre.as_ref()),
            ("location", self.location.as_ref()),
            ("fingerprint", self.fingerprint.as_ref()),
        ];
        match texts.iter().find(|(_, text)| text.is_some_and(|text| text.len() > Self::MAX_TEXT_BYTES)) {
            Some((name, _)) => {
                Err(InvalidValue(format!("a track's {name} must be at most {} bytes", Self::MAX_TEXT_BYTES)))
            }
            None => Ok(()),
        }
    }
}
