//! The main job from end to end: a simulated Mi Band 3 sends its bytes through the protocol into a real engine,
//! which picks and learns.

mod made_up;
mod recorded;

use anyhow::{Context, Result};
pub use made_up::{Day, Listen, Session, live_days};
pub use recorded::Rerun;
use serde::Serialize;
use tactus_engine::{Engine, Pick, Request};
use tactus_types::Moment;

/// The size of the made-up library that `tactus demo` picks from.
pub const DEMO_TRACKS: usize = 1000;

/// A pick, with when it was made.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TimedPick {
    /// The listener's local time.
    pub time: Moment,
    /// The newest pulse in the engine's window.
    pub heart_rate: Option<u8>,
    /// What the engine answered.
    #[serde(flatten)]
    pub pick: Pick,
}

impl TimedPick {
    /// Asks for one track that is not in `exclude`.
    pub fn ask(engine: &Engine, time: Moment, exclude: Vec<String>) -> Result<Self> {
        let pick = engine.recommend(&Request { exclude, ..Request::new(time, 1) })?.pop();
        let heart_rate = engine.window(time)?.minutes.iter().rev().find_map(|minute| minute.heart_rate);
        Ok(Self { time, heart_rate, pick: pick.context("there is no track to pick")? })
    }
}
