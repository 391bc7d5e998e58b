use std::{fs, io::Write, process::Command, sync::Mutex};

use tactus_study::{Consent, export::Export};
use tactus_types::{BandMinute, Recorder, Weather};

use crate::*;

const KEY_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/study/study.key");
/// The readings, weather and speed that are planted, and the parts of the times, as they would be printed.
const MARKS: [&str; 12] =
    ["marked", "c8:0f", "187", "173", "219", "1043", "47.25", "91.75", "13.625", "2026", "17778", "09:37"];

struct Logbook(Mutex<String>);

impl log::Log for Logbook {
    /// tract traces the model's weights, among which any three digits turn up. The phone's logger drops those too.
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("tactus") || metadata.level() <= log::Level::Info
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            *self.0.lock().unwrap() += &format!("{}\n", record.args());
        }
    }

    fn flush(&self) {}
}

fn decrypt(bytes: &[u8]) -> String {
    let key: age::x25519::Identity = include_str!("study.key").lines().last().unwrap().parse().unwrap();
    String::from_utf8(age::decrypt(&key, bytes).unwrap()).unwrap()
}

fn plant(engine: &Engine, at: Moment) {
    let minute =
        |unix_minute| BandMinute { unix_minute, raw_kind: 2, intensity: 219, steps: 173, heart_rate: Some(187) };
    engine.record_history(&(at.unix_minute() - 60..at.unix_minute()).map(minute).collect::<Vec<_>>()).unwrap();
    engine.save_pairing(Some(b"C8:0F:10:AA:BB:CC marked key")).unwrap();
    let (pressure_hpa, temperature_celsius, humidity_percent) = (Some(1043.0), Some(47.25), Some(91.75));
    engine.report_weather(Weather { sky: None, pressure_hpa, temperature_celsius, humidity_percent }, at).unwrap();
    engine.report_speed(13.625, at).unwrap();
}

/// A hash may hold a mark by chance.
fn marks_in(text: &str) -> Vec<&'static str> {
    let is_hash = |line: &str| ["\"model\"", "\"protocol\"", "consent\""].iter().any(|key| line.contains(key));
    let lines = text.lines().filter(|line| !is_hash(line));
    let text = lines.collect::<String>().to_lowercase();
    MARKS.into_iter().filter(|mark| text.contains(mark)).collect()
}

#[test]
fn no_planted_value_reaches_the_export_the_coverage_or_the_logs() {
    static LOGBOOK: Logbook = Logbook(Mutex::new(String::new()));
    log::set_logger(&LOGBOOK).unwrap();
    log::set_max_level(log::LevelFilter::Trace);

    for (file, consent) in [(FILE.to_owned(), Consent::Basic), (with_pool(10), Consent::WithContext)] {
        let (engine, at) = (engine(20), may(4, "09:37"));
        let mut participant = join(&engine, &file, consent);
        for hour in 0..5 {
            plant(&engine, at.plus_seconds(hour * 3600));
            do_task(&mut participant, at.plus_seconds(hour * 3600));
        }
        // The search does find every mark where it is meant to be.
        let pairing = String::from_utf8(engine.pairing().unwrap().unwrap()).unwrap();
        let situation = engine.situation(at.plus_seconds(4 * 3600)).unwrap();
        assert_eq!(marks_in(&format!("{situation:?} {pairing} {at}")), MARKS);

        let coverage = participant.coverage(may(5, "12:00")).unwrap();
        let sealed = participant.export(may(11, "12:00")).unwrap();
        let logged = LOGBOOK.0.lock().unwrap().clone();
        for text in [decrypt(&sealed.bytes), sealed.name, coverage.to_string(), logged] {
            assert_eq!(marks_in(&text), [""; 0], "{text}");
        }
    }
}

#[test]
fn the_stock_age_program_decrypts_exactly_what_was_previewed() {
    let engine = engine(5);
    let mut participant = join(&engine, FILE, Consent::WithContext);
    do_task(&mut participant, may(4, "09:00"));
    participant.finish(may(4, "12:00")).unwrap();
    let preview = participant.preview(may(4, "12:00")).unwrap();
    let sealed = participant.export(may(6, "12:00")).unwrap();
    assert_eq!(decrypt(&sealed.bytes), preview.to_json());
    assert_eq!(serde_json::from_str::<Export>(&preview.to_json()).unwrap(), preview);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(sealed.name);
    fs::write(&path, sealed.bytes).unwrap();
    match Command::new("age").args(["--decrypt", "--identity", KEY_FILE]).arg(path).output() {
        Ok(output) => assert_eq!(String::from_utf8(output.stdout).unwrap(), preview.to_json()),
        // The test runner would swallow `eprintln!` from a test that passes.
        Err(error) => writeln!(std::io::stderr(), "skipped the check with the age program: {error}").unwrap(),
    }
}
