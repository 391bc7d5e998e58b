//! Listeners with no taste to learn, for whom the queue should be a fair sample of the library.

use std::collections::HashSet;

use anyhow::Result;
use serde::Serialize;
use tactus_engine::{Reading, Request};
use tactus_types::{Activity, BandMinute, Feature, Goal, Recorder, Track, TrackFeatures, WINDOW_MINUTES};

use super::{
    Stage,
    life::{Life, PLAYS_A_WEEK, time_of},
    percent,
};

const EASY_FINISHES: f64 = 0.85;
const WEEKS: usize = 4;
/// A run, in steps and beats a minute.
const CADENCE: u32 = 165;
const RUNNING_PULSE: u32 = 155;
/// A beat within this share of the cadence, or of half of it, is in step.
const IN_STEP: f32 = 0.04;

/// How some picks compare with the library.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Sample {
    /// The lowest and the highest, over the features, of the picks' mean percentile in the library.
    pub percentiles: [f32; 2],
    /// The mean percentile of their length.
    pub length_percentile: f32,
    /// How many different tracks they were.
    pub distinct: usize,
    /// The mean change in energy from one to the next, as a percentage of that between any two of them.
    pub lurch: f32,
}

/// Where a value lies among the library's, with ties sharing their middle. `None` if the library has none.
fn percentile_scale(library: &[Track], feature: Feature) -> Option<impl Fn(f32) -> f32> {
    let mut values: Vec<_> = library.iter().filter_map(|track| track.features.get(feature)).collect();
    values.sort_by(f32::total_cmp);
    (!values.is_empty()).then_some(move |value: f32| {
        let ranks = values.partition_point(|&other| other < value) + values.partition_point(|&other| other <= value);
        50.0 * ranks as f32 / values.len() as f32
    })
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn values(picks: &[&Track], feature: Feature) -> Vec<f32> {
    picks.iter().filter_map(|track| track.features.get(feature)).collect()
}

pub(super) fn mean_percentile(library: &[Track], picks: &[&Track], feature: Feature) -> f32 {
    percentile_scale(library, feature).map_or(f32::NAN, |scale| mean(values(picks, feature).into_iter().map(scale)))
}

impl Sample {
    fn of(library: &[Track], picks: &[&Track]) -> Self {
        // `min` and `max` pass over the features that are absent.
        let percentiles = Feature::ALL.map(|feature| mean_percentile(library, picks, feature));
        let energies = values(picks, Feature::Energy);
        let any_two = energies.iter().flat_map(|one| energies.iter().map(move |other| (one - other).abs()));
        Self {
            percentiles: [f32::min, f32::max].map(|extreme| percentiles.into_iter().fold(f32::NAN, extreme)),
            length_percentile: percentiles[Feature::Duration as usize],
            distinct: picks.iter().map(|track| &track.id).collect::<HashSet<_>>().len(),
            lurch: 100.0 * mean(energies.windows(2).map(|pair| (pair[0] - pair[1]).abs())) / mean(any_two),
        }
    }
}

/// Two hundred picks, ten at a time, for a new listener whose band says that they are sitting still.
pub fn newcomer(stage: &Stage) -> Result<Sample> {
    let (life, mut picks) = (Life::new(stage, Track::clone)?, Vec::new());
    for at in (0..200).step_by(10).map(time_of) {
        wear(&life, at.unix_minute(), Activity::Still, 68)?;
        picks.extend(life.picks(&Request::new(at, 10))?);
    }
    Ok(Sample::of(stage.library, &picks))
}

/// The fourth week of a listener who finishes 85% of anything.
pub fn easy_going(stage: &Stage) -> Result<Sample> {
    month_of(stage, |_| EASY_FINISHES)
}

/// The fourth week of a listener who leaves any track, at any moment, with the same small chance.
pub fn fond_of_short_tracks(stage: &Stage) -> Result<Sample> {
    const MEAN_PATIENCE_SECONDS: f32 = 400.0;

    month_of(stage, |track| {
        (-track.features.get(Feature::Duration).unwrap_or(0.0) / MEAN_PATIENCE_SECONDS).exp().into()
    })
}

fn month_of(stage: &Stage, liking: impl Fn(&Track) -> f64) -> Result<Sample> {
    let mut life = Life::new(stage, Track::clone)?;
    life.listen(WEEKS * PLAYS_A_WEEK, liking)?;
    Ok(Sample::of(stage.library, &life.last_week()))
}

/// How many of 40 artists an easy-going listener hears in 100 plays, when nothing is known of the tracks' sound.
pub fn bare_artists(stage: &Stage) -> Result<usize> {
    let bare = |(number, track): (usize, &Track)| Track {
        id: track.id.clone(),
        title: track.title.clone(),
        artist: Some(format!("Artist {}", number % 40)),
        features: TrackFeatures::default(),
        ..Track::default()
    };
    let library: Vec<_> = stage.library.iter().enumerate().map(bare).collect();
    let mut life = Life::new(&Stage { library: &library, options: stage.options.clone() }, Track::clone)?;
    life.listen(100, |_| EASY_FINISHES)?;
    Ok(life.plays.iter().map(|(track, _)| &track.artist).collect::<HashSet<_>>().len())
}

/// A new listener's picks on a run, and lying down late.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct BodyFigures {
    /// The library's percentile at which the picks' mean energy lies: running, and lying.
    pub energy_percentiles: [f32; 2],
    /// The percentage of beats that fit the cadence: in the library, on the run, and with that as the goal.
    pub in_step: [f32; 3],
}

/// Fifty picks in each state.
pub fn in_motion(stage: &Stage) -> Result<BodyFigures> {
    const PICKS: usize = 50;

    let life = Life::new(stage, Track::clone)?;
    let (morning, night) = (time_of(0), time_of(0).plus_seconds(15 * 3600));
    let minutes = WINDOW_MINUTES as u32;
    life.engine.push_readings(&[Reading {
        unix_seconds: morning.unix_seconds() - i64::from(minutes * 60),
        duration_seconds: minutes * 60,
        heart_rate: Some(RUNNING_PULSE),
        steps: Some(minutes * CADENCE),
    }])?;
    wear(&life, night.unix_minute(), Activity::Lying, 60)?;
    let running = life.picks(&Request::new(morning, PICKS))?;
    let striding = life.picks(&Request { goal: Some(Goal::Stride), ..Request::new(morning, PICKS) })?;
    let lying = life.picks(&Request::new(night, PICKS))?;

    let scale = percentile_scale(stage.library, Feature::Energy);
    let energy =
        |picks| scale.as_ref().map_or(f32::NAN, |scale| scale(mean(values(picks, Feature::Energy).into_iter())));
    let fits = |tempo: &f32| [1.0, 2.0].iter().any(|beats| (tempo * beats / CADENCE as f32 - 1.0).abs() < IN_STEP);
    let everything: Vec<_> = stage.library.iter().collect();
    Ok(BodyFigures {
        energy_percentiles: [energy(&running), energy(&lying)],
        in_step: [&everything, &running, &striding].map(|picks| percent(&values(picks, Feature::Tempo), fits)),
    })
}

/// Gives the engine a band's minutes for the window before a Unix minute, with no steps in them.
fn wear(life: &Life, before: i64, activity: Activity, pulse: u8) -> Result<()> {
    let minute = |unix_minute| BandMinute {
        unix_minute,
        raw_kind: activity.band_byte(),
        intensity: 5,
        steps: 0,
        heart_rate: Some(pulse),
    };
    let minutes: Vec<_> = (before - WINDOW_MINUTES as i64..before).map(minute).collect();
    life.engine.record_history(&minutes).map_err(anyhow::Error::from_boxed)
}
