use tactus_bracelet::{BandError, Model};

use super::*;

#[test]
fn pairing_waits_for_the_tap_and_saves_the_key_before_sending_it() {
    let mut rig = Rig::unpaired(Quirks { tap_after_ms: Some(8000), ..Quirks::default() });
    rig.bench.client.pair(rig.bench.radio.band.device(), Credential::Install(key()), rig.bench.now()).unwrap();
    assert_eq!(states(&rig.bench.run_for(5)), [State::Connecting, State::Connected, State::AwaitingTap]);
    assert!(rig.recorder.memory().pairing.is_some() && rig.bench.radio.band.quirks.key.is_none());
    assert!(rig.bench.run_for(5).contains(&Event::Paired(Ok(()))));
    assert_eq!(rig.bench.radio.band.quirks.key, Some(key()));
}

#[test]
fn a_key_that_cannot_be_saved_is_never_sent() {
    let mut rig = Rig::unpaired(Quirks::default());
    rig.recorder.memory().is_full = true;
    assert!(matches!(rig.bench.pair(Credential::Install(key())), Err(BandError::Storage(_))));
    assert_eq!(rig.bench.radio.band.quirks.key, None);
}

#[test]
fn a_pairing_without_a_tap_leaves_nothing_behind() {
    let mut rig = Rig::unpaired(Quirks { tap_after_ms: None, ..Quirks::default() });
    assert!(matches!(rig.bench.pair(Credential::Install(key())), Err(BandError::NotConfirmed(_))));
    assert_eq!((rig.bench.client.state(), rig.recorder.memory().pairing.clone()), (State::Unpaired, None));
}

#[test]
fn a_wrong_key_from_the_user_leaves_the_earlier_pairing() {
    let mut rig = Rig::paired(Quirks::default());
    assert!(matches!(rig.bench.pair(Credential::Existing(Key::from([9; 16]))), Err(BandError::WrongKey(_))));
    assert_eq!(rig.bench.sync(), Ok(0));
}

#[test]
fn pairing_again_keeps_a_key_that_still_works() {
    let mut rig = Rig::paired(Quirks::default());
    rig.bench.radio.band.quirks.tap_after_ms = None;
    assert_eq!(rig.bench.pair(Credential::Install(Key::from([9; 16]))), Ok(()));
    assert_eq!(rig.bench.radio.band.quirks.key, Some(key()));
}

#[test]
fn a_band_taken_over_by_another_app_is_not_taken_back() {
    let mut rig = Rig::paired(Quirks::default());
    rig.away(60);
    rig.bench.radio.band.quirks.key = Some(Key::from([9; 16]));
    assert!(matches!(rig.bench.sync(), Err(BandError::WrongKey(_))));
    rig.bench.run_for(HOUR);
    assert_eq!((rig.bench.client.state(), rig.bench.radio.attempts), (State::WrongKey, 2));
}

#[test]
fn every_band_model_authenticates_and_back_fills() {
    for model in [Model::MiBand2, Model::MiBand3, Model::MiBand4, Model::MiBand5] {
        let mut rig = Rig::paired(Quirks { model, key: model.needs_server_key().then(key), ..Quirks::default() });
        rig.bench.skip_to(start().plus_seconds(HOUR + 60)).unwrap();
        rig.assert_stored_all(61);
    }
    let mut rig = Rig::unpaired(Quirks { model: Model::MiBand4, ..Quirks::default() });
    assert_eq!(rig.bench.pair(Credential::Install(key())), Err(BandError::KeyRequired));
}

#[test]
fn a_pairing_in_the_first_stored_format_still_opens() {
    let stored = format!(
        r#"{{"version":"1","device":{{"address":"{}","name":"Mi Band 3","model":"mi_band3","rssi":null}},
            "key":"{}","refetch_from":null}}"#,
        SimulatedBand::ADDRESS,
        hex::encode(b"the key of tests"),
    );
    let mut rig = Rig::unpaired(Quirks { key: Some(key()), ..Quirks::default() });
    rig.recorder.memory().pairing = Some(stored.clone().into_bytes());
    assert_eq!(rig.bench.sync(), Ok(0));

    rig.recorder.memory().pairing = Some(stored.replace(r#""1""#, r#""2""#).into_bytes());
    rig.bench.restart();
    assert!(rig.bench.sync().unwrap_err().to_string().contains("later release"));
}

#[test]
fn forgetting_hangs_up_and_removes_the_key() {
    let mut rig = Rig::paired(Quirks::default());
    rig.bench.client.forget(rig.bench.now()).unwrap();
    assert_eq!(rig.bench.sync(), Err(BandError::NotPaired));
    assert!(!rig.bench.radio.band.is_connected() && rig.recorder.memory().pairing.is_none());
}

#[test]
fn a_new_band_gives_its_whole_history_although_another_was_synced_later() {
    let mut rig = Rig::unpaired(Quirks::default());
    rig.bench.suspend_until((start().unix_seconds() + HOUR) * 1000);
    let newest = steady(0x50, 0, 0, 60).minute(start().unix_minute() + 59).unwrap();
    tactus_types::Recorder::record_history(&*rig.recorder, &[newest]).unwrap();
    assert_eq!(rig.pair().recorder.memory().minutes.len(), 60);
}
