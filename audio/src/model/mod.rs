//! The fitted numbers that turn a [`Sound`] into features. `MODEL_CARD.md` gives their origin.

mod mood;
mod table_one;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tactus_types::{Feature, TrackFeatures};

use crate::{Candidate, Sound, signal::dot};

pub use mood::{MoodModel, Scale};
pub use table_one::TableOne;

/// Every fitted number. `audio-lab` writes the embedded one.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Model {
    /// Picks among [`Sound::tempi`].
    pub tempo: Chooser,
    /// Picks among [`Sound::keys`].
    pub key: Chooser,
    /// Predicts listeners' valence and arousal.
    pub mood: MoodModel,
    /// From predicted valence to Spotify's.
    pub valence: Scale,
    /// From predicted arousal to Spotify's energy.
    pub energy: Scale,
    /// Decibels from LUFS to Spotify's loudness.
    pub loudness_offset: f32,
}

impl Model {
    /// The model that analysis uses.
    pub fn embedded() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../model.json")).expect("the embedded model is valid")
        });
        &MODEL
    }

    /// A track's features.
    pub fn features(&self, sound: &Sound) -> TrackFeatures {
        let [valence, arousal] = self.mood.predict(sound);
        let mut values = sound.measured();
        values.extend([
            (Feature::Valence, self.valence.convert(valence)),
            (Feature::Energy, self.energy.convert(arousal)),
            (Feature::Loudness, sound.lufs() + self.loudness_offset),
        ]);
        values.extend(self.tempo.choose(&sound.tempi()).map(|bpm| (Feature::Tempo, bpm)));
        if let Some(key) = self.key.choose(&sound.keys()) {
            values.extend([(Feature::Key, key.tonic.into()), (Feature::Mode, key.major.into())]);
        }
        // A value outside its feature's range is no measurement of music, and stays absent.
        let add = |features: TrackFeatures, (feature, value)| features.with(feature, value).unwrap_or(features);
        values.into_iter().fold(TrackFeatures::default(), add)
    }
}

/// Weights for the evidence of [`Candidate`]s.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Chooser(pub Vec<f32>);

impl Chooser {
    /// A candidate's log-odds, up to a constant.
    pub fn score<T>(&self, candidate: &Candidate<T>) -> f32 {
        dot(&self.0, &candidate.evidence)
    }

    /// The likeliest candidate.
    pub fn choose<T: Copy>(&self, candidates: &[Candidate<T>]) -> Option<T> {
        candidates.iter().max_by(|a, b| self.score(a).total_cmp(&self.score(b))).map(|best| best.value)
    }
}
