//! Models that belong to one listener and learn a rating at a time.

use std::collections::{BTreeMap, HashSet};

use tactus_learning::{PersonalModel, PersonalSettings, Prior, Subject};
use tactus_types::TrackKey;

use crate::{Fold, Study, habit::Habit};

/// A listener's own model, on top of a prior for each record.
pub(super) trait Learner: Default {
    type Prior: Copy;

    fn predict(&self, study: &Study, index: usize, prior: Self::Prior) -> f32;
    fn learn(&mut self, study: &Study, index: usize, prior: Self::Prior);
}

/// The ratings of the fold's test records, in its order.
///
/// A listener who has training records is learned from those alone. A new listener is met as a phone would meet
/// them: in time order, with each rating predicted before it is learned.
pub(super) fn predict<L: Learner>(study: &Study, priors: &[L::Prior], fold: &Fold) -> Vec<f32> {
    let listener = |index: usize| study.records[index].listener;
    let known: HashSet<_> = fold.train.iter().map(|&index| listener(index)).collect();
    let mut learners: BTreeMap<_, _> = fold.test.iter().map(|&index| (listener(index), L::default())).collect();
    for &index in &fold.train {
        learners.entry(listener(index)).and_modify(|learner| learner.learn(study, index, priors[index]));
    }
    let mut ratings = vec![0.0; priors.len()];
    for (index, &prior) in priors.iter().enumerate() {
        if let Some(learner) = learners.get_mut(&listener(index)) {
            ratings[index] = learner.predict(study, index, prior);
            if !known.contains(&listener(index)) {
                learner.learn(study, index, prior);
            }
        }
    }
    fold.test.iter().map(|&index| ratings[index]).collect()
}

/// The phone's personal model, with the phone's settings.
pub(super) struct Personal(PersonalModel);

impl Default for Personal {
    fn default() -> Self {
        Self(PersonalModel::new(PersonalSettings::default()))
    }
}

fn subject(study: &Study, index: usize, prior: Prior) -> Subject {
    let track = study.records[index].track;
    Subject::new(TrackKey(track as u32), &study.tracks[track].features, prior)
}

impl Learner for Personal {
    type Prior = Prior;

    fn predict(&self, study: &Study, index: usize, prior: Prior) -> f32 {
        self.0.predict(&subject(study, index, prior), &study.records[index].situation)
    }

    fn learn(&mut self, study: &Study, index: usize, prior: Prior) {
        let record = &study.records[index];
        self.0.learn(&subject(study, index, prior), &record.situation, record.stars.level());
    }
}

impl Learner for Habit {
    type Prior = f32;

    fn predict(&self, _: &Study, _: usize, prior: f32) -> f32 {
        prior + self.offset()
    }

    fn learn(&mut self, study: &Study, index: usize, prior: f32) {
        self.add(study.records[index].stars.level() - prior);
    }
}
