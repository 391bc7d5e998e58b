use std::path::Path;

use tactus_train::{Evaluation, Fold, Model, Protocol, Score, Source, Study, Trained, View, replay};
use tactus_types::Stars;

use crate::made_up;

pub(crate) fn score(study: &Study, folds: &[Fold], view: View, model: &str) -> Score {
    let evaluation = Evaluation { view, source: Source::Study, seed: 1 };
    evaluation.run(study, folds, model.parse().unwrap(), &|| {}).unwrap()
}

fn study_and_folds(records: usize) -> (Study, Vec<Fold>) {
    let folder = made_up::folder(records);
    let study = Study::load(folder.path()).unwrap();
    let folds = study.folds(folder.path(), Protocol::Folds).unwrap();
    (study, folds)
}

#[test]
fn a_taste_that_moves_with_context_is_found_only_by_models_that_see_the_context() {
    let (study, folds) = study_and_folds(240);
    for model in ["gbrt", "wide-deep", "mumr", "mumr-no-mood", "tactus"] {
        let Score { rating_mse, .. } = score(&study, &folds[..1], View::StepConsistent, model);
        assert!(rating_mse < 0.4, "{model}: {rating_mse}");
    }
    for model in ["mean", "listener-mean", "gbrt-no-context", "mumr-no-context"] {
        let Score { rating_mse, .. } = score(&study, &folds[..1], View::StepConsistent, model);
        assert!(rating_mse > 0.8, "{model}: {rating_mse}");
    }
}

/// With one test record, its two possible errors give away the prediction, which must be the same in both.
#[test]
fn no_models_prediction_depends_on_the_test_label() {
    let mut study = made_up::study(36);
    let folds = [Fold { train: (0..35).collect(), test: vec![35] }];
    for model in Model::ALL {
        let [above_one, below_three] = [1, 5].map(|stars| {
            study.records[35].stars = Stars::try_from(stars).unwrap();
            study.records[35].mood_after.valence = f32::from(stars) / 5.0;
            score(&study, &folds, View::Published, model.name).rating_mse.sqrt()
        });
        assert!((above_one + below_three - 2.0).abs() < 1e-6, "{}", model.name);
    }
}

#[test]
fn with_shuffled_labels_a_new_listener_cannot_be_predicted() {
    let mut study = made_up::study(120);
    study.shuffle_labels(3);
    let folds = study.folds(Path::new(""), Protocol::LeaveOneUserOut).unwrap();
    let score = score(&study, &folds, View::StepConsistent, "tactus");
    assert!(score.rating_mse > score.rating_variance, "{score:?}");
}

#[test]
fn a_replay_learns_what_the_frozen_model_cannot() {
    let mut study = made_up::study(120);
    let trained = Trained::fit(&study, 1, &|| {}).unwrap();
    study.records.iter_mut().for_each(|record| record.stars = Stars::try_from(1).unwrap());
    let score = replay(&study, trained.model().clone()).unwrap();
    assert!(score.rating_mse < 0.5 * score.frozen_rating_mse.unwrap(), "{score:?}");

    // The first rating is predicted before anything is learned.
    study.records.truncate(1);
    let first = replay(&study, trained.model().clone()).unwrap();
    assert!((first.rating_mse - first.frozen_rating_mse.unwrap()).abs() < 1e-6);
}

#[test]
fn the_seed_decides_the_model_and_two_records_are_enough() {
    let version =
        |records, seed| Trained::fit(&made_up::study(records), seed, &|| {}).map(|x| x.model().version().to_owned());
    assert_eq!(version(2, 1).unwrap(), version(2, 1).unwrap());
    assert_ne!(version(2, 1).unwrap(), version(2, 2).unwrap());
    assert_eq!(version(1, 1).unwrap_err().to_string(), "training needs at least two records");
}
