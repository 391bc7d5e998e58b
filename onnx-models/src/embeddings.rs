//! What the model makes of tracks and situations, and what it predicts from them.

use tactus_types::Mood;

/// The model's summary of a situation. Make it once for a request.
#[derive(Debug, Clone, PartialEq)]
pub struct ContextEmbedding {
    /// The listener's mood: as reported, or else as predicted.
    pub mood_before: Mood,
    pub(crate) values: Vec<f32>,
}

/// The model's summaries of a list of tracks, 64 bytes each with the shipped model. Make each once.
///
/// They mean something only to the model that made them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TrackEmbeddings {
    pub(crate) width: usize,
    pub(crate) values: Vec<f32>,
}

impl TrackEmbeddings {
    /// How many tracks there are.
    pub fn len(&self) -> usize {
        self.values.len().checked_div(self.width).unwrap_or(0)
    }

    /// Whether there are no tracks.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }
}

/// What the model expects of one listen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prediction {
    /// From 1, disliked, to 3, liked.
    pub rating: f32,
    /// The listener's mood after the track.
    pub mood_after: Mood,
}

/// A [`Prediction`] for each track, in the order of the tracks.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Predictions {
    /// From 1, disliked, to 3, liked.
    pub ratings: Vec<f32>,
    /// The listener's mood after each track.
    pub moods_after: Vec<Mood>,
}

impl Predictions {
    /// One track's prediction.
    pub fn get(&self, index: usize) -> Prediction {
        Prediction { rating: self.ratings[index], mood_after: self.moods_after[index] }
    }
}
