//! One listener's plays, on the thesis's schedule: ten in each of the twelve contexts, round and round.

use std::{collections::HashSet, ops::Range};

use anyhow::Result;
use tactus_learning::reward;
use tactus_types::{Activity, Context, DayPart, Feedback, Minute, Moment, Situation, Track};

use crate::{Listener, Play};

/// The plays in one round of the contexts.
pub const EPISODE: usize = PLAYS_A_CONTEXT * Context::COUNT;
const PLAYS_A_CONTEXT: usize = 10;
/// Monday 2026-05-04, at midnight.
const FIRST_MONDAY: i64 = 1_777_852_800;
const TRACK_MINUTES: usize = 4;
const MEAN_PULSE: f32 = 74.0;

/// Anything that picks from a library and hears how it went.
pub(super) trait Player {
    /// The index of a track.
    fn pick(&mut self, context: Context, play: usize) -> Result<usize>;

    fn hear(&mut self, context: Context, play: usize, track: usize, feedback: Feedback) -> Result<()>;
}

/// What was played to one listener, and how they responded.
#[derive(Debug, Clone)]
pub struct Trial(Vec<(usize, Feedback)>);

impl Trial {
    pub(super) fn run(
        player: &mut dyn Player,
        mut listener: Listener,
        library: &[Track],
        plays: usize,
    ) -> Result<Self> {
        let play = |number| {
            let context = context_of(number);
            let track = player.pick(context, number)?;
            let feedback = listener.respond(&Play::of(&library[track], context, number)).feedback;
            player.hear(context, number, track, feedback)?;
            Ok((track, feedback))
        };
        (0..plays).map(play).collect::<Result<_>>().map(Self)
    }

    /// How many of these plays got this feedback.
    pub fn count(&self, plays: Range<usize>, feedback: Feedback) -> f64 {
        self.0[plays].iter().filter(|(_, given)| *given == feedback).count() as f64
    }

    /// The reward that these plays earned.
    pub fn reward(&self, plays: Range<usize>) -> f64 {
        self.0[plays].iter().map(|&(_, feedback)| f64::from(reward(feedback))).sum()
    }

    /// How many different tracks these plays had.
    pub fn distinct_tracks(&self, plays: Range<usize>) -> f64 {
        self.0[plays].iter().map(|(track, _)| track).collect::<HashSet<_>>().len() as f64
    }
}

/// An episode is one week: a Monday's six contexts, then a Saturday's.
fn context_of(play: usize) -> Context {
    let turn = play % EPISODE / PLAYS_A_CONTEXT;
    let day_part = [DayPart::Morning, DayPart::Afternoon, DayPart::Evening][turn % 6 / 2];
    Context { day_part, weekend: turn >= 6, moving: turn % 2 == 1 }
}

/// A time and half an hour of readings that fall in the play's context.
pub(super) fn situation_of(play: usize) -> Situation {
    let context = context_of(play);
    let day = play / EPISODE * 7 + if context.weekend { 5 } else { 0 };
    let hour = [8, 14, 19][context.day_part as usize] + usize::from(context.moving);
    let minutes = (day * 24 + hour) * 60 + play % PLAYS_A_CONTEXT * TRACK_MINUTES;
    let (steps, pulse) = if context.moving { (105, 98.0) } else { (0, 70.0) };
    let minute = Minute {
        heart_rate: Some(pulse),
        steps: Some(f32::from(steps)),
        intensity: Some(Activity::intensity_at_cadence(steps).into()),
        activity: Some(Activity::from_cadence(steps)),
    };
    let start = Moment::new(FIRST_MONDAY, 0).expect("the date is in range");
    Situation {
        minutes: [minute; _],
        mean_heart_rate: Some(MEAN_PULSE),
        ..Situation::at(start.plus_seconds(minutes as i64 * 60))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_situation_falls_in_its_context_and_time_runs_forward() {
        assert!((0..2 * EPISODE).all(|play| Context::of(&situation_of(play)) == context_of(play)));
        assert!((0..2 * EPISODE).map(|play| situation_of(play).moment.unix_seconds()).is_sorted());
        assert_eq!((0..EPISODE).map(context_of).collect::<HashSet<_>>().len(), Context::COUNT);
    }
}
