//! The default agent: Q-learning with a Kalman filter in place of the fixed learning rate.
//!
//! A value is the reward that the models predict plus a learned correction, so the agent is useful before any
//! feedback. The corrections are correlated, so one listen also moves neighbouring emotions and contexts.

use serde::{Deserialize, Serialize};
use tactus_types::{Context, Emotion, Feedback};

use super::{CELLS, EMOTIONS, Table, cell};
use crate::{
    AgentSettings,
    belief::{Belief, LISTENS_PER_LOOSENING},
    chance::Trust,
    personal::Lesson,
    reward::{self, HIGHEST_RATING, NEUTRAL_RATING, REWARD_PER_LEVEL},
};

/// The weight of the newest listen in a cell's running prediction.
const PREDICTION_RATE: f32 = 0.2;
/// The weight of the newest listen in a context's running rating.
const RATING_RATE: f32 = 0.3;
/// Most people's likes do not fall neatly into emotions, so the corrections must earn their say.
const FIRST_TRUST: Trust = Trust { log_odds: -1.5 };

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Agent {
    settings: AgentSettings,
    /// In levels of the rating scale, so that they add to the models' ratings.
    corrections: Belief<CELLS>,
    /// In the corrected ratings, against the models' own.
    trust: Trust,
    /// The reward that the models predicted for the tracks lately heard in each cell.
    predictions: Table<f32>,
    listens: Table<u32>,
    all_listens: u32,
    /// The running mean of the feedback in each context, as a rating.
    ratings: [f32; Context::COUNT],
}

/// The prior covariance of two cells.
fn kinship(settings: &AgentSettings) -> impl Fn(usize, usize) -> f32 + use<> {
    let emotions: [[f32; EMOTIONS]; EMOTIONS] = std::array::from_fn(|one| {
        std::array::from_fn(|other| {
            let around = one.abs_diff(other);
            settings.variance * settings.emotion_sharing.powi(around.min(EMOTIONS - around) as i32)
        })
    });
    let contexts = Context::all().map(|one| {
        Context::all().map(|other| {
            let differences =
                [one.day_part != other.day_part, one.weekend != other.weekend, one.moving != other.moving];
            settings.context_sharing.powi(differences.into_iter().map(i32::from).sum())
        })
    });
    move |one, other| contexts[one / EMOTIONS][other / EMOTIONS] * emotions[one % EMOTIONS][other % EMOTIONS]
}

impl Agent {
    pub(crate) fn new(settings: AgentSettings) -> Self {
        Self {
            settings,
            corrections: Belief::new(kinship(&settings)),
            trust: FIRST_TRUST,
            predictions: Table::default(),
            listens: Table::default(),
            all_listens: 0,
            ratings: [NEUTRAL_RATING; Context::COUNT],
        }
    }

    /// How much it favours an emotion beyond what the models predict of its tracks, in levels of the rating scale.
    ///
    /// Doubt counts for an emotion while the listener could be better pleased, and against it once they could not.
    pub(crate) fn favour(&self, context: Context, emotion: Emotion) -> f32 {
        let AgentSettings { variance, optimism, caution, .. } = self.settings;
        let (cell, contentment) = (cell(context, emotion), self.contentment(context));
        // Measured from the prior, so that tracks without an emotion need no figure of their own.
        let doubt = self.corrections.row(cell)[cell].max(0.0).sqrt() - variance.sqrt();
        let daring = optimism - contentment * (optimism + caution);
        self.trust.share().max(contentment) * (self.corrections.mean()[cell] + daring * doubt)
    }

    /// From 0 while the listener at best finishes tracks in this context, to 1 while they replay every one.
    pub(crate) fn contentment(&self, context: Context) -> f32 {
        let finish = reward::rating(Feedback::Finish);
        ((self.ratings[context.index()] - finish) / (HIGHEST_RATING - finish)).max(0.0)
    }

    pub(crate) fn note_feedback(&mut self, context: Context, rating: f32) {
        let running = &mut self.ratings[context.index()];
        *running += RATING_RATE * (rating - *running);
    }

    /// Q(context, emotion), in units of reward.
    pub(crate) fn value(&self, context: Context, emotion: Emotion) -> f32 {
        let cell = cell(context, emotion);
        self.predictions.as_flattened()[cell] + self.corrections.mean()[cell] * REWARD_PER_LEVEL
    }

    pub(crate) fn listens(&self, context: Context, emotion: Emotion) -> u32 {
        self.listens.as_flattened()[cell(context, emotion)]
    }

    /// One step of Q-learning, from feedback that amounts to `rating` and counts for `weight` listens.
    pub(crate) fn learn(&mut self, context: Context, emotion: Emotion, lesson: &Lesson, rating: f32, weight: f32) {
        let AgentSettings { noise, drift, discount, .. } = self.settings;
        self.all_listens += 1;
        if self.all_listens.is_multiple_of(LISTENS_PER_LOOSENING) {
            self.corrections.loosen(drift * LISTENS_PER_LOOSENING as f32, kinship(&self.settings));
        }

        let (cell, predicted) = (cell(context, emotion), reward::reward_for(lesson.revised));
        let listens = &mut self.listens.as_flattened_mut()[cell];
        *listens += 1;
        let running = &mut self.predictions.as_flattened_mut()[cell];
        *running += (*listens as f32).recip().max(PREDICTION_RATE) * (predicted - *running);

        // Music does not change the hour and seldom the pace, so the next context is taken to be this one.
        let best_next = Emotion::ALL.map(|next| self.value(context, next)).into_iter().fold(f32::MIN, f32::max);
        let (correction, covariance) = (self.corrections.mean()[cell], *self.corrections.row(cell));
        let future = discount * best_next / REWARD_PER_LEVEL;
        let corrected = reward::on_scale(lesson.expected + correction - future);
        self.trust.judge(rating - corrected, rating - lesson.expected, noise / weight);
        let error = rating + future - lesson.revised - correction;
        self.corrections.observe(&covariance, covariance[cell].max(0.0) + noise / weight, error);
    }
}
