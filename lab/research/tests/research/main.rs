//! The researcher's commands, on real folders.

mod inference;
mod merging;
mod power;
mod rehearsing;
mod statistics;

use std::fs;

use jiff::civil::date;
use serde_json::{Value, json};
use tactus_research::{Folder, Merged, Template};
use tactus_study::export::Export;
use tempfile::TempDir;

fn new_study() -> (TempDir, Folder) {
    study_from(Template::Paper)
}

fn study_from(template: Template) -> (TempDir, Folder) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = Folder::new(temporary.path().join("study"));
    folder.init(template, date(2026, 5, 4)).unwrap();
    (temporary, folder)
}

fn edit(folder: &Folder, from: &str, to: &str) {
    let (file, _) = folder.design().unwrap();
    assert!(file.contains(from));
    fs::write(folder.study_file(), file.replace(from, to)).unwrap();
}

fn add_pool(folder: &Folder, tracks: usize) {
    folder.add_pool((0..tracks).map(|number| (format!("track-{number}"), format!("audio-{number}")))).unwrap();
}

fn merge(folder: &Folder) -> Merged {
    folder.merge(|_| ()).unwrap()
}

fn result(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.results().join(name)).unwrap()
}

/// An export with one task.
fn export_json(study: &str, pseudonym: &str) -> Value {
    let mood = json!({"valence": -0.25, "arousal": 0.5});
    json!({
        "format": "tactus-study-export/2", "study": study, "pseudonym": pseudonym, "edition": 1, "simulated": false,
        "days": [{"day": 1, "answered": 1, "missed": 3, "paused": 0}],
        "listens": [{
            "prompted": true, "arm": "random", "model": "m1", "rating": 4, "listened": true,
            "mood_before": mood, "mood_after": mood,
        }],
    })
}

fn blank_export() -> Export {
    serde_json::from_value(export_json("study", "someone")).unwrap()
}
