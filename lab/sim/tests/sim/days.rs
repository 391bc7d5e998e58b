//! The demonstration's days, on seeds that nobody chose.

use std::{collections::HashSet, sync::Arc};

use tactus_engine::{Engine, Options};
use tactus_sim::{
    demo::{DEMO_TRACKS, Day, live_days},
    made_up_library,
};
use tactus_types::Track;

fn run(library: &[Track], days: u16, seed: u64) -> (Arc<Engine>, Vec<Day>) {
    let engine = Arc::new(Engine::in_memory(Options { seed, ..Options::default() }).unwrap());
    engine.upsert_tracks(library).unwrap();
    let days = live_days(&engine, days, seed).unwrap();
    (engine, days)
}

/// Runs what `tactus demo --seed N` runs, for each N below `seeds`.
fn assert_skips_fall(seeds: u64) {
    let runs: Vec<_> = (0..seeds).map(|seed| run(&made_up_library(DEMO_TRACKS, seed), 5, seed).1).collect();
    let mean = |day: usize, count: fn(&Day) -> usize| {
        runs.iter().map(|days| count(&days[day])).sum::<usize>() as f32 / seeds as f32
    };
    for day in 0..5 {
        let mut skips: Vec<_> = runs.iter().map(|days| days[day].skips()).collect();
        skips.sort_unstable();
        let (fewest, most, shuffle) = (skips[0], skips[skips.len() - 1], mean(day, Day::shuffle_skips));
        println!("day {}: {:.1} skips ({fewest} to {most}), {shuffle:.1} on shuffle", day + 1, mean(day, Day::skips));
    }
    let falls = runs.iter().filter(|days| days[4].skips() < days[0].skips()).count();
    println!("fewer skips on day 5 than on day 1 for {falls} of {seeds} seeds");

    // A listener whom the first guesses happen to suit has little left to fall from.
    assert!(10 * falls >= 9 * runs.len());
    assert!(2.0 * mean(4, Day::skips) < mean(0, Day::skips));
    for (seed, days) in runs.iter().enumerate() {
        assert!(2 * days[4].skips() < days[4].shuffle_skips(), "seed {seed}");
        let heard: HashSet<_> = days.iter().flat_map(Day::listens).map(|listen| &listen.picked.pick.id).collect();
        assert!(heard.len() >= 100, "seed {seed} kept to {} tracks", heard.len());
    }
}

#[test]
fn skips_fall_across_seeds() {
    assert_skips_fall(20);
}

#[test]
#[ignore = "the figures in docs/demo.md"]
fn skips_fall_across_a_hundred_seeds() {
    assert_skips_fall(100);
}

#[test]
fn the_engine_reads_each_context_from_the_band_alone() {
    let (engine, days) = run(&made_up_library(200, 1), 6, 1);
    for session in days.iter().flat_map(|day| &day.sessions) {
        for listen in &session.listens {
            assert_eq!(listen.picked.pick.context, session.context, "at {}", listen.picked.time);
            let pulse = listen.picked.heart_rate.unwrap();
            assert_eq!(pulse > 80, session.context.moving, "{pulse} bpm at {}", listen.picked.time);
        }
    }
    assert!(days[5].sessions[0].context.weekend);
    assert_eq!(engine.history(None).unwrap().len(), 360);
}

#[test]
fn one_track_without_features_is_enough() {
    let (_, days) = run(&[Track { id: "only".into(), ..Track::default() }], 1, 1);
    assert_eq!(days[0].listens().filter(|listen| listen.picked.pick.id == "only").count(), 60);
}
