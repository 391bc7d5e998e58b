//! What the personal model sees of a track and of a situation. An absent value is zero: it moves no weight.

use std::f32::consts::TAU;

use tactus_types::{Context, DayPart, Feature, Situation, TrackFeatures};

use crate::{PersonalSettings, Prior};

/// How many terms describe a track.
pub(crate) const TERMS: usize = 40;
/// The first terms also get a weight for each factor of the situation.
pub(super) const SITUATED_TERMS: usize = 16;
/// How many factors describe a situation.
pub(super) const FACTORS: usize = 7;
/// Where the terms stand that a pass over the library treats apart.
pub(super) const LENGTH: usize = TERMS - 3;
pub(super) const MUMR_GENERAL: usize = TERMS - 2;
pub(super) const MUMR_SITUATED: usize = TERMS - 1;

/// Terms are stored as bytes in these steps, which spans three standard deviations each way.
pub(super) const STEPS_PER_UNIT: f32 = 42.0;
/// The newest minutes, over which the pulse is averaged.
const PULSE_MINUTES: usize = 10;
/// The share of listens that are on the move, or at the weekend.
const USUAL_SHARE: f32 = 0.3;
/// A year's usual value and spread.
const USUAL_YEAR: (f32, f32) = (2005.0, 20.0);

/// Where the bumps sit on each axis of the valence–arousal map, and how far they reach.
const BUMP_CENTRES: [f32; 3] = [-0.7, 0.0, 0.7];
const BUMP_REACH: f32 = 1.15;

#[derive(Clone, Copy)]
enum Term {
    Constant,
    /// Marks a track with no place on the map, such as one not yet analysed.
    Unplaced,
    /// A hill on the map, by its valence and arousal centres, so that a taste can be a region.
    Bump(usize, usize),
    Slope(Feature),
    /// A hill around the feature's usual value; with the slope, it places a favourite range.
    Curve(Feature),
    /// A slope along one of the ComParE descriptors.
    Timbre(Feature),
    /// One coordinate of the tempo's place on [`beat_circle`].
    Beat(usize),
    Year,
    /// A part of the [`Prior`], which is not the track's own and is filled in when it is known.
    Mumr(fn(&PersonalSettings) -> f32),
}

const TERM_LIST: [Term; TERMS] = {
    use {Feature::*, Term::*};
    [
        Constant,
        Slope(Valence),
        Slope(Energy),
        Bump(0, 0),
        Bump(0, 1),
        Bump(0, 2),
        Bump(1, 0),
        Bump(1, 1),
        Bump(1, 2),
        Bump(2, 0),
        Bump(2, 1),
        Bump(2, 2),
        Slope(Danceability),
        Slope(Acousticness),
        Beat(0),
        Beat(1),
        // The terms from here on are the same in every situation.
        Unplaced,
        Slope(Loudness),
        Curve(Loudness),
        Curve(Danceability),
        Curve(Acousticness),
        Slope(Instrumentalness),
        Curve(Instrumentalness),
        Slope(Speechiness),
        Slope(Popularity),
        Slope(Mode),
        Slope(Harmony),
        Slope(Rhythm),
        Year,
        Timbre(PitchMean),
        Timbre(PitchDeviation),
        Timbre(AuditoryDeviation),
        Timbre(RmsDeviation),
        Timbre(SharpnessMean),
        Timbre(SharpnessDeviation),
        Timbre(ZeroCrossingMean),
        Timbre(ZeroCrossingDeviation),
        Slope(Duration),
        Mumr(|settings| settings.mumr_general),
        Mumr(|settings| settings.mumr_situated),
    ]
};

/// A smooth hill of height one that ends at a distance of one.
fn hill(distance: f32) -> f32 {
    (1.0 - distance * distance).max(0.0).powi(2)
}

/// A rate's place on a circle that goes round once an octave, so that 85 and 170 beats a minute are one place.
pub(crate) fn beat_circle(per_minute: f32) -> [f32; 2] {
    // Dropping the float's exponent is exact, where a logarithm would round differently in each octave.
    let fraction = f32::from_bits(per_minute.to_bits() & ((1 << (f32::MANTISSA_DIGITS - 1)) - 1) | 1_f32.to_bits());
    (fraction.log2() * TAU).sin_cos().into()
}

/// A year's distance from the usual, in spreads.
pub(crate) fn standard_year(year: u16) -> f32 {
    (f32::from(year) - USUAL_YEAR.0) / USUAL_YEAR.1
}

/// A track's terms.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TrackBasis(pub(super) [i8; TERMS]);

impl TrackBasis {
    pub(crate) fn of(features: &TrackFeatures, year: Option<u16>) -> Self {
        let bumps = features.mood().map(|mood| {
            [mood.valence, mood.arousal].map(|at| BUMP_CENTRES.map(|centre| hill((at - centre) * BUMP_REACH.recip())))
        });
        let beat = features.get(Feature::Tempo).map(beat_circle);
        Self(TERM_LIST.map(|term| {
            let value = match term {
                Term::Constant => Some(1.0),
                Term::Unplaced => Some(f32::from(bumps.is_none())),
                Term::Bump(across, up) => bumps.map(|[valence, arousal]| valence[across] * arousal[up]),
                Term::Slope(feature) | Term::Timbre(feature) => features.standard(feature),
                Term::Curve(feature) => features.standard(feature).map(|value| hill(value * 0.5) - 0.6),
                Term::Beat(axis) => beat.map(|place| place[axis]),
                Term::Year => year.map(standard_year),
                Term::Mumr(_) => None,
            };
            (value.unwrap_or(0.0) * STEPS_PER_UNIT) as i8
        }))
    }

    pub(super) fn terms(&self, prior: Prior) -> [f32; TERMS] {
        let mut terms = self.0.map(|term| f32::from(term) * STEPS_PER_UNIT.recip());
        (terms[MUMR_GENERAL], terms[MUMR_SITUATED]) = (prior.general, prior.situated);
        terms
    }
}

/// The prior variance of each term's weight.
pub(super) fn term_variances(settings: &PersonalSettings) -> [f32; TERMS] {
    TERM_LIST.map(|term| match term {
        Term::Constant => settings.level,
        Term::Bump(..) | Term::Unplaced => settings.mood_region,
        Term::Slope(_) | Term::Beat(_) | Term::Year => settings.slope,
        Term::Curve(_) => settings.curve,
        Term::Timbre(_) => settings.timbre,
        Term::Mumr(variance) => variance(settings),
    })
}

/// What each factor's weights may vary, as a share of [`term_variances`].
pub(super) fn factor_shares(settings: &PersonalSettings) -> [f32; FACTORS] {
    let PersonalSettings { movement, weekend, day_part, pulse, mood, .. } = *settings;
    [movement, weekend, day_part, day_part, pulse, mood, mood]
}

/// A situation's factors, each near zero on average.
pub(super) fn factors(situation: &Situation) -> [f32; FACTORS] {
    /// A pulse this far above the listener's mean is a factor of one.
    const PULSE_UNIT: f32 = 30.0;

    let context = Context::of(situation);
    let movement = Context::movement(situation).map_or(0.0, |moving| f32::from(moving) - USUAL_SHARE);
    // Three corners of a triangle, so that no part of the day is nearer to one than to the other.
    let (across, up) = match context.day_part {
        DayPart::Morning => (0.0, 0.577),
        DayPart::Afternoon => (0.5, -0.289),
        DayPart::Evening => (-0.5, -0.289),
    };
    let pulses = situation.minutes.iter().rev().take(PULSE_MINUTES).filter_map(|minute| minute.heart_rate);
    let (sum, count) = pulses.fold((0.0, 0.0), |(sum, count), pulse| (sum + pulse, count + 1.0));
    let raised = situation.mean_heart_rate.map(|mean| sum / count - mean).filter(|raised| raised.is_finite());
    let pulse = raised.map_or(0.0, |raised| (raised / PULSE_UNIT).clamp(-1.0, 1.5));
    let mood = situation.mood.unwrap_or_default();
    [movement, f32::from(context.weekend) - USUAL_SHARE, across, up, pulse, mood.valence, mood.arousal]
}
