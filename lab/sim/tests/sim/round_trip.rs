//! The model's input after band bytes, the protocol and SQLite, against the trainer's for the same record.

use std::{array, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_engine::{Engine, Options};
use tactus_models::{EncodedContext, encode_context};
use tactus_sim::demo::Rerun;
use tactus_train::Study;
use tactus_types::{Activity, Minute, Moment, Mood, Situation, Sky, Weather};

/// The band rounds a pulse to whole beats.
const ROUNDING_BPM: f32 = 0.5;
/// When windows are too close for the invented minutes between them to hold the engine's mean exactly.
const MEAN_DRIFT_BPM: f32 = 0.25;
/// The encoding's scale.
const BPM_A_UNIT: f32 = 20.0;

/// Checks one person's records, and returns the largest difference in any pulse, in beats a minute.
fn assert_inputs_survive(situations: &[Situation]) -> f32 {
    let engine = Arc::new(Engine::in_memory(Options::default()).unwrap());
    let mut rerun = Rerun::new(engine.clone(), situations).unwrap();
    let mut worst = 0.0_f32;
    for recorded in situations {
        rerun.reach(recorded).unwrap();
        let arrived = engine.situation(recorded.moment).unwrap();
        let drift = (arrived.mean_heart_rate.unwrap() - recorded.mean_heart_rate.unwrap()).abs();
        assert!(drift <= MEAN_DRIFT_BPM, "the mean is {drift} bpm off at {}", recorded.moment);

        let (trainers, engines) = (encode_context(recorded), encode_context(&arrived));
        for (trainer, engine) in trainers.pulse[0].iter().zip(engines.pulse[0]) {
            let difference = (trainer - engine).abs() * BPM_A_UNIT;
            assert!(
                difference <= ROUNDING_BPM + drift + 1e-3,
                "a pulse is {difference} bpm off at {}",
                recorded.moment
            );
            worst = worst.max(difference);
        }
        let but_for_pulse = EncodedContext { pulse: [trainers.pulse[0], engines.pulse[1]], ..engines };
        assert_eq!(but_for_pulse, trainers, "at {}", recorded.moment);
    }
    worst
}

#[test]
fn every_record_of_the_field_study_reaches_the_model_as_it_reached_the_trainer() {
    let Some(folder) = tactus_tests::shared("data/field-study") else { return };
    let study = Study::load(&folder).unwrap();
    let (mut checked, mut worst) = (0, 0.0_f32);
    for listener in study.listeners() {
        let records = study.records.iter().filter(|record| record.listener == listener);
        let situations: Vec<_> =
            records.map(|record| Situation { mood: Some(record.mood_before), ..record.situation.clone() }).collect();
        worst = worst.max(assert_inputs_survive(&situations));
        checked += situations.len();
    }
    assert_eq!(checked, study.records.len());
    println!("{checked} records; pulses within {worst:.2} bpm, all else equal");
}

/// A window with fractional pulses, every kind of activity, walks without steps, and gaps of every length.
fn made_up_situation(moment: Moment, random: &mut StdRng) -> Situation {
    use Activity::*;
    let kinds = [Some(Still), Some(Walking), Some(Running), Some(Cycling), Some(Lying), Some(NotWorn), None];
    let [no_pulse, no_minute] = [20, 8].map(|longest| {
        let start = random.random_range(0..30);
        start..start + random.random_range(0..longest)
    });
    let usual_pulse = random.random_range(60.0..110.0);
    let minutes = array::from_fn(|index| {
        // The engine takes a minute with neither a pulse nor a step for a band on a table.
        let fewest_steps = u8::from(no_pulse.contains(&index));
        let minute = Minute {
            heart_rate: Some(usual_pulse + random.random_range(-9.0..9.0)).filter(|_| !no_pulse.contains(&index)),
            steps: Some(f32::from(random.random_range(0..=255_u8).saturating_sub(80).max(fewest_steps))),
            intensity: Some(f32::from(random.random::<u8>())),
            activity: kinds[random.random_range(0..kinds.len())],
        };
        if no_minute.contains(&index) { Minute::default() } else { minute }
    });
    let mut sometimes = |range| Some(random.random_range(range)).filter(|_| random.random_bool(0.7));
    Situation {
        moment,
        minutes,
        mean_heart_rate: Some(72.0),
        weather: Weather {
            sky: sometimes(0.0..3.0).map(|sky: f32| [Sky::Sunny, Sky::Cloudy, Sky::Rainy][sky as usize]),
            pressure_hpa: sometimes(980.0..1030.0),
            temperature_celsius: sometimes(-5.0..35.0),
            humidity_percent: sometimes(20.0..100.0),
        },
        speed: sometimes(0.0..4.0),
        mood: sometimes(-1.0..1.0).map(|valence| Mood { valence, arousal: -valence }),
    }
}

#[test]
fn made_up_records_reach_the_model_as_they_would_the_trainer() {
    let random = &mut StdRng::seed_from_u64(1);
    for start in ["2026-05-04T08:00:00+05:45", "2026-12-31T22:10:30-08:00"] {
        let start: Moment = start.parse().unwrap();
        let situations: Vec<_> =
            (0..60).map(|index| made_up_situation(start.plus_seconds(index * 5820), random)).collect();
        assert!(assert_inputs_survive(&situations) > 0.4, "the band's rounding was never exercised");
    }
}

#[test]
fn overlapping_windows_are_refused() {
    let start: Moment = "2026-05-04T08:00:00Z".parse().unwrap();
    let random = &mut StdRng::seed_from_u64(1);
    let situations = [0, 29 * 60].map(|seconds| made_up_situation(start.plus_seconds(seconds), random));
    let error = Rerun::new(Arc::new(Engine::in_memory(Options::default()).unwrap()), &situations).err().unwrap();
    assert_eq!(error.to_string(), "records must be in order of time, and 30 minutes apart");
}
