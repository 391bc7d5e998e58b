use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{Emotion, InvalidValue, Mood, situation::within};

macro_rules! features {
    ($($variant:ident $name:literal $range:expr, $usual:expr, $doc:literal;)*) => {
        /// A number that describes a track. Stored data depends on the order, so new ones go last.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Feature {
            $(#[doc = $doc] #[serde(rename = $name)] $variant,)*
        }

        impl Feature {
            /// Every feature, in the order of `as usize`.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// The name in JSON and in messages.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Its usual value and spread in popular music. Trained models depend on these, and they are not measured
            /// on the library, so that adding tracks leaves what was learned valid.
            #[inline]
            pub const fn usual(self) -> (f32, f32) {
                [$($usual),*][self as usize]
            }

            /// The values that are accepted.
            pub fn range(self) -> RangeInclusive<f32> {
                match self { $(Self::$variant => $range,)* }
            }
        }
    };
}

features! {
    Valence "valence" 0.0..=1.0, (0.5, 0.28), "How positive the track sounds, on Spotify's scale.";
    Energy "energy" 0.0..=1.0, (0.65, 0.25), "How intense the track sounds, on Spotify's scale.";
    Tempo "tempo" 1.0..=1000.0, (123.0, 28.0), "Beats a minute.";
    Loudness "loudness" -100.0..=20.0, (-8.2, 4.0), "Decibels below full scale.";
    Key "key" 0.0..=11.0, (5.5, 3.5), "The tonic's pitch class, from C.";
    Mode "mode" 0.0..=1.0, (0.65, 0.48), "1 for major, 0 for minor.";
    Duration "duration" 0.0..=604_800.0, (245.0, 80.0), "Seconds.";
    Danceability "danceability" 0.0..=1.0, (0.55, 0.18), "Spotify's danceability.";
    Acousticness "acousticness" 0.0..=1.0, (0.26, 0.3), "Spotify's acousticness.";
    Instrumentalness "instrumentalness" 0.0..=1.0, (0.14, 0.28), "Spotify's instrumentalness.";
    Speechiness "speechiness" 0.0..=1.0, (0.065, 0.07), "Spotify's speechiness.";
    Popularity "popularity" 0.0..=100.0, (39.0, 19.0), "Spotify's popularity.";
    Harmony "harmony" 0.0..=1.0, (0.5, 0.27), "CAAPG's harmony: 1 is simple, 0 is complex.";
    Rhythm "rhythm" 0.0..=1.0, (0.5, 0.27), "CAAPG's rhythm: 1 is firm and regular, 0 is flowing.";
    PitchMean "pitch_mean" 0.0..=1e4, (135.0, 39.0), "ComParE `F0final_sma_amean`.";
    PitchDeviation "pitch_deviation" 0.0..=1e4, (92.0, 31.0), "ComParE `F0final_sma_stddev`.";
    AuditoryDeviation "auditory_deviation" 0.0..=1e4, (1.2, 0.32), "ComParE `audspec_lengthL1norm_sma_stddev`.";
    RmsDeviation "rms_deviation" 0.0..=1e4, (0.074, 0.024), "ComParE `pcm_RMSenergy_sma_stddev`.";
    SharpnessMean "sharpness_mean" 0.0..=1e4, (0.73, 0.24), "ComParE `pcm_fftMag_psySharpness_sma_amean`.";
    SharpnessDeviation "sharpness_deviation" 0.0..=1e4, (0.61, 0.25), "ComParE `pcm_fftMag_psySharpness_sma_stddev`.";
    ZeroCrossingMean "zero_crossing_mean" 0.0..=1.0, (0.067, 0.026), "ComParE `pcm_zcr_sma_amean`.";
    ZeroCrossingDeviation "zero_crossing_deviation" 0.0..=1.0, (0.068, 0.033), "ComParE `pcm_zcr_sma_stddev`.";
}

/// A track's features, each in its range or absent. As JSON it is an object of those present.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Feature, Option<f32>>", into = "BTreeMap<Feature, f32>")]
// NaN marks an absent value, which halves the memory that `Option<f32>` would take.
pub struct TrackFeatures([f32; Feature::ALL.len()]);

impl TrackFeatures {
    /// One feature, if it is known.
    #[inline]
    pub fn get(&self, feature: Feature) -> Option<f32> {
        Some(self.0[feature as usize]).filter(|value| !value.is_nan())
    }

    /// One feature's distance from its [usual](Feature::usual) value, in spreads.
    #[inline]
    pub fn standard(&self, feature: Feature) -> Option<f32> {
        let (usual, spread) = feature.usual();
        self.get(feature).map(|value| (value - usual) * spread.recip())
    }

    /// Sets one feature. NaN and values outside [`Feature::range`] are refused by name.
    #[inline]
    pub fn set(&mut self, feature: Feature, value: f32) -> Result<(), InvalidValue> {
        if !feature.range().contains(&value) {
            return within(feature.name(), Some(value), feature.range());
        }
        self.0[feature as usize] = value;
        Ok(())
    }

    /// [`Self::set`], for chaining.
    pub fn with(mut self, feature: Feature, value: f32) -> Result<Self, InvalidValue> {
        self.set(feature, value).map(|()| self)
    }

    /// The features that are known, in the order of [`Feature::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (Feature, f32)> {
        Feature::ALL.into_iter().filter_map(|feature| Some((feature, self.get(feature)?)))
    }

    /// These features, with absent ones taken from `other`.
    pub fn or(&self, other: &Self) -> Self {
        Self(Feature::ALL.map(|feature| self.get(feature).unwrap_or(other.0[feature as usize])))
    }

    /// The track's place on the valence–arousal map, if its valence and energy are known.
    pub fn mood(&self) -> Option<Mood> {
        let signed = |feature| self.get(feature).map(|value| 2.0 * value - 1.0);
        Some(Mood { valence: signed(Feature::Valence)?, arousal: signed(Feature::Energy)? })
    }

    /// The emotion in which [`Self::mood`] lies.
    pub fn emotion(&self) -> Option<Emotion> {
        self.mood().map(Emotion::of)
    }
}

impl Default for TrackFeatures {
    fn default() -> Self {
        Self([f32::NAN; Feature::ALL.len()])
    }
}

impl PartialEq for TrackFeatures {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for TrackFeatures {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl TryFrom<BTreeMap<Feature, Option<f32>>> for TrackFeatures {
    type Error = InvalidValue;

    fn try_from(values: BTreeMap<Feature, Option<f32>>) -> Result<Self, InvalidValue> {
        let mut present = values.into_iter().filter_map(|(feature, value)| Some((feature, value?)));
        present.try_fold(Self::default(), |features, (feature, value)| features.with(feature, value))
    }
}

impl From<TrackFeatures> for BTreeMap<Feature, f32> {
    fn from(features: TrackFeatures) -> Self {
        features.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nan_and_absurd_values_are_refused_by_name() {
        for value in [f32::NAN, f32::INFINITY, -1.0] {
            let error = TrackFeatures::default().set(Feature::Tempo, value).unwrap_err();
            assert_eq!(error.0, "tempo must be a number from 1 to 1000");
        }
    }

    #[test]
    fn json_holds_only_what_is_known() {
        let features: TrackFeatures = serde_json::from_str(r#"{"energy":0.5,"tempo":null}"#).unwrap();
        assert_eq!(serde_json::to_string(&features).unwrap(), r#"{"energy":0.5}"#);
        assert_eq!(features.emotion(), None);
    }
}
