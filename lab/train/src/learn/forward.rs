//! The forward pass of each architecture.

use anyhow::Result;
use candle_core::Tensor;

use super::{Architecture, Batch, Example, Weights, tape::Tape};
use crate::network::{self, Layers, MIDDLE_RATING};

/// The paper's two hidden layers for Wide & Deep.
const DEEP_WIDTHS: [usize; 2] = [64, 16];

/// [`forward`], without a gradient.
pub(super) fn predict(
    weights: &mut Weights,
    examples: &[Example],
    listeners: usize,
    architecture: Architecture,
) -> Result<Vec<Vec<f32>>> {
    Ok(forward(&mut Tape::new(weights), &Batch::new(examples, listeners)?, architecture)?.to_vec2()?)
}

/// A row for each example: the rating, then valence and arousal before and after if the network predicts them.
pub(super) fn forward(tape: &mut Tape, batch: &Batch, architecture: Architecture) -> Result<Tensor> {
    if architecture == Architecture::WideAndDeep {
        return wide_and_deep(tape, batch);
    }
    let listener = network::embed_listener(tape, &batch.listener)?;
    let context = network::embed_context(tape, &batch.context)?;
    let track = network::embed_track(tape, &batch.track)?;
    if architecture == Architecture::MumrWithoutMood {
        return network::rating(tape, &[&listener, &context, &track]);
    }
    let [predicted_before, before] = network::mood_before(tape, [&listener, &context], &batch.context)?;
    let [rating, after] = network::rank(tape, [&listener, &context, &before, &track])?;
    tape.concat(&[&rating, &predicted_before, &after])
}

/// What the baselines read: the listener, the track, the environment and each signal's mean over the window.
pub(crate) fn summary(batch: &Batch) -> Result<Tensor> {
    let context = &batch.context;
    let (pulse, activity) = (context.pulse.mean(2)?, context.activity.mean(0)?);
    Ok(Tensor::cat(&[&batch.listener, &batch.track, &context.environment, &pulse, &activity], 1)?)
}

fn wide_and_deep(tape: &mut Tape, batch: &Batch) -> Result<Tensor> {
    let mut deep = summary(batch)?;
    for (depth, width) in DEEP_WIDTHS.into_iter().enumerate() {
        deep = tape.encode(&format!("deep.{depth}"), &[&deep], width)?;
    }
    let centred = tape.dense("output", &[&batch.listener, &batch.track, &deep], 1)?.tanh()?;
    tape.shift(centred, MIDDLE_RATING)
}
