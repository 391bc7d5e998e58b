//! Ratings by context and emotion, from those who consented.

use serde::Serialize;
use tactus_study::export::{Export, SharedContext};
use tactus_types::{Context, Emotion};

use super::rating;

/// A cell with fewer participants is left out, since a report is shown around and the cell would describe one person.
pub const FEWEST_PER_CELL: usize = 3;

/// The table of contexts and emotions.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Contexts {
    /// How many participants shared a context.
    pub participants: usize,
    /// Still before moving, weekday before weekend, and then through the day.
    pub rows: Vec<ContextRow>,
}

/// One context's cells, in the order of [`Emotion::ALL`].
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ContextRow {
    /// The context.
    pub context: Context,
    /// Absent below [`FEWEST_PER_CELL`] participants.
    pub cells: [Option<Cell>; Emotion::ALL.len()],
}

/// How one emotion was rated in one context.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Cell {
    /// The mean of the participants' own means.
    pub rating: f64,
    /// How many participants.
    pub participants: usize,
}

/// A sum and a count for each context and emotion.
type Tallies = [[(f64, usize); Emotion::ALL.len()]; Context::COUNT];

impl Contexts {
    pub(super) fn of(exports: &[Export]) -> Self {
        let mut everyone = Tallies::default();
        for own in exports.iter().map(tally) {
            for (cell, (sum, count)) in everyone.as_flattened_mut().iter_mut().zip(own.as_flattened()) {
                if *count > 0 {
                    *cell = (cell.0 + sum / *count as f64, cell.1 + 1);
                }
            }
        }
        let cell = |(sum, participants): (f64, usize)| {
            (participants >= FEWEST_PER_CELL).then(|| Cell { rating: sum / participants as f64, participants })
        };
        let mut contexts = Context::all();
        contexts.sort_by_key(|context| (context.moving, context.weekend));
        let shared = |export: &&Export| export.listens.iter().any(|listen| listen.context.is_some());
        Self {
            participants: exports.iter().filter(shared).count(),
            rows: contexts.map(|context| ContextRow { context, cells: everyone[context.index()].map(cell) }).into(),
        }
    }
}

fn tally(export: &Export) -> Tallies {
    let mut tallies = Tallies::default();
    for listen in &export.listens {
        let context = listen.context.and_then(SharedContext::known);
        if let (Some(context), Some(emotion), Some(rating)) = (context, listen.emotion, rating(listen)) {
            let cell = &mut tallies[context.index()][emotion as usize];
            *cell = (cell.0 + rating, cell.1 + 1);
        }
    }
    tallies
}
