use std::{
    fs,
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, Ordering},
};

use tactus_engine::Request;
use tactus_scan::{FolderOptions, ScanError, Summary, scan_folder};
use tactus_types::Track;

use crate::{Library, audio, tagged};

#[test]
fn bad_files_are_listed_with_their_causes_on_every_scan() {
    let library = Library::new();
    library.write("a/Good.AIFF", &audio(3, ""));
    library.write("b/empty.mp3", b"");
    library.write("c/silent.aiff", &audio(0, ""));
    library.write("d/old.wv", b"wvpk");
    library.write("cover.jpg", b"not audio");
    library.write("a/._Good.AIFF", b"left by macOS");

    let first = library.scan();
    let causes: Vec<_> = first.skipped.iter().map(|skipped| skipped.cause.split(':').next().unwrap()).collect();
    assert_eq!((first.imported, causes), (1, vec!["damaged", "silent", "unsupported"]));
    assert_eq!(library.titles(), ["Good"]);

    let again = scan_folder(&library.engine, &library.root, FolderOptions::default(), |now| assert_eq!(now.total, 0));
    assert_eq!(again.unwrap(), Summary { imported: 0, unchanged: 1, ..first });
}

#[test]
fn every_file_that_is_not_read_is_counted_with_its_cause() {
    let library = Library::new();
    for name in [".45 Band/song.aiff", ".Trash-1000/files/old.aiff", ".trashed-17-My song.aiff"] {
        library.write(name, &audio(3, ""));
    }
    for name in ["image.cue", "a/cover.JPG", ".thumbnails/1.jpg", "a/._song.aiff", "README"] {
        library.write(name, b"not audio");
    }
    let summary = library.scan();
    let causes: Vec<_> = summary.skipped.iter().map(|skipped| skipped.cause.split(':').next().unwrap()).collect();
    assert_eq!((library.titles(), causes), (vec!["song".into()], vec!["hidden", "hidden", "unsupported"]));
    assert_eq!(summary.not_audio, [(String::new(), 2), ("jpg".into(), 2)].into());
}

#[test]
fn a_deleted_tag_is_gone_after_a_rescan_but_a_tables_stays() {
    let library = Library::new();
    let (id, backup) = (library.id("song.aiff"), &mut Vec::new());
    library.write("song.aiff", &tagged(3, "Title", "Wrong"));
    library.scan();
    library.engine.upsert_tracks(&[Track { id, genre: Some("Jazz".into()), ..Track::default() }]).unwrap();
    library.engine.backup(&mut *backup).unwrap();

    fs::remove_file(library.id("song.aiff")).unwrap();
    library.write("moved.aiff", &audio(3, "Title"));
    library.scan();
    library.engine.restore(&backup[..]).unwrap();
    let tags = library.engine.tracks().unwrap().into_iter().map(|row| (row.track.artist, row.track.genre));
    assert_eq!(tags.collect::<Vec<_>>(), [(None, Some("Jazz".into()))]);
}

#[test]
fn a_moved_and_retagged_file_keeps_its_history() {
    let library = Library::new();
    library.write("old.aiff", &audio(3, "Old"));
    library.scan();
    library.listen(&library.id("old.aiff"));

    library.write("old.aiff", &audio(3, "Retagged"));
    assert_eq!(library.scan(), Summary { imported: 1, ..Summary::default() });
    fs::remove_file(library.id("old.aiff")).unwrap();
    library.write("album/new.aiff", &audio(3, "New"));
    assert_eq!(library.scan(), Summary { imported: 1, moved: 1, ..Summary::default() });
    assert_eq!((library.titles(), library.listened()), (vec!["New".into()], vec![library.id("album/new.aiff")]));
}

#[test]
fn history_follows_a_whole_folder_to_its_new_place() {
    let mut library = Library::new();
    library.write("song.aiff", &audio(3, ""));
    library.scan();
    library.listen(&library.id("song.aiff"));
    library.rename("", "../elsewhere");
    library.root.set_file_name("elsewhere");
    assert_eq!(library.scan().moved, 1);
    assert_eq!((library.titles().len(), library.listened()), (1, vec![library.id("song.aiff")]));
}

#[test]
fn history_follows_the_audio_when_files_trade_names() {
    let library = Library::new();
    library.write("1.aiff", &audio(3, "Liked"));
    library.write("2.aiff", &audio(5, "Something else"));
    library.scan();
    library.listen(&library.id("1.aiff"));
    for (from, to) in [("1.aiff", "0.aiff"), ("2.aiff", "1.aiff"), ("0.aiff", "2.aiff")] {
        library.rename(from, to);
    }
    assert_eq!(library.scan().imported, 2);
    assert_eq!((library.titles().len(), library.listened()), (2, vec![library.id("2.aiff")]));
}

#[test]
fn a_file_that_comes_back_regains_its_history() {
    let library = Library::new();
    library.write("song.aiff", &audio(3, ""));
    library.scan();
    library.listen(&library.id("song.aiff"));
    library.rename("song.aiff", "song.bak");
    assert_eq!(library.scan().removed, 1);
    library.rename("song.bak", "song.aiff");
    assert_eq!(library.scan(), Summary { imported: 1, ..Summary::default() });
    assert_eq!((library.titles().len(), library.listened()), (1, vec![library.id("song.aiff")]));
}

#[test]
fn a_copy_is_a_track_of_its_own() {
    let library = Library::new();
    library.write("original.aiff", &audio(3, ""));
    library.scan();
    library.listen(&library.id("original.aiff"));
    library.write("copy 1.aiff", &audio(3, ""));
    library.write("copy 2.aiff", &audio(3, ""));
    assert_eq!(library.scan(), Summary { imported: 2, unchanged: 1, ..Summary::default() });
    assert_eq!((library.titles().len(), library.listened()), (3, vec![library.id("original.aiff")]));
}

#[test]
fn deleted_and_ruined_files_leave_but_other_tracks_stay() {
    let library = Library::new();
    let from_table = Track { id: library.id("table"), title: Some("table".into()), ..Track::default() };
    library.engine.upsert_tracks(&[from_table]).unwrap();
    for (song, name) in (3..).zip(["deleted.aiff", "ruined.aiff", "../music 2/neighbour.aiff"]) {
        library.write(name, &audio(song, ""));
    }
    scan_folder(&library.engine, library.root.parent().unwrap(), FolderOptions::default(), |_| ()).unwrap();
    fs::remove_file(library.id("deleted.aiff")).unwrap();
    library.write("ruined.aiff", b"");
    assert_eq!(library.scan().removed, 1);
    assert_eq!(library.titles(), ["neighbour", "table"]);
}

#[test]
fn an_unmounted_drive_keeps_its_tracks_until_pruned() {
    let library = Library::new();
    library.write("song.aiff", &audio(3, ""));
    library.scan();
    library.rename("", "../away");
    let missing = scan_folder(&library.engine, &library.root, FolderOptions::default(), |_| ());
    assert!(matches!(missing, Err(ScanError::Folder(_))));
    fs::create_dir(&library.root).unwrap();
    assert_eq!(library.scan(), Summary { unavailable: 1, ..Summary::default() });
    assert_eq!(library.titles(), ["song"]);

    let prune = FolderOptions { prune: true, ..FolderOptions::default() };
    assert_eq!(scan_folder(&library.engine, &library.root, prune, |_| ()).unwrap().removed, 1);
}

#[test]
fn a_drive_that_was_mounted_inside_the_folder_keeps_its_tracks() {
    let library = Library::new();
    library.write("card/song.aiff", &audio(3, ""));
    library.scan();
    // A test cannot mount anything, so this is what the scan would have noted.
    library.engine.records("scan.drives").put([(library.id("card"), [])]).unwrap();
    fs::remove_file(library.id("card/song.aiff")).unwrap();
    assert_eq!(library.scan(), Summary { unavailable: 1, ..Summary::default() });
}

#[test]
fn a_cancelled_scan_is_usable_and_resumes() {
    let library = Library::new();
    (1..=8).for_each(|song| library.write(format!("{song}.aiff"), &audio(song, "")));
    let cancel = AtomicBool::new(false);
    let options = FolderOptions { threads: Some(NonZeroUsize::MIN), cancel: Some(&cancel), prune: false };
    let stopped = scan_folder(&library.engine, &library.root, options, |progress| {
        if progress.done == 2 {
            let request = Request::new("2026-05-04T08:30:00Z".parse().unwrap(), 8);
            assert_eq!(library.engine.recommend(&request).unwrap().len(), 2);
            cancel.store(true, Ordering::Relaxed);
        }
    });
    let Summary { imported, cancelled, .. } = stopped.unwrap();
    assert!(cancelled && (2..=3).contains(&imported));
    assert_eq!(library.scan(), Summary { imported: 8 - imported, unchanged: imported, ..Summary::default() });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        ffi::OsStr,
        os::unix::{ffi::OsStrExt, fs::symlink},
    };

    use super::*;

    #[test]
    fn links_neither_loop_nor_repeat_and_a_dead_one_keeps_its_tracks() {
        let library = Library::new();
        library.write("album/inside.aiff", &audio(3, ""));
        library.write("../drive/outside.aiff", &audio(5, ""));
        let links = [("..", "album/up"), ("..", "parent"), ("album", "alias"), ("../drive", "x"), ("../drive", "y")];
        for (target, link) in links.into_iter().chain([(".", "../drive/again"), ("self", "self")]) {
            symlink(target, library.root.join(link)).unwrap();
        }
        let skipped: Vec<_> = library.scan().skipped.into_iter().map(|skipped| skipped.file).collect();
        assert_eq!((library.titles(), skipped), (vec!["inside".into(), "outside".into()], vec![library.id("self")]));

        library.rename("../drive", "../unplugged");
        assert_eq!((library.scan().unavailable, library.titles().len()), (1, 2));
    }

    #[test]
    fn odd_names_stay_apart() {
        let library = Library::new();
        let names: [&[u8]; 5] =
            [b"caf\xe9.aiff", b"caf\xe8.aiff", b"two\nlines.aiff", b"...And.aiff", "曲 #1?.aiff".as_bytes()];
        names.iter().for_each(|name| library.write(OsStr::from_bytes(name), &audio(3, "")));
        assert_eq!((library.scan().imported, library.scan().unchanged), (5, 5));
        let location = library.engine.track(&library.id("caf\\xe9.aiff")).unwrap().unwrap().track.location.unwrap();
        assert!(location.starts_with("file:///") && location.ends_with("/caf%E9.aiff"), "{location}");
    }
}
