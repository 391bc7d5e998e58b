//! A study's folder, in the layout of the MUMR field study and of any size.

mod files;
mod splits;
mod tracks;

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
pub use splits::{Fold, Protocol};
use tactus_types::{Activity, Minute, Moment, Mood, Situation, Sky, Stars, WINDOW_MINUTES, Weather};
pub use tracks::StudyTrack;

/// The study has only each pulse's distance from its owner's mean, so every participant is given this mean.
pub const INVENTED_MEAN_PULSE: f32 = 80.0;
/// The study has no dates, so every participant starts on this Monday, 2026-05-04, in UTC.
const INVENTED_FIRST_MIDNIGHT: i64 = 1_777_852_800;
/// When the first listen of a morning, afternoon or evening is said to start.
const INVENTED_HOURS: [i64; 3] = [8, 13, 19];
/// Far enough apart that two listens' windows do not overlap.
const INVENTED_SPACING_SECONDS: i64 = 40 * 60;
const LISTENS_IN_A_DAY_PART: i64 = 6;

/// One rated listen.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// The study's id for it, from 1.
    pub id: usize,
    /// The study's id for the participant.
    pub listener: u32,
    /// An index into [`Study::tracks`].
    pub track: usize,
    /// What a phone would have known. The date and the mean pulse are invented, and the mood is left unreported.
    pub situation: Situation,
    /// The participant's rating.
    pub stars: Stars,
    /// The mood that they reported before the track.
    pub mood_before: Mood,
    /// The mood that they reported after it.
    pub mood_after: Mood,
}

impl Record {
    /// The mood before and the mood after.
    pub fn moods(&self) -> [Mood; 2] {
        [self.mood_before, self.mood_after]
    }

    /// Whether over 30% of the window is marked as walking yet has no steps. The field study's gain from context
    /// rests on 97 such records.
    pub fn is_stepless_walk(&self) -> bool {
        let stepless = |minute: &&Minute| minute.activity == Some(Activity::Walking) && minute.steps == Some(0.0);
        10 * self.situation.minutes.iter().filter(stepless).count() > 3 * WINDOW_MINUTES
    }
}

/// A study's listens and tracks.
#[derive(Debug, Clone, PartialEq)]
pub struct Study {
    /// By id, which puts each participant's listens in time order.
    pub records: Vec<Record>,
    /// Every track of the table, rated or not.
    pub tracks: Vec<StudyTrack>,
}

/// An entry of `env.json`.
#[derive(Deserialize)]
struct Surroundings {
    time: f32,
    weather: [Option<f32>; 4],
    #[serde(rename = "GPS")]
    position_and_speed: [Option<f32>; 3],
}

impl Study {
    /// Reads `field_study/` and `music_metadata/` under `folder`. Errors name the file and the record.
    pub fn load(folder: &Path) -> Result<Self> {
        let listens = files::json::<[f64; 2]>(folder, "field_study/interaction.json")?;
        let labels = files::json::<[f32; 5]>(folder, "field_study/label.json")?;
        let surroundings = files::json::<Surroundings>(folder, "field_study/env.json")?;
        let (shape, wrist) = files::npy(folder, "field_study/wrist.npy")?;
        ensure!(
            matches!(shape[..], [_, WINDOW_MINUTES, 4]),
            "field_study/wrist.npy must be records × {WINDOW_MINUTES} × 4, not {shape:?}"
        );
        ensure!(!listens.is_empty(), "field_study/interaction.json has no records");
        let windows = wrist.as_chunks::<4>().0.as_chunks::<WINDOW_MINUTES>().0;
        let tracks = tracks::load(folder)?;
        let track_indexes: HashMap<_, _> = tracks.iter().enumerate().map(|(index, track)| (track.id, index)).collect();

        let mut calendars = HashMap::<u32, Calendar>::new();
        let mut read = |id: usize, [listener, track]: [f64; 2]| -> Result<Record> {
            let listener = whole(listener).context("interaction.json: a user must be a whole number from 0")?;
            let track = whole(track).and_then(|track| track_indexes.get(&track));
            let track = *track.context("its track is not in music_metadata/music_info.csv")?;
            let [stars, moods @ ..] = *labels.get(&id).context("it is not in label.json")?;
            let stars = Stars::try_from(whole(stars.into()).unwrap_or(0u8)).context("label.json")?;
            let [mood_before, mood_after] = [0, 2].map(|at| Mood { valence: moods[at], arousal: moods[at + 1] });
            mood_before.validate().and(mood_after.validate()).context("label.json")?;
            let window = id.checked_sub(1).and_then(|row| windows.get(row)).context("it has no row in wrist.npy")?;
            let surroundings = surroundings.get(&id).context("it is not in env.json")?;
            let moment = calendars.entry(listener).or_default().next(surroundings.time).context("env.json")?;
            let situation = situation(moment, window, surroundings).context("env.json")?;
            Ok(Record { id, listener, track, situation, stars, mood_before, mood_after })
        };
        let records = listens.into_iter().map(|(id, listen)| read(id, listen).with_context(|| format!("record {id}")));
        Ok(Self { records: records.collect::<Result<_>>()?, tracks })
    }

    /// The participants' ids, in rising order.
    pub fn listeners(&self) -> Vec<u32> {
        let listeners: BTreeSet<_> = self.records.iter().map(|record| record.listener).collect();
        listeners.into_iter().collect()
    }

    pub(crate) fn mean_level(&self, indexes: &[usize]) -> f32 {
        indexes.iter().map(|&index| self.records[index].stars.level()).sum::<f32>() / indexes.len() as f32
    }
}

/// The study writes some of its ids and codes as floats.
fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    (number.fract() == 0.0).then(|| T::try_from(number as i64).ok())?
}

fn situation(moment: Moment, window: &[[f64; 4]; WINDOW_MINUTES], surroundings: &Surroundings) -> Result<Situation> {
    let [sky, pressure_hpa, temperature_celsius, humidity_percent] = surroundings.weather;
    let sky = match sky {
        None => None,
        Some(0.0) => Some(Sky::Sunny),
        Some(1.0) => Some(Sky::Cloudy),
        Some(2.0) => Some(Sky::Rainy),
        Some(_) => bail!("the weather's condition must be 0, 1 or 2"),
    };
    let known = |reading: f64| reading.is_finite().then_some(reading as f32);
    let situation = Situation {
        moment,
        minutes: window.map(|[pulse, intensity, steps, kind]| Minute {
            heart_rate: known(pulse).map(|above_mean| above_mean + INVENTED_MEAN_PULSE),
            steps: known(steps),
            intensity: known(intensity),
            activity: whole(kind).and_then(Activity::from_study),
        }),
        mean_heart_rate: Some(INVENTED_MEAN_PULSE),
        weather: Weather { sky, pressure_hpa, temperature_celsius, humidity_percent },
        speed: surroundings.position_and_speed[2],
        mood: None,
    };
    situation.validate()?;
    Ok(situation)
}

/// Invents rising times for one participant's listens, each in the part of the day that the study recorded.
#[derive(Default)]
struct Calendar {
    day: i64,
    day_part: usize,
    listens_in_part: i64,
}

impl Calendar {
    fn next(&mut self, code: f32) -> Result<Moment> {
        let code = whole::<usize>(code.into()).filter(|code| (1..=INVENTED_HOURS.len()).contains(code));
        let day_part = code.context("time must be 1, 2 or 3")? - 1;
        let is_full = day_part == self.day_part && self.listens_in_part == LISTENS_IN_A_DAY_PART;
        self.day += i64::from(day_part < self.day_part || is_full);
        if day_part != self.day_part || is_full {
            self.listens_in_part = 0;
        }
        self.day_part = day_part;
        let hours = self.day * 24 + INVENTED_HOURS[day_part];
        let seconds = INVENTED_FIRST_MIDNIGHT + hours * 3600 + self.listens_in_part * INVENTED_SPACING_SECONDS;
        self.listens_in_part += 1;
        Ok(Moment::new(seconds, 0)?)
    }
}
