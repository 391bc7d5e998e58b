//! Turns irregular, undated packets into one reading a second.

use std::collections::VecDeque;

use tactus_types::{Activity, LiveSample};

use super::LiveReading;
use crate::{
    Channel,
    packet::{Acceleration, HeartRate, Steps},
};

/// A pulse, or any other sign of a wearer, stands for this many further seconds. A Mi Band 5 often pauses for five.
const SIGN_LASTS_SECONDS: i64 = 5;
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
    /// The last second with a step or a movement.
    moved_at: Option<i64>,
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

    /// Moves on to `second`. If that ends a second with a recent sign of a wearer, returns it. Without
    /// one, a lack of steps means nothing: the band may be on a table, or its packets may have stopped.
    pub(crate) fn advance(&mut self, second: i64) -> Option<LiveReading> {
        if second == self.second {
            return None;
        }
        let (ended, new_steps) = (self.second, self.new_steps.try_into().unwrap_or(u8::MAX));
        let intensity = intensity(&self.magnitudes);
        (self.second, self.new_steps) = (second, 0);
        self.magnitudes.clear();
        if new_steps > 0 || intensity >= Some(STILL_BELOW_INTENSITY) {
            self.moved_at = Some(ended);
        }
        let steps = self.steps_today.map(|_| new_steps);
        let cadence = steps.map(|steps| self.cadence_with(steps));

        let is_recent = |at: i64| (0..=SIGN_LASTS_SECONDS).contains(&(ended - at));
        let heart_rate = self.pulse.filter(|&(at, _)| is_recent(at)).map(|(_, bpm)| bpm);
        if heart_rate.is_none() && !self.moved_at.is_some_and(is_recent) {
            return None;
        }
        // The accelerometer shows a stop at once, where the cadence takes seconds to fall.
        let activity = match intensity {
            Some(..STILL_BELOW_INTENSITY) => Some(Activity::Still),
            _ => cadence.map(Activity::from_cadence),
        };
        let sample = LiveSample { unix_seconds: ended, heart_rate, steps, intensity };
        Some(LiveReading { sample, steps_today: self.steps_today, cadence, activity })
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
