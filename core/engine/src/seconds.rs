//! A minute of 1 Hz samples, and its roll-up.

use tactus_types::{Activity, LiveSample, plausible_bpm};

use crate::minute::StoredMinute;

const ABSENT: u8 = u8::MAX;
const SIGNALS: usize = 3;
/// A stream that counted steps for less than half a minute says too little of it.
const FEWEST_COUNTED_SECONDS: u16 = 30;

/// Pulse, steps and intensity for each second from one source. This is also the stored form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seconds(pub [u8; 60 * SIGNALS]);

impl Default for Seconds {
    fn default() -> Self {
        Self([ABSENT; 60 * SIGNALS])
    }
}

impl Seconds {
    /// A repeated second replaces the earlier one, so delivering a sample twice changes nothing.
    pub(crate) fn put(&mut self, sample: &LiveSample) {
        let second = sample.unix_seconds.rem_euclid(60) as usize;
        let values = [sample.heart_rate.and_then(plausible_bpm), sample.steps, sample.intensity];
        for (slot, value) in self.0[second * SIGNALS..].iter_mut().zip(values) {
            *slot = value.map_or(*slot, |value| value.min(ABSENT - 1));
        }
    }

    fn updated_by(self, newer: Self) -> Self {
        Self(std::array::from_fn(|at| if newer.0[at] == ABSENT { self.0[at] } else { newer.0[at] }))
    }

    /// Each signal's sum, and the number of seconds that have it.
    fn totals(self) -> [(u16, u16); SIGNALS] {
        std::array::from_fn(|signal| {
            let values = self.0.iter().skip(signal).step_by(SIGNALS).filter(|&&value| value != ABSENT);
            values.fold((0, 0), |(sum, count), &value| (sum + u16::from(value), count + 1))
        })
    }

    /// A stream has steps for each second in which it ran. Where it broke off, what it counted of a run
    /// would pass for a walk or a rest, so the steps are left unknown.
    fn roll_up_stream(self) -> StoredMinute {
        let [_, (steps, seconds), _] = self.totals();
        let is_telling = seconds >= FEWEST_COUNTED_SECONDS
            && Activity::from_cadence(steps)
                == Activity::from_cadence((u32::from(steps) * 60 / u32::from(seconds)) as u16);
        StoredMinute { steps: is_telling.then_some(steps), ..self.roll_up() }
    }

    fn roll_up(self) -> StoredMinute {
        let [pulse, steps, intensity] = self.totals();
        let mean = |(sum, count): (u16, u16)| (sum + count / 2).checked_div(count).map(|mean| mean as u8);
        StoredMinute {
            heart_rate: mean(pulse),
            steps: (steps.1 > 0).then_some(steps.0),
            intensity: mean(intensity),
            ..StoredMinute::default()
        }
    }
}

/// One minute's samples. The band and the host are kept apart, because both count the same steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SampledMinute {
    pub band: Option<Seconds>,
    pub host: Option<Seconds>,
}

impl SampledMinute {
    pub(crate) fn updated_by(self, newer: Self) -> Self {
        let merge = |older: Option<Seconds>, newer| [older, newer].into_iter().flatten().reduce(Seconds::updated_by);
        Self { band: merge(self.band, newer.band), host: merge(self.host, newer.host) }
    }

    pub(crate) fn roll_up(self) -> StoredMinute {
        let sources = [self.host.map(Seconds::roll_up), self.band.map(Seconds::roll_up_stream)];
        sources.into_iter().flatten().fold(StoredMinute::default(), StoredMinute::updated_by)
    }
}
