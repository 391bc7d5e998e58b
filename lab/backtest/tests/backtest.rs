//! The backtest against the rule's published figures, and the forecast on people that it was not fitted on.

use std::{collections::HashMap, fs, path::PathBuf};

use tactus_backtest::{Blocks, Log, Score, Weights, fit};
use tactus_engine::Options;
use tactus_types::Feedback;

/// Everyone but f, who has too few skips.
fn people() -> Option<Vec<PathBuf>> {
    let folder = tactus_tests::shared("data/listening-logs")?;
    Some("abcdeghij".chars().map(|person| folder.join(person.to_string())).collect())
}

fn blocks(people: &[PathBuf], plays: usize) -> Vec<Blocks> {
    people.iter().map(|folder| Log::read(folder, plays).unwrap().blocks(Options::default()).unwrap()).collect()
}

/// The mean concordance, top pick's skips and calibration error.
fn mean(scores: impl Iterator<Item = Option<Score>>) -> [f64; 3] {
    let scores: Vec<_> =
        scores.flatten().map(|score| [score.concordance, score.top_pick_skips, score.calibration_error]).collect();
    std::array::from_fn(|figure| scores.iter().map(|score| score[figure]).sum::<f64>() / scores.len() as f64)
}

#[test]
fn the_forecast_beats_the_count_on_people_that_it_never_saw() {
    let Some(people) = people() else { return };
    let [whole, first, earliest] = [usize::MAX, 4000, 500].map(|plays| blocks(&people, plays));
    let without = |person| fit(&whole[..person].iter().chain(&whole[person + 1..]).collect::<Vec<_>>()).unwrap();
    let weights: Vec<_> = (0..people.len()).map(without).collect();
    let ours = |logs: &[Blocks]| {
        mean(logs.iter().zip(&weights).map(|(log, weights)| Score::of(log, |trial| weights.chance(&trial.signals))))
    };
    let count = |logs: &[Blocks]| mean(logs.iter().map(|log| Score::of(log, |trial| trial.count)));

    // The data's own notes give the count 0.619 and 0.89.
    let [concordance, skips, _] = count(&first);
    assert!((concordance - 0.619).abs() < 0.002 && (skips - 0.89).abs() < 0.01, "{concordance} {skips}");
    let [concordance, skips, calibration] = ours(&first);
    assert!(concordance >= 0.67 && skips < 0.77 && calibration <= 0.05, "{concordance} {skips} {calibration}");
    assert!(ours(&earliest)[0] > count(&earliest)[0]);

    let (Weights(shipped), Weights(refitted)) = (Weights::default(), fit(&whole.iter().collect::<Vec<_>>()).unwrap());
    let are_current = shipped.iter().zip(refitted).all(|(shipped, refitted)| (shipped - refitted).abs() < 0.02);
    assert!(are_current, "the weights in forecast.rs should be {refitted:.2?}");
}

#[test]
fn a_backtest_is_what_predict_would_have_said_at_the_start_of_each_block() {
    let folder = tempfile::tempdir().unwrap();
    let tracks =
        (0..30).map(|track| format!("t{track},Song {track},Artist {},0.{},0.{}\n", track % 7, track % 10, track % 9));
    fs::write(
        folder.path().join("tracks.csv"),
        format!("id,title,artist,valence,energy\n{}", String::from_iter(tracks)),
    )
    .unwrap();
    let plays = (0..120).map(|play| {
        let (seconds, outcome) = if play * 7 % 30 % 7 < 3 { (5, "skip") } else { (200, "finish") };
        format!("2026-05-04T{:02}:{:02}:00Z,t{},{seconds},{outcome},\n", play / 20, play % 20 * 3, play * 7 % 30)
    });
    fs::write(
        folder.path().join("plays.csv"),
        format!("time,track,seconds,outcome,chosen\n{}", String::from_iter(plays)),
    )
    .unwrap();
    let log = Log::read(folder.path(), usize::MAX).unwrap();

    let (blocks, engine) = (log.blocks(Options::default()).unwrap(), log.engine(Options::default()).unwrap());
    assert_eq!(blocks.len(), 12);
    for (trials, plays) in blocks.iter().zip(log.plays.chunks(10)) {
        let reports: Vec<_> = plays.iter().map(|play| play.report()).collect();
        let ids: Vec<_> = reports.iter().map(|report| report.track_id.clone()).collect();
        let chances: HashMap<_, _> = ids.iter().zip(engine.predict(&ids, reports[0].at).unwrap()).collect();
        for (trial, report) in trials.iter().zip(&reports) {
            assert_eq!(
                (trial.chance, trial.finished),
                (chances[&report.track_id], report.feedback == Feedback::Finish)
            );
        }
        reports.iter().for_each(|report| _ = engine.feedback(report).unwrap());
    }
}
