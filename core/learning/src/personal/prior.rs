//! MUMR's rating as a prior: held to what its study can support.

use std::{ops::RangeInclusive, sync::Arc};

use tactus_models::{ContextEmbedding, EncodedContext, ModelError, Mumr, TrackEmbeddings};
use tactus_types::{Feature, Minute, Situation, TrackFeatures, Weather};

use super::basis::STEPS_PER_UNIT;
use crate::belief::PackedWeights;

/// The mean rating in the study that MUMR was fitted on.
const STUDY_MEAN: f32 = 2.19;

/// The middle nine tenths of each feature among the 105 tracks that the study rated.
///
/// Tempo and length are left out. No pick may depend on a tempo's octave, nor prefer a track for being short.
const STUDIED: [(Feature, RangeInclusive<f32>); 16] = [
    (Feature::Valence, 0.06..=0.96),
    (Feature::Energy, 0.21..=0.94),
    (Feature::Loudness, -15.3..=-3.1),
    (Feature::Danceability, 0.24..=0.87),
    (Feature::Acousticness, 0.0..=0.91),
    (Feature::Instrumentalness, 0.0..=0.9),
    (Feature::Speechiness, 0.03..=0.37),
    (Feature::Popularity, 5.0..=70.0),
    (Feature::PitchMean, 90.0..=220.0),
    (Feature::PitchDeviation, 47.0..=138.0),
    (Feature::AuditoryDeviation, 0.78..=1.63),
    (Feature::RmsDeviation, 0.043..=0.118),
    (Feature::SharpnessMean, 0.39..=1.12),
    (Feature::SharpnessDeviation, 0.26..=0.99),
    (Feature::ZeroCrossingMean, 0.027..=0.103),
    (Feature::ZeroCrossingDeviation, 0.028..=0.118),
];

/// What MUMR says of a track, in the two parts that have earned different weights.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Prior {
    /// How far above its study's mean it rates the track, given no context.
    pub general: f32,
    /// What the situation adds to that.
    pub situated: f32,
}

/// Takes [`Prior`]s from one model.
///
/// What a situation adds is measured on a few probe tracks, and taken to be linear in the features. That is all that so
/// small a study can support, and it spares each pick a pass of the network over the whole library.
#[derive(Debug)]
pub struct Priors {
    model: Arc<Mumr>,
    no_context: ContextEmbedding,
    /// The usual track, and then for each studied feature one below the usual and one above.
    probes: TrackEmbeddings,
    probes_in_general: Vec<f32>,
}

/// What MUMR has made of a track, whatever the situation.
#[derive(Debug, Clone, Copy, Default)]
pub struct Assessment {
    general: f32,
    /// Each studied feature's distance from the usual.
    place: [i8; STUDIED.len()],
}

/// What one situation adds to the usual track's rating, and for each spread of each studied feature.
#[derive(Default)]
pub struct Leaning {
    level: f32,
    slopes: PackedWeights<{ STUDIED.len() }>,
}

impl Priors {
    /// Runs the model on the probes.
    pub fn new(model: Arc<Mumr>) -> Result<Self, ModelError> {
        let mut probes = vec![TrackFeatures::default()];
        for (feature, range) in &STUDIED {
            for value in probe_values(*feature, range) {
                probes.push(TrackFeatures::default().with(*feature, value)?);
            }
        }
        let (no_context, probes) = (model.embed_encoded(&EncodedContext::default())?, model.embed_tracks(&probes)?);
        let probes_in_general = model.rate(&no_context, &probes)?.ratings;
        Ok(Self { model, no_context, probes, probes_in_general })
    }

    /// The model.
    pub fn model(&self) -> &Mumr {
        &self.model
    }

    /// Rates tracks without context.
    pub fn assess(&self, tracks: impl Iterator<Item = TrackFeatures>) -> Result<Vec<Assessment>, ModelError> {
        let tracks: Vec<_> = tracks.map(|features| restrained(&features)).collect();
        let ratings = self.model.rate(&self.no_context, &self.model.embed_tracks(&tracks)?)?.ratings;
        let assess = |(features, rating): (&TrackFeatures, f32)| Assessment {
            general: rating - STUDY_MEAN,
            place: STUDIED
                .each_ref()
                .map(|(feature, _)| (features.standard(*feature).unwrap_or(0.0) * STEPS_PER_UNIT) as i8),
        };
        Ok(tracks.iter().zip(ratings).map(assess).collect())
    }

    /// The leaning in a situation. There is none where only the time is known, which told MUMR nothing measurable.
    pub fn leaning(&self, situation: &Situation) -> Result<Leaning, ModelError> {
        if only_the_time_is_known(situation) {
            return Ok(Leaning::default());
        }
        self.leaning_in(&self.model.embed_context(situation)?)
    }

    /// [`Self::leaning`], for a caller that needs the situation's embedding anyway.
    pub(crate) fn leaning_with(
        &self,
        situation: &Situation,
        context: &ContextEmbedding,
    ) -> Result<Leaning, ModelError> {
        if only_the_time_is_known(situation) { Ok(Leaning::default()) } else { self.leaning_in(context) }
    }

    /// The leaning in a situation that is already embedded.
    pub fn leaning_in(&self, context: &ContextEmbedding) -> Result<Leaning, ModelError> {
        let here = self.model.rate(context, &self.probes)?.ratings;
        let added = |probe: usize| here[probe] - self.probes_in_general[probe];
        let slopes = std::array::from_fn(|index| {
            let (feature, range) = &STUDIED[index];
            let ([below, above], (_, spread)) = (probe_values(*feature, range), feature.usual());
            (added(2 * index + 2) - added(2 * index + 1)) * spread / (above - below)
        });
        Ok(Leaning { level: added(0), slopes: PackedWeights::new(&slopes, STEPS_PER_UNIT) })
    }
}

fn only_the_time_is_known(situation: &Situation) -> bool {
    let Situation { moment: _, mean_heart_rate: _, minutes, weather, speed, mood } = situation;
    let has_readings = minutes.iter().any(|minute| *minute != Minute::default());
    !has_readings && speed.is_none() && mood.is_none() && *weather == Weather::default()
}

impl Leaning {
    /// A track's prior in this situation.
    #[inline(always)]
    pub fn prior(&self, track: &Assessment) -> Prior {
        Prior { general: track.general, situated: self.level + self.slopes.apply(&track.place) }
    }
}

/// A spread either side of the usual, within what was studied.
fn probe_values(feature: Feature, studied: &RangeInclusive<f32>) -> [f32; 2] {
    let (usual, spread) = feature.usual();
    [usual - spread, usual + spread].map(|value| value.clamp(*studied.start(), *studied.end()))
}

/// The features as MUMR is shown them, so that it never extrapolates beyond the tracks that it saw.
pub(crate) fn restrained(features: &TrackFeatures) -> TrackFeatures {
    let mut restrained = TrackFeatures::default();
    for (feature, range) in &STUDIED {
        if let Some(value) = features.get(*feature) {
            let within = value.clamp(*range.start(), *range.end());
            restrained.set(*feature, within).expect("the study's ranges lie within the features' own");
        }
    }
    restrained
}
