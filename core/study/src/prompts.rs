//! When a participant is asked to do a task.
//!
//! The schedule follows from a seed, so a prompt that came while the phone was off is still known to have been missed.

use std::ops::{Range, RangeInclusive};

use jiff::civil::{Time, time};

use crate::{
    calendar::{DAY, seconds_into_day},
    chance::draw,
};

const DEAD_OF_NIGHT: Time = time(3, 0, 0, 0);
const MIDDLE_OF_DAY: Time = time(14, 0, 0, 0);
/// Enough to meet the usual range of a day's prompts.
const SAMPLE_DAYS: i64 = 1000;

/// A study's prompts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompts {
    /// The shortest gap between two.
    pub min_gap_minutes: u32,
    /// The longest gap between two, outside quiet hours.
    pub max_gap_minutes: u32,
    /// When quiet hours begin.
    pub quiet_from: Time,
    /// When they end.
    pub quiet_until: Time,
    /// How long a prompt waits before it counts as missed. No longer than the shortest gap.
    pub answer_within_minutes: u32,
    /// How many tasks may be begun without a prompt in one day, if there is a limit.
    pub unprompted_per_day: Option<u32>,
}

impl Prompts {
    /// How many prompts each of a thousand drawn days has.
    fn daily_counts(&self) -> impl Iterator<Item = usize> {
        (0..SAMPLE_DAYS).map(|day| self.waking_day(0, day).count())
    }

    /// The usual fewest and most prompts in a day.
    pub fn per_day(&self) -> RangeInclusive<usize> {
        self.daily_counts().min().unwrap_or(0)..=self.daily_counts().max().unwrap_or(0)
    }

    /// The mean number of prompts in a day.
    pub fn mean_per_day(&self) -> f64 {
        self.daily_counts().sum::<usize>() as f64 / SAMPLE_DAYS as f64
    }

    /// Whether the day is quiet and the night is not, as when the two times are swapped.
    pub fn come_at_night(&self) -> bool {
        let is_quiet = |time| self.since_quiet_began(time) < self.quiet_seconds();
        is_quiet(MIDDLE_OF_DAY) && !is_quiet(DEAD_OF_NIGHT)
    }

    /// The wall-clock times of the prompts within a span, in order.
    pub(crate) fn times(&self, seed: u64, span: Range<i64>) -> impl Iterator<Item = i64> {
        // A waking day may run past midnight, so the day before has a part in the span.
        let days = span.start.div_euclid(DAY) - 1..=span.end.div_euclid(DAY);
        days.flat_map(move |day| self.waking_day(seed, day)).filter(move |time| span.contains(time))
    }

    pub(crate) fn patience_seconds(&self) -> i64 {
        i64::from(self.answer_within_minutes) * 60
    }

    pub(crate) fn quiet_seconds(&self) -> i64 {
        self.since_quiet_began(self.quiet_until)
    }

    fn since_quiet_began(&self, time: Time) -> i64 {
        (seconds_into_day(time) - seconds_into_day(self.quiet_from)).rem_euclid(DAY)
    }

    fn waking_day(&self, seed: u64, day: i64) -> impl Iterator<Item = i64> {
        let (least, most) = (self.min_gap_minutes as usize, self.max_gap_minutes as usize);
        let wakes = day * DAY + seconds_into_day(self.quiet_until);
        // Short quiet hours must not bring the last prompt too close to the next day's first.
        let rests = wakes + DAY - self.quiet_seconds().max(least as i64 * 60);
        let first = draw(seed, day, 0, least.min((rests - wakes) as usize / 60));
        (1..)
            .scan(first, move |minutes, index| {
                let time = wakes + *minutes as i64 * 60;
                *minutes += least + draw(seed, day, index, most - least + 1);
                Some(time)
            })
            .take_while(move |time| *time < rests)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prompts(quiet_from: i8, quiet_until: i8) -> Prompts {
        Prompts {
            min_gap_minutes: 60,
            max_gap_minutes: 120,
            quiet_from: time(quiet_from, 0, 0, 0),
            quiet_until: time(quiet_until, 0, 0, 0),
            answer_within_minutes: 45,
            unprompted_per_day: None,
        }
    }

    #[test]
    fn gaps_and_quiet_hours_hold_on_either_side_of_midnight() {
        for (from, until, seed) in (0..50).flat_map(|seed| [(22, 8, seed), (2, 8, seed), (9, 17, seed)]) {
            let prompts = prompts(from, until);
            let times: Vec<_> = prompts.times(seed, 100 * DAY..107 * DAY).collect();
            assert!(times.len() >= 7 * 7);
            let since_quiet_began = |time: i64| (time - i64::from(from) * 3600).rem_euclid(DAY);
            assert!(times.iter().all(|time| since_quiet_began(*time) >= prompts.quiet_seconds()));
            for gap in times.windows(2).map(|pair| pair[1] - pair[0]) {
                assert!((3600..=7200).contains(&gap) || gap > prompts.quiet_seconds());
            }
        }
    }

    #[test]
    fn without_quiet_hours_no_two_prompts_are_too_close() {
        let times: Vec<_> = prompts(0, 0).times(1, 0..100 * DAY).collect();
        assert!(times.len() > 1200 && times.windows(2).all(|pair| pair[1] - pair[0] >= 3600));
    }
}
