//! One participant's days, and what became of each prompt.

use std::ops::Range;

use jiff::civil::Date;
use tactus_types::Moment;

use super::Participant;
use crate::{
    Design, Phase,
    calendar::{DAY, date_of, midnight, wall},
    export::{Count, Day, StudyDay},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Answered,
    Missed,
    Paused,
    Open,
}

/// The last day of someone who consented at this wall-clock time.
pub(super) fn own_last_day(design: &Design, consented: i64) -> Date {
    let start = consented.max(midnight(design.first_day));
    design.last_day.min(date_of(start + i64::from(design.days_each - 1) * DAY))
}

impl Participant<'_> {
    /// The wall-clock times within which anything is recorded.
    pub(super) fn span(&self) -> Range<i64> {
        let planned = self.planned_span();
        let early_ends = [self.state.finished, self.state.pool_spent].into_iter().flatten();
        planned.start..early_ends.fold(planned.end, i64::min)
    }

    /// [`Self::span`], had the study not ended early.
    pub(super) fn planned_span(&self) -> Range<i64> {
        self.state.consented.max(midnight(self.design.first_day))..midnight(self.design.last_day) + DAY
    }

    /// The day of the study, from 0, that a wall-clock time falls on.
    pub(super) fn day_index(&self, time: i64) -> usize {
        (time.div_euclid(DAY) - self.span().start.div_euclid(DAY)).max(0) as usize
    }

    pub(super) fn phase(&self, at: Moment) -> Phase {
        if self.state.finished.is_some() || wall(at) >= self.span().end {
            Phase::Ended
        } else if self.state.is_paused() {
            Phase::Paused
        } else if wall(at) < self.span().start {
            Phase::Waiting
        } else {
            Phase::Running
        }
    }

    /// The time of the prompt that is waiting for an answer.
    pub(super) fn open_prompt(&self, at: Moment) -> Option<i64> {
        let now = wall(at);
        let latest = self.prompts_within(now - self.design.prompts.patience_seconds()..now + 1).last();
        latest.filter(|time| self.phase(at) == Phase::Running && self.outcome(*time, now) == Outcome::Open)
    }

    pub(super) fn next_prompt(&self, at: Moment) -> Option<i64> {
        let expected = matches!(self.phase(at), Phase::Waiting | Phase::Running);
        self.prompts_within(wall(at) + 1..i64::MAX).next().filter(|_| expected)
    }

    /// Each day that has begun by `now`, with the part of it that lies in the study.
    pub(super) fn days_until(&self, now: i64) -> impl Iterator<Item = (Day, Range<i64>)> {
        let Range { start, end } = self.span();
        let end = end.min(now + 1);
        // A task may share its second with the end, or precede a flight to the west.
        let last_task = self.state.observations().map(|task| usize::from(task.day.get())).max();
        let count = if start < end { self.day_index(end - 1) + 1 } else { 0 }.max(last_task.unwrap_or(0));
        (0..count).map(move |index| {
            let midnight = (start.div_euclid(DAY) + index as i64) * DAY;
            let hours = midnight.max(start)..end.min(midnight + DAY);
            let count = |wanted| {
                Count::of(self.prompts_within(hours.clone()).filter(|time| self.outcome(*time, now) == wanted))
            };
            let [answered, missed, paused] = [Outcome::Answered, Outcome::Missed, Outcome::Paused].map(count);
            (Day { day: StudyDay::from_index(index), answered, missed, paused }, hours)
        })
    }

    fn prompts_within(&self, times: Range<i64>) -> impl Iterator<Item = i64> {
        let span = self.span();
        self.design.prompts.times(self.state.prompts_seed, times.start.max(span.start)..times.end.min(span.end))
    }

    fn outcome(&self, prompt: i64, now: i64) -> Outcome {
        let runs_out = prompt + self.design.prompts.patience_seconds();
        if self.state.answered_prompts.contains(&prompt) {
            Outcome::Answered
        } else if self.state.pauses.iter().any(|pause| pause.contains(&prompt)) {
            Outcome::Paused
        } else if now < runs_out {
            Outcome::Open
        } else {
            Outcome::Missed
        }
    }
}
