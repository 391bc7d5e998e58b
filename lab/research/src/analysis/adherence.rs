//! How many prompts were answered.

use serde::Serialize;
use tactus_study::export::{Day, Export};

use super::Estimate;

/// What became of the prompts.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Adherence {
    /// The share of their prompts, outside pauses, that participants answered.
    pub answered: Option<Estimate>,
    /// All participants' prompts on each day, from the first.
    pub days: Vec<PromptCounts>,
}

/// Prompts by their outcome.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct PromptCounts {
    /// Answered in time.
    pub answered: u64,
    /// Shown, or due, but not answered.
    pub missed: u64,
    /// Not shown, because the participant had paused.
    pub paused: u64,
}

impl PromptCounts {
    /// The share answered, of those outside pauses.
    pub fn share_answered(self) -> Option<f64> {
        let asked = self.answered + self.missed;
        (asked > 0).then(|| self.answered as f64 / asked as f64)
    }

    fn plus(self, day: &Day) -> Self {
        Self {
            answered: self.answered + u64::from(day.answered.get()),
            missed: self.missed + u64::from(day.missed.get()),
            paused: self.paused + u64::from(day.paused.get()),
        }
    }
}

impl Adherence {
    pub(super) fn of(exports: &[Export]) -> Self {
        let mut days = Vec::new();
        for day in exports.iter().flat_map(|export| &export.days) {
            let number = usize::from(day.day.get());
            days.resize(days.len().max(number), PromptCounts::default());
            days[number - 1] = days[number - 1].plus(day);
        }
        let share =
            |export: &Export| export.days.iter().fold(PromptCounts::default(), PromptCounts::plus).share_answered();
        Self { answered: Estimate::of(exports.iter().filter_map(share)), days }
    }
}
