//! A participant's side of a field study, with no server.
//!
//! A researcher's file gives the [`Design`]. A [`Participant`] joins it, does listening tasks whose arm is hidden, and
//! at the end hands over one [`export::Export`], encrypted to the researcher's key.
//!
//! Nothing here reads a clock or runs in the background. All state lives in the engine's store, and each step is one
//! atomic write, so the process may die at any point.

mod arms;
mod calendar;
mod chance;
mod design;
mod error;
pub mod export;
mod participant;
mod prompts;
mod state;

pub use arms::{Arm, Arms, Counterbalance};
pub use chance::Entropy;
pub use design::{Design, MAX_DAYS, MAX_FILE_BYTES, Outcome, PoolTrack, PublicKey};
pub use error::{Error, Result};
pub use participant::{
    Consent, Participant,
    coverage::{Coverage, DayCoverage},
    review::Record,
    sharing::ExportFile,
    status::{Invitation, Phase, Status},
    task::{Step, Task},
};
pub use prompts::Prompts;
