//! How alike two tracks sound: by their sound vectors where both have one, and otherwise by their features.

use tactus_types::{Feature, SoundVector, TrackFeatures};

use crate::{
    belief::{PackedWeights, add_scaled, dot},
    personal::{beat_circle, standard_year},
};

const PROFILE: usize = 16;
const SOUND: usize = SoundVector::DIMENSIONS;

/// The features of a profile, each by how much a difference in it is heard.
const HEARD: [(Feature, f32); PROFILE - 4] = [
    (Feature::Energy, 1.3),
    (Feature::Valence, 1.0),
    (Feature::Loudness, 0.8),
    (Feature::Acousticness, 1.0),
    (Feature::Danceability, 0.9),
    (Feature::Instrumentalness, 0.7),
    (Feature::Speechiness, 0.6),
    (Feature::Mode, 0.2),
    (Feature::Harmony, 0.5),
    (Feature::Rhythm, 0.6),
    (Feature::SharpnessMean, 0.5),
    (Feature::ZeroCrossingMean, 0.4),
];
const BEAT_WEIGHT: f32 = 0.3;
const YEAR_WEIGHT: f32 = 0.7;
/// No feature counts from further out than this, in spreads.
const REACH: f32 = 2.5;
/// A profile is a direction, so a constant keeps a mildly lively track apart from a wildly lively one.
const MIDDLE: f32 = 1.5;
/// The features' share in the likeness of two tracks that have sound vectors, which tell genres apart far better.
const PROFILE_SHARE: f32 = 0.2;

/// A track's place among others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sounding {
    /// A direction, stored like a sound vector. It is zero for a track of which nothing is known.
    profile: [i8; PROFILE],
    pub sound: Option<SoundVector>,
}

impl Sounding {
    pub(crate) fn of(features: &TrackFeatures, year: Option<u16>, sound: Option<SoundVector>) -> Self {
        let mut profile = [0.0; PROFILE];
        let (heard, rest) = profile.split_at_mut(HEARD.len());
        for (value, (feature, weight)) in heard.iter_mut().zip(HEARD) {
            *value = weight * features.standard(feature).unwrap_or(0.0).clamp(-REACH, REACH);
        }
        let [across, up] = features.get(Feature::Tempo).map(beat_circle).unwrap_or_default();
        let year = year.map_or(0.0, standard_year).clamp(-REACH, REACH);
        let middle = if features.mood().is_some() { MIDDLE } else { 0.0 };
        rest.copy_from_slice(&[BEAT_WEIGHT * across, BEAT_WEIGHT * up, YEAR_WEIGHT * year, middle]);
        // A track of which only the year is known stays a short vector, and is not much like anything.
        let scale = SoundVector::LENGTH / dot(&profile, &profile).sqrt().max(MIDDLE);
        Self { profile: profile.map(|value| (value * scale).round() as i8), sound }
    }
}

/// A weighted sum of soundings. Likeness is linear, so one pass gives a track's likeness to them all.
#[derive(Debug, Clone)]
pub(crate) struct Blend {
    /// For tracks without a sound vector.
    profile: [f32; PROFILE],
    /// For those with one.
    profile_beside_sound: [f32; PROFILE],
    sound: [f32; SOUND],
}

impl Default for Blend {
    fn default() -> Self {
        Self { profile: [0.0; PROFILE], profile_beside_sound: [0.0; PROFILE], sound: [0.0; SOUND] }
    }
}

impl Blend {
    pub(crate) fn add(&mut self, sounding: &Sounding, weight: f32) {
        let (weight, profile) = (weight / SoundVector::LENGTH, sounding.profile.map(f32::from));
        let share = if sounding.sound.is_some() { PROFILE_SHARE } else { 1.0 };
        add_scaled(&mut self.profile, weight, &profile);
        add_scaled(&mut self.profile_beside_sound, weight * share, &profile);
        if let Some(sound) = sounding.sound {
            add_scaled(&mut self.sound, weight * (1.0 - share), &sound.0.map(f32::from));
        }
    }

    pub(crate) fn add_blend(&mut self, other: &Self, weight: f32) {
        add_scaled(&mut self.profile, weight, &other.profile);
        add_scaled(&mut self.profile_beside_sound, weight, &other.profile_beside_sound);
        add_scaled(&mut self.sound, weight, &other.sound);
    }

    pub(crate) fn packed(&self) -> Likeness {
        Likeness {
            profile: PackedWeights::new(&self.profile, SoundVector::LENGTH),
            profile_beside_sound: PackedWeights::new(&self.profile_beside_sound, SoundVector::LENGTH),
            sound: PackedWeights::new(&self.sound, SoundVector::LENGTH),
        }
    }
}

/// A [`Blend`], ready for a pass over the library.
pub(crate) struct Likeness {
    profile: PackedWeights<PROFILE>,
    profile_beside_sound: PackedWeights<PROFILE>,
    sound: PackedWeights<SOUND>,
}

impl Likeness {
    /// The weighted sum of a track's likenesses, each from −1 to 1.
    #[inline(always)]
    pub(crate) fn to(&self, track: &Sounding) -> f32 {
        match &track.sound {
            Some(sound) => self.profile_beside_sound.apply(&track.profile) + self.sound.apply(&sound.0),
            None => self.profile.apply(&track.profile),
        }
    }
}
