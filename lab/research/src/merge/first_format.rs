//! What exports of format 1 hold for each task, and later ones withhold.

use std::collections::HashMap;

use serde::Deserialize;
use tactus_study::export::{CoarseMood, Label};

/// What the engine expected of one task.
#[derive(Deserialize)]
pub(super) struct Prediction {
    pub probability: f32,
    pub predicted_rating: f32,
    pub predicted_mood_after: CoarseMood,
}

/// By pseudonym, in the order of the export's tasks.
pub(super) type Predictions = HashMap<Label, Vec<Prediction>>;

pub(super) fn read(json: &[u8]) -> serde_json::Result<Vec<Prediction>> {
    #[derive(Deserialize)]
    struct Export {
        listens: Vec<Prediction>,
    }

    serde_json::from_slice(json).map(|Export { listens }| listens)
}
