//! MUMR's wiring, written once. The trainer runs it in candle, and the exporter writes it out as ONNX.

use anyhow::Result;

/// The width of the listener's and the track's embeddings.
const EMBEDDING: usize = 16;
/// The width of each head's hidden layer.
const HIDDEN: usize = 128;
/// With the convolution's 4 and the GRU's 16, the paper's 24 values of context.
const ENVIRONMENT_EMBEDDING: usize = 4;
/// The width of the GRU's state.
pub(crate) const ACTIVITY_EMBEDDING: usize = 16;
/// One filter, which meets the 30 minutes in four places.
pub(crate) const PULSE_KERNEL: usize = 9;
pub(crate) const PULSE_STRIDE: usize = 7;
/// The middle of the rating scale.
pub(crate) const MIDDLE_RATING: f32 = 2.0;

/// The operations that the network is made of. Values are matrices with a row for each listen, except where said.
pub(crate) trait Layers {
    type Value;

    /// `bias + inputs·weights`, with the inputs side by side.
    fn dense(&mut self, layer: &str, inputs: &[&Self::Value], width: usize) -> Result<Self::Value>;
    /// From listens × channels × minutes.
    fn convolve(&mut self, layer: &str, pulse: &Self::Value) -> Result<Self::Value>;
    /// A GRU's last state, from minutes × listens × channels.
    fn recur(&mut self, layer: &str, activity: &Self::Value) -> Result<Self::Value>;
    fn relu(&mut self, value: Self::Value) -> Result<Self::Value>;
    fn tanh(&mut self, value: Self::Value) -> Result<Self::Value>;
    fn concat(&mut self, parts: &[&Self::Value]) -> Result<Self::Value>;
    /// `value·factor + addend`, where `factor` has one column.
    fn multiply_add(&mut self, value: &Self::Value, factor: &Self::Value, addend: &Self::Value) -> Result<Self::Value>;
    fn shift(&mut self, value: Self::Value, by: f32) -> Result<Self::Value>;

    /// A dense layer and a ReLU.
    fn encode(&mut self, layer: &str, inputs: &[&Self::Value], width: usize) -> Result<Self::Value> {
        let sums = self.dense(layer, inputs, width)?;
        self.relu(sums)
    }

    /// One of the three predictors, from −1 to 1. The paper's sigmoid, scaled to that range, is `tanh` of half its input.
    fn head(&mut self, name: &str, inputs: &[&Self::Value], outputs: usize) -> Result<Self::Value> {
        let hidden = self.encode(&format!("{name}.hidden"), inputs, HIDDEN)?;
        let sums = self.dense(&format!("{name}.output"), &[&hidden], outputs)?;
        self.tanh(sums)
    }
}

/// In the order of the context graph's inputs.
pub(crate) struct ContextInputs<V> {
    pub(crate) pulse: V,
    pub(crate) activity: V,
    pub(crate) environment: V,
    pub(crate) mood: V,
    pub(crate) mood_absent: V,
}

/// From a one-hot row, which is all zeros for a stranger.
pub(crate) fn embed_listener<L: Layers>(layers: &mut L, listener: &L::Value) -> Result<L::Value> {
    layers.encode("listener", &[listener], EMBEDDING)
}

pub(crate) fn embed_track<L: Layers>(layers: &mut L, features: &L::Value) -> Result<L::Value> {
    layers.encode("track", &[features], EMBEDDING)
}

pub(crate) fn embed_context<L: Layers>(layers: &mut L, inputs: &ContextInputs<L::Value>) -> Result<L::Value> {
    let environment = layers.encode("environment", &[&inputs.environment], ENVIRONMENT_EMBEDDING)?;
    let pulse = layers.convolve("pulse", &inputs.pulse)?;
    let pulse = layers.relu(pulse)?;
    let activity = layers.recur("activity", &inputs.activity)?;
    layers.concat(&[&environment, &pulse, &activity])
}

/// The mood before as predicted, and as the next head reads it: a reported mood takes the prediction's place.
pub(crate) fn mood_before<L: Layers>(
    layers: &mut L,
    [listener, context]: [&L::Value; 2],
    inputs: &ContextInputs<L::Value>,
) -> Result<[L::Value; 2]> {
    let predicted = layers.head("mood_before", &[listener, context], 2)?;
    let best_known = layers.multiply_add(&predicted, &inputs.mood_absent, &inputs.mood)?;
    Ok([predicted, best_known])
}

/// The rating and the mood after.
pub(crate) fn rank<L: Layers>(
    layers: &mut L,
    [listener, context, mood_before, track]: [&L::Value; 4],
) -> Result<[L::Value; 2]> {
    let mood_after = layers.head("mood_after", &[listener, context, mood_before, track], 2)?;
    Ok([rating(layers, &[listener, context, track, &mood_after])?, mood_after])
}

pub(crate) fn rating<L: Layers>(layers: &mut L, inputs: &[&L::Value]) -> Result<L::Value> {
    let centred = layers.head("rating", inputs, 1)?;
    layers.shift(centred, MIDDLE_RATING)
}
