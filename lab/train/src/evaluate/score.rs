use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Estimate, Record};

/// What a model said of one test record.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outcome<'a> {
    pub(super) record: &'a Record,
    pub(super) estimate: Estimate,
    /// Where a personal model corrects MUMR.
    pub(super) unlearned: Option<Unlearned>,
}

/// MUMR's rating before the personal model has learned anything.
#[derive(Debug, Clone, Copy)]
pub(super) struct Unlearned {
    /// As the network gives it.
    pub(super) plain: f32,
    /// At the weight that it has earned.
    pub(super) calibrated: f32,
}

/// How some predictions did on the records that are not a [`Record::is_stepless_walk`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Calibration {
    /// The mean squared error.
    pub rating_mse: f64,
    /// The slope of the ratings on the predictions. Under one, the predictions are overconfident.
    pub slope: f64,
}

impl Calibration {
    fn of(outcomes: &[Outcome], prediction: impl Fn(&Outcome) -> Option<f32>) -> Option<Self> {
        let sound = outcomes.iter().filter(|outcome| !outcome.record.is_stepless_walk());
        let pairs = sound.map(|outcome| Some([prediction(outcome)?, outcome.record.stars.level()].map(f64::from)));
        let pairs: Vec<_> = pairs.collect::<Option<_>>().filter(|pairs: &Vec<_>| !pairs.is_empty())?;
        let mean =
            |term: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&[x, y]| term(x, y)).sum::<f64>() / pairs.len() as f64;
        let centre = mean(&|said, _| said);
        let slope = mean(&|said, rated| (said - centre) * rated) / mean(&|said, _| (said - centre).powi(2));
        Some(Self { rating_mse: mean(&|said, rated| (said - rated).powi(2)), slope })
    }
}

/// How well a model did, over all test records together. Ratings are on the paper's three levels.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Score {
    /// How many predictions were scored.
    pub records: usize,
    /// The mean squared error of the rating.
    pub rating_mse: f64,
    /// Its standard error, taking participants as the independent units. One participant gives none.
    pub standard_error: Option<f64>,
    /// The error of the calibrated prior alone, where a personal model corrects it.
    pub frozen_rating_mse: Option<f64>,
    /// The error on the records that are not a [`Record::is_stepless_walk`], if there are any.
    pub rating_mse_without_stepless_walks: Option<f64>,
    /// On those records, where a personal model corrects MUMR: plain MUMR, the calibrated prior, and the whole.
    pub calibration: Option<[Calibration; 3]>,
    /// The variance of the scored ratings: the error of the best constant.
    pub rating_variance: f64,
    /// The share of ratings whose level is the prediction's nearest.
    pub accuracy: f64,
    /// The mean squared errors of valence and of arousal before the track.
    pub mood_before_mse: Option<[f64; 2]>,
    /// The same, after it.
    pub mood_after_mse: Option<[f64; 2]>,
}

impl Score {
    pub(super) fn of(outcomes: &[Outcome]) -> Self {
        let mean = |term: &dyn Fn(&Outcome) -> Option<f32>| {
            outcomes
                .iter()
                .map(|outcome| term(outcome).map(f64::from))
                .sum::<Option<f64>>()
                .map(|sum| sum / outcomes.len() as f64)
        };
        let always = |term: &dyn Fn(&Outcome) -> f32| mean(&|outcome| Some(term(outcome))).unwrap_or_default();
        let level = |outcome: &Outcome| outcome.record.stars.level();
        let mood_errors = |which: usize| {
            let pair = |outcome: &Outcome| Some((outcome.estimate.moods?[which], outcome.record.moods()[which]));
            Some([
                mean(&|outcome| pair(outcome).map(|(said, felt)| (said.valence - felt.valence).powi(2)))?,
                mean(&|outcome| pair(outcome).map(|(said, felt)| (said.arousal - felt.arousal).powi(2)))?,
            ])
        };
        let (rating_mse, mean_level) = (always(&squared_error), always(&level) as f32);
        let whole = Calibration::of(outcomes, |outcome| Some(outcome.estimate.rating));
        let plain = Calibration::of(outcomes, |outcome| Some(outcome.unlearned?.plain));
        let calibrated = Calibration::of(outcomes, |outcome| Some(outcome.unlearned?.calibrated));
        Self {
            records: outcomes.len(),
            rating_mse,
            standard_error: standard_error(outcomes, rating_mse),
            frozen_rating_mse: mean(&|outcome| Some((outcome.unlearned?.calibrated - level(outcome)).powi(2))),
            rating_mse_without_stepless_walks: whole.map(|whole| whole.rating_mse),
            calibration: plain
                .zip(calibrated)
                .zip(whole)
                .map(|((plain, calibrated), whole)| [plain, calibrated, whole]),
            rating_variance: always(&|outcome| (level(outcome) - mean_level).powi(2)),
            accuracy: always(&|outcome| f32::from(outcome.estimate.rating.round() == level(outcome))),
            mood_before_mse: mood_errors(0),
            mood_after_mse: mood_errors(1),
        }
    }
}

fn squared_error(outcome: &Outcome) -> f32 {
    (outcome.estimate.rating - outcome.record.stars.level()).powi(2)
}

/// The cluster-robust estimate, since one person's errors are alike.
fn standard_error(outcomes: &[Outcome], mean: f64) -> Option<f64> {
    let mut excess = BTreeMap::<u32, f64>::new();
    for outcome in outcomes {
        *excess.entry(outcome.record.listener).or_default() += f64::from(squared_error(outcome)) - mean;
    }
    let (listeners, squares) = (excess.len() as f64, excess.values().map(|sum| sum * sum).sum::<f64>());
    (listeners > 1.0).then(|| (squares * listeners / (listeners - 1.0)).sqrt() / outcomes.len() as f64)
}
