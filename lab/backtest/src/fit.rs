//! Fits the forecast's weights: first those that order the tracks of a block, then the level that calibrates them.

use anyhow::{Context, Result, ensure};
use nalgebra::{DMatrix, DVector};
use tactus_learning::forecast::{RANKING_SIGNALS, SIGNALS, Weights};

use crate::{Blocks, Trial};

/// Each weight is held towards zero, in its signal's own spread, by this share of the data's pull.
const RIDGE: f64 = 0.001;
/// Newton's method has long settled by then.
const STEPS: usize = 8;

/// Inputs whose weighted sum should be above zero, and how much that matters.
type Example = (Vec<f64>, f64);

/// The weights that fit these people best. Each person counts by the square root of their number of blocks.
pub fn fit(people: &[&Blocks]) -> Result<Weights> {
    let ranking = regress(&balanced(people, pairs))?;
    let level = regress(&balanced(people, |block| block.iter().map(|trial| play(trial, &ranking)).collect()))?;
    let (scale, level) = (level[0], &level[1..]);
    let mut weights = ranking.iter().map(|weight| weight * scale).chain(level.iter().copied());
    Ok(Weights([(); SIGNALS.len()].map(|()| weights.next().unwrap_or_default() as f32)))
}

/// Each finish of a block less each skip, which leaves out whatever the block's tracks had in common.
fn pairs(block: &[Trial]) -> Vec<Vec<f64>> {
    let with = |finished: bool| block.iter().filter(move |trial| trial.finished == finished).map(|trial| trial.signals);
    let difference =
        |one: &[f32], other: &[f32]| (0..RANKING_SIGNALS).map(|at| f64::from(one[at] - other[at])).collect();
    with(true).flat_map(|finished| with(false).map(move |skipped| difference(&finished, &skipped))).collect()
}

/// A play's ranking score and the signals of its level, turned over for a skip.
fn play(trial: &Trial, ranking: &[f64]) -> Vec<f64> {
    let signals = trial.signals.map(f64::from);
    let score = ranking.iter().zip(signals).map(|(weight, signal)| weight * signal).sum();
    let sign = if trial.finished { 1.0 } else { -1.0 };
    [score].iter().chain(&signals[RANKING_SIGNALS..]).map(|value| sign * value).collect()
}

fn balanced(people: &[&Blocks], examples_of: impl Fn(&[Trial]) -> Vec<Vec<f64>>) -> Vec<Example> {
    let mut examples = Vec::new();
    for blocks in people {
        let blocks: Vec<_> = blocks.iter().map(|block| examples_of(block)).filter(|block| !block.is_empty()).collect();
        let share = (blocks.len() as f64).sqrt().recip();
        for block in blocks {
            let weight = share / block.len() as f64;
            examples.extend(block.into_iter().map(|inputs| (inputs, weight)));
        }
    }
    examples
}

/// Ridge logistic regression.
fn regress(examples: &[Example]) -> Result<Vec<f64>> {
    ensure!(!examples.is_empty(), "there are no blocks with both a finish and a skip to fit on");
    let inputs = DMatrix::from_fn(examples[0].0.len(), examples.len(), |input, example| examples[example].0[input]);
    let importance = DVector::from_iterator(examples.len(), examples.iter().map(|example| example.1));
    // A signal that never varies is still held at zero.
    let ridge = (inputs.component_mul(&inputs) * &importance * RIDGE).add_scalar(f64::EPSILON);
    let mut weights = DVector::zeros(inputs.nrows());
    for _ in 0..STEPS {
        let misses = inputs.tr_mul(&weights).map(|sum| 1.0 / (1.0 + sum.exp()));
        let gradient = &inputs * misses.component_mul(&importance) - ridge.component_mul(&weights);
        let mut scaled = inputs.transpose();
        let curvatures = misses.map(|miss| miss * (1.0 - miss)).component_mul(&importance);
        scaled.column_iter_mut().for_each(|mut column| column.component_mul_assign(&curvatures));
        let hessian = &inputs * scaled + DMatrix::from_diagonal(&ridge);
        weights += hessian.cholesky().context("the signals do not determine the weights")?.solve(&gradient);
    }
    Ok(weights.as_slice().to_vec())
}
