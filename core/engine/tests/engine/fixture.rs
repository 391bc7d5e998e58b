//! Files as version 1 wrote them. They are never regenerated: every later release must open them whole.

use std::{fs, path::Path};

use tactus_types::{Activity, Mood, Recorder};

use crate::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// What the fixtures were filled with.
fn populate(engine: &Engine) {
    let now = monday().unix_minute();
    engine.upsert_tracks(&tracks(40)).unwrap();
    engine
        .record_history(&(now - 30..now - 1).map(|minute| band_minute(minute, 0x01, 100, 96)).collect::<Vec<_>>())
        .unwrap();
    engine.record_live(&live_minute(now - 1, 104, 2)).unwrap();
    engine.flush().unwrap();
    engine.report_mood(Mood { valence: 0.25, arousal: -0.5 }, monday()).unwrap();
    engine.save_pairing(Some(b"pairing")).unwrap();
    engine.records("collection").put([("key", "value")]).unwrap();
    listen(engine, 0..36);
    engine.undo("listen 35").unwrap();
    engine.set_banned("t38", true).unwrap();
    engine.remove_tracks(&["t39".into()]).unwrap();
    engine.learned().unwrap();
}

fn populated() -> Engine {
    let engine = engine_with(0);
    populate(&engine);
    engine
}

fn assert_same_music(engine: &Engine, expected: &Engine) {
    assert_eq!(engine.tracks().unwrap(), expected.tracks().unwrap());
    assert_eq!(engine.history(None).unwrap(), expected.history(None).unwrap());
    assert_eq!(engine.learned().unwrap().as_flattened().iter().map(|cell| cell.listens).sum::<u32>(), 35);
}

#[test]
fn a_version_1_store_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tactus.db");
    fs::write(&path, fs::read(Path::new(FIXTURES).join("store-1.db")).unwrap()).unwrap();
    let (engine, expected) = (open(&path), populated());
    assert_same_music(&engine, &expected);
    let window = engine.window(monday()).unwrap();
    assert_eq!(window, expected.window(monday()).unwrap());
    assert_eq!(window.minutes[0].kind, Some(Activity::Walking));
    assert_eq!(engine.pairing().unwrap().unwrap(), b"pairing");
    assert_eq!(engine.history_cursor().unwrap(), Some(monday().unix_minute() - 1));
    assert_eq!(engine.records("collection").get("key").unwrap().unwrap(), b"value");
}

#[test]
fn a_version_1_backup_restores_whole() {
    let engine = engine_with(0);
    engine.restore(fs::File::open(Path::new(FIXTURES).join("backup-1.jsonl")).unwrap()).unwrap();
    assert_same_music(&engine, &populated());
}

#[test]
#[ignore = "writes fixtures of the present formats into the temporary folder, for keeping when a format changes"]
fn write_fixtures() {
    let folder = tempfile::tempdir().unwrap().keep();
    let engine = open(&folder.join("store.db"));
    populate(&engine);
    engine.backup(fs::File::create(folder.join("backup.jsonl")).unwrap()).unwrap();
    println!("{}", folder.display());
}
