//! Files as each version wrote them. They are never regenerated: every later release must open them whole.

use std::{fs, path::Path};

use tactus_types::{Activity, Content, Group, GroupKind, Mood, Recorder, SoundVector};

use crate::*;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

/// A folder that holds a fixture as `tactus.db`.
fn stored(name: &str) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tactus.db");
    fs::write(&path, fixture(name)).unwrap();
    (folder, path)
}

/// What the fixtures of version 1 were filled with.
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

/// What those of version 2 hold besides.
fn populate_further(engine: &Engine) {
    let described = Track {
        id: "t1".into(),
        genre: Some("Indie Rock; Folk".into()),
        year: Some(1999),
        fingerprint: Some("audio".into()),
        sound: Some(SoundVector::towards(std::array::from_fn(|index| index as f32 - 9.0))),
        content: Some(Content::Music),
        ..Track::default()
    };
    engine.upsert_tracks(&[described, Track { id: "copy".into(), ..tracks(3).remove(2) }]).unwrap();
    engine.set_banned("t2", true).unwrap();
    engine.remove_tracks(&["t2".into()]).unwrap();
    let left = Report::new("t1", Feedback::Left, monday().plus_seconds(10_000));
    engine
        .feedback(&Report { feedback_id: Some("left".into()), heard_seconds: Some(12.5), chosen: true, ..left })
        .unwrap();
    engine.restore(IMPORTED.as_bytes()).unwrap();
    engine.set_excluded(&Group { kind: GroupKind::Genre, name: "Polka".into() }, true).unwrap();
    engine.set_adventure(0.75).unwrap();
    engine.set_learning_paused(true).unwrap();
}

const IMPORTED: &str = r#"{"format":"tactus-backup","version":2}
    {"imports":[{"number":1,"id":"an import","source":"spotify","unix_seconds":1777000000}],
     "tracks":[{"key":1,"track":{"id":"history:1","artist":"Ann","title":"Unowned"},"banned":false,"removed":true}],
     "listens":[{"id":"play","track":1,"time":"2020-01-06T08:30:00Z","feedback":"played","movement_known":false,
                 "context":"still, weekday morning","teaches":true,"weight":3,"import":1}]}"#;

fn populated(version: u32) -> Engine {
    let engine = engine_with(0);
    populate(&engine);
    if version > 1 {
        populate_further(&engine);
    }
    engine
}

fn assert_same_music(engine: &Engine, expected: &Engine) {
    let settings = |engine: &Engine| {
        (engine.summary().unwrap().learning_paused, engine.adventure().unwrap(), engine.exclusions().unwrap())
    };
    let taught =
        |engine: &Engine| engine.learned().unwrap().as_flattened().iter().map(|cell| cell.listens).sum::<u32>();
    assert_eq!(engine.tracks().unwrap(), expected.tracks().unwrap());
    assert_eq!(engine.history(None).unwrap(), expected.history(None).unwrap());
    assert_eq!((settings(engine), taught(engine)), (settings(expected), taught(expected)));
    assert!(taught(engine) >= 35);
}

fn assert_same_store(engine: &Engine, expected: &Engine) {
    assert_same_music(engine, expected);
    let window = engine.window(monday()).unwrap();
    assert_eq!(window, expected.window(monday()).unwrap());
    assert_eq!(window.minutes[0].kind, Some(Activity::Walking));
    assert_eq!(engine.pairing().unwrap().unwrap(), b"pairing");
    assert_eq!(engine.history_cursor().unwrap(), Some(monday().unix_minute() - 1));
    assert_eq!(engine.records("collection").get("key").unwrap().unwrap(), b"value");
}

#[test]
fn a_store_of_each_version_opens_whole() {
    for version in [1, 2] {
        let (_folder, path) = stored(&format!("store-{version}.db"));
        let (engine, expected) = (open(&path), populated(version));
        assert_same_store(&engine, &expected);
        // A backup examines the whole store first.
        assert_eq!((backup_of(&engine), engine.recovery()), (backup_of(&expected), None));
    }
}

#[test]
fn a_backup_of_each_version_restores_whole() {
    for version in [1, 2] {
        let (engine, expected) = (engine_with(0), populated(version));
        engine.restore(&fixture(&format!("backup-{version}.jsonl"))[..]).unwrap();
        assert_same_music(&engine, &expected);
    }
}

#[test]
fn the_upgrade_from_version_1_names_songs_and_weighs_a_sleepers_finishes() {
    let (_folder, path) = stored("store-1.db");
    // A mean pulse of 70, then thirty minutes of lying down with a pulse of 52, as `store/codec.rs` packs them.
    let asleep = [&[1, 0, 0, 0][..], &70_f32.to_le_bytes(), &[52, 0, 0, 0, 0x47].repeat(30)].concat();
    let old = rusqlite::Connection::open(&path).unwrap();
    old.execute("UPDATE listens SET situation = ? WHERE id IN ('listen 3', 'listen 4')", [asleep]).unwrap();
    drop(old);
    let engine = open(&path);

    let backup = String::from_utf8(backup_of(&engine)).unwrap();
    let contents: serde_json::Value = serde_json::from_str(backup.lines().nth(1).unwrap()).unwrap();
    let [skip, asleep, awake] = [3, 4, 5].map(|index| contents["listens"][index]["weight"].as_f64().unwrap());
    assert!(asleep < 0.5 && (skip, awake) == (1.0, 1.0), "{skip} {asleep} {awake}");
    // A track that is added now gets the same song as its old row did.
    engine.upsert_tracks(&[Track { id: "renamed".into(), ..tracks(1).remove(0) }]).unwrap();
    let select = "SELECT count(*), count(DISTINCT song) FROM tracks WHERE song IS NOT NULL";
    let songs: (u32, u32) =
        rusqlite::Connection::open(&path).unwrap().query_row(select, [], |row| row.try_into()).unwrap();
    assert_eq!(songs, (41, 40));
}

#[test]
fn a_damaged_store_of_version_1_is_repaired_and_upgraded() {
    let (_folder, path) = stored("store-1.db");
    fs::write(&path, [&[0; 4096], &fixture("store-1.db")[4096..]].concat()).unwrap();
    assert_same_store(&open(&path), &populated(1));
}

#[test]
fn a_store_that_version_1_set_aside_is_carried_in_once() {
    let folder = tempfile::tempdir().unwrap();
    let (path, kept) = (folder.path().join("tactus.db"), folder.path().join("tactus.db.damaged-1"));
    let since = open(&path);
    since.upsert_tracks(&tracks(40)[..39]).unwrap();
    listen(&since, 36..38);
    drop(since);
    let damaged = [&[0xaa; 100], &fixture("store-1.db")[100..]].concat();
    fs::write(&kept, &damaged).unwrap();

    let (engine, expected) = (open(&path), populated(1));
    listen(&expected, 36..38);
    assert_same_store(&engine, &expected);
    assert_eq!((engine.set_aside(), fs::read(&kept).unwrap()), (Some(kept), damaged));
    engine.set_banned("t38", false).unwrap();
    let again = open(&path);
    assert_eq!((again.recovery(), again.track("t38").unwrap().unwrap().banned), (None, false));
}

#[test]
fn a_store_that_version_1_set_aside_twice_is_carried_in_too() {
    let folder = tempfile::tempdir().unwrap();
    drop(open(&folder.path().join("tactus.db.damaged-1")));
    fs::write(folder.path().join("tactus.db.damaged-1.damaged-1"), fixture("store-1.db")).unwrap();
    assert_same_store(&open(&folder.path().join("tactus.db")), &populated(1));
}

#[test]
#[ignore = "writes fixtures of the present formats into the temporary folder, for keeping when a format changes"]
fn write_fixtures() {
    let folder = tempfile::tempdir().unwrap().keep();
    let engine = open(&folder.join("store.db"));
    populate(&engine);
    populate_further(&engine);
    engine.backup(fs::File::create(folder.join("backup.jsonl")).unwrap()).unwrap();
    println!("{}", folder.display());
}
