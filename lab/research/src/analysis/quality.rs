//! How far the records can be relied on, and how well they were predicted.

use serde::Serialize;
use tactus_study::export::{Accuracy, BandCoverage, Concordance, Count, Export};

use super::{Estimate, estimate::mean};

/// Means of what each participant's export totals. Each is absent if no export has it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Quality {
    /// The share of their tasks that had a pulse.
    pub with_pulse: Option<Estimate>,
    /// The share at which it was known whether they were moving.
    pub with_movement: Option<Estimate>,
    /// The share of their ratings that came after the set time of listening.
    pub listened: Option<Estimate>,
    /// The share of pairs of ratings that were predicted in the right order.
    pub rating_concordance: Option<Estimate>,
    /// The same for valence after listening.
    pub valence_concordance: Option<Estimate>,
    /// The same for arousal after listening.
    pub arousal_concordance: Option<Estimate>,
}

impl Quality {
    pub(super) fn of(exports: &[Export]) -> Self {
        let covered = |tasks: fn(&BandCoverage) -> Count| {
            let share =
                |export: &Export| Some(f64::from(tasks(export.band.as_ref()?).get()) / export.listens.len() as f64);
            Estimate::of(exports.iter().filter(|export| !export.listens.is_empty()).filter_map(share))
        };
        let predicted = |outcome: fn(&Accuracy) -> Option<Concordance>| {
            Estimate::of(exports.iter().filter_map(|export| Some(outcome(export.accuracy.as_ref()?)?.get().into())))
        };
        let listened = |export: &Export| mean(export.listens.iter().filter_map(|task| task.listened.map(f64::from)));
        Self {
            with_pulse: covered(|band| band.tasks_with_pulse),
            with_movement: covered(|band| band.tasks_with_movement),
            listened: Estimate::of(exports.iter().filter_map(listened)),
            rating_concordance: predicted(|accuracy| accuracy.rating_concordance),
            valence_concordance: predicted(|accuracy| accuracy.valence_concordance),
            arousal_concordance: predicted(|accuracy| accuracy.arousal_concordance),
        }
    }
}
