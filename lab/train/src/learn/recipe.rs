use tactus_models::{EncodedContext, View};

use super::adam::Rates;

/// Which network is fitted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Architecture {
    Mumr,
    /// MUMR's rating head alone.
    MumrWithoutMood,
    WideAndDeep,
}

/// The kinds of context that a model is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Senses {
    pub(crate) activity: bool,
    pub(crate) environment: bool,
    pub(crate) pulse: bool,
}

impl Senses {
    pub(crate) const ALL: Self = Self { activity: true, environment: true, pulse: true };
    pub(crate) const NONE: Self = Self { activity: false, environment: false, pulse: false };

    pub(crate) fn filter(self, context: EncodedContext) -> EncodedContext {
        EncodedContext {
            activity: if self.activity { context.activity } else { Default::default() },
            environment: if self.environment { context.environment } else { Default::default() },
            pulse: if self.pulse { context.pulse } else { Default::default() },
            mood: context.mood,
        }
    }
}

/// Everything that decides a fit, besides the records.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Recipe {
    pub(crate) architecture: Architecture,
    pub(crate) view: View,
    pub(crate) senses: Senses,
    pub(crate) seed: u64,
    pub(crate) rates: Rates,
    pub(crate) batch: usize,
    /// The weights of the losses on the mood before and the mood after: the paper's α and β.
    pub(crate) mood_weights: [f32; 2],
    /// Training cannot stop before this epoch.
    pub(crate) least_epochs: usize,
    /// Whether the model is for people outside the study, and so is never told who is listening.
    pub(crate) for_strangers: bool,
    /// The chance of each kind of absent input.
    pub(crate) absence: f64,
}

/// The deviation of the noise on a training track's features, in spreads. The study rated only 105 tracks, and
/// without this the network learns them by heart.
pub(super) const TRACK_NOISE: f32 = 0.55;
/// The chance that a training listen hides its listener, so that a model of known people can also meet a new one.
pub(super) const ANONYMITY: f64 = 0.2;

/// How much harder than the heads a layer is held towards zero. Weather and pulse say little in the study and
/// identify records, while what activity says takes large weights to reach.
pub(super) fn penalty_factor(layer: &str) -> f32 {
    match layer {
        "environment" | "pulse" => 10.0,
        "track" => 3.0,
        "activity" => 0.25,
        _ => 1.0,
    }
}

// The settings were chosen by cross-validation inside the training records of the field study's first fold.
impl Recipe {
    /// The paper's task: known listeners, with every input present.
    pub(crate) fn plain(view: View, seed: u64) -> Self {
        Self {
            architecture: Architecture::Mumr,
            view,
            senses: Senses::ALL,
            seed,
            rates: Rates { learning_rate: 0.01, l2: 0.002, averaged_steps: 200.0 },
            batch: 32,
            mood_weights: [0.05, 0.2],
            least_epochs: 20,
            for_strangers: false,
            absence: 0.0,
        }
    }

    /// The phone's task: a stranger, with any input absent. It is harder, and learned more slowly.
    pub(crate) fn shipped(view: View, seed: u64) -> Self {
        let plain = Self::plain(view, seed);
        Self {
            rates: Rates { averaged_steps: 600.0, ..plain.rates },
            mood_weights: [0.05, 0.6],
            least_epochs: 90,
            for_strangers: true,
            absence: 0.1,
            ..plain
        }
    }
}
