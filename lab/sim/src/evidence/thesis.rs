//! Table 4 of the CAAPG thesis: its agent, on its two users, with one dummy song for each emotion.

use anyhow::{Context as _, Result};
use rand::rngs::Xoshiro256PlusPlus;
use serde::Serialize;
use tactus_learning::{Method, Policy, ThesisAgent, ThesisSettings, draw, reward};
use tactus_types::{Context, Emotion, Feature, Feedback, Track, TrackFeatures};

use super::{
    Curve, Spread,
    trial::{EPISODE, Player, Trial},
};
use crate::{Family, Listener, noise::generator};

const EPISODES: usize = 200;
const DECAYS: [f32; 5] = [0.01, 0.05, 0.1, 0.15, 0.2];
/// The rewards that the thesis prints, for each of [`DECAYS`].
const PRINTED: [(Family, Method, [f64; 5]); 4] = [
    (Family::Hu1, Method::Sarsa, [4800.0, 5728.625, 5622.0, 5887.75, 5439.75]),
    (Family::Hu1, Method::QLearning, [4680.625, 5712.625, 5865.5, 5898.0, 5918.94]),
    (Family::Hu2, Method::Sarsa, [3306.125, 4312.5, 4091.875, 4415.125, 4441.25]),
    (Family::Hu2, Method::QLearning, [3326.125, 4252.625, 4387.375, 4412.875, 4428.875]),
];

/// One setting's averages for an episode.
#[derive(Debug, Clone, Serialize)]
pub struct ThesisRow {
    /// The user.
    pub listener: Family,
    /// `SARSA` or `Q-learning`.
    pub method: &'static str,
    /// What the chance of exploiting gains after each episode.
    pub epsilon: f32,
    /// The reward.
    pub reward: Spread,
    /// The reward in the thesis.
    pub printed_reward: f64,
    /// Skips.
    pub skips: Spread,
    /// Replays.
    pub replays: Spread,
    /// The reward in each episode.
    #[serde(skip)]
    pub curve: Curve,
}

struct DummySongs(ThesisAgent, Xoshiro256PlusPlus);

impl Player for DummySongs {
    fn pick(&mut self, context: Context, _: usize) -> Result<usize> {
        draw(&self.0.chances(context, [true; _]), &mut self.1).context("the agent chose no emotion")
    }

    fn hear(&mut self, context: Context, _: usize, track: usize, feedback: Feedback) -> Result<()> {
        self.0.learn(context, Emotion::ALL[track], reward(feedback));
        Ok(())
    }
}

fn dummy_song(emotion: Emotion) -> Result<Track> {
    let mood = emotion.direction();
    let features = TrackFeatures::default()
        .with(Feature::Valence, 0.5 + 0.4 * mood.valence)?
        .with(Feature::Energy, 0.5 + 0.4 * mood.arousal)?;
    Ok(Track { id: emotion.to_string(), features, ..Track::default() })
}

/// Runs every cell of the table on `listeners` differently seeded users.
pub fn table_4(listeners: u64) -> Result<Vec<ThesisRow>> {
    let songs = Emotion::ALL.into_iter().map(dummy_song).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (listener, method, printed) in PRINTED {
        for (decay, printed_reward) in DECAYS.into_iter().zip(printed) {
            let settings = ThesisSettings {
                method,
                policy: Policy::EpsilonSoft { decay, episode: EPISODE as u32 },
                ..Default::default()
            };
            let trial = |seed| {
                let mut agent = DummySongs(ThesisAgent::new(settings), generator("thesis agent", seed));
                Trial::run(&mut agent, Listener::new(listener, &songs, seed), &songs, EPISODES * EPISODE)
            };
            let trials = (0..listeners).map(trial).collect::<Result<Vec<_>>>()?;
            let each_episode = |feedback| {
                Spread::over(&trials, |trial| trial.count(0..EPISODES * EPISODE, feedback) / EPISODES as f64)
            };
            let method = if method == Method::Sarsa { "SARSA" } else { "Q-learning" };
            rows.push(ThesisRow {
                listener,
                method,
                epsilon: decay,
                reward: Spread::over(&trials, |trial| trial.reward(0..EPISODES * EPISODE) / EPISODES as f64),
                printed_reward,
                skips: each_episode(Feedback::Skip),
                replays: each_episode(Feedback::Replay),
                curve: Curve::over(
                    format!("{method}, epsilon {decay}"),
                    &trials,
                    EPISODES * EPISODE,
                    EPISODE,
                    Trial::reward,
                ),
            });
        }
    }
    Ok(rows)
}
