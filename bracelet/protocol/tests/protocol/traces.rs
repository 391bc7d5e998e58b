use tactus_bracelet::{
    Model,
    sim::Faults,
    trace::{self, TraceError},
};

use super::*;

fn traced(faults: Faults) -> (Rig, String) {
    let settings = Settings { trace: true, ..Settings::default() };
    let mut rig = Rig::new(MadeUpDay::new(1, 7200), Quirks::default(), settings).streaming();
    rig.away(600);
    rig.bench.client.pair(rig.bench.radio.band.device(), Credential::Install(key()), rig.bench.now()).unwrap();
    let mut events = rig.bench.run_for(10);
    rig.bench.radio.faults = faults;
    events.extend(rig.bench.run_for(900));
    rig.bench.radio.faults = Faults::default();
    rig.bench.client.sync(rig.bench.now()).unwrap();
    events.extend(rig.bench.run_for(10));
    rig.bench.client.disconnect(rig.bench.now());
    events.extend(rig.bench.run_for(0));
    (rig, text_of(events))
}

fn text_of(events: Vec<Event>) -> String {
    let mut text = format!("{}\n", trace::HEADER).into_bytes();
    for event in events {
        if let Event::Trace(entry) = event {
            entry.write_to(&mut text).unwrap();
        }
    }
    String::from_utf8(text).unwrap()
}

#[test]
fn a_trace_replays_to_what_was_recorded() {
    let (rig, text) = traced(Faults { lose: 0.02, cut: 0.02, drop_link: 0.0005, ..Faults::default() });
    let replay = trace::replay(text.as_bytes()).unwrap();
    assert!(rig.bench.radio.attempts > 1 && replay.unreadable_packets > 0 && replay.minutes.len() >= 20);
    assert_eq!(replay.samples.iter().zip(rig.samples()).find(|(replayed, recorded)| *replayed != recorded), None);
    assert_eq!((replay.samples.len(), replay.minutes), (rig.samples().len(), rig.minutes()));
}

#[test]
fn a_trace_holds_no_address_and_nothing_of_the_key() {
    let (_, text) = traced(Faults::default());
    assert!(!text.contains(SimulatedBand::ADDRESS) && !text.contains(&hex::encode(b"the key of tests")));
    for blanked in ["0100", "100201", "0300"] {
        assert!(text.contains(&format!(r#""auth","hex":"{blanked}{}""#, "00".repeat(16))));
    }
}

fn replayed_pairing(quirks: Quirks) -> trace::Replay {
    let mut rig = Rig::new(MadeUpDay::new(1, 7200), quirks, Settings { trace: true, ..Settings::default() });
    rig.bench.client.pair(rig.bench.radio.band.device(), Credential::Install(key()), rig.bench.now()).unwrap();
    trace::replay(text_of(rig.bench.run_for(60)).as_bytes()).unwrap()
}

#[test]
fn the_trace_of_a_failed_pairing_has_the_firmware_version_and_each_failure() {
    let replay = replayed_pairing(Quirks { refuses_keys: true, ..Quirks::default() });
    assert_eq!(replay.firmware.as_deref(), Some("V2.4.0.32"));
    assert_eq!(replay.failures["installing the key failed: the device answered 10 01 04"], 2);

    let strap = replayed_pairing(Quirks { model: Model::HeartRateMonitor, ..Quirks::default() });
    assert_eq!((strap.firmware.as_deref(), strap.failures.len()), (Some("5.0.0"), 0));
}

#[test]
fn each_model_is_first_sent_the_flags_byte_that_it_is_known_to_want() {
    for model in [Model::MiBand2, Model::MiBand3] {
        let failures = replayed_pairing(Quirks { model, key: Some(key()), ..Quirks::default() }).failures;
        assert!(failures.is_empty(), "{model:?}: {failures:?}");
    }
}

#[test]
fn a_damaged_trace_is_refused_with_its_line() {
    assert!(matches!(trace::replay(&b""[..]), Err(TraceError::NotATrace)));
    let text = format!("{}\n\n{{\"unix_ms\":", trace::HEADER);
    assert!(matches!(trace::replay(text.as_bytes()), Err(TraceError::Line(3))));
}

/// Each `NAME.jsonl` in `tests/traces` must replay without a packet or a round that cannot be read.
#[test]
fn saved_traces_still_replay() {
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/traces")).unwrap().collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let replay = trace::replay(&std::fs::read(&path).unwrap()[..]).unwrap();
        assert_eq!((replay.unreadable_packets, replay.discarded_rounds), (0, 0), "{path:?}");
        assert!(replay.samples.iter().any(|sample| sample.heart_rate.is_some()), "{path:?}");
    }
}
