use std::{fs, path::Path, thread};

use tactus_engine::Error;
use tactus_types::Recorder;
use tempfile::{TempDir, tempdir};

use crate::*;

fn closed_store() -> (TempDir, std::path::PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("tactus.db");
    let engine = open(&path);
    engine.upsert_tracks(&tracks(2000)).unwrap();
    listen(&engine, 0..3);
    (folder, path)
}

fn folder_holds(folder: &Path, value: &[u8]) -> bool {
    let holds = |bytes: Vec<u8>| bytes.windows(value.len()).any(|window| window == value);
    fs::read_dir(folder).unwrap().any(|entry| holds(fs::read(entry.unwrap().path()).unwrap()))
}

#[test]
fn erased_and_pruned_values_are_in_no_file_while_the_store_is_still_open() {
    let (folder, path) = closed_store();
    let engine = open(&path);
    let marked_samples = [173, 4, 255].repeat(10);
    engine.record_live(&live_minute(monday().unix_minute(), 173, 4)).unwrap();
    engine.flush().unwrap();
    engine.save_pairing(Some(b"a marked key")).unwrap();
    engine.records("study").put([("one", "a marked record")]).unwrap();
    assert!(folder_holds(folder.path(), &marked_samples));

    engine.record_history(&[band_minute(monday().unix_minute() + 3 * 1440, 0x50, 0, 60)]).unwrap();
    assert!(!folder_holds(folder.path(), &marked_samples));
    assert_eq!(engine.window(monday().plus_seconds(60)).unwrap().minutes[29].heart_rate, Some(173));

    let marks = ["a marked key", "a marked record", "Title 1234", "listen 2"];
    assert_eq!(marks.map(|mark| folder_holds(folder.path(), mark.as_bytes())), [true; 4]);
    engine.erase().unwrap();
    assert_eq!(marks.map(|mark| folder_holds(folder.path(), mark.as_bytes())), [false; 4]);
    assert_eq!((engine.summary().unwrap().minutes, engine.recommend(&Request::new(monday(), 1)).unwrap()), (0, vec![]));
}

#[test]
fn an_erase_that_a_reader_holds_up_erases_nothing_and_then_everything() {
    let (folder, path) = closed_store();
    let (engine, other_process, kept) = (open(&path), open(&path), folder.path().join("tactus.db.damaged-1"));
    fs::write(&kept, "old").unwrap();
    assert_eq!(other_process.recommend(&Request::new(monday(), 1)).unwrap().len(), 1);
    let reader = rusqlite::Connection::open(&path).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM listens").unwrap();
    assert!(matches!(engine.erase(), Err(Error::Busy)));
    assert_eq!((engine.summary().unwrap().listens, kept.exists()), (3, true));

    reader.execute_batch("COMMIT").unwrap();
    engine.erase().unwrap();
    assert_eq!((other_process.summary().unwrap().listens, kept.exists()), (0, false));
    assert_eq!(other_process.recommend(&Request::new(monday(), 1)).unwrap(), []);
    other_process.upsert_tracks(&tracks(1)).unwrap();
    assert_eq!(engine.tracks().unwrap().len(), 1);
}

#[test]
fn erasing_reads_no_rows() {
    let (folder, path) = closed_store();
    let mut bytes = fs::read(&path).unwrap();
    let first_track = bytes.windows(7).position(|window| window == b"Title 0").unwrap();
    bytes[first_track - first_track % 4096..][..4096].fill(0xaa);
    fs::write(&path, &bytes).unwrap();
    let engine = open(&path);
    engine.erase().unwrap();
    assert_eq!((engine.recovery(), engine.tracks().unwrap()), (None, vec![]));
    assert!(!folder_holds(folder.path(), b"Title 1234"));
}

#[test]
fn newer_and_foreign_files_are_refused_untouched() {
    let (folder, newer) = closed_store();
    let [foreign, text] = ["other.db", "tracks.csv"].map(|name| folder.path().join(name));
    rusqlite::Connection::open(&newer).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    rusqlite::Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
    fs::write(&text, "id,name\n".repeat(1024)).unwrap();
    for (path, cause) in [(newer, "has format 99"), (foreign, "not a Tactus store"), (text, "not a Tactus store")] {
        let before = fs::read(&path).unwrap();
        assert!(Engine::open(&path, Options::default()).err().unwrap().to_string().contains(cause), "{cause}");
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_store() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, path) = closed_store();
    let _engine = open(&path);
    let modes = fs::read_dir(folder.path())
        .unwrap()
        .map(|entry| entry.unwrap().metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes.collect::<Vec<_>>(), [0o600; 3]);
}

#[test]
fn picks_and_live_samples_do_not_wait_for_a_writer() {
    let (_folder, path) = closed_store();
    listen(&open(&path), 3..40);
    let engine = open(&path);
    let writer = rusqlite::Connection::open(&path).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    engine.record_live(&live_minute(monday().unix_minute() - 1, 120, 2)).unwrap();
    assert!(engine.recommend(&Request::new(monday(), 1)).unwrap()[0].context.moving);
    // The pick was due to save what it had learned, and must have left that for later.
    writer.execute_batch("ROLLBACK").unwrap();
    let snapshots = || writer.query_row("SELECT count(*) FROM snapshots", [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(snapshots(), 0);
    engine.learned().unwrap();
    assert_eq!(snapshots(), 1);
}

#[test]
fn recording_adding_and_listening_at_once_lose_nothing() {
    let (_folder, path) = closed_store();
    let (engine, other_process) = (open(&path), open(&path));
    thread::scope(|scope| {
        scope.spawn(|| {
            (0..40).for_each(|minute| engine.record_live(&live_minute(monday().unix_minute() + minute, 70, 1)).unwrap())
        });
        scope.spawn(|| tracks(3000)[2000..].chunks(50).for_each(|batch| _ = engine.upsert_tracks(batch).unwrap()));
        scope.spawn(|| listen(&engine, 3..40));
        scope.spawn(|| listen(&other_process, 40..80));
        (0..40).for_each(|_| assert_eq!(engine.recommend(&Request::new(monday(), 5)).unwrap().len(), 5));
    });
    engine.flush().unwrap();
    let summary = engine.summary().unwrap();
    assert_eq!((summary.minutes, summary.tracks, summary.listens), (40, 3000, 80));
    assert_eq!(ratings(&engine), ratings(&other_process));
}
