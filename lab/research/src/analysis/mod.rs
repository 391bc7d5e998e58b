//! The report's figures.
//!
//! Neither one person's ratings nor one track's are independent. Each figure is first averaged within each participant,
//! and its interval allows for the spread between participants and for the tracks that they share.

mod adherence;
mod arms;
mod contexts;
mod estimate;
mod panel;
mod quality;

use std::collections::BTreeSet;

pub use adherence::{Adherence, PromptCounts};
pub use arms::{ArmSummary, Comparison};
pub use contexts::{Cell, ContextRow, Contexts, FEWEST_PER_CELL};
pub use estimate::Estimate;
pub use panel::Tracks;
pub use quality::Quality;
use serde::Serialize;
use tactus_study::{
    Design,
    export::{Export, Label, Listen},
};

use self::arms::Outcomes;
pub(crate) use self::{
    arms::planned_comparisons,
    estimate::ALPHA,
    panel::{Answers, Panel, Term},
};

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
    /// The standard deviation of the study's outcome between the pool's tracks, which the intervals allow for.
    pub track_deviation: Option<f64>,
    /// Ratings by context and emotion.
    pub contexts: Contexts,
    /// What became of the prompts.
    pub adherence: Adherence,
    /// Coverage, listening and the accuracy of predictions.
    pub quality: Quality,
}

impl Analysis {
    /// Analyses one export from each participant. Arms that the design lacks come after its own.
    pub fn of(design: &Design, exports: &[Export]) -> Self {
        let listens = || exports.iter().flat_map(|export| &export.listens);
        let mut arms = design.arms.compare.clone();
        for listen in listens() {
            if !arms.contains(&listen.arm) {
                arms.push(listen.arm);
            }
        }
        let models: BTreeSet<_> = listens().map(|listen| &listen.model).collect();
        let outcomes = Outcomes::new(&arms, exports, design);
        Self {
            simulated: exports.iter().any(|export| export.simulated),
            participants: exports.len(),
            listens: listens().count(),
            ratings: listens().filter_map(rating).count(),
            models: models.into_iter().cloned().collect(),
            arms: outcomes.summaries(),
            comparisons: outcomes.comparisons(),
            track_deviation: outcomes.tested().deviation_between_tracks(),
            contexts: Contexts::of(exports),
            adherence: Adherence::of(exports),
            quality: Quality::of(exports),
        }
    }
}

fn rating(listen: &Listen) -> Option<f64> {
    listen.rating.map(|stars| stars.get().into())
}
