//! Damage costs only the rows in the damaged place, and stops no call.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use rusqlite::{Connection, types::Value};
use tactus_engine::{Error, Loss, Mumr, Part};
use tactus_types::{Group, GroupKind, Mood, Recorder};
use tempfile::TempDir;

use crate::*;

const PAGE: usize = 4096;
/// Each table that a repair carries, with the columns that it must not change.
const TABLES: [(Part, &str, &str); 9] = [
    (Part::Tracks, "tracks", "id, title, artist, features, banned, removed"),
    (Part::Listens, "listens", "id, track, unix_seconds, feedback, situation"),
    (Part::Undone, "undone", "*"),
    (Part::Exclusions, "exclusions", "*"),
    (Part::Settings, "state", "adventure, pairing, history_cursor"),
    (Part::Moods, "moods", "*"),
    (Part::Minutes, "minutes", "*"),
    (Part::Samples, "seconds", "*"),
    (Part::Records, "records", "*"),
];

/// A store with something in every table, and trees of more than one page.
struct Sample {
    bytes: Vec<u8>,
    rows: BTreeMap<Part, BTreeSet<String>>,
    /// For each page that holds a table's rows, the table and how many they are.
    holders: BTreeMap<usize, (String, usize)>,
    model: Arc<Mumr>,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let (_folder, path) = store_of(&[]);
    let (engine, now) = (open(&path), monday().unix_minute());
    engine.upsert_tracks(&tracks(90)).unwrap();
    let minutes: Vec<_> = (now - 270..now + 30).map(|minute| band_minute(minute, 1, 100, 96)).collect();
    engine.record_history(&minutes).unwrap();
    engine.record_live(&live_minute(now + 30, 104, 2)).unwrap();
    engine.report_mood(Mood { valence: 0.25, arousal: -0.5 }, monday()).unwrap();
    engine.save_pairing(Some(b"pairing")).unwrap();
    engine.records("study").put([("short", "value"), ("long", &"0123456789".repeat(150))]).unwrap();
    listen(&engine, 0..41);
    engine.undo("listen 40").unwrap();
    engine.set_banned("t50", true).unwrap();
    engine.set_excluded(&Group { kind: GroupKind::Genre, name: "Polka".into() }, true).unwrap();
    engine.set_adventure(0.75).unwrap();
    engine.learned().unwrap();
    let model = engine.model().unwrap();
    drop(engine);

    let store = Connection::open(&path).unwrap();
    // An overflow page is the end of one row, and the inner pages of a table with row ids hold none.
    let sql = "SELECT pageno - 1, name, iif(pagetype = 'overflow', 1, ncell) FROM dbstat WHERE pagetype <> 'internal'";
    let holder =
        |row: &rusqlite::Row| Ok((row.get::<_, u32>(0)? as usize, (row.get(1)?, row.get::<_, u32>(2)? as usize)));
    let holders = store.prepare(sql).unwrap().query_map([], holder).unwrap().map(Result::unwrap).collect();
    Sample { bytes: fs::read(&path).unwrap(), rows: rows_of(&path), holders, model }
});

fn store_of(bytes: &[u8]) -> (TempDir, PathBuf) {
    // Thousands of synced commits would be slow on a disk.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let path = folder.path().join("tactus.db");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn rows_of(path: &Path) -> BTreeMap<Part, BTreeSet<String>> {
    let store = Connection::open(path).unwrap();
    let rows = |(part, table, columns)| {
        let mut select = store.prepare(&format!("SELECT {columns} FROM {table}")).unwrap();
        let columns = 0..select.column_count();
        let text = |row: &rusqlite::Row| {
            Ok(format!("{:?}", columns.clone().map(|column| row.get_unwrap(column)).collect::<Vec<Value>>()))
        };
        (part, select.query_map([], text).unwrap().map(Result::unwrap).collect())
    };
    TABLES.map(rows).into()
}

fn open_sample(path: &Path) -> Result<Engine, Error> {
    Engine::open(path, Options { model: Some(SAMPLE.model.clone()), ..Options::default() })
}

/// Some calls that read, beginning with another for each `turn`, so that each is at times the one to meet the damage.
fn use_all(engine: &Engine, turn: usize, picking: bool) -> Result<(), Error> {
    let calls: [&dyn Fn() -> Result<(), Error>; 6] = [
        &|| engine.tracks().map(drop),
        &|| engine.history(None).map(drop),
        &|| engine.summary().map(drop),
        &|| engine.window(monday()).map(drop),
        &|| if picking { engine.recommend(&Request::new(monday().plus_seconds(20_000), 1)).map(drop) } else { Ok(()) },
        &|| engine.backup(std::io::sink()),
    ];
    calls.iter().cycle().skip(turn % calls.len()).take(calls.len()).try_for_each(|call| call())
}

/// How many of each table's rows are missing or changed, if any.
fn missing_rows(path: &Path) -> BTreeMap<Part, usize> {
    let rows = rows_of(path);
    let missing = SAMPLE.rows.iter().map(|(part, before)| (*part, before.difference(&rows[part]).count()));
    missing.filter(|(_, count)| *count > 0).collect()
}

fn rows_in_page(page: usize) -> BTreeMap<Part, usize> {
    let part_of = |name: &str| Some(TABLES.iter().find(|(_, table, _)| *table == name)?.0);
    SAMPLE.holders.get(&page).and_then(|(table, rows)| Some((part_of(table)?, *rows))).into_iter().collect()
}

#[test]
fn each_page_zeroed_in_turn_costs_exactly_its_own_rows_and_says_so() {
    let mut parts_hit = BTreeSet::new();
    for page in 0..SAMPLE.bytes.len() / PAGE {
        let mut damaged = SAMPLE.bytes.clone();
        damaged[page * PAGE..][..PAGE].fill(0);
        let (_folder, path) = store_of(&damaged);
        let engine = open_sample(&path).unwrap();
        use_all(&engine, page, true).unwrap_or_else(|error| panic!("page {page}: {error}"));
        let (missing, mut expected) = (missing_rows(&path), rows_in_page(page));
        expected.retain(|_, rows| *rows > 0);
        // SQLite itself cannot tell zeros from the end of a long value.
        let Some(recovery) = engine.recovery() else {
            assert!(missing.keys().all(|&part| part == Part::Records), "page {page}");
            continue;
        };
        assert_eq!(missing, expected, "page {page}");
        for (part, rows) in missing {
            let told = recovery.losses.iter().find(|loss| loss.part == part).unwrap_or_else(|| panic!("page {page}"));
            let is_indexed = [Part::Tracks, Part::Listens, Part::Settings].contains(&part);
            assert_eq!(told.rows, is_indexed.then_some(rows as u64), "page {page}");
            parts_hit.insert(part);
        }
        let claimed = recovery.losses.iter().filter(|loss| loss.rows.is_some()).map(|loss| loss.part);
        assert!(claimed.into_iter().all(|part| expected.contains_key(&part)), "page {page}: {recovery}");
        assert!(recovery.kept_at.exists());
    }
    assert_eq!(parts_hit.len(), TABLES.len());
}

#[test]
fn thousands_of_flipped_bits_stop_no_call_and_cost_only_rows_in_their_page() {
    const FLIPS: usize = 2000;
    /// A pick costs more than all the other calls together.
    const FLIPS_FOR_EACH_PICK: usize = 5;

    // Most of a small store is unused zeros, and the headers decide the most.
    let bytes = &SAMPLE.bytes;
    let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at] != 0 || at % PAGE < 12).collect();
    let (mut random, mut repairs) = (StdRng::seed_from_u64(1), 0);
    for flip in 0..FLIPS {
        let at = if flip < 100 { flip } else { places[random.random_range(..places.len())] };
        let bit = random.random_range(..8_u8);
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << bit;
        let (_folder, path) = store_of(&damaged);
        let story = format!("byte {at}, bit {bit}, in {:?}", SAMPLE.holders.get(&(at / PAGE)));
        let engine = match open_sample(&path) {
            // This one bit makes it a true store of the next version.
            Err(Error::NewerStore { found: 3, .. }) => continue,
            opened => opened.unwrap_or_else(|error| panic!("{story}: {error}")),
        };
        use_all(&engine, flip, flip % FLIPS_FOR_EACH_PICK == 0).unwrap_or_else(|error| panic!("{story}: {error}"));
        engine
            .upsert_tracks(&[Track { id: "new".into(), ..Track::default() }])
            .unwrap_or_else(|error| panic!("{story}: {error}"));
        let (missing, allowed) = (missing_rows(&path), rows_in_page(at / PAGE));
        assert!(missing.iter().all(|(part, rows)| Some(rows) <= allowed.get(part)), "{story}: {missing:?}");
        repairs += usize::from(engine.recovery().is_some());
    }
    assert!(repairs > FLIPS / 4, "{repairs}");
}

#[test]
fn a_lost_track_is_named_and_regains_its_listens_when_it_is_added_again() {
    let mut damaged = SAMPLE.bytes.clone();
    let (page, (_, rows)) = SAMPLE.holders.iter().find(|(_, (table, _))| table == "tracks").unwrap();
    damaged[page * PAGE..][..PAGE].fill(0);
    let (_folder, whole) = store_of(&SAMPLE.bytes);
    let whole = open_sample(&whole).unwrap();
    let (backup, history) = (backup_of(&whole), whole.history(None).unwrap());

    for from_backup in [false, true] {
        let (_folder, path) = store_of(&damaged);
        let engine = open_sample(&path).unwrap();
        assert_eq!(engine.tracks().unwrap().len(), 90 - rows);
        let recovery = engine.recovery().unwrap();
        assert_eq!((recovery.lost_tracks.len(), fs::read(&recovery.kept_at).unwrap()), (*rows, damaged.clone()));
        match from_backup {
            true => _ = engine.restore(&backup[..]).unwrap(),
            false => _ = engine.upsert_tracks(&tracks(90)).unwrap(),
        }
        assert_eq!((engine.tracks().unwrap().len(), &engine.history(None).unwrap()), (90, &history));
    }
}

#[test]
fn a_bad_value_costs_only_itself_and_other_processes_go_on_in_the_repaired_store() {
    let (_folder, path) = store_of(&SAMPLE.bytes);
    let (engine, other_process) = (open_sample(&path).unwrap(), open_sample(&path).unwrap());
    // These are in the WAL alone.
    listen(&other_process, 41..44);
    Connection::open(&path).unwrap().execute_batch("UPDATE tracks SET features = x'ffffff' WHERE id = 't7'").unwrap();

    assert_eq!(engine.recommend(&Request::new(monday().plus_seconds(20_000), 1)).unwrap().len(), 1);
    assert_eq!(engine.recovery().unwrap().losses, [Loss { part: Part::Tracks, rows: Some(0), altered: 1 }]);
    assert_eq!(engine.track("t7").unwrap().unwrap().track.title.unwrap(), "Title 7");
    listen(&other_process, 44..45);
    assert_eq!((engine.history(None).unwrap().len(), other_process.recovery()), (44, None));

    let kept_at = engine.set_aside().unwrap();
    engine.erase().unwrap();
    assert!(!kept_at.exists());
}

#[test]
fn a_write_that_meets_damage_is_made_once_and_a_pause_outlives_its_row() {
    let (_folder, path) = store_of(&SAMPLE.bytes);
    let engine = open_sample(&path).unwrap();
    engine.set_learning_paused(true).unwrap();
    listen(&engine, 41..42);
    drop(engine);
    let mut damaged = fs::read(&path).unwrap();
    let page = SAMPLE.holders.iter().find(|(_, (table, _))| table == "state").unwrap().0;
    damaged[page * PAGE..][..PAGE].fill(0);
    fs::write(&path, damaged).unwrap();

    let engine = open_sample(&path).unwrap();
    listen(&engine, 42..43);
    let history = engine.history(None).unwrap();
    assert_eq!((history.len(), history[41].learned, engine.recovery().is_some()), (42, false, true));
}

#[test]
fn a_store_that_is_cut_short_keeps_what_is_left() {
    let (_folder, path) = store_of(&SAMPLE.bytes[..SAMPLE.bytes.len() - PAGE - 100]);
    use_all(&open_sample(&path).unwrap(), 0, true).unwrap();
    let pages = SAMPLE.bytes.len() / PAGE;
    let cut: usize = (pages - 2..pages).flat_map(|page| rows_in_page(page).into_values()).sum();
    assert!(missing_rows(&path).values().sum::<usize>() <= cut);
}

#[test]
fn a_track_that_its_index_has_lost_is_found_again() {
    let page = SAMPLE.holders.iter().find(|(_, (name, _))| name == "sqlite_autoindex_tracks_1").unwrap().0;
    let mut damaged = SAMPLE.bytes.clone();
    let id = damaged[page * PAGE..].windows(3).position(|window| window == b"t17").unwrap();
    damaged[page * PAGE + id] ^= 1;
    let (_folder, path) = store_of(&damaged);
    let engine = open_sample(&path).unwrap();
    engine.set_banned("t17", true).unwrap();
    assert_eq!(engine.recovery().unwrap().losses, []);
    assert!(matches!(engine.set_banned("t170", true), Err(Error::UnknownTrack(_))));
}
