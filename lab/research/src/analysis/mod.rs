//! The report's figures.
//!
//! One person's ratings are not independent, so each figure is first averaged within each participant, and intervals
//! come from the spread between participants. That needs no model of how a person's ratings hang together.

mod adherence;
mod arms;
mod contexts;
mod estimate;

use std::collections::BTreeSet;

pub use adherence::{Adherence, PromptCounts};
pub use arms::{ArmSummary, Comparison};
pub use contexts::{Cell, ContextRow, Contexts, FEWEST_PER_CELL};
pub use estimate::Estimate;
use serde::Serialize;
use tactus_engine::Strategy;
use tactus_study::export::{Export, Label, Listen};

/// What a set of exports shows.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Analysis {
    /// Whether the exports come from a rehearsal.
    pub simulated: bool,
    /// How many participants.
    pub participants: usize,
    /// How many tasks were begun.
    pub listens: usize,
    /// How many of those were rated.
    pub ratings: usize,
    /// The versions of the model that were in use.
    pub models: BTreeSet<Label>,
    /// Ratings and mood change in each arm.
    pub arms: Vec<ArmSummary>,
    /// Each arm against the first, and then against the one before it.
    pub comparisons: Vec<Comparison>,
    /// Ratings by context and emotion.
    pub contexts: Contexts,
    /// What became of the prompts.
    pub adherence: Adherence,
}

impl Analysis {
    /// Analyses one export from each participant. Arms that `planned` lacks come after it.
    pub fn of(planned: &[Strategy], exports: &[Export]) -> Self {
        let listens = || exports.iter().flat_map(|export| &export.listens);
        let mut arms = planned.to_vec();
        for listen in listens() {
            if !arms.contains(&listen.arm) {
                arms.push(listen.arm);
            }
        }
        let models: BTreeSet<_> = listens().map(|listen| &listen.model).collect();
        Self {
            simulated: exports.iter().any(|export| export.simulated),
            participants: exports.len(),
            listens: listens().count(),
            ratings: listens().filter_map(rating).count(),
            models: models.into_iter().cloned().collect(),
            arms: arms.iter().map(|arm| ArmSummary::of(*arm, exports)).collect(),
            comparisons: Comparison::all(&arms, exports),
            contexts: Contexts::of(exports),
            adherence: Adherence::of(exports),
        }
    }
}

fn rating(listen: &Listen) -> Option<f64> {
    listen.rating.map(|stars| stars.get().into())
}
