use tactus_bracelet::BandError;
use tactus_bracelet::sim::{Faults, Recorded};

use super::*;

#[test]
fn a_week_away_is_back_filled_once_across_rounds_and_the_counters_wrap() {
    let mut rig = Rig::paired(Quirks { longest_round: 3001, ..Quirks::default() });
    assert_eq!(rig.bench.skip_to(start().plus_seconds(7 * DAY)), Ok(10_080));
    assert_eq!(rig.bench.sync(), Ok(0));
    rig.assert_stored_all(10_080);
    assert_eq!(rig.recorder.memory().deliveries, 10_080);
    assert!(rig.bench.radio.band.acknowledged_minutes().is_empty());
}

#[test]
fn recorded_minutes_arrive_unchanged_with_their_gaps() {
    let first = start().unix_minute();
    let minute = |n: u8| BandMinute {
        unix_minute: first + i64::from(n),
        raw_kind: n,
        intensity: 255 - n,
        steps: n / 2,
        heart_rate: (n % 3 != 1).then_some(60 + n / 2),
    };
    let recorded: Vec<_> = (0..=255).filter(|n| n % 50 < 30).map(minute).collect();
    let mut rig = Rig::new(Recorded::new(recorded.clone()), Quirks::default(), Settings::default()).pair();
    rig.bench.skip_to(start().plus_seconds(DAY)).unwrap();
    assert_eq!(rig.minutes(), recorded);
}

#[test]
fn history_has_a_pulse_only_once_all_day_measuring_is_on() {
    let mut rig = Rig::unpaired(Quirks::default());
    rig.away(600);
    let mut rig = rig.pair();
    rig.bench.skip_to(start().plus_seconds(1200)).unwrap();
    let has_pulse: Vec<_> = rig.minutes().iter().map(|minute| minute.heart_rate.is_some()).collect();
    assert_eq!(has_pulse, [[false; 10], [true; 10]].concat());
}

#[test]
fn a_round_with_a_lost_repeated_or_cut_packet_is_discarded_and_fetched_again() {
    let none = Faults::default();
    for faults in [Faults { lose: 1.0, ..none }, Faults { repeat: 1.0, ..none }, Faults { cut: 1.0, ..none }] {
        let mut rig = Rig::acknowledging(Quirks { packet_interval_ms: 10, ..Quirks::default() });
        rig.away(DAY);
        rig.begin_round();
        rig.bench.radio.faults = faults;
        (0..4).for_each(|_| _ = rig.bench.step(i64::MAX));
        rig.bench.radio.faults = none;
        let rounds_begun =
            rig.bench.run_for(30).iter().filter(|it| matches!(it, Event::Progress { done: 0, .. })).count();
        assert_eq!((rounds_begun, rig.recorder.memory().deliveries), (1, 1440), "{faults:?}");
        rig.assert_stored_all(1440);
    }
}

#[test]
fn a_round_that_the_store_refuses_is_not_acknowledged() {
    let mut rig = Rig::acknowledging(Quirks::default());
    rig.recorder.memory().is_full = true;
    assert!(matches!(rig.bench.skip_to(start().plus_seconds(HOUR)), Err(BandError::Storage(_))));
    assert!(rig.bench.radio.band.acknowledged_minutes().is_empty());

    rig.recorder.memory().is_full = false;
    rig.bench.run_for(30);
    rig.assert_stored_all(60);
    assert_eq!(rig.bench.radio.band.acknowledged_minutes().len(), 60);
}

#[test]
fn minutes_logged_after_the_clock_is_put_back_survive_a_restart_and_an_absence() {
    let mut rig = Rig::paired(Quirks::default());
    rig.bench.clock_error_ms = 3 * HOUR * 1000;
    rig.bench.run_for(HOUR);
    rig.bench.clock_error_ms = 0;
    rig.bench.sync().unwrap();
    rig.bench.run_for(0);
    assert_eq!(rig.bench.radio.band.clock().unix_seconds(), start().unix_seconds() + HOUR);

    rig.bench.restart();
    rig.away(6 * HOUR);
    rig.bench.sync().unwrap();
    rig.assert_stored_all(6 * 60 + 30);
}

#[test]
fn a_band_whose_clock_runs_ahead_is_fetched_before_it_is_corrected() {
    let mut rig = Rig::paired(Quirks::default());
    rig.away(HOUR);
    rig.bench.radio.band.set_clock(start().plus_seconds(HOUR + 600));
    rig.away(HOUR);
    assert_eq!(rig.bench.sync(), Ok(120));
    rig.bench.run_for(0);
    assert_eq!(rig.bench.radio.band.clock().unix_seconds(), start().unix_seconds() + 2 * HOUR);
}

#[test]
fn a_clock_that_is_decades_out_is_set_at_once_and_its_minutes_are_left() {
    for wrong in ["1970-01-01T00:00:00+00:00", "2150-01-01T00:00:00+00:00"] {
        let mut rig = Rig::unpaired(Quirks::default());
        rig.bench.radio.band.set_clock(at(wrong));
        rig.away(HOUR);
        let mut rig = rig.pair();
        assert_eq!(rig.bench.skip_to(start().plus_seconds(2 * HOUR)), Ok(60));
        assert_eq!((rig.minutes().len(), rig.minutes()[0].unix_minute), (60, start().unix_minute() + 60));
    }
}
