use tactus_bracelet::{LiveReading, sim::OnATable};
use tactus_types::Activity;

use super::*;

fn last_reading(events: &[Event]) -> LiveReading {
    events.iter().rev().find_map(|event| if let Event::Live(reading) = event { Some(*reading) } else { None }).unwrap()
}

#[test]
fn each_second_has_a_pulse_its_own_steps_and_an_intensity() {
    let mut rig = Rig::new(steady(1, 80, 120, 101), Quirks::default(), Settings::default()).pair().streaming();
    let reading = last_reading(&rig.bench.run_for(300));
    assert_eq!((reading.activity, reading.cadence), (Some(Activity::Walking), Some(120)));
    for (sample, second) in rig.samples().iter().zip(start().unix_seconds()..).skip(5) {
        assert_eq!((sample.unix_seconds, sample.heart_rate, sample.steps), (second, Some(101), Some(2)));
        assert!(sample.intensity.unwrap().abs_diff(80) <= 2);
    }
    assert_eq!(rig.samples().len(), 300);
}

#[test]
fn without_an_accelerometer_the_activity_comes_from_the_cadence() {
    let quirks = Quirks { accelerometer: false, ..Quirks::default() };
    let mut rig = Rig::new(steady(2, 170, 165, 150), quirks, Settings::default()).pair().streaming();
    let reading = last_reading(&rig.bench.run_for(120));
    assert_eq!((reading.sample.intensity, reading.activity), (None, Some(Activity::Running)));
}

#[test]
fn with_the_streams_off_nothing_wakes_the_phone_between_fetches() {
    let mut rig = Rig::paired(Quirks::default()).streaming();
    rig.bench.run_for(60);
    rig.bench.set_streaming(false);
    rig.bench.run_for(0);
    assert!(rig.bench.next_event().unwrap() - rig.bench.now().uptime_ms > 25 * 60 * 1000);
    rig.bench.run_for(HOUR);
    assert_eq!((rig.samples().len(), rig.minutes().len()), (60, 60));
}

#[test]
fn a_band_on_a_table_gives_no_readings() {
    let mut rig = Rig::new(OnATable, Quirks::default(), Settings::default()).pair().streaming();
    rig.bench.run_for(600);
    assert_eq!((rig.samples(), rig.bench.radio.attempts), (vec![], 1));
}

#[test]
fn a_wearer_at_rest_is_still() {
    let mut rig = Rig::new(steady(0x50, 0, 0, 60), Quirks::default(), Settings::default()).pair().streaming();
    let reading = last_reading(&rig.bench.run_for(60));
    assert_eq!((reading.activity, reading.sample.steps, rig.samples().len()), (Some(Activity::Still), Some(0), 58));
}

#[test]
fn a_runner_whose_packets_stop_is_never_taken_for_still() {
    let mut rig = Rig::new(steady(2, 170, 165, 150), Quirks::default(), Settings::default()).pair().streaming();
    rig.bench.run_for(60);
    rig.bench.radio.deaf = true;
    let reading = last_reading(&rig.bench.run_for(25));
    assert_ne!(reading.activity, Some(Activity::Still));
    assert_eq!(rig.samples().len(), 65);
}

#[test]
fn a_band_off_the_wrist_is_left_connected() {
    let mut rig = Rig::new(|_| None, Quirks::default(), Settings::default()).pair().streaming();
    rig.bench.run_for(HOUR);
    assert_eq!((rig.bench.radio.attempts, rig.pulses_in_last(3600)), (1, 0));
}
