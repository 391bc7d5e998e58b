use serde_json::json;

use crate::{made_up::plucks, *};

#[test]
fn analyze_gives_the_documented_fields_and_opens_no_store() {
    let user = User::new();
    fs::write(user.path("a.wav"), plucks(440.0, 2.0)).unwrap();
    let row = &user.json(&["analyze", "a.wav"])[0];
    assert_eq!(
        (&row["file"], &row["key"], row["tempo"].as_f64().unwrap().round()),
        (&json!("a.wav"), &json!(9), 120.0)
    );
    assert!(["major", "minor"].contains(&row["mode"].as_str().unwrap()) && row["emotion"].is_string());
    assert!(["valence", "arousal"].iter().all(|axis| row[axis].as_f64().unwrap().abs() <= 1.0));
    assert!(row["loudness"].as_f64().unwrap() < 0.0 && !user.path("tactus.db").exists());
}

#[test]
fn a_scan_passes_over_a_broken_file_and_a_moved_file_keeps_its_history() {
    let user = User::new();
    fs::create_dir(user.path("music")).unwrap();
    fs::write(user.path("music/old.wav"), plucks(440.0, 2.0)).unwrap();
    fs::write(user.path("music/broken.mp3"), "not audio").unwrap();
    let scanned = user.json(&["scan", "music"]);
    assert_eq!((&scanned["imported"], &scanned["skipped"]), (&json!(1), &json!(1)));

    user.text(&["feedback", user.json(&["tracks"])[0]["id"].as_str().unwrap(), "finish"]);
    fs::rename(user.path("music/old.wav"), user.path("music/new.wav")).unwrap();
    user.text(&["scan", "music"]);
    assert!(user.json(&["history"])[0]["id"].as_str().unwrap().ends_with("new.wav"));
}

#[test]
fn a_scan_after_a_restore_removes_files_that_have_gone() {
    let user = User::new();
    fs::create_dir(user.path("music")).unwrap();
    for (name, hertz) in [("music/kept.wav", 440.0), ("music/gone.wav", 330.0)] {
        fs::write(user.path(name), plucks(hertz, 2.0)).unwrap();
    }
    for command in [&["scan", "music"][..], &["backup", "saved"], &["erase"], &["restore", "saved"]] {
        user.text(command);
    }
    fs::remove_file(user.path("music/gone.wav")).unwrap();
    user.text(&["scan", "music"]);
    assert_eq!(user.json(&["tracks"]).as_array().unwrap().len(), 1);
}

#[cfg(unix)]
#[test]
fn a_playlist_leads_to_files_whose_names_have_tabs_and_line_breaks() {
    let user = User::new();
    fs::create_dir(user.path("music")).unwrap();
    for (name, hertz) in [("music/a\tb.wav", 440.0), ("music/c\nd.wav", 330.0)] {
        fs::write(user.path(name), plucks(hertz, 2.0)).unwrap();
    }
    user.text(&["scan", "music"]);
    user.text(&["recommend", "--m3u", "next.m3u"]);
    let playlist = fs::read_to_string(user.path("next.m3u")).unwrap();
    let mut lines: Vec<_> = playlist.lines().filter(|line| !line.starts_with('#')).collect();
    lines.sort();
    assert!(lines.len() == 2 && fs::exists(lines[0]).unwrap(), "{playlist}");
    assert!(lines[1].starts_with("file:///") && lines[1].ends_with("/music/c%0Ad.wav"), "{playlist}");
}
