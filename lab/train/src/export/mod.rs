//! Writes a fitted MUMR as standard ONNX, for a listener whom it has never met.

mod builder;
mod proto;

use anyhow::Result;
use tactus_models::interface::{CONTEXT, RANKING, TRACKS};

use self::builder::{Builder, Value};
use crate::{
    learn::Fitted,
    network::{self, ContextInputs},
};

/// The context, tracks and ranking graphs.
pub(crate) fn split(fitted: &Fitted) -> Result<[Vec<u8>; 3]> {
    let mut builder = Builder::new("context", &fitted.weights, false);
    let listener = stranger(&mut builder, fitted)?;
    let [context, mood_before] = context(&mut builder, &listener)?;
    let context_graph = builder.finish(CONTEXT.outputs, &[&context, &mood_before])?;

    let mut builder = Builder::new("tracks", &fitted.weights, false);
    let track = track(&mut builder)?;
    let tracks_graph = builder.finish(TRACKS.outputs, &[&track])?;

    let mut builder = Builder::new("ranking", &fitted.weights, false);
    let widths = [context.width(), mood_before.width(), track.width()];
    let [context, mood_before, track] = [0, 1, 2].map(|input| builder.input(&RANKING.inputs[input], widths[input]));
    let [rating, mood_after] = network::rank(&mut builder, [&listener, &context, &mood_before, &track])?;
    Ok([context_graph, tracks_graph, builder.finish(RANKING.outputs, &[&rating, &mood_after])?])
}

/// One graph that takes a context for each track, as a framework's own exporter would write it.
pub(crate) fn plain(fitted: &Fitted) -> Result<Vec<u8>> {
    let mut builder = Builder::new("plain", &fitted.weights, true);
    let listener = stranger(&mut builder, fitted)?;
    let [context, mood_before] = context(&mut builder, &listener)?;
    let track = track(&mut builder)?;
    let [rating, mood_after] = network::rank(&mut builder, [&listener, &context, &mood_before, &track])?;
    builder.finish(RANKING.outputs, &[&rating, &mood_after])
}

fn stranger(builder: &mut Builder, fitted: &Fitted) -> Result<Value> {
    network::embed_listener(builder, &Value::Constant(vec![0.0; fitted.listeners]))
}

fn context(builder: &mut Builder, listener: &Value) -> Result<[Value; 2]> {
    let [pulse, activity, environment, mood, mood_absent] =
        [0, 1, 2, 3, 4].map(|at| builder.input(&CONTEXT.inputs[at], 0));
    let inputs = ContextInputs { pulse, activity, environment, mood, mood_absent };
    let context = network::embed_context(builder, &inputs)?;
    let [_, mood_before] = network::mood_before(builder, [listener, &context], &inputs)?;
    Ok([context, mood_before])
}

fn track(builder: &mut Builder) -> Result<Value> {
    let features = builder.input(&TRACKS.inputs[0], 0);
    network::embed_track(builder, &features)
}
