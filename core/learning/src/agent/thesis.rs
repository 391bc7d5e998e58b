//! The agent of Aremu's thesis, as written there: a table of values and a fixed learning rate.

use serde::{Deserialize, Serialize};
use tactus_types::{Context, Emotion};

use super::{EMOTIONS, Table, cell};
use crate::{Method, Policy, ThesisSettings, chance};

/// Marks that no listen awaits its update.
const NO_CELL: u8 = u8::MAX;

/// Tabular Q-learning or SARSA over twelve contexts and eight emotions.
///
/// Both rules need the next context, so a listen's update is completed by the listen after it. Q-learning's choices
/// already take it into account; SARSA's, as in the thesis's Algorithm 3, do not.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ThesisAgent {
    settings: ThesisSettings,
    values: Table<f32>,
    listens: u32,
    last_cell: u8,
    last_reward: f32,
}

impl ThesisAgent {
    /// An agent whose values are all zero.
    pub fn new(settings: ThesisSettings) -> Self {
        Self { settings, values: Table::default(), listens: 0, last_cell: NO_CELL, last_reward: 0.0 }
    }

    /// Takes the [reward](crate::reward()) for playing an emotion in a context.
    pub fn learn(&mut self, context: Context, emotion: Emotion, reward: f32) {
        let next = cell(context, emotion);
        self.values = self.updated(match self.settings.method {
            Method::QLearning => self.best(context),
            Method::Sarsa => self.values.as_flattened()[next],
        });
        (self.last_cell, self.last_reward) = (next as u8, reward);
        self.listens = self.listens.saturating_add(1);
    }

    /// The values on which a choice in this context rests, in the order of [`Emotion::ALL`].
    pub fn values(&self, context: Context) -> [f32; EMOTIONS] {
        let values = match self.settings.method {
            Method::QLearning => self.updated(self.best(context)),
            Method::Sarsa => self.values,
        };
        values[context.index()]
    }

    /// The policy's chance of choosing each emotion, of those that are `available`. Equal values share equally.
    pub fn chances(&self, context: Context, available: [bool; EMOTIONS]) -> [f32; EMOTIONS] {
        let values = self.values(context);
        let values = std::array::from_fn(|emotion| available[emotion].then_some(values[emotion]));
        let exploring = match self.settings.policy {
            Policy::Softmax { temperature } => return chance::softmax(values, temperature),
            Policy::EpsilonGreedy { epsilon } => epsilon,
            Policy::EpsilonSoft { decay, episode } => 1.0 - decay * (self.listens / episode.max(1)) as f32,
        }
        .clamp(0.0, 1.0);
        let best = values.into_iter().flatten().reduce(f32::max);
        let greedy = chance::normalised(values.map(|value| f32::from(value.is_some() && value == best)));
        let uniform = chance::normalised(available.map(f32::from));
        std::array::from_fn(|emotion| exploring * uniform[emotion] + (1.0 - exploring) * greedy[emotion])
    }

    fn best(&self, context: Context) -> f32 {
        self.values[context.index()].into_iter().fold(f32::MIN, f32::max)
    }

    /// The table after the last listen's update, given the value of what follows it.
    fn updated(&self, next_value: f32) -> Table<f32> {
        let mut values = self.values;
        if let Some(value) = values.as_flattened_mut().get_mut(usize::from(self.last_cell)) {
            *value += self.settings.learning_rate * (self.last_reward + self.settings.discount * next_value - *value);
        }
        values
    }
}
