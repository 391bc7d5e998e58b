//! Ratings and moods by arm.

use serde::Serialize;
use tactus_engine::Strategy;
use tactus_study::export::{CoarseMood, Export, Listen, MoodAxis};

use super::{
    estimate::{ALPHA, Estimate, mean},
    rating,
};

/// One arm's outcomes.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ArmSummary {
    /// The arm.
    pub arm: Strategy,
    /// How many ratings were of 1 star, of 2, and so on.
    pub stars: [usize; 5],
    /// The mean rating.
    pub rating: Option<Estimate>,
    /// Valence after listening, less valence before.
    pub valence_change: Option<Estimate>,
    /// Arousal after listening, less arousal before.
    pub arousal_change: Option<Estimate>,
}

impl ArmSummary {
    pub(super) fn of(arm: Strategy, exports: &[Export]) -> Self {
        let estimate = |measure: &dyn Fn(&Listen) -> Option<f64>| {
            Estimate::of(exports.iter().filter_map(|export| own_mean(export, arm, measure)).collect())
        };
        let change = |axis: fn(CoarseMood) -> MoodAxis| {
            estimate(&|listen| Some(f64::from(axis(listen.mood_after?).get() - axis(listen.mood_before).get())))
        };
        let mut stars = [0; 5];
        let listens = exports.iter().flat_map(|export| &export.listens).filter(|listen| listen.arm == arm);
        listens.filter_map(|listen| listen.rating).for_each(|rating| stars[usize::from(rating.get()) - 1] += 1);
        Self {
            arm,
            stars,
            rating: estimate(&rating),
            valence_change: change(|mood| mood.valence),
            arousal_change: change(|mood| mood.arousal),
        }
    }
}

/// The difference in rating between two arms, within the participants who rated both.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Comparison {
    /// The arm whose rating the other's is taken from.
    pub arm: Strategy,
    /// The arm that it is compared with.
    pub against: Strategy,
    /// The difference, in stars. The intervals of all the comparisons hold together with 95% confidence.
    pub difference: Option<Estimate>,
    /// Adjusted for the number of comparisons.
    pub p: Option<f64>,
    /// Whether `p` is below 0.05.
    pub significant: bool,
}

impl Comparison {
    pub(super) fn all(arms: &[Strategy], exports: &[Export]) -> Vec<Self> {
        let with_first = arms.iter().skip(1).map(|arm| (*arm, arms[0]));
        let pairs: Vec<_> = with_first.chain(arms.windows(2).skip(1).map(|pair| (pair[1], pair[0]))).collect();
        let compare = |&(arm, against): &(Strategy, Strategy)| {
            let within = |export| Some(own_mean(export, arm, rating)? - own_mean(export, against, rating)?);
            let (difference, p) = Estimate::tested(exports.iter().filter_map(within).collect(), pairs.len()).unzip();
            let p = p.flatten();
            Self { arm, against, difference, p, significant: p.is_some_and(|p| p < ALPHA) }
        };
        pairs.iter().map(compare).collect()
    }
}

fn own_mean(export: &Export, arm: Strategy, measure: impl Fn(&Listen) -> Option<f64>) -> Option<f64> {
    mean(export.listens.iter().filter(|listen| listen.arm == arm).filter_map(measure))
}
