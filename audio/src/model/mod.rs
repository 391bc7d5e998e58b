//! The fitted numbers that turn a [`Sound`] into features. `MODEL_CARD.md` gives their origin.

mod linear;
mod scale;
mod space;
mod table_one;

use std::{path::Path, sync::LazyLock};

use serde::{Deserialize, Serialize};
use tactus_types::{Content, Feature, TrackFeatures};

use crate::{
    Analysis, Candidate, Sound, Tags,
    content::content_of,
    signal::{dot, quantiles},
};

pub use linear::Linear;
pub use scale::Scale;
pub use space::SoundSpace;
pub use table_one::TableOne;

/// Every fitted number. `audio-lab` writes the embedded one.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Model {
    /// Picks among [`Sound::tempi`].
    pub tempo: Chooser,
    /// Picks among [`Sound::keys`].
    pub key: Chooser,
    /// Predicts listeners' valence and arousal, from 1 to 9.
    pub mood: Linear,
    /// Gives the sound vector.
    pub space: SoundSpace,
    /// Gives the log-odds that an excerpt is speech.
    pub speech: Linear,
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

    /// The log-odds that more than half of a track is speech, so that a skit or a jingle decides nothing.
    pub fn speech_odds(&self, sound: &Sound) -> f32 {
        let [lower_median] = quantiles(&self.speech.each(0, sound), [0.5]);
        lower_median
    }

    /// What a track is. Its path, if it has one, may hold hints.
    pub fn content(&self, sound: &Sound, tags: &Tags, path: Option<&Path>) -> Content {
        content_of(sound, self.speech_odds(sound), tags, path)
    }

    pub(crate) fn analysis(&self, sound: &Sound, tags: Tags, fingerprint: String, path: Option<&Path>) -> Analysis {
        let content = self.content(sound, &tags, path);
        Analysis { features: self.features(sound), sound: self.space.vector(sound), content, tags, fingerprint }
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
