use tactus_engine::Restored;
use tactus_types::{Group, GroupKind, Recorder};

use crate::*;

fn worn_engine() -> Engine {
    let engine = engine_with(40);
    let walk =
        (-30..60).map(|minute| band_minute(monday().unix_minute() + minute, 1, 100, 90 + (minute % 7) as u8 % 7));
    engine.record_history(&walk.collect::<Vec<_>>()).unwrap();
    engine.save_pairing(Some(b"the band's key")).unwrap();
    listen(&engine, 0..12);
    engine.set_banned("t30", true).unwrap();
    engine
}

#[test]
fn a_new_phone_takes_over_everything_but_readings_and_keys() {
    let (old, new) = (worn_engine(), engine_with(0));
    // The new phone has already found the same music, in another order.
    new.upsert_tracks(&tracks(45).into_iter().rev().take(30).collect::<Vec<_>>()).unwrap();
    assert_eq!(new.restore(&backup_of(&old)[..]).unwrap(), Restored { tracks: 15, listens: 12 });
    assert_eq!(new.history(None).unwrap(), old.history(None).unwrap());
    assert!(old.tracks().unwrap().into_iter().all(|row| new.track(&row.track.id).unwrap() == Some(row)));
    assert_eq!((new.summary().unwrap().minutes, new.pairing().unwrap()), (0, None));
    // The readings stayed behind, but each listen still teaches in the context that they showed.
    let taught = |engine: &Engine| engine.learned().unwrap().map(|context| context.map(|emotion| emotion.listens));
    assert_eq!(taught(&new), taught(&old));
    assert_ne!(ratings(&new), ratings(&engine_with(45)));
}

#[test]
fn restoring_over_a_history_loses_none_of_it_and_twice_adds_nothing() {
    let (backup, engine) = (backup_of(&worn_engine()), engine_with(40));
    listen(&engine, 10..20);
    assert_eq!(engine.restore(&backup[..]).unwrap(), Restored { tracks: 0, listens: 10 });
    assert_eq!(engine.restore(&backup[..]).unwrap(), Restored { tracks: 0, listens: 0 });
    assert_eq!(engine.history(None).unwrap().len(), 20);
}

#[test]
fn a_foreign_newer_or_cut_backup_is_refused_and_changes_nothing() {
    let (backup, engine) = (backup_of(&worn_engine()), engine_with(0));
    for (file, cause) in [
        (&b"id,title"[..], "not a Tactus backup"),
        (br#"{"format":"tactus-backup","version":3}"#, "newer Tactus"),
        (&backup[..backup.len() / 2], "cut short"),
    ] {
        assert!(engine.restore(file).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(engine.tracks().unwrap(), []);
}

#[test]
fn restored_listens_still_teach_walking_apart_from_sitting() {
    let (old, new) = (engine_with(40), engine_with(0));
    for (index, (speed, feedback)) in (0..30).zip([(1.5, Feedback::Replay), (0.0, Feedback::Skip)].into_iter().cycle())
    {
        old.report_speed(speed, monday()).unwrap();
        old.feedback(&Report::new(format!("t{index}"), feedback, monday())).unwrap();
    }
    new.restore(&backup_of(&old)[..]).unwrap();
    let [walking, sitting] = [1.5, 0.0].map(|speed| {
        new.report_speed(speed, monday().plus_seconds(86_400)).unwrap();
        ratings(&new).iter().sum::<f32>() / 10.0
    });
    assert!(walking > sitting + 1.0, "{walking} {sitting}");
}

#[test]
fn settings_come_along_unless_others_were_chosen_here() {
    let group = |name: &str| Group { kind: GroupKind::Artist, name: name.into() };
    let [old, new, used] = [(); 3].map(|()| engine_with(1));
    old.set_learning_paused(true).unwrap();
    for (engine, adventure, artist) in [(&old, 0.9, "Ann"), (&used, 0.1, "Bo")] {
        engine.set_adventure(adventure).unwrap();
        engine.set_excluded(&group(artist), true).unwrap();
    }
    let settings = [new, used].map(|engine| {
        engine.restore(&backup_of(&old)[..]).unwrap();
        (engine.summary().unwrap().learning_paused, engine.adventure().unwrap(), engine.exclusions().unwrap())
    });
    assert_eq!(settings, [(true, 0.9, vec![group("Ann")]), (true, 0.1, vec![group("Ann"), group("Bo")])]);
}

/// One of everything, with `from` replaced by `to`.
fn small_backup(from: &str, to: &str) -> String {
    let backup = r#"{"format":"tactus-backup","version":2}
        {"settings":{"learning_paused":true,"adventure":0.25,"exclusions":[{"kind":"genre","name":"Jazz"}]},
         "imports":[{"number":7,"id":"i","source":"spotify","unix_seconds":1}],
         "tracks":[{"key":1,"track":{"id":"a","year":1999,"features":{"tempo":90}},"banned":false,"removed":false},
                   {"key":2,"track":{"id":"b"},"banned":false,"removed":true,"heir":1}],
         "listens":[{"id":"l","track":2,"time":"2026-05-04T08:30:00Z","feedback":"played","movement_known":false,
                     "context":"still, weekday morning","mood":{"valence":0,"arousal":0},"teaches":true,
                     "heard_seconds":30,"weight":3,"import":7}]}"#;
    assert!(backup.contains(from), "{from}");
    backup.replacen(from, to, 1)
}

#[test]
fn imports_weights_and_loans_pass_from_backup_to_backup() {
    let engine = engine_with(0);
    engine.restore(small_backup("", "").as_bytes()).unwrap();
    assert_eq!(engine.history(None).unwrap()[0].id, "a");
    let again = String::from_utf8(backup_of(&engine)).unwrap();
    let parts =
        [r#"{"number":1,"id":"i","source":"spotify""#, r#""heir":1"#, r#""track":2"#, r#""weight":3.0,"import":1"#];
    assert_eq!(parts.map(|part| again.contains(part)), [true; 4], "{again}");
}

#[test]
fn each_bad_field_is_named_and_nothing_is_restored() {
    let engine = engine_with(0);
    for (from, to, cause) in [
        ("0.25", "2", "adventure"),
        ("Jazz", " ", "group's name"),
        ("spotify", "", "source"),
        (r#""unix_seconds":1"#, r#""unix_seconds":-1"#, "1970"),
        ("1999", "99", "year"),
        (":90", ":0", "tempo"),
        (r#""key":2"#, r#""key":1"#, "same key"),
        (r#""heir":1"#, r#""heir":3"#, "track that it lacks"),
        (r#""id":"l""#, r#""id":"""#, "feedback id"),
        (r#""track":2"#, r#""track":3"#, "track that it lacks"),
        ("played", "loved", "feedback must be"),
        ("morning", "teatime", "context"),
        (r#""valence":0"#, r#""valence":9"#, "valence"),
        (":30,", ":-1,", "time heard"),
        (r#""weight":3"#, r#""weight":1e30"#, "weight"),
        (r#""import":7"#, r#""import":8"#, "import that it lacks"),
        (r#""listens""#, r#""listenz""#, "listenz"),
        ("7}]}", "7}]}{", "damaged"),
    ] {
        let error = engine.restore(small_backup(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("cannot restore the backup") && error.contains(cause), "{to}: {error}");
    }
    assert_eq!(backup_of(&engine), backup_of(&engine_with(0)));
}
