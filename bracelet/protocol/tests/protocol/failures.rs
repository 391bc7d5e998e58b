//! Each failure says which step failed, and what the band did.

use tactus_bracelet::{BandError, Channel, Model, Now, Reply, Request, sim::Faults};

use super::*;

/// The error of a sync in which the band answers `command` with `reply`, and all else as usual.
fn sync_with_reply(channel: Channel, command: u8, reply: &[u8]) -> String {
    let mut rig = Rig::paired(Quirks::default());
    rig.away(HOUR);
    let Bench { client, radio, .. } = &mut rig.bench;
    let mut now = Now::from(start().plus_seconds(HOUR));
    client.sync(now).unwrap();
    loop {
        match client.poll_request() {
            Some(Request::Write(to, bytes)) if (to, bytes[0]) == (channel, command) => {
                client.handle_outcome(Ok(Reply::Done), now);
                client.handle_notification(channel, reply, now);
            }
            Some(request) => client.handle_outcome(radio.perform(&request, now.unix_ms).unwrap(), now),
            None => match radio.band.poll_notification(now.unix_ms) {
                Some((channel, bytes)) => client.handle_notification(channel, &bytes, now),
                None => {
                    now.uptime_ms = client.poll_deadline().unwrap();
                    now.unix_ms = now.uptime_ms;
                    client.handle_timeout(now);
                }
            },
        }
        while let Some(event) = client.poll_event() {
            if let Event::Synced(result) = event {
                return result.unwrap_err().to_string();
            }
        }
    }
}

#[test]
fn each_way_in_which_pairing_fails_is_told_apart_and_leaves_nothing_behind() {
    let usual = Quirks::default;
    for (quirks, message) in [
        (
            Quirks { lacks: &[Channel::HistoryData], ..usual() },
            "discovering characteristics failed: the device has no HistoryData characteristic",
        ),
        (
            Quirks { refuses: Some((Channel::Auth, 0x02)), ..usual() },
            "writing command 02 to Auth failed: the system reported an error",
        ),
        (Quirks { refuses_keys: true, ..usual() }, "installing the key failed: the device answered 10 01 04"),
        (
            Quirks { tap_after_ms: None, ..usual() },
            "pairing was not confirmed (installing the key failed: the device answered 10 01 02); \
             tap the band when it vibrates",
        ),
        (
            Quirks { model: Model::HeartRateMonitor, lacks: &[Channel::HeartRate], ..usual() },
            "discovering characteristics failed: the device has no HeartRate characteristic; \
             wear it, and turn on its pulse sharing or broadcast",
        ),
    ] {
        let mut rig = Rig::unpaired(quirks);
        assert_eq!(rig.bench.pair(Credential::Install(key())).unwrap_err().to_string(), message);
        assert_eq!((rig.bench.client.state(), rig.recorder.memory().pairing.clone()), (State::Unpaired, None));
    }
}

#[test]
fn a_band_that_is_silent_or_hangs_up_is_not_called_absent() {
    for (faults, message) in [
        (Faults { lose: 1.0, ..Faults::default() }, "asking for a challenge failed: the device did not answer"),
        (Faults { drop_link: 1.0, ..Faults::default() }, "asking for a challenge failed: the connection ended"),
    ] {
        let mut rig = Rig::paired(Quirks::default());
        rig.away(60);
        rig.bench.radio.faults = faults;
        assert_eq!(rig.bench.sync().unwrap_err().to_string(), message);
    }
}

#[test]
fn an_unforeseen_reply_is_quoted_by_its_status_or_its_length() {
    let (auth, history) = (Channel::Auth, Channel::HistoryControl);
    for (channel, command, reply, message) in [
        (auth, 2, &[0x10, 2, 4][..], "asking for a challenge failed: the device answered 10 02 04"),
        (auth, 3, &[0x10, 3, 7], "answering the challenge failed: the device answered 10 03 07"),
        (
            auth,
            2,
            &[0x10, 2, 1, 9],
            "asking for a challenge failed: the device answered with 4 bytes that fit no known reply",
        ),
        (history, 1, &[0x10, 1, 2], "asking for history failed: the device answered 10 01 02"),
        (
            history,
            1,
            &[0x10, 1, 1, 5],
            "asking for history failed: the device answered with 4 bytes that fit no known reply",
        ),
        (history, 2, &[0x10, 2, 4], "receiving history failed: the device answered 10 02 04"),
    ] {
        assert_eq!(sync_with_reply(channel, command, reply), message);
    }
    assert_eq!(sync_with_reply(history, 2, &[0x10, 2, 1]), BandError::DamagedHistory.to_string());
}
