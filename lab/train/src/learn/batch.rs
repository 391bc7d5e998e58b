use anyhow::Result;
use candle_core::{Device, Tensor};
use tactus_models::{ACTIVITY_CHANNELS, EncodedContext, PULSE_CHANNELS, TRACK_INPUTS};
use tactus_types::WINDOW_MINUTES;

use crate::network::ContextInputs;

/// One listen, as a model reads it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Example {
    /// The listener's place among those of the study, or `None` for a stranger.
    pub(crate) listener: Option<usize>,
    /// The situation.
    pub(crate) context: EncodedContext,
    /// The track.
    pub(crate) track: [f32; TRACK_INPUTS],
}

/// Examples as tensors.
pub(crate) struct Batch {
    pub(crate) listener: Tensor,
    pub(crate) context: ContextInputs<Tensor>,
    pub(crate) track: Tensor,
}

impl Batch {
    pub(crate) fn new(examples: &[Example], listeners: usize) -> Result<Self> {
        let count = examples.len();
        let one_hot =
            |example: &Example| (0..listeners).map(|place| f32::from(example.listener == Some(place))).collect();
        let mut activity = Vec::with_capacity(WINDOW_MINUTES * count);
        for minute in 0..WINDOW_MINUTES {
            activity.extend(examples.iter().map(|example| example.context.activity[minute]));
        }
        Ok(Self {
            listener: matrix(examples, |example| -> Vec<f32> { one_hot(example) })?,
            context: ContextInputs {
                pulse: matrix(examples, |example| example.context.pulse.as_flattened())?.reshape((
                    count,
                    PULSE_CHANNELS,
                    WINDOW_MINUTES,
                ))?,
                activity: Tensor::from_vec(
                    activity.into_flattened(),
                    (WINDOW_MINUTES, count, ACTIVITY_CHANNELS),
                    &Device::Cpu,
                )?,
                environment: matrix(examples, |example| example.context.environment)?,
                mood: matrix(examples, |example| example.context.mood_inputs().0)?,
                mood_absent: matrix(examples, |example| [example.context.mood_inputs().1])?,
            },
            track: matrix(examples, |example| example.track)?,
        })
    }
}

/// A row for each item.
pub(crate) fn matrix<'a, T, R: AsRef<[f32]>>(items: &'a [T], row: impl Fn(&'a T) -> R) -> Result<Tensor> {
    let mut values = Vec::new();
    items.iter().for_each(|item| values.extend_from_slice(row(item).as_ref()));
    let width = values.len() / items.len().max(1);
    Ok(Tensor::from_vec(values, (items.len(), width), &Device::Cpu)?)
}
