//! How alike tracks are, by sound and tags together.

use super::{
    Library, Row,
    sounding::{Blend, Likeness},
};
use crate::traits::overlap;

/// What the same genres, and the same main artist, add to a likeness of sound that is at most one.
const GENRE_LIKENESS: f32 = 0.6;
const ARTIST_LIKENESS: f32 = 0.15;

/// Some tracks to steer towards or away from, ready for a pass over the library.
pub(crate) struct Bearing {
    sound: Likeness,
    /// For each of the library's tags.
    genres: Vec<f32>,
    /// The main artists, each with its weight.
    artists: Vec<(u32, f32)>,
}

impl Bearing {
    /// From rows, each with a weight that is negative to steer away.
    pub(crate) fn new(library: &Library, anchors: &[(usize, f32)]) -> Self {
        let (mut sound, mut genres, mut artists) = (Blend::default(), vec![0.0; library.tags.len()], Vec::new());
        for &(at, weight) in anchors {
            let row = &library.rows[at];
            sound.add(&row.sounding, weight);
            artists.extend(row.artist.map(|artist| (artist, weight * ARTIST_LIKENESS)));
            let own = library.tags.get(row.tag);
            if !own.is_empty() {
                for (sum, other) in genres.iter_mut().zip(library.tags.iter()) {
                    *sum += weight * GENRE_LIKENESS * overlap(own, other);
                }
            }
        }
        Self { sound: sound.packed(), genres, artists }
    }

    /// The weighted sum of a track's likenesses.
    #[inline(always)]
    pub(crate) fn to(&self, row: &Row) -> f32 {
        let by_artist = self.artists.iter().filter(|(artist, _)| Some(*artist) == row.artist).map(|(_, weight)| weight);
        self.sound.to(&row.sounding) + self.genres[row.tag as usize] + by_artist.sum::<f32>()
    }
}
