use tactus_engine::Restored;
use tactus_types::Recorder;

use crate::*;

fn backup_of(engine: &Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.backup(&mut bytes).unwrap();
    bytes
}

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
    assert_eq!(new.tracks().unwrap()[..40], old.tracks().unwrap());
    assert_eq!((new.summary().unwrap().minutes, new.pairing().unwrap()), (0, None));
    // The mean pulse is a reading, so only the old phone has it; no window is left a day later.
    assert_eq!(ratings(&new), ratings(&old));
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
        (br#"{"format":"tactus-backup","version":2}"#, "newer Tactus"),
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
    // An undo makes it learn from the restored listens, rather than take over what was learned.
    new.undo(&new.history(None).unwrap()[0].feedback_id).unwrap();
    let [walking, sitting] = [1.5, 0.0].map(|speed| {
        new.report_speed(speed, monday().plus_seconds(86_400)).unwrap();
        ratings(&new).iter().sum::<f32>() / 10.0
    });
    assert!(walking > sitting + 1.0, "{walking} {sitting}");
}
