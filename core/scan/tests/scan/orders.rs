//! History and bans follow the music, in whatever order files are moved, copied, retagged, scanned and restored.

use std::{collections::BTreeSet, fs, thread};

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use tactus_engine::{Engine, Options};
use tactus_scan::{FolderOptions, scan_folder};

use crate::{Library, audio};

const BANNED: &str = "3.aiff";
const HEARD: &str = "5.aiff";

/// Three songs in `old/`, one banned and one heard, and their backup.
fn used_library() -> (Library, Vec<u8>) {
    let (library, mut backup) = (Library::new(), Vec::new());
    [3, 5, 7].into_iter().for_each(|song| library.write(format!("old/{song}.aiff"), &audio(song, "")));
    library.scan();
    library.engine.set_banned(&library.id(&format!("old/{BANNED}")), true).unwrap();
    library.listen(&library.id(&format!("old/{HEARD}")));
    library.engine.backup(&mut backup).unwrap();
    (library, backup)
}

fn assert_all_is_in_new(library: &Library, story: &str) {
    let in_new = |name| library.id(&format!("new/{name}"));
    let tracks: BTreeSet<_> =
        library.engine.tracks().unwrap().into_iter().map(|row| (row.track.id, row.banned)).collect();
    assert_eq!(tracks, [(in_new(BANNED), true), (in_new(HEARD), false), (in_new("7.aiff"), false)].into(), "{story}");
    assert_eq!(library.listened(), [in_new(HEARD)], "{story}");
}

#[derive(Debug, Clone, Copy)]
enum Step {
    /// The first copies `old/` to `new/`, and the second deletes `old/`.
    Move,
    Retag,
    Restore,
    Scan(&'static str),
}

#[test]
fn any_order_of_steps_ends_with_one_track_for_each_song() {
    use Step::*;
    for seed in 0..40 {
        let (mut library, backup) = used_library();
        if seed % 2 == 0 {
            library.engine = Engine::in_memory(Options::default()).unwrap();
        }
        let mut steps = [Move, Move, Retag, Restore, Scan("old"), Scan("new"), Scan("")];
        steps.shuffle(&mut StdRng::seed_from_u64(seed));
        let (old, new, mut title) = (library.root.join("old"), library.root.join("new"), "");
        let write = |folder: &str, title| {
            [3, 5, 7].into_iter().for_each(|song| library.write(format!("{folder}/{song}.aiff"), &audio(song, title)));
        };
        for step in steps.into_iter().chain([Scan("new")]) {
            match step {
                Move if new.exists() => fs::remove_dir_all(&old).unwrap(),
                Move => write("new", title),
                Retag => {
                    title = "Retagged";
                    write(if new.exists() { "new" } else { "old" }, title);
                }
                Restore => _ = library.engine.restore(&backup[..]).unwrap(),
                Scan(folder) if library.root.join(folder).exists() => {
                    scan_folder(&library.engine, &library.root.join(folder), FolderOptions::default(), |_| ()).unwrap();
                }
                Scan(_) => {}
            }
        }
        assert_all_is_in_new(&library, &format!("seed {seed}: {steps:?}"));
    }
}

#[test]
fn a_restore_after_the_scan_needs_no_second_scan() {
    let (mut library, backup) = used_library();
    library.rename("old", "new");
    library.engine = Engine::in_memory(Options::default()).unwrap();
    library.scan();
    assert_eq!(library.engine.restore(&backup[..]).unwrap().tracks, 0);
    assert_all_is_in_new(&library, "scanned first");
}

#[test]
fn a_restored_song_that_did_not_come_along_is_not_picked() {
    let (mut library, backup) = used_library();
    library.rename("old", "new");
    fs::remove_file(library.id("new/7.aiff")).unwrap();
    library.engine = Engine::in_memory(Options::default()).unwrap();
    library.engine.restore(&backup[..]).unwrap();
    let summary = scan_folder(&library.engine, &library.root.join("new"), FolderOptions::default(), |_| ()).unwrap();
    assert_eq!((summary.moved, summary.removed, library.titles()), (2, 1, vec!["3".into(), "5".into()]));
}

#[test]
fn two_scans_at_once_of_a_renamed_folder_lose_no_ban() {
    for round in 0..5 {
        let (library, _) = used_library();
        library.rename("old", "new");
        let scan = || scan_folder(&library.engine, &library.root.join("new"), FolderOptions::default(), |_| ());
        thread::scope(|scope| [(); 2].map(|()| scope.spawn(scan)).map(|scan| scan.join().unwrap().unwrap()));
        assert_all_is_in_new(&library, &format!("round {round}"));
    }
}
