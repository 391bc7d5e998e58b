//! A listen, and what it says.

use tactus_types::{Context, Feedback, Situation, TrackKey};

use crate::reward::{self, HIGHEST_RATING, LOWEST_RATING};

/// Hearing this many seconds shows as much interest as a finish. The first seconds count for most.
const FULL_HEARING_SECONDS: f32 = 200.0;
/// The interest that is assumed when the time heard is unknown: that of five seconds, and of fifteen.
const USUAL_SKIP_INTEREST: f32 = 0.34;
const USUAL_LEAVING_INTEREST: f32 = 0.52;

/// One listen to learn from.
#[derive(Debug, Clone, Copy)]
pub struct Listen<'a> {
    /// The track, which may have left the library.
    pub key: TrackKey,
    /// The context that the listen was filed under.
    pub context: Context,
    /// The situation when it began.
    pub situation: &'a Situation,
    /// How the listener responded.
    pub feedback: Feedback,
    /// How much was heard.
    pub heard_seconds: Option<f32>,
    /// Whether the listener picked the track themselves.
    pub chosen: bool,
    /// Whether it came with a history from another player.
    pub imported: bool,
    /// How many listens it counts for. With none, it only makes the track rest.
    pub weight: f32,
}

impl<'a> Listen<'a> {
    /// A listen of which no more than the feedback is known.
    pub fn new(key: TrackKey, situation: &'a Situation, feedback: Feedback) -> Self {
        let context = Context::of(situation);
        Self { key, context, situation, feedback, heard_seconds: None, chosen: false, imported: false, weight: 1.0 }
    }

    pub(crate) fn unix_seconds(&self) -> i64 {
        self.situation.moment.unix_seconds()
    }

    /// Whether it came of the listener's own doing, here or in another player, rather than being served by Tactus.
    pub(crate) fn is_own(&self) -> bool {
        self.chosen || self.imported || self.feedback == Feedback::Played
    }

    /// Whether it sums up many plays, and so belongs to no sitting.
    pub(crate) fn is_total(&self) -> bool {
        self.weight > 1.0
    }

    /// From 0, a skip, to 1, a finish; or `None` if it was neither finished, skipped nor rated.
    pub(crate) fn outcome(&self) -> Option<f32> {
        match self.feedback {
            Feedback::Finish | Feedback::Replay | Feedback::Played => Some(1.0),
            Feedback::Skip => Some(0.0),
            Feedback::Rating(stars) => Some((stars.level() - LOWEST_RATING) / (HIGHEST_RATING - LOWEST_RATING)),
            Feedback::Left | Feedback::NotNow => None,
        }
    }

    /// From 0, gone at once, to 1, heard out.
    pub(crate) fn interest(&self) -> f32 {
        let heard = self.heard_seconds.map(|seconds| (seconds.ln_1p() / FULL_HEARING_SECONDS.ln_1p()).min(1.0));
        match self.feedback {
            Feedback::Skip => heard.unwrap_or(USUAL_SKIP_INTEREST),
            _ => self.outcome().or(heard).unwrap_or(USUAL_LEAVING_INTEREST),
        }
    }

    /// The rating that it amounts to. A history without skips has only one, from which no difference can be learned.
    pub(crate) fn rating(&self) -> Option<f32> {
        self.outcome().filter(|_| self.feedback != Feedback::Played).map(|_| reward::rating(self.feedback))
    }
}
