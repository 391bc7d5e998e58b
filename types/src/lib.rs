//! The vocabulary that Tactus's crates share: time, readings, contexts, tracks and feedback.
//!
//! Nothing here does I/O or reads a clock. A value that was not measured is `None`, never zero.

mod activity;
mod content;
mod context;
mod emotion;
mod features;
mod feedback;
mod group;
mod moment;
pub mod names;
mod readings;
mod situation;
mod sound;
mod sync;
mod track;

pub use activity::Activity;
pub use content::Content;
pub use context::{Context, DayPart};
pub use emotion::{Emotion, Goal, Mood};
pub use features::{Feature, TrackFeatures};
pub use feedback::{Feedback, Stars};
pub use group::{Group, GroupKind};
pub use moment::Moment;
pub use readings::{BandMinute, LiveSample, PLAUSIBLE_BPM, Recorder, RecorderError, plausible_bpm};
pub use situation::{Minute, Situation, Sky, WINDOW_MINUTES, Weather};
pub use sound::SoundVector;
pub use sync::lock;
pub use track::{Track, TrackKey};

/// A value outside what its type allows. The message names the field, and never holds a reading.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidValue(pub String);
