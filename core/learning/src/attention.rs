//! How much a finish says, given that a track also ends when nobody is listening.

use tactus_types::{Activity, Feedback, Situation};

/// People fall asleep in about this many minutes, so a listener who has lain still for longer probably has.
const MINUTES_TO_SLEEP: usize = 20;
/// What is left of a finish after lying that long: by day or with a waking pulse, and otherwise.
const RESTING: f32 = 0.5;
const ASLEEP: f32 = 0.05;
/// The hours of the local day in which lying still is taken for rest rather than sleep.
const DAYTIME: std::ops::Range<i8> = 8..22;
/// A pulse this far under the listener's own mean is that of sleep, whatever the hour.
const SLEEPING_PULSE_DROP: f32 = 10.0;

/// How many listens this one counts for, from 0 to 1, by the readings at the time. Any act of the listener's counts whole.
pub fn attention(feedback: Feedback, chosen: bool, situation: &Situation) -> f32 {
    if feedback != Feedback::Finish || chosen {
        return 1.0;
    }
    let newest = || situation.minutes.iter().rev().take(MINUTES_TO_SLEEP);
    let activities = newest().filter_map(|minute| minute.activity);
    let lain = activities.take_while(|&activity| activity == Activity::Lying).count();
    let pulse = newest().find_map(|minute| minute.heart_rate);
    let slow = pulse.zip(situation.mean_heart_rate).is_some_and(|(pulse, mean)| pulse <= mean - SLEEPING_PULSE_DROP);
    let least = if slow || !DAYTIME.contains(&situation.moment.local().hour()) { ASLEEP } else { RESTING };
    least.powf(lain as f32 / MINUTES_TO_SLEEP as f32)
}
