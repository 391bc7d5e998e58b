//! What the queue is like to live with, on real libraries.

use tactus_engine::Options;
use tactus_sim::{made_up_library, queue::*};
use tactus_types::Track;

/// Every `step`th of the listening logs' tracks that have a genre and features.
fn pooled(step: usize) -> Option<Vec<Track>> {
    let folder = tactus_tests::shared("data/listening-logs")?;
    let logs: Vec<_> = ('a'..='j').map(|person| folder.join(person.to_string())).collect();
    Some(tactus_backtest::pooled_library(&logs).unwrap().into_iter().step_by(step).collect())
}

/// The settings were chosen on seeds below 100.
fn stage(library: &[Track], seed: u64) -> Stage<'_> {
    Stage { library, options: Options { seed: 1000 + seed, ..Options::default() } }
}

fn assert_fair(sample: Sample) {
    assert!(sample.percentiles[0] >= 35.0 && sample.percentiles[1] <= 65.0, "{sample:?}");
}

#[test]
fn a_listener_with_no_taste_gets_a_fair_sample_that_flows() {
    for library in [Some(made_up_library(3000, 1)), pooled(3)].iter().flatten() {
        let (new, easy) = (newcomer(&stage(library, 0)).unwrap(), easy_going(&stage(library, 0)).unwrap());
        [new, easy].into_iter().for_each(assert_fair);
        assert!(new.distinct >= 180 && new.lurch < 90.0, "{new:?}");
        assert!(bare_artists(&stage(library, 0)).unwrap() >= 30);
    }
}

#[test]
fn short_tracks_are_not_preferred_for_being_finished() {
    let Some(library) = pooled(3) else { return };
    let sample = fond_of_short_tracks(&stage(&library, 0)).unwrap();
    assert!(sample.length_percentile >= 40.0, "{sample:?}");
}

#[test]
fn the_body_is_heeded_from_the_first_day() {
    for library in [Some(made_up_library(1000, 1)), pooled(1)].iter().flatten() {
        let figures = in_motion(&stage(library, 0)).unwrap();
        let ([running, lying], [by_chance, by_default, as_goal]) = (figures.energy_percentiles, figures.in_step);
        assert!(running > 75.0 && lying < 25.0 && by_default > by_chance && as_goal > 80.0, "{figures:?}");
    }
}

#[test]
fn two_unlike_genres_are_found_quickly_and_both_are_kept() {
    const FANS: u64 = 4;

    let Some(library) = pooled(2) else { return };
    let month = |seed| Fan::drawn(&library, 1000 + seed).unwrap().month(&stage(&library, seed), true).unwrap();
    let months: Vec<_> = (0..FANS).map(month).collect();
    let mean = |figure: &dyn Fn(&FanFigures) -> f32| months.iter().map(figure).sum::<f32>() / FANS as f32;
    assert!(mean(&|month| month.skips[0]) <= 25.0 && mean(&|month| month.skips[1]) <= 15.0, "{months:?}");
    assert!(mean(&|month| month.rarer_share) >= 20.0 && mean(&|month| month.most_plays as f32) <= 5.0, "{months:?}");
    assert!((0..3).all(|goal| mean(&|month| month.goals[goal].loved) > 80.0), "{months:?}");
    assert!(
        mean(&|month| month.goals[0].energy_percentile) < 35.0
            && mean(&|month| month.goals[2].energy_percentile) > 55.0
    );
}

#[test]
fn both_genres_are_kept_without_tags_too() {
    let Some(library) = pooled(2) else { return };
    let month = Fan(["metal".into(), "game".into()]).month(&stage(&library, 0), false).unwrap();
    assert!(month.rarer_share >= 20.0 && month.skips[1] < month.skips[0], "{month:?}");
}

#[test]
fn a_history_without_skips_leads_to_new_tracks_of_its_genres() {
    let Some(library) = pooled(1) else { return };
    for seed in 0..3 {
        let figures = Fan::drawn(&library, 1000 + seed).unwrap().with_history(&stage(&library, seed)).unwrap();
        assert!(figures.loved >= 60.0 && figures.new > 50.0, "{figures:?}");
    }
}
