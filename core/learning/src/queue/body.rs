//! What the body asks for before anything is known of the listener: livelier music on the move, a beat that fits the
//! step, and quiet when lying down late.

use serde::{Deserialize, Serialize};
use tactus_types::{Activity, Context, Goal, Situation};

use crate::{belief::dot, library::Row, personal::beat_circle};

/// The posture and the cadence are judged on this many of the newest minutes: about the length of a track.
const RECENT_MINUTES: usize = 3;
/// In steps a minute. From here a walk is brisk enough to keep time.
const BRISK_CADENCE: f32 = 110.0;
/// In metres a second. It decides only when no steps are known.
const RUNNING_SPEED: f32 = 2.2;
/// The hours of the local day in which lying down is not winding down.
const DAYTIME: std::ops::Range<i8> = 6..21;
/// The cosine of the angle on [`beat_circle`] at which a beat stops fitting: about 5% of the tempo.
const OUT_OF_STEP: f32 = 0.9;
/// The log-odds that a beat in perfect step gains: by default, and when that is the goal.
const IN_STEP: f32 = 1.5;
const IN_STEP_AS_GOAL: f32 = 14.0;
/// How far one listen moves the trust in a default. Four skips of tracks that follow it take all of it away.
const TRUST_RATE: f32 = 0.7;
/// A listener can turn a default round, but only this far; the personal model does the rest.
const LEAST_TRUST: f32 = -0.3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Posture {
    Walking,
    Running,
    LyingLate,
}

impl Posture {
    fn of(situation: &Situation) -> Option<Self> {
        if Context::movement(situation) == Some(true) {
            let is_running = match cadence(situation) {
                Some(steps) => Activity::from_cadence(steps as u16) == Activity::Running,
                None => situation.speed.is_some_and(|speed| speed >= RUNNING_SPEED),
            };
            return Some(if is_running || activity(situation) == Some(Activity::Running) {
                Self::Running
            } else {
                Self::Walking
            });
        }
        let is_late = !DAYTIME.contains(&situation.moment.local().hour());
        (is_late && activity(situation) == Some(Activity::Lying)).then_some(Self::LyingLate)
    }

    /// The log-odds that a track gains for each unit of arousal, on the map from −1 to 1.
    fn pull(self) -> f32 {
        match self {
            Self::Walking => 1.5,
            Self::Running => 6.0,
            Self::LyingLate => -4.0,
        }
    }
}

/// The newest activity that is known.
pub(super) fn activity(situation: &Situation) -> Option<Activity> {
    situation.minutes.iter().rev().take(RECENT_MINUTES).find_map(|minute| minute.activity)
}

/// The most steps in one of the newest minutes, since a stop at a crossing does not change the stride.
fn cadence(situation: &Situation) -> Option<f32> {
    situation.minutes.iter().rev().take(RECENT_MINUTES).filter_map(|minute| minute.steps).reduce(f32::max)
}

/// How far this listener has overturned each posture's default.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct BodyTrust {
    lost: [f32; 3],
}

impl BodyTrust {
    /// Takes in a listen that counted for `weight`, and whose outcome lies from 0, a skip, to 1.
    pub(crate) fn judge(&mut self, situation: &Situation, row: &Row, outcome: f32, weight: f32) {
        if let Some(posture) = Posture::of(situation) {
            let lost = &mut self.lost[posture as usize];
            let follows_default = posture.pull().signum() * row.mood.arousal;
            *lost = (*lost - TRUST_RATE * weight * (outcome - 0.5) * follows_default).clamp(0.0, 1.0 - LEAST_TRUST);
        }
    }
}

/// The body's pull at one moment.
pub(super) struct Body {
    pub posture: Option<Posture>,
    /// In steps a minute, while the beat should fit them.
    pub cadence: Option<f32>,
    per_arousal: f32,
    stride: [f32; 2],
    in_step: f32,
}

impl Body {
    pub(super) fn new(situation: &Situation, goal: Option<Goal>, trust: &BodyTrust) -> Self {
        let posture = Posture::of(situation);
        let trust = posture.map_or(0.0, |posture| 1.0 - trust.lost[posture as usize]);
        let is_goal = goal == Some(Goal::Stride);
        let on_foot = matches!(posture, Some(Posture::Walking | Posture::Running));
        let cadence = cadence(situation).filter(|&steps| on_foot && (steps >= BRISK_CADENCE || is_goal && steps > 0.0));
        // Whoever asks for a mood has said what they want.
        let sets_mood = goal.is_some() && !is_goal;
        Self {
            posture,
            cadence,
            per_arousal: posture.filter(|_| !sets_mood).map_or(0.0, |posture| trust * posture.pull()),
            stride: cadence.map(beat_circle).unwrap_or_default(),
            in_step: if is_goal { IN_STEP_AS_GOAL } else { IN_STEP * trust.max(0.0) },
        }
    }

    /// What a track gains for its energy.
    #[inline(always)]
    pub(super) fn for_energy(&self, row: &Row) -> f32 {
        self.per_arousal * row.mood.arousal
    }

    /// What a track gains for a beat at the cadence, or at half or twice it.
    #[inline(always)]
    pub(super) fn for_beat(&self, row: &Row) -> f32 {
        self.in_step * (dot(&self.stride, &row.beat) - OUT_OF_STEP).max(0.0) / (1.0 - OUT_OF_STEP)
    }
}
