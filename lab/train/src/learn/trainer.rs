//! One epoch: what the network is shown, and what it is asked for.

use std::collections::HashMap;

use anyhow::Result;
use candle_core::{Device, Tensor};
use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use rand_distr::StandardNormal;

use super::{
    Batch, Example, Recipe, Weights, absence,
    adam::Adam,
    batch::matrix,
    forward::{forward, predict},
    recipe::{ANONYMITY, TRACK_NOISE},
    tape::Tape,
};
use crate::{Record, Study, habit::Habit};

pub(super) struct Trainer<'a> {
    study: &'a Study,
    recipe: Recipe,
    examples: Vec<Example>,
    /// For each record, in the order of the network's outputs.
    targets: Vec<[f32; 5]>,
    listeners: usize,
    random: StdRng,
}

impl<'a> Trainer<'a> {
    pub(super) fn new(study: &'a Study, training: &[usize], recipe: Recipe, random: StdRng) -> Self {
        let (examples, targets) = (super::examples(study, &recipe), targets(study, training, &recipe));
        Self { study, recipe, examples, targets, listeners: study.listeners().len(), random }
    }

    pub(super) fn epoch(&mut self, adam: &mut Adam, lessons: &mut [usize]) -> Result<()> {
        lessons.shuffle(&mut self.random);
        // Even batches: a last one of two or three listens would jolt the weights.
        let size = lessons.len().div_ceil(lessons.len().div_ceil(self.recipe.batch));
        for indexes in lessons.chunks(size) {
            let examples: Vec<_> = indexes.iter().map(|&index| self.varied(index)).collect();
            let mut tape = Tape::new(&mut adam.current);
            let outputs = forward(&mut tape, &Batch::new(&examples, self.listeners)?, self.recipe.architecture)?;
            let gradients = tape.gradients(&self.loss(&outputs, indexes)?)?;
            adam.step(&gradients);
        }
        Ok(())
    }

    pub(super) fn rating_error(&self, weights: &mut Weights, indexes: &[usize]) -> Result<f32> {
        let examples: Vec<_> = indexes.iter().map(|&index| self.examples[index].clone()).collect();
        let rows = predict(weights, &examples, self.listeners, self.recipe.architecture)?;
        let errors = rows.iter().zip(indexes).map(|(row, &index)| (row[0] - self.targets[index][0]).powi(2));
        Ok(errors.sum::<f32>() / indexes.len() as f32)
    }

    fn varied(&mut self, index: usize) -> Example {
        let (mut example, Recipe { view, absence, .. }) = (self.examples[index].clone(), self.recipe);
        example.listener = example.listener.filter(|_| !self.random.random_bool(ANONYMITY));
        for input in &mut example.track {
            *input += TRACK_NOISE * self.random.sample::<f32, _>(StandardNormal);
        }
        if absence > 0.0 {
            absence::thin_out(&mut example, &self.study.records[index], view, absence, &mut self.random);
        }
        example
    }

    /// The paper's equation 7.
    fn loss(&self, outputs: &Tensor, indexes: &[usize]) -> Result<Tensor> {
        let (width, [before, after]) = (outputs.dim(1)?, self.recipe.mood_weights);
        let weights = Tensor::new(&[1.0, before, before, after, after][..width], &Device::Cpu)?;
        let errors = (outputs - matrix(indexes, |&index| &self.targets[index][..width])?)?;
        Ok((errors.sqr()?.broadcast_mul(&weights)?.sum_all()? / indexes.len() as f64)?)
    }
}

/// A model for strangers cannot know who rates generously, and would credit
/// the tracks that such people happened to hear, so each listener's habit in the training records is taken out.
fn targets(study: &Study, training: &[usize], recipe: &Recipe) -> Vec<[f32; 5]> {
    let (mean, mut habits) = (study.mean_level(training), HashMap::<u32, Habit>::new());
    for record in training.iter().map(|&index| &study.records[index]).filter(|_| recipe.for_strangers) {
        habits.entry(record.listener).or_default().add(record.stars.level() - mean);
    }
    let target = |record: &Record| {
        let (habit, [before, after]) = (habits.get(&record.listener).map_or(0.0, Habit::offset), record.moods());
        [record.stars.level() - habit, before.valence, before.arousal, after.valence, after.arousal]
    };
    study.records.iter().map(target).collect()
}
