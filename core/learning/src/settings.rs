//! Everything that can be tuned. Unless a field says otherwise, its unit is a level of the 1 to 3 rating scale.

use serde::{Deserialize, Serialize};

use crate::forecast;

/// How a [`Recommender`](crate::Recommender) learns and picks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The personal model.
    pub personal: PersonalSettings,
    /// The chance of a finish.
    pub forecast: forecast::Weights,
    /// The default agent.
    pub agent: AgentSettings,
    /// The thesis's agent, which [`Strategy::Caapg`](crate::Strategy::Caapg) uses.
    pub thesis: ThesisSettings,
    /// Variety, flow and goals.
    pub queue: QueueSettings,
}

/// The personal model's prior. Each field from `level` to `noise` is a variance: how far listeners differ that way.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PersonalSettings {
    /// The rating that a new listener is expected to give a track of which nothing is known.
    pub usual_rating: f32,
    /// How much of [`Prior::general`](crate::Prior::general) a new listener is expected to follow.
    pub general_weight: f32,
    /// The same of [`Prior::situated`](crate::Prior::situated).
    pub situated_weight: f32,
    /// In their ratings as a whole.
    pub level: f32,
    /// In each of nine regions of the valence–arousal map.
    pub mood_region: f32,
    /// For each standard deviation of a feature.
    pub slope: f32,
    /// Between a feature's usual values and its extremes.
    pub curve: f32,
    /// For each standard deviation of a ComParE descriptor.
    pub timbre: f32,
    /// In each direction of the sound vector.
    pub sound: f32,
    /// In `general_weight`, which each listener's evidence so raises or lowers.
    pub mumr_general: f32,
    /// In `situated_weight`.
    pub mumr_situated: f32,
    /// On one track.
    pub track: f32,
    /// On one artist.
    pub artist: f32,
    /// On one album.
    pub album: f32,
    /// On one genre, or one word of a genre.
    pub genre: f32,
    /// On one decade.
    pub decade: f32,
    /// From one listen to the next, all else being equal. Must be above zero.
    pub noise: f32,
    /// How far taste differs between moving and still, as a multiple of the variances above.
    pub movement: f32,
    /// The same between weekdays and weekends.
    pub weekend: f32,
    /// The same between parts of the day.
    pub day_part: f32,
    /// The same for 30 beats a minute of pulse.
    pub pulse: f32,
    /// The same for a unit of reported valence or arousal.
    pub mood: f32,
    /// What share of the variances of sound and genre a listener of mild tastes has.
    /// The model weighs this prior against the full one by how well each has predicted.
    pub mild: f32,
    /// The same for the variances of tracks, artists and albums.
    pub mild_names: f32,
    /// The log-odds that a new listener's tastes are strong rather than mild.
    pub strong_log_odds: f32,
    /// The share of its certainty that the model gives up at each listen, so as to follow a changing taste.
    pub drift: f32,
}

impl PersonalSettings {
    pub(crate) fn milder(self) -> Self {
        let [mood_region, slope, curve, timbre, sound, genre, decade] =
            [self.mood_region, self.slope, self.curve, self.timbre, self.sound, self.genre, self.decade]
                .map(|variance| variance * self.mild);
        let [track, artist, album] = [self.track, self.artist, self.album].map(|variance| variance * self.mild_names);
        Self { mood_region, slope, curve, timbre, sound, genre, decade, track, artist, album, ..self }
    }

    /// A model that gives every track the usual rating, and learns nothing.
    pub fn indifferent() -> Self {
        let (general_weight, situated_weight, mumr_general, mumr_situated, level) = Default::default();
        Self {
            general_weight,
            situated_weight,
            mumr_general,
            mumr_situated,
            level,
            ..Self { mild: 0.0, mild_names: 0.0, ..Self::default() }.milder()
        }
    }
}

impl Default for PersonalSettings {
    fn default() -> Self {
        Self {
            usual_rating: 2.2,
            general_weight: 0.45,
            situated_weight: 0.3,
            level: 0.05,
            mood_region: 0.07,
            slope: 0.008,
            curve: 0.02,
            timbre: 0.002,
            sound: 0.25,
            mumr_general: 0.1,
            mumr_situated: 0.1,
            track: 0.08,
            artist: 0.1,
            album: 0.02,
            genre: 0.14,
            decade: 0.02,
            noise: 0.4,
            movement: 1.5,
            weekend: 0.3,
            day_part: 0.5,
            pulse: 0.1,
            mood: 0.3,
            mild: 0.05,
            mild_names: 0.1,
            strong_log_odds: 0.0,
            drift: 0.002,
        }
    }
}

/// The default agent: Q-learning whose step sizes come from its own uncertainty.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AgentSettings {
    /// The variance of an emotion's value in a context around what the models predict.
    pub variance: f32,
    /// The variance of one reward. Must be above zero.
    pub noise: f32,
    /// The correlation between neighbouring emotions, below 1.
    pub emotion_sharing: f32,
    /// The correlation between contexts that differ in one respect, below 1.
    pub context_sharing: f32,
    /// The share of its certainty that the agent gives up at each listen.
    pub drift: f32,
    /// Q-learning's γ.
    pub discount: f32,
    /// How many standard deviations of benefit of the doubt an emotion gets, while there is something to gain.
    pub optimism: f32,
    /// How many standard deviations count against one once the listener is as pleased as can be.
    pub caution: f32,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            variance: 0.25,
            noise: 0.4,
            emotion_sharing: 0.3,
            context_sharing: 0.4,
            drift: 0.002,
            discount: 0.1,
            optimism: 0.5,
            caution: 1.0,
        }
    }
}

/// The agent of Aremu's thesis. The defaults are its own.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ThesisSettings {
    /// The update rule.
    pub method: Method,
    /// How an emotion is chosen.
    pub policy: Policy,
    /// The learning rate, α.
    pub learning_rate: f32,
    /// The discount, γ.
    pub discount: f32,
}

impl Default for ThesisSettings {
    fn default() -> Self {
        let policy = Policy::EpsilonSoft { decay: 0.2, episode: 120 };
        Self { method: Method::QLearning, policy, learning_rate: 0.5, discount: 0.1 }
    }
}

/// A temporal-difference update rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Looks ahead to the best emotion in the next context.
    QLearning,
    /// Looks ahead to the emotion that was played next.
    Sarsa,
}

/// How the thesis's agent weighs exploring against exploiting.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Policy {
    /// The best emotion, or by chance any.
    EpsilonGreedy {
        /// The chance of exploring.
        epsilon: f32,
    },
    /// Explores wholly at first, and less after each episode.
    EpsilonSoft {
        /// What the chance of exploiting gains after each episode: the thesis's "epsilon".
        decay: f32,
        /// The listens in an episode.
        episode: u32,
    },
    /// Each emotion with a chance that grows with its value.
    Softmax {
        /// In units of reward. Must be above zero.
        temperature: f32,
    },
}

/// Variety, flow and goals. Unless a field says otherwise, its unit is the log-odds of being drawn.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct QueueSettings {
    /// For this many seconds after a play, a song is picked only if nothing else is left.
    pub rest_seconds: u32,
    /// What a track gains for being certain to be finished, over one that is certain to be skipped.
    pub sharpness: f32,
    /// The chance of a finish from which a track is as good as it needs to be.
    pub good_enough: f32,
    /// The share of `sharpness` that is given up from there, so that all the well liked share the draw.
    pub satisfaction: f32,
    /// The log-odds of a finish that a level of the personal model's rating is worth beyond the forecast's weight, once
    /// strong tastes are shown. The forecast was fitted on people whose tastes showed only mildly in their skips.
    pub conviction: f32,
    /// What it gains for each level that a little-known artist or genre of its has so far been liked by.
    pub promise: f32,
    /// What it gains for being e times as common among the listener's own choices as in the library.
    pub lift: f32,
    /// What it loses for having just been played.
    pub fatigue: f32,
    /// What it loses for each other play in the last few weeks.
    pub wear: f32,
    /// What it gains for not having been played for a very long time.
    pub neglect: f32,
    /// What it gains for genres that have never been tried, over ones that are well known.
    pub curiosity: f32,
    /// What it gains at most for a large genre that is long overdue a hearing.
    pub overdue: f32,
    /// What it loses if the last two days' listens were all of its genre.
    pub genre_surfeit: f32,
    /// The same if they were all its twins in sound.
    pub sound_surfeit: f32,
    /// The same if they were all by its artist.
    pub artist_surfeit: f32,
    /// What it gains for being the twin of the track before it.
    pub flow: f32,
    /// What it loses for being the twin of tracks that were just skipped in a row.
    pub turn: f32,
    /// What it gains from the furthest to the nearest neighbour of a track that the picks start from.
    pub like_pull: f32,
    /// What it gains for being the twin of the last liked tracks, when the goal is more of the same.
    pub keep_pull: f32,
    /// What it loses for each unit of the map between it and a goal.
    pub goal_pull: f32,
    /// The same for a reported mood, when there is no goal.
    pub mood_pull: f32,
}

impl Default for QueueSettings {
    fn default() -> Self {
        Self {
            rest_seconds: 3 * 3600,
            sharpness: 18.0,
            conviction: 4.5,
            promise: 5.0,
            lift: 1.3,
            fatigue: 3.5,
            wear: 1.0,
            good_enough: 0.8,
            satisfaction: 0.7,
            sound_surfeit: 5.0,
            artist_surfeit: 15.0,
            neglect: 1.0,
            curiosity: 1.0,
            overdue: 8.0,
            genre_surfeit: 3.0,
            flow: 1.5,
            turn: 3.0,
            like_pull: 4.0,
            keep_pull: 5.0,
            goal_pull: 6.0,
            mood_pull: 2.0,
        }
    }
}
