//! Cross-validation, and the replay of a study against a finished model.

mod learners;
mod models;
mod score;
mod trees;

use std::{borrow::Cow, sync::Arc};

use anyhow::{Result, ensure};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;
use tactus_learning::Priors;
use tactus_models::{Mumr, View, encode_context_in};

use self::{
    learners::{Learner, Personal},
    models::Method,
    score::{Outcome, Unlearned},
};
pub use self::{
    models::Model,
    score::{Calibration, Score},
};
use crate::{
    Estimate, Fold, Record, Source, Study, export,
    habit::Habit,
    learn::{self, Recipe},
};

/// The conditions of a cross-validation.
#[derive(Debug, Clone, Copy)]
pub struct Evaluation {
    /// How walking without steps is read.
    pub view: View,
    /// The features that tracks keep when they are rated. Training always has them all.
    pub source: Source,
    /// Decides the first weights, the order of the records and which are held out.
    pub seed: u64,
}

impl Evaluation {
    /// Fits `model` afresh in each fold, on all cores, and scores it on that fold's test records.
    /// The result does not depend on the number of cores. Calls `on_fold` as each fold ends.
    pub fn run(&self, study: &Study, folds: &[Fold], model: Model, on_fold: &(dyn Fn() + Sync)) -> Result<Score> {
        ensure!(folds.iter().any(|fold| !fold.test.is_empty()), "there are no records to score");
        let met = study.with_features_from(self.source);
        let run = |(number, fold): (usize, &Fold)| {
            let outcomes = self.fold(study, &met, fold, model, self.seed.wrapping_add((number as u64) << 32));
            on_fold();
            outcomes
        };
        Ok(Score::of(&folds.par_iter().enumerate().map(run).collect::<Result<Vec<_>>>()?.concat()))
    }

    /// Learns from `study`, and predicts for `met`, which may have fewer features.
    fn fold<'a>(
        &self,
        study: &Study,
        met: &'a Study,
        fold: &Fold,
        model: Model,
        seed: u64,
    ) -> Result<Vec<Outcome<'a>>> {
        let plain = Recipe { senses: model.senses, ..Recipe::plain(self.view, seed) };
        let fit = |recipe| learn::fit(study, &fold.train, recipe, &|| {});
        let means = || vec![study.mean_level(&fold.train); study.records.len()];
        let ratings = match model.method {
            Method::Mean => means(),
            Method::ListenerMean => learners::predict::<Habit>(met, &means(), fold),
            Method::Trees => trees::predict(met, &learn::examples(met, &plain), fold, seed)?,
            Method::Network(architecture) => {
                let recipe = Recipe { architecture, ..plain };
                let estimates = fit(recipe)?.predict(&learn::examples(met, &recipe))?;
                let outcome = |&index: &usize| Outcome {
                    record: &met.records[index],
                    estimate: estimates[index],
                    unlearned: None,
                };
                return Ok(fold.test.iter().map(outcome).collect());
            }
            Method::Tactus => {
                let model = Mumr::from_bytes(export::split(&fit(Recipe::shipped(self.view, seed))?)?)?;
                return personalised(met, model.into(), self.view, fold);
            }
        };
        let outcome = |(&index, rating): (&usize, f32)| Outcome {
            record: &met.records[index],
            estimate: Estimate { rating, moods: None },
            unlearned: None,
        };
        Ok(fold.test.iter().zip(ratings).map(outcome).collect())
    }
}

/// Has a finished model meet each participant as a new listener, predicting each rating before the personal model
/// learns from it. On the study that the model was trained on, this is no evidence.
pub fn replay(study: &Study, model: Arc<Mumr>) -> Result<Score> {
    let everyone_new = Fold { train: Vec::new(), test: (0..study.records.len()).collect() };
    Ok(Score::of(&personalised(study, model, View::StepConsistent, &everyone_new)?))
}

/// Takes a prior for each record from `model` as a phone would, and has each listener's personal model correct it.
fn personalised<'a>(study: &'a Study, model: Arc<Mumr>, view: View, fold: &Fold) -> Result<Vec<Outcome<'a>>> {
    let source = Priors::new(model.clone())?;
    let assessments = source.assess(study.tracks.iter().map(|track| track.features))?;
    let estimate = |record: &Record| {
        let context = model.embed_encoded(&encode_context_in(view, &record.situation))?;
        let plain = model.rate_one(&context, &study.tracks[record.track].features)?;
        let estimate = Estimate { rating: plain.rating, moods: Some([context.mood_before, plain.mood_after]) };
        Ok((estimate, source.leaning_in(&context)?.prior(&assessments[record.track])))
    };
    let (plain, priors): (Vec<_>, Vec<_>) = study.records.iter().map(estimate).collect::<Result<_>>()?;
    let stranger = Personal::default();
    let outcome = |(&index, rating): (&usize, f32)| Outcome {
        record: &study.records[index],
        estimate: Estimate { rating, ..plain[index] },
        unlearned: Some(Unlearned {
            plain: plain[index].rating,
            calibrated: stranger.predict(study, index, priors[index]),
        }),
    };
    Ok(fold.test.iter().zip(learners::predict::<Personal>(study, &priors, fold)).map(outcome).collect())
}

impl Study {
    /// Deals the ratings and moods out to other records. Nothing can then predict them, so a model that scores below
    /// their variance has seen its test labels.
    pub fn shuffle_labels(&mut self, seed: u64) {
        let mut labels: Vec<_> = self.records.iter().map(|record| (record.stars, record.moods())).collect();
        labels.shuffle(&mut StdRng::seed_from_u64(seed));
        for (record, labels) in self.records.iter_mut().zip(labels) {
            (record.stars, [record.mood_before, record.mood_after]) = labels;
        }
    }

    fn with_features_from(&self, source: Source) -> Cow<'_, Self> {
        let mut study = Cow::Borrowed(self);
        if source != Source::Study {
            study.to_mut().tracks.iter_mut().for_each(|track| track.features = source.keep(&track.features));
        }
        study
    }
}
