use std::{fs, io::Write, path::PathBuf};

use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

const SCHEMA: &str = "
    CREATE TABLE DEVICE (_id INTEGER PRIMARY KEY, TYPE);
    INSERT INTO DEVICE VALUES (1, 14), (2, 11), (3, 10);
    CREATE TABLE MI_BAND_ACTIVITY_SAMPLE (TIMESTAMP, DEVICE_ID, RAW_INTENSITY, STEPS, RAW_KIND, HEART_RATE);";

fn export(rows: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Gadgetbridge");
    let sql = format!("{SCHEMA} INSERT INTO MI_BAND_ACTIVITY_SAMPLE VALUES {rows}");
    Connection::open(&path).unwrap().execute_batch(&sql).unwrap();
    (folder, path)
}

fn zipped(name: &str, database: &Path) -> PathBuf {
    let path = database.with_extension("zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(&fs::read(database).unwrap()).unwrap();
    zip.finish().unwrap();
    path
}

/// Gadgetbridge's reports 1000 and 879.
#[test]
fn live_rows_add_no_steps_and_kinds_stay_whole() {
    let (_folder, path) =
        export("(6000, 1, 40, 90, 123, 3), (6001, 1, -1, 2, 1, 71), (6002, 1, -1, -1, 1, -1), (6060, 1, -1, 5, 1, 72)");
    let wear = read_gadgetbridge(&path).unwrap();
    assert_eq!(
        wear.minutes,
        [BandMinute { unix_minute: 100, raw_kind: 123, intensity: 40, steps: 90, heart_rate: None }]
    );
    let live: Vec<_> = wear.samples.iter().map(|it| (it.unix_seconds, it.heart_rate, it.steps)).collect();
    assert_eq!((live, wear.skipped), (vec![(6001, Some(71), None), (6060, Some(72), None)], 1));
    assert_eq!(read_gadgetbridge(&zipped(PATH_IN_BACKUP, &path)).unwrap(), wear);
}

#[test]
fn the_band_that_was_worn_wins_and_impossible_rows_are_counted() {
    let (_folder, path) = export(
        "(6000, 1, 30, 9, 1, 80), (6000, 2, 0, 0, 3, 255), (6060, 3, 9, 9, 4, 70),
         (6120, 1, 999, 0, 1, 70), (-5, 1, 0, 0, 1, 70), (6180, 1, 'x', NULL, 1, 70)",
    );
    let wear = read_gadgetbridge(&path).unwrap();
    assert_eq!((wear.minutes.len(), wear.minutes[0].heart_rate, wear.skipped), (1, Some(80), 5));
}

#[test]
fn a_write_ahead_log_is_read_and_nothing_is_left_beside_the_export() {
    let (folder, path) = export("(6000, 1, 30, 9, 1, 80)");
    let phone = Connection::open(&path).unwrap();
    phone
        .execute_batch("PRAGMA journal_mode = WAL; INSERT INTO MI_BAND_ACTIVITY_SAMPLE VALUES (6060, 1, 0, 0, 80, 70)")
        .unwrap();
    assert_eq!(read_gadgetbridge(&path).unwrap().minutes.len(), 2);
    drop(phone);
    let before = fs::read(&path).unwrap();
    read_gadgetbridge(&path).unwrap();
    assert_eq!((fs::read_dir(folder.path()).unwrap().count(), fs::read(&path).unwrap()), (1, before));
}

#[test]
fn other_files_are_refused_with_the_cause() {
    use GadgetbridgeError::*;
    let (_folder, path) = export("(6000, 1, 30, 9, 1, 80)");
    assert!(matches!(read_gadgetbridge(&zipped("holiday.jpg", &path)), Err(NotAnExport)));

    let endless = "DROP TABLE MI_BAND_ACTIVITY_SAMPLE; CREATE VIEW MI_BAND_ACTIVITY_SAMPLE AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT * FROM n";
    Connection::open(&path).unwrap().execute_batch(endless).unwrap();
    assert!(matches!(read_gadgetbridge(&path), Err(NoSamples { .. })));

    let file = File::options().write(true).open(&path).unwrap();
    file.set_len(MAX_GADGETBRIDGE_BYTES + 1).unwrap();
    assert!(matches!(read_gadgetbridge(&path), Err(TooLarge)));
    file.set_len(200).unwrap();
    assert!(matches!(read_gadgetbridge(&path), Err(Database(_))));
    file.set_len(0).unwrap();
    assert!(matches!(read_gadgetbridge(&path), Err(NotAnExport)));
}

#[test]
fn a_real_export_with_an_empty_device_table_is_read_whole() {
    let Some(path) = tactus_tests::shared("data/wristband/gadgetbridge.db") else { return };
    let wear = read_gadgetbridge(&path).unwrap();
    let steps: u32 = wear.minutes.iter().map(|minute| u32::from(minute.steps)).sum();
    assert_eq!((wear.minutes.len(), steps, wear.samples.len() + wear.skipped), (1914, 10_818, 7));
}
