//! Turns irregular, undated packets into one reading a second.

use std::collections::VecDeque;

use tactus_types::{Activity, LiveSample};

use super::LiveReading;
use crate::{
    Channel,
    packet::{Acceleration, HeartRate, Steps},
};

/// A pulse arrives every second or two, and stands until the next is overdue.
const PULSE_LASTS_SECONDS: i64 = 2;
/// A larger rise was not walked in this second. Those steps reach the store through the history.
const MOST_STEPS_AT_ONCE: u32 = 30;
const CADENCE_SECONDS: usize = 10;
const FEWEST_ACCELERATIONS: usize = 8;
/// Puts a walk (about 0.25 g) and a run (about 0.6 g) near the band's own intensity byte for them.
pub(crate) const INTENSITY_PER_G: f32 = 300.0;
const STILL_BELOW_INTENSITY: u8 = 10;

#[derive(Default)]
pub(crate) struct Sampler {
    /// The second being filled.
    second: i64,
    pulse: Option<(i64, u8)>,
    steps_today: Option<u32>,
    new_steps: u32,
    recent_steps: VecDeque<u8>,
    magnitudes: Vec<f32>,
}

impl Sampler {
    pub(crate) fn new(second: i64) -> Self {
        Self { second, ..Self::default() }
    }

    pub(crate) fn second(&self) -> i64 {
        self.second
    }

    /// Returns whether the packet could be read.
    pub(crate) fn push(&mut self, channel: Channel, bytes: &[u8]) -> bool {
        match channel {
            Channel::HeartRate => HeartRate::parse(bytes).map(|packet| {
                self.pulse = packet.bpm.filter(|_| packet.contact != Some(false)).map(|bpm| (self.second, bpm));
            }),
            Channel::Steps => Steps::parse(bytes).map(|packet| self.count(packet.steps)),
            Channel::SensorData => Acceleration::parse(bytes).map(|packet| {
                let magnitude = |xyz: &[i16; 3]| xyz.iter().map(|&axis| f32::from(axis).powi(2)).sum::<f32>().sqrt();
                self.magnitudes.extend(packet.xyz.iter().map(magnitude));
            }),
            _ => None,
        }
        .is_some()
    }

    /// Moves on to `second`. If that ends a second in which anything was known, returns it.
    pub(crate) fn advance(&mut self, second: i64) -> Option<LiveReading> {
        if second == self.second {
            return None;
        }
        let is_fresh = |&(at, _): &(i64, u8)| (0..=PULSE_LASTS_SECONDS).contains(&(self.second - at));
        let sample = LiveSample {
            unix_seconds: self.second,
            heart_rate: self.pulse.filter(is_fresh).map(|(_, bpm)| bpm),
            steps: self.steps_today.map(|_| self.new_steps.try_into().unwrap_or(u8::MAX)),
            intensity: intensity(&self.magnitudes),
        };
        (self.second, self.new_steps) = (second, 0);
        self.magnitudes.clear();

        let cadence = sample.steps.map(|steps| self.cadence_with(steps));
        // The accelerometer shows a stop at once, where the cadence takes seconds to fall.
        let activity = match sample.intensity {
            Some(..STILL_BELOW_INTENSITY) => Some(Activity::Still),
            _ => cadence.map(Activity::from_cadence),
        };
        let is_known = sample.heart_rate.is_some() || activity.is_some() || sample.intensity.is_some();
        is_known.then_some(LiveReading { sample, steps_today: self.steps_today, cadence, activity })
    }

    fn count(&mut self, total: u32) {
        if let Some(before) = self.steps_today.replace(total) {
            // A fall is the daily reset, after which the whole total is new.
            let rise = total.checked_sub(before).unwrap_or(total);
            self.new_steps = self.new_steps.saturating_add(if rise <= MOST_STEPS_AT_ONCE { rise } else { 0 });
        }
    }

    fn cadence_with(&mut self, steps: u8) -> u16 {
        if self.recent_steps.len() == CADENCE_SECONDS {
            self.recent_steps.pop_front();
        }
        self.recent_steps.push_back(steps);
        (self.recent_steps.iter().copied().map(usize::from).sum::<usize>() * 60 / self.recent_steps.len()) as u16
    }
}

/// The mean amplitude deviation, relative to the mean. The mean is close to gravity, so the
/// sensor's unknown scale cancels.
fn intensity(magnitudes: &[f32]) -> Option<u8> {
    let total: f32 = magnitudes.iter().sum();
    if magnitudes.len() < FEWEST_ACCELERATIONS || total == 0.0 {
        return None;
    }
    let mean = total / magnitudes.len() as f32;
    let deviation: f32 = magnitudes.iter().map(|magnitude| (magnitude - mean).abs()).sum();
    Some((deviation / total * INTENSITY_PER_G).round() as u8)
}
