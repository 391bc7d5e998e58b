//! Devices that give only a pulse, and need no key.

use tactus_bracelet::{Channel, Model, packet::Battery};

use super::*;

fn amazfit(shares_pulse: bool) -> Quirks {
    Quirks { name: Some("Amazfit Bip Watch"), key: Some(Key::from([9; 16])), shares_pulse, ..Quirks::default() }
}

#[test]
fn a_strap_streams_its_pulse_and_is_sent_no_band_commands() {
    let mut rig = Rig::unpaired(Quirks { model: Model::HeartRateMonitor, ..Quirks::default() }).streaming();
    rig.bench.client.pair(rig.bench.radio.band.device(), Credential::Install(key()), rig.bench.now()).unwrap();
    assert!(rig.bench.run_for(120).contains(&Event::Battery(Battery { percent: 80, charging: None })));
    assert_eq!((rig.pulses_in_last(120), rig.samples()[9].steps), (120, None));

    rig.bench.radio.deaf = true;
    rig.bench.run_for(140);
    assert_eq!((rig.bench.radio.attempts, rig.samples().len()), (1, 125));
    rig.bench.run_for(60);
    assert_eq!((rig.bench.radio.attempts, rig.bench.sync()), (2, Ok(0)));
    assert!(rig.samples().len() > 170 && rig.bench.radio.band.violations().is_empty());
}

#[test]
fn a_huami_device_is_a_monitor_once_its_name_is_known_to_be_no_bands() {
    let huami = [Channel::Steps.service()];
    assert_eq!(Model::identify("Amazfit GTS", &huami), Some(Model::HeartRateMonitor));
    assert_eq!(Model::identify("Mi Band 3", &huami), Some(Model::MiBand3));
    assert_eq!((Model::identify("", &huami), Model::identify("Amazfit GTS", &[])), (None, None));
}

#[test]
fn a_watch_that_shares_its_pulse_once_a_minute_stays_connected_and_keeps_its_key() {
    let mut rig = Rig::unpaired(amazfit(true)).streaming();
    rig.bench.pair(Credential::Install(key())).unwrap();
    rig.bench.run_for(HOUR);
    let mut minutes: Vec<_> = rig.samples().iter().map(|sample| sample.unix_seconds / 60).collect();
    minutes.dedup();
    assert!(minutes.len() >= 55, "{} minutes", minutes.len());
    assert_eq!((rig.bench.radio.attempts, rig.bench.radio.band.violations()), (1, &[][..]));
    assert_eq!(rig.bench.radio.band.quirks, amazfit(true));
}

#[test]
fn a_watch_that_does_not_share_its_pulse_says_so_and_is_not_paired() {
    let mut rig = Rig::unpaired(amazfit(false));
    let error = rig.bench.pair(Credential::Install(key())).unwrap_err().to_string();
    assert!(error.starts_with("subscribing to HeartRate failed") && error.contains("pulse sharing"), "{error}");
    assert_eq!(rig.recorder.memory().pairing, None);
}
