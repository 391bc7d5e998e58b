use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Activity, InvalidValue, Moment, Mood};

/// How many one-minute rows the model reads.
pub const WINDOW_MINUTES: usize = 30;

/// One row of the window, before interpolation or scaling.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Minute {
    /// Beats a minute.
    pub heart_rate: Option<f32>,
    /// Steps in this minute.
    pub steps: Option<f32>,
    /// The band's intensity byte, or an estimate of it.
    pub intensity: Option<f32>,
    /// What the wearer did.
    pub activity: Option<Activity>,
}

/// The weather's condition, as coarse as the field study's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sky {
    /// Clear.
    Sunny,
    /// Overcast.
    Cloudy,
    /// Rain or snow.
    Rainy,
}

/// Weather supplied by the host. Any part may be absent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Weather {
    /// The condition.
    pub sky: Option<Sky>,
    /// Air pressure in hPa.
    pub pressure_hpa: Option<f32>,
    /// Temperature in °C.
    pub temperature_celsius: Option<f32>,
    /// Relative humidity in percent.
    pub humidity_percent: Option<f32>,
}

/// Everything that is known of the listener at one moment: the model's whole context.
#[derive(Debug, Clone, PartialEq)]
pub struct Situation {
    /// When, in the listener's local time.
    pub moment: Moment,
    /// The whole minutes before `moment`, oldest first.
    pub minutes: [Minute; WINDOW_MINUTES],
    /// The listener's own mean pulse, which the model subtracts.
    pub mean_heart_rate: Option<f32>,
    /// The weather.
    pub weather: Weather,
    /// Speed over ground in metres a second.
    pub speed: Option<f32>,
    /// The mood that the listener reported.
    pub mood: Option<Mood>,
}

impl Situation {
    /// A situation of which only the time is known.
    pub fn at(moment: Moment) -> Self {
        Self {
            moment,
            minutes: [Minute::default(); WINDOW_MINUTES],
            mean_heart_rate: None,
            weather: Weather::default(),
            speed: None,
            mood: None,
        }
    }

    /// Refuses weather, speed or mood that no listener meets, naming the field.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        within("pressure_hpa", self.weather.pressure_hpa, 300.0..=1100.0)?;
        within("temperature_celsius", self.weather.temperature_celsius, -90.0..=60.0)?;
        within("humidity_percent", self.weather.humidity_percent, 0.0..=100.0)?;
        within("speed", self.speed, 0.0..=400.0)?;
        self.mood.map_or(Ok(()), Mood::validate)
    }
}

pub(crate) fn within(name: &str, value: Option<f32>, range: RangeInclusive<f32>) -> Result<(), InvalidValue> {
    if value.is_none_or(|value| range.contains(&value)) {
        return Ok(());
    }
    Err(InvalidValue(format!("{name} must be a number from {} to {}", range.start(), range.end())))
}
