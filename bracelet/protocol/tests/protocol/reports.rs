//! Faults that users of other Mi Band clients have reported.

use tactus_bracelet::{
    BandError, Channel, Fault, Model,
    packet::Steps,
    sim::{Faults, GattError},
    trace::Step,
};
use tactus_types::Activity;

use super::*;

/// Gadgetbridge 913.
#[test]
fn the_pulse_continues_for_hours_and_through_a_long_fetch() {
    let quirks = Quirks { packet_interval_ms: 100, accelerometer: false, ..Quirks::default() };
    let mut rig = Rig::new(steady(0x50, 9, 0, 66), quirks, Settings::default()).pair().streaming();
    rig.away(2 * DAY);
    rig.bench.client.connect(rig.bench.now()).unwrap();
    rig.bench.run_for(3 * HOUR);
    assert_eq!(rig.pulses_in_last(10_790), 10_790);
}

/// Gadgetbridge 913, from the band's side.
#[test]
fn a_missed_keep_alive_stops_the_pulse_until_measuring_is_restarted() {
    let mut rig = Rig::paired(Quirks::default()).streaming();
    rig.bench.run_for(30);
    rig.bench.suspend_until(rig.bench.now().uptime_ms + 20_000);
    let now = rig.bench.now().uptime_ms + 3000;
    let channels: Vec<_> = std::iter::from_fn(|| rig.bench.radio.band.poll_notification(now)).map(|it| it.0).collect();
    assert!(channels.contains(&Channel::Steps));
    assert!(channels.iter().filter(|&&channel| channel == Channel::HeartRate).count() <= 1);
    rig.bench.run_for(40);
    assert_eq!((rig.pulses_in_last(15), rig.bench.radio.attempts), (15, 1));
}

/// flutter_blue 352.
#[test]
fn the_band_hangs_up_on_a_stranger_and_ready_follows_authentication_each_time() {
    let mut rig = Rig::paired(Quirks::default());
    rig.bench.radio.band.disconnect();
    assert_eq!(states(&rig.bench.run_for(600)), [State::Connecting, State::Connected, State::Ready]);

    let (band, now) = (&mut rig.bench.radio.band, (start().unix_seconds() + 600) * 1000);
    band.connect(now);
    assert!(matches!(band.read(Channel::Steps, now + 29_000), Err(GattError::Violation(_))));
    assert_eq!(band.read(Channel::Steps, now + 30_000), Err(GattError::NotConnected));
}

/// Gadgetbridge 1123.
#[test]
fn five_byte_step_totals_count() {
    assert_eq!(Steps::parse(&[0, 0xb7, 1, 0, 0]), Some(Steps { steps: 439, metres: None, kcal: None }));
    let quirks = Quirks { short_steps: true, ..Quirks::default() };
    let mut rig = Rig::new(steady(1, 80, 120, 101), quirks, Settings::default()).pair().streaming();
    rig.bench.run_for(10);
    assert_eq!(rig.samples()[9].steps, Some(2));
}

/// Gadgetbridge 1173.
#[test]
fn failure_codes_are_no_pulse_and_the_minute_is_kept() {
    for code in [0, 3, 255] {
        let mut rig = Rig::new(steady(1, 80, 120, code), Quirks::default(), Settings::default()).pair().streaming();
        rig.bench.run_for(60);
        rig.bench.sync().unwrap();
        let [minute] = rig.minutes()[..] else { panic!("one minute has passed") };
        assert_eq!((minute.heart_rate, minute.steps, minute.raw_kind, rig.pulses_in_last(60)), (None, 120, 1, 0));
    }
}

/// Gadgetbridge 1735.
#[test]
fn after_a_reboot_a_scan_finds_the_band_and_it_is_not_paired_afresh() {
    let mut rig = Rig::paired(Quirks::default());
    rig.bench.restart();
    rig.bench.radio.knows_address = false;
    rig.bench.client.connect(rig.bench.now()).unwrap();
    assert_eq!(states(&rig.bench.run_for(0)), [State::Connecting, State::Connected, State::Ready]);
    assert_eq!(rig.bench.radio.attempts, 3);
}

/// satcar77/miband4 48.
#[test]
fn a_key_must_be_sixteen_bytes_and_any_odd_status_is_a_wrong_key() {
    let digits = hex::encode(b"the key of tests");
    for text in [&digits, &format!(" 0x{}\n", digits.to_uppercase()), "the key of tests"] {
        assert_eq!(text.parse(), Ok(key()));
    }
    for text in [&digits[1..], &format!("0x{}", &digits[..14]), &digits.replace('7', "O"), ""] {
        assert_eq!(text.parse::<Key>(), Err(BandError::InvalidKey));
    }
    let mut rig = Rig::unpaired(Quirks { model: Model::MiBand4, key: Some(key()), ..Quirks::default() });
    let error = rig.bench.pair(Credential::Existing(Key::from([9; 16]))).unwrap_err();
    assert!(matches!(error, BandError::WrongKey(_)) && error.to_string().contains("answered 10 83 08"), "{error}");
    assert_eq!(format!("{:?}", key()), "Key(..)");
}

/// miband-js 20.
#[test]
fn a_long_warm_up_is_waited_for() {
    let mut rig = Rig::paired(Quirks { warm_up_ms: 35_000, ..Quirks::default() }).streaming();
    rig.bench.run_for(60);
    assert!((24..=25).contains(&rig.pulses_in_last(60)));
}

/// Gadgetbridge 869.
#[test]
fn changes_of_zone_give_no_gap_and_no_duplicate() {
    let mut rig = Rig::paired(Quirks::default());
    for (offset, hours) in [3600, 7200, 19_800, 20_700, -12_600, 50_400, -39_600].into_iter().zip(1..) {
        rig.bench.skip_to(Moment::new(start().unix_seconds() + hours * 5 * HOUR, offset).unwrap()).unwrap();
        assert_eq!(rig.bench.radio.band.clock().offset_seconds(), offset);
    }
    rig.assert_stored_all(35 * 60);
    assert_eq!(rig.recorder.memory().deliveries, 35 * 60);
    assert_eq!(rig.minutes()[35 * 60 - 1].unix_minute, start().unix_minute() + 35 * 60 - 1);
}

/// Gadgetbridge 691.
#[test]
fn every_round_counts_from_zero_and_an_empty_one_is_normal() {
    let mut rig = Rig::paired(Quirks { longest_round: 7, ..Quirks::default() });
    assert_eq!((rig.bench.skip_to(start().plus_seconds(2 * HOUR)), rig.bench.sync()), (Ok(120), Ok(0)));
    rig.assert_stored_all(120);
}

/// satcar77/miband4 57.
#[test]
fn long_samples_read_as_short_ones_store_nothing() {
    let mut rig = Rig::paired(Quirks { model: Model::MiBand4, key: Some(key()), ..Quirks::default() });
    rig.bench.radio.band.quirks.model = Model::MiBand5;
    assert_eq!(rig.bench.skip_to(start().plus_seconds(HOUR)), Err(BandError::DamagedHistory));
    assert!(rig.minutes().is_empty());
}

/// Gadgetbridge 459.
#[test]
fn the_step_total_may_restart_at_any_hour() {
    let mut rig = Rig::new(steady(1, 80, 120, 101), Quirks::default(), Settings::default()).pair().streaming();
    rig.bench.run_for(90);
    rig.bench.radio.band.set_clock(at("2026-05-04T23:59:30+02:00"));
    let totals: Vec<_> = (rig.bench.run_for(120).iter())
        .filter_map(|event| if let Event::Live(reading) = event { reading.steps_today } else { None })
        .collect();
    assert!(!totals.is_sorted());
    assert!(rig.samples()[1..].iter().all(|sample| sample.steps == Some(2)));
}

/// Gadgetbridge 879.
#[test]
fn whole_kind_bytes_are_kept() {
    use Activity::{Lying, Still};
    for (byte, activity) in [(28, Some(Still)), (90, Some(Still)), (112, Some(Lying)), (123, Some(Lying)), (14, None)] {
        let mut rig = Rig::new(steady(byte, 0, 0, 60), Quirks::default(), Settings::default()).pair();
        rig.bench.skip_to(start().plus_seconds(60)).unwrap();
        assert_eq!((rig.minutes()[0].raw_kind, Activity::from_band(byte, None)), (byte, activity));
    }
}

/// btleplug 398.
#[test]
fn no_permission_and_bluetooth_off_are_told_apart_and_waited_out_without_polling() {
    for (fault, state) in [(Fault::NoPermission, State::NoPermission), (Fault::BluetoothOff, State::BluetoothOff)] {
        let mut rig = Rig::paired(Quirks::default());
        rig.bench.radio.unavailable = Some(fault);
        rig.bench.run_for(HOUR);
        assert_eq!((rig.bench.client.state(), rig.bench.client.poll_deadline()), (state, None));
        rig.bench.radio.unavailable = None;
        rig.bench.client.refresh(rig.bench.now());
        rig.bench.run_for(0);
        rig.assert_stored_all(60);
    }
}

/// btleplug 497.
#[test]
fn notifications_that_stop_in_mid_round_bring_a_reconnection_and_no_acknowledgement() {
    let mut rig = Rig::acknowledging(Quirks::default()).streaming();
    rig.away(DAY);
    rig.begin_round();
    rig.bench.radio.deaf = true;
    rig.bench.run_for(10);
    assert!(rig.minutes().is_empty() && rig.bench.radio.band.acknowledged_minutes().is_empty());
    rig.bench.run_for(40);
    assert_eq!(rig.bench.radio.attempts, 3);
    rig.assert_stored_all(1440);
}

/// RxAndroidBle 694. The simulated band counts a write before its pending reply as a violation.
#[test]
fn a_two_way_characteristic_is_written_again_only_after_its_timeout() {
    let settings = Settings { trace: true, ..Settings::default() };
    let mut rig = Rig::new(MadeUpDay::new(1, 7200), Quirks::default(), settings).pair();
    rig.away(HOUR);
    rig.bench.radio.faults = Faults { lose: 1.0, ..Faults::default() };
    rig.bench.client.connect(rig.bench.now()).unwrap();
    let written_at: Vec<_> = (rig.bench.run_for(9).into_iter())
        .filter_map(|event| if let Event::Trace(entry) = event { Some(entry) } else { None })
        .filter(|entry| matches!(entry.step, Step::Sent { channel: Channel::Auth, .. }))
        .map(|entry| entry.unix_ms / 1000 - start().unix_seconds() - HOUR)
        .collect();
    assert_eq!(written_at, [0, 5]);

    rig.bench.radio.faults = Faults::default();
    rig.bench.run_for(2);
    assert_eq!(rig.bench.radio.attempts, 2);
    rig.assert_stored_all(60);
}
