//! The Tactus engine: it keeps a listener's library, readings and listens in SQLite, and picks the next tracks.
//!
//! ```
//! use tactus_engine::{Engine, Options, Report, Request};
//! use tactus_types::{Feedback, Track};
//!
//! let engine = Engine::in_memory(Options::default())?;
//! engine.upsert_tracks(&[Track { id: "first".into(), ..Track::default() }])?;
//! let now = "2026-05-04T08:30:00+02:00".parse()?;
//! let picks = engine.recommend(&Request::new(now, 1))?;
//! engine.feedback(&Report::new(&picks[0].id, Feedback::Finish, now))?;
//! # Ok::<(), tactus_engine::Error>(())
//! ```
//!
//! The engine reads no clock and has no network code. It knows nothing of Bluetooth: a band's readings arrive through
//! [`tactus_types::Recorder`]. Any number of threads and processes may use one store at once.

mod engine;
mod error;
mod minute;
mod seconds;
mod store;

pub use engine::{
    Engine, Options,
    backup::{MAX_BACKUP_BYTES, Restored},
    feedback::{Receipt, Report},
    imports::{ImportedHistory, tables::ImportedTable},
    library::{AnalysedFile, MAX_TRACKS},
    predict::Hindsight,
    recommend::{MAX_PICKS, Pick, Request},
    recording::Reading,
    records::Records,
    window::{Window, WindowMinute},
};
pub use error::{Error, Result};
pub use store::{
    identity::{AnalysedTrack, Arrival},
    imports::PastImport,
    listens::PastListen,
    repair::{Loss, Part, Recovery, RecoveryListener},
    summary::{Summary, Wear},
    tracks::LibraryTrack,
};
pub use tactus_import::{Clock, LeftOut, Source};
pub use tactus_learning::{Cause, EmotionValue, Reason, Settings, Strategy, backtest::Score};
pub use tactus_models::Mumr;
