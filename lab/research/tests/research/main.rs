//! The researcher's commands, on real folders.

mod merging;
mod rehearsing;
mod statistics;

use std::fs;

use jiff::civil::date;
use serde_json::{Value, json};
use tactus_research::{Folder, Merged};
use tactus_study::export::Export;
use tempfile::TempDir;

fn new_study() -> (TempDir, Folder) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = Folder::new(temporary.path().join("study"));
    folder.init(date(2026, 5, 4)).unwrap();
    (temporary, folder)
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
        "format": "tactus-study-export/1", "study": study, "pseudonym": pseudonym, "edition": 1, "simulated": false,
        "days": [{"day": 1, "answered": 1, "missed": 3, "paused": 0}],
        "listens": [{
            "day": 1, "prompted": true, "arm": "random", "probability": 0.001, "model": "m1", "track": null, "rating": 4,
            "mood_before": mood, "mood_after": mood, "predicted_rating": 2.1, "predicted_mood_after": mood,
        }],
    })
}

fn blank_export() -> Export {
    serde_json::from_value(export_json("study", "someone")).unwrap()
}
