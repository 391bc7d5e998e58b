//! Scans by a host with its own ids, which lists and opens the files itself.

use std::{fs::File, io};

use tactus_audio::analyze_path;
use tactus_scan::{Decoded, Entry, Scan, Scope, Step, Summary};
use tactus_types::Track;

use crate::{Library, audio};

fn entry(id: &str, stamp: &str) -> Entry {
    Entry { id: id.into(), stamp: stamp.into(), ..Entry::default() }
}

/// Scans files that all hold `bytes`, on a platform whose decoder answers with `platform`.
fn scan(library: &Library, files: &[Entry], bytes: &[u8], platform: impl Fn() -> Decoded) -> Summary {
    library.write("file", bytes);
    let scan = Scan::begin(&library.engine, files.to_vec(), Scope::Whole).unwrap();
    while let Some((index, _)) = scan.next_file() {
        if scan.read(index, File::open(library.id("file"))).unwrap() == Step::Decode {
            scan.decoded(index, platform()).unwrap();
        }
    }
    scan.finish().unwrap()
}

fn scan_song(library: &Library, id: &str, stamp: &str, song: u8) -> Summary {
    scan(library, &[entry(id, stamp)], &audio(song, ""), || Decoded::Never)
}

#[test]
fn a_file_under_a_new_id_regains_its_history() {
    let library = Library::new();
    assert_eq!(scan_song(&library, "17", "a", 3), Summary { imported: 1, ..Summary::default() });
    assert_eq!(scan_song(&library, "17", "a", 3), Summary { unchanged: 1, ..Summary::default() });
    assert_eq!(scan_song(&library, "17", "b", 3), Summary { imported: 1, ..Summary::default() });
    library.listen("17");
    assert_eq!(scan_song(&library, "42", "a", 3), Summary { imported: 1, moved: 1, ..Summary::default() });
    assert_eq!(library.listened(), ["42"]);
}

#[test]
fn a_part_of_the_music_removes_nothing() {
    let library = Library::new();
    scan_song(&library, "17", "a", 3);
    assert_eq!(Scan::begin(&library.engine, Vec::new(), Scope::Part).unwrap().finish().unwrap(), Summary::default());
    assert!(library.engine.track("17").unwrap().is_some());
}

#[test]
fn a_track_that_the_host_added_first_keeps_its_title_and_listens() {
    let library = Library::new();
    library.engine.upsert_tracks(&[Track { id: "17".into(), title: Some("Mine".into()), ..Track::default() }]).unwrap();
    library.listen("17");
    for (stamp, song) in [("silent", 0), ("mended", 3), ("touched", 3)] {
        scan_song(&library, "17", stamp, song);
        assert_eq!((library.titles(), library.listened()), (vec!["Mine".into()], vec!["17".into()]));
    }
}

#[test]
fn the_platform_decodes_what_tactus_cannot_and_only_lasting_failures_are_remembered() {
    let library = Library::new();
    let cause = |summary: Summary| summary.skipped[0].cause.split(':').next().unwrap().to_owned();
    let odd = |stamp, platform: &dyn Fn() -> Decoded| scan(&library, &[entry("odd", stamp)], b"odd format", platform);
    library.write("decoded", &audio(3, ""));
    let heard = || Decoded::Heard(analyze_path(&library.root.join("decoded")));

    assert_eq!(cause(odd("a", &|| Decoded::Busy)), "cannot be read");
    assert_eq!(cause(odd("a", &|| Decoded::Never)), "unsupported");
    assert_eq!(cause(odd("a", &heard)), "unsupported");
    assert_eq!(odd("b", &heard).imported, 1);
}

#[test]
fn files_that_cannot_be_opened_or_share_an_id_are_counted() {
    let library = Library::new();
    let scan = Scan::begin(&library.engine, vec![entry("locked", "a"), entry("locked", "b")], Scope::Whole).unwrap();
    let (index, _) = scan.next_file().unwrap();
    assert!(scan.summary().cancelled && scan.decoded(index, Decoded::Never).is_err());
    scan.read(index, Err(io::ErrorKind::PermissionDenied.into())).unwrap();
    let causes: Vec<_> = scan.finish().unwrap().skipped.into_iter().map(|skipped| skipped.cause).collect();
    assert_eq!(causes, ["another file has the same id", "cannot be read: permission denied"]);
}

#[test]
fn an_older_analysis_is_renewed_on_the_same_track_whatever_its_fingerprint() {
    let library = Library::new();
    scan_song(&library, "17", "a", 3);
    library.listen("17");
    library.engine.records("scan.files").put([("17", r#"{"version":0,"stamp":"a"}"#)]).unwrap();
    assert_eq!(scan_song(&library, "17", "a", 5).imported, 1);
    assert_eq!(library.listened(), ["17"]);
}
