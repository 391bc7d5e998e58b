//! Trains, exports and evaluates MUMR. The phone's library never links this crate.
//!
//! [`Study::load`] reads a study's folder, [`Trained::fit`] makes a model from it, [`Evaluation::run`]
//! cross-validates the recipe and its rivals, and [`replay`] scores a finished model on another study.

mod evaluate;
mod export;
mod habit;
mod learn;
mod network;
mod study;
mod trained;

pub use evaluate::{Calibration, Evaluation, Model, Score, replay};
pub use learn::{Estimate, MOST_EPOCHS, Source};
pub use study::{Fold, INVENTED_MEAN_PULSE, Protocol, Record, Study, StudyTrack};
pub use tactus_models::View;
pub use trained::{DEFAULT_SEED, PLAIN_FILE, Trained};
