//! What a band does with no phone near: keep time, count steps, and log a sample each minute.

use std::{collections::BTreeMap, ops::Range};

use tactus_types::BandMinute;

use super::Wearer;
use crate::{
    now::{MINUTE, MINUTES_A_DAY, SECOND},
    packet::{BandTime, Sample},
};

const LOGGED_AT: i64 = 58 * SECOND;
const CAPACITY: usize = 30 * MINUTES_A_DAY as usize;
const NO_PULSE: u8 = 0xff;

struct Slot {
    sample: [u8; 4],
    offset_seconds: i32,
    erased: bool,
}

pub(super) struct Journal {
    wearer: Box<dyn Wearer>,
    /// The true time up to which the journal is written.
    pub(super) now: i64,
    /// What the wearer is doing.
    pub(super) current: Option<BandMinute>,
    /// Minutes between the band's own pulse measurements; 0 is never.
    pub(super) pulse_interval: u8,
    /// Continuous measurement also gives a minute its pulse.
    pub(super) measuring_until: i64,
    clock_error: i64,
    offset_seconds: i32,
    steps_before_this_minute: u32,
    day: i64,
    /// By the band's own minute: a clock that is put back overwrites.
    slots: BTreeMap<i64, Slot>,
}

impl Journal {
    pub(super) fn new(mut wearer: Box<dyn Wearer>, now: i64, offset_seconds: i32) -> Self {
        let mut journal = Self {
            current: wearer.minute(now.div_euclid(MINUTE)),
            wearer,
            now,
            pulse_interval: 0,
            measuring_until: i64::MIN,
            clock_error: 0,
            offset_seconds,
            steps_before_this_minute: 0,
            day: 0,
            slots: BTreeMap::new(),
        };
        journal.day = journal.local_day();
        journal
    }

    pub(super) fn advance(&mut self, until: i64) {
        while self.now < until {
            let next_minute = self.now + MINUTE - self.now.rem_euclid(MINUTE);
            let next_log = self.now + MINUTE - (self.now + self.clock_error - LOGGED_AT).rem_euclid(MINUTE);
            self.now = until.min(next_minute).min(next_log);
            if self.now == next_log {
                self.log();
            }
            if self.now == next_minute {
                self.begin_minute();
            }
        }
    }

    pub(super) fn clock(&self) -> BandTime {
        BandTime::new((self.now + self.clock_error).div_euclid(SECOND), self.offset_seconds)
    }

    pub(super) fn set_clock(&mut self, time: BandTime) {
        self.clock_error = (time.unix_seconds() - self.now.div_euclid(SECOND)) * SECOND;
        self.offset_seconds = time.offset_seconds();
    }

    /// A minute's steps are spread evenly over its seconds.
    pub(super) fn steps_today(&self) -> u32 {
        let seconds = (self.now.rem_euclid(MINUTE) / SECOND + 1) as u32;
        self.steps_before_this_minute + self.current.map_or(0, |minute| u32::from(minute.steps) * seconds / 60)
    }

    /// The first unbroken run of samples from `since` on. A gap or a change of zone ends it.
    pub(super) fn round(&self, since: i64, longest: usize) -> (BandTime, Vec<[u8; 4]>) {
        let mut held = self.slots.range(since..).filter(|(_, slot)| !slot.erased).peekable();
        let Some(&(&first, &Slot { offset_seconds, .. })) = held.peek() else {
            return (BandTime::new(since * 60, self.offset_seconds), Vec::new());
        };
        let run =
            held.zip(first..).take_while(|((at, slot), next)| *at == next && slot.offset_seconds == offset_seconds);
        (BandTime::new(first * 60, offset_seconds), run.take(longest).map(|((_, slot), _)| slot.sample).collect())
    }

    pub(super) fn erase(&mut self, minutes: Range<i64>) {
        self.slots.range_mut(minutes).for_each(|(_, slot)| slot.erased = true);
    }

    pub(super) fn minutes(&self, erased_only: bool) -> Vec<BandMinute> {
        let past = self.slots.range(..self.clock().unix_minute()).filter(|(_, slot)| slot.erased || !erased_only);
        past.map(|(&minute, slot)| Sample::from_bytes(slot.sample).at(minute)).collect()
    }

    fn begin_minute(&mut self) {
        self.steps_before_this_minute += self.current.map_or(0, |minute| minute.steps.into());
        if self.day != self.local_day() {
            (self.day, self.steps_before_this_minute) = (self.local_day(), 0);
        }
        self.current = self.wearer.minute(self.now.div_euclid(MINUTE));
    }

    fn log(&mut self) {
        let Some(BandMinute { raw_kind, intensity, steps, heart_rate, .. }) = self.current else { return };
        let minute = self.clock().unix_minute();
        let measured = self.now < self.measuring_until || minute.checked_rem(self.pulse_interval.into()) == Some(0);
        let sample = [raw_kind, intensity, steps, heart_rate.filter(|_| measured).unwrap_or(NO_PULSE)];
        self.slots.insert(minute, Slot { sample, offset_seconds: self.offset_seconds, erased: false });
        if self.slots.len() > CAPACITY {
            self.slots.pop_first();
        }
    }

    fn local_day(&self) -> i64 {
        (self.clock().unix_minute() + i64::from(self.offset_seconds / 60)).div_euclid(MINUTES_A_DAY)
    }
}
