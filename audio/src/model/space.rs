use serde::{Deserialize, Serialize};
use tactus_types::SoundVector;

use super::Linear;
use crate::Sound;

/// Places a sound among others: by the genres that it resembles, and along the axes that best tell artists apart.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SoundSpace {
    /// Each genre's log-odds, and then the axes.
    pub projection: Linear,
    /// Each genre's mean chance. Without it, all music would seem somewhat alike.
    pub usual_chances: Vec<f32>,
    /// What a genre's chance counts for, beside the axes.
    pub genre_weight: f32,
}

impl SoundSpace {
    /// A sound's place, before it is brought to one length.
    pub fn place(&self, sound: &Sound) -> [f32; SoundVector::DIMENSIONS] {
        let mut place = self.projection.predict(sound);
        let genres = &mut place[..self.usual_chances.len()];
        let all_odds: f32 = genres.iter().map(|log_odds| log_odds.exp()).sum();
        for (genre, usual) in genres.iter_mut().zip(&self.usual_chances) {
            *genre = self.genre_weight * (genre.exp() / all_odds - usual);
        }
        place
    }

    /// The direction of [`Self::place`].
    pub fn vector(&self, sound: &Sound) -> SoundVector {
        SoundVector::towards(self.place(sound))
    }
}
