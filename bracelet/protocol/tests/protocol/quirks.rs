//! Ways in which real bands differ from the plainest reading of the protocol.

use tactus_bracelet::{Answer, Channel, Failure, Model, Stage, packet::ClockReading};

use super::*;

#[test]
fn a_band_without_a_pulse_sensor_gives_its_steps_movement_and_history() {
    let lacks = &[Channel::HeartRate, Channel::HeartRateControl];
    let quirks = Quirks { model: Model::MiBand2, name: Some("Mi Band HRX"), lacks, ..Quirks::default() };
    let mut rig = Rig::new(steady(1, 80, 120, 101), quirks, Settings::default()).pair().streaming();
    rig.bench.run_for(600);
    let last = rig.samples()[599];
    assert_eq!((last.heart_rate, last.steps, last.intensity.is_some()), (None, Some(2), true));
    rig.bench.set_streaming(false);
    rig.bench.sync().unwrap();
    rig.assert_stored_all(10);
    assert_eq!(rig.bench.radio.attempts, 1);
}

#[test]
fn a_fresh_band_that_ignores_challenges_is_offered_the_key_in_time_for_a_slow_tap() {
    let rig = Rig::paired(Quirks { silent_without_key: true, tap_after_ms: Some(15_000), ..Quirks::default() });
    assert_eq!((rig.bench.radio.band.quirks.key, rig.bench.radio.attempts), (Some(key()), 1));
}

#[test]
fn pairing_finds_the_flags_byte_that_a_band_wants_and_remembers_it() {
    for (held, silent_without_key) in [(None, false), (None, true), (Some(key()), false)] {
        let mut rig = Rig::paired(Quirks { auth_flags: Some(8), key: held, silent_without_key, ..Quirks::default() });
        rig.bench.restart();
        assert_eq!(rig.bench.skip_to(start().plus_seconds(HOUR)), Ok(60));
        assert_eq!(rig.bench.radio.attempts, 2);
    }
}

#[test]
fn a_refused_setting_is_reported_and_costs_only_the_pulse_of_the_history() {
    let refuses = Some((Channel::HeartRateControl, 0x14));
    let mut rig = Rig::paired(Quirks { refuses, ..Quirks::default() });
    rig.away(600);
    rig.bench.set_streaming(true);
    rig.bench.client.connect(rig.bench.now()).unwrap();
    let stage = Stage::Write { channel: Channel::HeartRateControl, command: 0x14 };
    assert!(rig.bench.run_for(30).contains(&Event::Skipped(Failure { stage, answer: Answer::Error })));
    rig.assert_stored_all(10);
    assert!(rig.minutes().iter().all(|minute| minute.heart_rate.is_none()));
    assert_eq!((rig.pulses_in_last(20), rig.bench.radio.attempts), (20, 2));
}

#[test]
fn an_empty_round_without_a_date_means_nothing_new() {
    let mut rig = Rig::paired(Quirks { undated_when_empty: true, ..Quirks::default() });
    assert_eq!(rig.bench.sync(), Ok(0));
    rig.bench.run_for(HOUR);
    rig.assert_stored_all(60);
    assert_eq!(rig.bench.radio.attempts, 1);
}

#[test]
fn the_pulse_and_the_accelerometer_stream_together_through_every_renewal() {
    let mut rig = Rig::paired(Quirks::default()).streaming();
    rig.bench.run_for(600);
    assert!(rig.samples()[5..].iter().all(|sample| sample.heart_rate.is_some() && sample.intensity.is_some()));

    // Selecting the accelerometer alone would have ended the pulse.
    let now = rig.bench.now().uptime_ms;
    rig.bench.radio.band.write(Channel::SensorControl, &[0x01, 0x01, 25], false, now).unwrap();
    rig.bench.run_for(12);
    assert_eq!(rig.pulses_in_last(5), 0);
}

#[test]
fn a_pulse_that_comes_every_five_seconds_leaves_no_gap() {
    let quirks = Quirks { seconds_between_pulses: Some(5), ..Quirks::default() };
    let mut rig = Rig::paired(quirks).streaming();
    rig.bench.run_for(300);
    assert_eq!(rig.pulses_in_last(290), 290);
}

#[test]
fn bytes_after_the_end_of_a_reply_are_ignored() {
    let mut rig = Rig::paired(Quirks { pads_replies: true, ..Quirks::default() });
    assert_eq!(rig.bench.skip_to(start().plus_seconds(HOUR)), Ok(60));

    let clock = [0xe6, 0x07, 12, 15, 20, 38, 53, 4, 0, 0, 4, 0xaa];
    assert_eq!(ClockReading::parse(&clock), Some(ClockReading::parse(&clock[..11]).unwrap()));
}
