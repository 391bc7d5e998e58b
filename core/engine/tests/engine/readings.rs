use proptest::{prelude::*, test_runner::RngSeed};
use tactus_engine::{Reading, WindowMinute};
use tactus_types::{Activity, Recorder};

use crate::*;

fn last_minute(engine: &Engine) -> WindowMinute {
    engine.window(monday()).unwrap().minutes.pop().unwrap()
}

#[test]
fn the_window_is_the_thirty_whole_minutes_before_the_time() {
    let engine = engine_with(0);
    let now = monday().unix_minute();
    engine.record_history(&[now - 31, now - 30, now - 1, now].map(|minute| band_minute(minute, 0x50, 0, 70))).unwrap();
    let minutes = engine.window(monday().plus_seconds(59)).unwrap().minutes;
    assert_eq!(minutes[0].time.to_string(), "2026-05-04T08:00:00+02:00");
    let known: Vec<_> = (0..minutes.len()).filter(|&index| minutes[index].steps.is_some()).collect();
    assert_eq!((minutes.len(), known), (30, vec![0, 29]));
    assert_eq!(engine.history_cursor().unwrap(), Some(now + 1));
}

#[test]
fn live_minutes_are_derived_until_the_bands_own_arrives_and_steps_are_never_added() {
    let engine = engine_with(0);
    let minute = monday().unix_minute() - 1;
    engine.record_live(&live_minute(minute, 110, 2)).unwrap();
    let live = last_minute(&engine);
    assert_eq!(
        (live.heart_rate, live.steps, live.kind, live.derived),
        (Some(110), Some(120), Some(Activity::Walking), true)
    );

    // A pulse of 3 is the band's failure code.
    engine.record_history(&[band_minute(minute, 0x11, 117, 3)]).unwrap();
    engine.flush().unwrap();
    let own = last_minute(&engine);
    assert_eq!((own.heart_rate, own.steps, own.raw_kind, own.derived), (Some(110), Some(117), Some(0x11), false));
}

#[test]
fn samples_are_committed_when_their_minute_ends_and_on_close() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tactus.db");
    let (engine, observer) = (open(&path), open(&path));
    for minute in 0..3 {
        for sample in live_minute(monday().unix_minute() + minute, 70, 0) {
            engine.record_live(&[sample]).unwrap();
        }
        assert_eq!(i64::from(observer.summary().unwrap().minutes), minute);
    }
    drop(engine);
    assert_eq!(observer.summary().unwrap().minutes, 3);
}

#[test]
fn a_kind_that_means_as_before_is_carried_across_rounds_but_not_gaps() {
    let engine = engine_with(0);
    let now = monday().unix_minute();
    for (back, raw_kind) in [(5, 0x02), (4, 0x00), (2, 0x00)] {
        engine.record_history(&[band_minute(now - back, raw_kind, 150, 140)]).unwrap();
    }
    let kinds: Vec<_> = engine.window(monday()).unwrap().minutes[25..29].iter().map(|minute| minute.kind).collect();
    assert_eq!(kinds, [Some(Activity::Running), Some(Activity::Running), None, None]);
}

#[test]
fn pushed_steps_are_spread_and_not_counted_twice() {
    let engine = engine_with(0);
    let walk = Reading {
        unix_seconds: monday().unix_seconds() - 180,
        duration_seconds: 180,
        heart_rate: None,
        steps: Some(301),
    };
    engine.push_readings(&[walk]).unwrap();
    engine.push_readings(&[walk]).unwrap();
    engine.record_live(&live_minute(monday().unix_minute() - 1, 95, 1)).unwrap();
    let steps: Vec<_> = engine.window(monday()).unwrap().minutes.iter().filter_map(|minute| minute.steps).collect();
    assert_eq!(steps, [100, 100, 101]);
}

#[test]
fn absurd_readings_are_refused_by_name() {
    let reading = Reading { unix_seconds: monday().unix_seconds(), duration_seconds: 0, heart_rate: None, steps: None };
    for (absurd, named) in [
        (Reading { heart_rate: Some(400), ..reading }, "heart_rate"),
        (Reading { steps: Some(8000), ..reading }, "steps"),
        (Reading { duration_seconds: u32::MAX, ..reading }, "may last at most"),
        (Reading { unix_seconds: reading.unix_seconds * 1000, ..reading }, "a time"),
    ] {
        assert!(engine_with(0).push_readings(&[absurd]).unwrap_err().to_string().contains(named), "{named}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_mean_pulse_is_right_whatever_order_minutes_and_questions_come_in(
        steps in prop::collection::vec((0..120_i64, 40..200_u8, prop::sample::select(vec![45_i64, 100, 200])), 1..40),
    ) {
        let engine = engine_with(0);
        let mut pulses = std::collections::BTreeMap::new();
        for (minute, pulse, asked) in steps {
            engine.record_history(&[band_minute(monday().unix_minute() + minute, 0x50, 0, pulse)]).unwrap();
            pulses.insert(minute, f32::from(pulse));
            let before: Vec<f32> = pulses.range(..asked).map(|(_, pulse)| *pulse).collect();
            let expected = (!before.is_empty()).then(|| before.iter().sum::<f32>() / before.len() as f32);
            prop_assert_eq!(engine.situation(monday().plus_seconds(asked * 60)).unwrap().mean_heart_rate, expected);
        }
    }
}

#[test]
fn an_unworn_bands_minute_does_not_replace_a_worn_ones() {
    let (engine, minute) = (engine_with(0), monday().unix_minute() - 1);
    engine.record_history(&[band_minute(minute, 0x01, 100, 95)]).unwrap();
    engine.import_wear(&[band_minute(minute, 0x03, 0, 255)], &[]).unwrap();
    assert_eq!(last_minute(&engine).steps, Some(100));
}

#[test]
fn a_bands_minute_with_no_sign_of_a_wearer_is_unknown() {
    use Activity::{Lying, NotWorn, Still};
    for (raw_kind, intensity, pulse, kind) in [
        (0x70, 0, 255, None),
        (0x7a, 20, 255, None),
        (0x50, 0, 255, None),
        (0x70, 0, 55, Some(Lying)),
        (0x50, 9, 255, Some(Still)),
        (0x73, 0, 255, Some(NotWorn)),
    ] {
        let engine = engine_with(0);
        let logged = band_minute(monday().unix_minute() - 1, raw_kind, 0, pulse);
        engine.record_history(&[BandMinute { intensity, ..logged }]).unwrap();
        let minute = last_minute(&engine);
        assert_eq!((minute.kind, minute.steps, minute.raw_kind), (kind, kind.and(Some(0)), Some(raw_kind)));
    }
}

#[test]
fn a_band_left_on_a_table_does_not_undo_the_walk_that_the_phone_counted() {
    let walk = Reading {
        unix_seconds: monday().unix_seconds() - 60,
        duration_seconds: 60,
        heart_rate: None,
        steps: Some(110),
    };
    for is_band_first in [true, false] {
        let engine = engine_with(0);
        for is_bands_turn in [is_band_first, !is_band_first] {
            if is_bands_turn {
                engine.record_history(&[band_minute(monday().unix_minute() - 1, 0x70, 0, 255)]).unwrap();
            } else {
                engine.push_readings(&[walk]).unwrap();
                engine.flush().unwrap();
            }
        }
        assert_eq!((last_minute(&engine).steps, last_minute(&engine).kind), (Some(110), Some(Activity::Walking)));
    }
}

#[test]
fn a_stream_that_breaks_off_leaves_its_minute_unknown_unless_enough_of_it_was_counted() {
    for (steps_a_second, seconds, kind) in
        [(3, 5, None), (3, 40, None), (3, 50, Some(Activity::Running)), (0, 10, None), (0, 40, Some(Activity::Still))]
    {
        let engine = engine_with(0);
        engine.record_live(&live_minute(monday().unix_minute() - 1, 120, steps_a_second)[..seconds]).unwrap();
        assert_eq!((last_minute(&engine).kind, last_minute(&engine).heart_rate), (kind, Some(120)), "{seconds} s");
    }
}
