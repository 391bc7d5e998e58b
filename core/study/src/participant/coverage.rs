//! A summary that shows a researcher whether the band and the prompts work, and holds no readings.

use std::{fmt, ops::Range};

use serde::Serialize;
use tactus_types::Moment;

use super::Participant;
use crate::{
    Result,
    calendar::{moment, wall},
};

/// How complete a participant's data is so far. As text, it is ready to send.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Coverage {
    /// The study's title.
    pub title: String,
    /// Each day that has begun.
    pub days: Vec<DayCoverage>,
}

/// One day of a [`Coverage`]. Hours are rounded, and say nothing of when they were.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct DayCoverage {
    /// Which day, from 1.
    pub day: u16,
    /// The hours for which the study was running.
    pub hours: u32,
    /// Of those, the hours for which the band was worn and heard from.
    pub band_hours: u32,
    /// Of those, the hours that have a pulse.
    pub pulse_hours: u32,
    /// Prompts answered.
    pub answered: u16,
    /// Prompts missed.
    pub missed: u16,
    /// Tasks completed.
    pub tasks: usize,
}

impl Participant<'_> {
    /// The coverage up to `at`. It lacks the pseudonym, but its counts could be matched with an export's.
    pub fn coverage(&self, at: Moment) -> Result<Coverage> {
        let mut days = Vec::new();
        for (prompts, span) in self.days_until(wall(at)) {
            let mut minutes = [0; 3];
            for running in without(span, &self.state.pauses) {
                let [from, to] = [running.start, running.end].map(|time| moment(time, at).unix_minute());
                let wear = self.engine.wear(from..to)?;
                minutes = [minutes[0] + (to - from) as u32, minutes[1] + wear.minutes, minutes[2] + wear.with_pulse];
            }
            let [hours, band_hours, pulse_hours] = minutes.map(|minutes| (minutes + 30) / 60);
            let listens = self.state.observations();
            days.push(DayCoverage {
                day: prompts.day.get(),
                hours,
                band_hours,
                pulse_hours,
                answered: prompts.answered.get(),
                missed: prompts.missed.get(),
                tasks: listens.filter(|listen| listen.day == prompts.day && listen.mood_after.is_some()).count(),
            });
        }
        Ok(Coverage { title: self.design.title.clone(), days })
    }
}

/// The parts of a span that lie outside the pauses, which are in order.
fn without(mut span: Range<i64>, pauses: &[Range<i64>]) -> Vec<Range<i64>> {
    let mut parts = Vec::new();
    for pause in pauses {
        parts.push(span.start..pause.start.min(span.end));
        span.start = span.start.max(pause.start).max(pause.end);
    }
    parts.push(span);
    parts.retain(|part| !part.is_empty());
    parts
}

impl fmt::Display for Coverage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Coverage of \"{}\". It holds no readings.", self.title)?;
        for &DayCoverage { day, hours, band_hours, pulse_hours, answered, missed, tasks } in &self.days {
            let prompts = answered + missed;
            write!(formatter, "\nDay {day}: band {band_hours} h and pulse {pulse_hours} h of {hours} h; ")?;
            write!(formatter, "prompts answered: {answered} of {prompts}; tasks: {tasks}.")?;
            if 2 * pulse_hours < hours && hours >= 4 {
                write!(formatter, " Check the band.")?;
            }
        }
        Ok(())
    }
}
