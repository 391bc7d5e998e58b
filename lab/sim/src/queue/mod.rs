//! What a queue is like to live with, which no skip rate shows: its spread, its repeats, its balance and its flow.
//!
//! Each listener meets a real engine, and hears three sittings of ten tracks a day.

mod fan;
mod life;
mod newcomer;

use anyhow::Result;
pub use fan::{Fan, FanFigures, GoalFigures, HistoryFigures};
pub use newcomer::{BodyFigures, Sample, bare_artists, easy_going, fond_of_short_tracks, in_motion, newcomer};
use tactus_engine::{Engine, Options};
use tactus_types::Track;

/// A library, and how its engines are set.
#[derive(Clone)]
pub struct Stage<'a> {
    /// The tracks.
    pub library: &'a [Track],
    /// The seed also decides what the listener does.
    pub options: Options,
}

impl Stage<'_> {
    fn engine(&self, tracks: &[Track]) -> Result<Engine> {
        let engine = Engine::in_memory(self.options.clone())?;
        engine.upsert_tracks(tracks)?;
        Ok(engine)
    }
}

/// The percentage of some items that pass a test.
fn percent<T>(items: &[T], test: impl Fn(&T) -> bool) -> f32 {
    100.0 * items.iter().filter(|item| test(item)).count() as f32 / items.len().max(1) as f32
}
