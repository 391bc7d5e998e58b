//! A researcher's side of a field study: design, rehearsal and results.
//!
//! A [`Folder`] holds one study. The participant's side, which runs on the phone, is [`tactus_study`].

pub mod analysis;
mod folder;
mod merge;
mod rehearsal;
mod report;
mod setup;

pub use folder::Folder;
pub use merge::{
    Merged,
    inbox::{Problem, SetAside},
};
pub use rehearsal::{MAX_PARTICIPANTS, Rehearsal, Rehearsed};
