//! Hides inputs during training, in the ways that a phone lacks them.

use std::ops::Range;

use rand::{RngExt, rngs::StdRng};
use tactus_models::{EncodedContext, TRACK_FEATURES, View, encode_context_in};
use tactus_types::{Activity, Feature, Minute, TrackFeatures, WINDOW_MINUTES, Weather};

use super::batch::Example;
use crate::Record;

/// Where a track's features came from, which decides the ones that it has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Source {
    /// The field study's table: everything.
    #[default]
    Study,
    /// A table of Spotify's features, which has no ComParE statistics.
    Table,
    /// Analysis of the audio, which gives nothing that only Spotify knows.
    Audio,
    /// Valence and energy alone.
    MoodOnly,
    /// No features.
    Nothing,
}

impl Source {
    /// Every source, from the richest.
    pub const ALL: [Self; 5] = [Self::Study, Self::Table, Self::Audio, Self::MoodOnly, Self::Nothing];

    fn gives(self, feature: Feature) -> bool {
        use Feature::*;
        match self {
            Self::Study => true,
            Self::Table => feature < PitchMean,
            Self::Audio => {
                !matches!(feature, Danceability | Acousticness | Instrumentalness | Speechiness | Popularity)
            }
            Self::MoodOnly => matches!(feature, Valence | Energy),
            Self::Nothing => false,
        }
    }

    /// The features that this source would have given.
    pub fn keep(self, features: &TrackFeatures) -> TrackFeatures {
        let mut given = features.iter().filter(|&(feature, _)| self.gives(feature));
        let kept = given.try_fold(TrackFeatures::default(), |kept, (feature, value)| kept.with(feature, value));
        kept.expect("the values were in range before")
    }
}

/// Leaves an encoded track with what one of the poorer sources gives.
fn hide_features(track: &mut [f32], random: &mut StdRng) {
    use Source::*;
    let source = [Table, Table, Audio, Audio, MoodOnly, Nothing][random.random_range(0..6)];
    for (input, feature) in track.iter_mut().zip(TRACK_FEATURES) {
        *input *= f32::from(source.gives(feature));
    }
}

/// Varies one listen. `chance` is that of each kind of absence, on its own.
pub(super) fn thin_out(example: &mut Example, record: &Record, view: View, chance: f64, random: &mut StdRng) {
    if random.random_bool(2.0 * chance) {
        hide_features(&mut example.track, random);
    }
    if random.random_bool(chance) {
        example.track[random.random_range(0..TRACK_FEATURES.len())] = 0.0;
    }

    let mut situation = record.situation.clone();
    let gap = gap(random);
    let mut happens = |share: f64| random.random_bool(share * chance);
    if happens(1.0) {
        situation.minutes[gap].fill(Minute::default());
    }
    // Until its history is synced, a band gives only live steps, from which the engine derives the rest.
    if happens(1.5) {
        for minute in &mut situation.minutes {
            let cadence = minute.steps.map(|steps| steps as u16);
            minute.intensity = cadence.map(|steps| Activity::intensity_at_cadence(steps).into());
            minute.activity = cadence.map(Activity::from_cadence);
        }
    }
    let [no_band, no_pulse, steps_only] = [happens(0.5), happens(1.0), happens(0.25)];
    for minute in &mut situation.minutes {
        minute.heart_rate = minute.heart_rate.filter(|_| !no_band && !no_pulse);
        minute.steps = minute.steps.filter(|_| !no_band);
        minute.intensity = minute.intensity.filter(|_| !no_band && !steps_only);
        minute.activity = minute.activity.filter(|_| !no_band && !steps_only);
    }
    // Most hosts give no weather or speed at all.
    if happens(3.0) {
        situation.weather = Weather::default();
    }
    situation.speed = situation.speed.filter(|_| !happens(3.0));
    situation.mood = happens(2.0).then_some(record.mood_before);
    example.context = if happens(0.25) { EncodedContext::default() } else { encode_context_in(view, &situation) };
}

fn gap(random: &mut StdRng) -> Range<usize> {
    let length = random.random_range(1..=WINDOW_MINUTES / 2);
    let start = random.random_range(0..=WINDOW_MINUTES - length);
    start..start + length
}
