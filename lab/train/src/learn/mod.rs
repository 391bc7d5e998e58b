//! Fits a network to some of a study's records.

mod absence;
mod adam;
mod batch;
mod forward;
pub(crate) mod gru;
mod product;
mod recipe;
mod tape;
mod trainer;
mod weights;

use anyhow::{Result, ensure};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use tactus_models::{encode_context_in, encode_track};
use tactus_types::Mood;

pub use self::absence::Source;
use self::{adam::Adam, forward::predict, trainer::Trainer};
pub(crate) use self::{
    batch::{Batch, Example},
    forward::summary,
    recipe::{Architecture, Recipe, Senses},
    weights::Weights,
};
use crate::{Record, Study};

/// The most epochs that a fit can take before it stops by itself.
pub const MOST_EPOCHS: usize = 300;
/// Training stops after this many epochs without a better error on the held-out records.
pub(crate) const PATIENCE: usize = 20;
/// After the stop, the held-out records join the rest for this many epochs.
const CLOSING_EPOCHS: usize = 15;

/// What a model says of one listen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// From 1 to 3.
    pub rating: f32,
    /// The predicted mood before and after, from a model that has those heads.
    pub moods: Option<[Mood; 2]>,
}

/// A network, and how its training ended.
#[derive(Debug, Clone)]
pub(crate) struct Fitted {
    pub(crate) recipe: Recipe,
    pub(crate) weights: Weights,
    pub(crate) listeners: usize,
    /// The epoch with the least error on the held-out records, and that error.
    pub(crate) best: (usize, f32),
}

/// Every record of a study as a recipe's model reads it, by index.
pub(crate) fn examples(study: &Study, recipe: &Recipe) -> Vec<Example> {
    let listeners = study.listeners();
    let example = |record: &Record| Example {
        listener: listeners.binary_search(&record.listener).ok().filter(|_| !recipe.for_strangers),
        context: recipe.senses.filter(encode_context_in(recipe.view, &record.situation)),
        track: encode_track(&study.tracks[record.track].features),
    };
    study.records.iter().map(example).collect()
}

/// Splits off a random tenth of the training records, on which to stop. The rest come first.
pub(crate) fn hold_out(training: &[usize], random: &mut StdRng) -> Result<[Vec<usize>; 2]> {
    ensure!(training.len() >= 2, "training needs at least two records");
    let mut rest = training.to_vec();
    rest.shuffle(random);
    let held_out = rest.split_off(training.len() - training.len().div_ceil(10));
    Ok([rest, held_out])
}

/// Learns from the records at `training` and from no others. Calls `on_epoch` after each epoch.
pub(crate) fn fit(study: &Study, training: &[usize], recipe: Recipe, on_epoch: &dyn Fn()) -> Result<Fitted> {
    let mut random = StdRng::seed_from_u64(recipe.seed);
    let [mut lessons, held_out] = hold_out(training, &mut random)?;
    let mut trainer = Trainer::new(study, training, recipe, random);
    // A first pass draws every weight.
    let mut weights = Weights::new(recipe.seed);
    trainer.rating_error(&mut weights, &held_out)?;

    let mut adam = Adam::new(weights, recipe.rates);
    let (mut best, mut best_adam) = ((0, f32::INFINITY), adam.clone());
    for epoch in 1..=MOST_EPOCHS {
        trainer.epoch(&mut adam, &mut lessons)?;
        on_epoch();
        let error = trainer.rating_error(&mut adam.averaged, &held_out)?;
        if error < best.1 || epoch <= recipe.least_epochs {
            (best, best_adam) = ((epoch, error), adam.clone());
        } else if epoch >= best.0 + PATIENCE {
            break;
        }
    }
    lessons.extend(held_out);
    for _ in 0..CLOSING_EPOCHS {
        trainer.epoch(&mut best_adam, &mut lessons)?;
    }
    Ok(Fitted { recipe, weights: best_adam.averaged, listeners: study.listeners().len(), best })
}

impl Fitted {
    pub(crate) fn predict(&self, examples: &[Example]) -> Result<Vec<Estimate>> {
        let estimate = |row: Vec<f32>| Estimate {
            rating: row[0],
            moods: (row.len() > 1).then(|| [1, 3].map(|at| Mood { valence: row[at], arousal: row[at + 1] })),
        };
        let rows = predict(&mut self.weights.clone(), examples, self.listeners, self.recipe.architecture)?;
        Ok(rows.into_iter().map(estimate).collect())
    }
}
