//! A researcher's side of a field study: design, rehearsal and results.
//!
//! A [`Folder`] holds one study. The participant's side, which runs on the phone, is [`tactus_study`].

pub mod analysis;
mod folder;
mod merge;
mod opus;
mod power;
mod rehearsal;
mod report;
mod schedule;
mod setup;
pub mod wording;

pub use folder::{Folder, read_design};
pub use merge::{
    Merged,
    inbox::{Problem, SetAside},
    terms::Mismatch,
};
pub use opus::is_opus;
pub use power::{Plan, Power};
pub use rehearsal::{MAX_PARTICIPANTS, Rehearsal, Rehearsed};
pub use schedule::Schedule;
pub use setup::Template;
