//! Listening histories in the store.

use std::io::Cursor;

use tactus_engine::{Clock, Engine, Error, ImportedHistory, LeftOut, Options, Report};
use tactus_types::{Feedback, Track};

use crate::{engine_with, monday, open, ratings, tracks};

fn import(engine: &Engine, file: &str) -> ImportedHistory {
    engine.import_history(Cursor::new(file), &Clock::fixed(monday())).unwrap()
}

fn undo(engine: &Engine, imported: &ImportedHistory) {
    engine.undo_import(imported.import_id.as_ref().unwrap()).unwrap();
}

/// The Unix time so many minutes into the day before [`monday`].
fn sunday(minute: i64) -> i64 {
    monday().unix_seconds() - 86_400 + 60 * minute
}

/// Scrobbles of the tracks with these numbers, each at a minute of Sunday.
fn scrobbles(plays: impl IntoIterator<Item = (i64, i64)>) -> String {
    let rows =
        plays.into_iter().map(|(track, minute)| format!("{},Artist {},Title {track}\n", sunday(minute), track % 17));
    format!("uts,artist,track\n{}", rows.collect::<String>())
}

/// Spotify's record of track 1 for each minute of its start, the seconds heard and the reason for its end.
fn streams(plays: &[(i64, i64, &str)]) -> String {
    let record = |&(minute, seconds, reason): &(i64, i64, &str)| {
        format!(
            r#"{{"ts": {}, "ms_played": {seconds}000, "reason_end": "{reason}", "username": "secret-name",
                "master_metadata_track_name": "Title 1", "master_metadata_album_artist_name": "Artist 1"}}"#,
            sunday(minute) + seconds
        )
    };
    format!("[{}]", plays.iter().map(record).collect::<Vec<_>>().join(","))
}

fn feedback(engine: &Engine) -> Vec<Feedback> {
    engine.history(None).unwrap().iter().map(|listen| listen.feedback).collect()
}

#[test]
fn a_play_goes_to_the_closest_version_or_to_a_placeholder() {
    let engine = Engine::in_memory(Options::default()).unwrap();
    let track = |[id, title, artist, album]: [&str; 4]| Track {
        id: id.into(),
        title: Some(title.into()),
        artist: Some(artist.into()),
        album: Some(album.into()),
        ..Track::default()
    };
    let library = [
        ["live", "Don't Fold (Live)", "The Kites", "At the Pier"],
        ["best of", "Don't Fold", "The Kites", "Hits"],
        ["studio", "Don't Fold", "The Kites", "Paper"],
        ["duet", "Tide", "Bo/Cy", "Film"],
    ];
    engine.upsert_tracks(&library.map(track)).unwrap();
    let plays = [
        ("KITES,Paper (Deluxe),Don’t Fold - 2011 Remaster", "studio"),
        ("The Kites feat. Bo,,Don't Fold - Live", "live"),
        ("The Kites,Hits,Dont fold", "best of"),
        ("Cy,,Tide (feat. Bo)", "duet"),
        ("Various Artists,Film,Tide", "duet"),
        ("Di,Hits,Don't Fold", "history:"),
    ];
    let rows: String =
        plays.iter().zip(0..).map(|((names, _), hour)| format!("{},{names}\n", sunday(60 * hour))).collect();
    let imported = import(&engine, &format!("uts,artist,album,track\n{rows}"));
    assert_eq!((imported.imported, imported.unmatched, imported.has_skips), (6, 1, false));
    for (listen, (names, id)) in engine.history(None).unwrap().iter().zip(plays) {
        assert!(listen.id.starts_with(id) && listen.time.offset_seconds() == 7200, "{names}: {listen:?}");
    }
    assert_eq!(engine.tracks().unwrap().len(), library.len());
}

#[test]
fn a_history_that_comes_before_its_music_teaches_the_same_and_survives_a_backup() {
    let file = scrobbles((0..12).map(|track| (track % 4, 4 * track)));
    let (early, late) = (engine_with(0), engine_with(20));
    assert_eq!([&early, &late].map(|engine| import(engine, &file).unmatched), [12, 0]);
    early.upsert_tracks(&tracks(20)).unwrap();
    assert_eq!((early.history(None).unwrap(), ratings(&early)), (late.history(None).unwrap(), ratings(&late)));

    let (mut backup, restored) = (Vec::new(), engine_with(0));
    early.backup(&mut backup).unwrap();
    restored.restore(backup.as_slice()).unwrap();
    assert_eq!((import(&restored, &file).imported, restored.imports().unwrap()[0].unmatched), (0, 0));
    restored.undo_import(&early.imports().unwrap()[0].import_id).unwrap();
    assert_eq!(restored.history(None).unwrap(), []);
}

#[test]
fn overlapping_exports_add_only_what_is_new() {
    let engine = engine_with(10);
    let span = |tracks: std::ops::Range<i64>| scrobbles(tracks.map(|track| (track, 4 * track)));
    assert_eq!(import(&engine, &span(0..12)).unmatched, 2);
    let again = import(&engine, &span(0..12));
    assert_eq!((again.import_id, again.left_out), (None, [(LeftOut::Known, 12)].into()));
    assert_eq!(import(&engine, &span(8..15)).imported, 3);
    assert!(engine.imports().unwrap().iter().map(|import| (import.listens, import.unmatched)).eq([(12, 2), (3, 3)]));
}

#[test]
fn a_listen_that_was_undone_alone_does_not_come_back() {
    let (engine, file) = (engine_with(3), scrobbles([(0, 0), (1, 4)]));
    import(&engine, &file);
    engine.undo(&engine.history(None).unwrap()[0].feedback_id).unwrap();
    assert_eq!(import(&engine, &file).imported, 0);
}

#[test]
fn the_engines_own_listen_stands_for_one_scrobble_of_a_song_on_repeat() {
    let (engine, file) = (engine_with(3), scrobbles([(1, 0), (1, 3), (1, 6)]));
    engine.feedback(&Report::new("t1", Feedback::Finish, monday().plus_seconds(-86_400 + 20))).unwrap();
    assert_eq!([import(&engine, &file).imported, import(&engine, &file).imported], [2, 0]);
    assert_eq!(feedback(&engine), [Feedback::Finish, Feedback::Played, Feedback::Played]);
}

#[test]
fn of_two_services_the_one_that_says_more_is_kept_in_either_order() {
    let spotify = streams(&[(0, 3, "fwdbtn"), (1, 200, "trackdone"), (30, 130, "fwdbtn")]);
    let lastfm = scrobbles([(1, 1), (1, 31), (1, 90)]);
    for files in [[&spotify, &lastfm], [&lastfm, &spotify]] {
        let engine = engine_with(3);
        let first = import(&engine, files[0]);
        let before = engine.history(None).unwrap();
        let second = import(&engine, files[1]);
        assert_eq!(feedback(&engine), [Feedback::Skip, Feedback::Finish, Feedback::Skip, Feedback::Played]);
        assert_eq!(files.map(|file| import(&engine, file).imported), [0, 0]);
        assert_ne!(first.has_skips, second.has_skips);
        undo(&engine, &second);
        assert_eq!(engine.history(None).unwrap(), before);
    }
}

#[test]
fn totals_add_only_their_growth_and_lie_in_the_past() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store");
    let engine = open(&path);
    let table = |plays, rating| {
        format!("title,artist,plays,skips,rating,last played\nKite,Ann,{plays},2,{rating},2040-02-06\n")
    };
    let counts = [table(10, 4), table(10, 4), table(15, 2), table(12, 2)].map(|file| import(&engine, &file).imported);
    assert_eq!(counts, [3, 0, 2, 0]);
    let sql = "SELECT group_concat(total, ', ') FROM (SELECT feedback || ' ' || sum(weight) AS total FROM listens GROUP BY feedback)";
    let weights: String = rusqlite::Connection::open(&path).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    assert_eq!(weights, "2 1.0, 4 1.0, finish 15.0, skip 2.0");
    let newest = engine.history(Some(1)).unwrap().remove(0);
    assert_eq!((newest.feedback.to_string(), newest.time), ("2".into(), monday()));
}

#[test]
fn a_play_in_the_future_is_dated_in_the_past_and_stored_once() {
    let (engine, file) = (engine_with(3), scrobbles([(1, 10_000_000)]));
    import(&engine, &file);
    assert!(engine.history(None).unwrap()[0].time.unix_seconds() < monday().unix_seconds());
    let later = Clock::fixed(monday().plus_seconds(100 * 86_400));
    assert_eq!(engine.import_history(Cursor::new(&file), &later).unwrap().imported, 0);
}

#[test]
fn an_import_teaches_and_undoing_it_unlearns_it_exactly() {
    let engine = engine_with(20);
    let (before, file) = (ratings(&engine), streams(&[(0, 20, "fwdbtn"), (40, 25, "fwdbtn"), (80, 9, "fwdbtn")]));
    let imported = import(&engine, &file);
    let taught = ratings(&engine);
    assert!(taught[1] < before[1]);
    undo(&engine, &imported);
    assert_eq!((ratings(&engine), engine.imports().unwrap()), (before, vec![]));
    assert!(matches!(engine.undo_import(&imported.import_id.unwrap()), Err(Error::UnknownImport(_))));
    import(&engine, &file);
    assert_eq!(ratings(&engine), taught);
}

#[test]
fn the_files_hold_no_user_name_and_after_an_undo_no_song() {
    let folder = tempfile::tempdir().unwrap();
    let engine = open(&folder.path().join("store"));
    let holds = |text: &str| {
        let files = folder.path().read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
        files.into_iter().any(|bytes| bytes.windows(text.len()).any(|window| window == text.as_bytes()))
    };
    let imported = import(&engine, &streams(&[(0, 200, "trackdone")]));
    assert!(holds("Title 1") && !holds("secret-name"));
    undo(&engine, &imported);
    assert!(!holds("Title 1"));
}

#[test]
fn a_file_with_nothing_to_use_is_refused_with_the_cause() {
    let engine = engine_with(3);
    for (file, cause) in [
        (streams(&[(0, 9, "logout")]), "1 stopped for a reason"),
        ("title,energy\nKite,0.5".into(), "no times of plays"),
    ] {
        let refusal = engine.import_history(Cursor::new(file), &Clock::fixed(monday())).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
