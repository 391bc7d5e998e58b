use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_types::{Activity, BandMinute};

use crate::now::MINUTES_A_DAY;

/// Whoever wears a simulated band. Any `FnMut(i64) -> Option<BandMinute>` is one.
pub trait Wearer: Send {
    /// What happens in this minute. Asked once for each minute, in order, as it begins.
    /// For `None` the band records nothing, as if its battery were flat.
    fn minute(&mut self, unix_minute: i64) -> Option<BandMinute>;
}

impl<F: FnMut(i64) -> Option<BandMinute> + Send> Wearer for F {
    fn minute(&mut self, unix_minute: i64) -> Option<BandMinute> {
        self(unix_minute)
    }
}

/// Nobody. A Mi Band 3 that is left lying may log that as sleep.
#[derive(Debug, Clone, Copy)]
pub struct OnATable;

impl Wearer for OnATable {
    fn minute(&mut self, unix_minute: i64) -> Option<BandMinute> {
        Some(BandMinute {
            unix_minute,
            raw_kind: Activity::Lying.band_byte(),
            intensity: 0,
            steps: 0,
            heart_rate: None,
        })
    }
}

/// Plays recorded minutes, each at its own time.
#[derive(Debug, Clone)]
pub struct Recorded(BTreeMap<i64, BandMinute>);

impl Recorded {
    /// The minutes may come in any order, and have gaps.
    pub fn new(minutes: impl IntoIterator<Item = BandMinute>) -> Self {
        Self(minutes.into_iter().map(|minute| (minute.unix_minute, minute)).collect())
    }
}

impl Wearer for Recorded {
    fn minute(&mut self, unix_minute: i64) -> Option<BandMinute> {
        self.0.remove(&unix_minute)
    }
}

/// A made-up routine, the same each day apart from noise: asleep from 23:00 to 07:00, walks at 08:00,
/// 12:30 and 17:30, a run at 18:30, a shower without the band at 19:10, and otherwise a desk or a sofa.
#[derive(Debug)]
pub struct MadeUpDay {
    random: StdRng,
    offset_minutes: i64,
    pulse: f32,
}

impl MadeUpDay {
    /// The routine follows the local time at `offset_seconds` east of UTC.
    pub fn new(seed: u64, offset_seconds: i32) -> Self {
        Self { random: StdRng::seed_from_u64(seed), offset_minutes: i64::from(offset_seconds / 60), pulse: 68.0 }
    }
}

impl Wearer for MadeUpDay {
    fn minute(&mut self, unix_minute: i64) -> Option<BandMinute> {
        let of_day = (unix_minute + self.offset_minutes).rem_euclid(MINUTES_A_DAY);
        let (activity, pulse, steps, intensity) = match (of_day / 60, of_day % 60) {
            (0..=6 | 23, _) => (Activity::Lying, 56.0, 0..=0, 0..=6),
            (8, ..35) | (12, 30..50) | (17, 30..) => (Activity::Walking, 98.0, 95..=118, 60..=95),
            (18, 30..) => (Activity::Running, 152.0, 155..=172, 140..=190),
            (19, 10..25) => (Activity::NotWorn, 85.0, 0..=0, 0..=0),
            _ => (Activity::Still, 70.0, 0..=3, 2..=30),
        };
        // A pulse takes a few minutes to follow the effort.
        self.pulse += 0.4 * (pulse - self.pulse) + self.random.random_range(-2.5..2.5);
        Some(BandMinute {
            unix_minute,
            raw_kind: activity.band_byte(),
            intensity: self.random.random_range(intensity),
            steps: self.random.random_range(steps),
            heart_rate: (activity != Activity::NotWorn).then_some(self.pulse as u8),
        })
    }
}
