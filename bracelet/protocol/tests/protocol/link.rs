use tactus_bracelet::{BandError, sim::Faults};

use super::*;

#[test]
fn an_absent_band_is_tried_ever_less_often_and_found_on_its_return() {
    let mut rig = Rig::paired(Quirks::default());
    rig.bench.radio.in_range = false;
    assert_eq!(states(&rig.bench.run_for(HOUR)), [State::Connecting, State::NotFound]);
    assert!((15..25).contains(&rig.bench.radio.attempts), "{} attempts", rig.bench.radio.attempts);
    assert_eq!(rig.bench.sync(), Err(BandError::NotFound));

    rig.bench.radio.in_range = true;
    assert_eq!(states(&rig.bench.run_for(30)), [State::Connected, State::Ready]);
    rig.assert_stored_all(60);
}

#[test]
fn operations_that_fail_or_never_end_leave_no_client_open() {
    let mut rig = Rig::paired(Quirks::default()).streaming();
    rig.bench.radio.faults = Faults { hang: 0.01, fail: 0.01, drop_link: 0.001, ..Faults::default() };
    for _ in 0..3 * 360 {
        rig.bench.run_for(10);
        assert!(rig.bench.radio.open_clients <= 1);
    }
    assert!(rig.bench.radio.attempts > 100, "{} attempts", rig.bench.radio.attempts);
    rig.bench.radio.faults = Faults::default();
    rig.bench.skip_to(start().plus_seconds(4 * HOUR)).unwrap();
    rig.assert_stored_all(240);
    rig.away(0);
    assert_eq!(rig.bench.radio.open_clients, 0);
}

#[test]
fn a_disconnected_client_has_no_timer() {
    let mut rig = Rig::paired(Quirks::default()).streaming();
    rig.away(0);
    assert_eq!((rig.bench.client.state(), rig.bench.client.poll_deadline()), (State::Disconnected, None));
}
