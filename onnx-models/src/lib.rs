//! MUMR, the model that predicts a listener's rating of a track and their mood, from the track's features and the
//! last half hour.
//!
//! A model is three ONNX graphs, run by tract, so that work is done once: a track is embedded when it joins the
//! library, a situation once for each request, and only the last graph takes both.
//!
//! ```
//! use tactus_models::Mumr;
//! use tactus_types::{Feature, Situation, TrackFeatures};
//!
//! let model = Mumr::embedded()?;
//! let tracks = model.embed_tracks(&[TrackFeatures::default().with(Feature::Energy, 0.9)?])?;
//! let context = model.embed_context(&Situation::at("2026-05-04T08:30:00+02:00".parse()?))?;
//! assert!((1.0..=3.0).contains(&model.rate(&context, &tracks)?.ratings[0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The model knows nothing of the listener, and was fitted on a small study: it is a prior, for a personal model
//! to correct.

mod embeddings;
mod encoding;
mod error;
mod fused;
pub mod interface;
mod mumr;
mod runtime;

pub use embeddings::{ContextEmbedding, Prediction, Predictions, TrackEmbeddings};
pub use encoding::*;
pub use error::ModelError;
// For the trainer's GRU.
#[doc(hidden)]
pub use fused::tanh as simd_tanh;
pub use mumr::Mumr;
