use std::path::Path;

use anyhow::{Context, Result, bail};
use tactus_types::{Track, TrackFeatures};

use super::whole;

const TABLE: &str = "music_metadata/music_info.csv";

/// A row of a study's track table.
#[derive(Debug, Clone, PartialEq)]
pub struct StudyTrack {
    /// The study's id for the track.
    pub id: i64,
    /// The features that the row has.
    pub features: TrackFeatures,
}

/// Reads the table as `tactus import` would, except that a row or a cell which cannot be read is an error.
pub(super) fn load(folder: &Path) -> Result<Vec<StudyTrack>> {
    let table = tactus_import::read_table(&folder.join(TABLE)).with_context(|| format!("cannot read {TABLE}"))?;
    if let Some(row) = table.rejected.iter().chain(&table.unread).min_by_key(|row| row.line) {
        bail!("{TABLE}, line {}: {}", row.line, row.cause);
    }
    let track = |Track { id, features, .. }: Track| {
        let number = id.parse().ok().and_then(whole);
        Ok(StudyTrack {
            id: number.with_context(|| format!("{TABLE}: the id {id:?} is not a whole number"))?,
            features,
        })
    };
    table.tracks.into_iter().map(track).collect()
}
