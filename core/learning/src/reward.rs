//! Feedback on the two scales in use: MUMR's ratings and CAAPG's rewards. One straight line joins them.

use tactus_types::Feedback;

pub(crate) const LOWEST_RATING: f32 = 1.0;
pub(crate) const NEUTRAL_RATING: f32 = 2.0;
pub(crate) const HIGHEST_RATING: f32 = 3.0;

const SKIP_REWARD: f32 = -100.0;
const FINISH_REWARD: f32 = 25.0;
const REPLAY_REWARD: f32 = 50.0;
pub(crate) const REWARD_PER_LEVEL: f32 = (REPLAY_REWARD - SKIP_REWARD) / (HIGHEST_RATING - LOWEST_RATING);

/// CAAPG's reward: +50 for a replay, +25 for a finish, −100 for a skip. Four or five stars count as a replay, one or
/// two as a skip, and three lie half way.
pub fn reward(feedback: Feedback) -> f32 {
    match feedback {
        Feedback::Replay => REPLAY_REWARD,
        Feedback::Finish | Feedback::Played => FINISH_REWARD,
        Feedback::Skip => SKIP_REWARD,
        Feedback::Left | Feedback::NotNow => reward_for(NEUTRAL_RATING),
        Feedback::Rating(stars) => reward_for(stars.level()),
    }
}

pub(crate) fn reward_for(rating: f32) -> f32 {
    SKIP_REWARD + (rating - LOWEST_RATING) * REWARD_PER_LEVEL
}

pub(crate) fn rating(feedback: Feedback) -> f32 {
    LOWEST_RATING + (reward(feedback) - SKIP_REWARD) / REWARD_PER_LEVEL
}

pub(crate) fn on_scale(rating: f32) -> f32 {
    rating.clamp(LOWEST_RATING, HIGHEST_RATING)
}
