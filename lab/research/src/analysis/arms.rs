//! Ratings and moods by arm.

use std::collections::HashMap;

use serde::Serialize;
use tactus_study::{
    Arm, Design, Outcome,
    export::{CoarseMood, Export, Listen, MoodAxis},
};

use super::{
    estimate::{ALPHA, Estimate},
    panel::{Answers, Panel, Term, Tracks},
    rating,
};

/// One arm's outcomes.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ArmSummary {
    /// The arm.
    pub arm: Arm,
    /// How many ratings were of 1 star, of 2, and so on.
    pub stars: [usize; 5],
    /// The mean rating.
    pub rating: Option<Estimate>,
    /// Valence after listening, less valence before.
    pub valence_change: Option<Estimate>,
    /// Arousal after listening, less arousal before.
    pub arousal_change: Option<Estimate>,
}

/// The difference between two arms in the study's outcome.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Comparison {
    /// The arm whose mean the other's is taken from.
    pub arm: Arm,
    /// The arm that it is compared with.
    pub against: Arm,
    /// What is compared.
    pub outcome: Outcome,
    /// The difference. The intervals of all the comparisons hold together with 95% confidence.
    pub difference: Option<Estimate>,
    /// Adjusted for the number of comparisons.
    pub p: Option<f64>,
    /// Whether `p` is below 0.05.
    pub significant: bool,
    /// What was known of the tracks.
    pub tracks: Tracks,
}

/// Each arm against the first, and then against the one before it.
pub(crate) fn planned_comparisons(arms: usize) -> Vec<[Term; 2]> {
    let pairs = (1..arms).map(|arm| (arm, 0)).chain((2..arms).map(|arm| (arm, arm - 1)));
    pairs.map(|(arm, against)| [(arm, 1.0), (against, -1.0)]).collect()
}

/// The exports' answers, by arm.
pub(super) struct Outcomes<'a> {
    arms: &'a [Arm],
    exports: &'a [Export],
    outcome: Outcome,
    ratings: Panel,
    valence_changes: Panel,
    arousal_changes: Panel,
}

impl<'a> Outcomes<'a> {
    pub(super) fn new(arms: &'a [Arm], exports: &'a [Export], design: &Design) -> Self {
        let changes = |axis: fn(CoarseMood) -> MoodAxis| {
            let change = |listen: &Listen| Some(axis(listen.mood_after?).get() - axis(listen.mood_before).get());
            Panel::new(answers(arms, exports, |listen| change(listen).map(f64::from)), design)
        };
        Self {
            arms,
            exports,
            outcome: design.outcome,
            ratings: Panel::new(answers(arms, exports, rating), design),
            valence_changes: changes(|mood| mood.valence),
            arousal_changes: changes(|mood| mood.arousal),
        }
    }

    pub(super) fn tested(&self) -> &Panel {
        match self.outcome {
            Outcome::Rating => &self.ratings,
            Outcome::ValenceChange => &self.valence_changes,
            Outcome::ArousalChange => &self.arousal_changes,
        }
    }

    pub(super) fn summaries(&self) -> Vec<ArmSummary> {
        let summary = |(place, &arm)| {
            let estimate = |panel: &Panel| panel.sample(&[(place, 1.0)]).map(|sample| sample.estimate(1));
            let mut stars = [0; 5];
            let listens = self.exports.iter().flat_map(|export| &export.listens).filter(|listen| listen.arm == arm);
            listens.filter_map(|listen| listen.rating).for_each(|rating| stars[usize::from(rating.get()) - 1] += 1);
            ArmSummary {
                arm,
                stars,
                rating: estimate(&self.ratings),
                valence_change: estimate(&self.valence_changes),
                arousal_change: estimate(&self.arousal_changes),
            }
        };
        self.arms.iter().enumerate().map(summary).collect()
    }

    pub(super) fn comparisons(&self) -> Vec<Comparison> {
        let planned = planned_comparisons(self.arms.len());
        let compare = |terms: &[Term; 2]| {
            let [arm, against] = terms.map(|(place, _)| self.arms[place]);
            let sample = self.tested().sample(terms);
            let p = sample.as_ref().and_then(|sample| sample.p(0.0, planned.len()));
            Comparison {
                arm,
                against,
                outcome: self.outcome,
                difference: sample.map(|sample| sample.estimate(planned.len())),
                p,
                significant: p.is_some_and(|p| p < ALPHA),
                tracks: self.tested().tracks(terms),
            }
        };
        planned.iter().map(compare).collect()
    }
}

fn answers(arms: &[Arm], exports: &[Export], measure: impl Fn(&Listen) -> Option<f64>) -> Vec<Vec<Answers>> {
    let mut numbers = HashMap::new();
    for track in exports.iter().flat_map(|export| &export.listens).filter_map(|listen| listen.track.as_ref()) {
        let next = numbers.len();
        numbers.entry(track).or_insert(next);
    }
    let in_arm = |export: &Export, arm: Arm| {
        let answered = || export.listens.iter().filter(|listen| listen.arm == arm && measure(listen).is_some());
        Answers {
            values: answered().filter_map(&measure).collect(),
            tracks: answered().map(|listen| listen.track.as_ref().map(|track| numbers[track])).collect(),
        }
    };
    exports.iter().map(|export| arms.iter().map(|arm| in_arm(export, *arm)).collect()).collect()
}
