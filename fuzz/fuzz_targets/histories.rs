//! Any bytes as a listening history: no panic, no listen in the future, nothing new the second time, and a whole undo.
#![no_main]

use std::{io::Cursor, sync::LazyLock};

use tactus_engine::{Clock, Engine, Options};

/// One store serves every input, since each import is undone.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let engine = Engine::in_memory(Options::default()).unwrap();
    let library = tactus_import::parse_table(b"title,artist,album,length\nKite,Ann,LP,200\nKite (Live),Ann;Bo,,300\n");
    engine.add_table(library.unwrap()).unwrap();
    engine
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let clock = Clock::fixed("2026-05-04T08:30:00+02:00".parse().unwrap());
    let Ok(imported) = ENGINE.import_history(Cursor::new(bytes), &clock) else { return };
    let listens = ENGINE.history(None).unwrap();
    assert_eq!(listens.len(), imported.imported);
    assert!(listens.iter().all(|listen| listen.time.unix_seconds() <= clock.now().unix_seconds()));
    assert_eq!(ENGINE.import_history(Cursor::new(bytes), &clock).unwrap().imported, 0);
    ENGINE.undo_import(&imported.import_id.unwrap()).unwrap();
    assert_eq!(ENGINE.history(None).unwrap(), []);
});
